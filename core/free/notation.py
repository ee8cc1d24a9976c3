"""Reads dice notation, such as `2d20kh1+5` (docs/any-game.md)."""

import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from adrenatray.core.dice import MOST_DICE
from adrenatray.core.free.words import Say
from adrenatray.core.text.message import Message

PERCENT = 100
# The real dice that each size is thrown with. A d2 or d3 is a d6, read in thirds or halves.
THROWN_AS = {
    2: ("d6",),
    3: ("d6",),
    4: ("d4",),
    6: ("d6",),
    8: ("d8",),
    10: ("d10",),
    12: ("d12",),
    20: ("d20",),
    PERCENT: ("d100", "d10"),
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_LONGEST = 60
_SIGNS = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<=", "×": "*"})
_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*
    (?:(?P<count>[0-9]+)?\s*d\s*(?P<sides>[0-9]+|%)\s*(?P<explodes>!)?\s*(?:(?P<select>k[hl]?|d[hl])\s*(?P<some>[0-9]+)?)?
      |(?P<number>[0-9]+))
    \s*(?:\*\s*(?P<times>[0-9]+))?\s*""",
    re.VERBOSE,
)
_TARGET = re.compile(r"(?P<comparison>>=|<=|>|<|=)\s*(?P<number>-?[0-9]+)\s*$")
_MOST_NUMBER = 9999


@dataclass(frozen=True)
class Selection:
    """Some of a pool's highest or lowest dice, which are kept or dropped."""

    keeps: bool
    highest: bool
    count: int


@dataclass(frozen=True)
class Pool:
    count: int
    sides: int
    times: int = 1  # negative for dice that are subtracted
    explodes: bool = False
    selection: Selection | None = None

    @property
    def kept(self) -> int:
        """How many dice count, if none explodes."""
        if self.selection is None:
            return self.count
        return self.selection.count if self.selection.keeps else self.count - self.selection.count


@dataclass(frozen=True)
class Target:
    comparison: str
    number: int

    def is_met_by(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    @property
    def in_words(self) -> Message:
        number = self.number
        words = {
            ">=": Say.or_more(number=number),
            "<=": Say.or_less(number=number),
            ">": Say.over(number=number),
            "<": Say.under(number=number),
            "=": Say.exactly(number=number),
        }
        return words[self.comparison]


@dataclass(frozen=True)
class Formula:
    pools: tuple[Pool, ...]
    bonus: int | None  # None if no number is written, not even 0
    target: Target | None

    @property
    def counts_successes(self) -> bool:
        """If each die could meet the target by itself, and nothing is added. Otherwise the total must meet it."""
        if self.target is None or self.bonus is not None or len(self.pools) > 1:
            return False
        pool = self.pools[0]
        return pool.kept > 1 and pool.times == 1 and self.target.number <= pool.sides


@lru_cache(maxsize=500)
def formula(notation: str) -> Formula:
    """Raises a ValueError that says what is wrong with it."""
    text = _plain(notation)
    target = None
    if found := _TARGET.search(text):
        target = Target(found["comparison"], _number(found["number"]))
        text = text[: found.start()]
    pools: list[Pool] = []
    bonus = None
    at = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if term is None or (at and not term["sign"]):
            rest = repr(text[at:].strip())
            raise ValueError(Say.cannot_be_read(rest=rest))
        times = _number(term["times"] or "1") * (-1 if term["sign"] == "-" else 1)
        if term["number"]:
            bonus = (bonus or 0) + _number(term["number"]) * times
        else:
            pools = _with(pools, _pool(term, times))
        at = term.end()
    if not pools:
        raise ValueError(Say.has_no_dice())
    if sum(pool.count * len(THROWN_AS[pool.sides]) for pool in pools) > MOST_DICE:
        raise ValueError(Say.has_more_than_dice(most_dice=MOST_DICE))
    return Formula(tuple(pools), bonus, target)


def _pool(term: re.Match[str], times: int) -> Pool:
    count = int(term["count"] or 1)
    sides = PERCENT if term["sides"] == "%" else int(term["sides"])
    if sides not in THROWN_AS:
        raise ValueError(Say.unknown_die(sides=sides))
    if not count:
        raise ValueError(Say.zero_dice(sides=sides))
    if sides == PERCENT and (count > 1 or term["explodes"]):
        raise ValueError(Say.several_percentiles())
    selection = None
    if select := term["select"]:
        selection = Selection(select.startswith("k"), not select.endswith("l"), int(term["some"] or 1))
    pool = Pool(count, sides, times, bool(term["explodes"]), selection)
    if not 0 < pool.kept <= count:
        raise ValueError(Say.cannot_keep(number=max(pool.kept, 0), count=count, sides=sides))
    return pool


def _with(pools: list[Pool], new: Pool) -> list[Pool]:
    """Real dice come in no order, so all those of one shape must be treated alike."""
    for at, old in enumerate(pools):
        if shared := set(THROWN_AS[old.sides]) & set(THROWN_AS[new.sides]):
            if replace(old, count=new.count) != new or new.selection or new.sides == PERCENT:
                raise ValueError(Say.uses_in_two_ways(number=min(shared)))
            return [*pools[:at], replace(old, count=old.count + new.count), *pools[at + 1 :]]
    return [*pools, new]


def _number(digits: str) -> int:
    if abs(int(digits)) > _MOST_NUMBER:
        raise ValueError(Say.has_number_above(most_number=_MOST_NUMBER))
    return int(digits)


def _plain(notation: str) -> str:
    return unicodedata.normalize("NFKC", notation).lower().translate(_SIGNS).strip()


def _tidied(notation: str) -> str:
    formula(notation)
    return "".join(_plain(notation).split())


def _tidied_if_any(notation: str) -> str:
    return _tidied(notation) if notation.strip() else ""


Notation = Annotated[str, StringConstraints(max_length=_LONGEST), AfterValidator(_tidied)]
OptionalNotation = Annotated[str, StringConstraints(max_length=_LONGEST), AfterValidator(_tidied_if_any)]
