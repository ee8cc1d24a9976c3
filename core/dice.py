"""Dice as games ask for them and as any source delivers them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from adrenatray.core.model import Model

ANY = "any"  # in a request: a d6 of whichever colour
WHATEVER = "whatever"  # and any dice at all
KEYPAD = "keypad"  # these five are sources of throws
CAMERA = "camera"
PHOTO = "photo"
VIRTUAL = "virtual dice"
COUNTS = "counts"
UNTOLD = "–"  # what a die stands for if only counts were entered, and none was of it
MOST_DICE = 60
MOST_LYING = 200
FACES = {
    "d6": tuple(range(1, 7)),
    "d10": tuple(range(10)),
    "d100": tuple(range(0, 100, 10)),
    "d4": tuple(range(1, 5)),
    "d8": tuple(range(1, 9)),
    "d12": tuple(range(1, 13)),
    "d20": tuple(range(1, 21)),
}
_Short = Annotated[str, StringConstraints(max_length=80)]

NOT_SEEN = (VIRTUAL, COUNTS)  # such dice say nothing of whether the real ones are fair


class Doubt(StrEnum):
    """Why a die's source is not sure of it. A value is a key: it is stored and sent to programs, and never changes."""

    NEW_SYMBOL = "a symbol not taught yet"
    UNCLEAR = "hard to read"
    GLARE = "glare, or on another die"
    FOREIGN = "not one of these dice?"
    NOT_A_DIE = "may not be a die"
    TWO_TOPS = "either of two faces could be on top"
    COLOUR = "which colour?"
    AT_EDGE = "at the picture's edge"
    OVERLAPPING = "on or under another die"
    COCKED = "cocked"
    COVERED = "something is over the tray"
    FROZEN = "the picture froze"
    MAYBE_KNOCKED = "thrown, or knocked over?"
    PART_OF_THROW = "part of the throw?"  # its face is plain, but its history is not
    WRONG_DIE = "another die was picked up, not the one due a reroll"
    TOO_MANY = "more dice moved than were due a reroll"
    THROWN_AGAIN = "to be thrown again"  # the table's answer to any of the others, until a die takes its place


class Symbols(NamedTuple):
    """What one face bears in place of its number. It may be blank."""

    names: tuple[str, ...]
    signs: str  # as they are drawn


@dataclass(frozen=True)
class Kind:
    name: str
    colour: str  # in the game's own box; a table may use any others
    shape: str = "d6"
    icons: dict[int, str] = field(default_factory=dict)
    label: str = ""  # how a request names it, if not by its colour
    shares_colour: bool = False  # at this table, with another kind
    symbols: dict[int, Symbols] = field(default_factory=dict)  # by face, where a table has described its own dice
    is_expected: bool = True  # the camera may take a die for one of these now

    @property
    def faces(self) -> tuple[int, ...]:
        return FACES[self.shape]

    @property
    def faces_to_teach(self) -> list[int]:
        """One for each picture that it bears: the highest, as on any other die with that picture."""
        return sorted({self.symbols[face]: face for face in self.faces_in_order if face in self.symbols}.values())

    @property
    def faces_in_order(self) -> list[int]:
        """A d10's 0 is its highest."""
        return sorted(self.faces, key=lambda face: (face == 0, face))

    @property
    def has_two_digit_faces(self) -> bool:
        """So that a first digit does not tell the face."""
        return len({str(face)[0] for face in self.faces}) < len(self.faces)


class Die(Model):
    kind: _Short
    face: int
    doubt: _Short = ""  # why its source is not sure of it
    second: int | None = None  # the next likeliest face
    seen: _Short = ""  # the source's name for this physical die
    first: int | None = None  # its face before it was thrown again
    stands_for: _Short = ""  # such as "4+": only counts were entered, and its face is one that the rules treat alike

    @property
    def is_in_question(self) -> bool:
        return self.doubt not in ("", Doubt.THROWN_AGAIN)

    def settle(self, face: int) -> None:
        self.face = face
        self.doubt = ""
        self.second = None
        self.stands_for = ""


class Throw(Model):
    """The dice that have just come to rest."""

    dice: Annotated[list[Die], Field(min_length=1, max_length=MOST_DICE)]
    source: _Short = KEYPAD
    lying: Annotated[list[_Short], Field(max_length=MOST_LYING)] = []  # earlier dice that were left where they were
    picture: _Short = ""
    digest: _Short = ""  # of a photo, so that one which is sent twice counts once
