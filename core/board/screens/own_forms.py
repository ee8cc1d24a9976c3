"""The weapons and zombies, on the Rulings page."""

from collections.abc import Iterator

from adrenatray.core import pictures
from adrenatray.core.board import own_data
from adrenatray.core.board.own_data import define
from adrenatray.core.board.state import Board, Breed, DataPart, Weapon, standard
from adrenatray.core.board.words import Say
from adrenatray.core.contract import editing, weapons
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    FixedEntry,
    Form,
    Heading,
    Label,
    Menu,
    NumberEntry,
    Part,
    Row,
    TextEntry,
    TickEntry,
)
from adrenatray.core.text.message import Message, joined, term

_HEADINGS: dict[DataPart, Message] = {"weapons": Say.built_in_weapons(), "zombies": Say.built_in_zombies()}


def forms(state: Board) -> list[Part]:
    name = TextEntry("name", Say.name())
    weapon = _weapon(name, Weapon(dice=1, accuracy=4, damage=1))
    return [Heading(Say.a_weapon()), weapon, Heading(Say.a_zombie()), _zombie(name, Breed()), *_built_in(state)]


def entry(state: Board, part: str, key: str) -> list[Part]:
    """One of the campaign's own."""
    known: DataPart = "weapons" if part == "weapons" else "zombies"
    is_needed = known == "weapons" and key not in standard().weapons
    users = own_data.holders(state, key) if is_needed else []
    removal = order(own_data.undefine, part=part, name=key)
    return [*_controls(state, known, key), editing.removal_button(own_data.name_of(state, known, key), removal, users)]


def _built_in(state: Board) -> Iterator[Part]:
    """Those that the campaign has replaced are listed with its own."""
    for part, heading in _HEADINGS.items():
        yield Heading(heading)
        for key in standard().parts[part]:
            if key not in state.custom.parts[part]:
                yield Row(list(_controls(state, part, key)))


def _controls(state: Board, part: DataPart, key: str) -> Iterator[Part]:
    name = own_data.name_of(state, part, key)
    fixed = FixedEntry("name", name)
    if part == "weapons":
        weapon = state.library.weapons[key]
        yield Label(term(name), _describe(weapon))
        form = _weapon(fixed, weapon)
        is_in = key in state.weapons
    else:
        breed = state.library.zombies[key]
        yield Label(term(name), Say.breed_stats(toughness=breed.toughness, xp=breed.xp, rank=breed.rank))
        form = _zombie(fixed, breed)
        is_in = key in state.breeds
    if not is_in:
        yield Chip(Say.left_out(), "bad")
    picture = pictures.chooser(state, pictures.subject("enemy", key), term(name)) if part == "zombies" else []
    yield Menu(f"own-{part}-{key}", Say.edit(), [form, Row(picture)], term(name), "tiny")
    change = order(own_data.leave_out, part=part, name=key, out=is_in)
    if is_in:
        refusal = own_data.why_it_stays(state, part, key)
        yield Button(Say.leave_out(), change, "tiny", title=Say.leave_out_name(name=term(name)), refusal=refusal)
    elif key in state.left_out[part]:
        yield Button(Say.put_back(), change, "tiny", title=Say.put_back_name(name=term(name)))


def _describe(weapon: Weapon) -> Message:
    reach = Say.range(least=weapon.min_range, most=weapon.max_range) if weapon.is_ranged else Say.melee()
    traits = [term(trait.title()) for trait in ("noisy", "dual", "reload") if getattr(weapon, trait)]
    return joined([reach, Say.weapon_stats(count=weapon.dice, accuracy=weapon.accuracy, damage=weapon.damage), *traits])


def _weapon(name: Part, weapon: Weapon) -> Form:
    ticks = [
        weapons.tick(weapon, "shells"),
        TickEntry("entry.also_melee", Say.also_melee(), weapon.also_melee),
    ]
    return editing.form(partial_order(define, part="weapons"), name, weapons.entries(weapon, ticks))


def _zombie(name: Part, breed: Breed) -> Form:
    entries: list[Part] = [
        NumberEntry("entry.toughness", Say.damage_to_kill(), breed.toughness),
        NumberEntry("entry.xp", Say.xp(), breed.xp),
        NumberEntry("entry.rank", Say.place_in_target_order(), breed.rank),
        NumberEntry("entry.wounds", Say.wounds_an_attack(), breed.wounds),
        NumberEntry("entry.figures", Say.figures_0_leaves_it_out(), breed.figures),
        TickEntry("entry.runs", Say.acts_twice(), breed.runs),
        *(FixedEntry("entry.escort[]", kind) for kind in breed.escort),
    ]
    return editing.form(partial_order(define, part="zombies"), name, entries)
