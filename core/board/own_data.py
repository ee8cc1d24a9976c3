"""A campaign's own weapons and zombies, for other editions and expansions."""

from typing import Any, Literal

from adrenatray.core.board.state import Board, BoardPlay, Breed, Library, Weapon
from adrenatray.core.board.words import Say
from adrenatray.core.contract import editing
from adrenatray.core.contract.commands import Commands, order, partial_order
from adrenatray.core.contract.parts import (
    ChoiceEntry,
    FixedEntry,
    Form,
    Heading,
    Label,
    Menu,
    NumberEntry,
    Part,
    TextEntry,
    TickEntry,
)
from adrenatray.core.errors import NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import term
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm", activity=Activity.PREPARING)
def import_library(play: BoardPlay, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm", activity=Activity.PREPARING)
def define(
    play: BoardPlay, part: Literal["weapons", "zombies"], name: Name, entry: dict[str, Any], replace: bool = True
) -> None:
    if not replace:
        editing.ask_before_replacing(name, play.state.library.parts[part])
    _extend(play, Library.model_validate({part: {name: entry}}))


@commands("gm", activity=Activity.PREPARING)
def undefine(play: BoardPlay, part: str, name: Name, drop: bool = False) -> None:
    moving_on.clear_the_tray(play, drop)
    play.remove_own_data(part, name)
    _check_the_zones(play.state)


def forms() -> list[Part]:
    name = TextEntry("name", Say.name())
    weapon = Weapon(dice=1, accuracy=4, damage=1)
    return [Heading(Say.a_weapon()), _weapon(name, weapon), Heading(Say.a_zombie()), _zombie(name, Breed())]


def entry(state: Board, part: str, name: str) -> list[Part]:
    fixed = FixedEntry("name", name)
    if part == "weapons":
        weapon = state.custom.weapons[name]
        note = Say.weapon_stats(count=weapon.dice, accuracy=weapon.accuracy, damage=weapon.damage)
        form = _weapon(fixed, weapon)
    else:
        breed = state.custom.zombies[name]
        note = Say.breed_stats(toughness=breed.toughness, xp=breed.xp, rank=breed.rank)
        form = _zombie(fixed, breed)
    removal = editing.removal_button(name, order(undefine, part=part, name=name), _holders(state, part, name))
    return [
        Label(term(name.title()) if part == "zombies" else name, note),
        Menu(f"own-{part}-{name}", Say.edit(), [form], name, "tiny"),
        removal,
    ]


def _holders(state: Board, part: str, name: str) -> list[str]:
    return [each.name for each in state.survivors.values() if part == "weapons" and each.has(name)]


def _extend(play: BoardPlay, library: Library) -> None:
    if not play.replaying:  # what an earlier release accepted must not hold up a mend
        for name, weapon in library.weapons.items():
            editing.check_range(name, weapon.min_range, weapon.max_range)
    moving_on.finish_thrown(play)
    play.add_own_data(library)
    for breed in play.state.breeds.values():
        for kind in breed.escort:
            play.state.known_breed(kind)
    _check_the_zones(play.state)


def _check_the_zones(state: Board) -> None:
    for zone in state.zones.values():
        if gone := [kind for kind, count in zone.zombies.items() if count and kind not in state.breeds]:
            raise NotAllowed(Say.there_is_still_in(gone=term(gone[0].title()), zone=zone.name))


def _weapon(name: Part, weapon: Weapon) -> Form:
    entries = [
        name,
        NumberEntry("entry.dice", Say.dice(), weapon.dice),
        NumberEntry("entry.accuracy", Say.accuracy(), weapon.accuracy),
        NumberEntry("entry.damage", Say.damage(), weapon.damage),
        NumberEntry("entry.min_range", Say.range_from(), weapon.min_range),
        NumberEntry("entry.max_range", Say.to(), weapon.max_range),
        *(
            TickEntry(f"entry.{trait}", term(trait.title()), getattr(weapon, trait))
            for trait in ("noisy", "dual", "reload", "shells")
        ),
        TickEntry("entry.also_melee", Say.also_melee(), weapon.also_melee),
        ChoiceEntry(
            "entry.doors",
            Say.opens_doors(),
            {"": Say.no(), "silent": Say.silently(), "noisy": Say.noisily()},
            weapon.doors,
        ),
    ]
    return Form(partial_order(define, part="weapons", replace=isinstance(name, FixedEntry)), Say.save(), entries)


def _zombie(name: Part, breed: Breed) -> Form:
    entries = [
        name,
        NumberEntry("entry.toughness", Say.damage_to_kill(), breed.toughness),
        NumberEntry("entry.xp", Say.xp(), breed.xp),
        NumberEntry("entry.rank", Say.place_in_target_order(), breed.rank),
        NumberEntry("entry.wounds", Say.wounds_an_attack(), breed.wounds),
        NumberEntry("entry.figures", Say.figures_0_leaves_it_out(), breed.figures),
        TickEntry("entry.runs", Say.acts_twice(), breed.runs),
        *(FixedEntry("entry.escort[]", kind) for kind in breed.escort),
    ]
    return Form(partial_order(define, part="zombies", replace=isinstance(name, FixedEntry)), Say.save(), entries)
