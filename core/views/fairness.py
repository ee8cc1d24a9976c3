"""Whether a set of dice looks fair."""

import math
from collections.abc import Sequence

_LEAST_PER_FACE = 20


def has_enough(counts: Sequence[int]) -> bool:
    return sum(counts) >= _LEAST_PER_FACE * len(counts)


def verdict(counts: Sequence[int]) -> str:
    """Pearson's chi-squared test on how often each face came up."""
    total = sum(counts)
    if not has_enough(counts):
        return f"Too few rolls to tell: {total} of the {_LEAST_PER_FACE * len(counts)} dice needed"
    chance = p_value(counts)
    if chance < 0.01:
        return f"Suspect: fair dice are this uneven under 1 time in 100 (p = {chance:.2g})"
    return f"No sign of bias in {total} dice (p = {chance:.2f})"


def p_value(counts: Sequence[int]) -> float:
    """For an even number of faces, where the distribution's tail has a closed form."""
    expected = sum(counts) / len(counts)
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    terms = (half ** (step + 0.5) / math.gamma(step + 1.5) for step in range(len(counts) // 2 - 1))
    return math.erfc(math.sqrt(half)) + math.exp(-half) * sum(terms)
