"""Telling dice apart by the colour of their bodies."""

import colorsys
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr

_HUES = [(16, "red"), (38, "orange"), (80, "yellow"), (170, "green"), (255, "blue"), (300, "purple"), (335, "pink")]
_CLEAR_MARGIN = 1.5  # the second-nearest colour must be this many times as far as the nearest
USUAL: dict[str, Bgr] = {
    "white": (0.9, 0.94, 0.95),
    "black": (0.1, 0.09, 0.09),
    "red": (0.12, 0.1, 0.8),
    "blue": (0.8, 0.36, 0.1),
    "green": (0.25, 0.62, 0.1),
    "yellow": (0.1, 0.82, 0.95),
}


def body_colour(crop: Array, guess: Bgr) -> Bgr:
    """The network's `guess` sees through dim and tinted light, but takes on some of a bright table's hue.

    So it gives the lightness, and how much of a pale tint is the lamp's. The hue comes from the die's own pixels.
    """
    rim, guessed = crop.shape[0] * 3 // 10, np.array(guess) + 0.01
    pixels = crop[rim:-rim:3, rim:-rim:3].reshape(-1, 3) / 255 + 0.01
    unmarked = np.square(pixels - guessed).sum(1).argsort()[: len(pixels) * 2 // 5]
    seen = pixels[unmarked].mean(0)
    tint, guessed_tint = 1 - seen / seen.max(), 1 - guessed / guessed.max()
    saturation = tint.max() + 1e-6
    least = 1 - min(np.interp(saturation, [0.45, 0.75], [0.4, 0]) / saturation, 1)
    own = min(max(tint @ guessed_tint / (tint @ tint + 1e-6), least), 1)
    blue, green, red = (max(guess) * (1 - tint * own)).tolist()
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
