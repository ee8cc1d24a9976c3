"""The simulated camera's dice, tray and hand."""

import colorsys
import math
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import ImageFont

from adrenatray.vision.pixels import Array
from adrenatray.vision.render.faces import Numerals, Pips, atlas, sides, symbol_ink
from adrenatray.vision.render.paint import Light, Material, Sprite, paint
from adrenatray.vision.render.shape import D6, D10, Pose, pose, rotation
from adrenatray.vision.stills.colours import USUAL

EDGE = 48
YAWS = 12
_LIGHT = Light(key=0.3, shadow=0.45)


@lru_cache(maxsize=400)
def die(
    colour: str, shape: str, icons: bool, face: int, yaw: int, tilt: int, lean: int = 0, glare: bool = False
) -> Sprite:
    """`tilt` is the camera's angle and `lean` the die's, in degrees."""
    body = USUAL[colour]
    ink = (0.08, 0.08, 0.08) if colour in ("white", "yellow") else (0.95, 0.95, 0.95)
    if shape == "d6":
        inks = [_side(each, icons) for each in sides(face, yaw % 4)]
    else:
        step = 10 if shape == "d100" else 1
        inks = [_numeral((face // step + 3 * side) % 10, step) for side in range(10)]
    posed = _pose(shape, yaw, tilt, lean)
    sprite = paint(posed, atlas(inks, 0.4), Material(body, ink), _LIGHT)
    if glare:
        sprite.colour[:] += (np.clip((0.55 - np.linalg.norm(posed.near - 0.45, axis=2)) * 7, 0, 1) * posed.alpha)[
            ..., None
        ]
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
    solid = D6(0.18, 1.56) if shape == "d6" else D10()
    return pose(solid, rotation(yaw * math.tau / YAWS + 0.1, math.radians(lean), yaw), math.radians(tilt), EDGE)


@cache
def _side(face: int, icons: bool) -> Array:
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
    return symbol_ink(mask, EDGE, 0.76)


@cache
def _numeral(digit: int, step: int) -> Array:
    font = ImageFont.load_default(56)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return Numerals(font, 0.9 if step == 1 else 0.66, weight=1, mark="bar").ink(f"{digit}{'0' * (step > 1)}", EDGE)
