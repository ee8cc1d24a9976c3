"""An endless supply of painted dice of every make."""

import math
import random
from dataclasses import dataclass, replace
from random import uniform

import numpy as np

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.render.faces import atlas
from adrenatray.vision.render.paint import Light, Material, Sprite, paint
from adrenatray.vision.render.shape import D6, D10, Pose, Regular, Solid, pose, rotation
from adrenatray.vision.training.chance import any_colour, chance, hsv, log_uniform, luma, noise
from adrenatray.vision.training.printing import Make, Press

# Degrees from the top face to halfway to its neighbour. From any lower, that neighbour can look like the top.
HALFWAY = {"d4": 45, "d6": 45, "d8": 35, "d10": 26, "d100": 26, "d12": 32, "d20": 21}
_YAWS = 6
_FLAT_VIEW = 15  # degrees; a camera over the tray sees every die from within this
_Views = list[tuple[Solid, list[tuple[float, Pose]]]]


@dataclass(frozen=True)
class Painted:
    sprite: Sprite
    kind: int  # as in vision.kinds
    symbol: int
    body: Bgr
    yaw: float
    tilt: float
    glared: bool


class Workshop:
    """Hands out matching dice under one light and one camera, and keeps replacing them with new ones."""

    def __init__(self, press: Press, mix: dict[Make, float], views: int, stock: int) -> None:
        self._press = press
        self._mix = mix
        self._size = stock
        self._views: dict[Make, _Views] = {}
        for make, share in mix.items():
            self._views[make] = [_view(make, press.cell) for _ in range(math.ceil(views * share))]
        self._stock: list[list[Painted]] = []

    def dice(self, renew: float) -> list[Painted]:
        if self._stock and not chance(renew):
            return random.choice(self._stock)
        made = self._make()
        if len(self._stock) < self._size:
            self._stock.append(made)
        else:
            self._stock[random.randrange(self._size)] = made
        return made

    def _make(self) -> list[Painted]:
        make = random.choices(list(self._mix), list(self._mix.values()))[0]
        solid, poses = random.choice(self._views[make])
        material = _material()
        light = _light()
        depth = uniform(0, 1.9) * chance(0.85)
        red_ace = chance(0.25)
        marbled = chance(0.3 if make is Make.PIPPED else 0.5)
        made = []
        for (yaw, posed), printed in zip(random.sample(poses, 3), self._press.dice(make, solid), strict=False):
            red = red_ace and printed.kind in (1, 4) and luma(material.body) > 0.6
            own = replace(material, ink=hsv(uniform(-0.03, 0.02), 0.85, uniform(0.5, 0.95))) if red else material
            marbling = _marbling(self._press.cell) if marbled else None
            sprite = paint(posed, atlas(printed.sides, depth), own, light, marbling)
            if glared := chance(0.025):
                _glare(sprite, posed)
            elif chance(0.14):
                _gleam(sprite, posed, material)
            made.append(Painted(sprite, printed.kind, printed.symbol, material.body, yaw, posed.tilt, glared))
        return made


def _solid(make: Make) -> Solid:
    if make.shape == "d6":
        return D6(log_uniform(0.03, 0.12) if chance(0.15) else uniform(0.04, 0.4), _cube_ball())
    if make is Make.D10:
        return D10(uniform(0.02, 0.09), uniform(1.3, 1.6))
    count = int(make.shape[1:])
    bluntest = 0.8 if count <= 8 else 0.95
    return Regular(count, uniform(0.012, 0.05), uniform(bluntest, 1))


def _cube_ball() -> float:
    return uniform(1.36, 1.62) if chance(0.6) else 2


def _tilt(make: Make) -> float:
    if make.shape == "d6":
        return random.choices([uniform(0, _FLAT_VIEW), uniform(_FLAT_VIEW, 42), uniform(42, 63)], [30, 42, 28])[0]
    if make is Make.D10:
        return random.choices([uniform(0, _FLAT_VIEW), uniform(_FLAT_VIEW, 30), uniform(30, 50)], [30, 42, 28])[0]
    halfway = HALFWAY[make.shape]
    return random.choices([uniform(0, 12), uniform(8, halfway * 0.85), uniform(halfway * 0.85, 50)], [45, 33, 22])[0]


def _view(make: Make, edge: int) -> tuple[Solid, list[tuple[float, Pose]]]:
    solid = _solid(make)
    tilt = math.radians(_tilt(make))
    distance = log_uniform(9, 60)
    circle = math.pi / 2 if make.shape == "d6" else math.tau
    yaws = [(index + random.random()) * circle / _YAWS for index in range(_YAWS)]
    return solid, [(yaw, pose(solid, rotation(yaw), tilt, edge, distance)) for yaw in yaws]


def _material() -> Material:
    make = random.choices(["white", "black", "colour", "clear", "other"], [0.27, 0.17, 0.25, 0.22, 0.09])[0]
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
        ink = random.choices([white, black, gold, bright], [5, 1 if make == "clear" else 5, 1.2, 1.5])[0]
        if abs(luma(ink) - luma(body)) + 0.3 * max(abs(a - b) for a, b in zip(ink, body, strict=True)) > 0.33:
            break
    mix = uniform(0.15, 0.6)
    other = random.choice([white, black, any_colour()])
    return Material(
        body,
        ink,
        gloss=uniform(0, 1.3),
        polish=log_uniform(10, 150),
        metal_ink=uniform(0.2, 0.9) if ink is gold or chance(0.1) else 0,
        clear=uniform(0.25, 0.9) if make == "clear" else 0,
        ghost=uniform(0.05, 0.75) if make == "clear" else 0,
        swirl=(*(own + (to - own) * mix for own, to in zip(body, other, strict=True)),),  # type: ignore[arg-type]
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
    if chance(0.25):
        return np.clip(noise(edge * 2, edge / 30) - 0.3, 0, 1.3)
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
