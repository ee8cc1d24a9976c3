"""A frame made small, and how two of them differ."""

from functools import cached_property

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, shrink

_THUMBNAIL_PX = 224
_LOG = np.log(np.arange(256, dtype=np.float32) + 24)  # the offset keeps noise in the dark from counting
_LIGHT_PX = 15  # flicker, exposure hunting and soft shadows are all smooth over this span
_MOVED = 0.17  # in log brightness: well above a dim webcam's noise
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Thumbnail:
    def __init__(self, picture: Array) -> None:
        self.scale = _THUMBNAIL_PX / max(picture.shape)
        self.pixels = cv2.blur(shrink(picture, self.scale), (2, 2))

    @cached_property
    def detail(self) -> Array:
        """The picture without its light."""
        log = cv2.LUT(self.pixels, _LOG)
        return np.asarray(log - cv2.blur(log, (_LIGHT_PX, _LIGHT_PX)))

    def moved_since(self, old: "Thumbnail") -> Array:
        """A pixel may take any value that was next to it, which lets a hand-held camera tremble."""
        unmoved = cv2.inRange(self.detail, *old._bounds)
        return np.asarray(unmoved == 0, np.uint8)

    @cached_property
    def _bounds(self) -> tuple[Array, Array]:
        return cv2.erode(self.detail, _NEIGHBOURS) - _MOVED, cv2.dilate(self.detail, _NEIGHBOURS) + _MOVED


def disc(diameter: float) -> Array:
    side = max(round(diameter), 1) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
