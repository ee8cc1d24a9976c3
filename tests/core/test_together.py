"""Everyone rolls at once."""

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.views import pages
from tests.rigs.playing import Evening


@pytest.fixture
def game():
    game = Evening()
    game.ann, game.bo, game.cy = (game.survivor(name) for name in ("Ann", "Bo", "Cy"))
    game.do("call_roll", who="all", action="spot")
    game.ids = {roll.who: roll.id for roll in game.table.unfinished}
    return game


def typed(game, who, *faces):
    game.do("throw", roll=game.ids[who], thrown={"dice": [{"kind": "ordinary", "face": face} for face in faces]})


def summary(game):
    return str(pages.desk(game.game, game.table, Viewer("gm")).groups[0].summary)


def test_they_answer_in_any_order_and_the_gm_has_one_summary(game):
    typed(game, game.cy, 6, 2, 2, 2)
    typed(game, game.bo, 1, 1, 4, 2)
    assert summary(game) == "Passed: Cy. Still to roll: Ann and Bo"
    game.dial(game.bo, "turn", 1)
    game.dial(game.bo, "press")
    typed(game, game.ann, 2, 2, 2, 2)
    assert (summary(game), game.table.unfinished) == ("Passed: Bo and Cy. Trouble: Bo", [])
    assert [game.sheet(who).adrenaline for who in (game.ann, game.bo, game.cy)] == [0, 1, 1]
    game.do("roll_table", table="D6")
    game.roll(3)
    assert game.table.groups == {}


def test_dice_in_the_tray_wait_until_someone_says_they_are_theirs(game):
    game.throw(stray=True, ordinary=[6, 6, 2, 2])
    assert ([roll.dice for roll in game.table.unfinished], game.screen(game.bo).lines[1]) == (
        [[]] * 3,
        "Press: use the throw",
    )
    typed(game, game.ann, 2, 2, 2, 2)  # on her phone, meanwhile
    game.dial(game.cy, "press")
    assert [game.sheet(who).adrenaline for who in (game.bo, game.cy)] == [0, 2]
    game.throw(stray=True, ordinary=[6, 2, 2, 2])  # only Bo is left
    assert game.sheet(game.bo).adrenaline == 1


def test_the_next_player_takes_the_tray_while_the_last_is_still_choosing(game):
    game.dial(game.bo, "press")
    game.throw(stray=True, ordinary=[4, 4, 2, 2])
    game.dial(game.ann, "press")
    game.throw(stray=True, ordinary=[6, 2, 2, 2])
    assert game.screen(game.bo).big == "Force 0"
    game.dial(game.bo, "turn", 2)
    game.dial(game.bo, "press")
    assert [game.sheet(who).adrenaline for who in (game.ann, game.bo)] == [1, 2]


def test_a_stray_throw_is_no_reroll_or_second_handful_of_typed_dice(game):
    typed(game, game.ann, 6, 2)
    game.throw(stray=True, ordinary=[6, 6])
    assert (game.table.roll.faces(), len(game.table.loose)) == ([6, 2], 1)


def test_each_phone_has_its_own_roll_at_the_same_time(game):
    for who in game.ids:
        assert pages.phone(game.game, game.table, Viewer("player", own=(who,))).tray.roll.id == game.ids[who]


def test_moving_on_finishes_every_thrown_roll_and_asks_about_the_rest(game):
    typed(game, game.bo, 6, 4, 2, 2)
    typed(game, game.cy, 6, 4, 2, 2)
    with pytest.raises(AskFirst, match="Ann's Spot is still to be thrown"):
        game.do("new_day")
    game.do("new_day", drop=True)
    assert ([game.sheet(who).adrenaline for who in game.ids], game.table.groups) == ([0, 1, 1], {})


def test_a_mend_changes_the_summary_and_leaves_the_others_open(game):
    typed(game, game.cy, 2, 2, 2, 2)
    typed(game, game.bo, 4, 2, 2, 2)
    game.do("correct", roll=game.ids[game.cy], index=0, face=6)
    assert (summary(game), game.screen(game.bo).big) == ("Passed: Cy. Still to roll: Ann and Bo", "Force 0")


def test_a_secret_call_is_thrown_in_turn_and_only_the_gm_has_its_summary(game):
    game.do("new_day", drop=True)
    game.do("call_roll", who="all", action="spot", secret=True)
    game.roll(6)
    assert (summary(game), pages.display(game.game, game.table).group) == (
        "Passed: Ann. Still to roll: Bo and Cy",
        None,
    )
    with pytest.raises(NotAllowed, match="no longer open"):
        game.do("take_tray", roll=game.table.queue[0].id)


def call_it_off(game):
    game.tap(pages.desk(game.game, game.table, Viewer("gm")).groups[0], "Cancel")


def test_one_tap_calls_it_off(game):
    assert pages.display(game.game, game.table).group.cancel is None
    call_it_off(game)
    assert (game.table.unfinished, game.table.groups) == ([], {})


def test_calling_it_off_spares_those_who_have_thrown_even_when_it_is_played_again(game):
    typed(game, game.cy, 6, 2, 2, 2)
    typed(game, game.bo, 6, 4, 2, 2)
    call_it_off(game)
    assert [roll.who for roll in game.table.unfinished] == [game.bo]
    game.dial(game.bo, "press")
    game.do("correct", roll=game.ids[game.cy], index=0, face=2)
    assert (summary(game), game.table.unfinished) == ("Passed: Bo", [])
