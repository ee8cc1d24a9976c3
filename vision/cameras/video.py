"""Opens a stream or a video file with FFmpeg: OpenCV's own, or PyAV's where OpenCV's wheel has none."""

from importlib.util import find_spec
from typing import Any, Protocol

import cv2

from adrenatray.core.errors import BadInput

OPEN_S = 4
_READ_S = 3
_TIMEOUTS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_S * 1000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_S * 1000]


class Capture(Protocol):
    """What we use of OpenCV's VideoCapture."""

    def isOpened(self) -> bool: ...
    def grab(self) -> bool: ...
    def retrieve(self) -> tuple[bool, Any]: ...
    def read(self) -> tuple[bool, Any]: ...
    def get(self, setting: int, /) -> float: ...
    def set(self, setting: int, value: float, /) -> bool: ...
    def release(self) -> None: ...


def open_video(address: str) -> Capture:
    if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        return cv2.VideoCapture(address, cv2.CAP_FFMPEG, _TIMEOUTS)
    if find_spec("av") is None:
        raise BadInput("Streams and videos cannot be opened here, because neither FFmpeg nor PyAV is installed")
    from adrenatray.vision.cameras.pyav import PyAvCapture

    return PyAvCapture(address, OPEN_S, _READ_S)
