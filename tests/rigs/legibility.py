"""Looks at a page at each size, as a reader would."""

from pathlib import Path

_FAULTS = Path(__file__).with_suffix(".js").read_text("utf-8")
_DRAWN = "async () => { await document.fonts.ready; dispatchEvent(new Event('resize')) }"
PHONES = [(390, 844), (360, 740)]
LAPTOPS = [(1366, 768), (1280, 720), (1120, 700)]
TABLET = (820, 1180)
TV = (1920, 1080)


class Proofreader:
    def __init__(self, page):
        self.page = page
        self._menus_seen = ""

    def faults(self):
        self.page.evaluate(_DRAWN)
        found = self.page.evaluate(_FAULTS, self._menus_seen)
        self._menus_seen = found["seen"]
        return found["faults"]

    def faults_at(self, sizes):
        found = []
        for width, height in sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            found += [f"at {width}: {fault}" for fault in self.faults()]
        return found
