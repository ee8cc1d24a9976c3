"""Characters, and the rolls that they have saved."""

from typing import Any

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.files import FileText, parse
from adrenatray.core.free.notation import Notation
from adrenatray.core.free.state import NOBODY, THE_TABLE, Character, Free, FreePlay
from adrenatray.core.free.words import Say
from adrenatray.core.model import Name, Shift, check_unique, named, spelled
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm")
def create_character(play: FreePlay, name: Name) -> None:
    _admit(play, Character(name=name))


@commands("gm")
def import_character(play: FreePlay, text: FileText) -> None:
    _admit(play, Character.model_validate(parse(text, names_at=1)))


def sheet(state: Free, who: str) -> dict[str, Any]:
    return state.character(who).model_dump(mode="json", exclude={"last"})


@commands("gm", also_called="remove_survivor")
def remove_character(play: FreePlay, who: str, drop: bool = False) -> None:
    state = play.state
    name = state.character(who).name
    moving_on.see_off(play, who, drop)
    play.step(Say.removing(name=name))
    del state.characters[who]
    if state.thrower == who:
        state.thrower = NOBODY


@commands("own", repeat=Repeat.COUNTS)
def edit(play: FreePlay, who: str, field: str, value: Any = None, by: Shift | None = None) -> None:
    character = play.state.character(who)
    play.edit(character, field, value, by, ["name", "counter"])
    _check_name(play.state, character)
    play.step(Say.a_change_to(name=character.name))


@commands("own")
def save_roll(play: FreePlay, who: str, name: Name, notation: Notation) -> None:
    character = play.state.character(who)
    name = spelled(name, character.rolls)
    character.rolls = character.rolls | {name: notation}
    play.step(
        Say.saving(name=character.name, other=name), Say.saved_as(name=character.name, other=name, notation=notation)
    )


@commands("own")
def forget_roll(play: FreePlay, who: str, name: Name) -> None:
    character = play.state.character(who)
    name = named(name, character.rolls, Say.saved_roll())
    del character.rolls[name]
    play.step(Say.forgetting(name=character.name, other=name))


@commands("gm", repeat=Repeat.COUNTS)
def set_thrower(play: FreePlay, value: str) -> None:
    """Who gets each throw that nobody has claimed."""
    if value not in (NOBODY, THE_TABLE):
        play.state.character(value)
    play.state.thrower = value
    play.step(Say.change_of_thrower())


def set_counter(play: FreePlay, who: str, value: int) -> None:
    play.state.character(who).counter = value


def _admit(play: FreePlay, character: Character) -> None:
    state = play.state
    state.characters = state.characters | {play.new_id("c"): character}
    _check_name(state, character)
    play.step(Say.adding(name=character.name), Say.joins(name=character.name))
    play.tell(Say.joins_the_table(name=character.name))


def _check_name(state: Free, character: Character) -> None:
    check_unique(character.name, (each.name for each in state.characters.values()))
