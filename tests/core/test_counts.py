"""A result from counts."""

import random

import pytest

from adrenatray.core.chronicles import action
from adrenatray.core.chronicles.actions.counts import Stakes, counted_dice
from adrenatray.core.contract.counting import Counting
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.views.rolls import tallies
from tests.rigs.playing import Evening, finished_by


def questions(game):
    return [str(tally.text) for tally in tallies(game.game, game.table, game.table.roll)]


def test_counts_give_what_the_real_faces_would_whatever_the_pool_and_the_conditions():
    chance, asked = random.Random(1), set()
    for _ in range(3000):
        ordinary, mastery = ([chance.randint(1, 6) for _ in range(n)] for n in action.split_pool(chance.randint(1, 12)))
        threshold, flips = chance.randint(2, 6), chance.randint(0, 3)
        truth = {
            "molotovs": (ordinary + mastery).count(6),
            "heads": (ordinary + mastery).count(1),
            "forceable": sum(threshold <= face < 6 for face in ordinary + mastery),
            "ordinary_forceable": sum(threshold <= face < 6 for face in ordinary),
            "ordinary_low": sum(1 < face < threshold for face in ordinary),
        }
        counting = Counting(truth)
        dice = counted_dice(counting, Stakes(len(ordinary), len(mastery), threshold, flips, True, True))
        faces = ([die.face for die in dice if die.kind == kind] for kind in ("ordinary", "mastery"))
        real, counted = (
            action.resolve(*each, threshold=threshold, flips=flips) for each in ((ordinary, mastery), faces)
        )
        assert counting.is_complete
        assert (counted.successes, counted.heads, counted.forceable) == (real.successes, real.heads, real.forceable)
        assert (flips and mastery) or len(counting.asked) <= 3
        asked |= {tally.key for tally in counting.asked}
    assert asked == truth.keys()


def test_only_what_a_rule_needs_is_asked():
    game = Evening()
    ann = game.survivor(stress=8)
    game.claim(ann, "Spot")
    game.on_roll("enter_counts", counts={"molotovs": 1})
    assert questions(game) == ["How many Molotovs?", "How many Heads?"]
    game.on_roll("enter_counts", counts={"molotovs": 1, "heads": 2})
    assert str(game.outcome.verdict) == "1 success, Trouble"
    game.do("end_mission", supply_run=True)
    game.claim(ann, "Study")
    game.on_roll("enter_counts", counts={"molotovs": 3})
    assert game.sheet(ann).xp == 4 + 3


def test_counted_dice_are_not_rerolled_again_and_stay_out_of_the_fairness_test():
    game = Evening()
    game.claim(game.survivor(scores=6), "Spot")
    with pytest.raises(BadInput, match="How many Heads\\? It can be 0 to 6"):
        game.on_roll("enter_counts", counts={"molotovs": 2, "heads": 7})
    [past] = finished_by(game.on_roll("enter_counts", counts={"molotovs": 0, "heads": 8}))
    assert (str(past.outcome.verdict), past.thrown_by_hand) == ("Failure, Trouble", [])
    game.do("roll_table", table="D6")
    with pytest.raises(NotAllowed, match="face of each die"):
        game.on_roll("enter_counts", counts={})
