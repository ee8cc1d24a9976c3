"""Shades a posed die and lays it on a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.render.shape import Pose

_ONES = np.ones(3, np.float32)
_SHADOW_PX = 48  # spans four edges


@dataclass(frozen=True)
class Material:
    body: Bgr
    ink: Bgr
    gloss: float = 0.4
    polish: float = 40
    metal_ink: float = 0
    clear: float = 0  # how much of the table shows through
    ghost: float = 0  # how strongly the far pips show through
    swirl: Bgr = (0, 0, 0)
    bright_edges: float = 0  # worn, gilded or lit from within


@dataclass(frozen=True)
class Light:
    bearing: float = 4
    height: float = 1  # radians above the table
    key: float = 0.45
    softness: float = 1.5
    shadow: float = 0.4
    sheen: float = 0  # the room's reflection, which greys flat sides
    side_light: float = 0.6  # how much of the room's light reaches an upright side

    @property
    def direction(self) -> Array:
        flat = np.cos(self.height)
        return np.array([flat * np.cos(self.bearing), flat * np.sin(self.bearing), np.sin(self.height)], np.float32)


@dataclass(frozen=True)
class Sprite:
    """A pixel becomes `picture * (1 - cover) + colour`."""

    colour: Array
    cover: Array
    shadow: Array
    size: float  # in edges


def paint(pose: Pose, atlas: Array, material: Material, light: Light, marbling: Array | None = None) -> Sprite:
    cell = atlas.shape[0]
    ink, slope_across, slope_down = cv2.split(_sample(atlas, pose.near, cell))
    normal = pose.normal + pose.across * _grey(slope_across) + pose.down * _grey(slope_down)
    length = np.sqrt(_dot(normal * normal, _ONES)) + 1e-6
    halfway = light.direction + np.array([0, np.sin(pose.tilt), np.cos(pose.tilt)], np.float32)
    facing = np.maximum(_dot(normal, halfway / np.linalg.norm(halfway)) / length, 0.3)
    room = light.side_light + (1 - light.side_light) * np.maximum(normal[..., 2] / length, 0)
    lit = (1 - light.key) * room + light.key * 1.15 * np.maximum(_dot(normal, light.direction) / length, 0)
    curved = np.minimum(30 * sum(_dot(pose.normal * axis, _ONES) ** 2 for axis in (pose.across, pose.down)), 1)
    # A flat side mirrors the lamp all at once; capped, so that its pips stay readable.
    shine = material.gloss * cv2.pow(facing, material.polish) * (0.22 + np.maximum(curved, ink * 0.9))
    shine += light.sheen * facing**3 * (1 - 0.6 * ink)

    body = _flat(material.body, ink)
    if marbling is not None:
        body += (_flat(material.swirl, ink) - body) * _grey(marbling)
    if material.bright_edges:
        body += (1 - body) * _grey(curved * material.bright_edges)
    clear = material.clear * (1 - ink) * (1 - 0.6 * curved)
    if material.ghost:
        behind = cv2.blur(_sample(atlas[..., 0], pose.far, cell), (3, 3)) * material.ghost
        body += (_flat(material.ink, ink) * (body * 0.7 + 0.3) - body) * _grey(behind)
    painted = _flat(material.ink, ink) * _grey(1 + material.metal_ink * (facing**6 * 1.3 - 0.65))
    colour = (body + (painted - body) * _grey(ink)) * _grey(lit * (1 - 0.75 * clear)) + _grey(shine)
    tint = np.array(material.body, np.float32) / (max(material.body) + 0.1)
    alpha = _grey(pose.alpha)
    cover = alpha * (1 - _flat(tuple(tint), ink) * _grey(clear))
    return Sprite(colour * alpha, cover, _shadow(pose, light) * (1 - 0.5 * material.clear), pose.size)


def lay_shadow(picture: Array, sprite: Sprite, x: float, y: float, edge: float, roll: float = 0) -> None:
    if placed := _placement(picture, _SHADOW_PX, x, y, edge * 4, roll):
        patch, matrix = placed
        patch *= _grey(1 - cv2.warpAffine(sprite.shadow, matrix, patch.shape[1::-1]))


def lay(picture: Array, sprite: Sprite, x: float, y: float, edge: float, roll: float = 0) -> None:
    """Draw on a float picture, turned anticlockwise by `roll` degrees."""
    colour = sprite.colour
    cover = sprite.cover
    if colour.shape[0] > edge * 2.9:
        side = (round(edge * 2.2),) * 2
        colour, cover = (cv2.resize(layer, side, interpolation=cv2.INTER_AREA) for layer in (colour, cover))
    if placed := _placement(picture, colour.shape[0], x, y, edge * 2, roll):
        patch, matrix = placed
        patch *= 1 - cv2.warpAffine(cover, matrix, patch.shape[1::-1])
        patch += cv2.warpAffine(colour, matrix, patch.shape[1::-1])


def _placement(picture: Array, side: int, x: float, y: float, span: float, roll: float) -> tuple[Array, Array] | None:
    left, top = max(int(x - span / 2), 0), max(int(y - span / 2), 0)
    patch = picture[top : max(int(y + span / 2) + 1, 0), left : max(int(x + span / 2) + 1, 0)]
    if not patch.size:
        return None
    matrix = cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, roll, span / side)
    matrix[:, 2] += np.array([x - left - side / 2, y - top - side / 2])
    return patch, matrix


def _shadow(pose: Pose, light: Light) -> Array:
    floor = pose.corners[:, 2].min()
    heights = pose.corners[:, 2:] - floor
    cast = pose.corners[:, :2] - heights * light.direction[:2] / light.direction[2]
    total = np.zeros((_SHADOW_PX, _SHADOW_PX), np.float32)
    for outline, strength, blur in ((cast, light.shadow, light.softness), (pose.corners[:, :2], light.shadow, 1.3)):
        seen = np.column_stack([outline[:, 0], outline[:, 1] * np.cos(pose.tilt) - floor * np.sin(pose.tilt)])
        hull = cv2.convexHull(((np.clip(seen, -3.1, 3.1) / 8 + 0.5) * _SHADOW_PX * 16 - 8).astype(np.int32))
        mask = cv2.fillConvexPoly(np.zeros_like(total), hull, strength, cv2.LINE_8, 4)
        total += cv2.GaussianBlur(mask, (0, 0), blur) * (1 - total)
    return total


def _sample(atlas: Array, position: Array, cell: int) -> Array:
    return cv2.remap(atlas, position * cell - 0.5, None, cv2.INTER_LINEAR)


def _dot(vectors: Array, direction: Array) -> Array:
    return cv2.transform(vectors, direction[None])


def _grey(plane: Array) -> Array:
    """Three equal channels: much quicker than broadcasting over the last axis."""
    return cv2.cvtColor(plane.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)


def _flat(colour: tuple[float, ...], like: Array) -> Array:
    return cv2.merge([np.full_like(like, channel) for channel in colour])
