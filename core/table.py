"""The table's whole state: a game's own, and the tray that every game shares."""

from typing import Any, Generic, TypeVar

from adrenatray.core.dice import Die, Throw
from adrenatray.core.model import Model

S = TypeVar("S", bound=Model)


class Outcome(Model):
    """What a roll comes to, ready to draw."""

    headline: str
    lines: list[str] = []
    alarm: str = ""  # such as "Trouble"
    good: bool = True
    faces: list[int] = []  # each die's face as it counts, where rules changed any
    marks: list[str] = []  # a word for each die: "hit", "forced", "can force"...


class Roll(Model):
    """A game's request for dice, and the answer so far."""

    purpose: str
    title: str
    who: str | None = None  # None for the GM's own rolls
    detail: dict[str, Any] = {}
    secret: bool = False

    id: int = 0
    parent: int = 0  # the roll whose result called for this one
    pick: int | None = None  # set when a player claimed the tray: which of their claims this is
    picking: bool = False  # that claim is not confirmed yet, so dice already thrown keep waiting
    wanted: dict[str, int] = {}
    dice: list[Die] = []
    throws: list[Throw] = []
    accepted: bool = False  # although the dice are not the ones wanted
    kept: bool = False  # rerolls were declined
    choice: int = 0
    outcome: Outcome | None = None
    effects: list[dict[str, Any]] = []  # what finishing changed, so that a correction can take it back


class Banner(Model):
    id: int
    tone: str  # "alarm", "cheer" or "note"
    title: str
    text: str = ""
    hints: list[str] = []  # for the GM alone
    who: str | None = None
    roll: int = 0
    secret: bool = False


class Table(Model, Generic[S]):
    state: S
    roll: Roll | None = None
    last: Roll | None = None
    queue: list[Roll] = []
    loose: list[Throw] = []  # thrown before anyone claimed the tray
    banners: list[Banner] = []
    cursors: dict[str, int] = {}  # where each player's dial stands in their open prompt
    serial: int = 0

    def on_tray(self, roll_id: int) -> Roll | None:
        """The open roll or the one before it, if either has this id."""
        return next((roll for roll in (self.roll, self.last) if roll and roll.id == roll_id), None)

    def next_id(self) -> int:
        self.serial += 1
        return self.serial
