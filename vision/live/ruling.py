"""Once the dice are at rest: which were thrown, which only lay there, and which must be asked about."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from adrenatray.vision.live.assignment import best_pairs
from adrenatray.vision.live.sighting import Sighting
from adrenatray.vision.live.track import Entrance, Track

# In die sizes.
_EXACT_PLACE = 0.08
_SAME_PLACE = 0.25
_TIPPING = 0.6  # a die cannot turn over without moving so far
_KNOCKED = 5  # and is seldom knocked farther
_SHAKEN = 1.5  # a bump moves dice by less
_FLUNG = 3  # a die that is let go while being slid, or is brushed by a finger, stops sooner
_PER_SIZE = 0.01  # of two dice with as good a claim, the nearer is taken
_JUMP_S = 0.5  # a die that is back this soon after it vanished was never out of the tray


class Role(Enum):
    THROWN = auto()
    UNSURE = auto()  # more likely part of the throw than not
    UNLIKELY = auto()  # less likely, but it cannot be ruled out
    SET_DOWN = auto()  # placed or turned by hand, as far as could be seen
    LYING = auto()


class _Proof(Enum):
    """Why a die at rest is taken for one that was counted. The value is what the pairing gains."""

    FOLLOWED = 9
    UNMOVED = 8
    SAME_FACE_NEARBY = 5
    FOLLOWED_AND_TIPPED = 3
    NEARBY = 1
    NONE = 0


@dataclass
class Ruling:
    """The ruling on one die."""

    track: Track
    role: Role
    name: str = ""  # if it was counted before
    instead: int | None = None  # the face of a die that may have been thrown in its place


def rule(resting: list[Track], counted: list[Track], was_hidden: Callable[[Sighting], bool]) -> list[Ruling]:
    """`was_hidden` tells whether a hand was over a place while the dice of the last throw fell."""
    unfollowed = {old for old in counted if _slipped_away(old, resting)}

    def proof(old: Track, track: Track) -> _Proof:
        return _proof(old, track, slipped_away=old in unfollowed)

    def gain(old: Track, track: Track) -> float:
        return proof(old, track).value / (1 + track.seen.sizes_from(_as_counted(old).at) * _PER_SIZE)

    known = {track: old for old, track in best_pairs(counted, resting, gain)}
    # Under a hand, a die that seems to have been turned is as likely to have been taken for its neighbour.
    certain = {track: old for track, old in known.items() if not _changed_under_a_hand(track, old)}
    missing = [old for old in counted if old not in certain.values()]
    unnamed = [track for track in resting if track not in certain]
    twins = {track: old for old, track in best_pairs(missing, unnamed, _gain_as_twins)}
    known = {track: old for track, old in known.items() if track not in twins and old not in twins.values()}
    new = [track for track in resting if track not in known]
    rolled = [track for track in new if track.rolled_in and track.is_die and track not in twins]
    in_throw = bool(rolled)

    rulings = {track: _rule_new(track, twins.get(track), in_throw, was_hidden) for track in new}
    rulings |= {track: _rule_known(track, old) for track, old in known.items()}
    if in_throw:
        _doubt_pushing([rulings[track] for track in rolled])
        for track, old in known.items():
            rivals = [rulings[other] for other in new if proof(old, other) is not _Proof.NONE]
            _doubt_mix_up(rulings[track], old, proof(old, track), rivals)
            _doubt_passage(track, old, [rulings[other] for other in new if old in other.passed_through])
    elif role := _role_if_shaken(known):
        return [Ruling(track, role if track.is_die else Role.LYING) for track in resting]
    return list(rulings.values())


def _as_counted(old: Track) -> Sighting:
    assert old.counted
    return old.counted.seen


def _changed_under_a_hand(track: Track, old: Track) -> bool:
    return track.handled and not track.tumbled and track.seen.contradicts(_as_counted(old))


def _slipped_away(old: Track, resting: list[Track]) -> bool:
    """Whether a counted die left its place unseen. Then what was followed in its name, if anything, is another."""
    was = _as_counted(old)
    if not old.is_die:
        return False
    if not old.in_view:
        ousted = any(track.seen.sizes_from(was.at) < _TIPPING for track in resting)
        return not old.handled and (old.gone or ousted)
    if not old.seen.has_colour_of(was):
        return True
    changed = old.seen.face != was.face or old.wavered
    return changed and not _TIPPING < old.seen.sizes_from(was.at) < _KNOCKED


def _proof(old: Track, track: Track, slipped_away: bool) -> _Proof:
    was = _as_counted(old)
    now = track.seen
    if not now.has_colour_of(was) and (track is not old or (now.clear and was.clear)):
        return _Proof.NONE
    if track is old and now.face == was.face:
        return _Proof.FOLLOWED_AND_TIPPED if slipped_away else _Proof.FOLLOWED
    if not now.contradicts(was) and now.sizes_from(was.at) < _SAME_PLACE and not _came_back(old, track):
        return _Proof.UNMOVED
    if track is old:
        return _Proof.FOLLOWED_AND_TIPPED
    at_that_time = track.born < old.seen_at + _JUMP_S and track.disturbed
    may_be_it = old in track.may_be or (slipped_away and at_that_time and now.sizes_from(was.at) < _KNOCKED)
    if may_be_it and old.is_die == track.is_die:
        return _Proof.SAME_FACE_NEARBY if now.face == was.face else _Proof.NEARBY
    return _Proof.NONE


def _came_back(old: Track, track: Track) -> bool:
    """Whether a die in a counted one's place, showing its face, has been thrown there since that one was taken."""
    if track is old or old.in_view or old in track.may_be:
        return False
    if old.handled:
        return track.rolled_in or old.gone
    return track.was_seen_to_roll and track.born > old.seen_at + _JUMP_S


def _gain_as_twins(old: Track, track: Track) -> float:
    """A die that shows what a missing one showed, and did not tumble, may be that one in another place."""
    if track.tumbled or not (old.is_die and track.is_die and track.seen.could_be(_as_counted(old))):
        return 0
    return 1 + 1 / (1 + track.seen.sizes_from(old.seen.at))


def _rule_new(track: Track, twin: Track | None, in_throw: bool, was_hidden: Callable[[Sighting], bool]) -> Ruling:
    if track.rolled_in and (in_throw or twin is None):
        return Ruling(track, Role.THROWN)
    if not track.is_die:
        fell = in_throw and track.entrance in (Entrance.OPEN, Entrance.GAP)
        return Ruling(track, Role.THROWN if fell else Role.LYING)  # the reader will say how like a die it is
    if in_throw and track.turned_over:
        return Ruling(track, Role.THROWN)
    if in_throw or was_hidden(track.seen):
        return Ruling(track, Role.UNSURE)
    if twin:
        return _rule_twin(track, twin)
    if track.entrance is Entrance.GAP or track.turned_over:
        return Ruling(track, Role.UNSURE)
    return Ruling(track, Role.LYING if track.entrance is Entrance.OVERLOOKED else Role.SET_DOWN)


def _rule_twin(track: Track, twin: Track) -> Ruling:
    assert twin.counted
    jumped = not twin.handled and track.born - twin.seen_at < _JUMP_S
    swapped_under_a_hand = track.counted is not None and track.handled
    came_by_itself = (track.entrance is Entrance.OPEN and not swapped_under_a_hand) or track.travel >= _FLUNG
    if came_by_itself and not jumped:
        return Ruling(track, Role.UNSURE)
    return Ruling(track, Role.LYING, twin.counted.name)


def _rule_known(track: Track, old: Track) -> Ruling:
    assert old.counted
    name = old.counted.name
    if not track.is_die:
        return Ruling(track, Role.LYING, name)
    if track.handled and track.tumbled and track is old:
        if track.was_carried_and_tossed and track.wavered:
            return Ruling(track, Role.THROWN)  # picked up and thrown again, all in view
        if track.since_hand >= _FLUNG:
            return Ruling(track, Role.UNSURE)
    if track.handled and track.seen.contradicts(old.counted.seen):
        return Ruling(track, Role.SET_DOWN, name)
    return Ruling(track, Role.LYING, name)


def _doubt_pushing(rolled: list[Ruling]) -> None:
    """Unless one of the dice went most of its way alone, there may have been no throw at all."""
    if all(ruling.track.was_mostly_pushed for ruling in rolled):
        for ruling in rolled:
            ruling.role = Role.UNSURE


def _doubt_mix_up(ruling: Ruling, old: Track, why: _Proof, rivals: list[Ruling]) -> None:
    """A knocked die that has kept its face is known by it. One that has not may be any die that it met."""
    if why in (_Proof.FOLLOWED, _Proof.UNMOVED) and ruling.track.seen.sizes_from(_as_counted(old).at) < _EXACT_PLACE:
        return
    followed_to_another = any(rival.track is old for rival in rivals)
    met_unseen = any(rival.track.met_unseen for rival in rivals)
    kept_its_face = why in (_Proof.FOLLOWED, _Proof.UNMOVED, _Proof.SAME_FACE_NEARBY)
    if kept_its_face and not (followed_to_another or met_unseen):
        return
    _offer_instead(ruling.track.seen.face, rivals)
    if why is _Proof.NEARBY and not rivals:
        ruling.role = Role.UNLIKELY


def _doubt_passage(track: Track, old: Track, rivals: list[Ruling]) -> None:
    """A die that was bounced over lies exactly as it did."""
    if _EXACT_PLACE <= track.seen.sizes_from(_as_counted(old).at) < _TIPPING:
        _offer_instead(track.seen.face, rivals)


def _offer_instead(face: int, rivals: list[Ruling]) -> None:
    for rival in rivals:
        if rival.role is Role.THROWN and rival.track.seen.face != face:
            rival.role = Role.UNSURE
            rival.instead = face


def _role_if_shaken(known: dict[Track, Track]) -> Role | None:
    """Dice are thrown by shaking or striking the tray, too: then all of them move, and no hand is on them."""
    dice = {track: old.counted.seen for track, old in known.items() if track.is_die and old.counted}
    if not dice or any(track.handled or track.travel < _SHAKEN for track in dice):
        return None
    turned = len([track for track, was in dice.items() if track.seen.face != was.face])
    if Counter(track.seen.face for track in dice) == Counter(was.face for was in dice.values()):
        return None
    return Role.THROWN if turned >= len(dice) / 2 else Role.UNSURE
