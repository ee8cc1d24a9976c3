"""Which enemy a hit strikes, and what it does."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.library import Zombie
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Group
from adrenatray.core.model import small
from adrenatray.core.text.message import Message, joined

_LAST_IN_PRIORITY = 100  # beyond any Speed
_SEEKERS_THREAT = 9  # it makes every Walker attack twice, so it is worth more than any other kill


@dataclass
class Hits:
    """Where an attack's hits go."""

    on: Counter[str] = field(default_factory=Counter)  # by group
    wasted: int = 0
    soaked_by: str = ""


def assign(state: Chronicles, hits: int, damage: int, *, melee: bool, free: bool, first: Mapping[str, int]) -> Hits:
    """`first` is the player's own share of hits by group, honoured as far as the rules allow."""
    groups = state.enemies
    hp_left = {key: group.count * horde.hp(state, group) - group.wounds for key, group in groups.items()}
    result = Hits()
    for remaining in range(hits, 0, -1):
        exposed = [key for key in groups if hp_left[key] > 0]
        if exposed and not (melee or free):
            front = min(_priority(state, groups[key]) for key in exposed)
            exposed = [key for key in exposed if _priority(state, groups[key]) == front]
        targets = [key for key in exposed if _can_hurt(state, groups[key], damage, melee)]
        if not targets:
            result.wasted = remaining
            result.soaked_by = exposed[0] if exposed else ""
            break
        asked_for = [key for key in targets if result.on[key] < first.get(key, 0)]
        left_open = [key for key in targets if key not in first]
        target = max(
            asked_for or left_open or targets,
            key=lambda key: _worth(state, groups[key], hp_left[key], remaining, melee),
        )
        result.on[target] += 1
        hp_left[target] -= 1
    return result


def kills(state: Chronicles, key: str, hits: int) -> int:
    group = state.enemies[key]
    return min((group.wounds + hits) // horde.hp(state, group), group.count)


def effect(state: Chronicles, key: str, dead: int) -> Message:
    """Of hits on that group."""
    fight = state.current_fight()
    enemy = fight.name_of(key)
    if not dead:
        return Say.wounded(enemy=enemy)
    if fight.horde[key].person:
        return Say.person_down(name=enemy)
    down = Say.down(enemy=enemy, dead=dead)
    return Say.leaving_crawlers(down=down, count=dead) if leaves_crawlers(fight.horde[key]) else down


def toxic_kills(state: Chronicles, on: Counter[str]) -> int:
    return sum(kills(state, key, hits) for key, hits in on.items() if state.enemies[key].mutation == "toxic")


def strike(state: Chronicles, on: Counter[str]) -> None:
    groups = state.enemies
    dead = {key: kills(state, key, hits) for key, hits in on.items()}
    for key, count in dead.items():
        group = groups[key]
        group.wounds = (group.wounds + on[key]) % horde.hp(state, group) if count < group.count else 0
        group.count -= count
        leave_crawlers(state, group, count)


def leaves_crawlers(group: Group) -> bool:
    return group.mutation == "skinner" and group.enemy != Zombie.ABOMINATION


def leave_crawlers(state: Chronicles, group: Group, dead: int) -> None:
    if dead and leaves_crawlers(group):
        horde.add(state, Group(enemy=Zombie.CRAWLER, count=dead))


def blast_kills(state: Chronicles, damage: int, undead_factor: int) -> Counter[str]:
    dead: Counter[str] = Counter()
    for key, group in state.enemies.items():
        dealt = _dealt(state, group, damage, undead_factor)
        if dealt >= horde.hp(state, group):
            dead[key] = group.count
        elif dealt + group.wounds >= horde.hp(state, group):
            dead[key] = 1
    return dead


def blast(play: ChroniclesPlay, damage: int, undead_factor: int = 1) -> None:
    """Damage to every enemy at once, whatever its Strength."""
    state = play.state
    groups = state.enemies
    dead = blast_kills(state, damage, undead_factor)
    for key, group in groups.items():
        if dead[key] < group.count:
            group.scorched = small(group.scorched + _dealt(state, group, damage, undead_factor))
    _remove(play, dead)


def fell_the_spent(play: ChroniclesPlay) -> bool:
    """Enemies whose Strength has been lowered to the harm that they have taken. Returns whether any fell."""
    state = play.state
    spent: Counter[str] = Counter()
    for key, group in state.enemies.items():
        if group.scorched >= horde.full_hp(state, group):
            spent[key] = group.count
        elif group.wounds >= horde.hp(state, group):
            spent[key] = 1
    _remove(play, spent)
    return bool(spent)


def _remove(play: ChroniclesPlay, dead: Counter[str]) -> None:
    for key, count in dead.items():
        group = play.state.current_fight().horde[key]
        group.count -= count
        group.wounds = 0
        leave_crawlers(play.state, group, count)
    if dead:
        play.log(joined(effect(play.state, key, count) for key, count in dead.items()))


def _dealt(state: Chronicles, group: Group, damage: int, undead_factor: int) -> int:
    return damage if horde.profile(state, group).living else damage * undead_factor


def _can_hurt(state: Chronicles, group: Group, damage: int, melee: bool) -> bool:
    if "impervious" in group.add_ons:
        return False
    if melee and "unbearable" in group.add_ons:
        return False
    if not melee and group.mutation == "berserker":
        return False
    enemy = horde.profile(state, group)
    return enemy.living or damage >= enemy.strength


def _priority(state: Chronicles, group: Group) -> int:
    """The lowest is shot first."""
    if "meat shield" in group.add_ons:
        return 0
    return horde.profile(state, group).speed or _LAST_IN_PRIORITY


def _worth(state: Chronicles, group: Group, hp_left: int, hits: int, melee: bool) -> tuple[bool, bool, float]:
    """Kills that cost no HP come first, then those that can be finished, then the most attacks stopped per hit."""
    needed = (hp_left - 1) % horde.hp(state, group) + 1
    threat = horde.attacks_each(state, group)
    if horde.profile(state, group).early:
        threat *= 2
    if group.mutation == "seeker":
        threat += _SEEKERS_THREAT
    if group.mutation == "skinner":
        threat -= 1  # the Crawler that it leaves
    is_safe = not (melee and group.mutation == "toxic")
    return is_safe, needed <= hits, threat / needed
