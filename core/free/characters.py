"""Characters, and the rolls that they have saved."""

from typing import Any

from adrenatray.core.contract.commands import Commands
from adrenatray.core.files import FileText, parse
from adrenatray.core.free.notation import Notation
from adrenatray.core.free.state import NOBODY, THE_TABLE, Character, Free, FreePlay
from adrenatray.core.model import Name, assign, check_unique, named, spelled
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


@commands("gm")
def remove_survivor(play: FreePlay, who: str, drop: bool = False) -> None:
    """Named as in every game, since the sheet's own button sends it."""
    state = play.state
    name = state.character(who).name
    moving_on.see_off(play, who, drop)
    play.step(f"removing {name}")
    del state.characters[who]
    if state.thrower == who:
        state.thrower = NOBODY


@commands("own")
def edit(play: FreePlay, who: str, field: str, value: Any) -> None:
    character = play.state.character(who)
    assign(character, field, value, ["name", "counter"])
    _check_name(play.state, character)
    play.step(f"a change to {character.name}")


@commands("own")
def save_roll(play: FreePlay, who: str, name: Name, notation: Notation) -> None:
    character = play.state.character(who)
    name = spelled(name, character.rolls)
    character.rolls = character.rolls | {name: notation}
    play.step(f"saving {character.name}'s {name}", f"{character.name}'s {name} is {notation}")


@commands("own")
def forget_roll(play: FreePlay, who: str, name: Name) -> None:
    character = play.state.character(who)
    name = named(name, character.rolls, "saved roll")
    del character.rolls[name]
    play.step(f"forgetting {character.name}'s {name}")


@commands("gm")
def set_thrower(play: FreePlay, value: str) -> None:
    """Who gets each throw that nobody has claimed."""
    if value not in (NOBODY, THE_TABLE):
        play.state.character(value)
    play.state.thrower = value
    play.step("a change of thrower")


def set_counter(play: FreePlay, who: str, value: int) -> None:
    play.state.character(who).counter = value


def _admit(play: FreePlay, character: Character) -> None:
    state = play.state
    state.characters = state.characters | {play.new_id("c"): character}
    _check_name(state, character)
    play.step(f"adding {character.name}", f"{character.name} joins")
    play.tell(f"{character.name} joins the table.")


def _check_name(state: Free, character: Character) -> None:
    check_unique(character.name, (each.name for each in state.characters.values()))
