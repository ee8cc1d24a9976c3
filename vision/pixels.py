"""The picture type, and the one way a die or its face is cut out of a picture."""

import cmath
import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # pictures are height x width x BGR: uint8, or float32 in 0..1 while being drawn
Bgr = tuple[float, float, float]  # each 0 to 1

CROP_PX = 64
CROP_SPAN = 1.6  # a crop's side, in die sizes; a die's size is the square root of its outline's area
_HALF_PIXEL = 0.5 + 0.5j
_COARSEST_STEP = 1.7  # in pixels; any coarser, and warpAffine alone would alias


def cut(picture: Array, x: float, y: float, size: float, turn: float = 0, side: int = CROP_PX) -> Array:
    """The square around a die, turned anticlockwise by `turn` degrees."""
    across = cmath.rect(size * CROP_SPAN / 2, math.radians(turn))
    return warp(picture, complex(x, y), across, across * 1j, side)


def warp(picture: Array, middle: complex, across: complex, down: complex, side: int) -> Array:
    """A parallelogram made square. `across` and `down` lead from its middle to its right and bottom sides."""
    reach = int(max(abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag))) + 2
    height, width = picture.shape[:2]
    x, y = int(middle.real), int(middle.imag)
    left, top = min(max(x - reach, 0), width - 1), min(max(y - reach, 0), height - 1)
    patch = picture[top : max(y + reach + 1, top + 1), left : max(x + reach + 1, left + 1)]
    middle -= complex(left, top) + _HALF_PIXEL
    across *= 2 / side
    down *= 2 / side
    while math.sqrt(abs(across) * abs(down)) > _COARSEST_STEP and min(patch.shape[:2]) > 2:
        patch = cv2.pyrDown(patch)
        middle /= 2
        across /= 2
        down /= 2
    corner = middle - (across + down) * (side - 1) / 2
    matrix = np.array([[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag]])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return cv2.warpAffine(patch, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def shrink(picture: Array, scale: float) -> Array:
    """Resize without aliasing. Several times quicker than INTER_AREA at uneven ratios."""
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    while picture.shape[1] >= 2 * size[0] and min(picture.shape[:2]) > 1:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)
