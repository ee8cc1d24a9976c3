"""Cameras and files that misbehave."""

import asyncio
import socketserver
import sys
import threading
import time
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import av
import cv2
import numpy as np
import pytest

from adrenatray.core.errors import BadInput
from adrenatray.vision import cameras
from adrenatray.vision.cameras import feed, finding, video
from tests.rigs.loops import run_apart
from tests.rigs.phone_app import PhoneApp
from tests.rigs.server import adrenatray

YUYV = cv2.VideoWriter.fourcc(*"YUYV")


class Webcam:
    """Takes its settings as OpenCV's backends do (cap_dshow.cpp and cap_v4l.cpp)."""

    def __init__(self, index, backend):
        self.backend, self.grabs = backend, 0
        self.settings = {cv2.CAP_PROP_FOURCC: YUYV}
        self.picture = lambda: np.full((4, 4, 3), self.grabs % 256, np.uint8)

    def set(self, key, value):
        self.settings[key] = value
        if self.backend == cv2.CAP_DSHOW and key != cv2.CAP_PROP_FOURCC:
            self.settings[cv2.CAP_PROP_FOURCC] = YUYV
        if self.backend == cv2.CAP_V4L2 and key == cv2.CAP_PROP_FPS and self.settings[cv2.CAP_PROP_FOURCC] == YUYV:
            self.settings[key] = 10

    def get(self, key):
        return self.settings[key]

    def isOpened(self):
        return True

    def grab(self):
        self.grabs += 1  # and at once, as DirectShow's does
        return True

    def retrieve(self):
        picture = self.picture()
        return picture is not None, picture

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch):
    def webcam(backend=cv2.CAP_DSHOW):
        device = Webcam(0, backend)
        monkeypatch.setattr(finding, "_BACKEND", backend)
        monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
        monkeypatch.setattr(finding, "enumerate_cameras", lambda _: [SimpleNamespace(name="Cam", index=0)])
        camera = cameras.open_camera("Cam")
        return device, camera, camera.frames(threading.Event(), threading.Event())

    return webcam


@pytest.mark.parametrize("backend", [cv2.CAP_DSHOW, cv2.CAP_V4L2], ids=["DirectShow", "V4L2"])
def test_each_backend_ends_up_with_mjpg_at_30_and_says_so(webcam, backend):
    device, camera, frames = webcam(backend)
    with closing(frames):
        said = next(said for _ in islice(frames, 200) if "a second" in (said := str(camera.obtained)))
    assert said.startswith("1280×720 MJPG, ")
    assert device.settings[cv2.CAP_PROP_FPS] == 30


def test_a_grab_that_never_waits_is_not_spun_on(webcam):
    began = time.monotonic()
    device, _, frames = webcam()
    with closing(frames):
        list(islice(frames, 35))
    assert device.grabs < 500 * (time.monotonic() - began)


@pytest.mark.parametrize(
    ("picture", "cause"), [(None, "stopped sending"), (np.zeros((4, 4, 3), np.uint8), "stuck on one picture")]
)
def test_a_camera_that_stalls_without_failing_is_noticed(webcam, monkeypatch, picture, cause):
    monkeypatch.setattr(feed, "_SILENCE_S", 0.3 if picture is None else 60)
    monkeypatch.setattr(feed, "_SAME_PICTURE_S", 0.3)
    device, _, frames = webcam()
    device.picture = lambda: picture
    with pytest.raises(cameras.CameraLost, match=cause):
        list(frames)


def test_a_camera_plugged_into_a_mac_is_listed_once_the_main_threads_run_loop_has_turned(monkeypatch):
    listed = []
    loop_thread = []

    def run_until(date):
        if threading.current_thread() in loop_thread:
            listed[:] = [SimpleNamespace(name="Tray cam", index=0)]

    foundation = SimpleNamespace(
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: SimpleNamespace(runUntilDate_=run_until)),
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", foundation)
    monkeypatch.setattr(finding, "_BACKEND", cv2.CAP_AVFOUNDATION)
    monkeypatch.setattr(finding, "enumerate_cameras", lambda _: listed)

    async def main():
        loop_thread.append(threading.current_thread())
        before = await asyncio.to_thread(cameras.usb_cameras)
        hearing = asyncio.create_task(cameras.keep_hearing_of_cameras())
        await asyncio.sleep(0)
        hearing.cancel()
        return before, await asyncio.to_thread(cameras.usb_cameras)

    assert run_apart(main()) == ({}, {"Tray cam": 0})


def lose_ffmpeg(monkeypatch):
    """As OpenCV's wheels are on Intel Macs and on Windows on ARM."""
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_, closed=cv2.VideoCapture: closed())


@pytest.fixture(params=["OpenCV", "PyAV"])
def either_ffmpeg(request, monkeypatch):
    if request.param == "PyAV":
        lose_ffmpeg(monkeypatch)


def first_frame(address):
    with closing(cameras.open_camera(address).frames(threading.Event(), threading.Event())) as frames:
        return next(frames)[1]


def test_a_phone_apps_bare_address_finds_its_stream(either_ffmpeg):
    with closing(PhoneApp()) as phone:
        assert first_frame(phone.url.rpartition("@")[2].removesuffix("/video")).shape == (540, 960, 3)


def test_a_wrong_address_or_password_is_named_as_such(either_ffmpeg):
    with closing(PhoneApp(password="hunter2")) as phone:
        assert first_frame(phone.url).shape == (540, 960, 3)
        mistakes = {
            phone.url.replace("hunter2", "hunter3"): "refuses that user name or password",
            phone.url.replace("hunter2", "hunter3").removesuffix("/video"): "refuses that user name or password",
            phone.url.replace("me:hunter2@", ""): "wants a user name and password",
            phone.url.replace("/video", "/vidoe"): "no video at that address",
            phone.url.replace("http:", "https:"): "not as that kind of stream",
            "http://127.0.0.1:port/video": "is not an address",
        }
        for address, cause in mistakes.items():
            with pytest.raises(cameras.CameraLost, match=cause) as refusal:
                first_frame(address)
            assert "hunter" not in str(refusal.value)
        phone.up = False
        with pytest.raises(cameras.CameraLost, match="busy or not sending"):
            first_frame(phone.url)
    with pytest.raises(cameras.CameraLost, match="refuses the connection"):
        first_frame(phone.url)


def test_an_rtsp_camera_that_wants_a_password_says_so():
    class Locked(socketserver.StreamRequestHandler):
        def handle(self):
            while self.rfile.readline().strip():
                pass
            self.wfile.write(b"RTSP/1.0 401 Unauthorized\r\nCSeq: 1\r\n\r\n")

    with socketserver.TCPServer(("127.0.0.1", 0), Locked) as camera:
        threading.Thread(target=camera.serve_forever, daemon=True).start()
        with pytest.raises(cameras.CameraLost, match="wants a user name and password: give them as rtsp://"):
            first_frame(f"rtsp://127.0.0.1:{camera.server_address[1]}/live")
        camera.shutdown()


def test_pyav_gives_the_pictures_and_times_that_opencv_does_of_a_phones_upright_video(tmp_path, monkeypatch):
    path = tmp_path / "upright.mp4"
    with av.open(path, "w") as file:
        stream = file.add_stream("mpeg4", 15, width=160, height=120)
        stream.set_display_rotation(-90)
        for number in range(10):
            picture = np.zeros((120, 160, 3), np.uint8)
            picture[:40, : 20 + 10 * number] = (255, 128, 0)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        file.mux(stream.encode())
    by_opencv = list(cameras.Recording(path).as_fast_as_possible())
    lose_ffmpeg(monkeypatch)
    by_pyav = list(cameras.Recording(path).as_fast_as_possible())
    assert by_opencv[0][1].shape == (160, 120, 3)
    for (second, picture), (wanted_second, wanted) in zip(by_pyav, by_opencv, strict=True):
        assert second == pytest.approx(wanted_second)
        assert cv2.absdiff(picture, wanted).mean() < 2


def test_with_no_ffmpeg_at_all_that_is_what_is_said(monkeypatch):
    lose_ffmpeg(monkeypatch)
    monkeypatch.setattr(video, "find_spec", lambda name: None)
    with closing(PhoneApp()) as phone, pytest.raises(cameras.CameraLost, match="neither FFmpeg nor PyAV"):
        first_frame(phone.url)


def recorded(path, codec):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 15, (160, 120))
    for number in range(90):
        writer.write(np.random.default_rng(number).integers(90, 110, (120, 160, 3), np.uint8))
    writer.release()
    return path.read_bytes()


def read_through(path):
    return len(list(cameras.Recording(path).as_fast_as_possible()))


@pytest.mark.parametrize(("suffix", "codec"), [("avi", "MJPG"), ("mkv", "mp4v"), ("mp4", "mp4v")])
def test_a_file_that_is_cut_short_or_damaged_says_so(either_ffmpeg, tmp_path, suffix, codec):
    path = tmp_path / f"throws.{suffix}"
    whole = recorded(path, codec)
    assert read_through(path) == 90
    third = len(whole) // 3
    for spoiled in (whole[: 2 * third], whole[:third] + bytes(third) + whole[2 * third :]):
        path.write_bytes(spoiled)
        with pytest.raises(BadInput, match=r"cut short|damaged|not a video"):
            read_through(path)


def test_watch_exits_2_on_a_file_that_is_cut_short(tmp_path):
    path = tmp_path / "throws.avi"
    whole = recorded(path, "MJPG")
    path.write_bytes(whole[: len(whole) // 2])
    done = adrenatray("watch", path)
    assert (done.returncode, "cut short" in done.stderr) == (2, True)


def test_a_file_without_timestamps_says_so(tmp_path, monkeypatch):
    opened = cv2.VideoCapture

    class Untimed:
        def __init__(self, *args):
            self.read = opened(*args).read

        def get(self, key):
            return 0

    recorded(tmp_path / "throws.avi", "MJPG")
    monkeypatch.setattr(cv2, "VideoCapture", Untimed)
    with pytest.raises(BadInput, match="no timestamps"):
        read_through(tmp_path / "throws.avi")
