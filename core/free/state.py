"""What the table stores: its characters, with their saved rolls and counters."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput
from adrenatray.core.free.notation import Notation, OptionalNotation
from adrenatray.core.free.words import Say
from adrenatray.core.model import Count, Model, Name
from adrenatray.core.state.table import State

MOST_SAVED = 40
_MOST_CHARACTERS = 30
NOBODY = ""  # these two stand for who throws, as a character's id does
THE_TABLE = "table"


class Character(Model):
    name: Name
    counter: Count = 0
    rolls: Annotated[dict[Name, Notation], Field(max_length=MOST_SAVED)] = {}
    last: OptionalNotation = ""  # that was typed for them


class Rulings(Model):
    counter: Name = Field(default="Counter", title="The dials count")
    full: int = Field(default=20, ge=1, le=9999, title="A dial's ring is full at")


class Free(State):
    rulings: Rulings = Rulings()
    characters: Annotated[dict[str, Character], Field(max_length=_MOST_CHARACTERS)] = {}
    thrower: str = NOBODY  # who gets a throw that nobody has claimed

    def character(self, who: str) -> Character:
        if who not in self.characters:
            raise BadInput(Say.not_at_the_table())
        return self.characters[who]


FreePlay = Play[Free]
