"""Changing what is on a Survivor's sheet."""

from typing import Any

from adrenatray.core.chronicles.library import Attribute
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.survivor import Condition, Severity, Survivor
from adrenatray.core.chronicles.survivors import gear, party, skills, vitals
from adrenatray.core.contract.bands import BANDS, Band
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, assign, check_unique, named
from adrenatray.core.text.problems import label_of

commands = Commands()
_EDITABLE = (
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
)


@commands("own")
def edit(play: ChroniclesPlay, who: str, field: str, value: Any) -> None:
    state = play.state
    survivor = state.survivor(who)
    before = survivor.model_copy()
    was_unhurt = survivor.hp == vitals.max_hp(state, who)
    was = assign(survivor, field, value, _EDITABLE)
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    if survivor.stress > max(before.stress, state.max_stress(survivor)):
        raise NotAllowed(f"{before.name}'s Stress stops at {state.max_stress(survivor)}")
    if survivor.hp > max(before.hp, vitals.max_hp(state, who)):
        raise NotAllowed(f"{before.name}'s HP stops at {vitals.max_hp(state, who)}")
    part = field.rpartition(".")[2].lower()
    label = label_of(part)
    play.step(f"a change to {before.name}'s {label}")
    if isinstance(was, int):
        play.log(f"{before.name}'s {label}: {was} to {value}")
    if state.on_mission and survivor.short_of != before.short_of:
        survivor.feel_shortages()
    falls = before.standing and not survivor.hp
    if was_unhurt and survivor.attributes != before.attributes:
        vitals.heal_fully(play, who)
    else:
        vitals.settle(play, who)
    if falls:
        vitals.knock_out(play, who)


@commands("own")
def set_skills(play: ChroniclesPlay, who: str, band: Band, names: list[Name]) -> None:
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [skills.known(name) for name in names]}
    play.step(f"a change to {survivor.name}'s Skills")
    vitals.settle(play, who)


@commands("own")
def pick_skill(play: ChroniclesPlay, who: str, band: Band, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.picked[band] = named(skill, survivor.skills.get(band, []), f"{band.title()} Skill on that sheet")
    play.step(f"{survivor.name}'s pick of {skill}")
    vitals.settle(play, who)


@commands("own")
def share_skill(play: ChroniclesPlay, who: str, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.shared = named(skill, skills.lendable(play.state, survivor), "Skill to lend")
    play.step(f"{survivor.name} lending {skill}", f"{survivor.name} lends {skill} to all at Range 0 (Brother in Arms)")
    for each in play.state.party:
        vitals.settle(play, each)


@commands("own")
def add_condition(
    play: ChroniclesPlay, who: str, name: Name, severity: Severity = "hindering", lasting: bool = False
) -> None:
    survivor = play.state.survivor(who)
    survivor.afflict(Condition(name=name, severity=severity, lasting=lasting))
    play.step(f"{survivor.name}'s {name}", f"{survivor.name} is {name} ({severity})")


@commands("own")
def remove_condition(play: ChroniclesPlay, who: str, name: Name) -> None:
    survivor = play.state.survivor(who)
    name = named(name, [condition.name for condition in survivor.conditions], "Condition on that sheet")
    survivor.conditions = [condition for condition in survivor.conditions if condition.name != name]
    play.step(f"ending {survivor.name}'s {name}", f"{survivor.name} is no longer {name}")


@commands("own")
def place_injury(play: ChroniclesPlay, who: str, attribute: Attribute | None = None) -> None:
    """With no Attribute, the oldest Major Injury has healed."""
    survivor = play.state.survivor(who)
    injuries = [injury for injury in survivor.injuries if injury.attribute is None] if attribute else survivor.injuries
    if not injuries:
        raise NotAllowed(f"{survivor.name} has no such Major Injury")
    play.step(f"{survivor.name}'s Major Injury")
    if attribute:
        injuries[0].attribute = attribute
        play.log(f"{survivor.name}: −1 {attribute.title()}")
    else:
        del survivor.injuries[0]
        play.log(f"{survivor.name}: healed")
    vitals.settle(play, who)


def warnings(state: Chronicles, who: str) -> list[str]:
    """Where a sheet breaks the book's limits. A paper sheet may, so these never refuse it."""
    survivor = state.survivor(who)
    notes = gear.overloads(state, who)
    if survivor.level == 0:
        notes += _beginners_warnings(state, survivor)
    if empty := [band.title() for band in BANDS if not survivor.skills.get(band)]:
        notes.append(f"No Skill yet for {', '.join(empty)}")
    return notes


def _beginners_warnings(state: Chronicles, survivor: Survivor) -> list[str]:
    notes = []
    if sorted(survivor.attributes.values()) != sorted(party.STARTING_ATTRIBUTES):
        notes.append("A new Survivor's Attributes are 1, 2 and 3")
    if sorted(survivor.proficiencies.values()) != sorted(party.STARTING_PROFICIENCIES):
        notes.append("A new Survivor's Proficiencies are 3, 3, 2, 2, 2 and 1")
    archetype = state.library.archetypes.get(survivor.archetype)
    all_suited = archetype is None or all(archetype.suits(action) for action in survivor.favored)
    if len(survivor.favored) != party.STARTING_FAVORED or not all_suited:
        notes.append("A new Survivor has 4 Favored Actions, from the archetype's row and column")
    return notes
