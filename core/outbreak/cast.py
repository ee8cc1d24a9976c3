"""Making and removing survivors and opponents."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name, check_unique, named, small, spelled
from adrenatray.core.outbreak import world
from adrenatray.core.outbreak.library import GRAPPLE, Library
from adrenatray.core.outbreak.state import ATTRIBUTES, AVERAGE, Attribute, Character, Item, Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.belongings import WITHOUT_IDS
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import term
from adrenatray.core.tray import moving_on

commands = Commands()
Upgrade = Literal["armored", "stronger", "more viral", "ghoul", "boss"]
_UPGRADE_RISK: dict[Upgrade, int] = {"armored": 2, "stronger": 5, "more viral": 1, "ghoul": 10, "boss": 0}
_GHOUL_OFF_FOR_EACH_LEVEL = 2
_SWARM_GRAPPLE = 10  # for each point of its size
_LONGEST_STEM = 54  # of a name that must leave room for a number


@commands("gm")
def create_survivor(
    play: OutbreakPlay,
    name: Name,
    strength: Attribute = AVERAGE,
    perception: Attribute = AVERAGE,
    empathy: Attribute = AVERAGE,
    willpower: Attribute = AVERAGE,
) -> None:
    character = Character(name=name, strength=strength, perception=perception, empathy=empathy, willpower=willpower)
    character.morale = _starting_morale(character)
    _admit(play, character)
    play.tell(Say.joins_the_survivors(name=name))


@commands("gm")
def import_character(play: OutbreakPlay, text: FileText) -> None:
    """Gear may be plain names."""
    state = play.state
    written = parse(text)
    if isinstance(gear := written.get("gear"), list):
        written["gear"] = [new_item(state, each) if isinstance(each, str) else each for each in gear]
    character = Character.model_validate(written)
    state.breed(character)
    character.advances = _by_skill(character.advances, state.library.skills)
    character.training = _by_skill(character.training, state.library.skills)
    character.max_hp = max(character.max_hp, character.hp)
    if "morale" not in written:
        character.morale = _starting_morale(character)
    _admit(play, character)


def sheet(state: Outbreak, who: str) -> dict[str, Any]:
    character = state.character(who)
    passing: dict[str, Any] = {"carried": True, "gear": WITHOUT_IDS, "injuries": WITHOUT_IDS}
    always = character.model_dump(include={*ATTRIBUTES.values(), "morale"})
    return character.model_dump(mode="json", exclude_defaults=True, exclude_none=True, exclude=passing) | always


@commands("gm", activity=Activity.PLAY)
def deploy(play: OutbreakPlay, opponent: Name, number: Annotated[int, Field(ge=1, le=12)] = 1) -> None:
    """For a Swarm, `number` is its size."""
    state = play.state
    opponent = named(opponent, state.library.opponents, Say.opponent_noun())
    if state.library.opponents[opponent].swarm:
        _admit(play, _opponent(state, opponent, size=number))
    else:
        for _ in range(number):
            _admit(play, _opponent(state, opponent, size=1))
    if state.round:
        play.banner(
            "alarm", Say.more_are_coming(), Say.opponent_and_number(opponent=term(opponent), number=number), cue="wave"
        )
    state.encounter = max(state.encounter - number * state.rulings.opponent_price, 0)


def upgrade_price(state: Outbreak, upgrade: Upgrade) -> int:
    if upgrade == "ghoul":
        return _UPGRADE_RISK[upgrade] - _GHOUL_OFF_FOR_EACH_LEVEL * state.level
    return _UPGRADE_RISK[upgrade]


@commands("gm")
def upgrade(play: OutbreakPlay, who: str, upgrade: Upgrade) -> None:
    character = play.state.character(who)
    world.pay_risk(play.state, upgrade_price(play.state, upgrade))
    match upgrade:
        case "armored":
            character.defense += 1
            character.more_speed += 1
        case "stronger":
            character.strength += 5
        case "more viral":
            character.viral += 1
        case "ghoul":
            character.strength += 10
            character.more_speed -= 1
            character.more_damage += 1
        case "boss":
            character.defense += 2
            character.more_threshold += 10
            character.max_hp += 2
            character.hp += 2
            character.more_damage += 1
    play.step(Say.upgrading(name=character.name), Say.name_and_upgrade(name=character.name, upgrade=term(upgrade)))


@commands("gm")
def remove_survivor(play: OutbreakPlay, who: str, drop: bool = False) -> None:
    state = play.state
    name = state.character(who).name
    moving_on.see_off(play, who, drop)
    play.step(Say.removing(name=name))
    del state.cast[who]
    state.plans.pop(who, None)
    state.wounds = [wound for wound in state.wounds if wound.who != who]


@commands("gm", activity=Activity.PREPARING)
def import_library(play: OutbreakPlay, text: FileText) -> None:
    more = Library.model_validate(parse(text, names_at=1))
    skills = play.state.library.plus(more).skills
    for gear in more.gear.values():
        if gear.skill:
            gear.skill = named(gear.skill, skills, Say.skill())
    for breed in more.opponents.values():
        breed.targets = _by_skill(breed.targets, skills)
    play.add_own_data(more)


@commands("gm", activity=Activity.PREPARING)
def undefine(play: OutbreakPlay, part: str, name: Name) -> None:
    """A built-in entry that it replaced comes back. Any other stays while something is made of it."""
    state = play.state
    name = play.remove_own_data(part, name)
    library = state.library
    if state.plans or play.table.unfinished:
        raise NotAllowed(Say.resolve_actions_that_are_under_way())
    skills = {gear.skill for gear in library.gear.values() if gear.skill}
    skills.update(*(breed.targets for breed in library.opponents.values()))
    breeds = set()
    for character in state.cast.values():
        skills.update(character.advances, character.training)
        breeds.update({character.opponent, character.strain} - {""})
    if skills - library.skills.keys() or breeds - library.opponents.keys():
        raise NotAllowed(Say.is_in_use(name=name))


def recognise_gear(state: Outbreak) -> None:
    """It may have been typed in any letter case, and before the campaign defined it."""
    known = state.library.gear
    for character in state.cast.values():
        for item in character.gear:
            if item.name not in known:
                item.name = spelled(item.name, known)


def new_item(state: Outbreak, name: str) -> Item:
    name = spelled(name, state.library.gear)
    gear = state.library.gear.get(name)
    return Item(name=name, capacity=gear.capacity, durability=gear.durability or None) if gear else Item(name=name)


def _by_skill(numbers: dict[str, int], skills: Iterable[str]) -> dict[str, int]:
    """A file's keys arrive in lower case, with underscores."""
    return {named(key.replace("_", " "), skills, Say.skill()): number for key, number in numbers.items()}


def _starting_morale(character: Character) -> int:
    return small(character.bonus("W") + character.bonus("E"))


def _opponent(state: Outbreak, kind: str, size: int) -> Character:
    breed = state.library.opponents[kind]
    taken = {each.name.casefold() for each in state.cast.values()}
    names = (f"{kind[:_LONGEST_STEM]} {number}" for number in count(1))
    strength, perception, empathy, willpower = (score * size for score in breed.attributes)
    return Character(
        name=next(name for name in names if name.casefold() not in taken),
        opponent=kind,
        strength=strength,
        perception=perception,
        empathy=empathy,
        willpower=willpower,
        size=breed.size * size,
        hp=breed.hp * size,
        max_hp=breed.hp * size,
        defense=breed.defense,
        more_threshold=breed.threshold * (size - 1),
        advances={GRAPPLE: small(_SWARM_GRAPPLE * size)} if breed.swarm else {},
    )


def _admit(play: OutbreakPlay, character: Character) -> None:
    state = play.state
    state.cast = state.cast | {play.new_id("c"): character}
    check_unique(character.name, (each.name for each in state.cast.values()))
    play.step(Say.adding(name=character.name), Say.enters(name=character.name))
