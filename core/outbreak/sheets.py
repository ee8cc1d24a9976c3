"""Changing what is on a character's sheet."""

from typing import Any, Literal

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput
from adrenatray.core.missions import absence
from adrenatray.core.model import Count, Name, Shift, Small, check_unique, named, spelled_field
from adrenatray.core.outbreak import arithmetic, harm, saves
from adrenatray.core.outbreak.cast import new_item
from adrenatray.core.outbreak.character import ATTRIBUTES, Injury, InjuryKind
from adrenatray.core.outbreak.state import OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import term
from adrenatray.core.text.problems import label_of

commands = Commands()
NUMBERS = {  # that may be edited, with their labels
    "hp": Say.hp(),
    "max_hp": Say.max_hp(),
    "damage": Say.damage(),
    "defense": Say.defense(),
    "more_threshold": Say.dt(),
    "cargo": Say.cu_carried(),
    "viral": Say.viral(),
    "fatigue": Say.fatigue(),
    "morale": Say.morale(),
    "insanity": Say.insanity(),
    "gestalt": Say.gestalt(),
}
_EDITABLE = ["name", *ATTRIBUTES.values(), *NUMBERS, "symptoms"]


@commands("own", repeat=Repeat.COUNTS)
def edit(play: OutbreakPlay, who: str, field: str, value: Any = None, by: Shift | None = None) -> None:
    character = play.state.character(who)
    field = spelled_field(field, _EDITABLE)
    hp_before = character.hp
    was = play.edit(character, field, value, by, _EDITABLE)
    if field == "hp" and by is None and character.hp > character.max_hp:
        raise BadInput(Say.has_at_most_hp(name=character.name, most=character.max_hp))
    if field in ("hp", "max_hp"):
        character.hp = min(character.hp, character.max_hp)
    check_unique(character.name, (each.name for each in play.state.cast.values()))
    play.step(Say.a_change_to_name(name=character.name))
    if isinstance(was, int):
        now = getattr(character, field)
        play.log(Say.field_changed(name=character.name, field=label_of(field), was=was, now=now))
    if field == "damage":
        _pass_the_threshold(play, who)
    if hp_before and not character.hp:
        harm.fall(play, character)
    elif field in ("viral", "symptoms"):
        saves.turn_if_overcome(play, character)


@commands("own")
def set_absent(play: OutbreakPlay, who: str, absent: bool = True) -> None:
    """They are left out of rounds, of Time, of everyone's checks and of the party's gains and losses."""
    absence.change(play, who, play.state.character(who), absent)


def _pass_the_threshold(play: OutbreakPlay, who: str) -> None:
    """Typed damage costs HP as thrown damage does. Having no type, it threatens no Injury."""
    state = play.state
    character = state.character(who)
    if not arithmetic.suffer(state, character, 0):
        return
    if state.round:
        state.bloodied.append(who)
    threshold = state.threshold(character)
    play.log(Say.reaches_threshold(name=character.name, hp=character.hp, damage=character.damage, threshold=threshold))


@commands("own")
def set_skill(
    play: OutbreakPlay, who: str, skill: Name, advances: Small | None = None, training: Small | None = None
) -> None:
    character = play.state.character(who)
    skill = named(skill, play.state.library.skills, Say.skill())
    if advances is not None:
        character.advances |= {skill: play.new_number(character.advances.get(skill, 0), advances, None)}
    if training is not None:
        character.training |= {skill: training}
    play.step(Say.a_change_to_skill(name=character.name, skill=term(skill)))


@commands("own")
def add_item(play: OutbreakPlay, who: str, name: Name) -> None:
    character = play.state.character(who)
    item = new_item(play.state, name)
    character.gear = [*character.gear, item]
    play.step(
        Say.item_of(name=character.name, item=term(item.name)), Say.takes(name=character.name, item=term(item.name))
    )


@commands("own", repeat=Repeat.COUNTS)
def edit_item(
    play: OutbreakPlay,
    who: str,
    field: Literal["dp", "capacity", "durability", "gone"],
    value: Small = 0,
    item: str | None = None,
    index: Count | None = None,
) -> None:
    character = play.state.character(who)
    found = play.pick(character.gear, "item", item, index)
    if found is None:
        raise BadInput(Say.has_no_such_item(name=character.name))
    play.step(Say.change_to_item(name=character.name, item=term(found.name)))
    if field == "gone":
        character.drop(found)
        return
    if field == "dp" and value < found.dp:
        found.exhausted = False
    play.edit(found, field, value, None, [field])
    gear = play.state.gear_of(found)
    if gear and gear.action and 0 < found.capacity <= found.dp:
        found.exhausted = True
        play.log(Say.the_is_exhausted(item=term(found.name)))


@commands("own")
def count_item_as(play: OutbreakPlay, who: str, item: str, value: str = "") -> None:
    """So that a fire axe is an Axe, or a First aid kit a large one. With no `value`, it goes by its own name."""
    state = play.state
    character = state.character(who)
    found = play.pick(character.gear, "item", item, None)
    if found is None:
        raise BadInput(Say.has_no_such_item(name=character.name))
    found.counts_as = named(value, state.library.gear, Say.kind_of_gear()) if value else ""
    fresh = new_item(state, found.entry)
    found.capacity = fresh.capacity
    found.durability = fresh.durability
    play.step(Say.change_to_item(name=character.name, item=term(found.name)))


@commands("own")
def edit_injury(
    play: OutbreakPlay,
    who: str,
    how: Literal["add", "treat", "heal"],
    kind: InjuryKind = "bone",
    injury: str | None = None,
    index: Count = 0,
) -> None:
    """Healing gives back the HP that was lost with it."""
    character = play.state.character(who)
    play.step(Say.change_to_injuries(name=character.name))
    if how == "add":
        character.injuries = [*character.injuries, Injury(kind=kind)]
        return
    found = play.pick(character.injuries, "injury", injury, index)
    if found is None:
        raise BadInput(Say.has_no_such_injury(name=character.name))
    if how == "treat":
        found.treated = True
    else:
        character.injuries.remove(found)
        character.hp = min(character.hp + found.hp, character.max_hp)
