"""What a demanding GM tries: rolls called in a fight, data changed under play, and people who come and go."""

import pytest

from adrenatray.core.contract.parts import Button, Form, Grid
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.views import pages
from adrenatray.core.views.rulings import rulings_view
from tests.rigs.playing import Evening, english, parts_of, words_of

GM = Viewer("gm")


@pytest.fixture
def game():
    game = Evening()
    game.ann = game.survivor("Ann", gear=["Fire Axe", "Flashlight"])
    game.bo = game.survivor("Bo", gear=["Shotgun"])
    return game


def desk(game):
    return pages.desk(game.game, game.table, GM)


def standing(game, who):
    return english(game.game.screens.standing(game.state, who))


def test_a_called_fight_or_shoot_is_the_attack(game):
    game.fight(Walker=5)
    game.do("call_roll", who=game.ann, action="fight", dl=1)
    assert game.table.roll.wanted == {"ordinary": 4}
    game.roll(6, 6)
    game.do("call_roll", who=game.bo, action="shoot")
    game.roll(6)
    assert game.horde == {"Walker": 2}


def test_a_called_cool_is_the_evade_only_while_the_enemies_attack(game):
    game.fight(Walker=4)
    game.do("call_roll", who=game.ann, action="cool")
    game.roll(6)
    game.do("next_phase")
    game.do("call_roll", who="all", action="cool")
    game.roll(6)
    game.roll(6, 6)
    game.do("next_phase")
    assert [game.sheet(who).hp for who in (game.ann, game.bo)] == [3, 4]


def test_fight_in_a_players_own_grid_is_the_attack_too(game):
    game.fight(Walker=5)
    [grid] = parts_of(desk(game).cards[0].rolls, Grid)
    game.tap(grid, "Fight")
    game.roll(6)
    assert game.horde == {"Walker": 4}


def test_dreadnought_ignores_one_a_round_against_runners():
    game = Evening()
    who = game.survivor(skills=["Dreadnought"])
    game.fight(Runner=1)
    for _ in range(3):
        game.do("next_phase")
    assert game.sheet(who).hp == 3
    game.do("next_phase")
    assert game.sheet(who).hp == 3


@pytest.mark.parametrize(("wound", "left"), [("hits", {"Ogre": 1}), ("blast", {})])
def test_an_enemy_dies_when_its_strength_falls_to_its_wounds(game, wound, left):
    game.do("define", part="enemies", name="Ogre", entry={"speed": 1, "strength": 4})
    game.fight(Ogre=2)
    if wound == "hits":
        game.do("count_enemies", group="Ogre", hits=2)
    else:
        game.do("explosion", damage=2)
    game.do("define", part="enemies", name="Ogre", entry={"speed": 1, "strength": 2})
    assert game.horde == left
    assert game.state.fight.won == (not left)


def test_useless_gear_neither_soaks_nor_burns(game):
    for name in ("Flak jacket", "Molotov"):
        game.do("add_item", who=game.ann, name=name)
        game.do("edit_item", who=game.ann, item=game.sheet(game.ann).gear[-1].id, field="useless", value=True)
    game.fight(Walker=4)
    assert "Molotov" not in game.claims(game.ann)
    game.do("next_phase")
    game.do("next_phase")
    assert game.sheet(game.ann).hp == 2
    assert "Flak jacket is useless" in words_of(desk(game))


def test_hp_tapped_to_0_and_back_is_no_injury(game):
    game.do("edit", who=game.ann, field="hp", by=-4)
    game.do("edit", who=game.ann, field="hp", by=1)
    assert game.table.unfinished == []
    assert game.table.banners == []


@pytest.mark.parametrize("scene", [0, 1])
def test_a_prepared_mission_has_one_ending_with_its_own_terms(game, scene):
    text = 'name = "Run"\nxp = 7\nsupply_run = true\nscenes = [{name = "Out"}, {name = "Back"}]'
    game.do("import_mission", text=text)
    game.do("begin_mission", mission="Run")
    game.do("enter_scene", scene=list(game.state.mission(game.state.progress.mission).scenes)[scene])
    [ending] = [each for each in parts_of(desk(game), Button | Form) if each.order.name == "end_mission"]
    game.do("end_mission", **ending.order.args)
    assert game.sheet(game.ann).xp == 7
    assert game.sheet(game.ann).short_of == []


def test_a_tool_is_offered_in_the_gms_row_before_a_pool_of_0_fails(game):
    game.do("add_item", who=game.bo, name="Binoculars")
    game.survivor("Cy")
    game.do("call_roll", who="all", action="spot", dl=4)
    assert [roll.who for roll in game.rolls] == ["Cy"]
    game.tap(desk(game).groups, "Use Binoculars +1")
    assert game.table.roll_of(game.bo).wanted == {"ordinary": 1}
    game.dial(game.ann, "press")
    assert game.outcome.headline == "Failure"
    assert [roll.who for roll in game.table.unfinished] == [game.bo]


@pytest.mark.parametrize("how", ["was absent", "steps out", "is new"])
def test_whoever_comes_during_the_supply_check_is_not_counted(game, how):
    cy = None if how == "is new" else game.survivor("Cy")
    if how == "was absent":
        game.do("set_absent", who=cy)
    game.do("found_shelter", size=1)
    game.roll(2, 4)
    game.do("end_mission")
    game.roll(1)
    if cy:
        game.do("set_absent", who=cy)
        game.do("set_absent", who=cy, absent=False)
    else:
        game.survivor("Cy")
    game.roll(6)
    game.roll(6)
    assert game.log[-1] == "Supply Check: 2 of 2, so nobody goes short"


@pytest.mark.parametrize("enemies", [(None, "Abomination"), ("Abomination", None)])
def test_a_saved_horde_and_an_abomination_both_come(game, enemies):
    game.do("new_mission", name="Run")
    game.do("begin_mission", mission="Run")
    for enemy in enemies:
        game.do("save_fight", scene=game.state.progress.scene, name="Gate", enemy=enemy, each=False)
    assert "a Horde, 1 Abomination" in words_of(desk(game))
    game.do("start_saved_fight", fight="Gate")
    game.roll(1)
    assert game.horde == {"Abomination": 1, "Walker": 4}


def test_kept_trouble_outlasts_a_new_mission_and_much_trouble_and_becomes_any_condition(game):
    def trouble():
        game.do("call_roll", who=game.ann, action="stunt")
        game.roll(1, 1)

    trouble()
    [kept] = game.state.troubles
    game.do("act_on_trouble", trouble=kept, mishap="later")
    for _ in range(30):
        trouble()
    game.do("end_mission", supply_run=True)
    game.do("add_sample_mission")
    game.do("begin_mission", mission="Cold Chain")
    [form] = parts_of(desk(game).situation.waiting, Form)
    game.do(form.order.name, **form.order.args, name="Limping", severity="impairing")
    assert [each.name for each in game.sheet(game.ann).conditions] == ["Limping"]


def test_a_food_shortage_shows_at_once_and_only_once(game):
    game.do("end_mission")
    assert "Weakened" in words_of(desk(game).cards[0].marks)
    assert "Weakened" in standing(game, game.ann).troubles
    game.do("start_mission")
    assert standing(game, game.ann).troubles.count("Weakened") == 1


def test_the_blank_forms_ask_before_they_replace_an_entry(game):
    weapon, *_ = parts_of(rulings_view(game.game, game.state).forms, Form)
    args = {**weapon.order.args, "name": "pistol", "entry": {"dice": 9, "accuracy": 4, "damage": 1}}
    with pytest.raises(AskFirst, match="Pistol is taken") as asked:
        game.do("define", **args)
    game.do("define", **args | {asked.value.argument: True})
    assert game.state.library.weapons["Pistol"].dice == 9


def test_nonsense_is_refused_or_pointed_out(game):
    with pytest.raises(BadInput, match="Range 3-1"):
        game.do("import_library", text="weapons.Bow = {dice=1, accuracy=4, damage=1, min_range=3, max_range=1}")
    with pytest.raises(BadInput, match="D66 is taken"):
        game.do("define_table", name="d66", rows="1 Rain")
    game.do("add_sample_mission")
    game.do("import_mission", text='name = "Run"\nscenes = [{name = "Out", district = "Downtwon"}]')
    key = game.state.mission_keys["Run"]
    assert "There is no district called Downtwon" in words_of(game.game.screens.missions(game.state, key))
    with pytest.raises(BadInput, match="already a Mission called"):
        game.do("edit_mission", mission=key, field="name", value="cold chain")
    [scene] = game.state.mission(key).scenes
    with pytest.raises(BadInput, match="A Seeker is a Walker"):
        game.do("save_fight", scene=scene, name="Gate", enemy="Brute", mutation="seeker")


def test_removing_what_is_in_use_says_where(game):
    text = "weapons.Bow = {dice=1, accuracy=4, damage=1}\nenemies.Ogre = {speed=1, strength=4}\ntables.Mood = {1='a'}"
    game.do("import_library", text=text)
    game.do("add_item", who=game.bo, name="bow")
    game.do("new_mission", name="Run")
    game.do("begin_mission", mission="Run")
    game.do("save_fight", scene=game.state.progress.scene, name="Gate", enemy="Ogre")
    removals = parts_of(english(rulings_view(game.game, game.state).own_data), Button)
    assert [each.asks for each in removals] == [
        "Bow is in use: Bo. Remove it all the same?",
        "Ogre is in use: Run. Remove it all the same?",
        "",
    ]
    assert "Run is under way. Remove it" in words_of(game.game.screens.missions(game.state, ""))


def test_the_display_counts_down_for_the_unconscious(game):
    game.fight(Walker=1)
    game.do("edit", who=game.ann, field="hp", value=0)
    game.roll(6)
    assert standing(game, game.ann).incoming == "Dies after next round"
    game.do("next_phase")
    game.do("next_phase")
    assert standing(game, game.ann).incoming == "Dies after this round"
    game.do("count_enemies", group="Walker", count=0)
    assert standing(game, game.ann).incoming == ""


def test_the_display_shows_the_runners_first_attack_and_a_dropped_weapon(game):
    game.fight(opening=True, Runner=2, Walker=6)
    assert standing(game, game.ann).incoming == "1 attack first"
    assert "Runners attack first" in words_of(game.game.screens.billboard(game.state))
    game.do("next_phase")
    game.do("next_phase")
    game.attack(game.ann, 1)
    assert standing(game, game.ann).troubles == ["Fire Axe dropped"]
    assert "Runners attack first next round" in words_of(game.game.screens.billboard(game.state))


def test_wounds_beyond_an_enemys_hp_are_cut_and_the_log_says_so(game):
    game.fight(Brute=2)
    game.do("count_enemies", group="Brute", wounds=1)
    assert not any("wounds stop" in line for line in game.log)
    game.do("count_enemies", group="Brute", wounds=5)
    assert game.state.enemies["Brute"].wounds == 1
    assert any("Brute: wounds stop at 1" in line for line in game.log)


def test_an_assault_does_not_outlast_its_fight(game):
    game.do("found_shelter", size=1)
    game.roll(1, 1)
    game.fight(Walker=15)
    game.do("assault_round")
    game.do("assault_round")
    assert game.state.shelter.inside == 15
    game.do("end_fight")
    game.fight(Walker=4)
    assert not game.state.shelter.assault
    game.do("assault_round")
    assert game.state.shelter.inside == 4


def test_a_shelter_table_of_six_rows_is_read_by_the_tens_die(game):
    game.do("define_table", name="Shelter site", rows="Shed\nFlat\nShop\nBarn\nMill\nFort")
    game.do("define_table", name="Shelter asset", rows="Well\nGarden\nRadio\nStill\nForge\nTower")
    game.do("found_shelter")
    game.roll(1, 3)
    game.roll(3, 5)
    assert game.state.shelter.site == "Shed"
    assert game.state.shelter.assets == ["Radio"]
    game.do("found_shelter", site="Barn")
    assert game.state.shelter.size == 4


def test_a_hearten_with_no_adrenaline_gives_the_others_none(game):
    game.claim(game.ann, "Hearten the group")
    game.on_roll("adjust", field="trivial", value=True)
    outcome = game.roll(6, 6)
    assert game.sheet(game.bo).adrenaline == 0
    assert "Everyone else" not in words_of(outcome)


@pytest.mark.parametrize(("item", "is_still_dropped"), [("Flashlight", True), ("Fire Axe", True), ("Pistol", False)])
def test_only_drawing_another_weapon_makes_up_for_a_dropped_one(game, item, is_still_dropped):
    game.do("add_item", who=game.ann, name="Pistol", slot="holster")
    game.fight(Walker=3)
    game.do("edit_turn", who=game.ann, field="dropped", value=True)
    index = [each.name for each in game.sheet(game.ann).gear].index(item)
    game.do("move_item", who=game.ann, index=index, to="ready")
    assert game.state.fight.fighters[game.ann].dropped == is_still_dropped


def test_an_assault_that_is_won_ends_with_the_dice_for_its_assets(game):
    game.do("found_shelter", size=1)
    game.roll(1, 1)
    game.fight(Walker=2)
    game.do("assault_round")
    game.do("explosion", damage=3)
    labels = [str(button.label) for button in parts_of(desk(game), Button)]
    assert "End the fight" not in labels
    game.tap(desk(game), "End assault")
    assert game.table.roll.purpose == "wreckage"


def test_a_skinner_that_is_blown_up_leaves_a_crawler(game):
    game.do("add_enemies", enemy="Walker", count=2, mutation="skinner")
    game.fight(Crawler=1)
    game.do("explosion", damage=3)
    assert game.horde == {"Crawler": 2}
    assert "Skinner Walker ×2 down, leaving 2 Crawlers, Crawler ×1 down" in game.log
    assert not game.state.fight.won


def test_a_skinner_that_is_tapped_dead_leaves_a_crawler_and_one_that_is_counted_out_does_not(game):
    game.do("add_enemies", enemy="Walker", count=2, mutation="skinner")
    game.do("count_enemies", group="Skinner Walker", by=-1)
    assert game.horde == {"Skinner Walker": 1}
    game.do("count_enemies", group="Skinner Walker", hits=3)
    assert game.horde == {"Crawler": 1}
    assert "Skinner Walker ×1 down, leaving 1 Crawler" in game.log
    assert not game.state.fight.won


def test_a_death_by_radiation_is_announced_and_told_like_any_other(game):
    game.do("accident", who=game.ann, kind="radiation", amount=4)
    assert game.sheet(game.ann).dead
    assert [str(banner.title) for banner in game.table.banners] == ["Ann is dead"]
    assert game.story[-1] == "Ann dies."
