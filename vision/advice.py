"""Plain advice on a tray's picture."""

import statistics

import cv2
import numpy as np

from adrenatray.core.text.message import Message, worded
from adrenatray.vision.pixels import Array, shrink
from adrenatray.vision.reading import SeenDie

_SMALLEST_PX = 30
_STEEPEST_LEAN = 0.7  # the sine of the camera's tilt; up to here it is learned


def advice(picture: Array, dice: list[SeenDie]) -> list[Message]:
    grey = cv2.cvtColor(shrink(picture, min(320 / max(picture.shape), 1)), cv2.COLOR_BGR2GRAY)
    notes = []
    if np.percentile(grey, 99.5) < 60:
        notes.append(worded("Too dark: add a lamp."))
    if np.mean(grey > 250) > 0.12:
        notes.append(worded("Too bright or glaring: move the lamp to one side, or put paper over it."))
    if dice and (size := statistics.median(die.size for die in dice)) < _SMALLEST_PX:
        notes.append(
            worded("Dice too small ({size} px): bring the camera closer, until they span about 48.", size=round(size))
        )
    if dice and statistics.median(abs(die.lean) for die in dice) > _STEEPEST_LEAN:
        notes.append(worded("The camera sees the dice from the side: put it straight above the tray."))
    return notes
