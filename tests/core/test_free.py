import pytest
import tomli_w

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput
from adrenatray.core.state.table import Mark
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views import pages
from tests.rigs.playing import Playing, english


@pytest.fixture
def game():
    game = Playing("free")
    game.ann = game.add("create_character", name="Ann")
    game.bo = game.add("create_character", name="Bo")
    return game


def result(game):
    return game.outcome.headline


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


def group(game):
    return english(pages.display(game.game, game.table).group)


def everyone_throws(game, **faces):
    for who, face in faces.items():
        roll = game.table.roll_of(getattr(game, who)) or game.table.roll
        game.do("throw", roll=roll.id, thrown={"dice": [{"kind": "d20", "face": face}]})


def turn_order(game):
    return [(str(chip.text), chip.look) for chip in pages.display(game.game, game.table).billboard.order]


def test_with_no_target_nobody_passes_or_fails(game):
    game.do("roll_for_everyone", notation="d20")
    everyone_throws(game, ann=1, bo=7)
    assert [(row.name, row.standing) for row in group(game).rows] == [("Bo", "rolled"), ("Ann", "rolled")]
    assert str(group(game).summary) == "Highest: Bo"


def test_everyone_makes_their_own_roll_against_one_target(game):
    game.do("set_system", value="dnd5e")
    game.do("save_roll", who=game.ann, name="Stealth", notation="d20+5")
    game.do("save_roll", who=game.bo, name="stealth", system_roll="Check", options={"bonus": -1})
    game.do("roll_for_everyone", name="Stealth", target=15)
    everyone_throws(game, ann=10, bo=15)
    assert game.story[-2:] == ["Ann's Stealth succeeds with 15, needing 15 or more", "Bo's stealth. Failure with 14"]
    assert str(group(game).summary) == "Passed: Ann"


def test_initiative_makes_a_turn_order_that_follows_a_mend(game):
    game.do("save_roll", who=game.ann, name="Initiative", notation="d20+5")
    game.do("save_roll", who=game.bo, name="Initiative", notation="d20-1")
    game.do("join_order", name="Goblins", total=12)
    game.do("roll_for_everyone", name="initiative")
    everyone_throws(game, ann=4, bo=18)
    assert turn_order(game) == [("Bo 17", "main"), ("Goblins 12", ""), ("Ann 9", "")]
    game.do("next_turn")
    assert str(pages.display(game.game, game.table).billboard.title) == "Round 1: Goblins to act"
    game.do("correct", roll=game.finished[0], index=0, face=9)
    assert turn_order(game) == [("Bo 17", ""), ("Ann 14", "main"), ("Goblins 12", "")]
    game.do("remove_character", who=game.ann)
    game.do("next_turn")
    assert (game.state.round, turn_order(game)) == (2, [("Bo 17", "main"), ("Goblins 12", "")])


def test_a_secret_group_roll_tells_the_table_nothing(game):
    game.do("roll_for_everyone", notation="d20", secret=True, in_order=True)
    everyone_throws(game, ann=13, bo=17)
    assert (group(game), turn_order(game), game.story[2:]) == (None, [], [])
    assert [str(row.words) for row in pages.desk(game.game, game.table, Viewer("gm")).groups[0].rows] == ["17", "13"]
    game.on_roll("hide", secret=False)
    assert turn_order(game) == [("Bo 17", "main")]


def test_the_dial_turns_the_chosen_counter_up_to_its_maximum(game):
    game.do("add_counter", who=game.ann, name="Hit points", most=12)
    game.do("add_counter", who=game.ann, name="Ki", most=3, starts_empty=True)
    game.dial(game.ann, "turn", -5)
    game.do("set_dial", who=game.ann, value="ki")
    game.dial(game.ann, "turn", 9)
    assert game.screen(game.ann).lines == ("Ki 3/3", "Hit points 7/12")


def test_a_whole_sheet_survives_export_and_import(game):
    game.do("set_system", value="dnd5e")
    game.do("set_maximum", who=game.ann, name="hit points", value=24)
    game.do("set_condition", who=game.ann, name="prone")
    game.do("save_roll", who=game.ann, name="Bow", system_roll="Attack", options={"bonus": 7, "damage": "d8+4"})
    ann = game.state.characters[game.ann]
    assert (ann.counters["Hit points"].value, ann.conditions) == (24, ["Prone"])
    text = tomli_w.dumps(game.game.sheet(game.state, game.ann))
    game.do("remove_character", who=game.ann)
    who = game.add("import_character", text=text)
    assert game.state.characters[who] == ann
    with pytest.raises(BadInput, match="pick the system first"):
        Playing("free").do("import_character", text=text)


@pytest.mark.parametrize(
    ("field", "value", "refusal"),
    [("full", 0, "A dial's ring is full at: must be at least 1"), ("counter", " ", "The dials count: is empty")],
)
def test_a_refused_ruling_goes_by_its_label(game, field, value, refusal):
    with pytest.raises(BadInput, match=refusal):
        game.do("set_ruling", field=field, value=value)
