from dataclasses import replace

import pytest

from adrenatray.app.tray.sorting import sort_dice
from adrenatray.core.chronicles.game import GAME
from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from tests.rigs.staging import still_of, white


@pytest.mark.parametrize(
    ("body", "due", "kind"),
    [
        ((0.05, 0.05, 0.45), "ordinary", "ordinary"),  # dark red
        ((0.05, 0.05, 0.45), "mastery", "mastery"),
        ((0.15, 0.12, 0.12), "ordinary", "mastery"),
        ((0.75, 0.8, 0.8), "mastery", "ordinary"),
    ],
)
def test_untaught_dice_are_the_kind_that_is_due_unless_plainly_black_or_white(body, due, kind):
    seen = [replace(die, body=body) for die in Reader(DiceSet()).read(still_of(white(2, 3))).dice]
    assert [(die.kind, die.doubt) for die in sort_dice(GAME, {}, seen, [due] * 2)] == [(kind, "")] * 2


def sorted_as(bodies, due, taught=None):
    [die] = Reader(DiceSet()).read(still_of(white(2))).dice
    dice = sort_dice(GAME, taught or {}, [replace(die, body=body) for body in bodies], due)
    return [(die.kind, die.doubt) for die in dice]


RED_AND_BLACK = {"chronicles/ordinary": (0.1, 0.1, 0.5), "chronicles/mastery": (0.1, 0.1, 0.1)}
BETWEEN = 0.08, 0.08, 0.28


def test_a_die_between_two_colours_is_asked_about():
    assert [doubt for _, doubt in sorted_as([BETWEEN], ["ordinary"], RED_AND_BLACK)] == [Doubt.COLOUR]


def test_a_die_in_shadow_goes_with_its_twins_and_a_plainly_black_one_does_not():
    bodies = [BETWEEN, *[(0.09, 0.09, 0.42)] * 3, (0.1, 0.1, 0.11)]
    assert sorted_as(bodies, ["ordinary"] * 5, RED_AND_BLACK) == [("ordinary", "")] * 4 + [("mastery", "")]


def test_the_darkest_of_five_red_dice_is_no_mastery_die():
    bodies = [(0.05, 0.06, 0.22), (0.06, 0.06, 0.26), (0.08, 0.09, 0.36), (0.09, 0.1, 0.4), (0.13, 0.13, 0.45)]
    assert sorted_as(bodies, ["ordinary"] * 5) == [("ordinary", "")] * 5


def test_a_die_of_neither_colour_is_asked_about():
    white_and_green = [(0.9, 0.9, 0.9), (0.15, 0.4, 0.05)]
    assert [doubt for _, doubt in sorted_as(white_and_green, ["ordinary", "mastery"])] == ["", Doubt.COLOUR]


def test_a_die_of_a_shape_that_the_game_lacks_is_asked_about():
    reading = Reader(DiceSet()).read(still_of([*white(2), Prop("white", 3, "d8")]))
    dice = sort_dice(GAME, {}, reading.dice + reading.maybe, ["ordinary"] * 2)
    assert sorted((die.kind, die.doubt) for die in dice) == [("ordinary", ""), ("ordinary", Doubt.FOREIGN)]
