"""The picture type, and the one way a die is cut out of a picture."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # pictures are height x width x BGR: uint8, or float32 in 0..1 while being drawn
Bgr = tuple[float, float, float]  # each 0 to 1

CROP_PX = 64
CROP_SPAN = 1.6  # a crop's side, in die sizes; a die's size is the square root of its outline's area


def cut(picture: Array, x: float, y: float, size: float, turn: float = 0, side: int = CROP_PX) -> Array:
    """The square around a die, turned by `turn` degrees."""
    span = size * CROP_SPAN
    reach = int(span * (0.72 if turn else 0.5)) + 2
    height, width = picture.shape[:2]
    left, top = min(max(int(x) - reach, 0), width - 1), min(max(int(y) - reach, 0), height - 1)
    patch = picture[top : max(int(y) + reach + 1, top + 1), left : max(int(x) + reach + 1, left + 1)]
    x, y = x - left, y - top
    while span > side * 1.7 and min(patch.shape[:2]) > 2:  # warpAffine alone would alias
        patch = cv2.pyrDown(patch)
        x = (x + 0.5) / 2
        y = (y + 0.5) / 2
        span = span / 2
    matrix = cv2.getRotationMatrix2D((x - 0.5, y - 0.5), turn, side / span)
    matrix[:, 2] += np.array([side / 2 - x, side / 2 - y])
    return cv2.warpAffine(patch, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)


def shrink(picture: Array, scale: float) -> Array:
    """Resize without aliasing. Several times quicker than INTER_AREA at uneven ratios."""
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    while picture.shape[1] >= 2 * size[0] and min(picture.shape[:2]) > 1:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)
