"""Names the colours of a throw's dice, or sorts them into known ones. Dice that look alike are judged together."""

import colorsys
import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr

USUAL: dict[str, Bgr] = {
    "white": (0.9, 0.94, 0.95),
    "black": (0.1, 0.09, 0.09),
    "red": (0.12, 0.1, 0.8),
    "blue": (0.8, 0.36, 0.1),
    "green": (0.25, 0.62, 0.1),
    "yellow": (0.1, 0.82, 0.95),
}
_HUES = [(16, "red"), (38, "orange"), (80, "yellow"), (170, "green"), (255, "blue"), (300, "purple"), (335, "pink")]
COLOUR_NAMES = ("white", "black", *(name for _, name in _HUES))
_LEAST_CHROMA = 0.17
_LEAST_SATURATION = 0.33
_MID_GREY = 0.5
_HUE_ERROR = 4 / 360
_LIGHTS = (1, 0.8, 1.25)  # how much darker or lighter one die can seem than its twin
_CLEAR_MARGIN = 1.5  # the second-nearest colour must be this many times as far as the nearest
_ALIKE = 22  # distances in CIELAB
_SAME_PAINT = 16
_STRANGE = 33


class Colour(NamedTuple):
    name: str
    rival: str | None = None  # that it could as well be


def colour_name(body: Sequence[float]) -> str:
    return _name(*colorsys.rgb_to_hsv(*body[::-1]))


def named_colour(body: Sequence[float]) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(*body[::-1])
    name = _name(hue, saturation, value)
    nearby = [
        _name((hue + off) % 1, saturation, value * light) for light in _LIGHTS for off in (-_HUE_ERROR, _HUE_ERROR)
    ]
    return Colour(name, next((other for other in nearby if other != name), None))


def nearest_colour(body: Sequence[float], known: Mapping[str, Sequence[float]]) -> Colour:
    """Dark red is clearly nearer black than white, yet is neither, so it has a rival too."""
    (nearest, name), *others = sorted((_distance(body, colour), name) for name, colour in known.items())
    if not others:
        return Colour(name)
    next_nearest, rival = others[0]
    if next_nearest < nearest * _CLEAR_MARGIN or _distances_in_any_light(body, [known[name]])[0] > _STRANGE:
        return Colour(name, rival)
    return Colour(name)


def judged_together(bodies: Sequence[Sequence[float]], judge: Callable[[Sequence[float]], Colour]) -> list[Colour]:
    """A die takes the colour of all those of the same paint. If it plainly has another, it is between the two."""
    colours = []
    for body in bodies:
        own = judge(body)
        mates = np.array(bodies)[_distances_in_any_light(body, bodies) < _SAME_PAINT]
        shared = judge(np.median(mates, axis=0).tolist())
        if own.rival is None and own.name != shared.name:
            colours.append(Colour(own.name, shared.name))
        else:
            colours.append(shared)
    return colours


def alike(one: Sequence[float], other: Sequence[float], leeway: float = 1) -> bool:
    return _distance(one, other) < _ALIKE * leeway


def _name(hue: float, saturation: float, value: float) -> str:
    if saturation * value < _LEAST_CHROMA or saturation < _LEAST_SATURATION:
        return "white" if value > _MID_GREY else "black"
    return next((name for limit, name in _HUES if hue * 360 < limit), "red")


def _distances_in_any_light(one: Sequence[float], others: Sequence[Sequence[float]]) -> Array:
    lit = _lab(np.minimum(np.outer(_LIGHTS, one), 1))
    return np.asarray(np.linalg.norm(lit[:, None] - _lab(np.array(others)), axis=2).min(0))


def _distance(one: Sequence[float], other: Sequence[float]) -> float:
    return math.dist(_lab_of(*one), _lab_of(*other))


@lru_cache(maxsize=256)  # the known dice are compared with every die of every frame
def _lab_of(blue: float, green: float, red: float) -> list[float]:
    return [float(part) for part in _lab((blue, green, red))[0]]


def _lab(bodies: Array | Sequence[float]) -> Array:
    return np.asarray(cv2.cvtColor(np.array(bodies, np.float32).reshape(1, -1, 3), cv2.COLOR_BGR2Lab)[0])
