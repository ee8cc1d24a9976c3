"""Judges, on thumbnails, whether the tray is still and whether a hand is over it."""

import math
from collections import deque
from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, shrink
from adrenatray.vision.reading import SeenDie

_THUMB_PX = 224
_LOOK_BACK_S = 0.06
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)  # the offset keeps noise in the dark from counting


class Thumb:
    def __init__(self, picture: Array, time: float) -> None:
        self.time, self.scale = time, min(_THUMB_PX / max(picture.shape), 1)
        self.log = cv2.LUT(cv2.blur(shrink(picture, self.scale), (2, 2)), _LOG)

    @cached_property
    def detail(self) -> Array:
        """Without the light: flicker, exposure hunting and soft shadows are all smooth across the picture."""
        return self.log - cv2.blur(self.log, (15, 15))

    def moved_since(self, old: "Thumb", leeway: int = 1) -> Array:
        """A pixel may take any value that was within `leeway` pixels of it, which lets a hand-held camera drift."""
        near = np.ones((2 * leeway + 1,) * 2, np.uint8)
        blue, green, red = cv2.split(
            cv2.max(self.detail - cv2.dilate(old.detail, near), cv2.erode(old.detail, near) - self.detail)
        )
        return np.asarray(cv2.max(blue, cv2.max(green, red)) > 0.17, np.uint8)

    def differs_from(self, scene: "Thumb") -> Array:
        """Where another thing lies, not just a shadow or another exposure."""
        ratio = self.log - scene.log
        ratio -= np.median(ratio[::6, ::6].reshape(-1, 3), axis=0)
        blue, green, red = cv2.split(ratio)
        light = (blue + green + red) / 3
        hue = cv2.max(np.abs(red - green), np.abs(red - blue))
        return np.asarray((hue > 0.13 + 0.2 * np.abs(light)) | (light > 0.3) | (light < -0.6), np.uint8)

    def discs(self, dice: Iterable[SeenDie], reach: float) -> Array:
        mask = np.zeros(self.log.shape[:2], np.uint8)
        for die in dice:
            centre = round(die.x * self.scale), round(die.y * self.scale)
            cv2.circle(mask, centre, max(round(die.size * reach * self.scale), 1), 1, -1)
        return mask

    def hands(self, scene: "Thumb", changed: Array, die_px: float, dice: list[SeenDie], lay: list[SeenDie]) -> Array:
        """Changes too thick and large to be dice that reach in from the picture's edge, other than where dice `lay`."""
        side = max(die_px * self.scale, 4)
        thick = cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((round(side * 0.45),) * 2, np.uint8))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(thick)
        found, edge, band = np.zeros_like(changed), self.discs(lay, 0.9) == 0, math.ceil(side)
        edge[band:-band, band:-band] = False
        for label in np.unique(labels[edge]):
            if label and stats[label, cv2.CC_STAT_AREA] > 3 * side * side:
                blob = (labels == label).astype(np.uint8)
                outline = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, _NEIGHBOURS) > 0
                # If the outline was sharper before, this is the place a hand has left.
                arrived = np.abs(self.detail[outline]).sum() > 0.8 * np.abs(scene.detail[outline]).sum()
                if arrived and not self._only(dice, blob, scene, side):
                    found |= blob
        return found

    def _only(self, dice: list[SeenDie], blob: Array, scene: "Thumb", side: float) -> bool:
        """Whether a blob is just dice, the colour they spill, and shadows: dark all over and too narrow for a hand."""
        rest = blob & ~self.discs(dice, 1.3)
        if np.array_equal(blob, rest):
            return False
        darker = (self.log - scene.log)[rest > 0].max(1) < -0.15
        broad = cv2.erode(np.asarray(rest, np.uint8), np.ones((round(side * 1.5),) * 2, np.uint8), borderValue=(0,))
        return bool(darker.size < 1.5 * side * side or (darker.mean() > 0.9 and not broad.any()))


class Recent:
    """Motion is judged against a moment ago rather than the last frame, so that the frame rate does not matter."""

    def __init__(self) -> None:
        self._thumbs: deque[Thumb] = deque()

    def before(self, thumb: Thumb) -> Thumb | None:
        while len(self._thumbs) > 1 and self._thumbs[1].time <= thumb.time - _LOOK_BACK_S:
            self._thumbs.popleft()
        self._thumbs.append(thumb)
        return self._thumbs[0] if self._thumbs[0].time <= thumb.time - _LOOK_BACK_S else None


def stirs(moved: Array) -> bool:
    """Whether anything moves, other than what only reaches in at the picture's edge."""
    if np.count_nonzero(moved) < 4:
        return False
    _, labels = cv2.connectedComponents(cv2.dilate(moved, np.ones((5, 5), np.uint8)))
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    band = max(min(moved.shape) // 6, 1)
    counted = moved & ~np.isin(labels, rim)
    counted[band:-band, band:-band] = moved[band:-band, band:-band]
    return int(np.count_nonzero(counted)) >= 4
