"""Frames from a USB camera or a stream, as they happen."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

import cv2
import numpy as np

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import NOTHING, Words, worded
from adrenatray.core.text.problems import reason_of
from adrenatray.vision.cameras.video import Capture
from adrenatray.vision.pixels import Array

MJPEG = cv2.VideoWriter.fourcc(*"MJPG")

_IDLE_GAP_S = 0.19  # shorter than any throw, and following is tested at five frames a second
_AT_ONCE_S = 0.002  # DirectShow's grab() never waits for a frame
_BREATHER_S = 0.005
_SILENCE_S = 4
_SAME_PICTURE_S = 6  # a sensor's noise makes every real frame differ
_SAMPLE_STEP = 997
_RATE_FRAMES = 30
_TAKING_S = 0.25  # longer than the idle gap, so that a still tray wakes its reader once a frame


class CameraLost(Exception):
    """The message says why, for the person at the table."""


class CameraFeed:
    live = True

    def __init__(self, name: str, connect: Callable[[], Capture], stream: bool) -> None:
        self.name = name
        self.stalled = False
        self._connect = connect
        self._stream = stream
        self._tap: _Tap | None = None

    @property
    def obtained(self) -> Words:
        return self._tap.obtained if self._tap else ""

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        tap = self._tap = _Tap(self._connect, self._stream, busy)
        before: Array | None = None
        changed_at = 0.0
        try:
            while not stop.is_set():
                if frame := tap.take():
                    second, picture = frame
                    if before is None or not _is_the_same(picture, before):
                        changed_at = second
                    before = picture
                    self.stalled = second - changed_at > _SAME_PICTURE_S
                    if self.stalled and not self._stream:  # opening it again may help; a stream is its sender's affair
                        raise CameraLost(worded("{name} is stuck on one picture", name=self.name))
                    yield frame
                elif tap.has_ended:
                    raise CameraLost(tap.problem or worded("{name} stopped sending pictures", name=self.name))
        finally:
            tap.close()


class _Tap:
    """A thread that drains the camera, so that a slow reader gets the newest frame rather than a buffered one."""

    def __init__(self, connect: Callable[[], Capture], stream: bool, busy: threading.Event) -> None:
        self.problem = NOTHING
        self._busy = busy
        self._format = ""
        self._format_wanted = False
        self._gaps: deque[float] = deque(maxlen=_RATE_FRAMES)  # between frames, when none was skipped
        self._newest: tuple[float, Array] | None = None
        self._taken_at: float | None = None
        self._arrived = threading.Condition()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(connect, stream), daemon=True)
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        """A camera can also hang, or go on saying yes while it hands over nothing."""
        silent = self._taken_at is not None and time.monotonic() - self._taken_at > _SILENCE_S
        return silent or self._ended.is_set()

    @property
    def obtained(self) -> Words:
        """A capture is not thread-safe, so its format is left for the tap's own thread to look up."""
        self._format_wanted = True
        gaps = list(self._gaps)
        if not (self._format and sum(gaps)):
            return self._format
        return worded("{format}, {rate} frames a second", format=self._format, rate=round(len(gaps) / sum(gaps)))

    def take(self) -> tuple[float, Array] | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest, _TAKING_S)
            frame = self._newest
            self._newest = None
        return frame

    def close(self) -> None:
        self._ended.set()
        self._thread.join(0.5)

    def _run(self, connect: Callable[[], Capture], stream: bool) -> None:
        try:
            capture = connect()
            try:
                self._drain(capture, packed=stream and _leave_packed(capture))
            finally:
                capture.release()
        except (CameraLost, BadInput) as error:
            self.problem = reason_of(error)
        finally:
            self._ended.set()

    def _drain(self, capture: Capture, packed: bool) -> None:
        self._taken_at = time.monotonic()
        took_last = False
        while not self._ended.is_set():
            began = time.monotonic()
            if not capture.grab():
                return
            grabbed = time.monotonic()
            every_frame = self._busy.is_set() or len(self._gaps) < _RATE_FRAMES
            due = every_frame or grabbed - self._taken_at >= _IDLE_GAP_S
            picture = _retrieve(capture, packed) if due else None
            if picture is not None:
                if took_last and every_frame:
                    self._gaps.append(grabbed - self._taken_at)
                self._hand_over(picture, grabbed)
            if self._format_wanted:
                self._format_wanted = False
                self._format = _format_of(capture)
            took_last = picture is not None and every_frame
            if time.monotonic() - began < _AT_ONCE_S:
                self._ended.wait(_BREATHER_S)

    def _hand_over(self, picture: Array, grabbed: float) -> None:
        """A frame is timed from before its decoding, whose length varies with what else the computer is doing."""
        with self._arrived:
            self._newest = grabbed, picture
            self._taken_at = grabbed
            self._arrived.notify()


def _is_the_same(picture: Array, other: Array) -> bool:
    """Nearly always, a few values show that it is not."""
    sample, others_sample = (np.ravel(each)[::_SAMPLE_STEP] for each in (picture, other))
    return np.array_equal(sample, others_sample) and np.array_equal(picture, other)


def _format_of(capture: Capture) -> str:
    code = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
    size = f"{capture.get(cv2.CAP_PROP_FRAME_WIDTH):.0f}×{capture.get(cv2.CAP_PROP_FRAME_HEIGHT):.0f}"
    return f"{size} {code.decode().upper()}" if code.isalnum() else size


def _leave_packed(stream: Capture) -> bool:
    """FFmpeg decodes every frame it grabs. MJPEG's frames stand alone, so those that are skipped need no decoding."""
    return stream.get(cv2.CAP_PROP_FOURCC) == MJPEG and stream.set(cv2.CAP_PROP_FORMAT, -1)


def _retrieve(capture: Capture, packed: bool) -> Array | None:
    got, frame = capture.retrieve()
    if not got:
        return None
    return cv2.imdecode(frame, cv2.IMREAD_COLOR) if packed else frame
