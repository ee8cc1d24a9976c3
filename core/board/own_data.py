"""A campaign's own weapons and zombies, and those that it leaves out, for other editions and expansions."""

from typing import Any

from pydantic import TypeAdapter

from adrenatray.core import pictures
from adrenatray.core.board.state import Board, BoardPlay, DataPart, Library, standard
from adrenatray.core.board.words import Say
from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import refuse
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name, named
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message, listed, term
from adrenatray.core.tray import moving_on

commands = Commands()
_NAME = TypeAdapter(Name)


@commands("gm", activity=Activity.PREPARING)
def import_library(play: BoardPlay, text: FileText) -> None:
    _extend(play, parse(text, names_at=1))


@commands("gm", activity=Activity.PREPARING)
def define(play: BoardPlay, part: DataPart, name: Name, entry: dict[str, Any], replace: bool = True) -> None:
    state = play.state
    if not replace:
        editing.ask_before_replacing(name, [name_of(state, part, key) for key in state.library.parts[part]])
    _extend(play, {part: {name: entry}})


@commands("gm", activity=Activity.PREPARING)
def undefine(play: BoardPlay, part: str, name: Name, drop: bool = False) -> None:
    state = play.state
    moving_on.clear_the_tray(play, drop)
    before = state.model_copy()
    play.remove_own_data(part, name)
    _check_what_is_gone(before, state)
    for kind in before.library.zombies.keys() - state.library.zombies.keys():
        pictures.forget(state, pictures.subject("enemy", kind))
    state.left_out = {
        each: [key for key in keys if key in state.library.parts[each]] for each, keys in state.left_out.items()
    }


@commands("gm", activity=Activity.PREPARING)
def leave_out(play: BoardPlay, part: DataPart, name: Name, out: bool = True, drop: bool = False) -> None:
    """Or with `out` false, put it back."""
    state = play.state
    key = named(name, state.library.parts[part], Say.weapon_noun() if part == "weapons" else Say.zombie())
    others = [each for each in state.left_out[part] if each != key]
    shown = term(name_of(state, part, key))
    if out:
        moving_on.clear_the_tray(play, drop)
        refuse(why_it_stays(state, part, key))
        state.left_out[part] = [*others, key]
        play.step(Say.leaving_out(name=shown))
    else:
        moving_on.finish_thrown(play)
        state.left_out[part] = others
        play.step(Say.putting_back(name=shown))


def name_of(state: Board, part: DataPart, key: str) -> str:
    return key if part == "weapons" else state.breed_name(key)


def holders(state: Board, weapon: str) -> list[str]:
    return [each.name for each in state.survivors.values() if each.has(weapon) and state.is_alive(each)]


def why_it_stays(state: Board, part: DataPart, key: str) -> Message:
    """With no zones, cards and zombies are on the table alone, so nothing that is listed here counts."""
    in_play = state.weapons if part == "weapons" else state.breeds
    name = term(name_of(state, part, key))
    if list(in_play) == [key]:
        return Say.is_the_last_weapon(name=name) if part == "weapons" else Say.is_the_last_zombie(name=name)
    if part == "zombies":
        return _why_zombie_stays(state, key)
    if state.rulings.zones and (names := holders(state, key)):
        return Say.is_still_held(name=name, holders=listed(names))
    return NOTHING


def _why_zombie_stays(state: Board, kind: str) -> Message:
    zones = [zone.name for zone in state.zones.values() if zone.zombies.get(kind)]
    if state.rulings.zones and zones:
        return Say.there_is_still_in(gone=state.breed_term(kind), zone=listed(zones))
    return NOTHING


def _extend(play: BoardPlay, written: dict[str, Any]) -> None:
    state = play.state
    library = Library.model_validate(written)
    if not play.replaying:  # what an earlier release accepted must not hold up a mend
        for name, weapon in library.weapons.items():
            editing.check_range(name, weapon.min_range, weapon.max_range)
    for typed in written.get("zombies", {}):
        _keep_capitals(library, typed)
    moving_on.finish_thrown(play)
    before = state.model_copy()
    play.add_own_data(library)
    for breed in library.zombies.values():
        for kind in breed.escort:
            named(kind, state.library.zombies, Say.zombie())
    _check_what_is_gone(before, state)


def _keep_capitals(library: Library, typed: str) -> None:
    """A built-in zombie that is named with none keeps its own."""
    name = _NAME.validate_python(typed)
    breed = library.zombies[name.lower()]
    if name not in standard().zombies:
        breed.name = breed.name or name


def _check_what_is_gone(before: Board, after: Board) -> None:
    for kind in before.breeds:
        if kind not in after.breeds:
            refuse(_why_zombie_stays(before, kind))
