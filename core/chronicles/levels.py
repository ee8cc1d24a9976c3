"""Levelling up."""

from adrenatray.core.bands import Band
from adrenatray.core.chronicles import skills, vitals
from adrenatray.core.chronicles.library import Action, Attribute, Proficiency
from adrenatray.core.chronicles.state import Survivor
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, look_up

commands = Commands()
# By level: the band that gains a Skill, and how many tiers are open.
LEVEL_SKILLS: dict[int, tuple[Band, int]] = {1: ("yellow", 2), 3: ("orange", 3), 5: ("red", 4), 7: ("red", 4)}


def level_due(survivor: Survivor) -> int:
    """The level they have the XP for, or 0."""
    return survivor.level + 1 if survivor.level < 8 and survivor.xp >= 20 * (survivor.level + 1) else 0


@commands("own")
def level_up(
    play: Play,
    who: str,
    proficiency: Proficiency | None = None,
    skill: Name | None = None,
    favored: Action | None = None,
    attribute: Attribute | None = None,
) -> None:
    survivor = play.state.survivor(who)
    if not (level := level_due(survivor)):
        raise NotAllowed(f"{survivor.name} has no level due: level n needs 20 × n XP, up to 8")
    if level % 4 == 0 and attribute:
        survivor.attributes[attribute] += 1
        gains = f"+1 {attribute.title()}"
    elif level % 4 == 0 or not proficiency or not (skill if level % 2 else favored):
        needs = (
            "an Attribute" if level % 4 == 0 else f"a Proficiency and a {'Skill' if level % 2 else 'Favored Action'}"
        )
        raise BadInput(f"Level {level} needs {needs}")
    elif survivor.proficiencies[proficiency] >= 6 or (not level % 2 and favored in survivor.favored):
        raise NotAllowed("A Proficiency stops at 6, and an Action is Favored only once")
    else:
        survivor.proficiencies[proficiency] += 1
        gains = f"+1 {proficiency.title()}, {_learn(survivor, level, skill or '', favored or '')}"
    survivor.level = level
    play.step(f"{survivor.name}'s level {level}", f"{survivor.name} reaches level {level}: {gains}")
    vitals.gain(play, who, hp=99 * (play.state.phase == "shelter"))


def _learn(survivor: Survivor, level: int, skill: str, favored: str) -> str:
    if not level % 2:
        survivor.favored.append(favored)
        return f"{favored.title()} Favored"
    (band, tiers), learned = LEVEL_SKILLS[level], look_up(skill, skills.SKILLS, "Skill")
    if learned.tier not in skills.TIERS[:tiers]:
        raise NotAllowed(f"Level {level} allows Skills up to {skills.TIERS[tiers - 1].title()}")
    survivor.skills = survivor.skills | {band: [*survivor.skills.get(band, []), learned.name]}
    return f"{learned.name} in {band.title()}"
