"""Tells a new frame from the last one sent again, as far as that can be told."""

import cv2
import numpy as np

from adrenatray.vision.live.sighting import Frame
from adrenatray.vision.live.thumbnail import Thumbnail
from adrenatray.vision.pixels import Array

# In grey levels. A key frame differs from the one before even when it repeats it, so one frame alone proves less.
_SENSOR_NOISE = 0.8  # on average
_STARTS_MOVING = 25  # anywhere in the thumbnail
_MOVES_ON = 12
_NO_NOISE = 0.1
_SAME_CAMERA_S = 30  # for which a stream that has shown noise is expected to go on doing so


class Freshness:
    def __init__(self) -> None:
        self._before: tuple[Array, Thumbnail] | None = None
        self._moving = False
        self._noisy = False
        self._grainy_at = -np.inf

    def of(self, picture: Array, thumbnail: Thumbnail, time: float) -> Frame:
        sample = np.ascontiguousarray(picture[::16])
        before = self._before
        self._before = (sample, thumbnail)
        if before is None or before[0].shape != sample.shape or before[1].pixels.shape != thumbnail.pixels.shape:
            return Frame.FRESH
        noise = cv2.norm(sample, before[0], cv2.NORM_L1) / sample.size
        movement = cv2.norm(thumbnail.pixels, before[1].pixels, cv2.NORM_INF)
        was_noisy = self._noisy
        self._noisy = noise > _SENSOR_NOISE
        self._moving = movement > (_MOVES_ON if self._moving else _STARTS_MOVING)
        if self._moving:
            return Frame.FRESH
        if was_noisy and self._noisy:
            self._grainy_at = time
            return Frame.GRAINY
        if noise < _NO_NOISE and time - self._grainy_at < _SAME_CAMERA_S:
            return Frame.REPEAT
        return Frame.ALIKE
