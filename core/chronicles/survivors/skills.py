"""Which Skills a Survivor has in force, and how they change a moment."""

from copy import copy
from functools import lru_cache
from typing import TypeVar

from adrenatray.core.chronicles.library import OwnSkill
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import Survivor
from adrenatray.core.chronicles.survivors import own_skills
from adrenatray.core.chronicles.survivors.moments import Moment
from adrenatray.core.chronicles.survivors.skill_list import BROTHER_IN_ARMS, SKILLS, Skill
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.model import named

M = TypeVar("M", bound=Moment)


def every(state: Chronicles) -> dict[str, Skill]:
    """By name. One of the table's own replaces a built-in one."""
    return SKILLS | {name: own_skills.built(name, each) for name, each in state.custom.skills.items()}


def known(state: Chronicles, name: str) -> str:
    return named(name, [*SKILLS, *state.custom.skills], Say.skill())


def own(state: Chronicles, survivor: Survivor) -> list[str]:
    """One Skill for each band reached. A band that holds several gives none until the player picks."""
    names = []
    for band in state.bands_reached(survivor):
        held = survivor.skills.get(band, [])
        if len(held) == 1:
            names += held
        else:
            names += [name for name in held if survivor.picked.get(band) == name]
    return names


def lendable(state: Chronicles, survivor: Survivor) -> list[str]:
    names = own(state, survivor)
    if BROTHER_IN_ARMS.name not in names or BROTHER_IN_ARMS.name in state.custom.skills:
        return []
    by_name = every(state)
    return [name for name in names if by_name[name].tier != "ultimate"]


def active(state: Chronicles, who: str) -> list[Skill]:
    names = own(state, state.survivor(who))
    if not state.away(who):
        names += _lent(state)
    defined = state.custom.skills
    return _in_order(frozenset(names), tuple((name, defined[name]) for name in defined if name in names))


@lru_cache
def _in_order(names: frozenset[str], defined: tuple[tuple[str, OwnSkill], ...]) -> list[Skill]:
    """An own Skill acts where the one that it is like would, and otherwise last."""
    built_in = names.difference(name for name, _ in defined)
    found = []
    for model in (*SKILLS, ""):
        if model in built_in:
            found.append(SKILLS[model])
        found += [own_skills.built(name, each) for name, each in defined if each.like == model]
    return found


def reminders(state: Chronicles, who: str) -> dict[str, str]:
    """By Skill: those in force that belong to no one roll."""
    defined = {skill.name: state.custom.skills.get(skill.name) for skill in active(state, who)}
    return {name: each.reminder for name, each in defined.items() if each and each.reminder and not each.actions}


def take_off_every_sheet(state: Chronicles, name: str) -> None:
    for survivor in state.survivors.values():
        survivor.skills = {band: [each for each in held if each != name] for band, held in survivor.skills.items()}
        survivor.picked = {band: each for band, each in survivor.picked.items() if each != name}
        survivor.unlocked = [each for each in survivor.unlocked if each != name]


def apply(state: Chronicles, who: str, moment: M) -> M:
    for skill in active(state, who):
        if type(moment) in skill.hooks:
            before = copy(moment)
            skill.act_on(moment)
            if moment != before:
                moment.applied += (skill.name,)
    return moment


def _lent(state: Chronicles) -> list[str]:
    return [
        lender.shared
        for who, lender in state.survivors.items()
        if lender.shared and lender.standing and not state.away(who) and lender.shared in lendable(state, lender)
    ]
