import pytest

from adrenatray.app.games import GAMES
from adrenatray.core.errors import BadInput
from tests.rigs.any_order import PROPERTIES, play_in_any_order
from tests.rigs.old_ways import OLD_WAYS, old_way

_MOST_GAMES = 6


@pytest.mark.parametrize("key", GAMES)
def test_any_order_of_play_keeps_every_property(key):
    """One game may never come to some property, so it plays until each has been put to the test."""
    untested = {"mend", "undo", "secret", "round", "hasty", "taps"}
    if key == "free":
        untested.remove("hasty")  # it has no choices to hurry past
    for salt in range(_MOST_GAMES):
        checked = play_in_any_order(key, games=2 if key == "outbreak" else 1, salt=salt)
        untested -= {name for name, times in checked.items() if times}
        if not untested:
            break
    assert untested == set()


def test_every_property_has_a_fault_to_catch():
    assert {name for name, *_ in OLD_WAYS.values()} == set(PROPERTIES)


@pytest.mark.parametrize("fault", OLD_WAYS)
def test_each_property_catches_the_fault_of_an_earlier_release(fault):
    name, game, *_ = OLD_WAYS[fault]
    with old_way(fault), pytest.raises((AssertionError, BadInput)) as failure:
        play_in_any_order(game, games=40, only=name)
    assert name in [entry.name for entry in failure.traceback]
