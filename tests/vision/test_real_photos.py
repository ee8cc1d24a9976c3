"""A floor under the figures in docs/model-card.md, so that a change to the reader cannot lower them unnoticed."""

import pytest

from adrenatray.vision.cameras import Recording
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.stills.colours import colour_name
from benchmark.accuracy import (
    READ_WITH,
    WHITE_DICE,
    clips,
    foreign,
    photos,
    sources,
    weighted,
    white_dice_under_tungsten,
)


@pytest.mark.parametrize(
    ("group", "every", "right", "silent", "asked", "dice"),
    [
        ("d6-test", 3, 0.97, 0, 0.15, 0.98),
        ("d6-more", 2, 0.94, 0, 0.3, 0.94),
        ("d6-hard", 12, 0, 0, 1, 0.7),
        ("negative", 5, 1, 0, 1, 1),
        ("numeral-d6", 10, 0.8, 0.03, 0.5, 0.9),
        ("d10", 4, 0.9, 0, 0.6, 0.9),
        ("d20", 3, 0.65, 0.04, 0.85, 0.65),
        ("mixed", 2, 0, 0, 1, 0.69),
    ],
)
def test_photos_from_sources_never_trained_on(real_dice, group, every, right, silent, asked, dice):
    figures = weighted(photos(each, DiceSet(READ_WITH[group]), slice(None, None, every)) for each in sources(group))
    assert figures.right >= right
    assert figures.silent <= silent
    assert figures.asked <= asked
    assert figures.dice >= dice


def test_real_dice_of_another_shape_are_asked_about(real_dice):
    taken, dice = foreign("mixed", "mixed", slice(None, None, 3))
    assert taken <= 0.03 * dice
    assert dice > 30


def test_real_clips(real_dice):
    figures = weighted(clips(folder) for folder in (real_dice / "video").iterdir())
    assert (figures.right, figures.silent) == (1, 0)


@pytest.mark.parametrize("kind", ["calm", "camera", "hands", "knocks", "light"])
def test_staged_clips(real_dice, kind):
    figures = clips(real_dice / "staged" / kind, slice(None, None, 3))
    assert (figures.right, figures.silent) == (1, 0)


def test_white_dice_are_white_under_a_warm_lamp(real_dice):
    white, dice = white_dice_under_tungsten(real_dice / WHITE_DICE, slice(None, None, 3))
    assert white >= 0.97 * dice > 100


@pytest.mark.parametrize(
    ("clip", "second", "colours"),
    [("unr-tiradas/tirada_1.mp4", 2.3, ["red"] * 5), ("wetzler/dice_video_1.mp4", 3.7, ["white"] * 2)],
)
def test_a_green_table_does_not_colour_the_dice(real_dice, clip, second, colours):
    frame = next(frame for at, frame in Recording(real_dice / "video" / clip).as_fast_as_possible() if at > second)
    assert [colour_name(die.body) for die in Reader(DiceSet()).read(frame).dice] == colours
