"""Which Skills a Survivor has in force, and how they change a moment."""

from copy import copy
from functools import lru_cache
from typing import TypeVar

from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import Survivor
from adrenatray.core.chronicles.survivors.moments import Moment
from adrenatray.core.chronicles.survivors.skill_list import BROTHER_IN_ARMS, SKILLS, Skill
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.model import named

M = TypeVar("M", bound=Moment)


def known(name: str) -> str:
    return named(name, SKILLS, Say.skill())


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
    if BROTHER_IN_ARMS.name not in names:
        return []
    return [name for name in names if SKILLS[name].tier != "ultimate"]


def active(state: Chronicles, who: str) -> list[Skill]:
    names = own(state, state.survivor(who))
    if not state.away(who):
        names += _lent(state)
    return _in_order(frozenset(names))


@lru_cache
def _in_order(names: frozenset[str]) -> list[Skill]:
    return [skill for skill in SKILLS.values() if skill.name in names]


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
