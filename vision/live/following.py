"""Joins each frame's sightings to the dice of the frames before. Distances are in die sizes."""

import itertools
import math
from collections import deque

from adrenatray.vision.live.assignment import best_pairs
from adrenatray.vision.live.sighting import Area, Frame, Glimpse, Sighting, share_of_ring
from adrenatray.vision.live.track import Entrance, Track, lies_in

_UNMOVED = 0.12
_SAME_PLACE = 0.3
_LEEWAY = 1.2  # how far any die may be from where it was expected
_FLYING_SPEED = 40  # die sizes a second, as are the next three
_KNOCKED_SPEED = 15
_HIDDEN_SPEED = 30
_STOPPING_SPEED = 5
_FARTHEST = 14
_UNDER_ANOTHER = 0.8
_THROUGH = 0.6
_ROLLS_ON_S = 0.35  # at the speed with which it went under a hand
_LOST_LEEWAY = 3
_UNDER_HAND_LEEWAY = 5
_COAST_S = 0.15  # for which a moving die may go unsighted

# What a pairing costs, on top of its distance.
_OTHER_COLOUR = 3
_OTHER_FACE = 1.2  # for a die that lay still
_FAINT = 0.4
_FOUND_AGAIN = 0.8
_FROM_HIDING = 1.5
_CLOSE_CALL = 0.5  # two dice may have been mixed up if swapping them costs less than this more
_CLOSE_CALL_PER_S = 12  # the longer between frames, the less is known
_BLIND_S = 0.12  # time enough for one die to strike another and take its place

_NEAR_HAND = 1.3
_HAND_LATELY_S = 0.25
_GAP_S = 0.7
_MOST_OF_THEM = 0.7
_REMEMBERED_S = 15  # for which a lifted die may come back as itself


class Following:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._hands: deque[tuple[float, Area]] = deque()
        self._time = -math.inf
        self._news_at = -math.inf  # of the last frame that was no repeat
        self._after_gap = False

    def follow(self, glimpse: Glimpse, entrance: Entrance | None = None) -> None:
        """With `entrance`, that is how any die not yet known got here."""
        self._note_frame(glimpse)
        self._follow_the_tray(glimpse.sightings)
        pairs = self._pair(glimpse)
        newborn = {
            seen: Track(seen, glimpse, entrance or self._entrance(seen, glimpse))
            for seen in glimpse.sightings
            if seen not in pairs.values()
        }
        self._note_mix_ups(pairs, newborn, glimpse)
        _note_passages(pairs)
        for track in self.tracks:
            if track in pairs:
                track.continue_with(pairs[track], glimpse)
            elif glimpse.frame is Frame.FRESH or not track.gone:
                track.miss(glimpse)
        self.tracks = [track for track in self.tracks if _is_worth_keeping(track, glimpse)]
        self.tracks += newborn.values()
        self._time = glimpse.time
        if glimpse.frame is Frame.FRESH or all(track.rested for track in self.tracks if track.in_view):
            self._news_at = glimpse.time

    def rescale(self, scale: float) -> None:
        self._hands.clear()
        for track in self.tracks:
            track.move_with_the_tray(scale, 0)

    def _note_frame(self, glimpse: Glimpse) -> None:
        self._after_gap = _GAP_S < glimpse.time - self._time < math.inf
        self._hands.append((glimpse.time, glimpse.hands))
        while len(self._hands) > 2 and self._hands[0][0] < glimpse.time - _HAND_LATELY_S:
            self._hands.popleft()

    def _entrance(self, seen: Sighting, glimpse: Glimpse) -> Entrance:
        for _, hands in self._hands:
            if hands.holds(seen.at) or share_of_ring(hands, seen.at, seen.size * _NEAR_HAND) > 0:
                return Entrance.HAND
        if not lies_in(glimpse.newcomers, seen):
            return Entrance.NOTICED
        return Entrance.GAP if self._after_gap else Entrance.OPEN

    def _follow_the_tray(self, sightings: list[Sighting]) -> None:
        """If the counted dice have all made the same step, it was the tray or the camera that moved."""
        lying = [track.seen for track in self.tracks if track.counted and track.in_view and track.is_die]

        def found(shift: complex) -> int:
            return sum(
                any(seen.sizes_from(was.at + shift) < _SAME_PLACE and seen.could_be(was) for seen in sightings)
                for was in lying
            )

        enough = max(len(lying) * _MOST_OF_THEM, 2)
        if len(lying) < enough or found(0) > len(lying) - enough:
            return
        shifts = [seen.at - was.at for was in lying[:3] for seen in sightings if seen.could_be(was)]
        shift = max(sorted(shifts, key=abs), key=found, default=0)
        if found(shift) >= enough:
            for track in self.tracks:
                track.move_with_the_tray(1, shift)

    def _pair(self, glimpse: Glimpse) -> dict[Track, Sighting]:
        nothing_moved = glimpse.frame is not Frame.FRESH
        lying = [track for track in self.tracks if track.in_view and (nothing_moved or track.velocity == 0)]
        pairs = dict(best_pairs(lying, glimpse.sightings, _gain_if_unmoved))
        tracks = [track for track in self.tracks if track not in pairs]
        sightings = [seen for seen in glimpse.sightings if seen not in pairs.values()]
        pairs.update(best_pairs(tracks, sightings, lambda track, seen: _FARTHEST - self._cost(track, seen, glimpse)))
        return pairs

    def _cost(self, track: Track, seen: Sighting, glimpse: Glimpse) -> float:
        """How unlikely it is that `seen` is this die: infinite if it cannot be."""
        was = track.seen
        unseen_s = glimpse.time - min(track.seen_at, self._news_at)
        in_touch = track.in_view or glimpse.time - track.seen_at <= _COAST_S
        cost = 0.0
        if not seen.has_colour_of(was):
            if seen.clear and was.clear:
                return math.inf
            cost += _OTHER_COLOUR
        if not (seen.solid and was.solid):
            cost += _FAINT

        out_of_sight = not track.in_view and (track.handled or not in_touch)
        if is_hidden(track, glimpse.hands) or (is_thrown(track) and out_of_sight):
            off = _off_course(track, seen, _ROLLS_ON_S)
            leeway = _UNDER_HAND_LEEWAY if track.handled else _LOST_LEEWAY
            return cost + _FROM_HIDING + off if off < leeway else math.inf
        if in_touch and not track.rested and (track.velocity or not track.counted):
            expected = was.at + track.velocity * unseen_s
            off = (_off_course(track, seen, unseen_s) + seen.sizes_from(expected) + seen.sizes_from(was.at)) / 3
            return cost + off if off < _LEEWAY + _FLYING_SPEED * unseen_s else math.inf
        off = seen.sizes_from(was.at)
        if in_touch and track.is_die and not (track.is_under(glimpse.hands) and off > _LEEWAY):
            if seen.contradicts(was):
                cost += _OTHER_FACE
            return cost + off if off < _LEEWAY + _KNOCKED_SPEED * unseen_s else math.inf
        if off < _SAME_PLACE and not seen.contradicts(was) and not (track.gone and track.counted):
            return cost + _FOUND_AGAIN + off
        return math.inf

    def _note_mix_ups(self, pairs: dict[Track, Sighting], newborn: dict[Sighting, Track], glimpse: Glimpse) -> None:
        moving = [track for track, seen in pairs.items() if _gain_if_unmoved(track, seen) <= 0]
        close_call = _CLOSE_CALL + _CLOSE_CALL_PER_S * (glimpse.time - self._news_at)
        suspects = {track: _counted_that_it_may_be(track) for track in moving}

        def cost(track: Track, seen: Sighting) -> float:
            return self._cost(track, seen, glimpse)

        for one, other in itertools.combinations(moving, 2):
            if suspects[one] or suspects[other]:
                kept = cost(one, pairs[one]) + cost(other, pairs[other])
                if cost(one, pairs[other]) + cost(other, pairs[one]) < kept + close_call:
                    one.may_be |= suspects[other] - {one}
                    other.may_be |= suspects[one] - {other}
        for seen, young in newborn.items():
            for track in moving:
                if cost(track, seen) < cost(track, pairs[track]) + close_call:
                    young.may_be |= suspects[track]
        if glimpse.time - self._news_at > _BLIND_S:
            for track in (*moving, *newborn.values()):
                if track.may_be:
                    track.met_unseen = True


def _note_passages(pairs: dict[Track, Sighting]) -> None:
    """A die that seems to pass through its like has bounced over it, or has taken its place and sent it on."""
    lying = [track for track, seen in pairs.items() if track.counted and seen.sizes_from(track.seen.at) < _THROUGH]
    for track, seen in pairs.items():
        way = seen.at - track.seen.at
        if track.counted or abs(way) < seen.size * _THROUGH:
            continue
        for other in lying:
            offset = (other.seen.at - track.seen.at) / way  # along the way, and across it
            is_between = 0 < offset.real < 1 and abs(offset.imag * way) < seen.size * _THROUGH
            if is_between and seen.has_colour_of(other.seen):
                track.passed_through.add(other)


def is_thrown(track: Track) -> bool:
    """Going by its own movements. Whether it is a counted die that was only knocked is for the ruling."""
    return not track.counted and track.rolled_in


def is_hidden(track: Track, hands: Area) -> bool:
    """Whether it is a thrown die that went under a hand, and the hand is still where it was going."""
    if track.in_view or track.counted or not track.may_be_die:
        return False
    if not (track.rolled_in or track.entrance is Entrance.OPEN):
        return False
    way = _way_on(track, _ROLLS_ON_S)
    steps = math.ceil(abs(way) / track.seen.size)
    ahead = (track.seen.at + way * step / steps for step in range(1, steps + 1))
    return track.is_under(hands) or any(hands.holds(at) for at in ahead)


def _is_worth_keeping(track: Track, glimpse: Glimpse) -> bool:
    unseen_s = glimpse.time - track.seen_at
    if track.in_view or unseen_s <= _COAST_S or is_hidden(track, glimpse.hands):
        return True
    if track.counted:
        return unseen_s < _REMEMBERED_S or not track.gone
    return is_thrown(track) and track.is_die and unseen_s < _REMEMBERED_S


def is_lost(track: Track, others: list[Track]) -> bool:
    """A thrown die that cannot be seen, but was not seen to leave: it had all but stopped, or it ran into another."""
    if track.in_view or not (is_thrown(track) and track.is_die):
        return False
    if track.handled:
        return track.rested
    if track.speed < _STOPPING_SPEED and not track.gone:
        return True
    return any(_off_course(track, other.seen, _COAST_S) < _UNDER_ANOTHER for other in others)


def _counted_that_it_may_be(track: Track) -> set[Track]:
    return track.may_be | {track} if track.counted else set(track.may_be)


def _gain_if_unmoved(track: Track, seen: Sighting) -> float:
    if seen.contradicts(track.seen):
        return 0
    return _UNMOVED - seen.sizes_from(track.seen.at)


def _way_on(track: Track, seconds: float) -> complex:
    if track.speed > _HIDDEN_SPEED:
        seconds *= _HIDDEN_SPEED / track.speed
    return track.velocity * seconds


def _off_course(track: Track, seen: Sighting, seconds: float) -> float:
    """The distance from the stretch that the die would have covered, had it kept its speed."""
    way = _way_on(track, seconds)
    if way == 0:
        return seen.sizes_from(track.seen.at)
    along = ((seen.at - track.seen.at) / way).real
    return seen.sizes_from(track.seen.at + way * min(max(along, 0), 1))
