"""Remembers the tray's floor, to tell what hides it from what only lights or shades it.

A shadow or a lamp multiplies the floor: its hue and its grain stay. A hand replaces one or the other.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from adrenatray.vision.live.thumbnail import Thumbnail, disc
from adrenatray.vision.pixels import Array
from adrenatray.vision.stills.finder import Spot

_OTHER_HUE = 0.055  # radians between two colours
_SHADOW_TINT = 0.075  # more of them for each unit of log shade, as a shadow is lit by the rest of the room
_HUE_NOISE = 5  # grey levels: the darker a pixel, the less its hue says
_DARK = 20  # grey levels added before dividing, so that noise in the dark is no grain
_OTHER_GRAIN = 0.022  # mean log difference
_GRAIN_OVER_NOISE = 2.5
_OTHER_LIGHT = 0.25  # log brightness, against the surroundings
_DIE_REACH = 0.75  # in die sizes, as are the next four
_FINGER = 0.55
_FINGER_GAP = 0.8
_PALM = 1.2
_WALL = 2.5
_WHOLE_SIDE = 0.8
_WHOLE_HAND = 12  # die faces. Its arm may be lost against a wall of the same hue
_LIGHTS_ON = 4  # times as bright: what was remembered in such darkness is of no use
_ALL_OF_IT = 0.75  # of the picture: no hand is so large, so this is another scene
_FOLLOW_S = 2  # how quickly the memory follows slow changes
_NEW_S = 1.5
_LITTER_S = 5  # a small thing that stays this long, and is no die, becomes floor
_FURNITURE_S = 20  # and so does a large one
_GHOST = 0.5
_MISFIT = 0.06  # log difference in grain at which the floor may have shifted
_MISFIT_SHARE = 0.005
_WORSE_FIT = 1.1
_BETTER_FIT = 0.8
_SHARED_VIEW = 0.6  # of the picture, before and after a move
_LINED_UP = 0.25
_MOST_ZOOM = 0.15
_FEWEST_LANDMARKS = 8
_SUM = np.ones((1, 3), np.float32)


@dataclass(frozen=True)
class Mask:
    pixels: Array
    scale: float

    @cached_property
    def _is_empty(self) -> bool:
        return not self.pixels.any()

    def holds(self, at: complex) -> bool:
        if self._is_empty:  # as the hands' usually is, and it is asked hundreds of times a frame
            return False
        height, width = self.pixels.shape
        row = min(max(int(at.imag * self.scale), 0), height - 1)
        column = min(max(int(at.real * self.scale), 0), width - 1)
        return bool(self.pixels[row, column])


@dataclass(frozen=True)
class FloorView:
    hands: Mask
    things: Mask  # whatever else is not floor
    newcomers: Mask  # those of the things that have only just come


class Floor:
    def __init__(self, thumbnail: Thumbnail, time: float) -> None:
        self._known: Array
        self._changed_at: Array  # since when each pixel has been something other than floor
        self._covered_at: Array  # and since when it has been under a hand
        self._start_over(thumbnail, time)

    def fits(self, thumbnail: Thumbnail) -> bool:
        return bool(thumbnail.pixels.shape == self._known.shape)

    def look(self, thumbnail: Thumbnail, time: float, dice: Iterable[Spot], die_px: float) -> FloorView:
        now = thumbnail.pixels.astype(np.float32) + 1
        side = max(die_px * thumbnail.scale, 4)
        lamp = self._lamp(now)
        self._known *= lamp
        self._follow_camera(now)
        bright = _length(now)
        was_bright = _length(self._known)
        shade = np.log((bright + _DARK) / (was_bright + _DARK))
        other_hue = _other_hue(now, bright, self._known, was_bright)
        on_dice = discs(dice, thumbnail, _DIE_REACH)
        hands = self._hands(now, (other_hue | _other_grain(shade, on_dice, side)) & ~on_dice, side)
        if hands.mean() > _ALL_OF_IT or lamp.mean() > _LIGHTS_ON:
            self._start_over(thumbnail, time)
            nothing = Mask(np.zeros_like(hands), thumbnail.scale)
            return FloorView(nothing, nothing, nothing)

        other_light = np.abs(shade - cv2.blur(shade, (round(side * 3),) * 2)) > _OTHER_LIGHT
        things = (other_hue | other_light) & (hands == 0)
        near_hands = cv2.dilate(hands, disc(side)) > 0
        self._changed_at = np.where(things, np.minimum(self._changed_at, time), np.inf)
        self._covered_at = np.where(near_hands, np.minimum(self._covered_at, time), np.inf)
        newcomers = things & (self._changed_at > time - _NEW_S)
        passing = other_hue & (self._changed_at > time - _LITTER_S) & ~_is_ghost(bright, was_bright, side)
        self._learn(now, ~(near_hands | on_dice | passing), time)
        furniture = self._covered_at < time - _FURNITURE_S
        self._known[furniture] = now[furniture]
        return FloorView(*(Mask(each.astype(np.uint8), thumbnail.scale) for each in (hands, things, newcomers)))

    def _start_over(self, thumbnail: Thumbnail, time: float) -> None:
        self._known = thumbnail.pixels.astype(np.float32) + 1
        self._changed_at = np.full(thumbnail.pixels.shape[:2], np.inf)
        self._covered_at = self._changed_at.copy()
        self._misfit = 0.0
        self._time = time

    def _lamp(self, now: Array) -> Array:
        """How the light has changed since the last look."""
        ratios = (now[::6, ::6] / self._known[::6, ::6]).reshape(-1, 3)
        strengths = ratios.mean(1, keepdims=True)
        return np.asarray(np.median(ratios / strengths, axis=0) * np.median(strengths), np.float32)

    def _hands(self, now: Array, replaced: Array, side: float) -> Array:
        """What is as thick as a finger, in part thicker than a die, and either large or reaching in from outside."""
        thick = cv2.morphologyEx(replaced.astype(np.uint8), cv2.MORPH_OPEN, disc(side * _FINGER))
        if not thick.any():
            return thick
        thick = cv2.morphologyEx(thick, cv2.MORPH_CLOSE, disc(side * _FINGER_GAP))
        _, labels = cv2.connectedComponents(thick)
        palms = cv2.erode(thick, disc(side * _PALM), borderValue=(0,)) > 0
        band = round(side)
        rim = np.ones(thick.shape, bool)
        rim[band:-band, band:-band] = False
        hands = np.zeros_like(thick)
        for label in np.unique(labels[palms]):
            blob = (labels == label).astype(np.uint8)
            if not blob[rim].any() and blob.sum() < _WHOLE_HAND * side**2:
                continue
            if self._has_left(now, blob) or _is_wall(blob, side):
                place = cv2.dilate(blob, disc(side)) > 0
                self._known[place] = now[place]
            else:
                hands[blob > 0] = 1
        return hands

    def _has_left(self, now: Array, blob: Array) -> bool:
        """If its outline was sharper before, this is the place of a hand that was taken for floor."""
        outline = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, disc(3)) > 0
        sharp, was_sharp = (
            cv2.morphologyEx(each, cv2.MORPH_GRADIENT, disc(3))[outline].sum() for each in (now, self._known)
        )
        return bool(sharp < was_sharp * _GHOST)

    def _learn(self, now: Array, bare: Array, time: float) -> None:
        weight = min((time - self._time) / _FOLLOW_S, 0.5)
        self._time = time
        cv2.accumulateWeighted(now, self._known, weight, bare.astype(np.uint8))

    def _follow_camera(self, now: Array) -> None:
        """Shift the memory when the camera or the tray has moved, if that makes it fit better."""
        grain = _grain(now)
        known_grain = _grain(self._known)
        misfit = _misfit(grain, known_grain)
        if misfit < self._misfit * _WORSE_FIT + _MISFIT_SHARE:
            self._misfit = min(self._misfit, misfit)
            return
        self._misfit = misfit
        best = _BETTER_FIT
        known = self._known
        size = now.shape[1::-1]
        for move in _moves_between(known_grain, grain):
            # What comes into view is copied from the picture, so it always fits and must not count for the move.
            shared = cv2.warpAffine(np.ones(grain.shape, np.uint8), move, size) > 0
            if shared.mean() < _SHARED_VIEW:
                continue
            moved = cv2.warpAffine(known, move, size, now.copy(), borderMode=cv2.BORDER_TRANSPARENT)
            seen = grain[shared]
            unmoved = known_grain[shared]
            shifted = _grain(moved)[shared]
            left = _misfit(seen, shifted)
            before = _misfit(seen, unmoved)
            # Any move that smears the floor lessens the misfit, so the marks must line up better as well.
            if left < before * best and _agreement(seen, shifted) > max(_agreement(seen, unmoved), _LINED_UP):
                best = left / before
                self._misfit = left
                self._known = moved


def discs(dice: Iterable[Spot], thumbnail: Thumbnail, reach: float) -> Array:
    mask = np.zeros(thumbnail.pixels.shape[:2], np.uint8)
    for die in dice:
        centre = round(die.x * thumbnail.scale), round(die.y * thumbnail.scale)
        cv2.circle(mask, centre, max(round(die.size * reach * thumbnail.scale), 1), 1, -1)
    return mask > 0


def _length(colours: Array) -> Array:
    return np.asarray(cv2.sqrt(cv2.transform(colours * colours, _SUM)))


def _other_hue(now: Array, bright: Array, known: Array, was_bright: Array) -> Array:
    turn = _length(now / bright[..., None] - known / was_bright[..., None])
    shaded = _SHADOW_TINT * np.abs(np.log(bright / was_bright))
    return np.asarray(turn > _OTHER_HUE + shaded + _HUE_NOISE / np.minimum(bright, was_bright))


def _other_grain(shade: Array, on_dice: Array, side: float) -> Array:
    """A median keeps a shadow's edge, however hard, so what it removes is grain that the floor does not have."""
    grain = np.abs(shade - cv2.medianBlur(shade, 5))
    grain[on_dice] = 0
    amount = cv2.blur(np.minimum(grain, 3 * _OTHER_GRAIN), (round(side),) * 2)
    return np.asarray(amount > max(_OTHER_GRAIN, _GRAIN_OVER_NOISE * float(np.median(amount[::4, ::4]))))


def _is_wall(blob: Array, side: float) -> bool:
    """A strip all along the picture's edge is a wall of the tray, which a nudge has brought into view or out of it."""
    depth = round(side * _WALL)
    if blob[depth:-depth, depth:-depth].any():
        return False
    return bool(max(blob.any(0).mean(), blob.any(1).mean()) > _WHOLE_SIDE)


def _is_ghost(bright: Array, was_bright: Array, side: float) -> Array:
    """Where the memory has sharp marks that the picture lacks, it holds a die that has since been taken."""
    marks, old_marks = (cv2.morphologyEx(each, cv2.MORPH_GRADIENT, disc(side)) for each in (bright, was_bright))
    return np.asarray(marks < old_marks * _GHOST)


def _grain(picture: Array) -> Array:
    log = cv2.log(cv2.transform(picture, _SUM) + 70)
    return np.asarray(log - cv2.blur(log, (9, 9)))


def _misfit(grain: Array, other: Array) -> float:
    return float(np.count_nonzero(cv2.absdiff(grain, other) > _MISFIT) / grain.size)


def _agreement(grain: Array, other: Array) -> float:
    """Their correlation, with the marks of dice counting for no more than the floor's own."""
    one, two = (np.clip(each, -_MISFIT, _MISFIT) for each in (grain, other))
    return float(one @ two / (np.linalg.norm(one) * np.linalg.norm(two) + 1e-6))


def _moves_between(old: Array, new: Array) -> Iterator[Array]:
    """A plain tray has only its walls to go by, which show a shift. A floor with landmarks shows a turn too."""
    before, after = (cv2.convertScaleAbs(np.clip(each, -0.25, 0.25) * 500 + 128) for each in (old, new))
    (right, down), _ = cv2.phaseCorrelate(old.copy(), new.copy())
    yield np.array([[1, 0, right], [0, 1, down]])
    landmarks = cv2.goodFeaturesToTrack(before, maxCorners=60, qualityLevel=0.02, minDistance=12)
    if landmarks is None:
        return
    found, followed, _ = cv2.calcOpticalFlowPyrLK(before, after, landmarks, landmarks.copy(), winSize=(15, 15))
    kept = followed.ravel() > 0
    if kept.sum() >= _FEWEST_LANDMARKS:
        move, _ = cv2.estimateAffinePartial2D(landmarks[kept], found[kept], ransacReprojThreshold=1)
        if move is not None and abs(np.hypot(*move[0, :2]) - 1) < _MOST_ZOOM:
            yield move
