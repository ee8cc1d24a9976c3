"""Which way is up. Every die at rest has a top, so each one narrows down how the camera is tilted.

The belief is a grid over the floor's normal and the width of the lens, which together give "up" at every place in the
picture. Places are from the picture's middle, in its longer side.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import tipped
from adrenatray.vision.stills.pose import Pose

_STEP = 3  # degrees, as are all the angles here
_STEEPEST = 69
_LENSES = np.array([0, 0.45, 0.9, 1.35])  # the picture's longer side over the focal length; 0 is a close crop
_LENS_ODDS = np.array([0.2, 0.25, 0.3, 0.25])

# How cameras are held, before any die is seen. A tilted one looks down at the table with the picture upright.
_OVERHEAD = 0.5, 7  # odds, and the spread of the tilt
_UPRIGHT = 0.4, 14  # odds, and the spread of the roll
_USUAL_TILT = 38  # the spread of a tilted camera's
_ANYHOW = 0.1

_POSE_ERROR = 4.5
_ROUGH_POSE = 0.04, 12  # how often a pose is worse, as a height against that, and by how much
_NOT_FLAT = 0.001  # a cocked die, or a pose that is quite wrong, says nothing of the floor
_HINT_WEIGHT = 0.35
_LOWEST_TOP = 0.25  # the z of its normal


def _grid() -> tuple[Array, Array]:
    steps = np.arange(-_STEEPEST, _STEEPEST + 1, _STEP)
    tilts = (steps + 1j * steps[:, None]).ravel()
    tilts = tilts[np.abs(tilts) <= _STEEPEST]
    tilt = np.abs(tilts)
    roll = np.degrees(np.angle(tilts * 1j))
    lean = np.sin(np.radians(tilt)) * np.exp(1j * np.angle(tilts))
    normals = np.array([lean.real, lean.imag, np.cos(np.radians(tilt))], np.float32)
    tilted = _bell(tilt, _USUAL_TILT) / (tilt + _STEP)
    ways = [(_OVERHEAD[0], _bell(tilt, _OVERHEAD[1])), (_UPRIGHT[0], tilted * _bell(roll, _UPRIGHT[1]))]
    ways.append((_ANYHOW, tilted * _bell(tilt, _USUAL_TILT)))
    prior = sum(odds * density / density.sum() for odds, density in ways)
    return normals, np.outer(_LENS_ODDS, prior).astype(np.float32)


def _bell(angles: Array, spread: float) -> Array:
    return np.asarray(np.exp(-0.5 * (angles / spread) ** 2))


_NORMALS, ANY_CAMERA = _grid()


@dataclass(frozen=True, eq=False)
class Lying:
    """One die's evidence."""

    place: complex
    ups: Array  # the directions of those of its tops that the camera can see
    hints: Array  # logits, by light and shadow
    tops: tuple[int, ...] = ()  # which of its solid's those are

    @classmethod
    def of(cls, pose: Pose, picture: Array) -> "Lying":
        seen = np.flatnonzero(pose.ups[:, 2] > _LOWEST_TOP)
        return cls(place_of(pose.at, picture), pose.ups[seen], pose.hints[seen], tuple(seen.tolist()))

    @cached_property
    def cosines(self) -> Array:
        """By top, lens and normal. Towards the edge of a wide picture, a die is seen from the side."""
        towards_lens = -_LENSES * self.place / np.hypot(1, _LENSES * abs(self.place))
        return np.asarray((tipped(towards_lens) @ self.ups.T).transpose(2, 0, 1).astype(np.float32) @ _NORMALS)

    @cached_property
    def fits(self) -> Array:
        """How well each top fits each camera."""
        off = self.cosines - 1
        height, spread = _ROUGH_POSE
        fits = np.exp(off / math.radians(_POSE_ERROR) ** 2) + height * np.exp(off / math.radians(spread) ** 2)
        hints = np.exp(_HINT_WEIGHT * (self.hints - self.hints.max()), dtype=np.float32)
        return np.asarray(fits * hints[:, None, None])

    @cached_property
    def likelihood(self) -> Array:
        return np.asarray(self.fits.sum(0) + _NOT_FLAT)


class TopOdds(NamedTuple):
    shares: Array  # of each of a die's tops
    slant: float  # in degrees, between the likeliest and the floor


def place_of(at: complex, picture: Array) -> complex:
    height, width = picture.shape[:2]
    return complex((at - complex(width, height) / 2) / max(width, height))


def learned(belief: Array, dice: Sequence[Lying]) -> Array:
    for die in dice:
        belief = belief * die.likelihood
        belief /= belief.sum()
    return belief


def top_odds(belief: Array, die: Lying, counted: Lying | None) -> TopOdds:
    """`belief` has learned from `counted`, which may be this same die taken for another shape."""
    others = (belief / counted.likelihood if counted else belief).ravel()
    shares = die.fits.reshape(len(die.ups), -1) @ others + 1e-30
    best = shares.argmax()
    with_it = others * die.likelihood.ravel()
    cosine = die.cosines[best].ravel() @ with_it / with_it.sum()
    return TopOdds(shares / shares.sum(), math.degrees(math.acos(min(cosine, 1))))
