"""Picking the campaign's system, and keeping those that the table has written."""

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.contract.editing import ask_before_replacing
from adrenatray.core.errors import BadInput
from adrenatray.core.free import counters
from adrenatray.core.free.purposes import remember_kinds
from adrenatray.core.free.state import NO_SYSTEM, Free, FreePlay, Library
from adrenatray.core.free.systems import shelf
from adrenatray.core.free.systems.shelf import FileOfASystem
from adrenatray.core.free.words import Say
from adrenatray.core.model import Name, named, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import term

commands = Commands()


@commands("gm", repeat=Repeat.COUNTS)
def set_system(play: FreePlay, value: str) -> None:
    """By its key or its name. With none, rolls are by notation alone."""
    state = play.state
    keys = {name: key for key, name in state.systems.items()} | {key: key for key in state.systems}
    key = value and keys[named(value, keys, Say.system())]
    _put_down(state)
    _take_up(state, key)
    play.step(Say.change_of_system(), Say.now_playing(system=term(state.systems[key])) if key else Say.no_system_now())


@commands("gm", activity=Activity.PREPARING)
def import_library(play: FreePlay, text: FileOfASystem, replace: bool = False) -> None:
    """A system's file, which the campaign then plays."""
    state = play.state
    name = spelled(shelf.read(text).name, [*state.custom.systems, *shelf.BUILT_IN.values()])
    if name in shelf.BUILT_IN:
        raise BadInput(Say.name_is_a_key(name=name))
    if not replace:
        ask_before_replacing(name, state.custom.systems)
    _put_down(state)
    state.custom = Library(systems=state.custom.systems | {name: text})
    _take_up(state, name)
    play.step(Say.importing(system=name), Say.now_playing(system=name))


@commands("gm", activity=Activity.PREPARING)
def remove_system(play: FreePlay, name: Name) -> None:
    state = play.state
    if spelled(name, state.custom.systems) == state.system:
        _put_down(state)
    play.remove_own_data("systems", name)


def _put_down(state: Free) -> None:
    system = state.rules
    remember_kinds(state, [die.kind for die in system.dice] if system else [])
    for character in state.characters.values():
        counters.unequip(character, system)
    state.system = NO_SYSTEM


def _take_up(state: Free, key: str) -> None:
    state.system = key
    for character in state.characters.values():
        counters.equip(state, character)
