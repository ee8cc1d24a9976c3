"""Plain advice on a tray's picture."""

import statistics

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, shrink
from adrenatray.vision.reading import SeenDie

_SMALLEST_PX = 30


def advice(picture: Array, dice: list[SeenDie]) -> list[str]:
    grey = cv2.cvtColor(shrink(picture, min(320 / max(picture.shape), 1)), cv2.COLOR_BGR2GRAY)
    notes = []
    if np.percentile(grey, 99.5) < 60:
        notes.append("Too dark: add a lamp.")
    if np.mean(grey > 250) > 0.12:
        notes.append("Too bright or glaring: move the lamp to one side, or put paper over it.")
    if dice and (size := statistics.median(die.size for die in dice)) < _SMALLEST_PX:
        notes.append(f"Dice too small ({size:.0f} px): bring the camera closer, until they span about 48.")
    if dice and statistics.median(abs(die.lean) for die in dice) > 0.55:
        notes.append("The camera sees the dice from the side: put it straight above the tray.")
    return notes
