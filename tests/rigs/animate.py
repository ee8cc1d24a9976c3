"""Films the demo's table display for the README."""

import io
import time
from contextlib import closing
from itertools import pairwise

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.conftest import ROOT, chromium
from tests.rigs.server import Server

_LONGEST_FRAME_MS = 400


def main():
    frames, times = [], []
    with closing(Server("demo")) as server, sync_playwright() as playwright:
        browser = chromium(playwright)
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=0.625)
        page.goto(f"{server.url}/table")
        page.wait_for_selector("body[data-link=up]")
        page.add_style_tag(content="#switches { display: none } #horde .figure { animation: none }")

        def film(seconds, after=lambda: True):
            end = None
            while end is None or time.monotonic() < end:
                frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
                times.append(time.monotonic())
                if end is None and after():
                    end = time.monotonic() + seconds

        film(1.5)
        server.do("demo.dial", who="s1", act="press")
        film(1)
        while not page.locator(".offers li").count():
            thrown = len(server.table["roll"]["throws"])
            server.do("demo.throw")
            film(1.5, after=lambda thrown=thrown: len(server.table["roll"]["throws"]) > thrown)
        for _ in range(2):
            server.do("demo.dial", who="s1", act="turn", clicks=1)
            film(1.2)
        server.do("demo.dial", who="s1", act="press")
        film(3)

    lengths = [min(round(1000 * (later - at)), _LONGEST_FRAME_MS) for at, later in pairwise(times)]
    samples = frames[:: len(frames) // 6]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, number * frame.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=50)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames[:-1])
    first.save(ROOT / "docs/pictures/display.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    main()
