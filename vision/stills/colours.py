"""Telling dice apart by the colour of their bodies."""

import colorsys
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr

_HUES = [(16, "red"), (38, "orange"), (80, "yellow"), (170, "green"), (255, "blue"), (300, "purple"), (335, "pink")]
COLOUR_NAMES = ("white", "black", *(name for _, name in _HUES))
_CLEAR_MARGIN = 1.5  # the second-nearest colour must be this many times as far as the nearest
_STRAY_PIXELS = 500  # one in so many may be a glint or noise
_WARMING = np.array([1, 0.4, 0])  # how much log blue, green and red a lamp loses as it gets warmer
_COOLEST = -0.4  # shade under a blue sky, and a dimmed filament
_WARMEST = 1.2
_OFF_LINE = [0.2, 0.35]  # in log green
USUAL: dict[str, Bgr] = {
    "white": (0.9, 0.94, 0.95),
    "black": (0.1, 0.09, 0.09),
    "red": (0.12, 0.1, 0.8),
    "blue": (0.8, 0.36, 0.1),
    "green": (0.25, 0.62, 0.1),
    "yellow": (0.1, 0.82, 0.95),
}


def whitest(pixels: Array) -> Array:
    """The most of each channel that anything in a picture, or in a sample of it, reflects."""
    flat = pixels.reshape(-1, 3)
    rank = len(flat) - 1 - len(flat) // _STRAY_PIXELS
    return np.asarray(np.partition(flat, rank, axis=0)[rank] + 1.0)


def lamp_colour(*whites: Array) -> Array:
    """Nothing reflects more of a colour than white does, so the light is no more tinted than the least of `whites`."""
    warmths = [_warmth(white) for white in whites]
    if min(warmths) * max(warmths) <= 0:
        return np.ones(3)
    lamp = np.exp(-_WARMING * min(warmths, key=abs))
    return np.asarray(lamp / lamp.max())


def _warmth(white: Array) -> float:
    """Lamps differ along one line, from cool to warm. A colour far off that line is paint, and says nothing."""
    lacking = np.log(white[2] / white)
    by_blue = lacking[0] / _WARMING[0]
    by_green = lacking[1] / _WARMING[1]
    off_line = abs(by_blue - by_green) * _WARMING[1]
    return float(np.clip(by_blue, _COOLEST, _WARMEST) * np.interp(off_line, _OFF_LINE, [1, 0]))


def body_colour(crop: Array, guess: Bgr, scene_white: Array) -> Bgr:
    """The network's `guess` sees through dim light and a slight tint, but takes on some of a bright table's hue.

    So it gives the lightness, and how much of a pale tint is the lamp's. The hue comes from the die's own pixels, with
    the colour of the scene's light taken out.
    """
    rim = crop.shape[0] * 3 // 10
    guessed = np.array(guess) + 0.01
    own_white = whitest(crop[rim:-rim, rim:-rim])
    lamp = lamp_colour(own_white, np.maximum(own_white, scene_white))
    pixels = crop[rim:-rim:3, rim:-rim:3].reshape(-1, 3) / 255 + 0.01
    unmarked = np.square(pixels - guessed).sum(1).argsort()[: len(pixels) * 2 // 5]
    lit = pixels[unmarked].mean(0)
    seen = lit / lamp
    lightness = min(max(guess) * seen.max() / lit.max(), 1)
    tint = 1 - seen / seen.max()
    guessed_tint = 1 - guessed / guessed.max()
    saturation = tint.max() + 1e-6
    least = 1 - min(np.interp(saturation, [0.45, 0.75], [0.4, 0]) / saturation, 1)
    own = min(max(tint @ guessed_tint / (tint @ tint + 1e-6), least), 1)
    blue, green, red = (lightness * (1 - tint * own)).tolist()
    return blue, green, red


def colour_name(body: Sequence[float]) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*body[::-1])
    if saturation * value < 0.17 or saturation < 0.33:
        return "white" if value > 0.5 else "black"
    return next((name for limit, name in _HUES if hue * 360 < limit), "red")


def nearest_colour(body: Sequence[float], known: Mapping[str, Sequence[float]]) -> tuple[str, bool]:
    """Which of the known colours a die has, and whether that is clear."""
    ranked = sorted((_distance(body, colour), name) for name, colour in known.items())
    return ranked[0][1], len(ranked) == 1 or ranked[1][0] > ranked[0][0] * _CLEAR_MARGIN


def alike(one: Sequence[float], other: Sequence[float], leeway: float = 1) -> bool:
    return _distance(one, other) < 22 * leeway


def _distance(one: Sequence[float], other: Sequence[float]) -> float:
    lab = cv2.cvtColor(np.array([[one, other]], np.float32), cv2.COLOR_BGR2Lab)[0]
    return float(np.linalg.norm(lab[0] - lab[1]))
