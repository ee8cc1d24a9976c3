"""What real dice come to under a formula."""

import math
from collections import Counter
from dataclasses import dataclass

from adrenatray.core.dice import MOST_DICE, Die
from adrenatray.core.free.notation import PERCENT, THROWN_AS, Formula, Pool
from adrenatray.core.free.words import Say
from adrenatray.core.state.table import Mark, Outcome
from adrenatray.core.text.message import verbatim

_TENS = "d100"
_ONES = "d10"


@dataclass(frozen=True)
class _Value:
    number: int
    dice: tuple[int, ...]  # their places in the roll


def wanted(formula: Formula, dice: list[Die]) -> Counter[str]:
    """A die that explodes calls for one more."""
    counts: Counter[str] = Counter()
    for pool in formula.pools:
        exploded = [value for value in _values(pool, dice) if pool.explodes and value.number == pool.sides]
        counts.update(dict.fromkeys(THROWN_AS[pool.sides], pool.count + len(exploded)))
    for kind in reversed(counts):
        counts[kind] = max(counts[kind] - max(counts.total() - MOST_DICE, 0), 0)
    return counts


def as_thrown(dice: list[Die]) -> Outcome:
    """With no formula all dice add up, except that a tens die and one d10 make a d%."""
    counts = Counter(die.kind for die in dice)
    pools = []
    if counts[_TENS] == counts[_ONES] == 1:
        pools.append(Pool(1, PERCENT))
        del counts[_ONES], counts[_TENS]
    tens = sum(die.face for die in dice if die.kind == _TENS and counts[_TENS])
    pools += [Pool(count, int(kind[1:])) for kind, count in counts.items() if kind != _TENS]
    return outcome(Formula(tuple(pools), tens, None), dice)


def outcome(formula: Formula, dice: list[Die]) -> Outcome:
    marks = [Mark.DROPPED] * len(dice)
    counted: list[tuple[Pool, _Value]] = []
    for pool in formula.pools:
        counted += [(pool, value) for value in _kept(pool, _values(pool, dice))]
    target = formula.target
    successes = 0
    for _, value in counted:
        succeeds = bool(target and formula.counts_successes and target.is_met_by(value.number))
        if succeeds:
            successes += 1
        for at in value.dice:
            marks[at] = Mark.SUCCESS if succeeds else Mark.NONE
    if formula.counts_successes:
        headline = Say.successes(count=successes)
        return Outcome(headline=headline, good=successes > 0, marks=list(marks), total=successes, score=successes)
    terms = [value.number * pool.times for pool, value in counted]
    if formula.bonus:
        terms.append(formula.bonus)
    total = sum(terms)
    result = Outcome(headline=verbatim(str(total)), marks=list(marks), total=total, score=max(total, 0))
    if len(terms) > 1:
        result.lines.append(verbatim(" + ".join(map(str, terms)).replace("+ -", "− ")))
    twenties = [value.number for pool, value in counted if pool.sides == 20]
    if twenties in ([1], [20]):
        result.lines.append(Say.natural(twenties=twenties[0]))
    if target:
        result.good = target.is_met_by(total)
        result.headline = Say.success(total=total) if result.good else Say.failure(total=total)
    return result


def _values(pool: Pool, dice: list[Die]) -> list[_Value]:
    def places(kind: str) -> list[int]:
        return [at for at, die in enumerate(dice) if die.kind == kind]

    if pool.sides == PERCENT:
        pair = (*places(_TENS)[:1], *places(_ONES)[:1])
        return [_Value(sum(dice[at].face for at in pair) or PERCENT, pair)] if pair else []
    (kind,) = THROWN_AS[pool.sides]
    real_sides = int(kind[1:])
    # A d10's 0 is its 10.
    return [_Value(math.ceil((dice[at].face or real_sides) * pool.sides / real_sides), (at,)) for at in places(kind)]


def _kept(pool: Pool, values: list[_Value]) -> list[_Value]:
    selection = pool.selection
    if selection is None:
        return values
    selected = sorted(values, key=lambda value: value.number, reverse=selection.highest)[: selection.count]
    return [value for value in values if (value in selected) == selection.keeps]
