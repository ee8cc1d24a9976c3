"""A camera's stream, filmed beforehand. Rendering it meanwhile would take one of the cores that are being measured."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple

from websockets.sync.client import connect

from adrenatray.vision.markup import jpeg
from adrenatray.vision.pixels import Array
from adrenatray.vision.simulated import Prop, SimulatedCamera
from tests.rigs.server import Server, until

FPS = 30
DICE = [Prop(colour, face) for colour in ("white", "black") for face in range(1, 7)]
_THROWN = 'id="unclaimed"'
_EMPTY_S = 0.5  # before a throw
_LYING_S = 1  # after it


class Frame(NamedTuple):
    picture: Array
    stopped_s: float | None = None  # for how long the dice of a throw have been at rest


def still_tray() -> Iterator[Frame]:
    camera = SimulatedCamera(5, 1280, 720)
    return (Frame(camera.frame(number / FPS)) for number in range(FPS))


def throws(how_many: int) -> Iterator[Frame]:
    """Of eight dice each. It begins and ends with an empty tray, so that it can be looped."""
    camera = SimulatedCamera(5, 1280, 720)
    seconds = (number / FPS for number in count())
    for _ in range(how_many):
        camera.free_at += _EMPTY_S
        camera.throw(DICE[2:10])
        stop = camera.stopped_at
        camera.free_at += _LYING_S
        camera.sweep()
        while (now := next(seconds)) < camera.free_at + 1 / FPS:
            yield Frame(camera.frame(now), now - stop if stop <= now < stop + _LYING_S else None)


class _Packed(NamedTuple):
    part: bytes
    stopped_s: float | None


class Stream:
    """MJPEG over HTTP, on loopback. It shows a still tray, except while it is playing something else."""

    def __init__(self) -> None:
        self.stops: list[float] = []  # when each throw's dice came to rest
        self._still = pack(still_tray())
        self._coming: Iterator[_Packed] = iter(())
        stream = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response(200)
                self.send_header("content-type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                for part in stream._in_time():
                    try:
                        self.wfile.write(part)
                    except OSError:
                        return

            def log_message(self, *args: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def play(self, film: Sequence[_Packed]) -> None:
        self._coming = iter(film)

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _in_time(self) -> Iterator[bytes]:
        began = time.time()
        was_at_rest = False
        for number in count():
            due = began + number / FPS
            time.sleep(max(due - time.time(), 0))
            frame = next(self._coming, self._still[number % len(self._still)])
            if frame.stopped_s is not None and not was_at_rest:
                self.stops.append(due - frame.stopped_s)
            was_at_rest = frame.stopped_s is not None
            yield frame.part


def pack(frames: Iterable[Frame]) -> list[_Packed]:
    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
    jpegs = ((jpeg(frame.picture), frame.stopped_s) for frame in frames)
    return [_Packed(head % len(data) + data + b"\r\n", stopped_s) for data, stopped_s in jpegs]


def until_watching(server: Server) -> None:
    until(lambda: "data-ready" in server.gm.get("/camera").text)


def delays(stops: Sequence[float], shown: Sequence[float]) -> list[float]:
    return [min((at - stop for stop in stops), key=abs) for at in shown]


def results(server: Server, how_many: int) -> list[float]:
    """When each of the next throws is sent to the GM's page."""
    times = []
    with connect(f"ws://127.0.0.1:{server.port}/api/live", proxy=None) as page:
        for _ in range(how_many):
            deadline = time.monotonic() + 30
            while _THROWN not in page.recv(max(deadline - time.monotonic(), 0)):
                pass
            times.append(time.time())
            server.do("drop_loose")
            while _THROWN in (page.recv(20) or _THROWN):
                pass
    return times
