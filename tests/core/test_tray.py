import pytest

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.views.fairness import p_value, verdict
from tests.rigs.playing import Evening


@pytest.fixture
def game():
    game = Evening()
    game.ann, game.bo = game.survivor("Ann", gear=["Katana"]), game.survivor("Bo", gear=["Crowbar"], scores=5)
    game.fight(Walker=20)
    return game


def test_an_attack_is_a_press_a_throw_a_turn_and_a_press(game):
    game.dial(game.ann, "press")
    assert game.screen(game.ann).lines[0] == "6 white"
    game.throw(6, 1, 1, 4, 2, 2)
    assert game.screen(game.ann).lines == ("+0 Stress", "Trouble")
    game.dial(game.ann, "turn", 5)
    assert (game.screen(game.ann).big, game.screen(game.ann).lines) == ("Force 1", ("+1 Stress", "no Trouble"))
    assert game.dial(game.ann, "press").name == "Ann's Katana attack"
    assert (game.sheet(game.ann).stress, game.sheet(game.ann).adrenaline, game.horde) == (1, 2, {"Walker": 18})


def test_with_nothing_to_force_a_press_after_the_throw_is_the_only_touch(game):
    game.throw(ordinary=[6, 2, 2, 3, 3, 3])
    game.dial(game.ann, "press")
    assert (game.table.roll, game.horde) == (None, {"Walker": 19})


def test_rerolls_thrown_before_the_claim_are_replayed(game):
    game.throw(ordinary=[2] * 6, mastery=[1, 2])
    game.throw(mastery=[6])
    game.dial(game.bo, "press")
    assert game.outcome.headline == "1 success"


def test_the_next_claim_finishes_an_open_roll_and_takes_the_dice_thrown_meanwhile(game):
    game.dial(game.ann, "press")
    game.throw(6, 4, 4, 2, 2, 2)
    game.dial(game.ann, "turn", 1)
    game.throw(ordinary=[6, 6, 6, 2, 2, 2], mastery=[2, 2])
    game.dial(game.bo, "press")
    assert (game.sheet(game.ann).adrenaline, game.sheet(game.bo).adrenaline) == (2, 3)


def test_a_stale_press_answers_nothing_but_a_stale_turn_keeps_its_meaning(game):
    game.dial(game.ann, "press")
    waiting = game.screen(game.ann).question
    game.throw(6, 4, 2, 2, 2, 2)
    game.dial(game.ann, "press", question=waiting)
    game.dial(game.ann, "turn", 3, question=0)
    assert (game.stage, game.table.roll.choice, game.sheet(game.ann).adrenaline) == ("choosing", 0, 3)


def test_backing_out_keeps_the_dice_for_another_action(game):
    game.dial(game.ann, "press")
    game.throw(6, 4, 2, 2, 2, 2)
    game.dial(game.ann, "hold")
    game.dial(game.ann, "turn", 1)
    assert game.screen(game.ann).big == "Evade"
    game.dial(game.ann, "press")
    assert (game.stage, len(game.table.roll.dice)) == ("asking", 6)


def test_a_short_throw_waits_for_a_second_handful_or_the_gms_word(game):
    game.dial(game.ann, "press")
    game.throw(ordinary=[6, 2, 2])
    game.throw(ordinary=[6, 2])
    assert game.stage == "waiting"
    game.on_roll("accept")
    assert game.outcome.headline == "2 successes"


def test_a_doubted_die_holds_the_roll_until_one_tap(game):
    game.dial(game.ann, "press")
    dice = [{"kind": "ordinary", "face": 2}] * 5 + [{"kind": "ordinary", "face": 3, "doubt": "cocked", "second": 6}]
    game.do("throw", thrown={"dice": dice})
    with pytest.raises(NotAllowed, match="Settle the dice of Ann's Katana attack"):
        game.dial(game.bo, "press")
    game.on_roll("correct", index=5, face=6)
    assert game.horde == {"Walker": 19}


def test_correcting_a_finished_roll_takes_back_its_effects_and_keeps_what_came_since(game):
    game.attack(game.ann, 1, 1, 6)
    assert game.state.fight.fighters[game.ann].dropped
    game.dial(game.ann, "turn", 2)
    game.dial(game.bo, "press")
    game.do("correct", roll=game.table.last.id, index=0, face=6)
    assert (game.sheet(game.ann).adrenaline, game.horde, game.table.banners) == (4, {"Walker": 18}, [])
    assert not game.state.fight.fighters[game.ann].dropped
    assert game.table.roll.who == game.bo


def test_lifting_the_wrong_mastery_die_is_asked_about(game):
    game.dial(game.bo, "press")
    dice = [{"kind": "ordinary", "face": 2}] * 6 + [
        {"kind": "mastery", "face": face, "seen": f"m{face}"} for face in (1, 3)
    ]
    game.do("throw", thrown={"dice": dice})
    game.do("throw", thrown={"dice": [{"kind": "mastery", "face": 6}], "lying": ["m1"]})
    assert game.stage == "asking"


def test_a_pool_of_none_fails_unrolled_unless_the_table_rules_otherwise(game):
    game.do("call_roll", who=game.ann, action="spot", dl=4)
    assert game.outcome.headline == "Failure"
    game.do("set_ruling", field="always_roll_one", value=True)
    game.do("call_roll", who=game.ann, action="spot", dl=4)
    assert game.table.roll.wanted == {"ordinary": 1}


def test_a_late_keypad_entry_and_a_face_of_seven_are_refused(game):
    roll = game.claim(game.ann, "Katana attack").id
    with pytest.raises(BadInput, match="no face 7"):
        game.throw(7, 2, 2, 2, 2, 2)
    game.roll(2)
    game.dial(game.bo, "press")
    with pytest.raises(NotAllowed, match="no longer open"):
        game.do("throw", roll=roll, thrown={"dice": [{"kind": "ordinary", "face": 6}]})


def test_fairness_matches_the_published_chi_squared_table():
    assert p_value([123.52, 76.48, 100, 100, 100, 100]) == pytest.approx(0.05, abs=0.001)  # 11.07 on 5 degrees
    assert p_value([132.91, 67.09, *[100] * 8]) == pytest.approx(0.01, abs=0.001)  # 21.67 on 9
    assert str(verdict([9, 0, 0, 0, 0, 0])).startswith("Too few")
    assert str(verdict([60, 20, 20, 20, 20, 20])).startswith("Suspect")
    assert str(verdict([22, 20, 18, 25, 20, 19])).startswith("No sign")


def test_a_doubted_die_beside_a_reroll_is_asked_about_and_can_be_turned_down(game):
    game.dial(game.bo, "press")
    game.throw(ordinary=[2] * 6, mastery=[1, 2])
    unsure = [{"kind": "mastery", "face": face, "doubt": "part of the throw?"} for face in (6, 3)]
    game.do("throw", thrown={"dice": unsure, "source": "camera"})
    assert (game.stage, game.table.loose) == ("asking", [])
    game.on_roll("remove_die", index=6)
    assert (game.stage, game.table.roll.dice[6].face) == ("rerolling", 1)
