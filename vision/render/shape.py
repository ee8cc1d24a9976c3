"""A die's geometry as a camera sees it, found once by ray marching and painted many times."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.render.platonic import platonic

# Sides in atlas order, as (outward, across, down) in the die's own axes. Side 0 is up when it lies flat.
_SIDES = np.array(
    [
        [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
        [[0, 1, 0], [1, 0, 0], [0, 0, -1]],
        [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
        [[-1, 0, 0], [0, 1, 0], [0, 0, -1]],
        [[0, -1, 0], [-1, 0, 0], [0, 0, -1]],
        [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
    ],
    np.float32,
)
_CORNERS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], np.float32)
# From the centre to a side, in half-edges of the d6 of the same set.
_REACH = {4: 0.6, 8: 0.98, 12: 1.15, 20: 1.25}


def _ten_sides() -> tuple[Array, Array]:
    """A pentagonal trapezohedron lying on a face. Each side's "down" runs from its pole to its blunt end."""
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
    upright = np.array([sides[0][1], sides[0][2], sides[0][0]]).T
    return (np.array(sides) @ upright).astype(np.float32), (np.array(corners) @ upright / up).astype(np.float32)


_TEN_SIDES, _TEN_CORNERS = _ten_sides()


@dataclass(frozen=True)
class D10:
    """Each side lies 1 from the centre."""

    rounding: float = 0.05
    ball: float = 1.45
    sides = _TEN_SIDES
    reach = 1.0
    print_offset = 0.27  # numerals sit in the wide part of the kite
    print_span = 1.0

    @property
    def corners(self) -> Array:
        return _TEN_CORNERS * 0.95

    def distance(self, points: Array) -> Array:
        return _rounded_distance(self, points)


@dataclass(frozen=True)
class Regular:
    """A d4, d8, d12 or d20. What is printed on a side reaches to its corners, and one of those is "up"."""

    count: int
    rounding: float = 0.04
    blunting: float = 0.95  # the share of the way to each corner that is left
    print_offset = 0

    @property
    def sides(self) -> Array:
        return platonic(self.count).sides

    @property
    def reach(self) -> float:
        return _REACH[self.count]

    @property
    def corners(self) -> Array:
        return platonic(self.count).corners * self.reach * self.blunting

    @property
    def ball(self) -> float:
        return float(np.linalg.norm(self.corners[0]))

    @property
    def print_span(self) -> float:
        return math.sqrt((self.ball / self.blunting) ** 2 - self.reach**2)

    def distance(self, points: Array) -> Array:
        return _rounded_distance(self, points)


def _rounded_distance(solid: D10 | Regular, points: Array) -> Array:
    planes = np.vstack([solid.sides[:, 0] @ points - solid.reach, np.sqrt((points * points).sum(0)) - solid.ball])
    furthest = planes.max(0)
    return np.asarray(furthest + solid.rounding * np.log(np.exp((planes - furthest) / solid.rounding).sum(0)))


@dataclass(frozen=True)
class D6:
    """A cube of half-edge 1 with rounded edges, its corners trimmed by a ball."""

    rounding: float = 0.2
    ball: float = 1.5
    sides = _SIDES
    reach = 1.0
    print_offset = 0
    print_span = 1.0

    @property
    def corners(self) -> Array:
        return _CORNERS * min(0.97, self.ball / 1.6)

    def distance(self, points: Array) -> Array:
        outside = np.maximum(np.abs(points) - (1 - self.rounding), 0)
        box = np.sqrt((outside * outside).sum(0)) - self.rounding
        sphere = np.sqrt((points * points).sum(0)) - self.ball
        blend = np.maximum(0.12 - np.abs(box - sphere), 0)
        return np.asarray(np.maximum(box, sphere) + blend * blend / 0.48)


Solid = D6 | D10 | Regular


@dataclass(frozen=True)
class Pose:
    """Per-pixel geometry on a square of twice the die's edge, with the die's centre in the middle."""

    edge: int
    tilt: float
    alpha: Array
    normal: Array  # these three in table axes: x right, y towards the viewer, z up
    across: Array
    down: Array
    near: Array  # atlas position where the ray enters the die, in cells
    far: Array  # and where it would leave a clear one
    corners: Array
    size: float  # square root of the outline's area, in edges


def rotation(yaw: float, lean: float = 0, towards: float = 0) -> Array:
    """A die turned by `yaw` on the table, then tipped by `lean` about the level axis at `towards`. In radians."""
    tip = cv2.Rodrigues(lean * np.array([np.cos(towards), np.sin(towards), 0.0]))[0]
    return np.asarray(tip @ cv2.Rodrigues(np.array([0.0, 0.0, yaw]))[0], np.float32)


def pose(solid: Solid, turned: Array, tilt: float, edge: int, distance: float = 30) -> Pose:
    """`tilt` is the camera's angle from straight above, and `distance` how far it is, in half-edges."""
    sin = np.sin(tilt)
    cos = np.cos(tilt)
    right, below, back = (np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]]) @ turned).astype(np.float32)[..., None]
    side = 2 * edge
    steps = ((np.arange(side) + 0.5) * 4 / side - 2).astype(np.float32)
    points = right * np.tile(steps, side) + below * np.repeat(steps, side)
    rays = points - back * np.float32(distance)
    rays /= np.linalg.norm(rays, axis=0)
    points -= rays * 1.8
    nearest = np.full(side * side, 9, np.float32)
    surface = points.copy()
    for _ in range(18):
        gap = solid.distance(points)
        np.copyto(surface, points, where=(gap < nearest) & (nearest > 0.002))
        nearest = np.minimum(nearest, gap)
        points += rays * np.maximum(gap, 0.5 / edge)
    alpha = np.clip(1.25 - nearest * edge / 2, 0, 1).reshape(side, side)
    nudges = np.eye(3, dtype=np.float32)[..., None] * 0.02
    normal = np.stack([solid.distance(surface + nudge) - solid.distance(surface - nudge) for nudge in nudges], -1)
    normal /= np.linalg.norm(normal, axis=1, keepdims=True) + 1e-9
    bent = rays - normal.T * 0.55  # roughly as acrylic refracts
    outward = solid.sides[:, 0]
    through = (
        np.abs(solid.reach - outward @ surface) / np.maximum(outward @ bent, 1e-6) + 9 * (outward @ bent <= 0)
    ).min(0)
    sides, near = _atlas_position(solid, surface.T)
    far = _atlas_position(solid, (surface + bent * through).T)[1]

    def on_table(vectors: Array) -> Array:
        return np.asarray(vectors @ turned.T, np.float32).reshape(side, side, 3)

    return Pose(
        edge,
        tilt,
        alpha,
        on_table(normal),
        on_table(sides[:, 1]),
        on_table(sides[:, 2]),
        near.reshape(side, side, 2),
        far.reshape(side, side, 2),
        solid.corners @ turned.T,
        float(np.sqrt(alpha.sum())) / edge,
    )


def _atlas_position(solid: Solid, points: Array) -> tuple[Array, Array]:
    index = (points @ solid.sides[:, 0].T).argmax(1)
    sides = solid.sides[index]
    on_side = np.einsum("nij,nj->ni", sides[:, 1:], points) - [0, solid.print_offset]
    position = np.clip(on_side / solid.print_span, -0.97, 0.97) / 2 + 0.5
    position[:, 0] += index
    return sides, position.astype(np.float32)
