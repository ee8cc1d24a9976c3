"""An endless supply of painted dice of every make."""

import math
import random
from dataclasses import dataclass, replace
from random import uniform
from typing import TypeVar

import numpy as np

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.render.faces import atlas
from adrenatray.vision.render.paint import Light, Material, Sprite, paint
from adrenatray.vision.render.shape import D6, D10, Cut, Pose, Regular, pose, rotation
from adrenatray.vision.stills import marks
from adrenatray.vision.training.chance import any_colour, chance, hsv, log_uniform, luma, noise
from adrenatray.vision.training.printing import Make, Marking, Press

_MATCHING = 3  # dice of one design
_FLAT_VIEW = 15  # degrees; a camera over the tray sees every die from within this
_NEW_VIEW = 0.01  # the chance of one, once there are enough: a view costs as much as ten paintings
_RED_FACES = marks.pips(1), marks.pips(4)
_Item = TypeVar("_Item")
_View = tuple[Cut, list[tuple[float, Pose]]]


@dataclass(frozen=True)
class Painted:
    sprite: Sprite
    cut: Cut
    markings: list[Marking]
    body: Bgr
    yaw: float
    tilt: float
    seen: Array  # the rotation from its axes to the camera's
    distance: float  # of the camera, in reaches
    glared: bool


class Workshop:
    """Hands out matching dice under one light and one camera, and keeps replacing them with new ones."""

    def __init__(self, press: Press, mix: dict[Make, float], views: int, stock: int) -> None:
        self._press = press
        self._mix = mix
        self._most_views = views
        self._most_stock = stock
        self._views: dict[Make, list[_View]] = {make: [] for make in mix}
        self._stock: list[list[Painted]] = []

    def dice(self, renew: float) -> list[Painted]:
        if self._stock and not chance(renew):
            return random.choice(self._stock)
        return _kept(self._make(), self._stock, self._most_stock)

    def _view(self, make: Make) -> _View:
        views = self._views[make]
        most = math.ceil(self._most_views * self._mix[make])
        if chance(max(1 - len(views) / most, _NEW_VIEW)):
            return _kept(_view(make, self._press.cell), views, most)
        return random.choice(views)

    def _make(self) -> list[Painted]:
        make = random.choices(list(self._mix), list(self._mix.values()))[0]
        cut, poses = self._view(make)
        material = _material()
        light = _light()
        depth = uniform(0, 1.9) if chance(0.85) else 0
        red_ace = chance(0.25) and luma(material.body) > 0.6
        marbled = chance(0.3 if make is Make.PIPPED else 0.55)
        made = []
        for (yaw, posed), printed in zip(poses, self._press.dice(make, cut), strict=False):
            own = material
            if red_ace and printed.markings[0].mark in _RED_FACES:
                own = replace(material, ink=hsv(uniform(-0.03, 0.02), 0.85, uniform(0.5, 0.95)))
            marbling = _marbling(self._press.cell) if marbled else None
            sprite = paint(posed, atlas(printed.inks, depth), own, light, marbling)
            glared = make is not Make.D4 and chance(0.025)
            if glared:
                _glare(sprite, posed)
            elif chance(0.16):
                _gleam(sprite, posed, material)
            elif chance(0.2):
                _mirror(sprite, posed, material)
            distance = posed.distance / cut.reach
            made.append(
                Painted(sprite, cut, printed.markings, material.body, yaw, posed.tilt, posed.seen, distance, glared)
            )
        return made


def _kept(item: _Item, items: list[_Item], most: int) -> _Item:
    if len(items) < most:
        items.append(item)
    else:
        items[random.randrange(most)] = item
    return item


def _cut(make: Make) -> Cut:
    if make.shape == "d6":
        return D6(log_uniform(0.03, 0.12) if chance(0.15) else uniform(0.04, 0.4), _cube_ball())
    if make is Make.D10:
        return D10(uniform(0.02, 0.09), uniform(1.3, 1.6))
    count = int(make.shape[1:])
    bluntest = 0.78 if count <= 8 else 0.95
    return Regular(count, uniform(0.012, 0.055), uniform(bluntest, 1))


def _cube_ball() -> float:
    return uniform(1.36, 1.62) if chance(0.6) else 2


def _view(make: Make, edge: int) -> _View:
    cut = _cut(make)
    tilts = [uniform(0, _FLAT_VIEW), uniform(_FLAT_VIEW, 40), uniform(40, 62)]
    tilt = math.radians(random.choices(tilts, [36, 42, 22])[0])
    distance = log_uniform(9, 60)
    yaws = [uniform(0, math.tau) for _ in range(_MATCHING)]
    return cut, [(yaw, pose(cut, rotation(yaw), tilt, edge, distance)) for yaw in yaws]


def _material() -> Material:
    make = random.choices(["white", "black", "colour", "clear", "other"], [0.23, 0.17, 0.28, 0.21, 0.11])[0]
    hue = random.choice([0, 0, 0.13, 0.33, 0.6, random.random(), random.random()]) + uniform(-0.03, 0.03)
    body = {
        "white": hsv(uniform(0.08, 0.16), uniform(0, 0.55) ** 2, uniform(0.85, 1)),
        "black": hsv(hue, uniform(0, 0.3), uniform(0.03, 0.2)),
        "colour": hsv(hue, uniform(0.5, 1), uniform(0.35, 1)),
        "clear": hsv(hue, uniform(0.6, 1), uniform(0.3, 0.95)),
        "other": any_colour(),
    }[make]
    while True:
        white = hsv(0.12, uniform(0, 0.15), uniform(0.8, 1))
        black = hsv(hue, 0.2, uniform(0, 0.2))
        gold = hsv(0.12, uniform(0.4, 0.8), uniform(0.6, 0.95))
        bright = hsv(random.random(), 0.9, uniform(0.4, 1))
        ink = random.choices([white, black, gold, bright], [5, 1 if make == "clear" else 5, 2.2, 1.5])[0]
        if abs(luma(ink) - luma(body)) + 0.3 * max(abs(a - b) for a, b in zip(ink, body, strict=True)) > 0.27:
            break
    other = random.choice([white, black, any_colour(), hsv(random.random(), 0.9, uniform(0.3, 0.9))])
    can_hide_the_ink = abs(luma(other) - luma(ink)) < 0.3
    mix = uniform(0.15, 0.55 if can_hide_the_ink else 1)
    return Material(
        body,
        ink,
        gloss=uniform(0, 1.3),
        polish=log_uniform(10, 150),
        metal_ink=uniform(0.2, 0.9) if ink is gold or chance(0.1) else 0,
        clear=uniform(0.25, 0.9) if make == "clear" else 0,
        ghost=uniform(0.05, 0.75) if make == "clear" else 0,
        swirl=(*(own + (to - own) * mix for own, to in zip(body, other, strict=True)),),  # type: ignore[arg-type]
        bright_edges=uniform(0.1, 0.6) if chance(0.35 if make == "clear" else 0.1) else 0,
    )


def _light() -> Light:
    return Light(
        bearing=uniform(0, math.tau),
        height=uniform(0.55, 1.5),
        key=uniform(0.05, 0.7),
        softness=log_uniform(0.4, 3),
        shadow=uniform(0.05, 0.75),
        sheen=uniform(0, 0.6) ** 2 * chance(0.6),
        side_light=uniform(0.35, 1.05) if chance(0.8) else uniform(0.05, 0.35),
    )


def _marbling(edge: int) -> Array:
    if chance(0.2):  # a scuff or two
        return np.clip(noise(edge * 2, edge / uniform(6, 14)) * 2 - 3, 0, 1.3)
    if chance(0.3):  # two resins, poured side by side
        return np.clip(0.5 + noise(edge * 2, edge * uniform(0.4, 1.2), uniform(1, 3)) * uniform(1.5, 6), 0, 1.2)
    if chance(0.3):  # speckles or glitter
        return np.clip((noise(edge * 2, edge / uniform(14, 34)) - uniform(0, 0.8)) * uniform(1, 2), 0, 1.1)
    return np.clip(0.4 + 0.6 * noise(edge * 2, edge / uniform(2.5, 9), uniform(1, 4)), 0, 1.2)


def _glare(sprite: Sprite, posed: Pose) -> None:
    spot = posed.near - np.array([uniform(0.3, 0.7), uniform(0.3, 0.7)], np.float32)
    burn = np.clip((uniform(0.4, 0.7) - np.linalg.norm(spot, axis=2)) * 7, 0, 1) * posed.alpha
    sprite.colour[:] += burn[..., None] * 1.4


def _gleam(sprite: Sprite, posed: Pose, material: Material) -> None:
    """A lamp's reflection, or the bright edges inside a clear die. The face can still be read through it."""
    side = posed.alpha.shape[0]
    patches = np.clip(noise(side, side / log_uniform(3, 14), uniform(1, 5)) - uniform(0.2, 1.2), 0, 1)
    tint = np.ones(3, np.float32)
    if material.clear:
        tint = np.array(material.body, np.float32) + uniform(0.1, 0.6)
    room = np.maximum(1 - sprite.colour, 0)
    sprite.colour[:] += (patches * posed.alpha * uniform(0.2, 0.6))[..., None] * tint * room


def _mirror(sprite: Sprite, posed: Pose, material: Material) -> None:
    """A glossy or metal side that catches a window is far lighter than the next."""
    towards = np.array([random.gauss(0, 0.6), random.gauss(0, 0.6), 1], np.float32)
    facing = np.maximum(posed.normal @ (towards / np.linalg.norm(towards)), 0) ** uniform(4, 20)
    tint = np.ones(3, np.float32) if chance(0.6) else np.array(material.body, np.float32) + 0.2
    room = np.maximum(1 - sprite.colour, 0)
    sprite.colour[:] += (facing * posed.alpha * uniform(0.15, 0.6))[..., None] * tint * room
