"""Making and changing survivors and opponents."""

from itertools import count
from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core import catalogue
from adrenatray.core.errors import BadInput
from adrenatray.core.files import FileText, parse
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Count, Name, Small, assign, check_unique, named
from adrenatray.core.outbreak import rounds, world
from adrenatray.core.outbreak.library import Library
from adrenatray.core.outbreak.state import ATTRIBUTES, Attribute, Character, Injury, InjuryKind, Item, Outbreak

commands = Commands()
NUMBERS = [
    "hp",
    "max_hp",
    "damage",
    "defense",
    "more_threshold",
    "cargo",
    "viral",
    "fatigue",
    "morale",
    "insanity",
    "gestalt",
]
Upgrade = Literal["armored", "stronger", "more viral", "ghoul", "boss"]
_UPGRADES: dict[Upgrade, tuple[int, dict[str, int]]] = {  # Risk, and what it adds
    "armored": (2, {"defense": 1, "more_speed": 1}),
    "stronger": (5, {"strength": 5}),
    "more viral": (1, {"viral": 1}),
    "ghoul": (10, {"strength": 10, "more_speed": -1, "more_damage": 1}),
    "boss": (0, {"defense": 2, "more_threshold": 10, "hp": 2, "max_hp": 2, "more_damage": 1}),
}


@commands("gm")
def create_survivor(
    play: Play,
    name: Name,
    strength: Attribute = 30,
    perception: Attribute = 30,
    empathy: Attribute = 30,
    willpower: Attribute = 30,
) -> None:
    _admit(
        play, {"name": name, "strength": strength, "perception": perception, "empathy": empathy, "willpower": willpower}
    )


@commands("gm")
def import_character(play: Play, text: FileText) -> None:
    _admit(play, parse(text))


def sheet(state: Outbreak, who: str) -> dict[str, Any]:
    character = state.character(who)
    always = character.model_dump(include={*ATTRIBUTES.values(), "morale"})
    return character.model_dump(mode="json", exclude_defaults=True, exclude_none=True, exclude={"carried"}) | always


@commands("gm")
def deploy(play: Play, opponent: Name, number: Annotated[int, Field(ge=1, le=12)] = 1) -> None:
    """For a Swarm, `number` is its size."""
    state: Outbreak = play.state
    opponent = named(opponent, state.library.opponents, "opponent")
    breed = state.library.opponents[opponent]
    times = number if breed.swarm else 1
    for _ in range(number // times):
        taken = {each.name.casefold() for each in state.cast.values()}
        name = next(name for n in count(1) if (name := f"{opponent[:54]} {n}").casefold() not in taken)
        scores = {field: score * times for field, score in zip(ATTRIBUTES.values(), breed.attributes, strict=True)}
        body = {
            "size": breed.size * times,
            "hp": breed.hp * times,
            "max_hp": breed.hp * times,
            "defense": breed.defense,
        }
        grown = {
            "more_threshold": breed.threshold * (times - 1),
            "advances": {"Grapple": min(10 * times, 99)} if breed.swarm else {},
        }
        _admit(play, {"name": name, "opponent": opponent, "morale": 0} | scores | body | grown)
    state.encounter = max(state.encounter - number * state.rulings.opponent_price, 0)


@commands("gm")
def upgrade(play: Play, who: str, upgrade: Upgrade) -> None:
    character, (risk, gains) = play.state.character(who), _UPGRADES[upgrade]
    world.pay_risk(play.state, risk - 2 * play.state.level * (upgrade == "ghoul"))
    for field, gain in gains.items():
        setattr(character, field, getattr(character, field) + gain)
    play.step(f"upgrading {character.name}", f"{character.name}: {upgrade}")


@commands("gm")
def remove_survivor(play: Play, who: str) -> None:
    state: Outbreak = play.state
    play.step(f"removing {state.character(who).name}")
    del state.cast[who]
    state.plans.pop(who, None)
    state.wounds = [wound for wound in state.wounds if wound.who != who]
    rounds.start_resolution(play)


@commands("own")
def edit(play: Play, who: str, field: str, value: Any) -> None:
    character = play.state.character(who)
    was = assign(character, field, value, ["name", *ATTRIBUTES.values(), *NUMBERS, "symptoms"])
    check_unique(character.name, (each.name for each in play.state.cast.values()))
    play.step(f"a change to {character.name}", f"{character.name}'s {field}: {was} to {value}" * isinstance(was, int))


@commands("own")
def set_skill(play: Play, who: str, skill: Name, advances: Small | None = None, training: Small | None = None) -> None:
    character, skill = play.state.character(who), named(skill, play.state.library.skills, "skill")
    character.advances |= {} if advances is None else {skill: advances}
    character.training |= {} if training is None else {skill: training}
    play.step(f"a change to {character.name}'s {skill}")


@commands("own")
def add_item(play: Play, who: str, name: Name) -> None:
    character = play.state.character(who)
    character.gear = [*character.gear, _item(play.state, name)]
    play.step(f"{character.name}'s {name}", f"{character.name} takes: {character.gear[-1].name}")


@commands("own")
def edit_item(
    play: Play, who: str, index: Count, field: Literal["dp", "capacity", "durability", "gone"], value: Small = 0
) -> None:
    character = play.state.character(who)
    if index >= len(character.gear):
        raise BadInput(f"{character.name} has no such item")
    item = character.gear[index]
    play.step(f"a change to {character.name}'s {item.name}")
    if field == "gone":
        del character.gear[index]
    else:
        item.exhausted &= not (field == "dp" and value < item.dp)
        setattr(item, field, value)


@commands("own")
def edit_injury(
    play: Play, who: str, how: Literal["add", "treat", "heal"], kind: InjuryKind = "bone", index: Count = 0
) -> None:
    """Healing gives back the HP that was lost with it."""
    character = play.state.character(who)
    play.step(f"a change to {character.name}'s Injuries")
    if how == "add":
        character.injuries = [*character.injuries, Injury(kind=kind)]
    elif index >= len(character.injuries):
        raise BadInput(f"{character.name} has no such Injury")
    elif how == "treat":
        character.injuries[index].treated = True
    else:
        character.hp = min(character.hp + character.injuries.pop(index).hp, character.max_hp)


@commands("gm")
def import_library(play: Play, text: FileText) -> None:
    more = Library.model_validate(parse(text, names_at=1))
    skills = play.state.library.plus(more).skills
    for gear in more.gear.values():
        gear.skill = gear.skill and named(gear.skill, skills, "skill")
    for breed in more.opponents.values():
        breed.targets = {_skill(name, skills): target for name, target in breed.targets.items()}
    catalogue.extend(play, more)


def _skill(key: str, skills: dict[str, Any]) -> str:
    return named(key.replace("_", " "), skills, "skill")  # a file's keys arrive in lower case, with underscores


def _item(state: Outbreak, name: str) -> Item:
    name = next((known for known in state.library.gear if known.casefold() == name.casefold()), name)
    gear = state.library.gear.get(name)
    return Item(name=name, capacity=gear.capacity, durability=gear.durability or None) if gear else Item(name=name)


def _admit(play: Play, written: dict[str, Any]) -> None:
    state: Outbreak = play.state
    if isinstance(gear := written.get("gear"), list):
        written["gear"] = [_item(state, each) if isinstance(each, str) else each for each in gear]
    character = Character.model_validate(written)
    state.breed(character)
    for field in ("advances", "training"):
        setattr(
            character, field, {_skill(key, state.library.skills): n for key, n in getattr(character, field).items()}
        )
    if "morale" not in written:
        character.morale = min(character.bonus("W") + character.bonus("E"), 99)
    state.cast = state.cast | {f"c{play.table.next_id()}": character}
    check_unique(character.name, (each.name for each in state.cast.values()))
    play.step(f"adding {character.name}", f"{character.name} enters")
