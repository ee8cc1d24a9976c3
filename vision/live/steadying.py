"""A die at rest is in several frames. Their average has its face, with less of the sensor's grain."""

from collections import deque

import cv2
import numpy as np

from adrenatray.vision.pixels import CROP_SPAN, Array
from adrenatray.vision.stills.finder import Spot

_EARLIER_FRAMES = 3
_COARSE_PX = 16  # across a die's surroundings: grain averages out at this size, and a moved pip does not
_SAME_LEVELS = 14  # by which no part of it may differ then


class Steadying:
    def __init__(self) -> None:
        self._frames: deque[Array] = deque(maxlen=_EARLIER_FRAMES + 1)

    def add(self, picture: Array) -> None:
        if self._frames and self._frames[-1].shape != picture.shape:
            self._frames.clear()
        self._frames.append(picture)

    def picture(self, spots: list[Spot]) -> Array:
        """The latest frame, with each spot averaged over the frames in which it looked the same."""
        *earlier, latest = self._frames
        steady = latest.copy()
        for spot in spots:
            around = _around(spot)
            now = latest[around]
            if now.size:
                same = [frame[around] for frame in earlier if _looks_the_same(frame[around], now)]
                steady[around] = np.mean([now, *same], axis=0, dtype=np.float32).round()
        return steady


def _around(spot: Spot) -> tuple[slice, slice]:
    reach = spot.size * CROP_SPAN / 2
    rows, columns = (slice(max(int(middle - reach), 0), max(int(middle + reach), 0)) for middle in (spot.y, spot.x))
    return rows, columns


def _looks_the_same(one: Array, other: Array) -> bool:
    first, second = (cv2.resize(each, (_COARSE_PX, _COARSE_PX), interpolation=cv2.INTER_AREA) for each in (one, other))
    return bool(cv2.absdiff(first, second).max() < _SAME_LEVELS)
