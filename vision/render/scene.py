"""The simulated tray at any moment: where each die and hand is, drawn."""

import cmath
import itertools
import math
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from adrenatray.core.dice import FACES
from adrenatray.vision.pixels import Array
from adrenatray.vision.render import props
from adrenatray.vision.render.paint import Sprite, lay, lay_shadow

_ACROSS_THE_PICTURE = 36  # degrees between the views of dice in opposite corners
_TILT_STEP = 8
_SHOWN_TUMBLING = {shape: ([face for face in faces if face] * 2)[:6] for shape, faces in FACES.items()}


@dataclass(frozen=True, eq=False)
class Prop:
    """One die, lying one way."""

    colour: str
    face: int
    shape: str = "d6"
    icons: bool = False
    mishap: str = ""  # "cocked", "stacked", "glare", "edge" or "hidden" (under a waiting hand)
    at: complex = 0
    yaw: int = 0


class Gait(Enum):
    TUMBLES = auto()
    SLIDES = auto()
    PUSHED = auto()  # by a hand, at an even speed


@dataclass(eq=False)
class Stay:
    """A die's way to its place, and its time there."""

    prop: Prop
    origin: complex
    leaves: float  # from the origin
    lands: float
    gait: Gait = Gait.TUMBLES
    gone: float = math.inf


@dataclass
class Reach:
    """A hand's way through the picture: where its fingers are, and when."""

    skin: tuple[int, int, int]
    way: list[tuple[float, complex]]

    @property
    def end(self) -> float:
        return self.way[-1][0]


class TrayScene:
    def __init__(self, width: int, height: int, tilt: float = 0) -> None:
        self.size = complex(width, height)
        self._tilt = tilt
        self.die_px = height / 12.5
        self.stays: list[Stay] = []
        self.reaches: list[Reach] = []
        self._empty = props.tray(width, height)
        self._drawn: tuple[list[Stay], Array] = [], self._empty

    def picture(self, now: float) -> Array:
        self.stays = [stay for stay in self.stays if stay.gone > now]
        self.reaches = [reach for reach in self.reaches if reach.end > now]
        resting = [stay for stay in self.stays if stay.lands <= now]
        if resting != self._drawn[0]:
            self._drawn = resting, self._empty.copy()
            self._draw(self._drawn[1], resting, now)
        picture = self._drawn[1].copy()
        self._draw(picture, [stay for stay in self.stays if stay.leaves <= now < stay.lands], now)
        for reach in self.reaches:
            times, places = zip(*reach.way, strict=True)
            if times[0] <= now:
                props.draw_hand(picture, complex(np.interp(now, times, places)), self.die_px, reach.skin)
        return picture

    def _draw(self, picture: Array, stays: list[Stay], now: float) -> None:
        for on_top, draw in itertools.product((False, True), (lay_shadow, lay)):
            for stay in (stay for stay in stays if (stay.prop.mishap == "stacked") == on_top):
                sprite, at, roll = self._look(stay, now)
                left, top = (max(int(side - 2 * self.die_px), 0) for side in (at.real, at.imag))
                patch = picture[top : top + int(4 * self.die_px), left : left + int(4 * self.die_px)]
                if patch.size:
                    fine = patch.astype(np.float32) / 255
                    draw(fine, sprite, at.real - left, at.imag - top, self.die_px, roll)
                    patch[:] = cv2.convertScaleAbs(fine, alpha=255)

    def _look(self, stay: Stay, now: float) -> tuple[Sprite, complex, float]:
        die = stay.prop
        left = max((stay.lands - now) / (stay.lands - stay.leaves), 0)
        leaning = (die.at - self.size / 2) / abs(self.size) * _ACROSS_THE_PICTURE - 1j * self._tilt
        roll = -90 - math.degrees(cmath.phase(leaning))  # the side that shows is the one towards the lens
        at = die.at + (stay.origin - die.at) * (left if stay.gait is Gait.PUSHED else left**2)
        if left and stay.gait is Gait.TUMBLES:
            turn = int(left * 9) + die.yaw
            face = _SHOWN_TUMBLING[die.shape][turn % 6]
            return props.die(die.colour, die.shape, die.icons, face, turn % 3, 0, 35), at, roll + 500 * left
        tilt = _TILT_STEP * round(abs(leaning) / _TILT_STEP)
        lean = 38 if die.mishap == "cocked" else 0
        glare = die.mishap == "glare"
        return props.die(die.colour, die.shape, die.icons, die.face, die.yaw, tilt, lean, glare), at, roll
