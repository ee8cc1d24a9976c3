import pytest

from adrenatray.app.games import GAMES
from tests.core.test_contract import LADDER
from tests.rigs.any_order import CORNERS, PROPERTIES, play_in_any_order
from tests.rigs.old_ways import OLD_WAYS, old_way

_MOST_GAMES = 6
_OF_ANY_GAME = {"mend", "undo", "secret", "round", "taps"}
_OF_ITS_OWN = {"chronicles": {"hasty", "attacks"}, "outbreak": {"hasty"}, "board": {"hasty"}}


def never_reached(untested, key, **how):
    """One game may never come to some property, so it plays until each has been put to the test."""
    for salt in range(_MOST_GAMES):
        checked = play_in_any_order(key, games=2 if key == "outbreak" else 1, salt=salt, **how)
        untested = untested - {name for name, times in checked.items() if times}
        if not untested:
            break
    return untested


@pytest.mark.parametrize("key", GAMES)
def test_any_order_of_play_keeps_every_property(key):
    assert never_reached(_OF_ANY_GAME | _OF_ITS_OWN.get(key, set()), key) == set()


def test_a_new_game_is_played_as_soon_as_it_is_listed(monkeypatch):
    monkeypatch.setitem(GAMES, LADDER.key, LADDER)
    assert never_reached(_OF_ANY_GAME, LADDER.key, steps=4) == set()


@pytest.mark.parametrize("corner", ["named people", "a picture", "opponents as a group", "a turn order", "year-zero"])
def test_a_mended_evening_reads_as_a_right_one_in_the_corners_too(corner):
    key, opening = CORNERS[corner]
    only = "a_mended_roll_ends_as_a_right_one"
    assert never_reached({"mend"}, key, only=only, opening=opening, steps=2) == set()


def test_every_property_has_a_fault_to_catch():
    assert {name for name, *_ in OLD_WAYS.values()} == set(PROPERTIES)


@pytest.mark.parametrize("fault", OLD_WAYS)
def test_each_property_catches_the_fault_of_an_earlier_release(fault):
    name, game, *_ = OLD_WAYS[fault]
    with old_way(fault), pytest.raises(AssertionError) as failure:
        play_in_any_order(game, games=40, only=name)
    assert name in [entry.name for entry in failure.traceback]
    assert failure.traceback[-1].path.name == "any_order.py"  # and not some assertion of the product's own
