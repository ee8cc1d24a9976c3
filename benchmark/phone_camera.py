"""A phone's browser as the camera, against a wired stream of the same throws."""

import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from adrenatray.vision.pixels import Array
from benchmark.stream import Frame, Stream, delays, pack, results, still_tray, throws, until_watching
from tests.rigs.phone_camera import camera_link, phone_with, write_clip
from tests.rigs.server import Server

THROWS = 3
_LOOPS = 4  # of the film, which is kept unpacked
_UNTIL_STILL_S = 3
_WATCHED_S = 5
_MARK_PX = 4  # a corner of each frame says whether the dice have stopped: too small to count as movement
_NOTE_STOPS = """() => {
  window.stops = [];
  const corner = new Uint8Array(16);
  let was = true;
  view.requestVideoFrameCallback(async function look(_, { captureTime }) {
    view.requestVideoFrameCallback(look);
    const frame = new VideoFrame(view);  // a canvas would convert the whole frame, and slow down what is measured
    await frame.copyTo(corner, { rect: { x: 0, y: 0, width: 2, height: 2 } });
    frame.close();
    const has = corner[0] > 128;
    if (has && !was) stops.push((performance.timeOrigin + captureTime) / 1000);
    was = has;
  });
}"""


def report() -> None:
    # Both are timed from the first frame of the dice at rest, since the phone's clip has no other clock.
    film = [frame if frame.stopped_s is None else frame._replace(stopped_s=0) for frame in throws(THROWS)]
    wired = _wired(film)
    print(f"dice at rest to screen, wired stream: median {wired * 1000:.0f} ms", flush=True)
    by_phone = _by_phone(film)
    print(f"dice at rest to screen, phone: median {by_phone * 1000:.0f} ms")
    print(f"a phone adds {(by_phone - wired) * 1000:.0f} ms (aim: 80 ms)", flush=True)
    print(f"frames sent a second while the tray is still: {_frames_while_still():.1f}")


def _wired(film: Sequence[Frame]) -> float:
    packed = pack(film)
    with closing(Stream()) as stream, closing(Server("serve", "--camera", stream.url, "--no-bluetooth")) as server:
        until_watching(server)
        stream.play(packed * _LOOPS)
        return statistics.median(delays(stream.stops, results(server, _LOOPS * THROWS)))


def _by_phone(film: Sequence[Frame]) -> float:
    with _phone_over(map(_marked, film)) as (server, phone):
        phone.evaluate(_NOTE_STOPS)
        _, *shown = results(server, _LOOPS * THROWS + 1)  # the first may have begun before the phone was looking
        return statistics.median(delays(phone.evaluate("stops"), shown))


def _frames_while_still() -> float:
    with _phone_over(frame.picture for frame in still_tray()) as (_, phone):
        phone.wait_for_timeout(_UNTIL_STILL_S * 1000)
        phone.evaluate("performance.clearResourceTimings()")
        phone.wait_for_timeout(_WATCHED_S * 1000)
        return phone.evaluate("performance.getEntriesByType('resource').length") / _WATCHED_S


@contextmanager
def _phone_over(pictures: Iterator[Array]) -> Iterator[tuple[Server, Page]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server("serve", "--no-bluetooth")) as server,
        sync_playwright() as driver,
    ):
        server.do("camera.use_phone")
        _, phone = phone_with(driver, write_clip(Path(folder, "clip.mjpeg"), pictures))
        phone.goto(camera_link(server))
        yield server, phone


def _marked(frame: Frame) -> Array:
    picture = frame.picture.copy()
    picture[:_MARK_PX, :_MARK_PX] = 0 if frame.stopped_s is None else 255
    return picture
