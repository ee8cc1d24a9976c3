"""The table's whole state: a game's own, and the tray that every game shares."""

from enum import StrEnum
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import (
    Field,
    SerializationInfo,
    SerializeAsAny,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_serializer,
    field_validator,
)

from adrenatray.core.dice import NOT_SEEN, Die, Doubt, Throw
from adrenatray.core.model import Model, Name, Prose
from adrenatray.core.state.album import Album
from adrenatray.core.state.catalogue import Catalogue
from adrenatray.core.state.changes import Json
from adrenatray.core.state.lazy import LEFT_OUT, LazyDict, dump_sharing
from adrenatray.core.state.tray import Tray
from adrenatray.core.state.unchanging import Unchanging, open_once
from adrenatray.core.text.message import NOTHING, Message, joined

Tone = Literal["alarm", "cheer", "note"]
Cue = Literal["", "trouble", "skill", "wave", "fall", "victory"]  # a moment that the display marks with a sound
NoteKind = Literal["note", "person", "rumour"]
_MOST_NOTES = 500


class State(Model):
    """What a game stores. It narrows the first two fields if it has any use for them."""

    rulings: Model = Model()  # each field's title is shown on the Rulings page
    custom: Catalogue = Catalogue()
    album: Album = Album()

    @field_validator("custom", "album", mode="wrap")
    @classmethod
    def _share(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        return open_once(given, validate) if isinstance(given, dict) else validate(given)

    @field_serializer("custom", "album", mode="wrap")
    def _leave_out(self, value: Unchanging, dump: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        return {} if info.context is LEFT_OUT else dump(value)


S = TypeVar("S", bound=State)


class Mark(StrEnum):
    """What one die of a roll counts as, in the order of the display's piles. The feed sends these values.

    A game may have more: see `Rules.marks`.
    """

    HIT = "hit"
    SUCCESS = "success"
    REROLL = "reroll"
    CHECK = "check"
    NONE = ""
    DROPPED = "dropped"


class Outcome(Model):
    """What a roll comes to, ready to draw."""

    headline: Message
    lines: list[Message] = []
    alarm: Message = NOTHING  # that something went badly wrong, in a word or two
    good: bool = True
    is_verdict: bool = True  # or else it is only a number, which nobody has passed or failed
    faces: list[int] = []  # each die's face as it counts, where rules changed any
    marks: list[str] = []  # each die's `Mark`, or one of the game's own
    gist: Message = NOTHING  # what it gains, in a word or two, if the headline does not say
    total: int | None = None  # where the result is one number
    score: int = 0  # to tell the evening's best roll by
    feats: dict[str, int] = {}  # whatever else the game's awards count

    @property
    def verdict(self) -> Message:
        return joined([self.headline, self.alarm])


class Offer(Model):
    """One of the choices that a roll was finished with one of."""

    key: str  # empty if it was stored before choices had keys
    label: Message


class Detail(Model):
    """The stored side of a `Purpose`."""


class Roll(Model):
    """A game's request for dice, and the answer so far."""

    purpose: str  # the key of its detail's class
    title: Message
    who: str | None = None  # None for the GM's own rolls
    detail: SerializeAsAny[Detail]
    secret: bool = False

    id: int = 0
    ref: str = ""  # if it is another program that asked for it, and not the game: that program's name for it
    parent: int = 0  # the roll whose result called for this one
    group: int = 0  # the id that it shares with the rolls that were called for together with it
    counts: dict[str, int] = {}  # entered so far, in place of its faces
    claimed: bool = False  # a player asked for it, rather than the GM or the rules
    pick: int | None = None  # which of their claims it is, for as long as they may back out
    wanted: dict[str, int] = {}
    dice: list[Die] = []
    given: list[Die] = []  # the first of them, if it was called for with dice of an earlier roll
    discarded: list[Die] = []  # thrown for it by hand, and then all thrown again
    throws: list[Throw] = []
    adjusted: list[str] = []  # the fields of its detail that the table changed
    accepted: bool = False  # although the dice are not the ones wanted
    kept: bool = False  # rerolls were declined
    again: bool = False  # every die has been thrown a second time
    choice: int = 0
    outcome: Outcome | None = None
    offered: list[Offer] = []

    @field_validator("detail", mode="before")
    @classmethod
    def _of_its_purpose(cls, detail: object, info: ValidationInfo) -> object:
        """When a table is loaded, the context holds its game's purposes by key."""
        if isinstance(detail, Detail):
            return detail
        purpose = (info.context or {}).get(info.data.get("purpose"))
        if purpose is None:
            raise ValueError("is for a roll that this game does not have")
        return purpose.model_validate(detail)

    @property
    def roller(self) -> str:
        """For purposes that always belong to a character."""
        assert self.who is not None
        return self.who

    @property
    def is_claim(self) -> bool:
        """One that its player may still back out of."""
        return self.pick is not None

    @property
    def is_open_claim(self) -> bool:
        """No deed called for it, and it is no deed yet itself."""
        return self.claimed and self.outcome is None

    @property
    def is_shared(self) -> bool:
        """It is open along with the others of its group, wherever it stands in the queue."""
        return bool(self.group) and not self.secret

    @property
    def awaited(self) -> list[int]:
        """The places of the doubted dice that are being thrown again."""
        return [at for at, die in enumerate(self.dice) if die.doubt == Doubt.THROWN_AGAIN]

    def faces(self, kind: str | None = None) -> list[int]:
        return [die.face for die in self.dice if kind in (None, die.kind)]

    def put_dice_back(self) -> None:
        self.dice = []
        self.throws = []
        self.counts = {}
        self.choice = 0
        self.accepted = False

    def discard_dice(self) -> None:
        if all(throw.source not in NOT_SEEN for throw in self.throws):
            self.discarded = [*self.discarded, *self.dice[len(self.given) :]]
        self.given = []
        self.put_dice_back()

    def start_over(self) -> None:
        """The rules let every die be thrown again, and the roll can no longer be backed out of."""
        self.discard_dice()
        self.kept = False
        self.again = True
        self.pick = None


class Banner(Model):
    id: int
    tone: Tone
    cue: Cue = ""
    title: Message
    text: Message = NOTHING
    who: str | None = None
    roll: int = 0
    secret: bool = False
    is_old: bool = False  # a roll has finished since


class Lapse(Model):
    """A player's roll that was taken away."""

    title: Message
    is_cancelled: bool = False  # by the GM or the rules, rather than left unthrown while play went on
    is_old: bool = False  # a roll has finished since


class Called(Model):
    id: int
    who: str
    secret: bool = False
    outcome: Outcome | None = None


class GroupRoll(Model):
    """Rolls that everyone makes at once."""

    title: Message
    secret: bool = False
    rolls: list[Called] = []


class Note(Model):
    kind: NoteKind
    title: Name
    text: Prose = ""
    secret: bool = True


class Table(Model, Generic[S]):
    state: S
    roll: Roll | None = None
    last: Roll | None = None
    last_of: dict[str, int] = {}  # the id of each character's latest roll that is no secret
    queue: list[Roll] = []
    tray: Tray = Tray()
    groups: dict[str, GroupRoll] = {}  # by id; each stays until play goes on, to be read
    notes: Annotated[LazyDict[Note], Field(max_length=_MOST_NOTES)] = Field(default_factory=lambda: LazyDict(Note))
    sealed: list[Roll] = []  # finished in secret, and the game waits for them to be revealed
    lapsed: dict[str, Lapse] = {}  # by character
    banners: list[Banner] = []
    dismissed: list[int] = []  # the latest banners, which Undo must not bring back
    cursors: dict[str, int] = {}  # where each player's dial stands in their open prompt
    dialling: int = 0  # the id of the claim whose number its player's turns set, where they would pick another roll
    recap_dismissed: int = 0  # the evening whose "Previously" the GM has put away
    serial: int = 0  # the last id given out; Undo leaves it, so that none is used twice
    cleared: int = 0  # the id of the finished roll that made way on the screens, for a scene or a picture

    @property
    def loose(self) -> list[Throw]:
        """Thrown before anyone claimed the tray."""
        return list(self.tray.loose)

    @property
    def unfinished(self) -> list[Roll]:
        """The open roll, and those that wait behind it."""
        return [self.roll, *self.queue] if self.roll else list(self.queue)

    @property
    def at_hand(self) -> list[Roll]:
        """The rolls that can be answered and finished now."""
        return [roll for roll in self.unfinished if roll is self.roll or roll.is_shared]

    @property
    def set_aside(self) -> list[Roll]:
        """Those that are thrown, and wait for the tray all the same, as when a secret roll has gone ahead."""
        return [roll for roll in self.queue if roll.throws and not (roll.is_shared or roll.secret)]

    def roll_of(self, who: str) -> Roll | None:
        return next((roll for roll in self.at_hand if roll.who == who), None)

    def forget_finished_groups(self) -> None:
        waited_for = {str(roll.group) for roll in self.unfinished}
        self.groups = {key: group for key, group in self.groups.items() if key in waited_for}

    def clear_the_display(self) -> None:
        self.forget_finished_groups()
        self.cleared = self.last.id if self.last else 0

    def drop_the_news(self) -> None:
        """The fight, scene or Mission that it was about is over."""
        self.banners = []

    def within_reach(self, roll_id: object) -> Roll | None:
        """The unfinished roll with this id, or the one last finished."""
        return next((roll for roll in (*self.unfinished, self.last) if roll and roll.id == roll_id), None)

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def stored(self) -> Json:
        stored = dump_sharing(self, "state")
        stored["state"]["custom"] = self.state.custom.stored()
        stored["state"]["album"] = self.state.album.stored()
        return stored
