"""Making and removing characters."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from adrenatray.core.contract.commands import Commands
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name, check_unique, named, small, spelled
from adrenatray.core.outbreak import learning
from adrenatray.core.outbreak.character import ATTRIBUTES, AVERAGE, Attribute, Character, Item
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.traits import TRAIT_KINDS
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.belongings import WITHOUT_IDS
from adrenatray.core.tray import moving_on

commands = Commands()
_GESTALT_FOR_EACH_BONUS = 5  # at the most


@commands("gm")
def create_survivor(
    play: OutbreakPlay,
    name: Name,
    strength: Attribute = AVERAGE,
    perception: Attribute = AVERAGE,
    empathy: Attribute = AVERAGE,
    willpower: Attribute = AVERAGE,
    age: Annotated[int, Field(ge=0, le=150)] = 0,
) -> None:
    """`age` is for someone who plays a version of themselves, and gives their Gestalt Level."""
    character = Character(name=name, strength=strength, perception=perception, empathy=empathy, willpower=willpower)
    character.morale = _starting_morale(character)
    character.gestalt = small(min(age, _GESTALT_FOR_EACH_BONUS * sum(map(character.bonus, ATTRIBUTES))))
    admit(play, character)
    play.tell(Say.joins_the_survivors(name=name))


@commands("gm")
def import_character(play: OutbreakPlay, text: FileText) -> None:
    """Gear and traits may be plain names."""
    state = play.state
    written = parse(text)
    if isinstance(gear := written.get("gear"), list):
        written["gear"] = [new_item(state, each) if isinstance(each, str) else each for each in gear]
    for kind in TRAIT_KINDS:
        if isinstance(traits := written.get(kind), list):
            written[kind] = [{"name": each} if isinstance(each, str) else each for each in traits]
    character = Character.model_validate(written)
    learning.recognise(state, character)
    state.breed(character)
    character.advances = by_skill(character.advances, state.library.skills)
    character.training = by_skill(character.training, state.library.skills)
    character.max_hp = max(character.max_hp, character.hp)
    if "morale" not in written:
        character.morale = _starting_morale(character)
    admit(play, character)


def sheet(state: Outbreak, who: str) -> dict[str, Any]:
    character = state.character(who)
    passing: dict[str, Any] = {"carried": True, "gear": WITHOUT_IDS, "injuries": WITHOUT_IDS}
    passing["disadvantages"] = {"__all__": {"coping_until"}}
    always = character.model_dump(include={*ATTRIBUTES.values(), "morale"})
    return character.model_dump(mode="json", exclude_defaults=True, exclude_none=True, exclude=passing) | always


@commands("gm")
def remove_survivor(play: OutbreakPlay, who: str, drop: bool = False) -> None:
    state = play.state
    name = state.character(who).name
    moving_on.see_off(play, who, drop)
    play.step(Say.removing(name=name))
    del state.cast[who]
    state.plans.pop(who, None)
    state.wounds = [wound for wound in state.wounds if wound.who != who]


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


def by_skill(numbers: dict[str, int], skills: Iterable[str]) -> dict[str, int]:
    """A file's keys arrive in lower case, and most with underscores for their spaces."""
    return {named(key.replace("_", " "), skills, Say.skill()): number for key, number in numbers.items()}


def _starting_morale(character: Character) -> int:
    return small(character.bonus("W") + character.bonus("E"))


def admit(play: OutbreakPlay, character: Character) -> None:
    add(play, character)
    play.step(Say.adding(name=character.name), Say.enters(name=character.name))


def add(play: OutbreakPlay, character: Character) -> None:
    state = play.state
    state.cast = state.cast | {play.new_id("c"): character}
    check_unique(character.name, (each.name for each in state.cast.values()))
