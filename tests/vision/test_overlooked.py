"""A die that is as light or dark as its floor must not be left out of a photo's reading without a question."""

import json

import cv2
import pytest

from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.photo import open_photo
from adrenatray.vision.reader import Known, Reader


@pytest.fixture
def photo(real_dice):
    def with_its_faces(name):
        folder = real_dice / "d6-train" / "aws-vegas"
        labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
        faces = next(label["faces"] for label in labels if label["image"] == name)
        return open_photo(folder / name)[0], sorted(faces)

    return with_its_faces


def faces_of(dice):
    return sorted(die.face for die in dice)


def test_a_dark_die_on_a_dark_carpet_is_asked_about(photo):
    picture, faces = photo("Image_55.jpg")
    reading = Reader(DiceSet()).read(picture)
    assert faces_of(reading.dice + reading.maybe) == faces
    assert not reading.sure


@pytest.fixture
def pale_on_pale(photo):
    picture, faces = photo("Image_145.jpg")
    return cv2.bitwise_not(cv2.flip(picture, 1)), faces


def test_a_pale_die_on_pale_marble_is_found_in_its_own_colour_and_asked_about(pale_on_pale):
    picture, faces = pale_on_pale
    reading = Reader(DiceSet()).read(picture)
    assert faces_of(reading.dice) == faces
    (late,) = [die for die in reading.dice if die.doubt]
    assert (late.face, late.doubt) == (2, Doubt.NOT_A_DIE)
    assert min(late.body) > 0.4


def test_it_is_not_asked_about_if_it_completes_the_pool(pale_on_pale):
    picture, faces = pale_on_pale
    reading = Reader(DiceSet()).read(picture, known=Known(due=["d6"] * len(faces)))
    assert faces_of(reading.dice) == faces
    assert reading.sure
