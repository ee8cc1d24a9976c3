"""Frames from a video file."""

import math
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from adrenatray.core.errors import BadInput
from adrenatray.vision.cameras.video import Capture, open_video
from adrenatray.vision.pixels import Array

_UNTIMED_FRAMES = 10  # in a row whose time does not advance
_SLACK_S = 0.5  # a file's stated length is that of its sound, which may run on
_HOLE_S = 1
_TRIES_PAST_DAMAGE = 300


class Recording:
    live = False
    obtained = ""
    stalled = False

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._path = path
        if not self._open().read()[0]:
            raise BadInput(f"{path} is not a video that can be read")

    def as_fast_as_possible(self) -> Iterator[tuple[float, Array]]:
        """Raises BadInput, after the frames that could be read, if some could not."""
        capture = self._open()
        frames = untimed = 0
        latest = -math.inf
        longest_gap = 0.0
        while (grabbed := capture.read())[0]:
            second = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            untimed = untimed + 1 if second <= latest else 0
            if untimed >= _UNTIMED_FRAMES:
                raise BadInput(f"{self.name} has no timestamps after {latest:.1f} s: save it again as MP4")
            if frames:
                longest_gap = max(longest_gap, second - latest)
            latest = max(latest, second)
            frames += 1
            yield second, grabbed[1]
        if any(capture.grab() for _ in range(_TRIES_PAST_DAMAGE)):
            raise BadInput(f"{self.name} is damaged at {latest:.1f} s: nothing after that was read")
        self._check_whole(capture, frames, latest, longest_gap)

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        started = time.monotonic()
        for second, picture in self.as_fast_as_possible():
            if stop.wait(started + second - time.monotonic()):
                return
            yield second, picture
        stop.wait()

    def _open(self) -> Capture:
        return open_video(str(self._path.resolve()))

    def _check_whole(self, capture: Capture, frames: int, latest: float, longest_gap: float) -> None:
        """Too few frames prove nothing alone: the rate may vary, and a trimmed file holds some that it never shows."""
        promised = capture.get(cv2.CAP_PROP_FRAME_COUNT)
        fps = capture.get(cv2.CAP_PROP_FPS)
        if fps <= 0 or frames >= promised - _SLACK_S * fps or self._count_packets() >= promised:
            return
        length = promised / fps
        if latest < length - _SLACK_S:
            raise BadInput(f"{self.name} is cut short or damaged: only {latest:.1f} of its {length:.1f} s were read")
        if longest_gap > _HOLE_S:
            raise BadInput(f"{self.name} is damaged: {longest_gap:.1f} s of it are missing")

    def _count_packets(self) -> int:
        capture = self._open()
        capture.set(cv2.CAP_PROP_FORMAT, -1)
        return sum(1 for _ in iter(capture.grab, False))
