"""Changing what is on a Survivor's sheet."""

from typing import Any

from adrenatray.core.chronicles.library import Attribute
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.survivor import Condition, Severity, Survivor
from adrenatray.core.chronicles.survivors import gear, party, skills, vitals
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.contract.bands import BANDS, Band
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, Shift, check_unique, named, spelled_field, value_of
from adrenatray.core.text.message import Message, joined, term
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


@commands("own", repeat=Repeat.COUNTS)
def edit(play: ChroniclesPlay, who: str, field: str, value: Any = None, by: Shift | None = None) -> None:
    state = play.state
    survivor = state.survivor(who)
    before = survivor.model_copy()
    was_unhurt = survivor.hp == vitals.max_hp(state, who)
    field = spelled_field(field, _EDITABLE)
    was = play.edit(survivor, field, value, by, _EDITABLE)
    check_unique(survivor.name, (each.name for each in state.survivors.values()))
    if survivor.stress > max(before.stress, state.max_stress(survivor)):
        raise NotAllowed(Say.stress_stops_at(name=before.name, max_stress=state.max_stress(survivor)))
    if survivor.hp > max(before.hp, vitals.max_hp(state, who)):
        raise NotAllowed(Say.hp_stops_at(name=before.name, max_hp=vitals.max_hp(state, who)))
    part = field.rpartition(".")[2]
    label = label_of(part)
    play.step(Say.a_change_to(name=before.name, label=label))
    if isinstance(was, int):
        now = value_of(survivor, field, _EDITABLE)
        play.log(Say.field_changed(name=before.name, label=label, was=was, now=now))
    if state.on_mission and survivor.short_of != before.short_of:
        survivor.feel_shortages()
    falls = before.standing and not survivor.hp
    if was_unhurt and survivor.attributes != before.attributes:
        vitals.heal_fully(play, who)
    else:
        vitals.settle(play, who)
    if falls:
        vitals.knock_out(play, who)
    elif survivor.hp and not before.hp:
        vitals.take_back_the_fall(play, who)


@commands("own")
def set_skills(play: ChroniclesPlay, who: str, band: Band, names: list[Name]) -> None:
    survivor = play.state.survivor(who)
    survivor.skills = survivor.skills | {band: [skills.known(play.state, name) for name in names]}
    play.step(Say.change_to_skills(name=survivor.name))
    vitals.settle(play, who)


@commands("own")
def pick_skill(play: ChroniclesPlay, who: str, band: Band, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.picked[band] = named(
        skill, survivor.skills.get(band, []), Say.skill_on_that_sheet(band=term(band.title()))
    )
    play.step(Say.pick_of(name=survivor.name, skill=term(skill)))
    vitals.settle(play, who)


@commands("own")
def share_skill(play: ChroniclesPlay, who: str, skill: Name) -> None:
    survivor = play.state.survivor(who)
    survivor.shared = named(skill, skills.lendable(play.state, survivor), Say.skill_to_lend())
    play.step(
        Say.lending(name=survivor.name, skill=term(skill)),
        Say.lends_to_all_at_range_0(name=survivor.name, skill=term(skill)),
    )
    for each in play.state.party:
        vitals.settle(play, each)


@commands("own")
def add_condition(
    play: ChroniclesPlay, who: str, name: Name, severity: Severity = "hindering", lasting: bool = False
) -> None:
    survivor = play.state.survivor(who)
    survivor.afflict(Condition(name=name, severity=severity, lasting=lasting))
    condition = term(name)
    play.step(
        Say.condition_of(name=survivor.name, condition=condition),
        Say.afflicted(name=survivor.name, condition=condition, severity=term(severity)),
    )


@commands("own")
def remove_condition(play: ChroniclesPlay, who: str, name: Name) -> None:
    survivor = play.state.survivor(who)
    name = named(name, [condition.name for condition in survivor.conditions], Say.condition_on_that_sheet())
    survivor.conditions = [condition for condition in survivor.conditions if condition.name != name]
    condition = term(name)
    play.step(
        Say.ending(name=survivor.name, condition=condition), Say.is_no_longer(name=survivor.name, condition=condition)
    )


@commands("own")
def place_injury(play: ChroniclesPlay, who: str, attribute: Attribute | None = None) -> None:
    """With no Attribute, the oldest Major Injury has healed."""
    survivor = play.state.survivor(who)
    injuries = [injury for injury in survivor.injuries if injury.attribute is None] if attribute else survivor.injuries
    if not injuries:
        raise NotAllowed(Say.has_no_such_major_injury(name=survivor.name))
    play.step(Say.major_injury_of(name=survivor.name))
    if attribute:
        injuries[0].attribute = attribute
        play.log(Say.injured_attribute(name=survivor.name, attribute=term(attribute.title())))
    else:
        del survivor.injuries[0]
        play.log(Say.healed(name=survivor.name))
    vitals.settle(play, who)


def warnings(state: Chronicles, who: str) -> list[Message]:
    """Where a sheet breaks the book's limits. A paper sheet may, so these never refuse it."""
    survivor = state.survivor(who)
    notes = gear.overloads(state, who)
    if survivor.level == 0:
        notes += _beginners_warnings(state, survivor)
    if empty := [term(band.title()) for band in BANDS if not survivor.skills.get(band)]:
        notes.append(Say.no_skill_yet_for(empty=joined(empty)))
    return notes


def _beginners_warnings(state: Chronicles, survivor: Survivor) -> list[Message]:
    notes = []
    if sorted(survivor.attributes.values()) != sorted(party.STARTING_ATTRIBUTES):
        notes.append(Say.new_survivors_attributes_are_1())
    if sorted(survivor.proficiencies.values()) != sorted(party.STARTING_PROFICIENCIES):
        notes.append(Say.new_survivors_proficiencies_are_3())
    archetype = state.library.archetypes.get(survivor.archetype)
    all_suited = archetype is None or all(archetype.suits(action) for action in survivor.favored)
    if len(survivor.favored) != party.STARTING_FAVORED or not all_suited:
        notes.append(Say.new_survivor_has_4_favored_actions())
    return notes
