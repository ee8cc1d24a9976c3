"""A doubted die is thrown again instead of being looked at."""

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.dice import Doubt
from adrenatray.core.errors import NotAllowed
from adrenatray.core.views.rolls import roll_controls
from tests.rigs.playing import Evening, Playing


def land(game, *dice):
    """Each is a kind, a face and perhaps a doubt."""
    thrown = [dict(zip(("kind", "face", "doubt"), die, strict=False)) for die in dice]
    game.do("throw", thrown={"dice": thrown, "source": "camera"})


def controls(game):
    return roll_controls(game.game, game.table, game.table.roll, Viewer("gm"))


def rolling(notation):
    game = Playing("free")
    game.do("roll_for_the_gm", notation=notation)
    return game


@pytest.fixture
def attack():
    """Of six white dice and two black."""
    game = Evening()
    game.bo = game.survivor("Bo", gear=["Crowbar"], scores=5)
    game.fight(Walker=20)
    game.do("claim", who=game.bo, pick=0)
    return game


def test_a_die_of_any_colour_takes_the_place_of_the_doubted_one(attack):
    land(attack, *[("ordinary", 2)] * 6, ("mastery", 6), ("mastery", 3, Doubt.COCKED))
    attack.tap(controls(attack).question, "Throw it again")
    assert controls(attack).question is None
    assert attack.screen(attack.bo).lines == ("1 black", "Throw!")
    land(attack, ("ordinary", 6, Doubt.COLOUR))
    assert attack.outcome.headline == "2 successes"
    assert attack.table.last.faces("mastery") == [6, 6]
    assert "A doubted die is thrown again" in attack.log


def test_a_doubted_reroll_stays_a_reroll(attack):
    attack.throw(ordinary=[2] * 6, mastery=[6, 1])
    land(attack, ("mastery", 3, Doubt.GLARE))
    attack.tap(controls(attack).question, "Throw it again")
    attack.throw(2)
    assert attack.table.roll is None
    assert attack.table.last.dice[-1].first == 1


def test_a_die_whose_colour_was_misread_is_asked_for_as_the_one_that_is_lacking(attack):
    land(attack, *[("ordinary", 2)] * 6, ("ordinary", 3, Doubt.COLOUR), ("mastery", 6))
    attack.tap(controls(attack).question, "Throw it again")
    assert controls(attack).keypad.due == ["mastery"]


def test_whatever_lands_waits_for_the_die_even_if_its_shape_was_misread():
    game = Playing("free")
    land(game, ("d6", 4), ("d10", 7, Doubt.UNCLEAR))
    game.tap(controls(game).question, "Throw it again")
    assert game.outcome is None
    land(game, ("d8", 3))
    assert game.outcome.total == 7


def test_each_doubt_is_answered_before_the_dice_are_asked_for():
    game = rolling("3d6")
    land(game, ("d6", 1, Doubt.COCKED), ("d6", 5), ("d6", 2, Doubt.GLARE))
    game.tap(controls(game).question, "Throw it again")
    assert game.stage == "asking"
    game.tap(controls(game).question, "Throw it again")
    land(game, ("d6", 6))
    assert controls(game).keypad.due == ["d6"]
    land(game, ("d6", 4))
    assert game.table.last.faces() == [6, 5, 4]


def test_a_die_too_many_in_the_second_throw_is_asked_about():
    game = Playing("free")
    land(game, ("d6", 4), ("d6", 1, Doubt.COCKED))
    game.tap(controls(game).question, "Throw it again")
    land(game, ("d6", 2), ("d6", 3))
    assert str(controls(game).question.text) == "Is this 3 part of the throw?"


def test_accepting_the_dice_never_counts_the_guess():
    game = rolling("2d6")
    land(game, ("d6", 4), ("d6", 1, Doubt.COCKED))
    game.tap(controls(game).question, "Throw it again")
    assert controls(game).accept is None
    game.on_roll("accept")
    game.throw(6)
    assert game.outcome.total == 10


@pytest.mark.parametrize(
    "dice",
    [
        [("d6", 1), ("d6", 2, Doubt.COCKED)],
        [("d6", 1, Doubt.NEW_SYMBOL), ("d6", 2)],
        [("d6", 1, Doubt.NOT_A_DIE), ("d6", 2), ("d6", 3)],
    ],
    ids=["a sure die", "a new symbol", "a die too many"],
)
def test_some_dice_may_not_be_thrown_again(dice):
    game = rolling("2d6")
    land(game, *dice)
    with pytest.raises(NotAllowed, match="cannot be thrown again"):
        game.on_roll("throw_again", index=0)
