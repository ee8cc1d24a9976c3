"""Characters, and the rolls that they have saved."""

from typing import Any

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput
from adrenatray.core.files import FileText, parse
from adrenatray.core.free import counters, turns
from adrenatray.core.free.notation import Notation
from adrenatray.core.free.state import NOBODY, THE_TABLE, Character, Free, FreePlay, SavedRoll
from adrenatray.core.free.system_rolls import checked_settings
from adrenatray.core.free.words import Say
from adrenatray.core.model import Name, Shift, check_unique, named, quoted, spelled
from adrenatray.core.text.message import term
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm")
def create_character(play: FreePlay, name: Name) -> None:
    _admit(play, Character(name=name))


@commands("gm")
def import_character(play: FreePlay, text: FileText) -> None:
    character = Character.model_validate(parse(text, names_at=1))
    for name, saved in character.rolls.items():
        if isinstance(saved, SavedRoll):
            character.rolls[name] = _of_the_system(play.state, saved.roll, saved.options)
    character.on_dial = character.on_dial and named(character.on_dial, character.counters, Say.counter())
    _admit(play, character)


def sheet(state: Free, who: str) -> dict[str, Any]:
    """Without the parts that it has no use for, which earlier releases would refuse."""
    character = state.character(who)
    unused = {part for part in ("counters", "on_dial", "conditions") if not getattr(character, part)}
    return character.model_dump(mode="json", exclude={"last", *unused})


@commands("gm", also_called="remove_survivor")
def remove_character(play: FreePlay, who: str, drop: bool = False) -> None:
    state = play.state
    name = state.character(who).name
    moving_on.see_off(play, who, drop)
    play.step(Say.removing(name=name))
    turns.take_out(state, who)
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
def save_roll(
    play: FreePlay,
    who: str,
    name: Name,
    notation: Notation | None = None,
    system_roll: Name | None = None,
    options: dict[Name, Any] | None = None,
) -> None:
    character = play.state.character(who)
    name = spelled(name, character.rolls)
    saved = _of_the_system(play.state, system_roll, options or {}) if system_roll else notation
    if saved is None:
        raise BadInput(Say.notation_or_system_roll())
    character.rolls = character.rolls | {name: saved}
    what = saved if isinstance(saved, str) else term(saved.roll)
    play.step(Say.saving(name=character.name, other=name), Say.saved_as(name=character.name, other=name, notation=what))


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


def _of_the_system(state: Free, roll: str, options: dict[str, Any]) -> SavedRoll:
    system = state.rules
    rule = system.rule(roll) if system else None
    if system is None or rule is None:
        raise BadInput(Say.not_of_this_system(name=quoted(roll)))
    return SavedRoll(roll=rule.name, options=checked_settings(system, rule, options))


def _admit(play: FreePlay, character: Character) -> None:
    state = play.state
    counters.equip(state, character)
    state.characters = state.characters | {play.new_id("c"): character}
    _check_name(state, character)
    play.step(Say.adding(name=character.name), Say.joins(name=character.name))
    play.tell(Say.joins_the_table(name=character.name))


def _check_name(state: Free, character: Character) -> None:
    check_unique(character.name, (each.name for each in state.characters.values()))
