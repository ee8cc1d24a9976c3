"""A campaign's own weapons and zombies, for other editions and expansions."""

from typing import Any, Literal

from adrenatray.core.board.state import Board, BoardPlay, Breed, Library, Weapon
from adrenatray.core.contract.commands import Commands, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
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
from adrenatray.core.model import Name, plural
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm")
def import_library(play: BoardPlay, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm")
def define(play: BoardPlay, part: Literal["weapons", "zombies"], name: Name, entry: dict[str, Any]) -> None:
    _extend(play, Library.model_validate({part: {name: entry}}))


@commands("gm")
def undefine(play: BoardPlay, part: str, name: Name, drop: bool = False) -> None:
    moving_on.clear_the_tray(play, drop)
    play.remove_own_data(part, name)
    _check_the_zones(play.state)


def forms() -> list[Part]:
    name = TextEntry("name", "Name")
    weapon = Weapon(dice=1, accuracy=4, damage=1)
    return [Heading("A weapon"), _weapon(name, weapon), Heading("A zombie"), _zombie(name, Breed())]


def entry(state: Board, part: str, name: str) -> list[Part]:
    fixed = FixedEntry("name", name)
    if part == "weapons":
        weapon = state.custom.weapons[name]
        note = f"{plural(weapon.dice, 'die', 'dice')}, {weapon.accuracy}+, Damage {weapon.damage}"
        form = _weapon(fixed, weapon)
    else:
        breed = state.custom.zombies[name]
        note = f"Needs Damage {breed.toughness}, {breed.xp} XP, target {breed.rank}"
        form = _zombie(fixed, breed)
    at = list(state.custom.parts[part]).index(name)
    removal = Button("Remove", order(undefine, part=part, name=name), "tiny", title=f"Remove {name}")
    return [
        Label(name.title() if part == "zombies" else name, note),
        Menu(f"own-{part}-{at}", "Edit", [form], name, "tiny"),
        removal,
    ]


def _extend(play: BoardPlay, library: Library) -> None:
    moving_on.finish_thrown(play)
    play.add_own_data(library)
    for breed in play.state.breeds.values():
        for kind in breed.escort:
            play.state.known_breed(kind)
    _check_the_zones(play.state)


def _check_the_zones(state: Board) -> None:
    for zone in state.zones.values():
        if gone := [kind for kind, count in zone.zombies.items() if count and kind not in state.breeds]:
            raise NotAllowed(f"There is still a {gone[0].title()} in {zone.name}")


def _weapon(name: Part, weapon: Weapon) -> Form:
    entries = [
        name,
        NumberEntry("entry.dice", "Dice", weapon.dice),
        NumberEntry("entry.accuracy", "Accuracy", weapon.accuracy),
        NumberEntry("entry.damage", "Damage", weapon.damage),
        NumberEntry("entry.min_range", "Range from", weapon.min_range),
        NumberEntry("entry.max_range", "to", weapon.max_range),
        *(
            TickEntry(f"entry.{trait}", trait.title(), getattr(weapon, trait))
            for trait in ("noisy", "dual", "reload", "shells")
        ),
        TickEntry("entry.also_melee", "Also melee", weapon.also_melee),
        ChoiceEntry("entry.doors", "Opens doors", {"": "no", "silent": "silently", "noisy": "noisily"}, weapon.doors),
    ]
    return Form(partial_order(define, part="weapons"), "Save", entries)


def _zombie(name: Part, breed: Breed) -> Form:
    entries = [
        name,
        NumberEntry("entry.toughness", "Damage to kill", breed.toughness),
        NumberEntry("entry.xp", "XP", breed.xp),
        NumberEntry("entry.rank", "Place in the target order", breed.rank),
        NumberEntry("entry.wounds", "Wounds an attack", breed.wounds),
        NumberEntry("entry.figures", "Figures (0 leaves it out)", breed.figures),
        TickEntry("entry.runs", "Acts twice", breed.runs),
        *(FixedEntry("entry.escort[]", kind) for kind in breed.escort),
    ]
    return Form(partial_order(define, part="zombies"), "Save", entries)
