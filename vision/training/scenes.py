"""Throws of rendered dice on a table."""

import cmath
import itertools
import math
import random
from dataclasses import dataclass, replace
from random import uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.render.paint import lay, lay_shadow
from adrenatray.vision.solids import spin
from adrenatray.vision.training.chance import chance
from adrenatray.vision.training.dice import Painted


@dataclass(frozen=True)
class Placed:
    die: Painted
    at: complex
    edge: float

    @property
    def size(self) -> float:
        return self.edge * self.die.sprite.size

    @property
    def reach(self) -> float:
        return self.edge / 2 * self.die.cut.reach


class Throw:
    """Dice that share a table: they may touch and hide each other, but never pass through each other."""

    def __init__(self, first: Painted, at: complex, size: float) -> None:
        self.roll = uniform(0, 360)
        self.dice = [Placed(first, at, size / first.sprite.size)]
        self._beneath: list[Placed] = []
        self._turn = cmath.exp(-1j * math.radians(self.roll))
        self._squash = math.cos(first.tilt)

    def rotation(self, placed: Placed) -> Array:
        """From a die's axes to the picture's."""
        return np.asarray(spin(-math.radians(self.roll)) @ placed.die.seen)

    def add(self, die: Painted, at: complex, edge: float) -> bool:
        placed = Placed(die, at, edge)
        outline = self._footprint(placed)
        if any(cv2.rotatedRectangleIntersection(outline, self._footprint(other))[0] for other in self.dice):
            return False
        hidden = any(abs(at - other.at) < 0.72 * edge for other in self.dice)
        if not hidden:
            self.dice.append(placed)
        return not hidden

    def add_beside(self, die: Painted, neighbour: Placed) -> None:
        """Slide a die away from its neighbour until it fits."""
        heading = cmath.exp(1j * (neighbour.die.yaw + random.randrange(4) * math.pi / 2 + random.gauss(0, 0.35)))
        step = complex(heading.real, heading.imag * self._squash) * self._turn * neighbour.edge
        start = 1 if chance(0.6) else uniform(1.1, 1.8)
        for slide in range(6):
            if self.add(die, neighbour.at + step * (start + 0.08 * slide), neighbour.edge):
                return

    def stack(self, lower: Painted) -> Placed:
        """Slip a die under the first one. It is not among `dice`, since nobody can read it."""
        top = self.dice[0]
        at = top.at + cmath.rect(uniform(0.3, 0.6) * top.edge, uniform(0, math.tau))
        self._beneath = [Placed(lower, at, top.edge * uniform(0.9, 1))]
        return self._beneath[0]

    def move(self, by: complex) -> None:
        for layer in (self.dice, self._beneath):
            layer[:] = [replace(placed, at=placed.at + by) for placed in layer]

    def draw(self, picture: Array) -> None:
        for layer, draw in itertools.product((self._beneath, self.dice), (lay_shadow, lay)):
            for placed in sorted(layer, key=lambda placed: (placed.at / self._turn).imag):
                draw(picture, placed.die.sprite, placed.at.real, placed.at.imag, placed.edge, self.roll)

    def _footprint(self, placed: Placed) -> tuple[tuple[float, float], tuple[float, float], float]:
        at = placed.at / self._turn
        return (at.real, at.imag / self._squash), (placed.edge * 0.95,) * 2, math.degrees(placed.die.yaw)
