"""The sides and corners of the d4, d8, d12 and d20, each lying on the table."""

import itertools
from functools import cache
from typing import NamedTuple

import numpy as np

from adrenatray.vision.pixels import Array

_GOLDEN = (1 + 5**0.5) / 2


class Platonic(NamedTuple):
    """Each side lies 1 from the centre. Side 0 is up, except on a d4, which lies on it."""

    sides: Array  # each as outward, across and down
    corners: Array


@cache
def platonic(count: int) -> Platonic:
    normals, corners = _directions(count)
    corners = corners / (corners @ normals[0]).max()
    sides = []
    for outward in normals:
        down = outward - corners[(corners @ outward).argmax()]
        down /= np.linalg.norm(down)
        sides.append([outward, np.cross(down, outward), down])
    outward, across, down = sides[0]
    upright = np.array([-across, down, -outward] if count == 4 else [across, down, outward]).T
    return Platonic((np.array(sides) @ upright).astype(np.float32), (corners @ upright).astype(np.float32))


def _directions(count: int) -> tuple[Array, Array]:
    """Towards the sides, and towards the corners."""
    cube = _all_like(1, 1, 1)
    if count == 4:
        return cube[cube.prod(1) > 0], cube[cube.prod(1) < 0]
    if count == 8:
        return cube, _all_like(1, 0, 0)
    twelve = _all_like(0, 1, _GOLDEN)
    twenty = np.vstack([cube, _all_like(0, _GOLDEN, 1 / _GOLDEN)])
    return (twelve, twenty) if count == 12 else (twenty, twelve)


def _all_like(*point: float) -> Array:
    """Its unit vector with every choice of signs, and with its axes taken in turn."""
    signed = [np.multiply(point, signs) for signs in itertools.product((1, -1), repeat=3)]
    points = np.unique([np.roll(each, shift) for each in signed for shift in range(3)], axis=0)
    return np.asarray(points / np.linalg.norm(point))
