"""The live tray's decisions, from made-up sightings. A die is 40 px across, and frames come 15 times a second."""

from dataclasses import dataclass

from adrenatray.vision.live.referee import Phase, Referee
from adrenatray.vision.live.ruling import Role
from adrenatray.vision.live.sighting import Frame, Glimpse, Nowhere, Sighting

SIZE = 40
WHITE, BLACK = (0.9, 0.9, 0.9), (0.1, 0.1, 0.1)


@dataclass
class Discs:
    middles: list[complex]
    radius: float

    def holds(self, at):
        return any(abs(at - middle) < self.radius for middle in self.middles)


def die(at, face, colour=WHITE, **more):
    return Sighting(at, SIZE, face, colour, **more)


class Match:
    def __init__(self):
        self.referee, self.now, self.calls, self._before = Referee(), 0.0, [], []
        self.show(frames=10)

    def show(self, *dice, hand=None, frames=1, frame=Frame.GRAINY):
        for _ in range(frames):
            self.now += 1 / 15
            places = [each.at for each in dice]
            moved = [at for at in places if at not in self._before]
            self._before = places
            sightings = [
                die(each.at, each.face, each.colour, clear=each.clear, unchanged=each.at not in moved) for each in dice
            ]
            hands = Nowhere() if hand is None else Discs([hand], 2 * SIZE)
            kind = Frame.FRESH if moved else frame
            glimpse = Glimpse(self.now, sightings, hands, Discs(places, SIZE / 2), Discs(moved, SIZE / 2), kind)
            self.calls += self.referee.see(glimpse)

    def tumble(self, to, face, *lying, colour=WHITE, hand=None):
        for step, shown in ((4, 1), (3, 5), (2, 2), (1, 6)):
            self.show(die(to + step * 30j, shown, colour), *lying, hand=hand)
        self.show(die(to, face, colour), *lying, hand=hand, frames=6)

    def ruled(self):
        """What was called since last asked, other than dice that only lay there."""
        calls, self.calls = self.calls, []
        return sorted((call.role.name, call.track.seen.face) for call in calls if call.role is not Role.LYING)


def with_a_counted_die():
    match = Match()
    match.tumble(200 + 200j, 3)
    assert match.ruled() == [("THROWN", 3)]
    return match, die(200 + 200j, 3)


def test_a_die_that_tumbles_in_is_thrown_once():
    match, lying = with_a_counted_die()
    match.show(lying, frames=60)
    assert (match.ruled(), match.referee.phase) == ([], Phase.CALM)


def test_a_second_die_is_thrown_alone():
    match, lying = with_a_counted_die()
    match.tumble(500 + 200j, 4, lying)
    assert match.ruled() == [("THROWN", 4)]


def test_a_hand_that_waits_elsewhere_holds_nothing_up():
    match = Match()
    match.tumble(200 + 200j, 3, hand=700 + 200j)
    assert match.ruled() == [("THROWN", 3)]


def test_a_die_that_a_hand_slides_is_not_thrown():
    match, _ = with_a_counted_die()
    for across in range(200, 400, 20):
        match.show(die(across + 200j, 3), hand=across + 300j)
    match.show(die(380 + 200j, 3), frames=15)
    assert match.ruled() == []


def test_a_pushed_die_is_no_sure_throw_when_the_fingertip_is_overlooked_for_a_frame():
    match = Match()
    for across in range(200, 700, 60):
        gap = 140j if across == 260 else 100j
        match.show(die(across + 200j, 6, clear=False), hand=across + 200j + gap)
    match.show(die(680 + 200j, 6), frames=15)
    assert match.ruled() == [("UNSURE", 6)]


def test_a_die_that_is_carried_far_and_tossed_a_short_way_is_thrown():
    match = Match()
    for across in range(200, 700, 60):
        match.show(die(across + 320j, 6, clear=False), hand=across + 420j)
    for down in (280j, 240j):
        match.show(die(680 + down, 2, clear=False))
    match.show(die(680 + 200j, 4), frames=15)
    assert match.ruled() == [("THROWN", 4)]


def test_a_die_that_is_covered_and_uncovered_is_not_thrown():
    match, lying = with_a_counted_die()
    match.show(hand=lying.at, frames=30)
    match.show(lying, frames=15)
    assert match.ruled() == []


def test_a_die_that_a_hand_leaves_behind_was_set_down():
    match = Match()
    match.show(hand=200 + 200j, frames=10)
    match.show(die(200 + 200j, 5), hand=200 + 300j)
    match.show(die(200 + 200j, 5), frames=15)
    assert match.ruled() == [("SET_DOWN", 5)]


def test_a_throw_waits_for_the_die_that_rolled_under_a_hand():
    match, hand = Match(), 600 + 200j
    for step, face in ((5, 1), (4, 5), (3, 2)):
        match.show(die(200 + 200j + (step - 2) * 30j, face), die(hand - step * 35, face, BLACK), hand=hand)
    match.show(die(200 + 200j, 3), hand=hand, frames=30)
    assert (match.ruled(), match.referee.phase) == ([], Phase.HIDDEN)
    match.show(die(200 + 200j, 3), die(hand, 4, BLACK), frames=15)
    assert [face for _, face in match.ruled()] == [3, 4]


def test_a_repeated_frame_is_not_rest():
    match = Match()
    for step, face in ((4, 1), (3, 5), (2, 2)):
        match.show(die(200 + 200j + step * 30j, face))
    match.show(die(200 + 260j, 2), frames=20, frame=Frame.REPEAT)
    assert match.ruled() == []
    match.show(die(200 + 200j, 3), frames=10)
    assert match.ruled() == [("THROWN", 3)]


def test_a_die_that_is_taken_and_thrown_back_onto_its_place_and_face_is_thrown():
    match, lying = with_a_counted_die()
    match.show(hand=lying.at, frames=5)
    match.show(frames=8)
    match.tumble(lying.at, 3)
    assert match.ruled() == [("THROWN", 3)]
