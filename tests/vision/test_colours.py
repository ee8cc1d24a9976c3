"""A bold symbol covers most of a die's top, and is of the other die's colour."""

import pytest

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from adrenatray.vision.stills.colours import body_colours
from adrenatray.vision.stills.palette import USUAL, Colour, nearest_colour
from tests.rigs.staging import still_of

GREY = (0.4, 0.4, 0.4)


def kind_of(body):
    return nearest_colour(body, {colour: USUAL[colour] for colour in ("white", "black")})


def skulls_along_the_walls(colour, tilt):
    places = [complex(across, down) for across in (70, 650) for down in (80, 170, 260, 350)]
    return still_of([Prop(colour, 1, icons=True, at=at) for at in places], width=720, height=480, tilt=tilt)


@pytest.mark.parametrize("colour", ["white", "black"])
def test_a_skull_seen_at_a_slant_leaves_no_doubt_of_the_colour(colour):
    dice = Reader(DiceSet()).read(skulls_along_the_walls(colour, tilt=25), size=38).dice
    assert [kind_of(die.body) for die in dice] == [Colour(colour)] * 8


@pytest.mark.parametrize("colour", ["white", "black"])
def test_the_rim_of_a_top_that_is_off_centre_overrules_a_grey_guess(colour):
    picture = skulls_along_the_walls(colour, tilt=0)
    crops = [die.crop for die in Reader(DiceSet()).read(picture, size=38).dice]
    assert [kind_of(body) for body in body_colours(picture, crops, [GREY] * 8)] == [Colour(colour)] * 8
