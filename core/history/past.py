"""The past as pages may know it: the entries of the present timeline, and the steps that Undo takes back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from adrenatray.core.dice import NOT_SEEN, Die
from adrenatray.core.model import Model
from adrenatray.core.state.changes import Change, Json
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Offer, Outcome
from adrenatray.core.text.catalogue import VERBATIM
from adrenatray.core.text.message import Message, sentence
from adrenatray.core.tray.words import Say

BETWEEN_EVENINGS_S = 6 * 3600


class PastRoll(Model):
    id: int
    title: Message
    who: str  # a name
    roller: str | None = ""  # their id, or None for the GM; format 1 did not keep it
    by_a_player: bool = True
    dice: list[Die]
    given: int = 0  # how many of them an earlier roll threw
    discarded: list[Die] = []
    outcome: Outcome
    offered: list[Offer] = []
    choice: int = 0
    secret: bool
    sources: list[str]
    pictures: list[str]
    ref: str = ""

    @property
    def thrown_by_hand(self) -> list[Die]:
        """Every real die that was thrown for it, counted or not."""
        if not self.sources or any(source in NOT_SEEN for source in self.sources):
            return self.discarded
        return [*self.discarded, *self.dice[self.given :]]

    @property
    def name(self) -> Message:
        """A title in our own words is written to follow a name, so by itself it takes a capital."""
        if self.roller is not None:
            return Say.roll_of(name=self.who, title=self.title)
        return self.title if self.title.key == VERBATIM else sentence(self.title)


class Reading(Model):
    """One of a character's numbers, before and after."""

    label: Message
    was: int
    now: int


class Readings(Model):
    name: str
    numbers: dict[str, Reading]  # all of theirs, by key


class Source(StrEnum):
    """What an entry tells of."""

    DEED = "deed"
    TRAY = "tray"  # something done to an open roll, which a mend does not play again
    MEND = "mend"  # only what was changed: the entries before it say what came of that
    FORMAT_1 = "format 1"  # which kept too little to be played again


class Entry(Model):
    """One thing that happened. The log, the story, the recap, the CSV and the feed are all views of these."""

    source: Source
    activity: Activity
    name: Message
    lines: list[Message] = []
    story: list[Message] = []
    secret: bool = False
    about: int = 0  # the id of the roll that it concerns
    roll: PastRoll | None = None  # that it finished
    readings: dict[str, Readings] = {}  # of the players' characters whose numbers moved: by id, or in format 1 by name
    # The journal gives it these two, and it keeps them when it is played again.
    step: int = 0
    time: float = 0
    is_mended: bool = False
    is_in_sentences: bool = False  # it was stored before format 3, so there are no keys to compare


class Link(NamedTuple):
    """An entry, with what a mend needs to take the table back over it and to play it again."""

    entry: Entry
    deed: Json | None
    changes: list[Change] | None  # None if they are part of an earlier link's, as formats 1 and 2 left them


@dataclass(frozen=True)
class Step:
    """One Undo."""

    id: int
    time: float
    name: Message


class Evening(NamedTuple):
    id: int  # that of its first step
    start: float
    first: int  # the places of its entries in the timeline
    last: int
    has_play: bool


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
