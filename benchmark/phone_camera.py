"""A phone's browser as the camera, against a wired stream of the same throws."""

import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from adrenatray.vision.markup import jpeg
from adrenatray.vision.pixels import Array
from adrenatray.vision.simulated import SimulatedCamera
from benchmark.reading import DICE, THROWN
from tests.rigs.phone_camera import FPS, camera_link, phone_with, write_clip
from tests.rigs.server import Server

THROWS = 12
_MARK_PX = 4  # a corner of each frame says whether the dice have stopped: too small to count as movement
_NOTE_STOPS = """() => {
  window.stops = [];
  const pen = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("2d");
  let was = true;
  view.requestVideoFrameCallback(function look(_, { captureTime }) {
    view.requestVideoFrameCallback(look);
    pen.drawImage(view, 0, 0, 2, 2, 0, 0, 1, 1);
    const has = pen.getImageData(0, 0, 1, 1).data[1] > 128;
    if (has && !was) stops.push((performance.timeOrigin + captureTime) / 1000);
    was = has;
  });
}"""


def one_throw() -> Iterator[tuple[Array, bool]]:
    """It begins and ends with an empty tray, so that it can be looped."""
    camera = SimulatedCamera(5, 1280, 720)
    camera.free_at = 1.5
    camera.throw(DICE[2:10])
    stop = camera.stopped_at
    camera.free_at += 3
    camera.sweep()
    for number in range(int((camera.free_at + 0.5) * FPS)):
        frame = camera.frame(number / FPS).copy()
        has_stopped = stop <= number / FPS < stop + 1
        frame[:_MARK_PX, :_MARK_PX] = 255 if has_stopped else 0
        yield frame, has_stopped


def results(server: Server) -> list[float]:
    times = []
    with connect(f"ws://127.0.0.1:{server.port}/api/live", proxy=None) as screen:
        for _ in range(THROWS):
            while THROWN not in screen.recv(30):
                pass
            times.append(time.time())
            server.do("drop_loose")
            while THROWN in (screen.recv(20) or THROWN):
                pass
    return times


def median_delay(stops: list[float], shown: list[float]) -> float:
    return statistics.median(min((at - stop for stop in stops), key=abs) for at in shown[1:])


def wired(frames: list[tuple[Array, bool]]) -> float:
    packed = [jpeg(frame, 92) for frame, _ in frames]
    first_still = [has_stopped for _, has_stopped in frames].index(True)
    stops = []

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("content-type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            began = time.time()
            for number in count():
                time.sleep(max(began + number / FPS - time.time(), 0))
                data = packed[number % len(packed)]
                if number % len(packed) == first_still:
                    stops.append(time.time())
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(data)
                try:
                    self.wfile.write(head + data + b"\r\n")
                except OSError:
                    return

        def log_message(self, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as stream:
        threading.Thread(target=stream.serve_forever, daemon=True).start()
        with closing(Server("serve", "--camera", f"http://127.0.0.1:{stream.server_port}/video")) as server:
            return median_delay(stops, results(server))


def by_phone(frames: list[tuple[Array, bool]], folder: Path) -> float:
    with closing(Server("serve")) as server, sync_playwright() as driver:
        server.do("camera.use_phone")
        _, phone = phone_with(driver, write_clip(folder / "throw.mjpeg", (frame for frame, _ in frames)))
        phone.goto(camera_link(server))
        phone.evaluate(_NOTE_STOPS)
        shown = results(server)
        return median_delay(phone.evaluate("stops"), shown)


def frames_while_still(still: list[Array], folder: Path, seconds: int = 10) -> float:
    with closing(Server("serve")) as server, sync_playwright() as driver:
        server.do("camera.use_phone")
        _, phone = phone_with(driver, write_clip(folder / "still.mjpeg", still))
        phone.goto(camera_link(server))
        phone.wait_for_timeout(5000)
        phone.evaluate("performance.clearResourceTimings()")
        phone.wait_for_timeout(seconds * 1000)
        return phone.evaluate("performance.getEntriesByType('resource').length") / seconds


def report() -> None:
    frames = list(one_throw())
    with tempfile.TemporaryDirectory() as folder:
        print(f"dice stop to screen, wired stream: median {wired(frames) * 1000:.0f} ms", flush=True)
        print(f"dice stop to screen, phone: median {by_phone(frames, Path(folder)) * 1000:.0f} ms", flush=True)
        still = [frame for frame, _ in frames[:FPS]]
        print(f"frames sent a second while the tray is still: {frames_while_still(still, Path(folder)):.1f}")
