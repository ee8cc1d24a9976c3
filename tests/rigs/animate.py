"""Makes the README's pictures, all of the demo's first attack: a film of the display, and the other screens."""

import io
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import sync_playwright

from adrenatray.app.games import GAMES
from tests.conftest import ROOT, chromium
from tests.rigs.board import Board
from tests.rigs.server import Server, until

_PICTURES = ROOT / "docs" / "pictures"
_YUKA = "s1"
_FILM_SCALE = 0.625
_FRAME_MS = 100
_SETTLED_MS = 1500  # every die has landed and every Walker fallen, and a banner is still up
_MOVE_ON = "(ms) => document.getAnimations().forEach((each) => { each.currentTime += ms; })"
_KEEP_THE_FALLEN = """() => {
    const remove = Element.prototype.remove;
    Element.prototype.remove = function () { if (!this.matches(".fallen")) remove.call(this); };
}"""
_QUALITY = 88
_HAS_ITS_PICTURE = "[...document.querySelectorAll('#live')].every((live) => live.naturalWidth)"
_SMOOTHING = 4  # the dial's round edge is drawn so many times too large


def open_page(browser, url, width, height, scale):
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
    page.goto(url)
    page.wait_for_selector("body[data-link=up]")
    return page


def shot(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


class Film:
    """Of one page. Its animations move only when they are told to, so a busy computer drops no frame."""

    def __init__(self, page):
        self.frames, self.lengths = [], []
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def add(self, frame, ms):
        self.frames.append(frame)
        self.lengths.append(ms)

    def show(self, selector, held_ms, moving_frames=0):
        self._page.wait_for_selector(selector)
        for _ in range(moving_frames):
            self._page.evaluate(_MOVE_ON, _FRAME_MS)
            self.add(shot(self._page), _FRAME_MS)
        self._page.evaluate(_MOVE_ON, _SETTLED_MS)
        self.add(shot(self._page), held_ms)

    def show_in_the_tray(self, place, jpegs):
        """The camera's frames, laid where the page shows them."""
        left, top, width, height = (round(place[each] * _FILM_SCALE) for each in ("x", "y", "width", "height"))
        page = self.frames[-1]
        for jpeg in jpegs:
            tray = ImageOps.contain(Image.open(io.BytesIO(jpeg)), (width, height))
            frame = page.copy()
            frame.paste(tray, (left + (width - tray.width) // 2, top + (height - tray.height) // 2))
            self.add(frame, _FRAME_MS)


def throw(server):
    """The camera's frames, until the dice have been read."""
    thrown = len(server.table["roll"]["throws"])
    server.do("demo.throw")
    jpegs = []
    while len(server.table["roll"]["throws"]) == thrown:
        due = time.monotonic() + _FRAME_MS / 1000
        jpegs.append(server.gm.get("/api/live-tray").content)
        time.sleep(max(due - time.monotonic(), 0))
    return list(dict.fromkeys(jpegs))


def film_the_display(browser):
    with (
        closing(Server("demo")) as server,
        closing(open_page(browser, f"{server.url}/table", 1280, 720, _FILM_SCALE)) as page,
    ):
        page.add_style_tag(content="#switches, #demo-strip { display: none } #horde .figure { animation: none }")
        page.evaluate(_KEEP_THE_FALLEN)  # or a timer takes them away before they have been filmed
        film = Film(page)
        film.show("#horde", 1500)
        server.do("demo.dial", who=_YUKA, act="press")
        page.wait_for_selector("#live")
        until(lambda: page.evaluate(_HAS_ITS_PICTURE))
        film.show("#live", 1000)
        place = page.locator("#live").bounding_box()
        film.show_in_the_tray(place, throw(server))
        film.show(".piles .die", 1800, moving_frames=2)
        throw(server)
        film.show(".offers li:first-child.showing", 1600)
        server.do("demo.dial", who=_YUKA, act="turn", clicks=1)
        film.show(".offers li:last-child.showing", 1600)
        server.do("demo.dial", who=_YUKA, act="press")
        film.show("#result", 3000, moving_frames=12)
    save_film(film.frames, film.lengths)


def save_film(frames, lengths):
    samples = frames[:: len(frames) // 6]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, number * frame.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=50)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(_PICTURES / "display.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


def photograph_the_screens(browser):
    with closing(Server("demo")) as server:
        server.do("claim", who=_YUKA)
        for _ in GAMES["chronicles"].demo_throws:
            throw(server)
        server.do("choose", roll=server.table["roll"]["id"], choice=1)
        for name, path, *size in (("gm", "/", 1440, 900, 1), ("phone", f"/phone?who={_YUKA}", 390, 844, 1)):
            with closing(open_page(browser, server.url + path, *size)) as page:
                page.add_style_tag(content="#demo-strip { display: none }")
                until(lambda page=page: page.evaluate(_HAS_ITS_PICTURE))
                shot(page).save(_PICTURES / f"{name}.webp", quality=_QUALITY, method=6)


def photograph_a_dial(folder):
    """The demo has no ports, so the real firmware joins a table that is given the demo's steps and dice."""
    game = GAMES["chronicles"]
    with (
        closing(Board(1, port=folder / "port")) as board,
        closing(Server("serve", "--no-bluetooth", "--dial-port", folder / "port")) as server,
    ):
        for step in game.demo:
            server.do(step.name, **step.args)
        until(lambda: board.shown[0] == "Whose dial?")
        server.do("dials.give", dial_id=board.id, owners=[_YUKA])
        server.do("claim", who=_YUKA)
        for handful in game.demo_throws:
            dice = [{"kind": kind, "face": face} for kind, faces in handful.items() for face in faces]
            server.do("throw", thrown={"dice": dice})
        server.do("choose", roll=server.table["roll"]["id"], choice=1)
        until(lambda: board.shown[1] == "Force 1")
        screen = Image.fromarray(board.picture())
    disc = Image.new("L", (screen.width * _SMOOTHING, screen.height * _SMOOTHING))
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), fill=255)
    screen.putalpha(disc.reduce(_SMOOTHING))
    screen.save(_PICTURES / "dial.png", optimize=True)


def main():
    with sync_playwright() as playwright, closing(chromium(playwright)) as browser:
        film_the_display(browser)
        photograph_the_screens(browser)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ADRENATRAY_DATA"] = folder
        photograph_a_dial(Path(folder))


if __name__ == "__main__":
    main()
