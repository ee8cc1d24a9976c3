"""The six shapes of dice: how their sides lie, and where on a side the reader looks.

Lengths are in reaches: every side lies 1 from the die's middle. A *frame* is a rotation whose columns are a side's
across, down and outward. Seen by a camera, x is to the right, y is down the picture and z is towards the lens.
"""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from adrenatray.vision.pixels import Array

_GOLDEN = (1 + 5**0.5) / 2
_CUBE_SIDES = [  # as outward, across and down
    [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
    [[0, 1, 0], [1, 0, 0], [0, 0, -1]],
    [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    [[-1, 0, 0], [0, 1, 0], [0, 0, -1]],
    [[0, -1, 0], [-1, 0, 0], [0, 0, -1]],
    [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
]


class Window(NamedTuple):
    """A square on a side in which a numeral may stand upright."""

    turn: float  # in radians, clockwise
    below: float  # the side's printed middle
    half: float  # of its width


class Top(NamedTuple):
    """One way for a die to lie."""

    up: Array
    frames: Array  # of the sides that show the result: one, or three on a d4


@dataclass(frozen=True, eq=False)
class Solid:
    """Side 0 is up, except on a d4, which lies on it."""

    name: str
    sides: Array  # each as outward, across and down
    corners: Array
    turns: int  # how many turns of a side look alike
    side_radius: float  # of the largest circle on a side
    windows: tuple[Window, ...]
    print_offset: float = 0  # how far down a side its printed middle lies

    @cached_property
    def frames(self) -> Array:
        return np.asarray(self.sides[:, [1, 2, 0]].transpose(0, 2, 1))

    @cached_property
    def symmetries(self) -> Array:
        """Every rotation that leaves it looking the same."""
        turns = np.array([spin(math.tau * turn / self.turns) for turn in range(self.turns)])
        return np.asarray(self.frames[:, None] @ turns @ self.frames[0].T, np.float32).reshape(-1, 3, 3)

    @cached_property
    def tops(self) -> list[Top]:
        if self.name != "d4":
            return [Top(frame[:, 2], frame[None]) for frame in self.frames]
        normals = self.sides[:, 0]
        return [Top(-bottom, _facing_away(np.delete(normals, at, 0), bottom)) for at, bottom in enumerate(normals)]

    @cached_property
    def ups(self) -> Array:
        return np.array([top.up for top in self.tops])

    def size(self, rotation: Array) -> float:
        """The square root of its outline's area."""
        outline = cv2.convexHull((self.corners @ rotation[:2].T).astype(np.float32))
        return math.sqrt(cv2.contourArea(outline))

    def middles(self, frames: Array) -> Array:
        """Of what is printed on these sides."""
        return np.asarray(frames[..., 2] + frames[..., 1] * self.print_offset)


def spin(angle: float) -> Array:
    """A clockwise turn of the picture."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)


def tipped(lean: Array) -> Array:
    """The least rotations that take a side from facing the lens to each `lean`: its normal's x and y, as x + iy."""
    x, y = lean.real, lean.imag
    z = np.sqrt(np.maximum(1 - x * x - y * y, 0))
    bend = 1 / (1 + z)
    rows = [[1 - x * x * bend, -x * y * bend, x], [-x * y * bend, 1 - y * y * bend, y], [-x, -y, z]]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def _facing_away(normals: Array, bottom: Array) -> Array:
    """Frames of these sides whose down is towards the bottom."""
    down = bottom - normals * (normals @ bottom)[:, None]
    down /= np.linalg.norm(down, axis=1, keepdims=True)
    return np.stack([np.cross(down, normals), down, normals], -1)


def _all_like(*point: float) -> Array:
    """Its unit vector with every choice of signs, and with its axes taken in turn."""
    signed = [np.multiply(point, signs) for signs in itertools.product((1, -1), repeat=3)]
    points = np.unique([np.roll(each, shift) for each in signed for shift in range(3)], axis=0)
    return np.asarray(points / np.linalg.norm(point))


def _all_round(turns: int, half: float) -> tuple[Window, ...]:
    return tuple(Window(math.tau * turn / turns, 0, half) for turn in range(turns))


def _regular(normals: Array, corners: Array, turns: int, windows: tuple[Window, ...]) -> Solid:
    """What is printed on a side has one of its corners for "up"."""
    corners = corners / (corners @ normals[0]).max()
    sides = []
    for outward in normals:
        down = outward - corners[(corners @ outward).argmax()]
        down /= np.linalg.norm(down)
        sides.append([outward, np.cross(down, outward), down])
    outward, across, down = sides[0]
    lying = np.array([-across, down, -outward] if len(normals) == 4 else [across, down, outward]).T
    side_radius = math.sqrt(corners[0] @ corners[0] - 1) * math.cos(math.pi / turns)
    return Solid(f"d{len(normals)}", _single(sides @ lying), _single(corners @ lying), turns, side_radius, windows)


def _ten_sided() -> Solid:
    """A pentagonal trapezohedron. Each side's "down" runs from its pole to its blunt end, where the numeral sits."""
    waist = (1 - np.cos(np.pi / 5)) / (1 + np.cos(np.pi / 5))
    out, up = np.array([1 + waist, 1]) / np.hypot(1 + waist, 1)
    sides = []
    corners = [[0, 0, 1], [0, 0, -1]]
    for index in range(10):
        x = np.cos(index * np.pi / 5)
        y = np.sin(index * np.pi / 5)
        pole = (-1) ** index
        outward = np.array([out * x, out * y, up * pole])
        down = np.array([up * x, up * y, -out * pole])
        sides.append([outward, np.cross(down, outward), down])
        corners.append([x, y, -waist * pole])
    lying = np.array([sides[0][1], sides[0][2], sides[0][0]]).T
    windows = _all_round(4, 0.88)  # percentile dice often read along the side
    return Solid("d10", _single(sides @ lying), _single(corners @ lying / up), 1, 0.6, windows, print_offset=0.27)


def _single(values: object) -> Array:
    return np.asarray(values, np.float32)


_EIGHT = _all_like(1, 1, 1)
_TWELVE = _all_like(0, 1, _GOLDEN)
_TWENTY = np.vstack([_EIGHT, _all_like(0, _GOLDEN, 1 / _GOLDEN)])
_AT_THE_CORNER = Window(0, -1.15, 1.15)  # where most d4 bear the result; older ones have it along the bottom edge
_AT_THE_EDGE = Window(0, 0.75, 1.0)

D4 = _regular(_EIGHT[_EIGHT.prod(1) > 0], _EIGHT[_EIGHT.prod(1) < 0], 3, (_AT_THE_CORNER, _AT_THE_EDGE))
D6 = Solid("d6", _single(_CUBE_SIDES), _single(_EIGHT * 3**0.5), 4, 1, _all_round(4, 1.28))
D8 = _regular(_EIGHT, _all_like(1, 0, 0), 3, _all_round(3, 1.1))
D10 = _ten_sided()
D12 = _regular(_TWELVE, _TWENTY, 5, _all_round(5, 0.74))
D20 = _regular(_TWENTY, _TWELVE, 3, _all_round(3, 0.58))
SOLIDS = (D4, D6, D8, D10, D12, D20)


def solid_of(shape: str) -> Solid:
    """A percentile die is a d10 with other numerals."""
    return next((solid for solid in SOLIDS if solid.name == shape), D10)
