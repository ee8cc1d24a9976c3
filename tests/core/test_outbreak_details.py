"""Outbreak: what is shown, what is paid, and the limits of what is typed."""

import pytest

from adrenatray.core.contract import parts
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.outbreak import arithmetic, checks, harm
from adrenatray.core.outbreak.character import Injury
from adrenatray.core.outbreak.plans import Blow, Intent, Plan
from adrenatray.core.views import pages
from tests.core.test_outbreak import STAR, Game, three_in_a_round
from tests.rigs.playing import english, words_of

GM = Viewer("gm")


def desk(game):
    return words_of(pages.desk(game.game, game.table, GM))


@pytest.mark.parametrize(("name", "shown"), [("Small kit", "Depletion 10"), (".22 pistol", "Depletion 5")])
def test_28_depletion_is_shown_as_it_counts(name, shown):
    game = Game(name)
    game.do("edit_item", who=game.me, index=0, field="dp", value=2)
    game.do("declare", who=game.me, action="Pistol", item=name)
    assert game.percent(50, depletion=[4, 1, STAR]).lines[-1] == shown


def test_an_improvised_weapons_deadly_star_is_shown_as_nothing():
    game = Game("Brick")
    game.do(
        "import_library", text='[gear]\nBrick = {skill = "Throw", multipliers = [0], deadly = 2, improvised = true}'
    )
    assert game.check("Brick", 10, damage=[2, STAR]).lines[-1] == "Damage 2"


def test_21_a_bursts_degree_pays_no_survival_points():
    game = Game(".22 pistol")
    game.do("declare", who=game.me, action=".22 pistol", target=game.foe, volley=1)
    game.percent(10, depletion=[1, 1])
    game.answer("Done")
    assert game.of(game.me).sp == 0


@pytest.mark.parametrize(("effect", "sp"), [("Stun", 0), ("Aim", 5)])
def test_21_only_what_is_left_of_the_other_check_pays(effect, sp):
    game = Game("Bat", ".22 pistol")
    game.do("next_phase")
    for action in ("Bat", ".22 pistol"):
        game.do("declare", who=game.me, action=action, target=game.foe)
    game.do("next_phase")
    game.percent(35, difficulty=[1], speed=[1] * 4)
    game.percent(5, difficulty=[1], depletion=[1])
    game.answer(effect)
    game.answer("Done")
    assert game.of(game.me).sp == sp


def test_aim_waits_for_the_next_check_with_that_skill():
    game = Game(".22 pistol")
    game.check(".22 pistol", 30, depletion=[1])
    game.answer("Aim")
    game.answer("Done")
    assert "Aiming: Pistol +1 DoS" in desk(game)
    game.check("Climb", 30)
    assert game.state.plans[game.me].purse == 1
    game.answer("Done")
    game.check(".22 pistol", 30, depletion=[1, 1])
    assert game.state.plans[game.me].purse == 2


@pytest.mark.parametrize("pace", ["sleep", "rest"])
def test_an_untreated_infection_deals_a_d3_at_each_natural_healing(pace):
    game = Game()
    game.do("edit_injury", who=game.me, how="add", kind="infection")
    game.do("pass_time", pace=pace)
    if pace == "sleep":
        game.throw(1)
    game.throw(6)
    assert game.of(game.me).damage == 3


def test_an_hp_lost_to_infection_brings_sepsis_which_is_harder_to_treat():
    game = Game()
    game.do("edit_injury", who=game.me, how="add", kind="infection")
    game.do("edit", who=game.me, field="damage", value=4)
    game.do("pass_time", pace="rest")
    game.throw(1)
    assert game.state.wounds == []
    game.do("declare", who=game.me, action="Advanced Medicine")
    assert game.table.roll.wanted["difficulty"] == 1


def test_the_end_of_an_encounter_keeps_the_sheet_of_a_player_who_turned():
    game = Game("Bat")
    game.do("next_phase")
    game.do("edit", who=game.me, field="viral", value=1)
    game.do("inflict", who=game.me, dice=5, type="piercing")
    game.throw(5, 5, 5, 5, 5)
    game.do("end_encounter")
    assert list(game.state.cast) == [game.me]
    assert game.state.foes == []
    game.do("set_absent", who=game.me, absent=False)
    assert game.state.foes == [game.me]


def test_the_absent_neither_act_nor_hunger_nor_show():
    game = Game()
    game.do("set_absent", who=game.me, absent=True)
    game.do("pass_time", pace="wait")
    assert game.of(game.me).hunger == 0
    assert pages.display(game.game, game.table).party == []
    with pytest.raises(NotAllowed, match="Ann is absent"):
        game.do("declare", who=game.me, action="Climb")


def test_hp_keeps_within_its_most():
    game = Game()
    with pytest.raises(BadInput, match="at most 5 HP"):
        game.do("edit", who=game.me, field="hp", value=9)
    game.do("edit", who=game.me, field="hp", by=1)
    assert game.of(game.me).hp == 5
    game.do("edit", who=game.me, field="max_hp", value=3)
    assert game.of(game.me).hp == 3
    assert game.of(game.add("import_character", text='name = "Bo"\nhp = 7')).max_hp == 7


def test_typed_damage_that_reaches_the_threshold_costs_hp_and_says_so():
    game = Game()
    game.do("edit", who=game.me, field="damage", value=12)
    assert (game.of(game.me).hp, game.of(game.me).damage) == (3, 2)
    assert game.log[-1] == "That reaches Ann's Damage Threshold: 3 HP, 2 of 5 damage held"
    game.do("edit", who=game.foe, field="damage", value=10)
    assert game.story[-1] == "Infected 1 is destroyed."


def test_typed_viral_and_depletion_points_have_their_effect_at_the_limit():
    game = Game("30-06")
    game.do("edit_item", who=game.me, index=0, field="dp", value=6)
    assert game.of(game.me).gear[0].exhausted
    game.do("edit", who=game.me, field="symptoms", value=["necrosis"])
    game.do("edit", who=game.me, field="viral", value=3)
    assert game.story[-1] == "Ann turns."


def test_no_number_runs_into_a_name():
    assert "Infected 1 7" not in desk(three_in_a_round([3, 4], [2, STAR], [1, 2, 3]))


def test_only_an_attack_starts_out_aimed_at_a_foe():
    game = Game("Bat")
    game.do("next_phase")
    menu = english(game.game.screens.card(game.state, game.me, GM, "").menu)
    aimed = []
    for form in (part for part in menu.parts if isinstance(part, parts.Form)):
        choices = {entry.name: list(entry.options) for entry in form.parts if isinstance(entry, parts.ChoiceEntry)}
        if choices.get("target", [""])[0] == game.foe:
            aimed += choices["action"]
    assert {"Bat", "Brawl", "Grapple"} <= set(aimed)
    assert not {"First Aid", "walk", "Climb"} & set(aimed)
    game.do("declare", who=game.me, action="walk", target=game.foe)
    assert game.log[-1] == "Ann declares: Walk"


def test_morale_and_banked_stealth_are_shown():
    game = Game()
    game.check("Stealth", 30)
    game.answer("Hide from an encounter")
    assert "Morale 5" in desk(game)
    assert "Stealth banked" in desk(game)
    assert "Stealth banked: 1 DoS" in words_of(pages.display(game.game, game.table))


def test_rest_and_sleep_say_what_they_healed():
    game = Game()
    game.do("edit", who=game.me, field="damage", value=2)
    game.do("pass_time", pace="rest")
    game.throw(4)
    assert game.outcome.headline == "Heals 2 damage"
    for field, value in {"damage": 3, "fatigue": 2, "hp": 4}.items():
        game.do("edit", who=game.me, field=field, value=value)
    game.do("pass_time", pace="rest")
    assert game.story[-1] == "Ann recovers from 1 Fatigue."
    game.do("pass_time", pace="sleep")
    game.throw(1)
    assert game.story[-1] == "Ann recovers from 1 Fatigue, 3 damage and 1 lost HP."


def hints(game):
    roll = game.table.roll
    return english(roll.detail.hints(game.state, roll))


def test_the_dice_that_a_sprint_leaves_out_are_told():
    game = Game()
    game.do("pass_time", pace="sprint")
    told = "6 more dice are due than one roll takes: add them yourself"
    assert told in hints(game)
    game.throw(*[1] * 24)
    assert told in game.log


@pytest.mark.parametrize(("dp", "told"), [(13, []), (15, ["2 Depletion dice are left out: a check takes at most 14"])])
def test_the_dice_that_a_check_leaves_out_are_told(dp, told):
    game = Game("AK-47")
    game.do("edit_item", who=game.me, index=0, field="dp", value=dp)
    game.do("declare", who=game.me, action="AK-47")
    assert [hint for hint in hints(game) if "left out" in hint] == told
    outcome = game.percent(50, damage=[1], depletion=[1] * 14)
    assert [line for line in outcome.lines if "left out" in line] == told


def test_the_dice_that_a_blow_leaves_out_are_told():
    game = Game()
    play = Play(game.game, game.table)
    harm.strike(play, None, Blow(target=game.me, type="slashing", dice=25))
    assert "1 more die is due than one roll takes: add it yourself" in english(play.record.lines)


@pytest.mark.parametrize(
    ("skill", "kind", "dice"),
    [
        ("Slashing", "slashing", 2),
        ("Brawl", "bludgeoning", 2),
        ("Piercing", "piercing", 3),
        ("Pistol", "gunshot", 3),
        ("Throw", "bludgeoning", 3),
        ("", "slashing", 3),
    ],
)
def test_a_parry_is_defense_against_melee_alone(skill, kind, dice):
    game = Game()
    game.do("next_phase")
    play = Play(game.game, game.table)
    play.state.plans[game.me] = Plan(guard=1)
    blow = Blow(target=game.me, type=kind, dice=3, skill=skill)
    assert harm._defend(play, play.state.cast[game.me], blow) == (dice, [])
    assert harm._defend(play, play.state.cast[game.me], blow) == (3, [])


@pytest.mark.parametrize(("kind", "speed"), [("bone", 2), ("burn", 2), ("frostbite", 2), ("flesh wound", 1)])
def test_an_injury_that_slows_every_action_slows_a_move(kind, speed):
    game = Game()
    ann = game.of(game.me).model_copy(update={"injuries": [Injury(kind=kind)]})
    assert checks.pool_for(game.state, ann, Intent(speed=1)).speed == speed


@pytest.mark.parametrize("skill", ["Grapple", "Dodge"])
def test_a_hive_makes_a_swarm_as_good_as_one_that_came_larger(skill):
    game = Game(foe="Swarm")
    larger = game.add("deploy", opponent="Swarm", number=2)
    game.do("edit_world", field="risk", value=5)
    game.do("upgrade", who=game.foe, upgrade="Hive")
    grown = arithmetic.target(game.state, game.of(game.foe), skill)
    assert grown == arithmetic.target(game.state, game.of(larger), skill)


@pytest.mark.parametrize(("name", "is_offered"), [("Small kit", False), (".22 pistol", True)])
def test_a_dial_offers_reload_for_weapons_alone(name, is_offered):
    game = Game(name)
    game.do("edit_item", who=game.me, index=0, field="dp", value=2)
    game.do("next_phase")
    [prompt] = game.game.prompts(game.state)
    assert ("Reload" in [str(option.label) for option in prompt.options]) == is_offered


def test_a_ruling_may_be_named_with_a_dot_after_it():
    game = Game(rulings={"special_face.": "explode"})
    assert game.state.rulings.special_face == "explode"


def test_a_characters_field_and_the_worlds_may_be_named_with_a_dot_after_them():
    game = Game()
    game.do("edit", who=game.me, field="Fatigue.", value=2)
    game.do("edit_world", field="risk.", value=5)
    assert game.of(game.me).fatigue == 2
    assert game.state.risk == 5


@pytest.mark.parametrize(
    ("stars", "told"), [(7, []), (9, ["4 more dice are due than one roll takes: add them yourself"])]
)
def test_the_damage_dice_that_a_run_of_stars_leaves_out_are_told(stars, told):
    game = Game()
    game.do("inflict", who=game.foe, dice=12, type="piercing")
    game.throw(*[STAR] * 12)
    game.throw(*[STAR] * stars, *[1] * (24 - stars))
    assert [hint for hint in hints(game) if "are due" in hint] == told
    game.throw(*[1] * 14)
    assert [line for line in game.log if "are due" in line] == told


def test_a_heavy_load_is_counted_whole_so_that_the_dice_left_out_are_told_truly():
    game = Game()
    ann = game.of(game.me)
    laden = ann.model_copy(update={"cargo": ann.bonus("S") + 30})
    assert checks.pool_for(game.state, laden, Intent(speed=1)).speed == 31
