"""What each viewer is offered, and what never reaches them."""

import pytest

from adrenatray.core.contract.parts import Button
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.views import pages
from tests.rigs.playing import Evening, english, words_of


@pytest.fixture
def game():
    game = Evening()
    game.ann, game.bo = game.survivor("Ann", gear=["Katana"]), game.survivor("Bo")
    return game


def test_a_secret_roll_and_the_gms_hints_enter_no_other_view(game):
    game.do("call_roll", who=game.ann, action="spot")
    game.roll(1)
    game.do("call_roll", who=game.ann, action="scout", secret=True)
    game.throw(6, 6, 6, 4)
    desk = pages.desk(game.game, game.table, Viewer("gm"))
    others = pages.display(game.game, game.table), pages.phone(game.game, game.table, Viewer("player", own=(game.ann,)))
    for secret in ("3 successes", "act_on_trouble"):
        assert secret in words_of(desk)
        assert secret not in words_of(others)


def test_a_phone_holds_no_other_players_card(game):
    phone = pages.phone(game.game, game.table, Viewer("player", own=(game.ann,)))
    assert [played.card.hero.who for played in phone.characters] == [game.ann]


def test_a_move_that_is_not_open_says_why(game):
    game.fight(Walker=1)
    menu = pages.desk(game.game, game.table, Viewer("gm")).cards[0].menu
    moves = {part.label: part.refusal for part in english(menu.parts[1].parts) if isinstance(part, Button)}
    assert (moves["Make Noise"], moves["Flee"]) == ("", "Disengage first")
