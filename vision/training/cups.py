"""The cups, domes and boxes that hold a die or two. Seen from above, one is easily taken for the die itself."""

import math
import random
from random import randint, uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.training.chance import any_colour, chance, hsv, log_uniform


def draw_cup(table: Array, floor: Array, at: complex, radius: float) -> None:
    """On a float picture. Its bottom, of this radius, shows `floor`."""
    ys, xs = np.indices(table.shape[:2], np.float32)
    around = (xs - at.real + 1j * (ys - at.imag)).astype(np.complex64)
    if chance(0.72):
        away = np.hypot(around.real, around.imag / (uniform(0.7, 1) if chance(0.3) else 1))
    else:
        turned = around * np.exp(1j * random.gauss(0, 0.3))
        away = np.maximum(np.abs(turned.real), np.abs(turned.imag))
    bearing = np.angle(around)
    tones = [hsv(uniform(0, 0.2), uniform(0, 0.5), uniform(0.8, 1.15)), hsv(0, 0, uniform(0, 0.2)), any_colour()]
    rims = radius * np.cumprod([1 + log_uniform(0.03, 0.3) for _ in range(randint(1, 6))])
    for rim in rims[::-1]:
        shade = 1 + np.cos(bearing * randint(1, 3) + uniform(0, math.tau)) * uniform(0, 0.3)
        if chance(0.15):  # ribs
            shade *= 1 - (np.cos(bearing * randint(8, 24)) > 0) * uniform(0.2, 0.7)
        _cover(table, shade[..., None] * np.array(random.choice(tones)), rim - away)
    _cover(table, floor, radius - away)


def _cover(table: Array, paint: Array, depth: Array) -> None:
    """Wherever `depth` is above zero, with a soft edge."""
    share = np.clip(depth + 0.5, 0, 1).astype(np.float32)
    table[:] = cv2.blendLinear(paint.astype(np.float32), table, share, 1 - share)
