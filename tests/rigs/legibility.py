"""Looks at a page at each size, as a reader would."""

from pathlib import Path

_FAULTS = Path(__file__).with_suffix(".js").read_text("utf-8").partition("\n")[2]
_DRAWN = "() => document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
PHONES = [(390, 844), (360, 740)]
LAPTOPS = [(1366, 768), (1280, 720), (1120, 700)]
TABLET = (820, 1180)
TV = (1920, 1080)


def faults(page):
    page.evaluate(_DRAWN)
    return page.evaluate(_FAULTS)


def faults_at(page, sizes):
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"at {width}: {fault}" for fault in faults(page)]
    return found
