"""What a roll's notation means: its pools of dice, and the arithmetic that joins them."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from adrenatray.core.dice import FACES, Die
from adrenatray.core.free.kinds import TENS, kind_key, shape_of

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_FATE_NUMBERS = {1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 6: 1}


@dataclass(frozen=True)
class Target:
    comparison: str
    number: int

    def is_met_by(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)


@dataclass(frozen=True)
class Selection:
    """Some of the highest or lowest, which are kept or dropped."""

    keeps: bool
    highest: bool
    count: int

    def kept_of(self, count: int) -> int:
        return self.count if self.keeps else count - self.count


@dataclass(frozen=True)
class Reroll:
    on: Target
    once: bool


class Burst(Enum):
    """What becomes of the die that an explosion calls for."""

    APART = auto()  # it is one more die of the pool
    ONCE = auto()  # likewise, and it cannot explode itself
    COMPOUND = auto()  # it is added to the die that exploded
    PENETRATING = auto()  # it is one more die, which counts for 1 less

    @property
    def adds_to_its_die(self) -> bool:
        return self is Burst.COMPOUND


@dataclass(frozen=True)
class Explosion:
    on: Target
    burst: Burst = Burst.APART


class Numbering(Enum):
    PLAIN = auto()  # from 1. A d10's 0 is its 10, and a d2 or d3 is a d6 in thirds or halves
    FATE = auto()
    TENS = auto()  # from 00 to 90
    ONES = auto()  # from 0 to 9


@dataclass(frozen=True)
class Pool:
    """Dice that are all treated alike, so that it does not matter which is which."""

    count: int
    sides: int
    shape: str
    numbering: Numbering = Numbering.PLAIN
    colour: str = ""
    label: str = ""
    times: int = 1  # negative for dice that are subtracted
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    least: int | None = None
    most: int | None = None
    selection: Selection | None = None
    success: Target | None = None  # with one, the dice are counted rather than added
    failure: Target | None = None

    @classmethod
    def of_kind(cls, key: str, count: int) -> "Pool":
        shape = shape_of(key)
        numbering = Numbering.TENS if shape == TENS else Numbering.PLAIN
        return cls(count, len(FACES[shape]), shape, numbering, colour=key.removesuffix(shape).strip())

    @property
    def kind(self) -> str:
        return kind_key(self.shape, self.colour)

    @property
    def kept(self) -> int:
        """How many dice count, if none explodes."""
        return self.selection.kept_of(self.count) if self.selection else self.count

    @property
    def numbers(self) -> set[int]:
        """That one die can show."""
        return {self.number_on(Die(kind=self.kind, face=face)) for face in FACES[self.shape]}

    def number_on(self, die: Die) -> int:
        match self.numbering:
            case Numbering.FATE:
                return _FATE_NUMBERS[die.face]
            case Numbering.TENS:
                return die.face if shape_of(die.kind) == TENS else die.face * 10
            case Numbering.ONES:
                return die.face
        real_sides = len(FACES[self.shape])
        return math.ceil((die.face or real_sides) * self.sides / real_sides)


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Percentile:
    """With bonus or penalty dice it has several tens, which share the one ones die."""

    tens: Pool
    ones: Pool
    keeps_highest: bool = False


@dataclass(frozen=True)
class Sum:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Product:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Best:
    """The sum of some of its parts, chosen by their totals."""

    parts: tuple["Node", ...]
    selection: Selection


@dataclass(frozen=True)
class Brackets:
    inner: "Node"
    rounding: str = ""  # "floor", "ceil" or "round", which then waits for the end of the brackets


@dataclass(frozen=True)
class Quotient:
    inner: "Node"
    divisor: int


Node = Pool | Number | Percentile | Sum | Product | Best | Brackets | Quotient


@dataclass(frozen=True)
class Formula:
    root: Node
    target: Target | None = None  # for the total
    comment: str = ""

    @cached_property
    def pools(self) -> list[Pool]:
        """In the order in which they are written."""
        return pools_in(self.root)

    @property
    def counts_successes(self) -> bool:
        return self.target is None and bool(self.pools) and all(pool.success for pool in self.pools)

    def with_pools(self, change: Callable[[Pool], Pool]) -> "Formula":
        return replace(self, root=_changed(self.root, change))


def pools_in(node: Node) -> list[Pool]:
    match node:
        case Pool():
            return [node]
        case Percentile():
            return [node.tens, node.ones]
        case Sum() | Product() | Best():
            return [pool for part in node.parts for pool in pools_in(part)]
        case Brackets() | Quotient():
            return pools_in(node.inner)
    return []


def _changed(node: Node, change: Callable[[Pool], Pool]) -> Node:
    match node:
        case Pool():
            return change(node)
        case Percentile():
            return replace(node, tens=change(node.tens), ones=change(node.ones))
        case Sum() | Product() | Best():
            return replace(node, parts=tuple(_changed(part, change) for part in node.parts))
        case Brackets() | Quotient():
            return replace(node, inner=_changed(node.inner, change))
    return node
