"""Enemies: how many come, and how hard they strike."""

import math
from typing import NamedTuple

from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.library import Enemy, Zombie
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Group
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import countable, look_up, named


class _Extras(NamedTuple):
    runners: float  # for each Survivor
    brutes: float
    abominations: int  # in all


# A row for each two points of D6 + Threat Level.
_EXTRAS = [_Extras(0, 0, 0), _Extras(0.5, 0, 0), _Extras(1, 0.5, 0), _Extras(2, 1, 0), _Extras(2, 1, 1)]


def composition(survivors: int, threat: int, die: int, size: int | None = None) -> dict[str, int]:
    extras = _EXTRAS[(die + threat - 1) // 2]
    walkers_each = threat + 1 if size is None else size
    counts = {
        Zombie.WALKER: survivors * walkers_each,
        Zombie.RUNNER: math.ceil(extras.runners * survivors),
        Zombie.BRUTE: math.ceil(extras.brutes * survivors),
        Zombie.ABOMINATION: extras.abominations,
    }
    return {enemy: count for enemy, count in counts.items() if count}


def add(state: Chronicles, group: Group) -> None:
    fight = state.current_fight()
    group.enemy = named(group.enemy, state.library.enemies, Say.enemy())
    key = group.label
    while key in fight.horde and fight.horde[key].scorched:  # newcomers are unhurt
        key += "'"
    if key in fight.horde:
        fight.horde[key].count += group.count
    else:
        fight.horde = fight.horde | {key: group}
    fight.won = False


def group_of(state: Chronicles, key: str) -> Group:
    """That person, as a fight counts them."""
    person = state.people[key]
    return Group(enemy=person.level, count=1, extra_hp=person.extra_hp, person=key, called=person.name)


def check_mutation(group: Group) -> None:
    if group.mutation == "seeker" and group.enemy != Zombie.WALKER:
        raise NotAllowed(Say.seeker_is_walker())
    if group.mutation == "skinner" and group.enemy == Zombie.ABOMINATION:
        raise NotAllowed(Say.abomination_is_never_skinner())


def profile(state: Chronicles, group: Group) -> Enemy:
    """While a Seeker stands, all Walkers are Runners."""
    runs = group.enemy == Zombie.WALKER and any(other.mutation == "seeker" for other in state.enemies.values())
    return look_up(Zombie.RUNNER if runs else group.enemy, state.library.enemies, Say.enemy())


def profiles(state: Chronicles) -> list[Enemy]:
    return [profile(state, group) for group in state.enemies.values()]


def full_hp(state: Chronicles, group: Group) -> int:
    return profile(state, group).strength + group.extra_hp


def hp_left(state: Chronicles, group: Group) -> int:
    """Of the one in front."""
    return max(full_hp(state, group) - group.scorched - group.wounds, 0) if group.count else 0


def hp(state: Chronicles, group: Group) -> int:
    return max(full_hp(state, group) - group.scorched, 1)


def attacks_each(state: Chronicles, group: Group) -> int:
    strength = profile(state, group).strength
    if "very fast" in group.add_ons:
        return strength + 2
    if "fast" in group.add_ons:
        return strength + 1
    return strength


def attacks(state: Chronicles, *, early: bool = False) -> int:
    attacking = [group for group in state.enemies.values() if profile(state, group).early or not early]
    return sum(group.count * attacks_each(state, group) for group in attacking)


def any_zombie(state: Chronicles) -> bool:
    return any(not enemy.living for enemy in profiles(state))


def count_living(state: Chronicles) -> int:
    return sum(group.count for group in state.enemies.values() if profile(state, group).living)


def note_the_living(state: Chronicles) -> None:
    if state.fight:
        state.fight.most_living = countable(max(state.fight.most_living, count_living(state)))


def living_are_halved(state: Chronicles) -> bool:
    """Then they may surrender or retreat."""
    return 0 < 2 * count_living(state) <= state.current_fight().most_living
