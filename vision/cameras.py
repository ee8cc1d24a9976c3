"""Frames from a USB camera, a stream URL or a video file."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from adrenatray.core.errors import BadInput
from adrenatray.vision.pixels import Array

# DirectShow opens at once where Windows' default can take 12 s.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_TIMEOUTS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 4000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 3000]
_IDLE_GAP_S = 0.1
_MJPEG = cv2.VideoWriter.fourcc(*"MJPG")

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # its warnings would print a stream's password


class CameraLost(Exception):
    """The message says why, for the person at the table."""


class Camera(Protocol):
    name: str
    live: bool  # False for a recording, whose first frames are news too

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        """Timed frames until `stop` is set. While `busy` is clear, ten a second are enough."""


def usb_cameras() -> dict[str, int]:
    """Each camera's present index by its name. After a replug an index can be another camera; a name cannot."""
    found: dict[str, int] = {}
    for camera in enumerate_cameras(_BACKEND):
        twins = sum(name.startswith(camera.name) for name in found)
        found[f"{camera.name} ({twins + 1})" if twins else camera.name] = camera.index
    return found


def without_password(source: str) -> str:
    return re.sub(r"\?.*", "?…", re.sub(r"://.*@", "://…@", source)) if "://" in source else source


def open_camera(source: str) -> Camera:
    if re.match(r"(https?|rtsps?)://", source, re.IGNORECASE):
        return _Live(source, stream=True)
    if Path(source).is_file():
        return Recording(Path(source))
    cameras = usb_cameras()
    exact = [
        name
        for name, index in cameras.items()
        if source.casefold() in (name.casefold(), str(index), f"/dev/video{index}")
    ]
    matches = exact or [name for name in cameras if source.casefold() in name.casefold()]
    if len(matches) != 1:
        known = f"cameras here: {', '.join(cameras)}" if cameras else "no camera is plugged in"
        raise BadInput(f"{without_password(source)} is not a video file, a stream URL or one camera's name ({known})")
    return _Live(matches[0], stream=False)


def remembered_camera(source: str) -> Camera:
    """A camera chosen earlier, which may be unplugged just now."""
    return _Live(source, stream="://" in source)


class Recording:
    live = False

    def __init__(self, path: Path) -> None:
        self.name, self._path = path.name, path
        if next(self.as_fast_as_possible(), None) is None:
            raise BadInput(f"{path} is not a video that can be read")

    def as_fast_as_possible(self) -> Iterator[tuple[float, Array]]:
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)
        try:
            while (grabbed := capture.read())[0]:
                yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, grabbed[1]
        finally:
            capture.release()

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        started = time.monotonic()
        for second, picture in self.as_fast_as_possible():
            if stop.wait(started + second - time.monotonic()):
                return
            yield second, picture
        stop.wait()


class _Live:
    live = True

    def __init__(self, source: str, stream: bool) -> None:
        self.name, self._source, self._stream = without_password(source), source, stream

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        """A thread drains the camera, so a slow reader gets the newest frame rather than a buffered one."""
        newest: list[tuple[float, Array]] = []
        arrived, ended, problem = threading.Condition(), threading.Event(), [f"{self.name} stopped sending pictures"]

        def drain() -> None:
            try:
                capture, taken = self._open(), 0.0
                packed = self._stream and _leave_packed(capture)
                while not ended.is_set() and capture.grab():
                    now = time.monotonic()
                    if (busy.is_set() or now - taken > _IDLE_GAP_S) and (frame := _take(capture, packed)) is not None:
                        with arrived:
                            newest[:], taken = [(now, frame)], now
                            arrived.notify()
                capture.release()
            except CameraLost as error:
                problem[0] = str(error)
            finally:
                ended.set()

        thread = threading.Thread(target=drain, daemon=True)
        thread.start()
        try:
            while not stop.is_set():
                with arrived:
                    frame = newest.pop() if arrived.wait_for(lambda: newest, 0.1) else None
                if frame:
                    yield frame
                elif ended.is_set():
                    raise CameraLost(problem[0])
        finally:
            ended.set()
            thread.join(0.5)

    def _open(self) -> cv2.VideoCapture:
        if self._stream:
            capture = cv2.VideoCapture(self._source, cv2.CAP_FFMPEG, _TIMEOUTS)
        elif (index := usb_cameras().get(self._source)) is None:
            raise CameraLost(f"{self.name} is unplugged")
        else:
            capture = cv2.VideoCapture(index, _BACKEND)
            capture.set(cv2.CAP_PROP_FOURCC, _MJPEG)  # the default gives 10 fps at 720p
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        if not capture.isOpened():
            why = "does not answer" if self._stream else "is in use by another program, or not permitted"
            raise CameraLost(f"{self.name} {why}")
        return capture


def _leave_packed(stream: cv2.VideoCapture) -> bool:
    """FFmpeg decodes every frame it grabs. MJPEG's frames stand alone, so those that are skipped need no decoding."""
    return stream.get(cv2.CAP_PROP_FOURCC) == _MJPEG and stream.set(cv2.CAP_PROP_FORMAT, -1)


def _take(capture: cv2.VideoCapture, packed: bool) -> Array | None:
    got, frame = capture.retrieve()
    if not got:
        return None
    return cv2.imdecode(frame, cv2.IMREAD_COLOR) if packed else frame
