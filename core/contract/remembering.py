"""For the parts of a screen that few steps change, such as a long menu, or that several viewers share.

A state that is being shown never changes, and the next one has the same objects for its large, unchanged parts.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar

S = TypeVar("S")
P = ParamSpec("P")
T = TypeVar("T")
Reads = Callable[[S], tuple[object, ...]]
Maker = Callable[Concatenate[S, P], T]


class Remembered(Generic[T]):
    """What has been made from one reading of the table, by the arguments that it was made with."""

    def __init__(self) -> None:
        self._latest: tuple[tuple[object, ...], dict[object, T]] | None = None

    def made_from(self, read: tuple[object, ...]) -> dict[object, T]:
        """Empty if any of that has changed."""
        latest = self._latest
        if latest is None or not all(map(_is_same, read, latest[0])):
            latest = self._latest = read, {}
        return latest[1]


def remembered(reads: Reads[S]) -> Callable[[Maker[S, P, T]], Maker[S, P, T]]:
    """`reads` gives all of the state that the part depends on. The part is made again when any of that changes."""

    def decorate(make: Maker[S, P, T]) -> Maker[S, P, T]:
        kept = Remembered[T]()

        @wraps(make)
        def once(state: S, /, *args: P.args, **named: P.kwargs) -> T:
            known = kept.made_from(reads(state))
            key = args, tuple(named.items())
            if key not in known:
                known[key] = make(state, *args, **named)
            return known[key]

        return once

    return decorate


def _is_same(one: object, other: object) -> bool:
    """Only tuples are looked into. Models and dicts are slow to compare, and equal whatever their order."""
    return one is other or (isinstance(one, tuple) and one == other)
