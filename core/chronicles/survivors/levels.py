"""Levelling up."""

from typing import NamedTuple

from adrenatray.core.chronicles.library import Action, Attribute, Proficiency
from adrenatray.core.chronicles.state.campaign import ChroniclesPlay
from adrenatray.core.chronicles.state.survivor import LAST_LEVEL, Survivor
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.survivors.skill_list import SKILLS, TIERS, Skill, Tier
from adrenatray.core.contract.bands import Band
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Name, look_up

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
        raise NotAllowed(f"{survivor.name} has no level due: level n needs {_XP_A_LEVEL} × n XP, up to {LAST_LEVEL}")
    if level in ATTRIBUTE_LEVELS:
        if attribute is None:
            raise BadInput(f"Level {level} needs an Attribute")
        survivor.attributes[attribute] += 1
        gains = f"+1 {attribute.title()}"
    elif level in SKILL_LEVELS:
        if proficiency is None or skill is None:
            raise BadInput(f"Level {level} needs a Proficiency and a Skill")
        gains = f"{_train(survivor, proficiency)}, {_learn(survivor, level, skill)}"
    else:
        if proficiency is None or favored is None:
            raise BadInput(f"Level {level} needs a Proficiency and a Favored Action")
        gains = f"{_train(survivor, proficiency)}, {_favor(survivor, favored)}"
    survivor.level = level
    play.tell(f"{survivor.name} reaches level {level}.")
    play.step(f"{survivor.name}'s level {level}", f"{survivor.name} reaches level {level}: {gains}")
    if play.state.on_mission:
        vitals.settle(play, who)
    else:
        vitals.heal_fully(play, who)


def _train(survivor: Survivor, proficiency: Proficiency) -> str:
    if survivor.proficiencies[proficiency] >= _BEST_PROFICIENCY:
        raise NotAllowed(f"A Proficiency stops at {_BEST_PROFICIENCY}")
    survivor.proficiencies[proficiency] += 1
    return f"+1 {proficiency.title()}"


def _favor(survivor: Survivor, action: Action) -> str:
    if action in survivor.favored:
        raise NotAllowed("An Action is Favored only once")
    survivor.favored.append(action)
    return f"{action.title()} Favored"


def _learn(survivor: Survivor, level: int, name: str) -> str:
    slot = SKILL_LEVELS[level]
    skill = look_up(name, SKILLS, "Skill")
    if not slot.takes(skill):
        raise NotAllowed(f"Level {level} allows Skills up to {slot.highest.title()}")
    if survivor.has_skill(skill.name):
        raise NotAllowed(f"{survivor.name} has {skill.name} already")
    survivor.skills = survivor.skills | {slot.band: [*survivor.skills.get(slot.band, []), skill.name]}
    return f"{skill.name} in {slot.band.title()}"
