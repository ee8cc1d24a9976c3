"""What the table stores: its system, its characters with their saved rolls and counters, and the turn order."""

from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, Tag, model_validator

from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput
from adrenatray.core.free.notation import Notation, OptionalNotation
from adrenatray.core.free.systems import shelf
from adrenatray.core.free.systems.schema import Key, Setting, System
from adrenatray.core.free.systems.shelf import SystemText
from adrenatray.core.free.words import Say
from adrenatray.core.model import MOST_COUNT, Count, Model, Name
from adrenatray.core.state.catalogue import Catalogue
from adrenatray.core.state.table import State

MOST_SAVED = 40
_MOST_CHARACTERS = 30
_MOST_COUNTERS = 60
_MOST_CONDITIONS = 20
_MOST_IN_ORDER = 60
_MOST_SYSTEMS = 20
NOBODY = ""  # these two stand for who throws, as a character's id does
THE_TABLE = "table"
NO_SYSTEM = ""

Settings = Annotated[dict[Key, Setting], Field(max_length=MOST_SAVED)]  # of a system's options
Total = Annotated[int, Field(ge=-MOST_COUNT, le=MOST_COUNT)]


class SavedRoll(Model):
    """One of the system's rolls, with a character's own numbers."""

    roll: Name
    options: Settings = {}


def _how_it_is_saved(saved: Any) -> str:
    return "dict-saved" if isinstance(saved, dict | SavedRoll) else "str"  # refusals leave out tags of this form


Saved = Annotated[
    Annotated[Notation, Tag("str")] | Annotated[SavedRoll, Tag("dict-saved")], Discriminator(_how_it_is_saved)
]


class NamedCounter(Model):
    value: Count
    most: int = Field(ge=1, le=MOST_COUNT)
    starts_empty: bool = False  # and so it is not good to have full

    @model_validator(mode="after")
    def _is_within_its_maximum(self) -> Self:
        if self.value > self.most:
            raise ValueError(Say.above_its_maximum(value=self.value, most=self.most))
        return self

    @classmethod
    def fresh(cls, most: int, starts_empty: bool) -> "NamedCounter":
        return cls(value=0 if starts_empty else most, most=most, starts_empty=starts_empty)


class Character(Model):
    name: Name
    counter: Count = 0  # the one that the table's rulings name
    counters: Annotated[dict[Name, NamedCounter], Field(max_length=_MOST_COUNTERS)] = {}
    on_dial: str = ""  # the name of one of `counters`, or else the dial turns `counter`
    conditions: Annotated[list[Name], Field(max_length=_MOST_CONDITIONS)] = []
    rolls: Annotated[dict[Name, Saved], Field(max_length=MOST_SAVED)] = {}
    last: OptionalNotation = ""  # that was typed for them


class Place(Model):
    """In the turn order."""

    total: Total
    name: str = ""  # of one who is no character, such as a monster


class Rulings(Model):
    counter: Name = Field(default="Counter", title="The dials count")
    full: int = Field(default=20, ge=1, le=9999, title="A dial's ring is full at")


class Library(Catalogue):
    systems: Annotated[dict[Name, SystemText], Field(max_length=_MOST_SYSTEMS)] = {}  # each as its file was written


class Free(State):
    rulings: Rulings = Rulings()
    custom: Library = Library()
    system: str = NO_SYSTEM  # the key of a built-in one, or the name of one of the campaign's own
    characters: Annotated[dict[str, Character], Field(max_length=_MOST_CHARACTERS)] = {}
    thrower: str = NOBODY  # who gets a throw that nobody has claimed
    coloured: list[str] = []  # the kinds of dice that past rolls may hold, besides the plain ones

    order_roll: str = ""  # the name of the roll that gives a place in the turn order
    order: Annotated[dict[str, Place], Field(max_length=_MOST_IN_ORDER)] = {}  # by a character's id, or one of its own
    turn: str = ""  # whose it is. Empty for whoever is first
    round: int = 1

    def character(self, who: str) -> Character:
        if who not in self.characters:
            raise BadInput(Say.not_at_the_table())
        return self.characters[who]

    def system_text(self, key: str) -> str:
        """Empty if there is no such system."""
        if key in self.custom.systems:
            return self.custom.systems[key]
        return shelf.built_in_text(key) if key in shelf.BUILT_IN else ""

    def system_called(self, key: str) -> System | None:
        text = self.system_text(key)
        return shelf.read(text) if text else None

    @property
    def rules(self) -> System | None:
        """Of the campaign's system."""
        return self.system_called(self.system)

    @property
    def systems(self) -> dict[str, str]:
        """The name of each that can be picked, by key. One of its own replaces a built-in one of that name."""
        own = self.custom.systems
        built_in = {key: name for key, name in shelf.BUILT_IN.items() if name not in own or key == self.system}
        return built_in | {name: name for name in own}


FreePlay = Play[Free]
