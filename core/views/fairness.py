"""Whether a set of dice looks fair."""

import math
from collections.abc import Sequence

from adrenatray.core.text.message import Message
from adrenatray.core.views.words import Say

_LEAST_PER_FACE = 20


def has_enough(counts: Sequence[int]) -> bool:
    return sum(counts) >= _LEAST_PER_FACE * len(counts)


def verdict(counts: Sequence[int]) -> Message:
    """Pearson's chi-squared test on how often each face came up."""
    total = sum(counts)
    if not has_enough(counts):
        return Say.too_few_rolls(thrown=total, needed=_LEAST_PER_FACE * len(counts))
    chance = p_value(counts)
    if chance < 0.01:
        return Say.suspect(chance=chance)
    return Say.no_bias(thrown=total, chance=chance)


def p_value(counts: Sequence[int]) -> float:
    """For an even number of faces, where the distribution's tail has a closed form."""
    expected = sum(counts) / len(counts)
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    terms = (half ** (step + 0.5) / math.gamma(step + 1.5) for step in range(len(counts) // 2 - 1))
    return math.erfc(math.sqrt(half)) + math.exp(-half) * sum(terms)
