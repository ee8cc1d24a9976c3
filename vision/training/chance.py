"""The random draws that every generator shares."""

import colorsys
import math
import random
from functools import cache

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr


def seed(value: int) -> None:
    random.seed(value)
    np.random.seed(value)
    cv2.setRNGSeed(value)


def chance(probability: float) -> bool:
    return random.random() < probability


def log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Bgr:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue, green, red


def any_colour() -> Bgr:
    return hsv(random.random(), random.random() ** 1.7, random.uniform(0.03, 1))


def luma(colour: Bgr) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


def noise(side: int, grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with features `grain` pixels wide and `stretch` times as long."""
    matrix = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1 / grain)
    matrix[0] /= stretch
    matrix[:, 2] = random.uniform(0, 256), random.uniform(0, 256)
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    matrix[:, :2] *= 2
    return cv2.warpAffine(_field(), matrix, (side, side), flags=flags, borderMode=cv2.BORDER_WRAP)


@cache
def _field() -> Array:
    return cv2.resize(np.random.randn(256, 256).astype(np.float32), (512, 512), interpolation=cv2.INTER_CUBIC)
