"""The simulated camera's dice, tray and hand."""

import colorsys
import math
from dataclasses import replace
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import ImageFont

from adrenatray.core.dice import FACES
from adrenatray.vision.pixels import Array
from adrenatray.vision.render.faces import Numerals, Pips, atlas, on_a_d4, sides, symbol_ink
from adrenatray.vision.render.paint import Light, Material, Sprite, paint
from adrenatray.vision.render.shape import D6, D10, Cut, Pose, Regular, pose, rotation
from adrenatray.vision.stills.palette import USUAL

EDGE = 48
YAWS = 12
_LIGHT = Light(key=0.3, shadow=0.45)
_CUTS: dict[str, Cut] = {
    "d4": Regular(4),
    "d6": D6(0.18, 1.56),
    "d8": Regular(8),
    "d10": D10(),
    "d12": Regular(12),
    "d20": Regular(20),
    "d100": D10(),
}
_NUMERAL_HEIGHTS = {"d4": 0.4, "d8": 0.75, "d10": 0.9, "d12": 0.95, "d20": 0.72, "d100": 0.66}
_WIDEST_ON_A_TRIANGLE = 0.8
_LOGO_FILL = 0.46
_D4_RISE = 0.21  # of a side's width, from its middle to a numeral


@lru_cache(maxsize=400)
def die(
    colour: str, shape: str, icons: bool, face: int, yaw: int, tilt: int, lean: int = 0, glare: bool = False
) -> Sprite:
    """`tilt` is the camera's angle and `lean` the die's, in degrees."""
    body = USUAL[colour]
    ink = (0.08, 0.08, 0.08) if colour in ("white", "yellow") else (0.95, 0.95, 0.95)
    if shape == "d6":
        inks = [_side(each, icons) for each in sides(face, yaw % 4)]
    elif shape == "d4":
        inks = on_a_d4([_numeral(shape, each) for each in _from(face, shape)], EDGE * _D4_RISE)
    else:
        inks = [_numeral(shape, each) for each in _from(face, shape)]
        if icons and face == FACES[shape][-1]:
            inks[0] = _side(1, icons, _LOGO_FILL)
    posed = _pose(shape, yaw, tilt, lean)
    sprite = paint(posed, atlas(inks, 0.4), Material(body, ink), _LIGHT)
    if glare:
        shine = np.clip((0.55 - np.linalg.norm(posed.near - 0.45, axis=2)) * 7, 0, 1) * posed.alpha
        sprite.colour[:] += shine[..., None]
    return sprite


def tray(width: int, height: int) -> Array:
    grain = np.random.default_rng(1).normal(1, 0.035, (height, width, 1))
    ys, xs = np.indices((height, width))
    lamp = 1.08 - 0.5 * (((xs - width / 2) / width) ** 2 + ((ys - height / 2) / height) ** 2)
    felt = grain * lamp[..., None] * np.array(colorsys.hsv_to_rgb(0.45, 0.5, 0.4)[::-1])
    picture = cv2.convertScaleAbs(felt, alpha=255)
    cv2.rectangle(picture, (0, 0), (width, height), (22, 30, 26), height // 14)
    cv2.rectangle(picture, (0, 0), (width, height), (40, 62, 96), height // 22)
    return np.asarray(picture)


def draw_hand(picture: Array, at: complex, size: float, skin: tuple[int, int, int]) -> None:
    """The fingers close on `at`; the arm reaches in from the bottom edge."""

    def limb(start: complex, end: complex, width: float) -> None:
        ends = [(int(point.real), int(point.imag)) for point in (at + start * size, at + end * size)]
        for colour, share in ((tuple(int(channel * 0.8) for channel in skin), 1), (skin, 0.8)):
            cv2.line(picture, ends[0], ends[1], colour, int(width * size * share))

    limb(0.3 + 3j, 2 + 30j, 2.6)
    for finger in (-1.2, -0.4, 0.4, 1.2):
        limb(finger - 0.7j, finger * 0.9 + 2j, 0.95)
    limb(-2.2 + 1.2j, -1 + 3j, 1)
    limb(1.6j, 0.2 + 2.8j, 3.4)


@cache
def _pose(shape: str, yaw: int, tilt: int, lean: int) -> Pose:
    return pose(_CUTS[shape], rotation(yaw * math.tau / YAWS + 0.1, math.radians(lean), yaw), math.radians(tilt), EDGE)


@cache
def _side(face: int, icons: bool, fill: float = 0.76) -> Array:
    if not icons or face not in (1, 6):
        return Pips().ink(face, EDGE)
    mask = np.zeros((100, 100), np.uint8)
    if face == 1:
        cv2.ellipse(mask, (50, 40), (40, 39), 0, 0, 360, 255, -1)
        cv2.rectangle(mask, (27, 60), (73, 99), 255, -1)
        cv2.circle(mask, (33, 44), 12, 0, -1)
        cv2.circle(mask, (68, 46), 9, 0, -1)
        cv2.fillPoly(mask, [np.array([[34, 74], [66, 72], [62, 90], [54, 81], [48, 91], [40, 82]])], 0)
    else:
        bottle = [[4, 78], [30, 48], [44, 44], [56, 32], [66, 42], [55, 55], [51, 70], [24, 98]]
        flame = [[66, 30], [62, 14], [73, 18], [80, 0], [88, 16], [99, 12], [96, 32], [80, 42]]
        cv2.fillPoly(mask, [np.array(bottle), np.array(flame)], 255)
    return symbol_ink(mask, EDGE, fill)


def _from(top: int, shape: str) -> list[int]:
    """Every face of a die, the top one first."""
    faces = FACES[shape]
    step = 1 if shape == "d12" else 3
    return [faces[(faces.index(top) + step * side) % len(faces)] for side in range(len(faces))]


@cache
def _numeral(shape: str, face: int) -> Array:
    font = ImageFont.load_default(56)
    assert isinstance(font, ImageFont.FreeTypeFont)
    numerals = Numerals(font, _NUMERAL_HEIGHTS[shape], weight=1, mark="bar")
    if shape == "d20":
        numerals = replace(numerals, widest=_WIDEST_ON_A_TRIANGLE)
    return numerals.ink(f"{face:02}" if shape == "d100" else str(face), EDGE)
