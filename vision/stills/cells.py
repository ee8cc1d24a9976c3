"""The layout of the pose network's answers, which training and reading share."""

import numpy as np

from adrenatray.vision.pixels import CROP_PX, CROP_SPAN
from adrenatray.vision.solids import SOLIDS

ZOOM = 1.1  # its crop is this much closer than a kept one
DIE_PX = CROP_PX / CROP_SPAN * ZOOM
NO_DIE = 0  # among its shapes; then come the SOLIDS
SHAPES = 1 + len(SOLIDS)

# Of the die as a whole.
SHIFT = slice(0, 2)  # of its middle from the crop's, in die sizes
GROWTH = 2  # the logarithm of its size against the expected one
BODY = slice(3, 6)  # its colour
STACKED = 6  # a logit
FACTS = 7

# Of the side that each cell of the crop shows.
GRID = 8
WEIGHT = 0  # a logit: how near the cell is to the middle of a side that can be seen well
ON_TOP = 1  # a logit, from light and shadow alone
TO_MIDDLE = slice(2, 4)  # of that side, in die sizes
LEAN = slice(4, 6)  # the x and y of its normal
TURN = {1: slice(6, 8), 3: slice(8, 10), 4: slice(10, 12), 5: slice(12, 14)}  # as a unit number to the power of `turns`
CHANNELS = 14

_STEPS = ((np.arange(GRID) + 0.5) / GRID - 0.5) * CROP_PX / DIE_PX
PLACES = (_STEPS + 1j * _STEPS[:, None]).ravel()  # of the cells from the crop's middle, in die sizes
