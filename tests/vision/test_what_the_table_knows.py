"""The open roll and the evening's earlier dice may settle a doubt, but never change what is plain."""

from dataclasses import replace

import pytest

from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.reading import Reading
from adrenatray.vision.simulated import Prop
from adrenatray.vision.solids import D6, D8, D20
from adrenatray.vision.stills.expecting import expected_shapes
from adrenatray.vision.stills.weighing import KnownDie, beside_known
from tests.rigs.staging import still_of, white

ANY_SHAPE = DiceSet("polyhedral")
PLAIN = 0.85
BLUE = 0.8, 0.3, 0.1


def test_a_roll_that_waits_for_a_d20_settles_a_doubt_between_it_and_a_d8():
    seen = {D8: 0.55, D20: 0.45}
    assert expected_shapes(seen, ANY_SHAPE, [], [], PLAIN)[D20] < PLAIN
    assert expected_shapes(seen, ANY_SHAPE, ["d20"], [], PLAIN)[D20] > PLAIN


def test_so_does_an_earlier_die_of_that_size_and_colour():
    assert expected_shapes({D8: 0.3, D20: 0.7}, ANY_SHAPE, [], [KnownDie("d20", 0.05, BLUE)], PLAIN)[D20] > PLAIN


def test_a_plain_shape_stays_whatever_is_due():
    seen = {D6: 0.9, D20: 0.1}
    assert expected_shapes(seen, ANY_SHAPE, ["d20"], [KnownDie("d20", 0.05, BLUE)], PLAIN) == pytest.approx(seen)


@pytest.mark.parametrize(
    "due", [["d20"], ["d8"] * 3, ["d6", "d8", "d12", "d20", "d20"]], ids=["fewer", "others", "more"]
)
def test_a_pool_invents_drops_and_changes_no_plain_die(due):
    picture = still_of([Prop("red", 3, "d6"), Prop("red", 5, "d8"), Prop("red", 11, "d12")], width=1280, height=720)
    reading = Reader(ANY_SHAPE).read(picture, 58, Known(due=due))
    assert sorted((die.face, die.shape) for die in reading.dice) == [(3, "d6"), (5, "d8"), (11, "d12")]
    assert reading.sure


def test_a_thing_like_the_tables_dice_is_likelier_a_die_than_one_of_another_size():
    known = [KnownDie("d6", 0.05, BLUE)]
    assert beside_known(0.6, 0.05, BLUE, known) > 0.9
    assert beside_known(0.6, 0.015, BLUE, known) < 0.1


@pytest.mark.parametrize(
    ("due", "belief_in_the_other", "sure"), [(2, 0.35, True), (3, 0.35, False), (1, 0.35, False), (2, 0.6, False)]
)
def test_only_just_the_dice_that_are_due_settle_what_is_a_die(due, belief_in_the_other, sure):
    [die] = Reader(DiceSet()).read(still_of(white(3))).dice
    unlikely = replace(die, doubt=Doubt.NOT_A_DIE)
    reading = Reading([die, unlikely], [replace(unlikely, belief=belief_in_the_other)])
    reading.settle_by(["d6"] * due)
    assert (len(reading.dice), reading.sure) == (2, sure)
