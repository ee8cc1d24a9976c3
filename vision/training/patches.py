"""The face network's examples: windows on the sides of dice, cut a little wrongly, as the reader cuts them."""

import math
import random
from dataclasses import dataclass
from random import uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import D4, D6, SOLIDS, Solid, Window, spin
from adrenatray.vision.stills import marks
from adrenatray.vision.stills.windows import cut_window
from adrenatray.vision.training.backdrops import draw_finger_over
from adrenatray.vision.training.chance import chance, log_uniform
from adrenatray.vision.training.printing import NO_SYMBOL, Marking
from adrenatray.vision.training.scenes import Throw
from adrenatray.vision.training.spoil import degrade, expose, vary
from adrenatray.vision.training.supplies import SYMBOLS, Supplies

NO_IDENTITY = -1
IDENTITIES = marks.MARKS + SYMBOLS * 4  # a symbol at each quarter turn is another
_SIDE_PX = 96
_STEEPEST = 0.45  # the least z of a side's normal
_STEEPEST_D4 = 0.26
_MOST_SIDES = 3
_FINEST = {"d4": 0.45, "d6": 0.68, "d8": 0.54, "d10": 0.48, "d12": 0.5, "d20": 0.4}  # against what pips can bear


@dataclass
class Patch:
    picture: Array
    solid: int
    mark: int
    identity: int = NO_IDENTITY

    def varied(self) -> "Patch":
        """In other colours, or as a negative."""
        picture = self.picture[..., np.random.permutation(3)]
        if self.mark != marks.UNREADABLE and chance(0.15):
            picture = 255 - picture
        return Patch(picture, self.solid, self.mark, self.identity)


@dataclass(frozen=True)
class RealSide:
    """The top of a real die, where the pose network found it."""

    picture: Array
    solid: Solid
    middle: complex
    frame: Array
    reach: float
    marking: Marking


def rendered(supplies: Supplies) -> list[Patch]:
    """Several windows on the sides of one die."""
    matching = supplies.dice.dice(0.24)
    die = random.choice(matching)
    solid = die.cut.solid
    size = uniform(52, 62) if solid is D6 else uniform(62, 78)
    picture = supplies.table_for(die, _SIDE_PX, size)
    throw = Throw(die, complex(_SIDE_PX, _SIDE_PX) / 2, size)
    if solid is D6 and chance(0.2):
        throw.add_beside(random.choice(matching), throw.dice[0])
    throw.draw(picture)
    placed = throw.dice[0]
    rotation = throw.rotation(placed)
    covered = solid is not D4 and chance(0.03)
    if covered:
        draw_finger_over(picture, placed.at + _seen(rotation[:, 2], placed.reach), size, uniform(-0.1, 0.12))
    elif chance(0.02):
        draw_finger_over(picture, placed.at, size, uniform(0.5, 0.7))
    has_pips = any(marks.pips(1) <= marking.mark <= marks.pips(6) for marking in die.markings)
    picture = degrade(expose(picture, size)[0], size * 0.9 if has_pips else size * _FINEST[solid.name])

    steepest = _STEEPEST_D4 if solid is D4 else _STEEPEST
    sides = [(at, frame) for at, top in enumerate(solid.tops) for frame in rotation @ top.frames]
    sides = [(at, frame) for at, frame in sides if frame[2, 2] > steepest]
    if covered or die.glared:
        sides = [(at, frame) for at, frame in sides if at == 0]
    sides.sort(key=lambda side: -side[1][2, 2] * uniform(0.6, 1))
    reach = size / solid.size(rotation)
    patches = []
    for at, frame in sides[:_MOST_SIDES]:
        middle = solid.middles(frame)
        seen = placed.at + _seen(middle, placed.reach) / (1 - middle[2] / die.distance)
        marking = Marking(marks.UNREADABLE) if covered or die.glared else die.markings[at]
        patches += _windows(picture, solid, seen, frame, reach, marking)
    if sides and chance(0.06):
        patches.append(_between_sides(picture, solid, placed.at, rotation, reach))
    return patches


def nothing(supplies: Supplies) -> list[Patch]:
    """As if a patch of the table had been taken for a die."""
    size = log_uniform(25, 110)
    picture = degrade(expose(supplies.backdrops.bare(_SIDE_PX, size), size)[0], size)
    solid = random.choice([D6, random.choice(SOLIDS)])
    patches = []
    for _ in range(2):
        middle = complex(uniform(0.3, 0.7), uniform(0.3, 0.7)) * _SIDE_PX
        window = Window(0, 0, uniform(0.1, 0.3))
        cut = cut_window(picture, middle, spin(uniform(0, math.tau)), _SIDE_PX, window)
        patches.append(Patch(cut, SOLIDS.index(solid), marks.UNREADABLE))
    return patches


def real(side: RealSide) -> list[Patch]:
    size = side.picture.shape[0] / 2
    picture = vary(side.picture, size if side.solid is D6 else size * _FINEST[side.solid.name])
    return _windows(picture, side.solid, side.middle, side.frame, side.reach, side.marking, slip=0.6)


def _windows(
    picture: Array, solid: Solid, middle: complex, frame: Array, reach: float, marking: Marking, slip: float = 1
) -> list[Patch]:
    """The upright window of a numeral, and sometimes another. Any window of pips or a symbol."""
    count = len(solid.windows)
    if marks.is_numeral(marking.mark):
        chosen = [marking.upright]
        if chance(0.55):
            chosen.append((marking.upright + random.randrange(1, count)) % count)
    else:
        chosen = [random.randrange(count) for _ in range(2 if solid is D6 else 1)]
        slip *= 1.3
    patches = []
    for window in chosen:
        cut = _slipped(picture, middle, frame, reach, solid.windows[window], slip)
        patches.append(Patch(cut, SOLIDS.index(solid), *_answers(marking, (window - marking.upright) % count, solid)))
    return patches


def _answers(marking: Marking, turns_off: int, solid: Solid) -> tuple[int, int]:
    """The mark, and the identity by which taught examples are matched."""
    if marks.is_numeral(marking.mark) and turns_off:
        return marks.TURNED, NO_IDENTITY
    if marking.mark == marks.UNREADABLE:
        return marks.UNREADABLE, NO_IDENTITY
    if marking.mark != marks.SYMBOL:
        return marking.mark, marking.mark
    if marking.symbol == NO_SYMBOL or (turns_off and len(solid.windows) != 4):
        return marks.SYMBOL, NO_IDENTITY
    return marks.SYMBOL, marks.MARKS + marking.symbol * 4 + turns_off


def _slipped(picture: Array, middle: complex, frame: Array, reach: float, window: Window, slip: float) -> Array:
    slip *= random.choice([0.6, 1, 1, 1.6])
    tipping = np.append(np.random.randn(2) * math.radians(4) * slip, 0)
    frame = frame @ cv2.Rodrigues(tipping)[0] @ spin(random.gauss(0, math.radians(5)) * slip)
    off = frame[:, :2] @ np.clip(np.random.randn(2), -2, 2) * window.half * 0.085 * slip
    scale = math.exp(random.gauss(0, 0.08))
    return cut_window(picture, middle + _seen(off, reach), frame, reach * scale, window)


def _between_sides(picture: Array, solid: Solid, at: complex, rotation: Array, reach: float) -> Patch:
    """As if the pose were quite wrong: the window lies on a corner."""
    corners = solid.corners @ rotation.T
    corner = corners[corners[:, 2].argmax()]
    cut = cut_window(
        picture, at + _seen(corner, reach), spin(uniform(0, math.tau)), reach, solid.windows[0]._replace(below=0)
    )
    return Patch(cut, SOLIDS.index(solid), marks.UNREADABLE)


def _seen(point: Array, reach: float) -> complex:
    return complex(point[0], point[1]) * reach
