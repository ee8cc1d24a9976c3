"""A die's geometry as a camera sees it, found once by ray marching and painted many times."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.vision import solids
from adrenatray.vision.pixels import Array

# From the centre to a side, in half-edges of the d6 of the same set.
_REACH = {4: 0.6, 8: 0.98, 12: 1.15, 20: 1.25}
_MARCHES = 18
_TOUCHING = 0.002


@dataclass(frozen=True)
class D10:
    """Each side lies 1 from the centre."""

    rounding: float = 0.05
    ball: float = 1.45
    solid = solids.D10
    reach = 1.0
    print_span = 1.0

    @property
    def corners(self) -> Array:
        return self.solid.corners * 0.95

    def distance(self, points: Array) -> Array:
        return _rounded_distance(self, points)


@dataclass(frozen=True)
class Regular:
    """A d4, d8, d12 or d20. What is printed on a side reaches to its corners, and one of those is "up"."""

    count: int
    rounding: float = 0.04
    blunting: float = 0.95  # the share of the way to each corner that is left

    @property
    def solid(self) -> solids.Solid:
        return solids.solid_of(f"d{self.count}")

    @property
    def reach(self) -> float:
        return _REACH[self.count]

    @property
    def corners(self) -> Array:
        return self.solid.corners * self.reach * self.blunting

    @property
    def ball(self) -> float:
        return float(np.linalg.norm(self.corners[0]))

    @property
    def print_span(self) -> float:
        return math.sqrt((self.ball / self.blunting) ** 2 - self.reach**2)

    def distance(self, points: Array) -> Array:
        return _rounded_distance(self, points)


def _rounded_distance(cut: D10 | Regular, points: Array) -> Array:
    planes = np.vstack([cut.solid.sides[:, 0] @ points - cut.reach, np.sqrt((points * points).sum(0)) - cut.ball])
    furthest = planes.max(0)
    return np.asarray(furthest + cut.rounding * np.log(np.exp((planes - furthest) / cut.rounding).sum(0)))


@dataclass(frozen=True)
class D6:
    """A cube of half-edge 1 with rounded edges, its corners trimmed by a ball."""

    rounding: float = 0.2
    ball: float = 1.5
    solid = solids.D6
    reach = 1.0
    print_span = 1.0

    @property
    def corners(self) -> Array:
        return self.solid.corners * min(0.97, self.ball / 1.6)

    def distance(self, points: Array) -> Array:
        outside = np.maximum(np.abs(points) - (1 - self.rounding), 0)
        box = np.sqrt((outside * outside).sum(0)) - self.rounding
        sphere = np.sqrt((points * points).sum(0)) - self.ball
        blend = np.maximum(0.12 - np.abs(box - sphere), 0)
        return np.asarray(np.maximum(box, sphere) + blend * blend / 0.48)


Cut = D6 | D10 | Regular  # a solid as one maker cuts it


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
    seen: Array  # the rotation from the die's axes to the camera's
    distance: float  # of the camera, in half-edges


def rotation(yaw: float, lean: float = 0, towards: float = 0) -> Array:
    """A die turned by `yaw` on the table, then tipped by `lean` about the level axis at `towards`. In radians."""
    tip = cv2.Rodrigues(lean * np.array([np.cos(towards), np.sin(towards), 0.0]))[0]
    return np.asarray(tip @ cv2.Rodrigues(np.array([0.0, 0.0, yaw]))[0], np.float32)


def pose(cut: Cut, turned: Array, tilt: float, edge: int, distance: float = 30) -> Pose:
    """`tilt` is the camera's angle from straight above, and `distance` how far it is, in half-edges."""
    sin = np.sin(tilt)
    cos = np.cos(tilt)
    seen = (np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]]) @ turned).astype(np.float32)
    right, below, back = seen[..., None]
    side = 2 * edge
    steps = ((np.arange(side) + 0.5) * 4 / side - 2).astype(np.float32)
    points = right * np.tile(steps, side) + below * np.repeat(steps, side)
    rays = points - back * np.float32(distance)
    rays /= np.linalg.norm(rays, axis=0)
    surface, nearest = _march(cut, points - rays * 1.8, rays, 0.5 / edge)
    alpha = np.clip(1.25 - nearest * edge / 2, 0, 1).reshape(side, side)
    nudges = np.eye(3, dtype=np.float32)[..., None] * 0.02
    normal = np.stack([cut.distance(surface + nudge) - cut.distance(surface - nudge) for nudge in nudges], -1)
    normal /= np.linalg.norm(normal, axis=1, keepdims=True) + 1e-9
    bent = rays - normal.T * 0.55  # roughly as acrylic refracts
    outward = cut.solid.sides[:, 0]
    through = (
        np.abs(cut.reach - outward @ surface) / np.maximum(outward @ bent, 1e-6) + 9 * (outward @ bent <= 0)
    ).min(0)
    sides, near = _atlas_position(cut, surface.T)
    far = _atlas_position(cut, (surface + bent * through).T)[1]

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
        cut.corners @ turned.T,
        float(np.sqrt(alpha.sum())) / edge,
        seen,
        distance,
    )


def _march(cut: Cut, points: Array, rays: Array, least_step: float) -> tuple[Array, Array]:
    """Where each ray comes nearest to the die, and how near. It is followed until it touches or has passed."""
    nearest = np.full(points.shape[1], 9, np.float32)
    surface = points.copy()
    going = np.arange(points.shape[1])
    for _ in range(_MARCHES):
        gap = cut.distance(points)
        nearer = gap < nearest[going]
        surface[:, going[nearer]] = points[:, nearer]
        nearest[going[nearer]] = gap[nearer]
        on = nearer & (gap > _TOUCHING)
        points = (points + rays * np.maximum(gap, least_step))[:, on]
        rays = rays[:, on]
        going = going[on]
    return surface, nearest


def _atlas_position(cut: Cut, points: Array) -> tuple[Array, Array]:
    index = (points @ cut.solid.sides[:, 0].T).argmax(1)
    sides = cut.solid.sides[index]
    on_side = np.einsum("nij,nj->ni", sides[:, 1:], points) - [0, cut.solid.print_offset]
    position = np.clip(on_side / cut.print_span, -0.97, 0.97) / 2 + 0.5
    position[:, 0] += index
    return sides, position.astype(np.float32)
