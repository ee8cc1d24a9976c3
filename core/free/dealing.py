"""Which of a roll's real dice belong to which pool of its formula.

Pools are told apart by shape, then by colour, and otherwise by being thrown one after another.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adrenatray.core.dice import MOST_DICE, Die
from adrenatray.core.free.formula import Burst, Formula, Pool
from adrenatray.core.free.kinds import ONES, TENS, shape_of
from adrenatray.core.state.table import Roll


@dataclass
class Deal:
    """Dice are named by their places in the roll."""

    hands: list[list[int]] = field(default_factory=list)  # of each pool
    wanted: Counter[str] = field(default_factory=Counter)
    # Dice that landed together, though one of them has a part of its own. For now that is the first of these.
    muddled: list[int] = field(default_factory=list)

    def with_in_front(self, place: int) -> "Deal":
        """If that is the muddled die which has the part of its own."""
        if place not in self.muddled:
            return self
        swap = {self.muddled[0]: place, place: self.muddled[0]}
        return replace(self, hands=[[swap.get(at, at) for at in hand] for hand in self.hands])


def deal(formula: Formula, roll: Roll) -> Deal:
    """With no tens die in sight, a spare d10 stands in for it."""
    dealt = _deal(formula.pools, roll)
    shapes = Counter(shape_of(die.kind) for die in roll.dice)
    d10s_wanted = sum(count for kind, count in dealt.wanted.items() if shape_of(kind) == ONES)
    if TENS in dealt.wanted and not shapes[TENS] and shapes[ONES] > d10s_wanted:
        return _deal([replace(pool, shape=ONES) if pool.shape == TENS else pool for pool in formula.pools], roll)
    return dealt


def rerolls(formula: Formula, roll: Roll) -> list[int]:
    """Of each kind, only one pool's at a time, or nobody could tell which new die is for which."""
    due: dict[str, list[int]] = {}
    for pool, hand in zip(formula.pools, deal(formula, roll).hands, strict=True):
        if places := [at for at in hand if _is_thrown_again(pool, roll.dice[at])]:
            due.setdefault(pool.kind, places)
    return sorted(at for places in due.values() for at in places)


def explodes(pool: Pool, die: Die, place_in_hand: int) -> bool:
    explosion = pool.explosion
    if explosion is None or (explosion.burst is Burst.ONCE and place_in_hand >= pool.count):
        return False
    return explosion.on.is_met_by(pool.number_on(die))


def _is_thrown_again(pool: Pool, die: Die) -> bool:
    if pool.reroll is None or (pool.reroll.once and die.first is not None):
        return False
    return pool.reroll.on.is_met_by(pool.number_on(die))


def _deal(pools: Sequence[Pool], roll: Roll) -> Deal:
    dealt = Deal()
    waiting = _by_kind(pools, roll)
    held_up: set[str] = set()  # kinds of which an earlier pool is not settled
    for index, pool in enumerate(pools):
        queue = waiting.get(pool.kind, [])
        hand: list[int] = []
        dealt.hands.append(hand)
        if pool.kind in held_up:
            continue
        is_last = all(later.kind != pool.kind for later in pools[index + 1 :])
        while queue and (is_last or len(hand) < _needed(pool, hand, roll)):
            hand.append(queue.pop(0))
        needed = _needed(pool, hand, roll)
        dealt.wanted.update(roll.dice[at].kind for at in hand[:needed])
        if len(hand) < needed:
            dealt.wanted[pool.kind] += needed - len(hand)
            held_up.add(pool.kind)
        elif muddled := _landed_together(hand, queue, roll):
            is_simple = not any(each.explosion or each.reroll for each in pools if each.kind == pool.kind)
            if len(muddled[0]) == 1 and is_simple and not dealt.muddled:
                dealt.muddled = [*muddled[0], *muddled[1]]
            elif not roll.accepted:
                held_up.add(pool.kind)
    for kind in reversed(dealt.wanted):
        dealt.wanted[kind] -= min(max(dealt.wanted.total() - MOST_DICE, 0), dealt.wanted[kind])
    return dealt


def _by_kind(pools: Sequence[Pool], roll: Roll) -> dict[str, list[int]]:
    """A colour that no pool asks for makes no difference."""
    named = {pool.kind for pool in pools}
    places: dict[str, list[int]] = {}
    for at, die in enumerate(roll.dice):
        places.setdefault(die.kind if die.kind in named else shape_of(die.kind), []).append(at)
    return places


def _needed(pool: Pool, hand: list[int], roll: Roll) -> int:
    return pool.count + len([at for place, at in enumerate(hand) if explodes(pool, roll.dice[at], place)])


def _landed_together(hand: list[int], others: list[int], roll: Roll) -> list[list[int]]:
    """The dice on either side of a line through one throw, fewest first. Typed dice come in the order that is meant."""
    handfuls = {die.seen: number for number, throw in enumerate(roll.throws) for die in throw.dice if die.seen}
    last = roll.dice[hand[-1]].seen if hand else ""
    if last not in handfuls:
        return []
    own = [at for at in hand if handfuls.get(roll.dice[at].seen) == handfuls[last]]
    mates = [at for at in others if roll.dice[at].seen != last and handfuls.get(roll.dice[at].seen) == handfuls[last]]
    return sorted([own, mates], key=len) if mates else []
