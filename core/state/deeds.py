"""What was done at the table, kept so that it can be played again when a roll is mended."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from adrenatray.core.model import Model
from adrenatray.core.state.table import Roll


class Activity(StrEnum):
    """What part something has in an evening."""

    PREPARING = "preparing"  # it starts no evening, and the log leaves it out
    UPKEEP = "upkeep"  # such as a change to a sheet, which may be made between evenings
    PLAY = "play"  # the evening has begun, so "Previously" makes way


class Deed(Model):
    """A game's command, or a finished roll. How a roll got its dice does not matter, and is not kept."""

    command: str = ""
    args: Mapping[str, Any] = {}
    roll: Roll | None = None
    was_on_offer: bool = False  # the roll was a claim that its player could still have made
    is_relative: bool = False  # it adds to a number, so its name may come out differently
    premises: dict[str, int] = {}  # what it took to be so: see `Play.assume`
    ids: list[tuple[str, int]] = []  # that it gave out, each with what it was for
