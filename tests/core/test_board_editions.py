"""The board game with no zones, and with another edition's numbers."""

import pytest

from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.errors import NotAllowed
from tests.rigs.playing import Playing

BERSERKER = "[zombies]\nBerserker = { toughness = 2, xp = 3, rank = 0, wounds = 2 }\nabomination = { figures = 0 }"


@pytest.fixture
def game():
    game = Playing("board")
    game.who = game.add(name="Ann", weapon="Pan")
    return game


def labels(game):
    return [str(choice.label) for choice in purpose_of(game.table.roll).choices(game.state, game.table.roll)]


def test_pick_the_weapon_throw_and_tap_what_died(game):
    game.do("set_ruling", field="zones", value=False)
    assert game.claim(game.who, "Sub MG ×2").wanted == {"any": 6}
    game.throw(5, 6, 5, 1, 2, 3)
    assert labels(game) == ["Walker ×3", "Walker ×2", "Walker ×1", "Runner ×3", "Nothing died"]
    game.on_roll("finish", choice=1)
    game.dial(game.who, "press")  # the same weapon again
    game.on_roll("enter_counts", counts={"hits": 5})
    with pytest.raises(NotAllowed, match="cannot kill a Fatty"):
        game.on_roll("adjust", field="dead", value=["fatty"])
    game.on_roll("adjust", field="dead", value=["runner"])
    game.dial(game.who, "press")
    assert game.outcome.lines == ["Remove Runner ×1, Walker ×4: +5 XP"]
    assert (game.screen(game.who).big, game.state.danger) == ("7", "yellow")
    game.do("slay", who=game.who, kind="Abomination")
    for _ in range(5):  # no action is counted
        game.do("act", who=game.who, act="objective")
    assert game.state.survivors[game.who].xp == 7 + 5 + 25


def test_another_editions_zombies_order_wounds_and_levels(game):
    game.do("import_library", text=BERSERKER)
    for field, value in {"deadly_wounds": 3, "yellow": 3, "survivors_first": False}.items():
        game.do("set_ruling", field=field, value=value)
    bo = game.add(name="Bo", weapon="Shotgun")
    game.do("spawn", zone="z0", kind="berserker", number=2)
    game.do("spawn", zone="z0", kind="walker")
    game.do("claim", who=bo)
    game.throw(6, 1)
    assert (game.state.zones["z0"].zombies, game.state.danger) == (
        {"berserker": 1, "walker": 1, "fatty": 0, "runner": 0},
        "yellow",
    )
    with pytest.raises(NotAllowed, match="still a Berserker"):
        game.do("undefine", part="zombies", name="Berserker")
    game.do("next_phase")
    game.do("take_wound", who=bo)
    game.do("take_wound", who=bo)
    assert (game.state.zones["z0"].wounds, game.state.is_alive(game.state.survivors[bo])) == (1, True)
