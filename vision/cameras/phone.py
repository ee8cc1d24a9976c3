"""Frames that a phone's browser sends, one JPEG at a time."""

import io
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

import cv2
import numpy as np
from PIL import Image

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.text.message import worded
from adrenatray.vision.cameras.feed import CameraLost
from adrenatray.vision.pixels import Array

_MOST_MEGAPIXELS = 9
_STALE_S = 0.4  # later than the quickest of the last few frames
_FRAMES_COMPARED = 8  # so a phone whose clock has jumped is believed again after this many
_CLOCKS_PART_S = 0.15  # less is only the Wi-Fi, and following that would change how long dice seem to lie still
_SILENCE_S = 3  # a phone sends twice a second even when nothing moves
_SOON_AFTER_S = 0.001


class PhoneFeed:
    name = "The phone"
    live = True
    stalled = False

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.obtained = ""
        self._clock = clock
        self._busy = threading.Event()
        self._arrived = threading.Condition()
        self._newest: tuple[float, bytes] | None = None
        self._phone = ""
        self._heard = -_SILENCE_S * 2.0
        self._lags: deque[float] = deque(maxlen=_FRAMES_COMPARED)  # our clock at a frame's arrival, less its stamp
        self._offset = math.inf  # from the phone's clock to ours
        self._stamps: deque[float] = deque(maxlen=_FRAMES_COMPARED)
        self._second = 0.0

    def receive(self, phone: str, stamp: float, jpeg: bytes) -> bool:
        """`stamp` is in seconds by that phone's clock. Returns whether every frame is wanted."""
        size = _size_of(jpeg)
        now = self._clock()
        if phone != self._phone:
            if now - self._heard < _SILENCE_S:
                raise NotAllowed(worded("Another phone is the camera"))
            self._phone = phone
            self._offset = math.inf
            self._lags.clear()
            self._stamps.clear()
        self.obtained = size
        self._heard = now
        self._lags.append(now - stamp)
        was_overtaken = any(earlier >= stamp for earlier in self._stamps)
        self._stamps.append(stamp)
        least_lag = min(self._lags)
        if abs(least_lag - self._offset) > _CLOCKS_PART_S:
            self._offset = least_lag
        if not was_overtaken and now - stamp - least_lag < _STALE_S:
            self._second = max(stamp + self._offset, self._second + _SOON_AFTER_S)
            with self._arrived:
                self._newest = self._second, jpeg
                self._arrived.notify()
        return self._busy.is_set()

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        self._busy = busy
        while not stop.is_set():
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, 0.1)
                frame = self._newest
                self._newest = None
            if self._clock() - self._heard > _SILENCE_S:
                busy.clear()
                raise CameraLost(
                    worded("The phone is not sending pictures")
                    if self._phone
                    else worded("The phone has not sent a picture yet")
                )
            if frame is None:
                continue
            picture = cv2.imdecode(np.frombuffer(frame[1], np.uint8), cv2.IMREAD_COLOR)
            if picture is not None:
                yield frame[0], picture


def _size_of(jpeg: bytes) -> str:
    try:
        width, height = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except (OSError, Image.DecompressionBombError) as error:
        raise BadInput(worded("A frame must be a JPEG")) from error
    if width * height > _MOST_MEGAPIXELS * 10**6:
        raise BadInput(worded("A frame may have at most {most} megapixels", most=_MOST_MEGAPIXELS))
    return f"{width}×{height}"
