import cv2
import pytest

from adrenatray.core.dice import Doubt
from adrenatray.core.errors import BadInput
from adrenatray.vision import teaching
from adrenatray.vision.advice import advice
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from tests.rigs.staging import black, shown, still_of, taught_set, white


def read(dice_set, props, seed=1):
    return Reader(dice_set).read(still_of(props, seed), 46)


def tap(dice_set, props, face, seed):
    (die,) = read(dice_set, props, seed).dice
    return dice_set.teach(die.crop, face, die.shape, die.symbol, die.lean)


def test_a_symbol_is_asked_once_then_known_at_any_turn_and_on_either_colour():
    dice_set = DiceSet()
    assert [die.doubt for die in read(dice_set, white(1, 6)).dice] == [Doubt.NEW_SYMBOL] * 2
    tap(dice_set, white(1), 1, seed=2)
    assert [die.doubt for die in read(dice_set, white(6)).dice] == [Doubt.NEW_SYMBOL]
    tap(dice_set, white(6), 6, seed=3)
    for seed in range(4):
        dice = white(1, 1, 6, 6, 3) + black(1, 1, 6, 6, 4)
        reading = read(dice_set, dice, seed)
        assert (shown(reading.dice), reading.sure) == (shown(dice), True)


def test_one_wrong_tap_does_not_poison_a_set_and_can_be_forgotten():
    dice_set = taught_set()
    tap(dice_set, white(1), 6, seed=5)
    tap(dice_set, white(5), 3, seed=5)
    reading = read(dice_set, white(1, 1, 5, 5), seed=9)
    assert shown(reading.dice) == shown(white(1, 1, 5, 5))

    young = DiceSet()
    tap(young, white(1), 1, seed=2)
    wrong = tap(young, white(1), 6, seed=3)
    assert not read(young, white(1)).sure
    young.forget(wrong.id)
    assert read(young, white(1)).sure


def test_a_damaged_set_is_refused_and_left_alone(tmp_path):
    stored = '{"format": 3, "base": "pips"}'
    (tmp_path / "set.json").write_text(stored)
    with pytest.raises(BadInput, match="newer"):
        DiceSet(path=tmp_path / "set.json")
    assert (tmp_path / "set.json").read_text() == stored


def test_twenty_mixed_dice_in_six_colours():
    cubes = [Prop(colour, face) for colour in ("red", "white", "black", "blue") for face in (1, 2, 4, 5)]
    dice = [
        *cubes,
        Prop("green", 70, "d100"),
        Prop("green", 0, "d100"),
        Prop("yellow", 6, "d10"),
        Prop("yellow", 9, "d10"),
    ]
    assert shown(read(DiceSet("mixed"), dice).dice) == shown(dice)


def test_advice():
    picture, small = still_of(white(2, 3)), still_of(white(2, 3), width=480, height=270)
    assert advice(picture, Reader(DiceSet()).read(picture).dice) == []
    assert str(advice(picture // 4, [])[0]).startswith("Too dark")
    assert str(advice(small, Reader(DiceSet()).read(small).dice)[0]).startswith("Dice too small")


def test_a_face_does_not_win_by_being_taught_most_often():
    dice_set, dice = DiceSet("d10"), [Prop("red", face, "d10") for face in (2, 3, 8, 9)]
    for seed in range(12):
        tap(dice_set, [Prop("red", 6, "d10")], 6, seed)
    assert shown(read(dice_set, dice, 20).dice) == shown(dice)


def test_repeated_corrections_overrule_the_network():
    dice_set = DiceSet()
    for seed in range(10):
        tap(dice_set, white(5), 4, seed)
    reading = read(dice_set, white(5, 3), 20)
    assert (shown(reading.dice), reading.sure) == (shown(white(4, 3)), True)


def test_one_example_is_not_sure_where_its_face_was_taught_to_look_otherwise():
    dice_set = DiceSet()
    tap(dice_set, white(6), 6, seed=2)
    tap(dice_set, white(1), 6, seed=3)
    assert not read(dice_set, white(1), seed=4).sure


def test_a_labels_key_in_capitals_counts_and_a_line_that_shows_nothing_is_refused(tmp_path):
    labels = tmp_path / "labels.jsonl"
    labels.write_text(
        '{"Image": "a.jpg", "Faces": [6, 3]}\n{"image": "b.jpg", "DICE": [{"Face": 1, "Box": [1, 2, 3, 4]}]}'
    )
    first, second = teaching.read_labels(labels)
    assert (first.faces, [die.face for die in second.dice]) == ([6, 3], [1])
    labels.write_text('{"image": "a.jpg", "faces": []}\n{"image": "b.jpg", "face": [6, 3]}')
    with pytest.raises(BadInput, match=r'line 2: It needs "faces" or "dice"'):
        teaching.read_labels(labels)


def test_teach_refuses_a_box_with_no_die(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), still_of([Prop("white", 3, at=300 + 200j)]))
    label = teaching.Label(image="a.png", dice=[{"face": 6, "box": (600, 300, 650, 350)}])
    with pytest.raises(BadInput, match="holds no die"):
        teaching.teach(DiceSet(), [label], tmp_path)
