"""Levelling up."""

from typing import NamedTuple

from adrenatray.core.chronicles.library import TIERS, Action, Attribute, Proficiency, Tier
from adrenatray.core.chronicles.state.campaign import ChroniclesPlay
from adrenatray.core.chronicles.state.survivor import LAST_LEVEL, Survivor
from adrenatray.core.chronicles.survivors import skills, vitals
from adrenatray.core.chronicles.survivors.skill_list import Skill
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.contract.bands import Band
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Name, look_up
from adrenatray.core.text.message import Message, joined, term

commands = Commands()


class SkillSlot(NamedTuple):
    band: Band
    highest: Tier

    def takes(self, skill: Skill) -> bool:
        return TIERS.index(skill.tier) <= TIERS.index(self.highest)


# The levels that are in neither give a Favored Action. All but those of an Attribute give a Proficiency too.
SKILL_LEVELS = {
    1: SkillSlot("yellow", "advanced"),
    3: SkillSlot("orange", "master"),
    5: SkillSlot("red", "ultimate"),
    7: SkillSlot("red", "ultimate"),
}
ATTRIBUTE_LEVELS = (4, 8)
_XP_A_LEVEL = 20
_BEST_PROFICIENCY = 6


def level_due(survivor: Survivor) -> int | None:
    level = survivor.level + 1
    return level if level <= LAST_LEVEL and survivor.xp >= _XP_A_LEVEL * level else None


@commands("own")
def level_up(
    play: ChroniclesPlay,
    who: str,
    proficiency: Proficiency | None = None,
    skill: Name | None = None,
    favored: Action | None = None,
    attribute: Attribute | None = None,
) -> None:
    survivor = play.state.survivor(who)
    level = level_due(survivor)
    if level is None:
        raise NotAllowed(Say.has_no_level_due(name=survivor.name, xp_a_level=_XP_A_LEVEL, last_level=LAST_LEVEL))
    if level in ATTRIBUTE_LEVELS:
        if attribute is None:
            raise BadInput(Say.level_needs_attribute(level=level))
        survivor.attributes[attribute] += 1
        gains = Say.plus_1_attribute(attribute=term(attribute.title()))
    elif level in SKILL_LEVELS:
        if proficiency is None or skill is None:
            raise BadInput(Say.level_needs_proficiency_and_skill(level=level))
        learned = look_up(skill, skills.every(play.state), Say.skill())
        gains = joined([_train(survivor, proficiency), _learn(survivor, level, learned)])
    else:
        if proficiency is None or favored is None:
            raise BadInput(Say.level_needs_proficiency_and_favored_action(level=level))
        gains = joined([_train(survivor, proficiency), _favor(survivor, favored)])
    survivor.level = level
    play.tell(Say.reaches_level_told(name=survivor.name, level=level))
    play.step(
        Say.level(name=survivor.name, level=level), Say.reaches_level(name=survivor.name, level=level, gains=gains)
    )
    if play.state.on_mission:
        vitals.settle(play, who)
    else:
        vitals.heal_fully(play, who)


def _train(survivor: Survivor, proficiency: Proficiency) -> Message:
    if survivor.proficiencies[proficiency] >= _BEST_PROFICIENCY:
        raise NotAllowed(Say.proficiency_stops_at(best_proficiency=_BEST_PROFICIENCY))
    survivor.proficiencies[proficiency] += 1
    return Say.plus_1_proficiency(proficiency=term(proficiency.title()))


def _favor(survivor: Survivor, action: Action) -> Message:
    if action in survivor.favored:
        raise NotAllowed(Say.action_is_favored_only_once())
    survivor.favored.append(action)
    return Say.favored(action=term(action.title()))


def _learn(survivor: Survivor, level: int, skill: Skill) -> Message:
    slot = SKILL_LEVELS[level]
    if not slot.takes(skill):
        raise NotAllowed(Say.level_allows_skills_up_to(level=level, highest=term(slot.highest.title())))
    if survivor.has_skill(skill.name):
        raise NotAllowed(Say.has_already(name=survivor.name, skill=term(skill.name)))
    survivor.skills = survivor.skills | {slot.band: [*survivor.skills.get(slot.band, []), skill.name]}
    return Say.skill_in_band(skill=term(skill.name), band=term(slot.band.title()))
