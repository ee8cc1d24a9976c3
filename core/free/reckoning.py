"""What real dice come to under a formula."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from adrenatray.core.dice import Die
from adrenatray.core.free.dealing import Deal, explodes
from adrenatray.core.free.formula import (
    Best,
    Brackets,
    Burst,
    Formula,
    Node,
    Number,
    Numbering,
    Percentile,
    Pool,
    Product,
    Quotient,
    Selection,
    Sum,
)
from adrenatray.core.free.kinds import ONES, TENS, shape_of
from adrenatray.core.state.table import Mark

T = TypeVar("T")
_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


@dataclass
class Reckoning:
    marks: list[str]
    total: int = 0
    working: str = ""  # as in "12 + 5". Empty if the total is all that there is to say
    numbers: dict[int, int] = field(default_factory=dict)  # on each die that belongs to a pool, by its place
    kept: list[tuple[Pool, int]] = field(default_factory=list)  # the number on each die that counts
    by_label: Counter[str] = field(default_factory=Counter)


@dataclass
class _Value:
    """One die, or one with all that it exploded into."""

    number: int
    places: list[int]


@dataclass(frozen=True)
class _Amount:
    value: Fraction
    terms: tuple[str, ...]  # which add up to it
    places: tuple[int, ...] = ()

    @property
    def written(self) -> str:
        return " + ".join(self.terms).replace("+ -", "− ").replace("-", "−") or "0"

    @property
    def as_one_term(self) -> str:
        return f"({self.written})" if len(self.terms) > 1 else self.written


def whatever_lands(dice: list[Die]) -> Formula:
    """All dice add up, except that a tens die and one d10 make a d%."""
    counts = Counter(shape_of(die.kind) for die in dice)
    parts: list[Node] = []
    if counts[TENS] == counts[ONES] == 1:
        parts.append(Percentile(Pool.of_kind(TENS, 1), Pool(1, 10, ONES, Numbering.ONES)))
        del counts[ONES], counts[TENS]
    parts += [Pool.of_kind(shape, count) for shape, count in counts.items()]
    return Formula(Sum(tuple(parts)))


def reckon(formula: Formula, dice: list[Die], deal: Deal) -> Reckoning:
    reckoner = _Reckoner(dice, deal)
    amount = reckoner.amount(formula.root, is_exact=False)
    result = reckoner.result
    result.total = math.floor(amount.value)
    result.kept = [
        (pool, value.number) for pool, value in reckoner.kept if result.marks[value.places[0]] != Mark.DROPPED
    ]
    if amount.written != str(result.total).replace("-", "−"):
        result.working = amount.written
    return result


class _Reckoner:
    """Goes through a formula in the order of its pools, which is that of the deal's hands."""

    def __init__(self, dice: list[Die], deal: Deal) -> None:
        self.result = Reckoning([Mark.DROPPED] * len(dice))
        self.kept: list[tuple[Pool, _Value]] = []
        self._dice = dice
        self._hands = iter(deal.hands)

    def amount(self, node: Node, is_exact: bool) -> _Amount:
        match node:
            case Number(value):
                return _Amount(Fraction(value), (str(value),) if value else ())
            case Pool():
                return self._pool(node)
            case Percentile():
                return self._percentile(node)
            case Sum(parts):
                return _added([self.amount(part, is_exact) for part in parts])
            case Best(parts, selection):
                return self._best([self.amount(part, is_exact) for part in parts], selection)
            case Product(parts):
                return _multiplied([self.amount(part, is_exact) for part in parts])
            case Quotient(inner, divisor):
                whole = self.amount(inner, is_exact)
                share = whole.value / divisor if is_exact else Fraction(whole.value // divisor)
                return _Amount(share, (f"{whole.as_one_term} ÷ {divisor}",), whole.places)
            case Brackets(inner, ""):
                return self.amount(inner, is_exact)
        exact = self.amount(node.inner, is_exact=True)
        return _Amount(Fraction(_ROUNDINGS[node.rounding](exact.value)), exact.terms, exact.places)

    def _pool(self, pool: Pool) -> _Amount:
        values = _selected(self._values(pool), pool.selection, lambda value: value.number)
        self._keep(pool, values)
        places = tuple(at for value in values for at in value.places)
        terms = [self._count(pool, values)] if pool.success else [value.number for value in values]
        terms = [term * pool.times for term in terms]
        if pool.label:
            self.result.by_label[pool.label] += sum(terms)
        return _Amount(Fraction(sum(terms)), tuple(map(str, terms)), places)

    def _values(self, pool: Pool) -> list[_Value]:
        burst = pool.explosion and pool.explosion.burst
        values: list[_Value] = []
        bursting: list[_Value] = []
        for place, at in enumerate(next(self._hands)):
            number = self.result.numbers[at] = pool.number_on(self._dice[at])
            is_extra = place >= pool.count
            if is_extra and burst is Burst.PENETRATING:
                number -= 1
            if is_extra and burst is Burst.COMPOUND and bursting:
                value = bursting.pop(0)
            else:
                value = _Value(0, [])
                values.append(value)
            value.number += _limited(pool, number)
            value.places.append(at)
            if explodes(pool, self._dice[at], place):
                bursting.append(value)
        return values

    def _count(self, pool: Pool, values: list[_Value]) -> int:
        count = 0
        for value in values:
            if pool.success and pool.success.is_met_by(value.number):
                count += 1
                self._mark(value.places, Mark.SUCCESS)
            if pool.failure and pool.failure.is_met_by(value.number):
                count -= 1
        return count

    def _percentile(self, node: Percentile) -> _Amount:
        tens = self._values(node.tens)[: node.tens.count]
        ones = self._values(node.ones)[:1]
        if not (tens or ones):
            return _Amount(Fraction(0), ())
        units = sum(value.number for value in ones)
        places = [at for value in ones for at in value.places]
        pairs = [_Value(ten.number + units or 100, [*ten.places, *places]) for ten in tens or [_Value(0, [])]]
        pair = (max if node.keeps_highest else min)(pairs, key=lambda value: value.number)
        self._keep(node.tens, [pair])
        return _Amount(Fraction(pair.number), (str(pair.number),), tuple(pair.places))

    def _best(self, amounts: list[_Amount], selection: Selection) -> _Amount:
        kept = _selected(amounts, selection, lambda amount: amount.value)
        for amount in amounts:
            if not any(amount is each for each in kept):
                self._mark(amount.places, Mark.DROPPED)
        return _added(kept)

    def _keep(self, pool: Pool, values: list[_Value]) -> None:
        for value in values:
            self.kept.append((pool, value))
            self._mark(value.places, Mark.NONE)

    def _mark(self, places: Sequence[int], mark: Mark) -> None:
        for at in places:
            self.result.marks[at] = mark


def _limited(pool: Pool, number: int) -> int:
    if pool.least is not None:
        number = max(number, pool.least)
    if pool.most is not None:
        number = min(number, pool.most)
    return number


def _selected(things: list[T], selection: Selection | None, worth: Callable[[T], int | Fraction]) -> list[T]:
    if selection is None:
        return things
    chosen = sorted(range(len(things)), key=lambda at: worth(things[at]), reverse=selection.highest)[: selection.count]
    return [thing for at, thing in enumerate(things) if (at in chosen) == selection.keeps]


def _added(amounts: list[_Amount]) -> _Amount:
    total = sum((amount.value for amount in amounts), Fraction(0))
    return _Amount(total, tuple(term for amount in amounts for term in amount.terms), _places(amounts))


def _multiplied(amounts: list[_Amount]) -> _Amount:
    product = math.prod((amount.value for amount in amounts), start=Fraction(1))
    factors = [amount.as_one_term for amount in amounts if amount.places or amount.value != 1]
    if len(factors) == 1:
        return next(amount for amount in amounts if amount.places or amount.value != 1)
    return _Amount(product, (" × ".join(factors).replace("−1 × ", "-") or "1",), _places(amounts))


def _places(amounts: list[_Amount]) -> tuple[int, ...]:
    return tuple(at for amount in amounts for at in amount.places)
