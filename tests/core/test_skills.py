"""Each Skill's effect in play."""

import inspect
import sys

import pytest

from adrenatray.core.chronicles.combat import positions
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.chronicles.survivors.skill_list import SKILLS
from adrenatray.core.errors import NotAllowed
from tests.rigs.playing import Evening, english


def fighting(skill, *carried, **enemies):
    game = Evening()
    game.ann, game.bo = game.survivor("Ann", [skill] * bool(skill), carried), game.survivor("Bo", gear=["Pistol"])
    game.fight(**(enemies or {"Walker": 20}))
    return game


def turn(game, who=None):
    return game.state.fight.fighters[who or game.ann].turn


@pytest.mark.parametrize(
    ("skill", "carried", "without", "with_it"),
    [
        ("Ambidextrous", ["Kukri"] * 2, 6, 8),
        ("Swordmaster", ["Katana"], 6, 7),
        ("Swordmaster", ["Katana"] * 2, 8, 10),
        ("Gunslinger", ["Pistol"], 5, 6),
        ("Gunslinger", ["Katana"], 6, 6),
    ],
)
def test_dice_skills(skill, carried, without, with_it):
    for held, dice in (("", without), (skill, with_it)):
        game = fighting(held, *carried)
        game.do("move_item", who=game.ann, index=len(carried) - 1, to="ready")
        assert sum(game.claim(game.ann, f"{carried[0]} attack").wanted.values()) == dice


@pytest.mark.parametrize(
    ("skill", "weapon"), [("Slugger", "Katana"), ("Super Strength", "Katana"), ("Bullseye", "Pistol")]
)
def test_damage_skills_fell_a_brute_and_the_log_says_so(skill, weapon):
    for held, left in (("", 2), (skill, 1)):
        game = fighting(held, weapon, Brute=2)
        game.attack(game.ann, 6, 6)
        assert game.horde == {"Brute": left}
    assert f"Skills: {skill}" in game.log


@pytest.mark.parametrize(("skill", "weapon"), [("Barbarian", "Crowbar"), ("Full Auto", "Pistol")])
def test_a_die_for_each_enemy_is_offered(skill, weapon):
    game = fighting(skill, weapon, Walker=7)
    assert sum(game.claim(game.ann, f"{weapon} attack on all").wanted.values()) == 4 + 7


@pytest.mark.parametrize(
    ("skill", "weapon", "title"),
    [
        ("Blitz", "Pistol", "Pistol attack"),
        ("Bloodlust", "Katana", "Katana attack"),
        ("Combat Reflexes", "Katana", "Katana attack"),
        ("Improvised Weapon", "Katana", "Improvised Weapon attack"),
        ("Fast", "Katana", "Evade"),
        ("Field Medic", "Katana", "First Aid for Bo"),
        ("Scavenger", "Katana", "Scavenge"),
        ("Break-In", "Katana", "Security"),
    ],
)
def test_extra_rolls_cost_no_action_once_a_round(skill, weapon, title):
    game = fighting(skill, weapon)
    game.do("edit", who=game.bo, field="hp", value=1)
    game.claim(game.ann, title)
    game.roll(6)
    assert (turn(game).main, turn(game).support, turn(game).extras_used) == (True, 1, [skill])
    assert f"Ann uses an extra Action ({skill})" in game.log


@pytest.mark.parametrize(("skill", "move"), [("Sniper", "aim"), ("Steady Hand", "reload"), ("Taunt", "make noise")])
def test_extra_moves(skill, move):
    game = fighting(skill, "Sawed-off")
    game.do("edit_turn", who=game.ann, field="unloaded", value=True)
    game.do("move", who=game.ann, move=move)
    assert (turn(game).main, turn(game).support, turn(game).noisy) == (True, 1, False)


def test_charge():
    game = fighting("Charge", "Fire Axe")
    assert sum(game.claim(game.ann, "Fire Axe Charge").wanted.values()) == 4 + 1 + 2
    game.roll(6)
    assert (turn(game).main, turn(game).support) == (True, 0)


def test_dual_expert():
    game = fighting("Dual Expert", "Katana", "Katana")
    game.attack(game.ann, 6)
    game.attack(game.ann, 6)
    assert "Ann uses the Support Action for it (Dual Expert)" in game.log


def test_precision():
    game = fighting("Precision", "Katana")
    assert game.attack(game.ann, 3, choice=1).headline == "1 success"


def test_reaper_adds_a_hit_that_is_no_success_unless_so_ruled():
    for ruled, adrenaline, alarm in ((False, 1, "Trouble"), (True, 2, "")):
        game = fighting("Reaper", "Katana")
        game.do("set_ruling", field="reaper_is_success", value=ruled)
        assert game.attack(game.ann, 6, 1, 1).alarm == alarm
        assert (game.horde, game.sheet(game.ann).adrenaline) == ({"Walker": 18}, adrenaline)


def test_longshot():
    game = fighting("Longshot", "Pistol")
    assert (positions.opening_shots(game.state, game.ann), positions.opening_shots(game.state, game.bo)) == (2, 1)


def test_point_blank():
    game = fighting("Point-Blank", "Pistol", Brute=1, Walker=3)
    game.attack(game.ann, 6, 6)
    assert game.horde == {"Brute": 1, "Walker": 1}
    rifle = fighting("Point-Blank", "Sniper Rifle")
    assert gear.attack(rifle.state, rifle.ann).min_range == 0


def test_low_profile():
    game = fighting("Low Profile", "Pistol")
    game.attack(game.ann, 6)
    game.attack(game.bo, 6, 1, 1)
    assert (turn(game).noisy, game.state.decisions, game.horde) == (False, {}, {"Walker": 18})


@pytest.mark.parametrize(
    ("skill", "move", "title"), [("Born Leader", "lead", "Spot"), ("Lifesaver", "save", "Disengage")]
)
def test_giving_an_action(skill, move, title):
    game = fighting(skill)
    game.do("move", who=game.ann, move=move, other=game.bo)
    game.claim(game.bo, title)
    game.roll()
    assert (turn(game, game.bo).main, turn(game, game.bo).support) == (True, 1)
    with pytest.raises(NotAllowed, match="a round"):
        game.do("move", who=game.ann, move=move, other=game.bo)


def test_brother_in_arms():
    game = Evening()
    game.survivor("Ann", ["Slippery", "Brother in Arms"], adrenaline=7)
    bo = game.survivor("Bo")
    game.fight(Walker=1)
    game.answer("Slippery")
    assert game.claim(bo, "Evade").wanted == {"ordinary": 5}


def test_sidestep():
    game = fighting("Sidestep", Walker=2)
    game.do("move", who=game.ann, move="sidestep")
    game.do("next_phase")
    assert (turn(game).attacks, turn(game, game.bo).attacks) == (0, 2)


def test_hit_and_run():
    game = fighting("Hit & Run", "Katana")
    game.attack(game.ann, 6, 6)
    assert game.claim(game.ann, "Disengage").wanted == {"ordinary": 6}
    game.roll(6, 6)
    assert (game.state.away(game.ann), turn(game).support) == (True, 0)


def test_slippery():
    game = fighting("Slippery")
    assert game.claim(game.ann, "Disengage").wanted == {"ordinary": 5}


@pytest.mark.parametrize(("skill", "clear"), [("", False), ("Sprint", True), ("Shove", True)])
def test_one_success_gets_clear_of_walkers(skill, clear):
    game = fighting(skill)
    game.claim(game.ann, "Disengage")
    game.roll(6)
    assert game.state.away(game.ann) == clear


def test_shove_for_another():
    game = fighting("Shove")
    game.claim(game.ann, "Shove for Bo")
    game.roll(6)
    assert (game.state.away(game.ann), game.state.away(game.bo)) == (False, True)


def test_jump():
    game = fighting("Jump", Walker=1)
    game.claim(game.ann, "Disengage")
    game.roll(6, 6)
    game.do("next_phase")
    game.do("next_phase")
    assert (game.state.fight.round, game.state.away(game.ann)) == (2, True)


def test_tough_and_adrenaline_junkie_act_once_on_unlocking():
    game = Evening()
    who = game.survivor(skills=["Adrenaline Junkie", "Tough"], hp=3)
    assert game.sheet(who).adrenaline == 4
    for value in (7, 8):
        game.do("set_gauge", who=who, value=value)
    assert game.game.gauges(game.state)[who].meters["hp"][1:3] == (5, 6)
    assert game.screen(who).cheer[1] == "Tough"


def alone(skill, walkers):
    game = Evening()
    game.ann = game.survivor(skills=[skill], stress=2)
    game.fight(Walker=walkers)
    game.do("next_phase")
    return game


def test_dreadnought():
    game = alone("Dreadnought", 3)
    game.do("next_phase")
    assert "Ann loses 2 HP to the enemy (Dreadnought)" in game.log


def test_is_that_all_is_offered_in_the_zombie_phase_and_for_other_damage():
    game = alone("Is That All You've Got?", 3)
    game.do("edit_turn", who=game.ann, field="tough_it_out", value=2)
    game.do("next_phase")
    assert (game.sheet(game.ann).hp, game.sheet(game.ann).stress) == (3, 4)
    game.do("accident", who=game.ann, kind="fire", amount=2)
    game.roll()
    game.answer("+1 Stress")
    assert (game.sheet(game.ann).hp, game.sheet(game.ann).conditions[0].severity) == (2, "hindering")


def test_mindfulness():
    game = alone("Mindfulness", 1)
    game.do("next_phase")
    assert game.sheet(game.ann).stress == 1


def test_regeneration():
    game = Evening()
    game.survivor(skills=["Regeneration"], hp=1)
    game.do("rest")
    assert "Ann rests 3 hours (Regeneration): +3 HP, −0 Stress" in game.log


def test_tactician():
    game = Evening()
    game.survivor("Ann", ["Tactician"])
    game.survivor("Bo")
    game.do("start_fight", against="counted", surprised=True)
    assert [fighter.late for fighter in game.state.fight.fighters.values()] == [False, True]


def test_lucky_is_offered_once():
    game = fighting("Lucky", "Katana")
    game.claim(game.ann, "Katana attack")
    game.throw(1, 1, 1, 2, 2, 2)
    game.on_roll("finish", choice=1)
    game.throw(6, 2, 2, 2, 2, 2)
    assert (game.table.roll, game.horde, game.table.banners) == (None, {"Walker": 19}, [])


def test_destiny_and_scavenger_in_a_search():
    game = Evening()
    who = game.survivor(skills=["Destiny", "Scavenger"], adrenaline=7)
    game.do("start_search", finds=1)
    game.claim(who, "Search")
    for faces in ((6, 6, 6), (2,), (1,)):
        game.roll(*faces)
    game.answer("Reroll (Destiny)")
    game.roll(1)
    game.roll(4, 6)
    game.answer("Take it")
    assert (game.sheet(who).gear[0].name, len(game.state.tasks)) == ("Kukri", 1)


def test_hoard():
    game = Evening()
    ann, bo = game.survivor("Ann", ["Hoard"], "abc"), game.survivor("Bo", [], "abc")
    assert english((gear.overloads(game.state, ann), gear.overloads(game.state, bo))) == (
        [],
        ["More than 2 items in backpack"],
    )


def test_hold_your_nose_once_a_mission():
    game = fighting("Hold Your Nose", "Katana", Walker=1)
    game.attack(game.ann, 6)
    assert str(game.table.roll.title) == "Search"
    game.on_roll("cancel")
    game.do("add_enemies", enemy="Walker")
    game.attack(game.ann, 6)
    assert game.table.roll is None


def test_break_in_opens_doors():
    game = fighting("Break-In")
    game.do("open_door", who=game.ann)
    assert "Ann opens the door silently (Break-In)" in game.log


def test_no_skill_is_left_out_of_this_file():
    source = inspect.getsource(sys.modules[__name__])
    assert [name for name in SKILLS if f'"{name}"' not in source] == []
