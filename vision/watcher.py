"""Frames in, settled throws out. The lookout sees, the referee rules, and the reader reads what was thrown."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from adrenatray.core.dice import Doubt
from adrenatray.vision.live import assignment
from adrenatray.vision.live.assignment import best_pairs
from adrenatray.vision.live.lookout import SOLID, Lookout
from adrenatray.vision.live.referee import Phase, Referee
from adrenatray.vision.live.ruling import Role, Ruling
from adrenatray.vision.live.sighting import Glimpse
from adrenatray.vision.live.steadying import Steadying
from adrenatray.vision.live.track import Track
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.pixels import Array
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.reading import Reading, SeenDie

_SAME_DIE = 0.5  # in die sizes
_SAME_PROPORTIONS = 0.02


@dataclass
class SettledThrow:
    time: float
    reading: Reading  # the dice thrown anew
    lying: list[SeenDie]  # and those that were there before
    picture: Array


class Watcher:
    def __init__(
        self,
        reader: Reader,
        size: float | None = None,
        fixtures: list[complex] | None = None,
        memory: TrayMemory | None = None,
    ) -> None:
        """`size` is the dice's in pixels, if known. `fixtures` are spots of the empty tray that look like dice."""
        assignment.warm_up()
        self.reader = reader
        self.memory = memory or TrayMemory()
        self.busy = True  # whether frames are worth taking at the camera's full rate
        self._lookout = Lookout(reader, size, fixtures or [])
        self._referee = Referee()
        self._steadying = Steadying()
        self._last_seen: dict[Track, SeenDie] = {}
        self._shape: tuple[int, ...] | None = None
        self._time = -math.inf

    @property
    def size(self) -> float | None:
        return self._lookout.size

    @size.setter
    def size(self, size: float | None) -> None:
        self._lookout.size = size

    @property
    def dice(self) -> list[SeenDie]:
        """Those that have been counted and still lie in the tray."""
        return [
            replace(die, name=track.counted.name)
            for track, die in self._last_seen.items()
            if track.counted and track.is_die and not track.gone
        ]

    @property
    def waits_for_hand(self) -> bool:
        return self._referee.phase is Phase.HIDDEN

    @property
    def is_waking(self) -> bool:
        """For a moment after `overlook_what_lies`, a throw is overlooked too."""
        return self._referee.is_overlooking(self._time)

    def overlook_what_lies(self) -> None:
        """After a restart or an outage, the dice in view may have been counted already."""
        self._lookout.start_over()
        self._referee.overlook_what_lies()
        self._time = -math.inf
        self.busy = True

    def see(
        self, picture: Array, time: float, dice_due: bool = False, shapes_due: Sequence[str] = ()
    ) -> SettledThrow | None:
        """While `dice_due`, a die that was set down by hand is asked about: it may have been rolled under the hand."""
        if time <= self._time:
            return None
        if self._shape is None:
            self.reader.warm_up()
        self._time = time
        self._follow_resize(picture)
        self._steadying.add(picture)
        known = Known(self.memory, shapes_due)
        glimpse = self._lookout.look(picture, time, known, closely=self._referee.phase is not Phase.CALM)
        rulings = self._referee.see(glimpse)
        seen = {track: self._lookout.dice.get(track.seen) or self._last_seen[track] for track in self._referee.tracks}
        last_seen = self._last_seen | seen
        self._last_seen = seen
        self.busy = self._lookout.awake or self._referee.phase is not Phase.CALM
        if not rulings:
            return None
        self._lookout.lock_size([ruling.track.seen for ruling in rulings])
        roles = {Role.THROWN, Role.UNSURE, Role.SET_DOWN} if dice_due else {Role.THROWN, Role.UNSURE}
        if not any(ruling.role in roles and ruling.track.is_die for ruling in rulings):
            return None
        reading = self._read(picture, glimpse, rulings, last_seen, dice_due, known)
        if not any(die.belief > SOLID for die in reading.dice):
            return None
        thrown = {die.name for die in reading.dice + reading.maybe}
        lying = [die for die in self.dice if die.name not in thrown]
        self.memory.learn(picture, reading.dice, lying)
        return SettledThrow(time, reading, lying, picture)

    def _follow_resize(self, picture: Array) -> None:
        old = self._shape
        self._shape = picture.shape
        if old is None or old == picture.shape:
            return
        down, across = picture.shape[0] / old[0], picture.shape[1] / old[1]
        if abs(down / across - 1) < _SAME_PROPORTIONS:
            self._lookout.rescale(across)
            self._referee.rescale(across)
        else:  # another view altogether, as when a phone is turned
            self._lookout = Lookout(self.reader, None, [])
            self._referee.overlook_what_lies()

    def _read(
        self,
        picture: Array,
        glimpse: Glimpse,
        rulings: list[Ruling],
        last_seen: dict[Track, SeenDie],
        dice_due: bool,
        known: Known,
    ) -> Reading:
        """Look closely at the dice that the referee has called."""
        spots = self._lookout.spots
        whole = self.reader.read_spots(self._steadying.picture(spots), spots, quickly=True, known=known)
        pairs = best_pairs(rulings, whole.dice + whole.maybe, _closeness)
        read = {ruling.track: die for ruling, die in pairs}
        reading = Reading([])
        for ruling in rulings:
            if ruling.role is Role.LYING or (ruling.role is Role.SET_DOWN and not dice_due):
                continue
            die = read.get(ruling.track)
            if die is None:
                if not ruling.track.is_die and ruling.track.in_view:
                    continue
                die = replace(last_seen[ruling.track], doubt=Doubt.NOT_A_DIE, is_plain=False)
            die.name = ruling.name
            if ruling.track in read and not ruling.track.in_view:
                ruling.role = Role.THROWN  # lost to a glance, but not to a close look
            _doubt_history(die, ruling)
            is_likely = die in whole.dice and ruling.role is not Role.UNLIKELY
            (reading.dice if is_likely else reading.maybe).append(die)
        for die in whole.dice + whole.maybe:
            if die not in read.values() and self._is_unaccounted_for(die, glimpse):
                die.name = self._referee.new_name()
                die.doubt = die.doubt or Doubt.NOT_A_DIE
                die.is_plain = False  # its history is unknown, which no pool can settle
                (reading.dice if die in whole.dice else reading.maybe).append(die)
        reading.dice.sort(key=lambda die: (die.x, die.y))
        reading.settle_by(known.due)
        return reading

    def _is_unaccounted_for(self, die: SeenDie, glimpse: Glimpse) -> bool:
        """A close look can find a die that was never followed, such as one that lies on another."""
        if not glimpse.newcomers.holds(die.at):
            return False
        others = [track for track in self._referee.tracks if track.counted and not track.gone and not track.in_view]
        return all(track.seen.sizes_from(die.at) > _SAME_DIE for track in others)


def _closeness(ruling: Ruling, die: SeenDie) -> float:
    reach = _SAME_DIE if ruling.track.in_view else _SAME_DIE / 2
    return reach - ruling.track.seen.sizes_from(die.at)


def _doubt_history(die: SeenDie, ruling: Ruling) -> None:
    if ruling.instead is not None:
        die.doubt = Doubt.MAYBE_KNOCKED
        die.second = ruling.instead
    elif ruling.role is not Role.THROWN:
        die.doubt = Doubt.PART_OF_THROW
    elif ruling.track.obscured:
        die.doubt = Doubt.COVERED
    elif ruling.track.frozen:
        die.doubt = Doubt.FROZEN
