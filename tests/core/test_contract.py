"""A whole game in one file, with no d6 and no screens of its own: throw a d10 to climb, and stake a step on it."""

from contextlib import closing

import pytest

from adrenatray.app.games import GAMES
from adrenatray.core import dial
from adrenatray.core.contract.answers import Claims, Gauge
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.purpose import Purpose
from adrenatray.core.dice import Kind
from adrenatray.core.state.table import Outcome, State
from adrenatray.core.text.message import NOTHING, Phrase, Phrases
from adrenatray.web.pages import PAGES
from tests.rigs.playing import Playing
from tests.rigs.tabletop import Tabletop


class Say(Phrases, subject="ladder"):
    up = Phrase("Up {count} rung", "Up {count} rungs")
    joining = Phrase("{name} joining")
    stake = Phrase("the stake")
    climb = Phrase("climb")
    leap = Phrase("leap")
    rung = Phrase("Rung")


class Ladder(State):
    rungs: dict[str, int] = {}


class Climb(Purpose[Ladder]):
    key = "climb"

    stake: int = 0

    def wanted(self, state, roll):
        return {"ten": 1}

    def outcome(self, state, roll, choice):
        return Outcome(headline=Say.up(count=self._gain(roll)))

    def finish(self, play, roll, choice):
        play.state.rungs[roll.roller] += self._gain(roll)

    def cancelled(self, play, roll):
        play.state.rungs[roll.roller] += self.stake

    def _gain(self, roll):
        return sum(roll.faces()) + 2 * self.stake


commands = Commands(dial.commands)


@commands("gm")
def join(play: Play[Ladder], name: str):
    play.state.rungs[name] = 1
    play.step(Say.joining(name=name))


@commands("own")
def stake(play: Play[Ladder], who: str):
    play.state.rungs[who] -= 1
    play.step(Say.stake())
    play.call(Climb(stake=1).roll(Say.leap(), who))


LADDER = Game(
    key="ladder",
    title="Ladder",
    state=Ladder,
    kinds={"ten": Kind("Ten", "red", "d10")},
    purposes=[Climb],
    commands=commands,
    gauges=lambda state: {
        who: Gauge(who, Say.rung(), rung, "ffffff", NOTHING, 0, {}) for who, rung in state.rungs.items()
    },
    set_gauge=lambda play, who, value: play.state.rungs.update({who: value}),
    sheet=lambda state, who: {"name": who},
    claims=lambda state, who: Claims([Climb().roll(Say.climb())], obvious=True),
    reads="d10",
    demo=[order(join, name="Ann"), order(join, name="Bo")],
)


def test_it_is_played_with_a_dial_and_dice_thrown_before_the_claim():
    game = Playing(LADDER)
    game.do("join", name="Ann")
    game.throw(ten=[2])
    game.throw(ten=[7])
    game.dial("Ann", "press")
    assert (game.screen("Ann").big, game.table.loose) == ("8", [])


def test_it_is_told_of_a_cancelled_roll():
    game = Playing(LADDER)
    game.do("join", name="Ann")
    game.do("stake", who="Ann")
    assert game.state.rungs == {"Ann": 0}
    game.on_roll("cancel")
    assert game.state.rungs == {"Ann": 1}


@pytest.fixture
def top(own_data, monkeypatch):
    monkeypatch.setitem(GAMES, "ladder", LADDER)
    with closing(Tabletop(own_data, game="ladder")) as top:
        yield top


def test_it_has_every_page_the_keypad_and_undo(top):
    top.do("join", name="Ann")
    top.do("claim", who="Ann")
    assert 'data-face="9"' in top.page()
    top.do("throw", thrown={"dice": [{"kind": "ten", "face": 9}]})
    assert "Up 9 rungs" in top.page("/table")
    assert {top.request("GET", f"/{page.replace('gm', '')}?who=Ann").status_code for page in PAGES} == {200}
    top.do("undo")
    assert top.table["state"]["rungs"] == {"Ann": 1}
