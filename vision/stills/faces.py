"""Reads one top of a die: its side is turned to face the reader, at each turn that could be upright."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import D6, SOLIDS, Solid
from adrenatray.vision.stills import marks
from adrenatray.vision.stills.networks import run
from adrenatray.vision.stills.pose import Pose
from adrenatray.vision.stills.windows import cut_window

ONCE = (1.0,)  # the scales at which a side is cut out
THRICE = (1.0, 0.88, 1.13)

_PLAIN_PIPS = 0.99
_NONE_UPRIGHT = 0.15  # the odds of that, against a window that is as likely upright as not
_STEEPEST_SIDE = 0.22  # the z of its normal
_SIDES_SAY = 0.8  # a d4's three sides share a light and a lens, so they are not quite three witnesses
_TINY = 1e-6
_IS_NUMERAL = np.array([marks.is_numeral(mark) for mark in range(marks.MARKS)])
_RULED_OUT = {solid: np.where(np.isin(range(marks.MARKS), marks.POSSIBLE[solid]), 0, -np.inf) for solid in SOLIDS}


class Side(NamedTuple):
    pose: Pose
    top: int


class Face(NamedTuple):
    odds: Array  # of each mark; never of TURNED
    embeddings: Array  # a row for each window, the most upright first


def read_faces(picture: Array, sides: Sequence[Side], scales: Sequence[float]) -> list[Face]:
    """Pips look the same at any turn, so at a glance a cube with plain ones is looked at only once."""
    faces: dict[Side, Face] = {}
    if scales == ONCE:
        cubes = [side for side in sides if side.pose.solid is D6]
        glances = zip(cubes, _read(picture, cubes, scales, slice(1)), strict=True)
        faces = {side: face for side, face in glances if face.odds[marks.PIPS].max() > _PLAIN_PIPS}
    rest = [side for side in sides if side not in faces]
    faces |= zip(rest, _read(picture, rest, scales, slice(None)), strict=True)
    return [faces[side] for side in sides]


def _read(picture: Array, sides: Sequence[Side], scales: Sequence[float], turns: slice) -> list[Face]:
    if not sides:
        return []
    windows = []
    layouts = []
    for pose, top in sides:
        frames = pose.rotation @ pose.solid.tops[top].frames
        frames = frames[frames[:, 2, 2] >= min(frames[:, 2, 2].max(), _STEEPEST_SIDE)]
        own = pose.solid.windows[turns]
        for frame in frames:
            middle = pose.middle(frame)
            windows += [
                cut_window(picture, middle, frame, pose.reach * scale, each) for scale in scales for each in own
            ]
        layouts.append((len(frames), len(scales), len(own), -1))
    logits, embeddings = run("face", windows)
    faces = []
    start = 0
    for side, layout in zip(sides, layouts, strict=True):
        rows = slice(start, start + layout[0] * layout[1] * layout[2])
        faces.append(_face(side.pose.solid, logits[rows].reshape(layout), embeddings[rows].reshape(layout)))
        start = rows.stop
    return faces


def _face(solid: Solid, logits: Array, embeddings: Array) -> Face:
    """Both are by side, scale and window."""
    odds = softmax(logits + _RULED_OUT[solid], -1)
    if odds.size == marks.MARKS:
        return Face(odds.ravel(), embeddings[0, 0])
    by_side = _over_scales(_over_windows(odds))
    together = by_side[0] if len(by_side) == 1 else _over_sides(by_side)
    upright = odds[..., _IS_NUMERAL].sum((1, 3))
    clearest = upright.max(1).argmax()
    embedded = embeddings[clearest].mean(0)[np.argsort(-upright[clearest])]
    return Face(together, embedded / np.linalg.norm(embedded, axis=1, keepdims=True))


def _over_windows(odds: Array) -> Array:
    """Pips and symbols show in every window. A numeral is upright in just one, and turned in the others."""
    numerals = odds * _IS_NUMERAL
    upright = numerals.sum(-1)
    any_numeral = upright + odds[..., marks.TURNED]
    numeral_share = np.sqrt(upright.max(-1) * np.exp(np.log(any_numeral + _TINY).mean(-1)))
    which = (numerals / (1 + _TINY - upright[..., None])).sum(-2)
    which[..., marks.UNREADABLE] = _NONE_UPRIGHT

    joined = np.exp(np.log(odds + _TINY**2).mean(-2)) * ~_IS_NUMERAL
    joined[..., marks.UNREADABLE] += odds[..., marks.TURNED].prod(-1)  # upright in no window
    joined[..., marks.TURNED] = 0
    joined += which / which.sum(-1, keepdims=True) * numeral_share[..., None]
    return np.asarray(joined / joined.sum(-1, keepdims=True))


def _over_scales(odds: Array) -> Array:
    joined = np.exp(np.log(odds + _TINY).mean(1)) * odds.any(1)
    return np.asarray(joined / joined.sum(-1, keepdims=True))


def _over_sides(odds: Array) -> Array:
    """A side that cannot be read speaks for no face and against none."""
    is_face = (odds.sum(0) > 0) & _IS_NUMERAL
    blank = 1 - odds[:, is_face].sum(1, keepdims=True)
    joined = (odds * is_face + blank / is_face.sum() + 0.003).prod(0) ** _SIDES_SAY * is_face
    joined *= (1 - blank.prod()) / joined.sum()
    joined[marks.UNREADABLE] = blank.prod()
    return np.asarray(joined)
