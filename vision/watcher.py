"""Frames in, settled throws out."""

import statistics
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.vision.lying import LyingDice, likeness
from adrenatray.vision.motion import Recent, Thumb, stirs
from adrenatray.vision.pixels import Array, cut
from adrenatray.vision.reader import Reader
from adrenatray.vision.reading import Reading, SeenDie

COCKED = "cocked"
COVERED = "something is over the tray"

_CONFIRM_S = 0.08  # a reading must hold this long
_SLIDE_S = 0.16  # and this long if the dice are still sliding
_FURNITURE_S = 5  # what stays over the tray unmoving for this long is no hand
_BELIEVED = 0.9
_COCKED_LEAN = 0.36  # the sine of the angle by which a die may differ from the floor


@dataclass
class SettledThrow:
    time: float
    reading: Reading  # the dice thrown anew
    lying: list[SeenDie]  # and those that were there before
    picture: Array


@dataclass
class _Draft:
    since: float
    thumb: Thumb
    reading: Reading
    slid: bool = False


class Watcher:
    def __init__(self, reader: Reader, size: float | None = None, fixtures: list[complex] | None = None) -> None:
        """`size` is the dice's in pixels, if known. `fixtures` are spots of the empty tray that look like dice."""
        self.reader, self.size = reader, size
        self.busy = True  # whether frames are worth taking at the camera's full rate
        self._fixtures = fixtures or []
        self._recent, self._lying = Recent(), LyingDice()
        self._scene: Thumb | None = None  # the tray when it last settled
        self._draft: _Draft | None = None
        self._floor: deque[tuple[complex, complex]] = deque(maxlen=80)  # where flat dice lay, and how they leaned
        self._searched = -1e9
        self._shape: tuple[int, ...] = ()
        self._mute = False

    @property
    def dice(self) -> list[SeenDie]:
        return self._lying.dice

    def overlook_what_lies(self) -> None:
        """After a restart or an outage, the dice in view may have been counted already."""
        self._mute = self.busy = True
        self._recent, self._draft = Recent(), None

    def see(self, picture: Array, time: float) -> SettledThrow | None:
        if picture.shape != self._shape:
            self._shape, self._scene, self._recent, self._draft = picture.shape, None, Recent(), None
        thumb = Thumb(picture, time)
        scene = self._scene = self._scene or thumb
        before = self._recent.before(thumb)
        if before is None or not (self.busy or np.count_nonzero(thumb.moved_since(scene)) >= 4):
            return None
        self.busy = True
        drafted = self._draft.reading.dice if self._draft else []
        die_px, changed = self.size or max(picture.shape) / 22, thumb.differs_from(scene)
        hands = thumb.hands(scene, changed, self.size or _usual_size(drafted) or die_px, drafted, self.dice)
        if uncovered := self._lying.follow_hand(hands, changed, thumb.scale):
            self._lying.check_lifted(uncovered, self.reader.spots(picture, self.size or uncovered[0].size))
        # Dice that slide flat have their result already, so this first test passes all but real tumbling.
        if stirs(thumb.moved_since(before, max(round(die_px * thumb.scale * 0.25), 1))):
            self._draft = None
            return None
        draft = self._draft = self._redrafted(picture, thumb, changed & ~hands)
        reading = draft.reading
        if stirs(thumb.moved_since(before) & ~thumb.discs(reading.dice, 1.2)):
            draft.since = time
        if time - draft.since < (_SLIDE_S if draft.slid else _CONFIRM_S):
            return None
        hidden = [die for die in self._lying.dice if (hands & thumb.discs([die], 0.6)).any()]
        if hidden or self._reaches(hands, thumb, reading.dice):
            if time - draft.since < _FURNITURE_S:
                return None
            for die in reading.dice:
                die.doubt = die.doubt or COVERED
        return self._settle(picture, thumb, reading, hidden)

    def _redrafted(self, picture: Array, thumb: Thumb, changed: Array) -> _Draft:
        old = self._draft
        if old and all(_holds(die, picture) for die in old.reading.dice):
            elsewhere = thumb.moved_since(old.thumb) & ~thumb.discs(old.reading.dice, 1.2)
            if not stirs(elsewhere):
                return old
        reading = self._read(picture, thumb, changed)
        if old and _same_faces(old.reading.dice, reading.dice):
            return _Draft(old.since, thumb, reading, slid=True)
        return _Draft(thumb.time, thumb, reading)

    def _reaches(self, hands: Array, thumb: Thumb, dice: list[SeenDie]) -> bool:
        """Whether a hand is near the dice or well into the tray, where it could hide some."""
        height, width = hands.shape
        inside = hands[height // 4 : -height // 4, width // 4 : -width // 4]
        return bool(inside.any() or (hands & thumb.discs(dice, 1.3)).any())

    def _read(self, picture: Array, thumb: Thumb, changed: Array) -> Reading:
        reading = self.reader.read(picture, self.size) if self.size else None
        if reading is None or (self._unexplained(thumb, changed, reading) and thumb.time - self._searched > 2):
            self._searched, reading = thumb.time, self.reader.read(picture)
        for found in (reading.dice, reading.maybe):
            found[:] = [die for die in found if all(abs(die.at - at) > die.size * 0.25 for at in self._fixtures)]
        return reading

    def _unexplained(self, thumb: Thumb, changed: Array, reading: Reading) -> bool:
        """Something new that the locked scale did not find: other dice, or the camera has moved."""
        rest = changed & ~thumb.discs([*reading.dice, *self._lying.dice], 1.1)
        side = max(round((self.size or 0) * thumb.scale * 0.4), 3)
        return bool(cv2.erode(np.asarray(rest, np.uint8), np.ones((side, side), np.uint8)).any())

    def _settle(self, picture: Array, thumb: Thumb, reading: Reading, hidden: list[SeenDie]) -> SettledThrow | None:
        self._scene, self._draft, self.busy = thumb, None, False
        if not any(die.belief > _BELIEVED for die in reading.dice):  # patterns in an empty tray are no throw
            reading = Reading([])
        new = self._lying.settle([*reading.dice, *reading.maybe], hidden)
        thrown = Reading([die for die in reading.dice if die in new], [die for die in reading.maybe if die in new])
        self.size = _usual_size(reading.dice) or self.size
        self._doubt_cocked(thrown.dice, max(picture.shape))
        muted, self._mute = self._mute, False
        if muted or not any(die.belief > _BELIEVED for die in thrown.dice):
            return None
        return SettledThrow(thumb.time, thrown, [die for die in self._lying.dice if die not in new], picture)

    def _doubt_cocked(self, dice: list[SeenDie], span: int) -> None:
        """Flat dice lean, as the camera sees them, by an amount that varies evenly across the tray."""
        known = [*self._floor, *((die.at / span, die.lean) for die in dice)]
        if len(known) >= 4:
            places, leans = np.array(known).T
            middle, usual = places.mean(), complex(np.median(leans.real), np.median(leans.imag))
            slope = np.vdot(places - middle, leans - usual).real / (
                np.vdot(places - middle, places - middle).real + 0.1
            )
            for die in dice:
                if abs(die.lean - usual - slope * (die.at / span - middle)) > _COCKED_LEAN:
                    die.doubt = die.doubt or COCKED
        self._floor.extend((die.at / span, die.lean) for die in dice if not die.doubt)


def _usual_size(dice: list[SeenDie]) -> float | None:
    sizes = [die.size for die in dice if die.belief > _BELIEVED]
    return statistics.median(sizes) if sizes else None


def _holds(die: SeenDie, picture: Array) -> bool:
    """A die spinning on the spot is too small a change for the thumbnails."""
    return likeness(die.crop, cut(picture, die.x, die.y, die.size, side=die.crop.shape[0])) > 0.88


def _same_faces(old: list[SeenDie], new: list[SeenDie]) -> bool:
    def same(one: SeenDie, other: SeenDie) -> bool:
        return one.face == other.face and abs(one.at - other.at) < 0.5 * one.size and abs(one.lean - other.lean) < 0.25

    return len(old) == len(new) > 0 and all(any(same(one, other) for one in old) for other in new)
