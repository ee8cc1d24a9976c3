"""What pages may know of the past."""

from dataclasses import dataclass

from adrenatray.core.dice import Die
from adrenatray.core.model import Model
from adrenatray.core.table import Outcome

Numbers = dict[str, int]  # one character's, by label


class PastRoll(Model):
    id: int
    title: str
    who: str  # a name
    dice: list[Die]
    outcome: Outcome
    secret: bool
    sources: list[str]
    pictures: list[str]


@dataclass(frozen=True)
class Step:
    """One entry of the log, and one Undo."""

    id: int
    time: float
    name: str
    lines: list[str]
    secret: bool
    rolls: list[PastRoll]  # that it finished
    gauges: dict[str, Numbers]  # by name, for the characters whose numbers moved
