"""A floor under the figures in docs/model-card.md, so that a change to the reader cannot lower them unnoticed."""

import pytest

from adrenatray.vision.cameras import Recording
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.stills.colours import colour_name
from benchmark.accuracy import WHITE_DICE, clips, photos, weighted, white_dice_under_tungsten


def test_pipped_dice_from_sources_never_trained_on(real_dice):
    figures = weighted(photos(folder) for folder in sorted((real_dice / "d6-test").iterdir()))
    assert figures.right >= 0.96
    assert figures.silent <= 0.012
    assert figures.asked <= 0.12


def test_real_clips(real_dice):
    figures = weighted(clips(folder) for folder in (real_dice / "video").iterdir())
    assert (figures.right, figures.silent) == (1, 0)


@pytest.mark.parametrize("kind", ["calm", "camera", "hands", "knocks", "light"])
def test_staged_clips(real_dice, kind):
    figures = clips(real_dice / "staged" / kind)
    assert (figures.right, figures.silent) == (1, 0)


def test_white_dice_are_white_under_a_warm_lamp(real_dice):
    white, dice = white_dice_under_tungsten(real_dice / WHITE_DICE)
    assert white >= 0.97 * dice > 100


@pytest.mark.parametrize(
    ("clip", "second", "colours"),
    [("unr-tiradas/tirada_1.mp4", 2.3, ["red"] * 5), ("wetzler/dice_video_1.mp4", 3.7, ["white"] * 2)],
)
def test_a_green_table_does_not_colour_the_dice(real_dice, clip, second, colours):
    frame = next(frame for at, frame in Recording(real_dice / "video" / clip).as_fast_as_possible() if at > second)
    assert [colour_name(die.body) for die in Reader(DiceSet()).read(frame).dice] == colours
