"""Changing what is on a Survivor's sheet."""

from typing import Any

from adrenatray.core.bands import BANDS, Band
from adrenatray.core.chronicles import gear, hazards, skills, vitals
from adrenatray.core.chronicles.library import ACTIONS, Attribute
from adrenatray.core.chronicles.moments import Harm
from adrenatray.core.chronicles.state import Chronicles, Condition, Severity, Survivor
from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, Small, assign, check_unique, named

commands = Commands()
_EDITABLE = [
    "name",
    "hp",
    "stress",
    "xp",
    "level",
    "dead",
    "attributes",
    "proficiencies",
    "favored",
    "short_of",
    "used",
]


@commands("own")
def edit(play: Play, who: str, field: str, value: Any) -> None:
    state: Chronicles = play.state
    survivor = state.survivor(who)
    name, was_up, unhurt = survivor.name, survivor.standing, survivor.hp == vitals.limits(state, who).max_hp
    was = assign(survivor, field, value, _EDITABLE)
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    if field.lower() == "stress" and survivor.stress > state.max_stress(survivor):
        raise NotAllowed(f"{name}'s Stress stops at {state.max_stress(survivor)}")
    if field.lower() == "hp" and survivor.hp > (most := vitals.limits(state, who).max_hp):
        raise NotAllowed(f"{name}'s HP stops at {most}")
    label = field.rpartition(".")[2].replace("_", " ").title().replace("Hp", "HP").replace("Xp", "XP")
    play.step(f"a change to {name}'s {label}", f"{name}'s {label}: {was} to {value}" * isinstance(was, int))
    vitals.gain(play, who, hp=99 * (unhurt and field.startswith("attributes")))
    if was_up and not survivor.hp and field.lower() == "hp":
        vitals.knock_out(play, who)


@commands("own")
def set_skills(play: Play, who: str, band: Band, names: list[Name]) -> None:
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [named(name, skills.SKILLS, "Skill") for name in names]}
    play.step(f"a change to {survivor.name}'s Skills")
    vitals.settle(play, who)


@commands("own")
def pick_skill(play: Play, who: str, band: Band, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.picked[band] = named(skill, survivor.skills.get(band, []), f"{band.title()} Skill on that sheet")
    play.step(f"{survivor.name}'s pick of {skill}")
    vitals.settle(play, who)


@commands("own")
def share_skill(play: Play, who: str, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.shared = named(skill, lendable(play.state, survivor), "Skill to lend")
    play.step(f"{survivor.name} lending {skill}", f"{survivor.name} lends {skill} to all at Range 0 (Brother in Arms)")
    for each in play.state.party:
        vitals.settle(play, each)


def lendable(state: Chronicles, survivor: Survivor) -> list[str]:
    names = skills.own(state, survivor)
    return [name for name in names if skills.SKILLS[name].tier != "ultimate"] * ("Brother in Arms" in names)


@commands("own")
def add_condition(play: Play, who: str, name: Name, severity: Severity = "hindering", lasting: bool = False) -> None:
    survivor = play.state.survivor(who)
    vitals.afflict(survivor, Condition(name=name, severity=severity, lasting=lasting))
    play.step(f"{survivor.name}'s {name}", f"{survivor.name} is {name} ({severity})")


@commands("own")
def remove_condition(play: Play, who: str, name: Name) -> None:
    survivor = play.state.survivor(who)
    name = named(name, [condition.name for condition in survivor.conditions], "Condition on that sheet")
    survivor.conditions = [condition for condition in survivor.conditions if condition.name != name]
    play.step(f"ending {survivor.name}'s {name}", f"{survivor.name} is no longer {name}")


@commands("own")
def place_injury(play: Play, who: str, attribute: Attribute | None = None) -> None:
    """With no Attribute, the oldest Major Injury has healed."""
    survivor = play.state.survivor(who)
    injury = next((injury for injury in survivor.injuries if injury.attribute is None or attribute is None), None)
    if injury is None:
        raise NotAllowed(f"{survivor.name} has no such Major Injury")
    play.step(
        f"{survivor.name}'s Major Injury", f"{survivor.name}: {f'−1 {attribute.title()}' if attribute else 'healed'}"
    )
    if attribute:
        injury.attribute = attribute
    else:
        survivor.injuries.remove(injury)
    vitals.settle(play, who)


@commands("own")
def take_damage(play: Play, who: str, decision: str, as_stress: Small) -> None:
    """The answer to Is That All You've Got?"""
    found = play.state.decided(decision, "cancel damage", who)
    play.step(f"{play.state.survivor(who).name}'s damage")
    hazards.scar(play, who, found.what, vitals.hurt(play, who, Harm(found.amount), found.what, cancel=as_stress))


def warnings(state: Chronicles, who: str) -> list[str]:
    """Where a sheet breaks the book's limits. A paper sheet may, so these never refuse it."""
    survivor, notes = state.survivor(who), gear.overloads(state, who)
    if not survivor.level:
        if sorted(survivor.attributes.values()) != [1, 2, 3]:
            notes.append("A new Survivor's Attributes are 1, 2 and 3")
        if sorted(survivor.proficiencies.values()) != [1, 2, 2, 2, 3, 3]:
            notes.append("A new Survivor's Proficiencies are 3, 3, 2, 2, 2 and 1")
        model = state.library.archetypes.get(survivor.archetype)
        foreign = model and any(
            model.row != ACTIONS[each][0] and model.column != ACTIONS[each][1] for each in survivor.favored
        )
        if len(survivor.favored) != 4 or foreign:
            notes.append("A new Survivor has 4 Favored Actions, from the archetype's row and column")
    if empty := [band.title() for band in BANDS if not survivor.skills.get(band)]:
        notes.append(f"No Skill yet for {', '.join(empty)}")
    return notes
