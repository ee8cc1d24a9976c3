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
                steady[around] = _averaged(now, [frame[around] for frame in earlier])
        return steady


def _around(spot: Spot) -> tuple[slice, slice]:
    reach = spot.size * CROP_SPAN / 2
    rows, columns = (slice(max(int(middle - reach), 0), max(int(middle + reach), 0)) for middle in (spot.y, spot.x))
    return rows, columns


def _averaged(now: Array, earlier: list[Array]) -> Array:
    coarse = _coarse(now)
    same = [each for each in earlier if cv2.norm(_coarse(each), coarse, cv2.NORM_INF) < _SAME_LEVELS]
    total = now.astype(np.float32)
    for each in same:
        cv2.accumulate(each, total)
    return cv2.convertScaleAbs(total, alpha=1 / (1 + len(same)))


def _coarse(patch: Array) -> Array:
    return cv2.resize(patch, (_COARSE_PX, _COARSE_PX), interpolation=cv2.INTER_AREA)
