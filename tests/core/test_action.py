"""The Action roll. Numbered tests are the worked cases of the rules digest."""

import itertools
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adrenatray.core.chronicles.action import odds, resolve, split_pool
from adrenatray.core.chronicles.combat import horde
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.errors import BadInput, NotAllowed
from tests.rigs.playing import Evening


def test_1_a_pool_of_seven():
    assert split_pool(7) == (6, 1)


def test_2_every_bonus_adds_and_difficulty_subtracts():
    game = Evening()
    who = game.survivor(gear=["Chainsaw"], scores=3, attributes__muscle=3, favored=["fight"])
    game.fight(Walker=1)
    game.claim(who, "Chainsaw attack")
    game.on_roll("adjust", field="helped", value=True)
    game.on_roll("adjust", field="dl", value=2)
    assert game.table.roll.wanted == {"ordinary": 6, "mastery": 5}


def test_3_the_pool_is_capped_after_difficulty():
    game = Evening()
    who = game.survivor(skills=["Gunslinger"], gear=["Sub-MG"] * 2, scores=6, attributes__brains=3, favored=["shoot"])
    game.fight(Walker=1)
    game.claim(who, "Sub-MG attack")
    game.on_roll("adjust", field="dl", value=1)
    assert str(game.table.roll.detail.hints(game.state, game.table.roll)[0]).endswith(
        "Sub-MG 6 + Skills 2, capped at 12"
    )
    assert game.table.roll.wanted == {"ordinary": 6, "mastery": 6}


@pytest.mark.parametrize(
    ("ordinary", "mastery", "how", "successes", "trouble", "adrenaline"),
    [
        pytest.param([6, 1, 1, 3], [], {}, 1, True, 1, id="4"),
        pytest.param([6, 1, 1, 4], [], {"force": 1}, 2, False, 2, id="5"),
        pytest.param([2, 3, 3], [], {}, 0, False, 0, id="6"),
        pytest.param([6, 6, 3], [], {"flips": 2}, 2, False, 2, id="8"),
        pytest.param([2, 2, 3, 3, 6, 1], [5], {"flips": 1}, 1, True, 1, id="9 unforced"),
        pytest.param([2, 2, 3, 3, 6, 1], [5], {"flips": 1, "force": 1}, 2, False, 2, id="9 forced"),
        pytest.param([1, 1, 5], [], {"mission": False}, 0, False, 0, id="12"),
    ],
)
def test_results(ordinary, mastery, how, successes, trouble, adrenaline):
    result = resolve(ordinary, mastery, **how)
    assert (result.successes, result.trouble, result.adrenaline) == (successes, trouble, adrenaline)


def test_7_hindering_flips_the_highest_numerical_die():
    result = resolve([6, 5, 4, 2], flips=1)
    assert (result.faces, result.can_force) == ((6, 1, 4, 2), (2,))


def test_10_and_12_limit_forcing():
    assert resolve([4, 4, 5, 5], stress_left=1).forceable == 1
    with pytest.raises(NotAllowed, match="only 1 more Stress"):
        resolve([4, 4, 5, 5], stress_left=1, force=2)
    with pytest.raises(NotAllowed, match="Shelter"):
        resolve([1, 1, 5], mission=False, force=1)
    with pytest.raises(BadInput, match="no face 7"):
        resolve([7])


@pytest.mark.parametrize(
    ("weapon", "skills", "forceable"), [("Pistol", [], 3), ("Chainsaw", [], 1), ("Chainsaw", ["Precision"], 2)]
)
def test_11_an_attack_forces_at_the_weapons_accuracy(weapon, skills, forceable):
    game = Evening()
    who = game.survivor(skills=skills, gear=[weapon])
    game.fight(Walker=9)
    roll = game.claim(who, f"{weapon} attack")
    game.throw(3, 4, 5, *[2] * (sum(roll.wanted.values()) - 3))
    assert len(purpose_of(roll).choices(game.state, game.table.roll)) == forceable + 1


def test_13_a_mastery_head_is_rerolled_once():
    game = Evening()
    game.claim(game.survivor(scores=5), "Stunt")
    game.throw(2, 2, 2, 2, 2, 2, 1)
    assert game.stage == "rerolling"
    game.throw(1)
    assert game.outcome.faces[-1] == 1
    assert game.outcome.alarm == "Trouble"


def test_14_ranged_hits_go_to_the_slowest():
    game = Evening()
    who = game.survivor(gear=["Pistol"])
    game.fight(opening=True, Walker=2, Runner=2)
    game.attack(who, 6, 6, 6)
    assert game.horde == {"Runner": 1}


def test_15_a_brute_soaks_up_a_weak_gun_and_that_is_pointed_out():
    game = Evening()
    who = game.survivor(gear=["Pistol"])
    game.fight(Brute=2, Walker=6)
    roll = game.claim(who, "Pistol attack")
    assert "Brute will soak up every hit" in str(purpose_of(roll).warnings(game.state, roll)[0])
    game.roll(6, 6, 6, 6)
    assert game.horde == {"Brute": 2, "Walker": 6}
    game.do("move", who=who, move="aim")
    game.attack(who, 6, 6, 6, 6)
    assert game.horde == {"Brute": 2, "Walker": 2}


def test_16_and_19_attacks_are_the_sum_of_strength():
    for enemies, attacks, pool in (({"Walker": 5}, 5, 4), ({"Tough": 2}, 4, 3)):
        game = Evening()
        who = game.survivor()
        game.fight(**enemies)
        assert horde.attacks(game.state) == attacks
        assert game.claim(who, "Evade").wanted == {"ordinary": pool}


def test_17_and_18_horde_composition():
    assert horde.composition(4, 0, 4, size=1) == {"Walker": 4, "Runner": 2}
    assert horde.composition(3, 2, 3) == {"Walker": 9, "Runner": 3, "Brute": 2}


def test_20_odds():
    assert odds(2, 0) == (Fraction(11, 36), Fraction(9, 36))


@given(st.integers(0, 3), st.integers(0, 1), st.integers(2, 6), st.integers(0, 2), st.integers(0, 3))
def test_odds_equal_brute_force(ordinary, mastery, threshold, flips, force):
    successes = troubles = total = 0
    for faces in itertools.product(range(1, 7), repeat=ordinary + 2 * mastery):
        pairs = zip(faces[ordinary::2], faces[ordinary + 1 :: 2], strict=True)
        dice = faces[:ordinary], [second if first == 1 else first for first, second in pairs]
        most = resolve(*dice, threshold=threshold, flips=flips, stress_left=force).forceable
        result = resolve(*dice, threshold=threshold, flips=flips, force=most)
        successes, troubles, total = successes + bool(result.successes), troubles + result.trouble, total + 1
    assert odds(ordinary, mastery, threshold, flips, force) == (Fraction(successes, total), Fraction(troubles, total))
