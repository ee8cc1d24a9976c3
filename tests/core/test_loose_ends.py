"""Rules that must hold when a table does things in an order of its own."""

import itertools

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.views import pages
from tests.core.test_outbreak import Game as Outbreak
from tests.rigs.playing import Evening, Playing, finished_by, words_of


@pytest.fixture
def game():
    game = Evening()
    game.ann, game.bo, game.cy = (game.survivor(name, gear=["Pistol"]) for name in ("Ann", "Bo", "Cy"))
    return game


def shares(game):
    return [fighter.turn.attacks for fighter in game.state.fight.fighters.values()]


def desk(game):
    return words_of(pages.desk(game.game, game.table, Viewer("gm")))


@pytest.mark.parametrize("how", ["disengage", "knock-out", "removal"])
def test_shared_attacks_follow_whoever_leaves(game, how):
    game.fight(Walker=6)
    game.do("next_phase")
    if how == "disengage":
        game.claim(game.cy, "Disengage")
        game.roll(6, 6)
    elif how == "knock-out":
        game.do("edit", who=game.cy, field="hp", value=0)
    else:
        game.do("remove_survivor", who=game.cy)
    assert shares(game)[:2] == [3, 3]


def test_plus_and_minus_reach_any_split(game):
    game.fight(Walker=4)
    game.do("next_phase")
    for split in (each for each in itertools.product(range(5), repeat=3) if sum(each) == 4):
        for at, who in enumerate((game.ann, game.bo)):
            game.do("share_attacks", who=who, by=split[at] - shares(game)[at])
        assert shares(game) == list(split)


def run_short_of_food(game):
    game.do("end_mission")
    game.do("found_shelter", size=1)
    assert game.sheet(game.ann).short_of == []
    game.roll(2, 4)
    game.roll(1)


def test_a_cancelled_supply_roll_brings_nothing_and_a_late_shortage_applies(game):
    run_short_of_food(game)
    game.roll(6)
    game.on_roll("cancel")
    game.roll(6)
    game.do("start_mission")
    game.answer("Bo")
    assert [condition.name for condition in game.sheet(game.bo).conditions] == ["Weakened"]


def test_each_survivor_may_take_all_three_shelter_actions(game):
    game.do("end_mission", supply_run=True)
    for title in ("Study", "Make", "Gather Rumors"):
        game.claim(game.ann, title)
        game.roll(6)
    assert "Study" not in game.claims(game.ann)


def test_armour_is_worn_and_says_so_when_it_is_not(game):
    for name in ("Katana", "Kukri", "flak jacket"):
        game.do("add_item", who=game.ann, name=name)
    assert (game.sheet(game.ann).gear[3].slot, game.sheet(game.ann).gear[3].hp) == ("worn", 2)
    game.do("move_item", who=game.ann, index=3, to="backpack")
    assert "protects nothing in the backpack" in desk(game)


def test_a_weapon_defined_later_is_known_in_any_letter_case(game):
    who = game.survivor("Di")
    game.do("add_item", who=who, name="nail gun", slot="ready")
    game.do("define", part="weapons", name="Nail Gun", entry={"dice": 3, "accuracy": 4, "damage": 1})
    game.fight(Walker=1)
    assert game.claims(who)[0] == "Nail Gun attack"


def test_toughs_hp_survives_a_dip_below_its_band(game):
    who = game.survivor("Di", skills=["Hoard", "Tough"])
    for adrenaline in (7, 6, 5, 7):
        game.do("set_gauge", who=who, value=adrenaline)
    assert game.sheet(who).hp == 6


def test_undecided_friendly_fire_outlasts_the_fight(game):
    game.fight(Walker=3)
    game.attack(game.ann, 6, 1, 1)
    game.do("end_fight")
    with pytest.raises(AskFirst, match="Ann's Friendly Fire"):
        game.do("end_mission")
    game.answer("Bo")
    assert game.sheet(game.bo).hp == 3


def test_blast_damage_and_a_major_injury_show_and_the_weeks_run_down(game):
    game.fight(Abomination=1)
    game.do("explosion", damage=2)
    game.do("edit", who=game.ann, field="hp", value=0)
    game.roll(2)
    game.answer("Grit")
    assert "Blast damage 2" in desk(game)
    game.do("end_mission", supply_run=True)
    game.do("new_day", days=7)
    assert "Major Injury −1 Grit, 1 week" in desk(game)
    game.do("start_mission", days=7)
    assert (game.sheet(game.ann).injuries, game.sheet(game.ann).hp) == ([], 4)


def test_a_level_up_cannot_give_a_skill_twice(game):
    who = game.survivor("Di", skills=["Hoard"], xp=20)
    with pytest.raises(NotAllowed, match="has Hoard already"):
        game.do("level_up", who=who, proficiency="combat", skill="hoard")


@pytest.mark.parametrize(("to", "threat"), [("", 3), ("uptown", 1)])
def test_travel_sets_the_threat_level_of_where_it_ends(game, to, threat):
    game.do("set_threat", value=0)
    game.do("travel", who=game.ann, districts=["Uptown", "Downtown"], to=to)
    assert (game.state.threat, game.table.roll.detail.hours) == (threat, 4)


def test_dice_that_lucky_replaced_count_for_fairness(game):
    who = game.survivor("Di", skills=["Lucky"])
    game.claim(who, "Spot")
    game.throw(1, 1, 1, 1)
    game.on_roll("finish", choice=1)
    assert [die.face for die in finished_by(game.throw(6, 2, 2, 2))[0].thrown_by_hand] == [1, 1, 1, 1, 6, 2, 2, 2]


def test_own_tables_are_typed_and_removed_but_not_an_enemy_in_the_fight(game):
    game.do("define_table", name="Weather", rows="1-4: Rain\r\n\r\n5. Fog")
    assert game.state.custom.tables == {"Weather": {1: "Rain", 5: "Fog"}}
    with pytest.raises(BadInput, match="lowest roll"):
        game.do("define_table", name="Weather", rows="Rain\nFog")
    game.do("undefine", part="tables", name="weather")
    game.do("define", part="enemies", name="Ogre", entry={"speed": 1, "strength": 4})
    game.fight(Ogre=1)
    with pytest.raises(NotAllowed, match="Ogre is in the fight"):
        game.do("undefine", part="enemies", name="Ogre")
    assert game.state.custom.tables == {}


def in_a_round(action, *gear):
    game = Outbreak(*gear)
    game.do("next_phase")
    game.do("declare", who=game.me, action=action, target=game.foe)
    game.do("declare", who=game.foe, action="Brawl", target=game.me)
    game.do("next_phase")
    return game


def test_a_cancelled_check_frees_its_character():
    game = Outbreak()
    game.do("declare", who=game.me, action="Climb")
    game.on_roll("cancel")
    assert game.state.plans == {}
    game = in_a_round("Climb")
    game.on_roll("cancel")
    game.percent(10, speed=[1, 1])
    assert game.state.phase == "resolution"


def test_going_on_without_takes_the_rolls_too_and_the_next_round_asks():
    game = in_a_round("Climb")
    game.percent(10, speed=[1, 1])
    game.do("next_phase")
    assert (game.state.phase, game.table.unfinished) == ("resolution", [])
    with pytest.raises(AskFirst, match="Ann's Climb"):
        game.do("next_phase")


def test_the_dead_do_not_act():
    game = in_a_round("Climb")
    game.do("edit", who=game.me, field="hp", value=0)
    assert (game.table.roll.who, list(game.state.plans)) == (game.foe, [game.foe])
    with pytest.raises(NotAllowed, match="Ann is dead"):
        game.do("save", who=game.me, skill="Dodge")


def test_a_failed_save_gives_risk():
    game = Outbreak()
    game.do("save", who=game.me, skill="Dodge")
    game.percent(66)
    assert game.state.risk == 3


def test_a_grapples_defender_spends_what_they_win():
    game = Outbreak()
    game.do("declare", who=game.foe, action="Grapple", target=game.me)
    game.percent(50)
    game.percent(17)
    assert game.state.plans[game.me].purse == 3
    game.answer("Squeeze")
    assert game.state.plans[game.me].blows[0].target == game.foe


def test_a_withdrawn_reload_loads_nothing():
    game = Outbreak("9mm")
    game.do("edit_item", who=game.me, index=0, field="dp", value=4)
    game.do("next_phase")
    game.do("declare", who=game.me, action="reload")
    game.do("withdraw", who=game.me, index=0)
    assert game.of(game.me).gear[0].dp == 4


def test_hunger_and_bleeding_go_by_the_time_slept():
    game = Outbreak()
    game.do("edit_injury", who=game.me, how="add", kind="open wound")
    game.do("pass_time", pace="sleep")
    game.throw(1)
    me = game.of(game.me)
    assert (game.state.time, me.hunger, me.hp, me.damage) == (7, 7, 4, 2)


def test_endurance_resists_poison():
    game = Outbreak()
    game.do("inflict", who=game.me, dice=3, type="poison")
    game.percent(17)
    assert game.table.roll.wanted == {"damage": 1}
    game.throw(1)
    game.do("edit_injury", who=game.me, how="add", kind="poisoned")
    for rolled in (17, 40):
        game.do("pass_time", pace="wait")
        game.percent(rolled)
    assert game.of(game.me).damage == 2


def test_first_aid_is_slower_and_harder_for_each_hp_lost():
    game = Outbreak()
    game.do("edit", who=game.me, field="hp", value=3)
    game.do("next_phase")
    game.do("declare", who=game.me, action="First Aid")
    game.do("next_phase")
    assert (game.table.roll.wanted["speed"], game.table.roll.wanted["difficulty"]) == (3 + 2 * 2, 2 + 2 + 2)


@pytest.fixture
def board():
    game = Playing("board")
    game.ann, game.bo = game.add(name="Ann", weapon="Pistol"), game.add(name="Bo")
    game.do("add_zone", name="Street")
    game.street = list(game.state.zones)[-1]
    return game


def test_waiting_wounds_say_what_they_hold_up_and_land_when_no_choice_is_left(board):
    board.do("spawn", zone="z0", kind="walker")
    board.do("next_phase")
    with pytest.raises(AskFirst, match="1 wound in Start"):
        board.do("next_phase")
    with pytest.raises(NotAllowed, match="who takes the 1 wound"):
        board.do("move", who=board.ann, to=board.street)
    board.do("remove_survivor", who=board.ann)
    board.do("next_phase")
    assert (board.state.turn, board.state.survivors[board.bo].wounds) == (2, 1)


@pytest.mark.parametrize("where", ["card", "roll"])
def test_the_target_can_change_after_a_claim(board, where):
    board.do("spawn", zone=board.street, kind="walker")
    board.do("claim", who=board.ann)
    if where == "card":
        board.do("edit", who=board.ann, field="aim", value=board.street)
    else:
        board.on_roll("adjust", field="zone", value=board.street)
    assert board.throw(6).name == "Ann's Pistol into Street"
    assert (board.state.survivors[board.ann].xp, board.state.survivors[board.bo].wounds) == (1, 0)


def test_a_card_shows_the_active_skills(board):
    board.do("set_skills", who=board.ann, band="blue", names=["Slippery"])
    assert "Slippery" in desk(board)


@pytest.mark.parametrize(
    ("key", "part", "name", "entry"),
    [
        ("chronicles", "enemies", "Ghoul", {"speed": 2, "strength": 1}),
        ("board", "zombies", "ghoul", {}),
        ("outbreak", "opponents", "Ghoul", {"attributes": [30, 20, 0, 0], "threshold": 10}),
    ],
)
def test_an_enemy_that_is_removed_takes_its_picture_with_it(key, part, name, entry):
    game = Playing(key)
    game.do("define", part=part, name=name, entry=entry)
    game.do("set_picture", subject=f"enemy:{name}", picture="a" * 20)
    game.do("undefine", part=part, name=name)
    assert game.state.album.pictures == {}
