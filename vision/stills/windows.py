"""Cuts the side of a die out of a picture, turned to face the reader."""

import numpy as np

from adrenatray.vision.pixels import Array, warp
from adrenatray.vision.solids import Window
from adrenatray.vision.stills.marks import FACE_PX


def cut_window(picture: Array, middle: complex, frame: Array, reach: float, window: Window) -> Array:
    """`middle` is the side's printed middle, and `reach` its die's, both in pixels."""
    across = complex(frame[0, 0], frame[1, 0]) * reach
    down = complex(frame[0, 1], frame[1, 1]) * reach
    cos, sin = np.cos(window.turn) * window.half, np.sin(window.turn) * window.half
    return warp(picture, middle + down * window.below, across * cos + down * sin, down * cos - across * sin, FACE_PX)
