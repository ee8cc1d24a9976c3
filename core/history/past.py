"""What pages may know of the past."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from adrenatray.core.contract.answers import Numbers
from adrenatray.core.dice import NOT_SEEN, Die
from adrenatray.core.model import Model
from adrenatray.core.state.table import Outcome

BETWEEN_EVENINGS_S = 6 * 3600


class PastRoll(Model):
    id: int
    title: str
    who: str  # a name
    roller: str | None = ""  # their id, or None for the GM; format 1 did not keep it
    by_a_player: bool = True
    dice: list[Die]
    given: int = 0  # how many of them an earlier roll threw
    discarded: list[Die] = []
    outcome: Outcome
    offered: list[str] = []
    choice: int = 0
    secret: bool
    sources: list[str]
    pictures: list[str]

    @property
    def thrown_by_hand(self) -> list[Die]:
        """Every real die that was thrown for it, counted or not."""
        if not self.sources or any(source in NOT_SEEN for source in self.sources):
            return self.discarded
        return [*self.discarded, *self.dice[self.given :]]

    @property
    def name(self) -> str:
        return self.title if self.roller is None else f"{self.who}'s {self.title}"


@dataclass(frozen=True)
class Step:
    """One entry of the log, and one Undo."""

    id: int
    time: float
    name: str
    lines: list[str]
    secret: bool
    rolls: list[PastRoll]  # that it finished
    voided: list[int]  # rolls that it made unfinished again, or did away with
    about: int  # the roll that it concerns
    gauges: dict[str, Numbers]  # for the players' characters whose numbers moved: by id, or in format 1 by name
    names: dict[str, str]  # of those, by id
    story: list[str]


class News(StrEnum):
    ROLL = "roll"
    MENDED = "mended"
    UNDONE = "undone"


@dataclass(frozen=True)
class FeedEntry:
    """What other programs are told. It never holds a secret roll."""

    number: int
    time: float
    news: News
    roll_id: int
    roll: PastRoll | None  # as it now stands


class Evening(NamedTuple):
    first: int  # the ids of its steps
    last: int
    start: float


def latest_forms(oldest_first: Iterable[Step]) -> dict[int, tuple[Step, PastRoll]]:
    """Each roll as it now stands, by id, with the step that first finished it."""
    forms: dict[int, tuple[Step, PastRoll]] = {}
    for step in oldest_first:
        for roll_id in step.voided:
            forms.pop(roll_id, None)
        for roll in step.rolls:
            first = forms[roll.id][0] if roll.id in forms else step
            forms[roll.id] = first, roll
    return forms
