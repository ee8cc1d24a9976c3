"""Outbreak: opponents that act as a group, and turns that need nobody."""

import pytest

from adrenatray.core.contract.parts import Button, Grid
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.tray.stages import Stage, stage
from adrenatray.core.views import pages
from tests.core.test_outbreak import STAR, Game
from tests.rigs.playing import english, parts_of

MISS = 50


def horde(size, **more):
    game = Game(**more)
    game.bo = game.add(name="Bo")
    game.do("deploy", opponent="Infected", number=size - 1)
    game.do("next_phase")
    return game


def throw_for_all(game, *rolled):
    speed = [1] * game.table.roll.wanted["speed"]
    game.throw(tens=[each // 10 * 10 for each in rolled], ones=[each % 10 for each in rolled], speed=speed)


def intents(game):
    return [str(intent.label) for who in game.state.foes for intent in game.state.plans[who].intents]


def test_four_who_all_miss_ask_nothing_and_keep_their_intent():
    game = horde(4)
    game.do("declare", who=game.foe, action="Grapple", target=game.bo, automatic=True)
    game.do("declare_for_all")
    declared = intents(game)
    assert declared == ["Grapple at Bo", "Brawl at Ann", "Brawl at Ann", "Brawl at Bo"]
    game.do("next_phase")
    throw_for_all(game, MISS, MISS, 90, MISS)
    assert game.outcome.headline == "0 of 4 succeed"
    game.percent(60)  # Bo's side of the Grapple
    assert game.game.prompts(game.state) == []
    assert game.table.banners == []
    game.do("next_phase")
    game.do("declare_for_all")
    assert intents(game) == declared


@pytest.mark.parametrize("size", [1, 2])
def test_winning_a_grapple_as_the_defender_adds_no_speed_to_a_check_that_is_still_due(size):
    game = Game()
    for _ in range(size - 1):
        game.do("deploy", opponent="Infected")
    game.do("next_phase")
    game.do("declare", who=game.me, action="Grapple", target=game.foe)
    game.do("declare_for_all")
    game.do("next_phase")
    game.percent(60, speed=[1])
    game.percent(5)  # the opponent's side of the Grapple
    assert game.log[-1] == "Infected 1 may spend 5 DoS"
    assert game.table.roll.wanted["speed"] == 2 * size


def test_eight_zombies_take_the_gm_five_taps():
    game = horde(8)
    game.do("declare_for_all")
    game.do("next_phase")
    throw_for_all(game, 5, 25, MISS, 8, MISS, MISS, 12, MISS)
    game.answer("Their worst, for all")
    thrown_by = []
    while roll := game.table.roll:
        thrown_by.append((roll.who, roll.wanted["damage"]))
        game.throw(*[1] * roll.wanted["damage"])
    game.do("next_phase")
    assert thrown_by == [(game.me, 2), (game.bo, 1), (game.bo, 2), (game.me, 1)]
    assert (game.state.round, game.of(game.me).damage, game.of(game.bo).damage) == (2, 3, 3)


def test_a_handful_each_and_an_exploding_star_go_to_their_owner():
    game = horde(2, rulings={"special_face": "explode"})
    game.do("declare_for_all")
    game.do("next_phase")
    game.throw(tens=[50], ones=[0], speed=[STAR, 1])
    game.throw(tens=[20], ones=[0], speed=[2, 2])
    game.throw(speed=[3])
    assert english(game.rolls[0].outcome.lines) == [
        "Infected 1: 2 DoF, Speed 9",
        "Infected 2: 1 DoS, Speed 4",
    ]


def group_after_a_check_to_mend():
    game = horde(2)
    game.do("declare", who=game.me, action="Brawl", target=game.foe)
    game.do("declare_for_all")
    game.do("next_phase")
    own = game.table.roll.id
    game.percent(90, speed=[1] * game.table.roll.wanted["speed"])
    return game, own


def test_a_mend_keeps_the_dice_that_an_injury_added_to_a_later_check_of_the_group():
    game, own = group_after_a_check_to_mend()
    usual = game.table.roll.wanted
    game.do("edit_injury", who=game.foe, how="add", kind="bone")
    injured = game.table.roll.wanted
    assert injured != usual
    game.throw(**{kind: [90 if kind == "tens" else 1] * count for kind, count in injured.items()})
    thrown = game.rolls[-1]
    game.do("correct", roll=own, index=0, face=80)
    assert thrown in game.rolls


def test_a_mend_deals_the_groups_dice_as_they_were_dealt_though_a_sheet_changed_between_two_handfuls():
    game, own = group_after_a_check_to_mend()
    speed = game.table.roll.wanted["speed"]
    game.throw(tens=[90], ones=[0], speed=[1] * (speed // 2))
    game.do("edit_injury", who=game.foe, how="add", kind="bone")
    game.throw(tens=[90], ones=[0], speed=[3] * (speed // 2))
    thrown = game.rolls[-1]
    game.do("correct", roll=own, index=0, face=80)
    assert thrown in game.rolls


@pytest.mark.parametrize(("command", "args"), [("edit", {"field": "hp", "value": 0}), ("remove_survivor", {})])
def test_an_opponent_that_is_gone_before_the_groups_first_die_is_left_out_of_it(command, args):
    game = horde(3)
    game.do("declare_for_all")
    game.do("next_phase")
    game.do(command, who=game.foe, **args)
    assert (str(game.table.roll.title), game.table.roll.wanted["tens"]) == ("The checks of 2 opponents", 2)
    throw_for_all(game, 90, 90)
    assert game.outcome.headline == "0 of 2 succeed"


def test_a_horde_too_large_for_one_throw_takes_two():
    game = horde(13)
    game.do("declare_for_all")
    game.do("next_phase")
    assert [len(roll.detail.members) for roll in game.table.unfinished] == [12, 1]


def test_they_turn_to_another_victim_when_theirs_is_gone():
    game = horde(2)
    game.do("declare_for_all", action="grapple", target=game.me)
    game.do("next_phase")
    game.on_roll("cancel")
    game.do("edit", who=game.me, field="hp", value=0)
    game.do("next_phase")
    game.do("declare_for_all")
    assert intents(game) == ["Grapple at Bo"] * 2
    with pytest.raises(NotAllowed, match="No opponent has yet to declare"):
        game.do("declare_for_all")


def test_dice_that_are_thrown_for_one_that_was_destroyed_beforehand_are_asked_about():
    game = horde(2)
    game.do("declare_for_all")
    game.do("next_phase")
    game.do("edit", who=game.foe, field="hp", value=0)
    throw_for_all(game, 5, MISS)
    assert stage(game.game, game.state, game.table.roll) is Stage.ASKING


def test_one_that_is_destroyed_between_two_handfuls_hands_nobody_its_dice():
    game = horde(2)
    game.do("declare_for_all")
    game.do("next_phase")
    speed = [1] * (game.table.roll.wanted["speed"] // 2)
    game.throw(tens=[0], ones=[5], speed=speed)
    game.do("edit", who=game.foe, field="hp", value=0)
    game.throw(tens=[MISS], ones=[0], speed=speed)
    assert game.table.unfinished == []
    assert all(plan.done for plan in game.state.plans.values())
    assert game.outcome.headline == "0 of 1 succeed"
    assert english(game.outcome.lines) == ["Infected 2: 2 DoF, Speed 2"]


def test_a_mended_die_of_the_group_brings_the_blow():
    game = horde(2)
    game.do("declare_for_all")
    game.do("next_phase")
    throw_for_all(game, MISS, MISS)
    game.on_roll("correct", index=1, face=20)
    assert (game.table.roll.who, str(game.table.roll.title)) == (game.bo, "damage from Infected 2")


def test_an_injury_of_only_one_kind_goes_straight_to_the_save():
    game = horde(2)
    game.do("declare_for_all")
    game.do("next_phase")
    throw_for_all(game, 20, MISS)
    game.throw(5)
    assert str(game.table.roll.title) == "Dodge against bone"


def test_an_opponent_waits_for_the_damage_that_may_destroy_it():
    game = Game("Machete")
    game.do("next_phase")
    game.do("declare", who=game.me, action="Machete", target=game.foe, automatic=True)
    game.do("declare_for_all")
    game.do("next_phase")
    game.percent(40, speed=[1, 1], damage=[5])
    game.percent(20, speed=[2, 2])
    assert [chip.text for chip in english(pages.display(game.game, game.table).billboard.order)] == [
        "Now: Ann (Speed 2)",
        "Infected 1 (Speed 4)",
    ]
    game.answer("Slash")
    game.throw(4, 4)
    assert (game.table.unfinished, game.of(game.me).damage) == ([], 0)


@pytest.mark.parametrize(("sp", "is_asked"), [(0, False), (25, False), (50, True)])
def test_a_survivors_failure_is_asked_about_only_if_they_could_buy_a_success(sp, is_asked):
    game = Game()
    game.do("set_gauge", who=game.me, value=sp)
    game.do("declare", who=game.me, action="Climb", automatic=True)
    game.percent(45)
    assert bool(pages.desk(game.game, game.table, Viewer("gm")).prompts) == is_asked
    assert game.state.risk == (0 if is_asked else 1)


def next_step(game):
    return english(game.game.screens.situation(game.state).next_step)


def test_the_next_step_declares_for_the_opponents_and_asks_before_it_leaves_a_survivor_out():
    game = horde(2)
    game.tap(next_step(game), "Opponents: all attack")
    game.do("declare", who=game.me, action="Hold")
    assert next_step(game).asks == "Bo has declared nothing. Roll the checks all the same?"
    game.do("declare", who=game.bo, action="Hold")
    assert (next_step(game).label, next_step(game).asks) == ("Roll the checks", "")


def test_the_gm_sees_the_round_in_order_of_speed():
    game = horde(2)
    game.do("declare", who=game.me, action="Hold")
    game.do("declare_for_all")
    game.do("next_phase")
    game.percent(10, speed=[1, 1, 1])
    game.throw(tens=[50], ones=[0], speed=[1, 1])
    assert str(game.table.roll.detail.hints(game.state, game.table.roll)[0]).endswith("Next is Infected 2")
    game.throw(tens=[20], ones=[0], speed=[2, 2])
    [lineup] = parts_of(english(game.game.screens.situation(game.state).parts), Grid)
    assert [[part.text for [part] in row] for row in lineup.rows] == [
        ["Infected 1", "Brawl at Ann", "2 DoF", "2"],
        ["Ann", "Hold", "1 DoS", "3"],
        ["Infected 2", "Brawl at Bo", "1 DoS", "4"],
    ]
    assert [row[0][0].look for row in lineup.rows] == ["spent", "main", ""]


@pytest.mark.parametrize(
    ("command", "args"),
    [("everyone_checks", {"skill": "Stealth"}), ("declare", {"who": "c1", "action": "Swim"}), ("next_phase", {})],
)
def test_the_offer_of_a_tactic_holds_nothing_up(command, args):
    game = Game()
    game.do("set_gauge", who=game.me, value=50)
    game.do("declare", who=game.me, action="Climb", automatic=True)
    game.percent(45)
    game.do(command, **args)
    assert game.state.risk == 1
    assert game.of(game.me).sp == 50


def test_one_who_has_missed_is_no_longer_shown_as_coming():
    game = horde(2)
    game.do("declare", who=game.me, action="Brawl", target=game.foe)
    game.do("declare_for_all")
    game.do("next_phase")
    game.throw(tens=[0], ones=[1], speed=[1, 1])
    assert game.game.screens.standing(game.state, game.bo).incoming
    game.throw(tens=[MISS, MISS], ones=[0, 0], speed=[5] * 4)
    assert not any(plan.done for plan in game.state.plans.values())
    assert [who for who in game.state.cast if game.game.screens.standing(game.state, who).incoming] == [game.foe]


def test_a_phone_counts_a_crowd_by_its_kinds():
    game = horde(8)
    game.do("deploy", opponent="Banshee")
    phone = pages.phone(game.game, game.table, Viewer("player", own=(game.me,)))
    assert [str(mob.title) for mob in phone.mobs] == ["Infected ×8", "Banshee 1"]


def test_a_round_without_any_check_tells_of_no_order():
    game = horde(2)
    game.do("declare_for_all")
    game.do("next_phase")
    game.do("next_phase", drop=True)
    assert game.state.phase == "resolution"
    assert [line for line in game.log if line.startswith("Order")] == []


def test_an_encounters_news_ends_with_it():
    game = horde(2)
    game.do("deploy", opponent="Infected")
    assert game.table.banners
    game.do("end_encounter")
    assert game.table.banners == []


def test_a_horde_is_counted_where_play_would_go_on_without_it():
    game = horde(8)
    game.do("declare_for_all")
    game.do("declare", who=game.bo, action="Dodge")
    game.do("next_phase")
    buttons = english(parts_of(pages.desk(game.game, game.table, Viewer("gm")), Button))
    assert [each.note for each in buttons if each.label == "Go on without"] == ["Bo and Infected ×8"]


def test_a_long_list_of_what_would_be_dropped_is_cut_short():
    game = horde(8)
    game.do("declare_for_all")
    game.do("declare", who=game.bo, action="Dodge")
    game.do("next_phase")
    game.do("cancel", roll=game.table.roll.id)
    throw_for_all(game, *[5] * 8)
    with pytest.raises(AskFirst) as asked:
        game.do("end_encounter")
    assert str(asked.value.label).endswith(" more, and go on")
    assert str(asked.value.label).count("Infected") <= 4
