from dataclasses import replace

import pytest

from adrenatray.app.tray.sorting import sort_dice
from adrenatray.core.chronicles.game import GAME
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from adrenatray.vision.stills.verdict import FOREIGN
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


def test_a_die_of_a_shape_that_the_game_lacks_is_asked_about():
    reading = Reader(DiceSet()).read(still_of([*white(2), Prop("white", 3, "d8")]))
    dice = sort_dice(GAME, {}, reading.dice + reading.maybe, ["ordinary"] * 2)
    assert sorted((die.kind, die.doubt) for die in dice) == [("ordinary", ""), ("ordinary", FOREIGN)]
