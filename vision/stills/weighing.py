"""Which of the spots in one picture are dice, judged together: dice on one table are much alike."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from adrenatray.vision.pixels import Bgr
from adrenatray.vision.stills.candidates import Candidate
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.palette import alike

# Beliefs that a thing is a die.
CLEAR = 0.98  # beyond question
ALONE = 0.9  # enough with no other die beside it
LIKELY = 0.5  # it counts
POSSIBLE = 0.2  # it is asked about
FAINT = 0.035  # it is worth reading

_MOST_SPOTS = 500  # before those on one die are merged
_SPECK_PX = 18  # below this, grain and dust look ever more like dice
_SUREST_LOOK = 0.998  # no network is believed beyond this
_LEAST_LOOK = 0.04  # nor below this, of a spot that the finder is fairly sure of: its face may yet be plain
_FAIRLY_SURE = 0.5
_SUREST_FINDER = 0.85
_FINDER_WEIGHT = 1.2
_SAME_SPOT = 0.3  # distances, in die sizes
_BETWEEN_CLEAR = 0.45
_FROM_UNCLEAR = 0.6
_SAME_SIZE = (0.67, 1.5)  # ratios of sizes
_PART = 0.8
_SIZE_SPREAD = 0.3  # of the logarithm of one table's sizes
_SAME_SIZE_BONUS = 1.0  # to the logarithm of the odds
_SAME_COLOUR_BONUS = 1.0
_ODDEST = 6
# Each of a die's looks, and what it then adds to the logarithm of the odds that it is one.
_BY_CLARITY = (0.3, 0.65, 0.95, 1), (-1.6, -0.7, 0.8, 1.8)
_BY_AGREEMENT = (0.4, 0.75, 0.95), (-1.8, -0.4, 0.6)
_BY_SLANT = (15, 30), (0, -1.2)


class Looks(NamedTuple):
    """A die is a solid that lies flat, with something plain on top. Few other things are."""

    clarity: float
    agreement: float
    slant: float


class KnownDie(NamedTuple):
    """One that was beyond question. Its size is a share of the picture's longer side."""

    shape: str
    size: float
    body: Bgr

    def oddness(self, size: float) -> float:
        """1 for a size that is as far off as is usual."""
        return (math.log(size / self.size) / _SIZE_SPREAD) ** 2


def belief_in(candidate: Candidate) -> float:
    """That a spot is a die, by what the networks make of it alone."""
    found = min(candidate.spot.score, _SUREST_FINDER)
    by_the_finder: float = (found / (1 - found)) ** _FINDER_WEIGHT
    by_its_size = min(candidate.spot.size / _SPECK_PX, 1) ** 3
    looked = min(1 - candidate.no_die, _SUREST_LOOK)
    if found > _FAIRLY_SURE:
        looked = max(looked, _LEAST_LOOK)
    return _times_the_odds(looked, by_the_finder * by_its_size)


def by_its_looks(belief: float, looks: Looks) -> float:
    change = (
        np.interp(looks.clarity, *_BY_CLARITY)
        + np.interp(looks.agreement, *_BY_AGREEMENT)
        + np.interp(looks.slant, *_BY_SLANT)
    )
    return _times_the_odds(belief, math.exp(change))


def _times_the_odds(belief: float, factor: float) -> float:
    return belief * factor / (belief * factor + 1 - belief)


def beside_known(belief: float, size: float, body: Bgr, known: Sequence[KnownDie]) -> float:
    if not known:
        return belief
    nearest = min(die.oddness(size) for die in known)
    change = _SAME_SIZE_BONUS - min(nearest, _ODDEST)
    if any(die.oddness(size) < 1 and alike(body, die.body) for die in known):
        change += _SAME_COLOUR_BONUS
    return _times_the_odds(belief, math.exp(change))


def distinct(spots: Iterable[Spot]) -> list[Spot]:
    """The best of each bunch, best first."""
    return one_of_each(sorted(spots, key=lambda spot: -spot.score)[:_MOST_SPOTS])


def one_of_each(ranked: Sequence[Spot]) -> list[Spot]:
    """The first of each bunch."""
    places = np.array([spot.at for spot in ranked])
    sizes = np.array([spot.size for spot in ranked])
    ratios = sizes / sizes[:, None]
    is_near = np.abs(places - places[:, None]) < _SAME_SPOT * sizes[:, None]
    is_same = is_near & (_SAME_SIZE[0] < ratios) & (ratios < _SAME_SIZE[1])
    is_covered = np.zeros(len(ranked), bool)
    kept = []
    for at, spot in enumerate(ranked):
        if not is_covered[at]:
            kept.append(spot)
            is_covered |= is_same[at]
    return kept


def apart(beliefs: Mapping[Candidate, float]) -> list[Candidate]:
    """Two dice cannot be in one place, so the likelier stays. A tray of dice can pass for one large die with pips."""
    kept: list[Candidate] = []
    for candidate in sorted(beliefs, key=lambda each: -beliefs[each]):
        reach = _BETWEEN_CLEAR if beliefs[candidate] > CLEAR else _FROM_UNCLEAR
        if not any(_clash(candidate.spot, other.spot, reach) for other in kept):
            kept.append(candidate)
    return kept


def is_same_size(size: float, other: float) -> bool:
    return _SAME_SIZE[0] < size / other < _SAME_SIZE[1]


def is_part_of(spot: Spot, whole: Spot) -> bool:
    return spot.size < whole.size * _PART and spot.distance_to(whole) < whole.size * _BETWEEN_CLEAR


def _clash(spot: Spot, other: Spot, reach: float) -> bool:
    large = max(spot.size, other.size)
    if min(spot.size, other.size) < large * _SAME_SIZE[0]:
        reach = _FROM_UNCLEAR
    return spot.distance_to(other) < large * reach
