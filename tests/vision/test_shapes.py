"""The reader's logic for every shape of die, on renders. Its accuracy is measured on real photos."""

from collections import Counter

import cv2
import numpy as np
import pytest

from adrenatray.core.dice import FACES, Doubt
from adrenatray.vision import markup
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.live.steadying import Steadying
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from adrenatray.vision.stills.finder import Spot
from tests.conftest import ROOT
from tests.rigs.staging import Stage, still_of, white

CLOSE = {"width": 1280, "height": 720}


def read(dice_set, props, seed=1):
    return Reader(dice_set).read(still_of(props, seed, **CLOSE))


def shown(dice):
    return sorted((die.shape, die.face) for die in dice)


@pytest.mark.parametrize("shape", ["d4", "d8", "d12", "d20"])
def test_every_face_is_read_or_asked_about(shape):
    dice = [Prop("blue", face, shape) for face in FACES[shape]]
    seen = read(DiceSet("polyhedral"), dice).dice
    assert len(seen) == len(dice)
    assert len(set(shown(dice)) - set(shown(seen))) <= len(dice) // 10
    sure = shown(die for die in seen if not die.doubt)
    assert len(set(sure) & set(shown(dice))) == len(sure) > len(dice) / 2


def test_every_shape_in_one_live_throw():
    dice = [Prop("red", faces[-1], shape) for shape, faces in FACES.items()]
    [settled] = Stage(dice_set=DiceSet("polyhedral"), **CLOSE).throw(dice)
    assert shown(settled.reading.dice) == shown(dice)


@pytest.mark.parametrize("base", ["pips", "numerals", "d10", "mixed"])
def test_a_shape_that_the_set_lacks_is_doubted(base):
    dice = [Prop("green", face, shape) for shape in ("d4", "d8", "d12", "d20") for face in (1, 4)]
    reading = read(DiceSet(base), dice)
    doubts = [die.doubt for die in reading.dice + reading.maybe]
    assert (len(doubts), all(doubts)) == (len(dice), True)
    assert doubts.count(Doubt.FOREIGN) >= len(dice) - 1


def test_a_logo_is_offered_as_the_highest_face_and_known_after_one_tap():
    dice_set, logo = DiceSet("polyhedral"), Prop("blue", 20, "d20", icons=True)
    [die] = read(dice_set, [logo]).dice
    assert (die.shape, die.face, die.doubt) == ("d20", 20, Doubt.NEW_SYMBOL)
    dice_set.teach(die.crop, 20, die.shape, die.symbol)
    dice = [logo, logo, logo, Prop("blue", 12, "d20")]
    reading = read(dice_set, dice, seed=2)
    assert (shown(reading.dice), reading.sure) == (shown(dice), True)


def test_a_dice_set_of_format_2_opens_whole():
    dice_set = DiceSet(path=ROOT / "tests" / "fixtures" / "dice-set-2.json")
    reading = read(dice_set, [Prop("blue", 20, "d20", icons=True)], seed=3)
    assert (dice_set.base, shown(reading.dice), reading.sure) == ("polyhedral", [("d20", 20)], True)


def test_a_set_that_needs_nothing_new_is_saved_in_format_1(tmp_path):
    for base, number in (("mixed", 1), ("polyhedral", 2)):
        DiceSet(base, tmp_path / base).save()
        assert f'"format": {number}' in (tmp_path / base).read_text("utf-8")


def test_steadying_lessens_grain_and_never_blends_two_faces():
    chance, steadying = np.random.default_rng(1), Steadying()
    before, clean = still_of(white(5)), still_of(white(2))
    [die] = Reader(DiceSet()).read(clean).dice
    left, top, right, bottom = die.box

    def error(picture):
        return cv2.absdiff(picture, clean)[top:bottom, left:right].mean()

    for frame in (before, clean, clean, clean):
        steadying.add(grainy := np.clip(frame + chance.normal(0, 6, frame.shape), 0, 255).astype(np.uint8))
    assert error(steadying.picture([Spot(die.x, die.y, die.size, 1)])) < error(grainy) * 0.7


def test_a_throws_picture_leaves_out_dice_that_lay_there_before():
    picture = still_of(white(2, 3, 4, 5, 2, 3, 4, 5))
    dice = Reader(DiceSet()).read(picture).dice
    thrown, lying = dice[:3] + dice[-3:], dice[3:-3]

    def legible(left_out):
        jpeg = markup.evidence(picture, thrown, left_out)
        seen = Reader(DiceSet()).read(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)).dice
        return Counter(die.face for die in seen if die.belief > 0.9)

    assert legible(lying) == Counter(die.face for die in thrown)
    assert legible([]) == Counter(die.face for die in dice)
