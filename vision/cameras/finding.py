"""Finds the camera that a name or address means: a USB camera, a stream or a video file."""

import asyncio
import re
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import Words, worded
from adrenatray.vision.cameras.diagnosis import why_no_stream
from adrenatray.vision.cameras.feed import MJPEG, CameraFeed, CameraLost
from adrenatray.vision.cameras.recording import Recording
from adrenatray.vision.cameras.video import OPEN_S, Capture, open_video
from adrenatray.vision.pixels import Array

# DirectShow opens at once where Windows' default can take 12 s.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
_FORMAT = (cv2.CAP_PROP_FOURCC, MJPEG)  # the default, YUYV, gives 10 fps at 720p
_SIZE = [(cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]
_RATE = (cv2.CAP_PROP_FPS, 30)

_NEWS_EVERY_S = 0.5
_USUAL_PATHS = ("/video", "/mjpegfeed", "/videofeed", "/live", "/stream", "/stream.mjpg", "/?action=stream")
_BARE_ADDRESS = r"(\S+@)?(\d{1,3}(\.\d{1,3}){3}(:\d+)?|[\w.-]+:\d{2,5})(/\S*)?"

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # its warnings would print a stream's password
cv2.setNumThreads(1)  # its pool spins between frames, and frames are too small to gain from it


class Camera(Protocol):
    name: str
    live: bool  # False for a recording, whose first frames are news too
    stalled: bool  # it sends the same picture over and over

    @property
    def obtained(self) -> Words:
        """The format and rate that it really gives, in words."""

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        """Timed frames until `stop` is set. While `busy` is clear, five a second are enough."""


def usb_cameras() -> dict[str, int]:
    """Each camera's present index by its name. After a replug an index can be another camera; a name cannot."""
    found: dict[str, int] = {}
    alike: Counter[str] = Counter()
    for camera in enumerate_cameras(_BACKEND):
        alike[camera.name] += 1
        number = alike[camera.name]
        found[f"{camera.name} ({number})" if number > 1 else camera.name] = camera.index
    return found


async def keep_hearing_of_cameras() -> None:
    """Must run on the main thread: macOS tells of a camera plugged in or out only as that thread's run loop turns."""
    if _BACKEND != cv2.CAP_AVFOUNDATION:
        return
    from AVFoundation import NSDate, NSRunLoop

    while True:
        NSRunLoop.currentRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(0))
        await asyncio.sleep(_NEWS_EVERY_S)


def without_password(source: str) -> str:
    return re.sub(r"\?.*", "?…", re.sub(r"://.*@", "://…@", source)) if "://" in source else source


def stream_url(source: str) -> str | None:
    """Phone apps often show their address with no "http://"."""
    if re.match(r"(https?|rtsps?)://", source, re.IGNORECASE):
        return source
    return f"http://{source}" if re.fullmatch(_BARE_ADDRESS, source) else None


def open_camera(source: str) -> Camera:
    if "://" not in source and Path(source).is_file():
        return Recording(Path(source))
    if url := stream_url(source):
        return remembered_camera(url)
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
    return remembered_camera(matches[0])


def remembered_camera(source: str) -> Camera:
    """A camera chosen earlier, which may be unplugged just now."""
    if "://" in source:
        return CameraFeed(without_password(source), partial(_open_stream, source), stream=True)
    return CameraFeed(source, partial(_open_usb, source), stream=False)


def _open_usb(name: str) -> Capture:
    index = usb_cameras().get(name)
    if index is None:
        raise CameraLost(worded("{name} is unplugged", name=name))
    capture = cv2.VideoCapture(index, _BACKEND)
    if not capture.isOpened():
        raise CameraLost(worded("{name} is in use by another program, or not permitted", name=name))
    # DirectShow forgets the format whenever size or rate is set. V4L2 offers sizes by format, and rates by size.
    order = [_RATE, *_SIZE, _FORMAT] if _BACKEND == cv2.CAP_DSHOW else [_FORMAT, *_SIZE, _RATE]
    for setting, value in order:
        capture.set(setting, value)
    return capture


def _open_stream(url: str) -> Capture:
    """The address that a phone's app shows is usually that of its own page, with the pictures at a path below it."""
    is_bare = re.fullmatch(r"\w+://[^/?]+/?", url)
    others = [url.rstrip("/") + path for path in _USUAL_PATHS] if is_bare else []
    tried = []
    for address in (url, *others):
        began = time.monotonic()
        capture = open_video(address)
        if capture.isOpened():
            return capture
        tried.append(address)
        if time.monotonic() - began >= OPEN_S:  # nobody is there
            break
    raise CameraLost(why_no_stream(without_password(url), tried))
