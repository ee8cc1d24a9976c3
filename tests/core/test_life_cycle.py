"""Nothing moves on past an open roll, any roll can be mended, and a secret one stays secret."""

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.views import pages
from tests.rigs.playing import Evening, Playing, words_of


@pytest.fixture
def game():
    game = Evening()
    game.ann = game.survivor("Ann", gear=["Katana"], skills=["Destiny", "Swordmaster"], attributes__grit=6)
    game.bo = game.survivor("Bo", gear=["Crowbar"], attributes__grit=6)
    game.fight(Walker=5)
    return game


def hp_lost(game):
    return sum(8 - game.sheet(who).hp for who in (game.ann, game.bo))


def test_the_zombie_phase_finishes_an_attack_that_waits_at_force(game):
    game.claim(game.ann, "Katana attack")
    game.throw(6, 6, 6, 4, 2, 2)
    assert game.do("next_phase").name == "Ann's Katana attack and the end of the Survivor Phase"
    game.do("next_phase")
    assert hp_lost(game) == 2


def test_taking_the_damage_finishes_an_evade(game):
    game.do("next_phase")
    game.claim(game.ann, "Evade")
    game.throw(6, 6, 6, 4, 2, 2, 2, 2)
    game.do("next_phase")
    assert (game.sheet(game.ann).hp, game.state.fight.fighters[game.ann].turn.evaded) == (8, 0)


@pytest.mark.parametrize("step", ["next_phase", "end_fight", "end_mission", "rest", "new_day"])
def test_unsettled_dice_are_dropped_only_by_name(game, step):
    game.claim(game.ann, "Katana attack")
    game.throw(ordinary=[6, 6])
    with pytest.raises(AskFirst, match="dice of Ann's Katana attack are not settled") as asked:
        game.do(step)
    assert str(asked.value.label) == "Drop Ann's Katana attack, and go on"
    game.do(step, drop=True)
    assert (game.table.roll, game.sheet(game.ann).adrenaline) == (None, 0)


def test_a_claim_that_nobody_threw_for_lapses_but_a_called_roll_is_asked_about(game):
    game.claim(game.ann, "Katana attack")
    game.do("next_phase")
    assert game.table.roll is None
    game.do("edit", who=game.bo, field="hp", value=0)
    with pytest.raises(AskFirst, match="Bo's Major Injury is still to be thrown"):
        game.do("next_phase")


def test_a_character_who_leaves_has_their_thrown_roll_count(game):
    game.claim(game.ann, "Katana attack")
    game.throw(6, 6, 4, 2, 2, 2)
    game.do("remove_survivor", who=game.ann)
    assert game.horde == {"Walker": 3}


def test_cancelling_one_side_calls_an_opposed_action_off(game):
    game.do("oppose", who=game.ann, action="stunt", other=game.bo)
    game.roll(6)
    game.on_roll("cancel")
    assert (game.state.opposed, game.table.unfinished) == ([], [])


def test_a_claim_waits_behind_a_roll_that_is_being_typed(game):
    roll = game.claim(game.ann, "Katana attack")
    game.on_roll("reserve")
    game.dial(game.bo, "press")
    assert game.table.roll.id == roll.id
    game.roll(6)
    assert game.table.roll.who == game.bo


def test_a_mend_plays_the_later_steps_again(game):
    game.attack(game.ann, 6)
    roll = game.table.last.id
    game.do("add_condition", who=game.ann, name="Tired")
    game.do("next_phase")
    game.do("next_phase")
    game.attack(game.bo, 6)
    game.do("correct", roll=roll, index=1, face=6)
    game.do("correct", roll=roll, index=2, face=6)
    assert (hp_lost(game), game.horde, game.sheet(game.ann).adrenaline) == (2, {"Walker": 1}, 3)
    assert game.table.last.who == game.bo


def test_later_play_that_no_longer_applies_is_listed_first(game):
    game.do("set_gauge", who=game.ann, value=5)
    game.attack(game.ann, 6)
    roll = game.table.last.id
    game.do("next_phase")
    game.do("next_phase")
    game.attack(game.ann, 6)
    with pytest.raises(AskFirst, match="Ann's Katana attack needs 6 white \\+ 1 black, and would count its 6 dice"):
        game.do("correct", roll=roll, index=1, face=6)
    assert game.horde == {"Walker": 3}
    game.do("correct", roll=roll, index=1, face=6, agree=True)
    assert game.horde == {"Walker": 2}


def test_a_roll_that_a_mend_no_longer_calls_for_is_voided(game):
    game.do("accident", who=game.bo, kind="fall", amount=16)
    game.roll(2)
    fall = game.table.last.id
    game.roll(3)
    injury = game.table.last.id
    with pytest.raises(AskFirst, match="Bo's Major Injury would be dropped"):
        game.do("correct", roll=fall, index=0, face=6)
    assert game.finished == [fall, injury]
    game.do("correct", roll=fall, index=0, face=6, agree=True)
    assert game.finished == [fall]
    assert (game.sheet(game.bo).hp, game.sheet(game.bo).injuries) == (1, [])


def test_the_choice_of_a_finished_roll_can_be_changed(game):
    game.attack(game.ann, 6, 4, 4)
    game.on_roll("choose", choice=2)
    assert (game.horde, game.sheet(game.ann).stress, game.table.roll) == ({"Walker": 2}, 2, None)


def test_the_last_roll_opens_again_if_a_mend_gives_it_a_choice(game):
    game.attack(game.ann, 6)
    game.on_roll("correct", index=1, face=5)
    assert game.finished == []
    assert (game.stage, game.horde) == ("choosing", {"Walker": 5})


def test_mending_a_miss_takes_back_the_wound():
    game = Playing("board")
    who = game.add(name="Ann", weapon="Fire Axe")
    game.do("spawn", zone="z0", kind="walker")
    game.do("claim", who=who)
    game.throw(1)
    game.do("next_phase")
    assert game.state.survivors[who].wounds == 1
    game.on_roll("correct", index=0, face=6)
    assert (game.state.survivors[who].wounds, game.state.phase) == (0, "zombies")


def test_a_mended_deadly_die_reaches_the_damage_roll():
    game = Playing("outbreak")
    who, foe = game.add(name="Ann", perception=60), game.add("deploy", opponent="Infected")
    game.do("add_item", who=who, name="9mm")
    game.do("declare", who=who, action="9mm", target=foe)
    game.throw(tens=[50], ones=[0], damage=[2], depletion=[1])
    check = game.table.last
    game.answer("Hit")
    game.answer("Done")
    game.do("correct", roll=check.id, index=check.faces().index(2), face=5)
    assert game.state.cast[foe].damage == 5


def shown_to_players(game):
    phones = [pages.phone(game.game, game.table, Viewer("player", own=(who,))) for who in (game.ann, game.bo)]
    return words_of((pages.display(game.game, game.table), phones, game.screen(game.ann)))


def test_a_secret_roll_counts_when_it_is_revealed_and_as_it_was_thrown(game):
    game.do("call_roll", who=game.ann, action="spot", secret=True)
    game.throw(6, 6, 5, 2)
    game.on_roll("finish", choice=1)
    assert (game.sheet(game.ann).adrenaline, game.sheet(game.ann).stress) == (0, 0)
    game.do("add_condition", who=game.ann, name="Tired")
    game.on_roll("hide", secret=False)
    assert (game.sheet(game.ann).adrenaline, game.sheet(game.ann).stress) == (3, 1)


def test_a_dial_neither_drops_secret_nor_backs_out_of_it(game):
    game.claim(game.ann, "Katana attack")
    game.on_roll("hide", secret=True)
    game.dial(game.ann, "turn", 1)
    game.throw(6, 6, 4, 2, 2, 2)
    before = shown_to_players(game)
    game.dial(game.ann, "hold")
    game.dial(game.ann, "turn", 1)
    assert (game.table.roll.secret, game.table.loose, shown_to_players(game)) == (True, [], before)


def test_the_fight_waits_for_a_secret_attack_to_be_revealed(game):
    game.claim(game.ann, "Katana attack")
    game.on_roll("hide", secret=True)
    game.roll(6)
    with pytest.raises(AskFirst, match="still secret"):
        game.do("next_phase")
    game.on_roll("hide", secret=False)
    game.do("next_phase")
    assert game.horde == {"Walker": 4}


@pytest.mark.parametrize("claim_first", [True, False])
def test_the_gms_secret_die_never_joins_a_claim(game, claim_first):
    steps = [lambda: game.do("roll_table", table="D6", secret=True), lambda: game.dial(game.ann, "press")]
    for step in reversed(steps) if claim_first else steps:
        step()
    game.throw(ordinary=[5])
    assert (game.outcome.headline, game.table.roll.who, game.table.roll.dice) == ("5", game.ann, [])


def test_a_roll_that_was_cancelled_cannot_be_mended(game):
    roll = game.claim(game.ann, "Katana attack")
    game.on_roll("cancel")
    with pytest.raises(NotAllowed, match="cancelled or undone"):
        game.do("correct", roll=roll.id, index=0, face=6)


def notices(game, who):
    return [str(each.text) for each in pages.phone(game.game, game.table, Viewer("player", own=(who,))).notices]


@pytest.fixture
def behind_a_secret(game):
    game.claim(game.ann, "Katana attack")
    game.throw(6, 6, 6, 4, 2, 2)
    game.do("call_roll", who=game.bo, action="spot", secret=True)
    return game


def test_a_thrown_roll_behind_a_secret_one_is_not_called_unthrown(behind_a_secret):
    game = behind_a_secret
    assert notices(game, game.ann) == ["Your Katana attack keeps its dice, and goes on after a secret roll."]
    game.dial(game.ann, "press")
    assert [len(roll.dice) for roll in game.table.queue] == [6]


@pytest.mark.parametrize("secret_dice", [[], [6], [6, 6, 6, 6]])
def test_moving_on_finishes_a_thrown_roll_behind_a_secret_one(behind_a_secret, secret_dice):
    game = behind_a_secret
    if secret_dice:
        game.throw(ordinary=secret_dice)
    game.do("next_phase", drop=True)
    assert game.horde == {"Walker": 2}


def test_the_gm_is_not_asked_to_drop_a_thrown_roll_behind_a_secret_one(behind_a_secret):
    thrown = behind_a_secret.table.queue[0]
    behind_a_secret.do("end_fight")
    assert behind_a_secret.finished == [thrown.id]


def test_the_word_that_a_roll_lapsed_does_not_come_back(game):
    game.claim(game.ann, "Spot")
    game.claim(game.bo, "Spot")
    game.do("call_roll", who=game.ann, action="spot", secret=True)
    game.on_roll("cancel")
    assert notices(game, game.ann) == []


def test_a_roll_that_the_gm_cancels_is_not_said_to_have_lapsed(game):
    game.claim(game.ann, "Spot")
    game.on_roll("cancel")
    assert notices(game, game.ann) == ["Your Spot was cancelled."]
    assert game.screen(game.ann).title == "Roll cancelled"
