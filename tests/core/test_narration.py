"""What is said of a roll, where the browser's tests do not go."""

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.history.past import FeedEntry, News
from adrenatray.core.views import narration, pages
from tests.rigs.playing import Evening


@pytest.fixture
def game():
    game = Evening()
    game.ann, game.bo = game.survivor("Ann", gear=["Katana"]), game.survivor("Bo", gear=["Crowbar"], scores=5)
    game.fight(Walker=20)
    return game


def told_to(game, who):
    table, viewer = game.table, Viewer("player", own=(who,))
    news = [FeedEntry(at, 0, News.ROLL, roll.id, roll) for at, roll in enumerate(game.rolls) if not roll.secret]
    lines = narration.of_a_phone(game.game, table, viewer, pages.phone(game.game, table, viewer), news)
    return [str(line.words) for line in lines]


def test_a_reroll_names_the_dice_that_may_be_thrown_again(game):
    game.do("claim", who=game.bo, pick=0)
    game.throw(ordinary=[2] * 6, mastery=[6, 1])
    assert told_to(game, game.bo)[-1].endswith("You may throw these again, or keep them: 1 black: 1")


def test_a_result_is_told_before_the_roll_that_finished_it(game):
    game.do("claim", who=game.ann, pick=0)
    game.throw(6, 4, 2, 2, 2, 2)
    game.do("claim", who=game.bo, pick=0)
    told = told_to(game, game.bo)
    assert told[0] == "Ann's Katana attack: 1 success"
    assert told[-1] == "Bo's Crowbar attack: throw 6 white + 2 black"


def test_a_dial_that_is_turned_changes_the_last_line(game):
    game.do("claim", who=game.ann, pick=0)
    game.throw(6, 4, 2, 2, 2, 2)
    before = told_to(game, game.ann)
    game.dial(game.ann, "turn", 1)
    assert told_to(game, game.ann) == [*before[:-1], "Force 1: 2 kills, no Trouble, +1 Stress"]


def test_a_player_hears_what_to_throw_in_secret_and_nothing_of_how_it_fell(game):
    before = told_to(game, game.ann)
    game.do("call_roll", who=game.ann, action="spot", secret=True)
    assert told_to(game, game.ann) == [*before, "A secret roll: throw 4 white"]
    game.throw(6, 6, 1, 4)
    assert told_to(game, game.ann) == before
