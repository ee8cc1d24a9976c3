"""A tilted camera, on renders: the top of a die is not the side that faces the lens."""

import random
from collections import Counter

import numpy as np
import pytest

from adrenatray.app.storage import tray_memory
from adrenatray.core.dice import FACES, Doubt
from adrenatray.vision.answers import taught_by
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.simulated import Prop, SimulatedCamera

TILT = 40
READER = Reader(DiceSet("polyhedral"))


def throw(shapes, seed, tilt=TILT):
    """Its picture, the dice's size in it, and their faces."""
    chance = random.Random(seed)
    camera = SimulatedCamera(seed, 960, 720, tilt)
    dice = camera.throw([Prop("blue", chance.choice(FACES[shape]), shape) for shape in shapes])
    return camera.frame(camera.free_at), camera.die_px, Counter(die.face for die in dice)


def outcome(memory, seed, tilt=TILT, shapes=("d20",), turned=False):
    picture, size, faces = throw(shapes, seed, tilt)
    if turned:
        picture = np.ascontiguousarray(np.rot90(picture))
    reading = READER.read(picture, size, Known(memory))
    if memory:
        memory.learn(picture, reading.dice)
    if not reading.sure:
        return "asked"
    return "right" if Counter(die.face for die in reading.dice) == faces else "silently wrong"


def knowing_the_tilt():
    memory = TrayMemory()
    for seed in range(100, 104):
        outcome(memory, seed, shapes=["d6", "d8", "d12", "d20"])
    return memory


def test_a_lone_d20_from_the_side_is_never_taken_for_one_from_above():
    assert "silently wrong" not in [outcome(None, seed) for seed in range(12)]


def test_the_dice_of_one_photo_tell_each_other_which_way_is_up():
    assert [outcome(None, seed, shapes=["d6", "d6", "d12", "d20", "d20"]) for seed in range(3)] == ["right"] * 3


def test_a_fixed_camera_learns_its_tilt_from_the_dice_alone():
    memory = knowing_the_tilt()
    assert [outcome(memory, seed) for seed in range(8)] == ["right"] * 8


def test_a_camera_that_was_moved_is_not_trusted_and_learns_again():
    memory = knowing_the_tilt()
    outcomes = [outcome(memory, seed, turned=True) for seed in range(12)]
    assert "silently wrong" not in outcomes
    assert outcomes[-3:] == ["right"] * 3


def first_with_two_tops():
    for seed in range(40):
        picture, size, faces = throw(["d20"], seed)
        [die] = READER.read(picture, size).dice
        if die.doubt is Doubt.TWO_TOPS and faces[die.second]:
            die.name = "asked about"
            return picture, size, die
    raise AssertionError("no die was asked about with its true face second")


def test_both_tops_are_offered_and_the_answer_teaches_the_tilt_until_it_is_taken_back():
    picture, size, die = first_with_two_tops()
    memory = TrayMemory()
    memory.learn(picture, [die])
    taught = taught_by(die, die.second)
    assert taught.example is None  # the picture of another side would poison the set

    def read_again():
        return READER.read(picture, size, Known(memory)).dice[0].face

    memory.answer(die.name, taught.top)
    assert read_again() == die.second
    memory.answer(die.name, None)
    assert read_again() == die.face


def test_the_tilt_is_remembered_for_the_next_evening(tmp_path):
    tray_memory.save(tmp_path, knowing_the_tilt())
    memory = tray_memory.load(tmp_path)
    assert [outcome(memory, seed) for seed in range(4)] == ["right"] * 4


@pytest.mark.parametrize("content", ["", "{", '{"format": 2}', '{"dice": [["d6", 0, [0, 0, 0]]]}'])
def test_a_damaged_memory_is_learned_afresh(tmp_path, content):
    (tmp_path / "tray-memory.json").write_text(content)
    assert outcome(tray_memory.load(tmp_path), 1, tilt=0, shapes=["d6"]) == "right"
