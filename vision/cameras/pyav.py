"""A stream or a video file read by PyAV, behind the part of OpenCV's interface that we use."""

from collections.abc import Iterator

import av
import cv2
import numpy as np

from adrenatray.vision.pixels import Array

_CODES = {"mjpeg": "MJPG", "h264": "H264", "hevc": "HEVC"}
_LEAVE_PACKED = (cv2.CAP_PROP_FORMAT, -1)


class PyAvCapture:
    def __init__(self, address: str, open_s: float, read_s: float) -> None:
        self._is_open = False
        self._grabbed: av.VideoFrame | bytes | None = None
        self._coming: Iterator[av.VideoFrame | bytes | None] = iter(())
        try:
            self._container = av.open(address, timeout=(open_s, read_s), metadata_errors="replace")
        except av.FFmpegError:
            return
        if not self._container.streams.video:
            self._container.close()
            return
        self._is_open = True
        self._stream = self._container.streams.video[0]
        self._coming = self._frames()

    def isOpened(self) -> bool:
        return self._is_open

    def grab(self) -> bool:
        try:
            self._grabbed = next(self._coming, None)
        except av.FFmpegError:
            self._grabbed = None
        return self._grabbed is not None

    def retrieve(self) -> tuple[bool, Array | None]:
        if self._grabbed is None:
            return False, None
        if isinstance(self._grabbed, bytes):
            return True, np.frombuffer(self._grabbed, np.uint8)
        quarter_turns = round(self._grabbed.rotation / 90)  # a phone's video is stored lying down
        return True, np.ascontiguousarray(np.rot90(self._grabbed.to_ndarray(format="bgr24"), quarter_turns))

    def read(self) -> tuple[bool, Array | None]:
        self.grab()
        return self.retrieve()

    def get(self, setting: int) -> float:
        if not self._is_open:
            return 0
        codec = self._stream.codec_context
        rate = float(self._stream.average_rate or 0)
        seconds = (self._container.duration or 0) / av.time_base
        return {
            cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*_CODES.get(codec.name, "    ")),
            cv2.CAP_PROP_FRAME_WIDTH: codec.width,
            cv2.CAP_PROP_FRAME_HEIGHT: codec.height,
            cv2.CAP_PROP_FPS: rate,
            cv2.CAP_PROP_FRAME_COUNT: self._stream.frames or round(seconds * rate),
            cv2.CAP_PROP_POS_MSEC: self._second() * 1000,
        }[setting]

    def set(self, setting: int, value: float) -> bool:
        if not self._is_open or (setting, value) != _LEAVE_PACKED:
            return False
        self._coming = (bytes(packet) for packet in self._container.demux(self._stream) if packet.size)
        return True

    def release(self) -> None:
        if self._is_open:
            self._container.close()
            self._is_open = False

    def _frames(self) -> Iterator[av.VideoFrame | None]:
        """None for a damaged one, after which there may be more."""
        for packet in self._container.demux(self._stream):
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                yield None

    def _second(self) -> float:
        frame = self._grabbed
        if not isinstance(frame, av.VideoFrame) or frame.pts is None or frame.time_base is None:
            return 0
        return float((frame.pts - (self._stream.start_time or 0)) * frame.time_base)
