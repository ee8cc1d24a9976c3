"""A phone over the tray: Chromium, whose fake camera plays a clip over and over."""

import re

import cv2

from tests.conftest import chromium
from tests.rigs.server import until

FPS = 30  # at which Chromium plays an .mjpeg file


def write_clip(path, frames):
    with path.open("wb") as file:
        for frame in frames:
            file.write(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 92])[1])
    return path


def camera_link(server):
    """On loopback, which the camera's port listens on too."""
    found = until(lambda: re.search(r"https://[^:/]+(:\d+/camera/[\w-]+)", server.gm.get("/camera").text))
    return f"https://127.0.0.1{found[1]}"


def phone_with(driver, clip):
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    browser = chromium(driver, *flags, f"--use-file-for-fake-video-capture={clip}")
    return browser, browser.new_page(viewport={"width": 360, "height": 740}, ignore_https_errors=True)
