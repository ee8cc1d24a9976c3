"""The best pairing of two lists."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import scipy

A = TypeVar("A")
B = TypeVar("B")


def warm_up() -> None:
    """SciPy loads its solver at first use, which takes most of a second: not at start, and not during a throw."""
    scipy.optimize.linear_sum_assignment([[0]])


def best_pairs(left: Sequence[A], right: Sequence[B], gain: Callable[[A, B], float]) -> list[tuple[A, B]]:
    """The pairs that gain the most in all. One that gains nothing is not made."""
    if not left or not right:
        return []
    gains = np.array([[max(gain(one, other), 0) for other in right] for one in left])
    rows, columns = scipy.optimize.linear_sum_assignment(gains, maximize=True)
    return [(left[row], right[column]) for row, column in zip(rows, columns, strict=True) if gains[row, column] > 0]
