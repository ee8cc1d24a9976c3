"""Decides when a throw is over, from glimpses of the dice alone.

    CALM --a die comes or moves--> ROLLING --all at rest--> a ruling, and CALM
                                    |    ^
                a thrown die is     v    |  the hand leaves
                under a hand        HIDDEN

A shadow, a waiting hand and a die being slid are none of these, so they hold nothing up.
"""

import itertools
import math
import uuid
from enum import Enum, auto

from adrenatray.vision.live.following import Following, is_hidden, is_lost, is_thrown
from adrenatray.vision.live.ruling import Role, Ruling, rule
from adrenatray.vision.live.sighting import Area, Glimpse, Nowhere, Sighting
from adrenatray.vision.live.track import Entrance, Track

_FIRST_LOOK_S = 0.25  # a recording's dice may take a few frames to be noticed
_WAKING_S = 1.5  # a camera that has just been opened is still finding its focus and exposure
_LOST_S = 0.3  # for which a die that vanished in the open is waited for
_STIRRING_S = 1  # and something that moves but is no die
_HIDDEN_S = 10  # and a hand to leave
_LET_GO_S = 0.35  # from one die that is sorted to the next
_AFTERMATH_S = 15  # for which a die that a hand uncovers may belong to the last throw


class Phase(Enum):
    CALM = auto()
    ROLLING = auto()
    HIDDEN = auto()


class Referee:
    def __init__(self) -> None:
        self.phase = Phase.CALM
        self._following = Following()
        self._run = uuid.uuid4().hex[:6]
        self._numbers = itertools.count(1)
        self._began: float | None = None
        self._overlooking = False
        self._moved_at = -math.inf  # when a die last rolled
        self._hidden_at = -math.inf
        self._fingered_at = -math.inf
        self._hid_last_throw: Area = Nowhere()
        self._thrown_at = -math.inf

    @property
    def tracks(self) -> list[Track]:
        return self._following.tracks

    def is_overlooking(self, time: float) -> bool:
        """Whether a die that came now would be taken to have lain there all along."""
        return self._overlooking and (self._began is None or time - self._began < _WAKING_S)

    def new_name(self) -> str:
        return f"{self._run}-{next(self._numbers)}"

    def overlook_what_lies(self) -> None:
        self._began = None
        self._overlooking = True
        self._following.tracks = [track for track in self.tracks if track.counted]

    def rescale(self, scale: float) -> None:
        self._following.rescale(scale)
        self._hid_last_throw = Nowhere()

    def see(self, glimpse: Glimpse) -> list[Ruling]:
        """The ruling on each die in view, once they have come to rest. At any other time, none."""
        self._following.follow(glimpse, self._entrance_at(glimpse.time))
        self.phase = self._phase(glimpse)
        if self.phase is not Phase.CALM:
            return []
        resting = [track for track in self.tracks if self._can_be_ruled_on(track, glimpse)]
        if not any(track.disturbed for track in resting) or self._is_being_sorted(glimpse.time):
            return []
        return self._rule(resting, glimpse)

    def _entrance_at(self, time: float) -> Entrance | None:
        if self._began is None:
            self._began = time
        if self._overlooking:
            return Entrance.OVERLOOKED if self.is_overlooking(time) else None
        return Entrance.OPEN if time - self._began < _FIRST_LOOK_S else None

    def _phase(self, glimpse: Glimpse) -> Phase:
        if any(_is_rolling(track, glimpse.time) for track in self.tracks):
            self._moved_at = glimpse.time
            return Phase.ROLLING
        waited = glimpse.time - self._moved_at
        if not any(is_thrown(track) for track in self.tracks):
            return Phase.CALM
        if glimpse.stirring and waited < _STIRRING_S:
            return Phase.ROLLING
        if waited < _HIDDEN_S and any(_is_out_of_sight(track, glimpse) for track in self.tracks):
            self._hidden_at = glimpse.time
            return Phase.HIDDEN
        still_missing = any(is_thrown(track) and track.handled and not track.in_view for track in self.tracks)
        if still_missing and glimpse.time - self._hidden_at < _LOST_S:
            return Phase.HIDDEN
        return Phase.CALM

    def _is_being_sorted(self, time: float) -> bool:
        """Fingers make a die seem to show another face. With no throw to report, there is time to let them finish."""
        if any(is_thrown(track) and track.in_view for track in self.tracks):
            return False
        if any(track.in_view and track.touched and track.disturbed and track.is_die for track in self.tracks):
            self._fingered_at = time
        return time - self._fingered_at < _LET_GO_S

    def _can_be_ruled_on(self, track: Track, glimpse: Glimpse) -> bool:
        if not track.in_view:
            return False
        if is_thrown(track):
            return track.rested or track.is_die
        return track.rested and not track.obscured

    def _rule(self, resting: list[Track], glimpse: Glimpse) -> list[Ruling]:
        def was_hidden(seen: Sighting) -> bool:
            lately = glimpse.time - self._thrown_at < _AFTERMATH_S
            return lately and self._hid_last_throw.holds(seen.at)

        counted = [track for track in self.tracks if track.counted and (track in resting or not track.in_view)]
        rulings = rule(resting, counted, was_hidden)
        unseen = [track for track in self.tracks if not track.in_view and not track.counted]
        lost = [track for track in unseen if is_lost(track, resting) or is_hidden(track, glimpse.hands)]
        if any(ruling.role is Role.THROWN and ruling.track.is_die for ruling in rulings):
            rulings += [Ruling(track, Role.UNLIKELY) for track in lost]
            self._thrown_at = glimpse.time
            self._hid_last_throw = glimpse.hands
        self._count(rulings, unseen)
        return rulings

    def _count(self, rulings: list[Ruling], unseen: list[Track]) -> None:
        for ruling in rulings:
            ruling.name = ruling.name or self.new_name()
        names = {ruling.name for ruling in rulings}
        ruled = {ruling.track for ruling in rulings}
        self._following.tracks = [
            track
            for track in self.tracks
            if track not in unseen and (track in ruled or not (track.counted and track.counted.name in names))
        ]
        for ruling in rulings:
            ruling.track.count_as(ruling.name, thrown=ruling.role not in (Role.LYING, Role.SET_DOWN))


def _is_rolling(track: Track, time: float) -> bool:
    if not track.in_view:
        return not track.handled and not track.counted and is_thrown(track) and time - track.seen_at < _LOST_S
    if track.rested:
        return False
    if is_thrown(track):
        return not track.obscured
    if track.touched:
        return False
    if track.counted:
        return track.is_die and (track.disturbed or track.velocity != 0)
    return track.seen.solid or (track.entrance is Entrance.OPEN and track.born == time)


def _is_out_of_sight(track: Track, glimpse: Glimpse) -> bool:
    if track.in_view:
        return is_thrown(track) and track.obscured
    return is_hidden(track, glimpse.hands)
