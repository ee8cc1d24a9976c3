"""Changing what is on a character's sheet."""

from typing import Any, Literal

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Count, Name, Small, assign, check_unique, named
from adrenatray.core.outbreak.cast import new_item
from adrenatray.core.outbreak.state import ATTRIBUTES, Injury, InjuryKind, OutbreakPlay
from adrenatray.core.text.problems import label_of

commands = Commands()
NUMBERS = {  # that may be edited, with their labels
    "hp": "HP",
    "max_hp": "Max HP",
    "damage": "Damage",
    "defense": "Defense",
    "more_threshold": "± DT",
    "cargo": "CU carried",
    "viral": "Viral",
    "fatigue": "Fatigue",
    "morale": "Morale",
    "insanity": "Insanity",
    "gestalt": "Gestalt",
}


@commands("own")
def edit(play: OutbreakPlay, who: str, field: str, value: Any) -> None:
    character = play.state.character(who)
    was = assign(character, field, value, ["name", *ATTRIBUTES.values(), *NUMBERS, "symptoms"])
    check_unique(character.name, (each.name for each in play.state.cast.values()))
    play.step(f"a change to {character.name}")
    if isinstance(was, int):
        play.log(f"{character.name}'s {label_of(field)}: {was} to {value}")


@commands("own")
def set_skill(
    play: OutbreakPlay, who: str, skill: Name, advances: Small | None = None, training: Small | None = None
) -> None:
    character = play.state.character(who)
    skill = named(skill, play.state.library.skills, "skill")
    if advances is not None:
        character.advances |= {skill: advances}
    if training is not None:
        character.training |= {skill: training}
    play.step(f"a change to {character.name}'s {skill}")


@commands("own")
def add_item(play: OutbreakPlay, who: str, name: Name) -> None:
    character = play.state.character(who)
    item = new_item(play.state, name)
    character.gear = [*character.gear, item]
    play.step(f"{character.name}'s {name}", f"{character.name} takes: {item.name}")


@commands("own")
def edit_item(
    play: OutbreakPlay, who: str, index: Count, field: Literal["dp", "capacity", "durability", "gone"], value: Small = 0
) -> None:
    character = play.state.character(who)
    if index >= len(character.gear):
        raise BadInput(f"{character.name} has no such item")
    item = character.gear[index]
    play.step(f"a change to {character.name}'s {item.name}")
    match field:
        case "gone":
            del character.gear[index]
        case "dp":
            if value < item.dp:
                item.exhausted = False
            item.dp = value
        case "capacity":
            item.capacity = value
        case "durability":
            item.durability = value


@commands("own")
def edit_injury(
    play: OutbreakPlay, who: str, how: Literal["add", "treat", "heal"], kind: InjuryKind = "bone", index: Count = 0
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
        healed = character.injuries.pop(index)
        character.hp = min(character.hp + healed.hp, character.max_hp)
