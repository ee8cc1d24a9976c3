"""The first network: where dice may be, and how large."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, shrink
from adrenatray.vision.stills.networks import network

CELL_PX = 8
USUAL_PX = 28  # the network knows dice of 16 to 48 px; other sizes are found by scaling the picture
_FAINTEST = 0.15


class Spot(NamedTuple):
    x: float
    y: float
    size: float
    score: float

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)

    def distance_to(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def find(picture: Array, scale: float) -> list[Spot]:
    """Possible dice, looking at the picture scaled by `scale`."""
    small = shrink(picture, scale)
    height, width = small.shape[:2]
    padded = cv2.copyMakeBorder(small, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
    logit, right, down, size = network("finder")(padded[None])[0][0]
    peaks = (logit > math.log(_FAINTEST / (1 - _FAINTEST))) & (logit >= cv2.dilate(logit, np.ones((3, 3), np.uint8)))
    return [
        Spot(
            float(column + 0.5 + right[row, column]) * CELL_PX * picture.shape[1] / width,
            float(row + 0.5 + down[row, column]) * CELL_PX * picture.shape[0] / height,
            USUAL_PX * math.exp(size[row, column]) / scale,
            1 / (1 + math.exp(-logit[row, column])),
        )
        for row, column in np.argwhere(peaks).tolist()
    ]
