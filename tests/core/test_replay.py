"""A mend keeps what people meant, and tells the evening anew."""

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.views import pages
from adrenatray.core.views.recap import recap
from tests.core.test_board import Board
from tests.core.test_outbreak import Game as Outbreak
from tests.rigs.playing import Evening, Playing, english, words_of


@pytest.fixture
def game():
    game = Evening()
    game.ann = game.survivor("Ann", gear=["Fire Axe", "Pistol"])
    game.bo = game.survivor("Bo", gear=["Crowbar"])
    return game


@pytest.fixture
def board():
    game = Playing("board")
    game.ann = game.add(name="Ann", weapon="Pistol")
    game.do("set_ruling", field="zones", value=False)
    return game


def one_more_success(game, roll, **more):
    game.do("correct", roll=roll, index=1, face=6, **more)


def card(game, who):
    return next(each for each in pages.desk(game.game, game.table, Viewer("gm")).cards if each.hero.who == who)


def tap(game, order):
    game.do(order.name, **order.args)


def awards(game):
    return {str(each.title): str(each.names) for each in recap(game.game, game.state, game.entries, {}).awards}


def phone(game, who):
    by_id = {entry.roll.id: entry for entry in game.entries if entry.roll}
    return english(pages.phone(game.game, game.table, Viewer("player", own=(who,)), by_id.get))


# What is told


def test_a_fall_that_a_mended_evade_prevents_leaves_the_log_and_the_story():
    game = Evening()
    ann = game.survivor()
    game.fight(Walker=4)
    game.do("next_phase")
    evade = game.claim(ann, "Evade").id
    game.roll()
    game.do("next_phase")
    assert "Ann goes down." in game.story
    assert "Ann is unconscious" in game.log
    game.do("correct", roll=evade, index=0, face=6)
    assert "Ann goes down." not in game.story
    assert "Ann is unconscious" not in game.log
    assert "Ann loses 3 HP to the enemy" in game.log
    assert game.table.banners == []


def test_a_turning_that_a_mended_save_prevents_leaves_the_log_and_the_story():
    game = Outbreak(strength=30)
    game.do("edit", who=game.me, field="viral", value=2)
    game.do("declare", who=game.foe, action="Grapple", target=game.me)
    game.percent(4)
    game.percent(45)
    game.answer("Bite")
    game.answer("Done")
    game.throw(1, 1, 1)
    game.percent(91)
    assert "Ann turns." in game.story
    game.do("correct", roll=game.table.last.id, index=0, face=0)
    assert [line for line in (*game.story, *game.log) if "Ann turns" in line] == []


def test_nobody_has_the_closest_call_for_gaining_hp(game):
    game.do("set_skills", who=game.ann, band="yellow", names=["Tough"])
    game.do("set_gauge", who=game.ann, value=7)
    assert "Closest call" not in awards(game)
    game.do("edit", who=game.bo, field="hp", by=-1)
    assert awards(game)["Closest call"] == "Bo"


def test_a_chart_begins_at_the_value_that_the_evening_began_with(game):
    game.do("set_gauge", who=game.ann, value=5)
    game.timeline = []
    game.do("set_gauge", who=game.ann, by=2)
    [line] = recap(game.game, game.state, game.entries, {}).charts[0].lines
    assert [point.value for point in line.points] == [5, 7]


# Taps and typed numbers


def test_taps_on_a_card_count_as_well_as_the_mend(game):
    game.fight(Walker=9)
    game.attack(game.ann, 6)
    roll = game.table.last.id
    hp, _, adrenaline = card(game, game.ann).numbers
    tap(game, adrenaline.higher)
    tap(game, hp.lower)
    game.dial(game.ann, "turn", 1)
    one_more_success(game, roll)
    assert game.sheet(game.ann).adrenaline == 2 + 1 + 1
    assert game.sheet(game.ann).hp == 3
    assert game.horde == {"Walker": 7}


def test_a_tap_on_hp_counts_after_the_mend_has_changed_the_damage(game):
    game.do("accident", who=game.ann, kind="fall", amount=6)
    game.roll(6)
    roll = game.table.last.id
    tap(game, card(game, game.ann).numbers[0].lower)
    one_more_success(game, roll)
    assert game.sheet(game.ann).hp == 4 - 1 - 1


@pytest.mark.parametrize(("brutes", "left"), [(2, {"Brute": 1}), (1, None)])
def test_a_tap_on_a_brutes_figure_is_one_more_hit(game, brutes, left):
    game.fight(Brute=brutes)
    game.attack(game.ann, 6)
    roll = game.table.last.id
    [figures] = [part for part in game.game.screens.situation(game.state).parts[0].parts if part.macro == "Figures"]
    tap(game, figures.hit)
    if left is None:
        with pytest.raises(AskFirst, match="No Brute is left to hit"):
            one_more_success(game, roll)
        return
    one_more_success(game, roll)
    assert game.horde == left
    assert game.state.fight.horde["Brute"].wounds == 1


@pytest.mark.parametrize(
    ("command", "args", "adrenaline", "walkers"),
    [("set_gauge", {"who": "s1", "value": 5}, 5, 7), ("count_enemies", {"group": "Walker", "count": 5}, 2, 5)],
)
def test_a_typed_number_that_would_swallow_the_mend_is_asked_about(game, command, args, adrenaline, walkers):
    game.fight(Walker=9)
    game.attack(game.ann, 6)
    roll = game.table.last.id
    game.do(command, **args)
    with pytest.raises(AskFirst, match="that number was typed in, and would stay as typed"):
        one_more_success(game, roll)
    one_more_success(game, roll, agree=True)
    assert game.sheet(game.ann).adrenaline == adrenaline
    assert game.horde == {"Walker": walkers}


def test_a_typed_number_that_the_mend_does_not_reach_is_not_asked_about(game):
    game.fight(Walker=9)
    game.attack(game.ann, 6)
    roll = game.table.last.id
    game.do("set_gauge", who=game.bo, value=5)
    one_more_success(game, roll)
    assert [game.sheet(who).adrenaline for who in (game.ann, game.bo)] == [2, 5]


# Choices


@pytest.mark.parametrize("plays_on", [False, True])
def test_fewer_hits_kill_fewer_of_the_zombie_that_was_chosen(board, plays_on):
    roll = board.claim(board.ann, "Pistol ×2").id
    board.throw(4, 5)
    board.on_roll("finish", key="runner 2")
    if plays_on:
        board.do("act", who=board.ann, act="objective")
    board.do("correct", roll=roll, index=0, face=3)
    assert "Remove Runner ×1: +1 XP" in board.log


def test_a_miss_that_becomes_a_hit_kills_nothing_unasked(board):
    roll = board.claim(board.ann, "Pistol").id
    board.throw(1)
    board.do("act", who=board.ann, act="objective")
    with pytest.raises(AskFirst, match="would be Walker ×1, not Nothing died"):
        board.do("correct", roll=roll, index=0, face=6)


@pytest.mark.parametrize("ending", ["end_fight", "end_mission"])
def test_mending_away_the_last_kill_after_the_fight_is_asked_about(game, ending):
    game.fight(Walker=1)
    game.attack(game.ann, 6)
    roll = game.table.last.id
    game.do(ending)
    with pytest.raises(AskFirst, match="1 enemy would still be standing"):
        game.do("correct", roll=roll, index=0, face=2)


def test_so_is_the_last_kill_of_an_encounter():
    game = Outbreak()
    game.do("inflict", who=game.foe, dice=2, type="piercing")
    game.throw(5, 5)
    game.do("end_encounter")
    with pytest.raises(AskFirst, match="1 opponent would still be standing"):
        game.on_roll("correct", index=0, face=1)


# Items, and open rolls


@pytest.mark.parametrize("named", [{"item": "binoculars 1"}, {"index": 1}])
def test_the_item_given_away_is_the_one_that_was_meant(named):
    game = Evening()
    ann = game.survivor("Ann", gear=["Flare", "Binoculars", "Rope"])
    bo = game.survivor("Bo")
    game.do("define", part="tools", name="Flare", entry={"actions": ["spot"], "uses": 1})
    roll = game.claim(ann, "Spot").id
    game.on_roll("adjust", field="item", value="Flare")
    game.throw(6, 4, 2, 2, 2)
    game.do("move_item", who=ann, to=bo, **named)
    game.do("correct", roll=roll, index=2, face=6)
    assert [item.name for item in game.sheet(ann).gear] == ["Rope"]
    assert [item.name for item in game.sheet(bo).gear] == ["Binoculars"]


def test_an_item_that_the_open_roll_uses_up_cannot_be_given_away_too():
    game = Evening()
    ann = game.survivor("Ann", gear=["Flare", "Rope"])
    game.do("define", part="tools", name="Flare", entry={"actions": ["spot"], "uses": 1})
    game.claim(ann, "Spot")
    game.on_roll("adjust", field="item", value="Flare")
    game.throw(6, 4, 2, 2, 2)
    with pytest.raises(NotAllowed, match="uses up Ann's Flare"):
        game.do("move_item", who=ann, index=0, to="stash")


def test_an_attack_follows_the_weapon_that_is_drawn(game):
    game.do("edit", who=game.ann, field="attributes.muscle", value=4)
    game.do("move_item", who=game.ann, item="pistol 1", to="ready")
    game.fight(Walker=9)
    assert game.claim(game.ann, "Pistol attack").wanted == {"ordinary": 5}
    game.do("move_item", who=game.ann, item="fire axe 1", to="ready")
    assert str(game.table.roll.title) == "Fire Axe attack"
    assert game.table.roll.wanted == {"ordinary": 6, "mastery": 1}
    game.roll(6, 1, 1)
    assert game.state.decisions == {}  # no Friendly Fire


def test_on_the_board_too_an_attack_follows_the_weapon_in_hand():
    game = Board("Pan", "Fire Axe")
    game.claim(game.me, "Pan")
    game.do("move_card", who=game.me, card="pan 1", to="reserve")
    assert str(game.table.roll.title) == "Fire Axe"
    assert game.table.roll.detail.weapon == "Fire Axe"


@pytest.mark.parametrize("how", ["move", "drive"])
def test_an_attack_goes_where_its_survivor_goes(how):
    game = Board("Fire Axe")
    game.place(game.street, walker=1)
    game.claim(game.me, "Fire Axe")
    way = {"to": game.street} if how == "move" else {"through": [game.street]}
    game.do(how, who=game.me, **way)
    game.throw(6)
    assert game.left(game.street) == {}


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("edit", {"who": "s1", "field": "wounds", "value": 2}),
        ("move_card", {"who": "s1", "card": "pan 1", "to": "gone"}),
        ("set_ruling", {"field": "zones", "value": False}),
    ],
)
def test_an_attack_that_can_no_longer_be_made_lapses(command, args):
    game = Board("Pan")
    game.claim(game.me, "Pan")
    game.do(command, **args)
    assert game.table.roll is None
    assert phone(game, game.me).notices[0].text.startswith("Your Pan lapsed")


def test_an_outbreak_check_follows_the_sheet_except_where_the_table_changed_it():
    game = Outbreak()
    game.do("declare", who=game.me, action="Climb", difficulty=1)
    game.do("edit", who=game.me, field="fatigue", value=2)
    game.do("set_skill", who=game.me, skill="Climb", advances=5)
    assert (game.table.roll.detail.target, game.table.roll.wanted["difficulty"]) == (37 + 5, 1 + 2)
    game.on_roll("adjust", field="target", value=60)
    game.do("set_skill", who=game.me, skill="Climb", advances=9)
    assert game.table.roll.detail.target == 60


def test_an_outbreak_save_follows_the_sheet():
    game = Outbreak()
    game.do("save", who=game.me, skill="Dodge")
    game.do("edit", who=game.me, field="fatigue", by=1)
    assert game.table.roll.wanted["difficulty"] == 1


def test_a_saved_roll_follows_its_sheet():
    game = Playing("free")
    ann = game.add("create_character", name="Ann")
    game.do("save_roll", who=ann, name="Sneak", notation="d20")
    game.claim(ann, "Sneak")
    game.do("save_roll", who=ann, name="Sneak", notation="2d20kh1")
    assert game.table.roll.wanted == {"d20": 2}


# Secrets, and whose dice they are


def test_moving_on_with_a_secret_roll_open_still_shows_a_fall():
    game = Evening()
    game.survivor()
    game.fight(Walker=4)
    game.do("next_phase")
    game.do("roll_table", table="D6", secret=True)
    game.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 5, "doubt": "cocked"}]})
    assert not game.do("next_phase", drop=True).secret
    assert "Ann is down" in words_of(pages.display(game.game, game.table).banners)
    assert "Ann goes down." in game.story


def test_the_live_tray_stays_hidden_for_as_long_as_secret_dice_may_lie_there(game):
    def throw(name, *lying):
        thrown = {"dice": [{"kind": "ordinary", "face": 3, "seen": name}], "source": "camera", "lying": lying}
        game.do("throw", thrown=thrown)
        game.do("roll_table", table="D6")
        return pages.may_watch_the_tray(game.table)

    game.do("roll_table", table="D6", secret=True)
    assert [throw("secret"), throw("second", "secret"), throw("third", "second")] == [False, False, True]


@pytest.mark.parametrize(("source", "waiting"), [("keypad", 0), ("photo", 0), ("virtual dice", 0), ("camera", 1)])
def test_only_the_trays_dice_wait_for_the_next_claim(game, source, waiting):
    roll = game.claim(game.ann, "Spot").id
    dice = [{"kind": "ordinary", "face": face} for face in (6, 4, 2, 2)]
    game.do("throw", roll=roll, thrown={"dice": dice, "source": source})
    game.on_roll("back_out")
    assert len(game.claim(game.bo, "Spot").throws) == waiting


def test_a_player_sees_and_may_mend_their_own_last_dice_after_others_have_rolled(game):
    rolls = {}
    for who in (game.ann, game.bo, game.bo):
        rolls[who] = game.claim(who, "Spot").id
        game.roll(6)
    assert [die.face for die in phone(game, game.ann).characters[0].last.dice] == [6, 2, 2, 2]
    for who, may in ((game.ann, True), (game.bo, False)):
        assert engine.may(game.game, game.table, [who], "correct", {"roll": rolls[game.ann]}) == may
    game.do("hide", roll=rolls[game.ann], secret=True)
    assert phone(game, game.ann).characters[0].last is None
    assert not engine.may(game.game, game.table, [game.ann], "correct", {"roll": rolls[game.ann]})


def test_a_player_is_told_that_their_roll_is_queued_or_has_lapsed(game):
    game.claim(game.ann, "Spot")
    game.on_roll("reserve")
    game.do("claim", who=game.bo, pick=game.claims(game.bo).index("Scout"))
    assert phone(game, game.bo).notices == [pages.Notice("Your Scout is queued behind Ann's Spot. Don't throw yet.")]
    assert game.screen(game.bo).title == "Queued: wait"
    game.roll(6)
    game.claim(game.ann, "Spot")
    assert phone(game, game.bo).notices[0].text.startswith("Your Scout lapsed")
    assert game.screen(game.bo).title == "Roll lapsed"


def test_the_word_that_a_roll_lapsed_goes_when_play_moves_on_again(game):
    game.fight(Walker=2)
    game.claim(game.bo, "Scout")
    game.do("next_phase", drop=True)
    assert phone(game, game.bo).notices[0].is_passing
    game.do("end_fight", drop=True)
    assert phone(game, game.bo).notices == []


def test_a_secret_can_be_revealed_however_much_has_been_played_and_mended_since(game):
    game.do("call_roll", who=game.ann, action="spot", secret=True)
    secret = game.table.roll.id
    game.roll(6)
    for _ in range(40):
        game.claim(game.bo, "Spot")
        game.roll()
    game.do("correct", roll=game.finished[1], index=0, face=3)
    assert game.do("correct", roll=game.finished[-1], index=0, face=3).replaces <= 2
    game.do("hide", roll=secret, secret=False)
    assert game.sheet(game.ann).adrenaline == 1
