"""Remembers the dice on the tray, to tell those thrown anew from those left, slid or knocked over."""

import itertools
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from adrenatray.vision.finder import Spot
from adrenatray.vision.pixels import Array
from adrenatray.vision.reading import SeenDie

MAYBE_KNOCKED = "thrown, or knocked over?"
_KNOCK_REACH = 2.6  # in die sizes
_SLIDE = 0.7


class Fate(Enum):
    IN_SIGHT = auto()
    COVERED = auto()
    LIFTED = auto()  # a hand went over it, and left its place empty


@dataclass(eq=False)
class _Lying:
    die: SeenDie
    fate: Fate = Fate.IN_SIGHT


class LyingDice:
    def __init__(self) -> None:
        self._lying: list[_Lying] = []
        self._names = (f"{run}-{number}" for run in [uuid.uuid4().hex[:6]] for number in itertools.count(1))

    @property
    def dice(self) -> list[SeenDie]:
        return [each.die for each in self._lying]

    def follow_hand(self, hand: Array, changed: Array, scale: float) -> list[SeenDie]:
        """Note which dice the hand covers. Returns those it has just uncovered whose place looks different."""
        uncovered = []
        for each in self._lying:
            reach = max(round(each.die.size * scale * 0.4), 1)
            x, y = round(each.die.x * scale), round(each.die.y * scale)
            place = np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
            if each.fate is not Fate.LIFTED and hand[place].any():
                each.fate = Fate.COVERED
            elif each.fate is Fate.COVERED:
                each.fate = Fate.IN_SIGHT
                uncovered += [each.die] * bool(changed[place].any())
        return uncovered

    def check_lifted(self, uncovered: list[SeenDie], spots: list[Spot]) -> None:
        """A die that is not near its place when the hand leaves was picked up; one that is was only nudged."""
        others = [each.die for each in self._lying if each.die not in uncovered and each.fate is not Fate.LIFTED]
        places = [complex(spot.x, spot.y) for spot in spots if spot.score > 0.3]
        free = [at for at in places if all(abs(at - die.at) > die.size * 0.35 for die in others)]
        pairs = sorted(((abs(at - die.at) / die.size, at, die) for at in free for die in uncovered), key=lambda p: p[0])
        stayed: dict[complex, SeenDie] = {}
        for distance, at, die in pairs:
            if distance < 1.1 and at not in stayed and die not in stayed.values():
                stayed[at] = die
        for each in self._lying:
            if each.die in uncovered and each.die not in stayed.values():
                each.fate = Fate.LIFTED

    def settle(self, seen: list[SeenDie], hidden: list[SeenDie]) -> list[SeenDie]:
        """Take in a still tray, and return the dice thrown anew. `hidden` dice are remembered although unseen."""
        old, new = list(self._lying), list(seen)
        pairs = _pair_off(old, new, lambda was, die: _unmoved(was.die, die))
        shift = _common_shift(old, new) if not pairs else 0
        slid_old, slid_new = list(old), list(new)
        slid = _pair_off(old, new, lambda was, die: _slid(was, die, shift))
        surplus = len(new) - sum(each.fate is not Fate.LIFTED and each.die.belief > 0.9 for each in old)
        rivals = list(new)
        knocked_old, knocked_new = list(old), list(new)
        knocked = _pair_off(old, new, _knocked)
        tumbled = len(knocked_new) >= len(pairs) + len(slid) and surplus <= 0
        if len(knocked) > 2 or (tumbled and knocked_old):  # too many for an accident: the tray was shaken or rethrown
            shaken = not pairs and len(slid) <= len(knocked_new)
            old, new = (slid_old, slid_new) if shaken else (knocked_old, knocked_new)
            slid, knocked = [] if shaken else slid, []
        for was, die in knocked:
            for rival in rivals:
                close = abs(rival.at - was.die.at) < max(abs(die.at - was.die.at) * 1.6, 1.2 * die.size)
                if rival in new and close and rival.face != die.face and _same_colour(rival, die):
                    rival.doubt, rival.second = rival.doubt or MAYBE_KNOCKED, die.face
        for was, die in pairs + slid + knocked:
            die.name = was.die.name
        for die in new:
            die.name = next(self._names)
        self._lying = [_Lying(die) for die in seen] + [each for each in old if each.die in hidden]
        return new


def likeness(one: Array, other: Array) -> float:
    """Of two crops, allowing a shift of a tenth of a die."""
    edge = one.shape[0] // 4
    inner = cv2.blur(one[edge:-edge, edge:-edge], (3, 3))
    around = cv2.blur(other[edge - 5 : -edge + 5, edge - 5 : -edge + 5], (3, 3))
    return float(cv2.matchTemplate(around, inner, cv2.TM_CCOEFF_NORMED).max())


def _pair_off(
    old: list[_Lying], new: list[SeenDie], fits: Callable[[_Lying, SeenDie], bool]
) -> list[tuple[_Lying, SeenDie]]:
    """Nearest first; what is paired leaves both lists."""
    pairs = []
    for was, die in sorted(itertools.product(old, new), key=lambda pair: abs(pair[0].die.at - pair[1].at)):
        if was in old and die in new and fits(was, die):
            old.remove(was)
            new.remove(die)
            pairs.append((was, die))
    return pairs


def _unmoved(was: SeenDie, die: SeenDie) -> bool:
    return abs(was.at - die.at) < 0.14 * die.size and likeness(was.crop, die.crop) > 0.85


def _slid(was: _Lying, die: SeenDie, shift: complex) -> bool:
    near = abs(was.die.at + shift - die.at) < _SLIDE * die.size
    same = was.die.face == die.face or (was.die.symbol and die.symbol) or bool(was.die.doubt or die.doubt)
    return was.fate is not Fate.LIFTED and near and same and _same_colour(was.die, die)


def _knocked(was: _Lying, die: SeenDie) -> bool:
    near = abs(was.die.at - die.at) < _KNOCK_REACH * die.size
    return was.fate is Fate.IN_SIGHT and was.die.belief > 0.9 and near and _same_colour(was.die, die)


def _same_colour(one: SeenDie, other: SeenDie) -> bool:
    return one.shape == other.shape and bool(np.abs(np.subtract(one.body, other.body)).max() < 0.33)


def _common_shift(old: list[_Lying], new: list[SeenDie]) -> complex:
    """How far a bumped camera or tray moved every die, or 0."""
    if not 1 < len(old) == len(new):
        return 0
    shift = sum(die.at for die in new) / len(new) - sum(each.die.at for each in old) / len(old)
    rigid = all(any(abs(each.die.at + shift - die.at) < 0.3 * die.size for die in new) for each in old)
    return shift if rigid else 0
