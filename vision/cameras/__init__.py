"""Where frames come from: USB cameras, streams and video files."""

from adrenatray.vision.cameras.feed import CameraLost
from adrenatray.vision.cameras.finding import (
    Camera,
    keep_hearing_of_cameras,
    open_camera,
    remembered_camera,
    stream_url,
    usb_cameras,
    without_password,
)
from adrenatray.vision.cameras.recording import Recording

__all__ = [
    "Camera",
    "CameraLost",
    "Recording",
    "keep_hearing_of_cameras",
    "open_camera",
    "remembered_camera",
    "stream_url",
    "usb_cameras",
    "without_password",
]
