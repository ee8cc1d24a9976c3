import re

import pytest

from adrenatray.core.errors import BadInput
from adrenatray.core.state.table import Mark
from adrenatray.core.tray.stages import Stage
from tests.conftest import ROOT
from tests.rigs.playing import Playing

EXAMPLES = re.findall(r"\| `(\S+)` \|.*\| ([0-9 ]+) \| (.*) \|", (ROOT / "docs" / "any-game.md").read_text("utf-8"))


@pytest.fixture
def game():
    game = Playing("free")
    game.ann = game.add("create_character", name="Ann")
    game.bo = game.add("create_character", name="Bo")
    return game


def result(game):
    return game.outcome.headline


def test_the_manual_has_its_examples():
    assert len(EXAMPLES) == 11


@pytest.mark.parametrize(
    ("notation", "faces", "comes_to"),
    [
        *EXAMPLES,
        (" 2 D 20 KL + 1 ", "4 17", "5"),
        ("d%", "0 0", "100"),
        ("d100<=45", "40 6", "46: failure"),
        ("2d10", "0 9", "19"),
        ("2d6>=7", "3 4", "7: success"),
        ("2d6+0>=5", "2 3", "5: success"),
        ("d20−d4", "1 4", "-3"),
        ("d6+d6", "2 3", "5"),
        ("3d6!>=5", "6 1 2 6 5", "3 successes"),
        ("3d6kh2", "4 4 4", "8"),
    ],
)
def test_notation(game, notation, faces, comes_to):
    game.do("roll", who=game.ann, notation=notation)
    for face in faces.split():  # one die after another, as an exploding one needs
        roll = game.table.roll
        kind = next(kind for kind, count in roll.wanted.items() if len(roll.faces(kind)) < count)
        game.throw(**{kind: [int(face)]})
    assert (game.table.roll, result(game)) == (None, comes_to)


@pytest.mark.parametrize(
    ("notation", "why"),
    [
        ("d7", "has a d7"),
        ("5", "has no dice"),
        ("d20+", "cannot be read from '\\+' on"),
        ("d20 5", "cannot be read"),
        ("61d6", "more than 60 dice"),
        ("2d6kh3", "cannot keep 3 of 2d6"),
        ("d6-d6", "in two ways"),
        ("d%+d10", "in two ways"),
        ("d6+99999", "above 9999"),
        ("d6+1" * 40, "at most 60"),
    ],
)
def test_bad_notation_says_why(game, notation, why):
    with pytest.raises(BadInput, match=why):
        game.do("roll", who=game.ann, notation=notation)


@pytest.mark.parametrize("press_first", [True, False])
def test_a_press_and_any_throw_is_added_up(game, press_first):
    if press_first:
        game.dial(game.bo, "press")
    game.throw(d20=[14], d10=[0], d4=[2])
    if not press_first:
        game.dial(game.bo, "press")
    assert (game.table.last.who, game.outcome.total) == (game.bo, 26)


def test_the_dial_turns_to_a_saved_roll(game):
    game.do("save_roll", who=game.ann, name="Sneak", notation="2d20kh1+7")
    game.throw(d20=[3, 20])
    game.dial(game.ann, "press")
    game.dial(game.ann, "turn", 1)
    assert game.screen(game.ann).big == "Sneak"
    game.dial(game.ann, "press")
    outcome = game.outcome
    assert (outcome.headline, outcome.marks) == ("27", [Mark.DROPPED, Mark.NONE])
    assert "Natural 20" in outcome.lines


def test_the_wrong_dice_are_not_counted_unasked(game):
    game.do("roll", who=game.ann, notation="d20+5")
    game.throw(d12=[9])
    assert game.stage is Stage.ASKING


def test_unclaimed_throws_count_at_once_for_the_thrower_and_can_be_mended(game):
    game.do("set_thrower", value=game.bo)
    game.throw(d20=[6])
    first = game.table.last.id
    game.throw(d8=[2, 3])
    game.do("correct", roll=first, index=0, face=9)
    assert game.story[-2:] == ["Bo throws: 9", "Bo throws: 5"]


def test_with_no_characters_every_throw_counts():
    game = Playing("free")
    game.throw(d100=[30], d10=[7])
    game.on_roll("correct", index=1, face=1)
    assert (game.table.last.who, result(game)) == (None, "31")


def test_a_finished_throw_can_be_counted_another_way(game):
    game.do("roll", who=game.ann)
    game.throw(d20=[5, 18])
    game.on_roll("adjust", field="notation", value="2d20kl1+2")
    assert (str(game.table.last.title), result(game)) == ("2d20kl1+2", "7")


def test_everyone_rolls_in_any_order(game):
    game.do("roll_for_everyone", notation="d20")
    for who, face in ((game.bo, 4), (game.ann, 15)):
        game.dial(who, "press")
        game.throw(d20=[face], stray=True)
    assert {each.roll.roller: each.roll.outcome.total for each in game.entries if each.roll} == {
        game.ann: 15,
        game.bo: 4,
    }


def test_the_table_names_the_counter(game):
    game.do("set_ruling", field="counter", value="Luck")
    assert game.dial(game.ann, "turn", 3).name == "Ann's Luck to 3"
