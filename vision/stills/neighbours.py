"""What the sides around a top say about it, when it is hard to read itself."""

import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import D4, D6, D20
from adrenatray.vision.stills import marks
from adrenatray.vision.stills.faces import Side

_LEGIBLE = 0.45  # the z of a side's normal
_TOUCHING = 0.7  # the cosine between two sides of a d20 that share an edge
_TWICE = 0.05  # the odds against a face showing on two sides
_BESIDE_ITS_OPPOSITE = 0.15  # and against two sides of a d6 that add up to seven
_USUAL_D20_ODDS = 0.7  # spindowns and others are laid out otherwise
_USUAL_D20 = {
    1: (7, 13, 19), 2: (12, 18, 20), 3: (16, 17, 19), 4: (11, 14, 18), 5: (13, 15, 18),
    6: (9, 14, 16), 7: (1, 15, 17), 8: (10, 16, 20), 9: (6, 11, 19), 10: (8, 12, 17),
    11: (4, 9, 13), 12: (2, 10, 15), 13: (1, 5, 11), 14: (4, 6, 20), 15: (5, 7, 12),
    16: (3, 6, 8), 17: (3, 7, 10), 18: (2, 4, 5), 19: (1, 3, 9), 20: (2, 8, 14),
}  # fmt: skip
_MISREAD = 0.05


def beside(side: Side) -> list[Side]:
    """The other sides that are worth reading. A d4's were all read already."""
    pose = side.pose
    if pose.solid is D4:
        return []
    seen = pose.ups[:, 2] > _LEGIBLE
    if pose.solid is D20:
        seen &= pose.ups @ pose.ups[side.top] > _TOUCHING
    return [Side(pose, top) for top in np.flatnonzero(seen).tolist() if top != side.top]


def helped(side: Side, odds: Array, others: list[Array]) -> Array:
    """The odds of each mark on top, given the odds of each mark on the `others` that are beside it."""
    solid = side.pose.solid
    possible = list(marks.MEANINGS[solid])
    values = np.array([face for _, face in marks.MEANINGS[solid].values()])
    clashes = np.where(values[:, None] == values, _TWICE, 1)
    if solid is D6:
        clashes[values[:, None] + values == 7] = _BESIDE_ITS_OPPOSITE
    support = _support(clashes, [each[possible] for each in others])
    if solid is D20:
        usual = np.array([[other in _USUAL_D20[top] for other in values] for top in values])
        confirmed = _support(np.where(usual, (len(values) - 1) / 3, _MISREAD), [each[possible] for each in others])
        support = _USUAL_D20_ODDS * confirmed + (1 - _USUAL_D20_ODDS) * support

    any_face = odds[possible] + odds[marks.UNREADABLE] / len(possible)
    joined = odds.copy()
    joined[possible] = any_face * support
    joined[marks.UNREADABLE] = 0
    return np.asarray(joined / joined.sum())


def _support(pairs: Array, others: list[Array]) -> Array:
    """`pairs` is by top and neighbour. A neighbour that cannot be read supports every top alike."""
    support = np.ones(len(pairs))
    for odds in others:
        support *= pairs @ odds + 1 - odds.sum()
    return support
