"""One die, and what it has been seen to do since it was last counted. Distances are in die sizes."""

from collections import deque
from dataclasses import dataclass, replace
from enum import Enum, auto

from adrenatray.vision.live.sighting import Area, Frame, Glimpse, Sighting, share_of_ring

_AROUND = 0.9  # the radius of a ring just clear of a die's corners
_TOUCHED = 0.1  # of that ring is hand
_OBSCURED = 0.36  # a straight edge that only meets a die's side takes 0.31
_MIDDLE = 0.25

_JITTER = 0.05  # of a sighting's place
_STILL_S = 0.06  # long enough only for a die that is clear and has not changed at all
_STILL_LEAN = 0.12
_DRIFT = 0.22  # a die that creeps flat, or a hand-held camera, has its result already
_DRIFT_S = 0.16
_DRIFT_LEAN = 0.25
_UNCLEAR_S = 0.25  # the picture may yet sharpen
_SPIN_S = 3  # a die that keeps its place for this long is not spinning, however its picture flickers
_SLOW = 2  # die sizes a second: from this speed a die can stop between two frames
_FREEZE_S = 0.6  # a stream's hiccups are shorter than this
_REPEATS_S = 3

_TIP = 0.4  # a die cannot change its face in less
_TOSS = 1.0
_CARRY = 1.5
_FLIGHT = 2
_SIGHTINGS_OF_A_DIE = 2


class Entrance(Enum):
    OPEN = auto()  # onto bare floor, with no hand near: it can only have been thrown
    HAND = auto()  # from a hand, or from under one
    GAP = auto()  # while no frames came
    NOTICED = auto()  # it was there already, but could not be made out
    OVERLOOKED = auto()  # it lay there when watching began


@dataclass(frozen=True)
class Counted:
    """A die as it lay when the referee last ruled."""

    name: str
    seen: Sighting
    as_die: bool  # or only as something to ignore


@dataclass(frozen=True)
class _Moment:
    time: float
    seen: Sighting
    fresh_s: float  # for how long fresh frames had shown the die by then


class Track:
    def __init__(self, seen: Sighting, glimpse: Glimpse, entrance: Entrance) -> None:
        self.seen = seen
        self.seen_at = glimpse.time
        self.born = glimpse.time
        self.entrance = entrance
        self.counted: Counted | None = None
        self.in_view = True
        self.gone = False  # its place has been seen bare
        self.velocity: complex = 0  # pixels a second
        self.rested = False  # when it was last in view
        self.frozen = False  # the stream has shown nothing else since it moved
        self.touched = False
        self.obscured = False
        self._solid_sightings = 0
        self._slowed = False
        self._hands = glimpse.hands  # when it was last in view
        self._recent = deque([_Moment(glimpse.time, seen, 0)])
        self._forget_history()
        self._note(seen, glimpse.hands)

    @property
    def is_die(self) -> bool:
        return self._solid_sightings >= _SIGHTINGS_OF_A_DIE

    @property
    def may_be_die(self) -> bool:
        """A die in flight is a blur, and may go under a hand before it is ever seen well."""
        return self._solid_sightings > 0 or self.travel >= _FLIGHT

    @property
    def speed(self) -> float:
        return abs(self.velocity) / self.seen.size

    @property
    def tumbled(self) -> bool:
        """It turned over with no hand on it. A die that slides keeps one clear face."""
        if self.wavered:
            return self.travel >= _TIP
        return self._blurred and self.travel >= _TOSS

    @property
    def rolled_in(self) -> bool:
        """It got here with no hand to put it here."""
        if self.entrance is Entrance.OPEN and self.is_die and not self.counted:
            return True
        return self.was_seen_to_roll

    @property
    def was_seen_to_roll(self) -> bool:
        return self.tumbled or self.travel >= _TOSS

    @property
    def wavered(self) -> bool:
        """It has plainly shown more than one face, if only for a moment."""
        return len(self._faces) > 1

    @property
    def turned_over(self) -> bool:
        """With a hand on it or not. A finger can make a die seem to show one other face, but hardly two."""
        return len(self._faces) > 2

    @property
    def was_carried_and_tossed(self) -> bool:
        return self._dragged >= _CARRY and self.tumbled and self.since_hand >= _TOSS

    @property
    def was_mostly_pushed(self) -> bool:
        """A fingertip can be overlooked for a frame or two, and the die that it pushes then seems to roll."""
        if self.entrance is Entrance.OPEN or self.turned_over:
            return False
        return self._dragged >= self.travel and self.since_hand < _TOSS

    @property
    def disturbed(self) -> bool:
        """Whether there is anything to rule on."""
        if self.counted is None or self.tumbled or self.may_be:
            return True
        return self.seen.sizes_from(self.counted.seen.at) > _DRIFT or self.seen.contradicts(self.counted.seen)

    def count_as(self, name: str, thrown: bool) -> None:
        was_die = self.counted is not None and self.counted.as_die
        self.counted = Counted(name, self.seen, as_die=thrown or was_die or self.is_die)
        self._forget_history()
        self._note_face(self.seen)

    def continue_with(self, seen: Sighting, glimpse: Glimpse) -> None:
        step = seen.sizes_from(self.seen.at)
        passed = glimpse.time - self.seen_at
        is_news = glimpse.frame is Frame.FRESH or not self.in_view
        if is_news:
            self._slowed = step / passed < _SLOW and seen.face == self.seen.face
        if is_news or glimpse.frame is Frame.GRAINY:
            self.velocity = (seen.at - self.seen.at) / passed if step > _JITTER else 0
        same_face = seen.face == self.seen.face or (self.counted and seen.face == self.counted.seen.face)
        let_go_flat = self.touched and seen.clear and same_face
        from_hand_to_under_it = self.touched and self._hands.holds(seen.at)
        self._note(seen, glimpse.hands)
        if step > _JITTER and (self.touched or let_go_flat or from_hand_to_under_it):
            self._dragged += step
            self.since_hand = 0.0
        elif step > _JITTER:
            self.travel += step
            self.since_hand += step
        if self.is_die and self.counted and not self.counted.as_die:
            self.counted = None
            self.entrance = Entrance.NOTICED
        self._remember(seen, glimpse)
        self.seen = seen
        self.seen_at = glimpse.time
        self.in_view = True
        self.gone = False
        self.rested = self._is_at_rest(glimpse.frame)

    def miss(self, glimpse: Glimpse) -> None:
        self.in_view = False
        if self.is_under(glimpse.hands):
            self.handled = True
        elif not self.gone and not self.lies_in(glimpse.things):
            self.gone = True

    def is_under(self, hands: Area) -> bool:
        return hands.holds(self.seen.at) or share_of_ring(hands, self.seen.at, self.seen.size * _AROUND) > _TOUCHED

    def lies_in(self, area: Area) -> bool:
        return lies_in(area, self.seen)

    def move_with_the_tray(self, scale: float, shift: complex) -> None:
        def moved(seen: Sighting) -> Sighting:
            return replace(seen, at=seen.at * scale + shift, size=seen.size * scale)

        self.seen = moved(self.seen)
        self.velocity *= scale
        if self.counted:
            self.counted = replace(self.counted, seen=moved(self.counted.seen))

    def _forget_history(self) -> None:
        self.travel = 0.0  # with no hand on it
        self.since_hand = 0.0  # the part of that since a hand last moved it
        self.handled = False  # a hand has been on it or over it
        self.may_be: set[Track] = set()  # counted dice that it could have been mixed up with
        self.passed_through: set[Track] = set()  # counted dice
        self.met_unseen = False  # between two frames that were far apart
        self._dragged: float = 0.0
        self._faces: set[int] = set()
        self._blurred = False

    def _note(self, seen: Sighting, hands: Area) -> None:
        self._hands = hands
        hand = share_of_ring(hands, seen.at, seen.size * _AROUND)
        self.touched = hand > _TOUCHED
        self.obscured = hand > _OBSCURED
        if seen.solid:
            self._solid_sightings += 1
        if self.touched:
            self.handled = True
        if not (self.touched if self.counted else self.obscured):
            self._note_face(seen)

    def _note_face(self, seen: Sighting) -> None:
        if seen.clear:
            self._faces.add(seen.face)
        elif not seen.unchanged and not self.touched:
            self._blurred = True

    def _remember(self, seen: Sighting, glimpse: Glimpse) -> None:
        """Keeps the sightings since it came to this place."""
        last = self._recent[-1]
        fresh_s = last.fresh_s
        if glimpse.frame in (Frame.FRESH, Frame.GRAINY) or (glimpse.frame is Frame.ALIKE and self._slowed):
            fresh_s += glimpse.time - last.time
        self._recent.append(_Moment(glimpse.time, seen, fresh_s))
        while seen.sizes_from(self._recent[0].seen.at) > _DRIFT:
            self._recent.popleft()
        while len(self._recent) > 1 and self._recent[1].time < glimpse.time - max(_SPIN_S, _REPEATS_S):
            self._recent.popleft()

    def _is_at_rest(self, frame: Frame) -> bool:
        now = self._recent[-1]
        self.frozen = False
        if self._has_kept(_STILL_S if now.seen.clear else _UNCLEAR_S, still=True):
            return True
        if now.seen.clear and self._has_kept(_DRIFT_S, still=False):
            return True
        # What is left has stopped dead, as no die does but a stream may; or it flickers.
        in_place_s = now.time - self._recent[0].time
        if not now.seen.unchanged:
            return in_place_s >= _SPIN_S
        if frame is Frame.REPEAT:
            self.frozen = True
            return in_place_s >= _REPEATS_S
        return in_place_s >= _FREEZE_S and self._has_kept(_FREEZE_S, still=True, fresh=False)

    def _has_kept(self, seconds: float, still: bool, fresh: bool = True) -> bool:
        """Whether it has kept its face and lean for so long and, if `still`, its place and its look."""
        now = self._recent[-1]
        for then in reversed(self._recent):
            if then.seen.face != now.seen.face and (then.seen.clear or not still):
                return False
            if abs(then.seen.lean - now.seen.lean) > (_STILL_LEAN if still else _DRIFT_LEAN):
                return False
            if still and now.seen.sizes_from(then.seen.at) > _JITTER:
                return False
            if (now.fresh_s - then.fresh_s if fresh else now.time - then.time) >= seconds:
                return True
            if still and not then.seen.unchanged:
                return False
        return False


def lies_in(area: Area, seen: Sighting) -> bool:
    return share_of_ring(area, seen.at, seen.size * _MIDDLE) > 0.3
