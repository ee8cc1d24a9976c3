"""What was done at the table, kept so that it can be played again when a roll is mended."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from adrenatray.core.model import Model
from adrenatray.core.state.changes import Change, Json
from adrenatray.core.state.table import Roll


class Deed(Model):
    """A game's command, or a finished roll. How a roll got its dice does not matter, and is not kept."""

    command: str = ""
    args: Mapping[str, Any] = {}
    roll: Roll | None = None
    was_on_offer: bool = False  # the roll was a claim that its player could still have made
    name: str = ""
    is_relative: bool = False  # it adds to a number, so its name may come out differently
    lines: list[str] = []
    ids: list[tuple[str, int]] = []  # that it gave out, each with what it was for


class Story(Model):
    """The deeds of one event."""

    deeds: list[Deed] = []
    retells: int = 0  # a mend: how many of the events before it these deeds stand in for


class PastEvent(NamedTuple):
    changes: list[Change]
    story: Json | None  # None if it was stored in format 1
