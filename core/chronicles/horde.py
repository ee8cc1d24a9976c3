"""Enemies: how many come, which a hit strikes, and how hard they strike back."""

import math
from collections import Counter
from dataclasses import dataclass, field

from adrenatray.core.chronicles.library import Enemy
from adrenatray.core.chronicles.state import Chronicles, Fight, Group
from adrenatray.core.model import look_up, named

# By (D6 + Threat Level - 1) // 2: Runners and Brutes per Survivor, and Abominations in all.
_EXTRAS = [(0, 0, 0), (0.5, 0, 0), (1, 0.5, 0), (2, 1, 0), (2, 1, 1)]


@dataclass
class Hits:
    """Where an attack's hits go."""

    on: Counter[str] = field(default_factory=Counter)  # by group
    wasted: int = 0
    soaked_by: str = ""


def composition(survivors: int, threat: int, die: int, size: int | None = None) -> dict[str, int]:
    runners, brutes, abominations = _EXTRAS[(die + threat - 1) // 2]
    counts = {
        "Walker": survivors * (threat + 1 if size is None else size),
        "Runner": math.ceil(runners * survivors),
        "Brute": math.ceil(brutes * survivors),
        "Abomination": abominations,
    }
    return {enemy: count for enemy, count in counts.items() if count}


def add(state: Chronicles, fight: Fight, group: Group) -> None:
    group.enemy = named(group.enemy, state.library.enemies, "enemy")
    key = label(group)
    while key in fight.horde and fight.horde[key].scorched:  # newcomers are unhurt
        key += "'"
    if key in fight.horde:
        fight.horde[key].count += group.count
    else:
        fight.horde = fight.horde | {key: group}
    fight.won = False


def label(group: Group) -> str:
    words = [*sorted(set(group.add_ons)), group.mutation]
    name = " ".join([*(word.title() for word in words if word), group.enemy])
    return f"{name} +{group.extra_hp} HP" if group.extra_hp else name


def standing(state: Chronicles) -> dict[str, Group]:
    return {key: group for key, group in state.fight.horde.items() if group.count} if state.fight else {}


def profile(state: Chronicles, group: Group) -> Enemy:
    sought = group.enemy == "Walker" and any(other.mutation == "seeker" for other in standing(state).values())
    return look_up("Runner" if sought else group.enemy, state.library.enemies, "enemy")


def hp(state: Chronicles, group: Group) -> int:
    return max(profile(state, group).strength + group.extra_hp - group.scorched, 1)


def attacks(state: Chronicles, *, early: bool = False) -> int:
    return sum(
        group.count * _attacks_each(state, group)
        for group in standing(state).values()
        if profile(state, group).early or not early
    )


def any_living(state: Chronicles) -> bool:
    return any(profile(state, group).living for group in standing(state).values())


def any_zombie(state: Chronicles) -> bool:
    return any(not profile(state, group).living for group in standing(state).values())


def highest(state: Chronicles, stat: str) -> int:
    return max((int(getattr(profile(state, group), stat)) for group in standing(state).values()), default=0)


def can_hurt(state: Chronicles, group: Group, damage: int, melee: bool) -> bool:
    enemy = profile(state, group)
    if "impervious" in group.add_ons or ("unbearable" in group.add_ons if melee else group.mutation == "berserker"):
        return False
    return enemy.living or damage >= enemy.strength


def assign(state: Chronicles, hits: int, damage: int, *, melee: bool, free: bool, first: dict[str, int]) -> Hits:
    """`first` is the player's own share of hits by group, honoured as far as the rules allow."""
    groups = standing(state)
    left = {key: group.count * hp(state, group) - group.wounds for key, group in groups.items()}
    result = Hits()
    for remaining in range(hits, 0, -1):
        alive = [key for key in groups if left[key] > 0]
        if alive and not (melee or free):
            front = min(_rank(state, groups[key]) for key in alive)
            alive = [key for key in alive if _rank(state, groups[key]) == front]
        targets = [key for key in alive if can_hurt(state, groups[key], damage, melee)]
        if not targets:
            result.wasted, result.soaked_by = remaining, alive[0] if alive else ""
            break
        asked = [key for key in targets if result.on[key] < first.get(key, 0)]
        # Hits the player didn't place avoid groups whose share they set.
        targets = asked or [key for key in targets if key not in first] or targets
        target = max(targets, key=lambda key: _worth(state, groups[key], left[key], remaining, melee))
        result.on[target] += 1
        left[target] -= 1
    return result


def kills(state: Chronicles, key: str, hits: int) -> int:
    group = standing(state)[key]
    return min((group.wounds + hits) // hp(state, group), group.count)


def strike(state: Chronicles, on: Counter[str]) -> None:
    assert state.fight
    groups = standing(state)
    for key, dead in {key: kills(state, key, hits) for key, hits in on.items()}.items():
        group = groups[key]
        group.wounds = (group.wounds + on[key]) % hp(state, group) if dead < group.count else 0
        group.count -= dead
        if group.mutation == "skinner" and group.enemy != "Abomination" and dead:
            add(state, state.fight, Group(enemy="Crawler", count=dead))


def blast(state: Chronicles, damage: int, undead_factor: int = 1) -> Counter[str]:
    """Damage to every enemy at once, whatever its Strength. Returns how many of each group died."""
    dead: Counter[str] = Counter()
    for key, group in standing(state).items():
        dealt, full = damage * (1 if profile(state, group).living else undead_factor), hp(state, group)
        if dealt >= full:
            dead[key] = group.count
        elif dealt:
            dead[key] = int(group.wounds + dealt >= full)
            group.wounds = 0 if dead[key] else group.wounds
            group.scorched = min(group.scorched + dealt, 99)
    for key, count in dead.items():
        standing(state)[key].count -= count
    return +dead


def _attacks_each(state: Chronicles, group: Group) -> int:
    return profile(state, group).strength + (2 if "very fast" in group.add_ons else "fast" in group.add_ons)


def _rank(state: Chronicles, group: Group) -> int:
    return 0 if "meat shield" in group.add_ons else profile(state, group).speed or 100


def _worth(state: Chronicles, group: Group, left: int, hits: int, melee: bool) -> tuple[bool, bool, float]:
    """Kills that cost no HP come first, then those that stop the most attacks per hit."""
    needed = (left - 1) % hp(state, group) + 1
    threat = _attacks_each(state, group) * (1 + profile(state, group).early) + 9 * (group.mutation == "seeker")
    threat -= group.mutation == "skinner"
    return not (melee and group.mutation == "toxic"), needed <= hits, threat / needed
