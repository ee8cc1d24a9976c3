"""Outbreak: Undead. Numbered tests are the worked cases of the rules digest."""

import pytest

from adrenatray.core.errors import NotAllowed
from adrenatray.core.outbreak import arithmetic, order, prompts
from adrenatray.core.outbreak.character import Character, Item
from adrenatray.core.outbreak.state import Outbreak, Rulings
from tests.rigs.playing import Playing

STAR = 6


class Game(Playing):
    def __init__(self, *gear, foe="Infected", rulings=(), **scores):
        super().__init__("outbreak")
        self.me = self.add(name="Ann", **({"perception": 32, "willpower": 25, "strength": 35} | scores))
        for name in gear:
            self.do("add_item", who=self.me, name=name)
        self.foe = self.add("deploy", opponent=foe)
        for field, value in dict(rulings).items():
            self.do("set_ruling", field=field, value=value)

    def percent(self, rolled, **d5s):
        self.throw(tens=[rolled // 10 * 10], ones=[rolled % 10], **d5s)
        return self.outcome

    def check(self, action, rolled, target=None, **d5s):
        """Outside an encounter, at the foe."""
        self.do("declare", who=self.me, action=action, target=self.foe)
        if target:
            self.on_roll("adjust", field="target", value=target)
        return self.percent(rolled, **d5s)

    def of(self, who):
        return self.state.cast[who]


def test_1_bonuses():
    character = Character(name="A", strength=23, perception=32, empathy=38, willpower=28)
    assert ([character.bonus(letter) for letter in "SPEW"], Outbreak().threshold(character)) == ([2, 3, 3, 2], 4)


@pytest.mark.parametrize(
    ("target", "rolled", "difficulty", "headline", "alarm"),
    [
        pytest.param(None, 33, [], "1 DoS", "", id="2"),
        pytest.param(None, 33, [4], "1 DoS", "", id="3"),
        pytest.param(None, 33, [STAR], "1 DoF", "", id="3 star"),
        pytest.param(None, 92, [], "5 DoF", "Catastrophe", id="4"),
        pytest.param(55, 5, [], "5 DoS, Headshot", "", id="6"),
        pytest.param(55, 0, [], "4 DoF", "", id="6 double zero"),
        pytest.param(40, 30, [STAR, 2], "1 DoS", "", id="7"),
    ],
)
def test_checks(target, rolled, difficulty, headline, alarm):
    game = Game()
    game.do("declare", who=game.me, action="lift/pull", difficulty=len(difficulty))
    assert game.table.roll.detail.target == 37
    game.on_roll("adjust", field="target", value=target or 37)
    outcome = game.percent(rolled, difficulty=difficulty)
    assert (outcome.headline, outcome.alarm) == (headline, alarm)


def test_5_degrees():
    assert [arithmetic.degrees(37, rolled) for rolled in (18, 17, 56, 57)] == [1, 2, -1, -2]


def test_7_an_exploding_star_asks_for_another_die():
    game = Game(rulings={"special_face": "explode"})
    game.do("declare", who=game.me, action="Climb", difficulty=2)
    game.on_roll("adjust", field="target", value=40)
    game.percent(30, difficulty=[STAR, 2])
    game.throw(4)
    assert game.outcome.lines[0] == "30 + 11 Difficulty = 41 against 40"


@pytest.mark.parametrize(
    ("own", "other", "said", "purse", "risk"),
    [
        pytest.param(10, 40, "Infected 1 wins by 3 DoD", 3, 0, id="8"),
        pytest.param(10, 80, "Infected 1 wins by 7 DoD", 7, 0, id="9"),
        pytest.param(80, 90, "Infected 1 wins by 1 DoD", 0, 3, id="10"),
        pytest.param(80, 80, "a tie", 0, 2, id="10 tie"),
    ],
)
def test_opposed(own, other, said, purse, risk):
    game = Game()
    game.do("oppose", who=game.foe, skill="Balance", other=game.me, other_skill="Balance")
    for rolled in (own, other):
        game.on_roll("adjust", field="target", value=60)
        game.percent(rolled)
    assert (any(line.endswith(said) for line in game.log), game.state.plans[game.foe].purse, game.state.risk) == (
        True,
        purse,
        risk,
    )


def test_11_a_bat_with_two_degrees():
    game = Game("Bat")
    game.check("Bat", 20)
    assert [str(option.label) for option in game.game.prompts(game.state)[0].options] == ["Stun", "Smash", "Done"]
    with pytest.raises(NotAllowed, match="cannot buy Knock prone with 2 DoS"):
        game.do("spend", who=game.me, intent=0, effect="Knock prone")
    game.answer("Smash")
    assert (game.state.plans[game.me].blows[0].dice, game.of(game.me).carried.depletion) == (1, 1)


def test_12_a_finishing_blow_ignores_defense():
    game = Game(foe="Feeder")
    effect = '{label = "Finish", cost = 4, dice = 3, type = "slashing", no_defense = true, next_speed = 2}'
    game.do("import_library", text=f'[gear]\nSword = {{skill = "slashing", multipliers = [1], effects = [{effect}]}}')
    game.do("add_item", who=game.me, name="Sword")
    game.do("next_phase")
    game.do("declare", who=game.me, action="Sword", target=game.foe)
    game.do("next_phase")
    game.percent(1, speed=[1, 1])
    game.answer("Finish")
    game.answer("Done")
    game.throw(2, 3, 4)
    assert (game.of(game.foe).damage, game.of(game.me).carried.speed) == (9, 2)


def test_13_advancement_and_training():
    game = Game("Small kit")
    game.do("edit", who=game.me, field="gestalt", value=1)
    game.do("advance", who=game.me, what="Climb", ability_tier=2, rate=1)
    game.throw(2, 4)
    game.do("set_skill", who=game.me, skill="Climb", training=3)
    assert arithmetic.target(game.state, game.of(game.me), "Climb", multiplier=1) == 37 + (4 + 2) + (3 + 3)


@pytest.mark.parametrize(
    ("skill", "training", "target"), [("First Aid", 1, 42), ("Survival", 0, 5), ("Survival", 3, 11)]
)
def test_14_and_15_gear_bonus(skill, training, target):
    game = Game("Medium kit")
    game.do("set_skill", who=game.me, skill=skill, training=training)
    game.do("declare", who=game.me, action=skill, item="Medium kit")
    assert game.table.roll.detail.target == target


@pytest.mark.parametrize(("faces", "left"), [([STAR, 3], 2), ([STAR, STAR], 1)])
def test_16_durability(faces, left):
    item = Item(name="Combat knife", durability=2)
    arithmetic.deplete(item, Outbreak().library.gear[item.name], faces, 1, Rulings())
    assert item.durability == left


def test_17_the_pool_for_walking_and_shooting():
    game = Game("9mm")
    game.do("next_phase")
    game.do("declare", who=game.me, action="walk")
    game.do("declare", who=game.me, action="9mm", target=game.foe)
    game.do("next_phase")
    assert game.table.roll.detail.target == 37
    assert game.table.roll.wanted == {"tens": 1, "ones": 1, "difficulty": 1, "speed": 3, "damage": 1, "depletion": 1}
    game.throw(10, 0, 1, 1, 1, 1, 1, 1)
    assert game.state.risk == 1


def three_in_a_round(ann, zombie, bo):
    game = Game("Bat")
    game.bo = game.add(name="Bo")
    game.do("next_phase")
    for who, action in ((game.me, "Bat"), (game.foe, "Brawl"), (game.bo, "Hold")):
        game.do("declare", who=who, action=action, target=game.foe if who == game.me else game.me)
    game.do("next_phase")
    for speed in (ann, zombie, bo):
        game.on_roll("adjust", field="speed", value=len(speed))
        game.percent(25, speed=speed)
    return game


def test_18_speed_order():
    game = three_in_a_round([3, 4], [2, STAR], [1, 2, 3])
    assert game.log[-1] == "Order: Bo (Speed 6), Ann (Speed 7), Infected 1 (Speed 7)"


@pytest.mark.parametrize(("last", "lost"), [(4, False), (5, True)])
def test_19_the_rule_of_24(last, lost):
    game = three_in_a_round([5, 5, STAR, 5, last], [1], [1])
    game.do("next_phase", drop=True)
    assert game.of(game.me).carried.lost_round == lost


def test_20_a_stun_changes_the_order():
    game = three_in_a_round([2, 2], [3, 3], [4, 4])
    game.answer("Stun")
    game.throw(3)
    assert order.order(game.state) == [game.me, game.bo, game.foe]


@pytest.mark.parametrize(
    ("action", "effect", "d5s", "sp"), [("Bat", "Stun", {}, 10), (".22 pistol", "Aim", {"depletion": [1]}, 0)]
)
def test_21_leftover_successes(action, effect, d5s, sp):
    game = Game(action)
    game.check(action, 20, target=50, **d5s)
    game.answer(effect)
    game.answer("Done")
    assert game.of(game.me).sp == sp


@pytest.mark.parametrize(("ruling", "risk"), [("one", 2), ("outbreak_level", 6)])
def test_21_failures_give_risk(ruling, risk):
    game = Game(rulings={"risk_per_dof": ruling})
    game.do("edit_world", field="level", value=3)
    game.check("Climb", 57)
    game.answer("Done")
    assert game.state.risk == risk


def test_22_exploit_advantage():
    game = Game()
    game.do("set_gauge", who=game.me, value=60)
    game.check("Climb", 45)
    game.answer("Exploit Advantage")
    game.answer("Exploit Advantage")
    assert (game.state.plans[game.me].purse, game.of(game.me).sp) == (1, 10)
    with pytest.raises(NotAllowed, match="25 SP"):
        game.do("buy_degree", who=game.me)


def test_23_bludgeoning_the_undead():
    game = Game()
    game.do("next_phase")
    game.do("inflict", who=game.foe, dice=3, type="bludgeoning")
    game.throw(4, STAR)
    assert (game.of(game.foe).damage, game.of(game.foe).hp, game.of(game.foe).carried.speed) == (9, 1, 1)
    game.do("next_phase")
    game.do("next_phase")
    assert game.of(game.foe).damage == 0


@pytest.mark.parametrize(("ruling", "hp"), [("reach", 0), ("exceed", 1)])
def test_24_slashing(ruling, hp):
    game = Game(rulings={"threshold": ruling})
    game.do("inflict", who=game.foe, dice=2, type="slashing")
    game.throw(3, STAR)
    game.throw(2)
    assert game.of(game.foe).hp == hp


def test_25_piercing():
    game = Game(foe="Feeder")
    game.do("inflict", who=game.foe, dice=2, type="piercing")
    game.throw(STAR, 1)
    game.throw(2, 4)
    assert (game.of(game.foe).hp, game.of(game.foe).damage) == (2, 2)


@pytest.mark.parametrize(("defense", "damage"), [(1, 6), (2, 2)])
def test_26_defense_removes_dice(defense, damage):
    game = Game("1911")
    game.do("edit", who=game.foe, field="defense", value=defense)
    game.check("1911", 15, damage=[4, 2], depletion=[1])
    for label in ("Hit", "+1 Damage", "Done"):
        game.answer(label)
    assert game.of(game.foe).damage == damage


def test_27_an_injury():
    game = Game()
    game.do("edit", who=game.me, field="damage", value=3)
    game.do("inflict", who=game.me, dice=2, type="slashing")
    game.throw(4, 4)
    game.answer("Flesh Wound")
    game.percent(90)
    assert (game.of(game.me).hp, game.of(game.me).damage, game.state.threshold(game.of(game.me))) == (3, 1, 4)


@pytest.mark.parametrize(("name", "exhausted"), [("Small kit", True), (".22 pistol", False)])
def test_28_depletion(name, exhausted):
    game = Game(name)
    game.do("edit_item", who=game.me, index=0, field="dp", value=2)
    game.do("declare", who=game.me, action="Pistol", item=name)
    game.percent(50, depletion=[4, 1, STAR])
    assert (game.of(game.me).gear[0].dp, game.of(game.me).gear[0].exhausted) == (3, exhausted)


def test_29_a_bolt_action():
    game = Game("30-06")
    game.do("edit_item", who=game.me, index=0, field="dp", value=5)
    game.check("30-06", 50, damage=[1, 1])
    assert (game.of(game.me).gear[0].dp, game.of(game.me).gear[0].exhausted) == (6, True)


@pytest.mark.parametrize(("ruling", "opponent"), [("reach", "Infected"), ("exceed", "")])
def test_30_and_31_a_bite(ruling, opponent):
    game = Game(strength=30, rulings={"succumb": ruling})
    game.do("edit_world", field="level", value=2)
    game.do("edit", who=game.me, field="viral", value=2)
    game.do("declare", who=game.foe, action="Grapple", target=game.me)
    game.percent(4)
    game.percent(45)
    assert game.log[-1] == "3 DoS against 1 DoF: Infected 1 wins by 4 DoD"
    game.answer("Bite")
    game.answer("Done")
    game.throw(1, 1, 1)
    assert str(game.table.roll.title) == "Endurance against infection (3 DoS)"
    assert game.percent(12).headline == "2 DoS"
    assert (game.of(game.me).viral, game.of(game.me).injuries[0].kind, game.of(game.me).opponent) == (
        3,
        "infection",
        opponent,
    )


def test_32_a_turned_victim_is_undead_only_from_the_listed_viral():
    game = Game()
    game.do("import_library", text="[opponents]\nRager = {attributes = [30, 30, 0, 0], threshold = 8, undead_from = 6}")
    states = [game.state.undead(Character(name="A", opponent="Rager", viral=viral)) for viral in (3, 6)]
    assert states == [False, True]


@pytest.mark.parametrize(("rolled", "net"), [(8, 3), (35, 1), (45, 0)])
def test_33_encounter_checks(rolled, net):
    game = Game()
    game.do("edit_world", field="level", value=2)
    game.do("edit_world", field="risk", value=3)
    game.do("encounter_check", free=False)
    game.percent(rolled)
    assert (game.table.last.detail.target, game.state.encounter, game.state.risk) == (20, net, 0)


def test_34_walking_resting_and_morale():
    game = Game()
    game.do("pass_time", pace="walk")
    assert "covers 5 miles" in game.log[-1]
    game.do("edit", who=game.me, field="more_threshold", value=3)
    game.do("edit", who=game.me, field="damage", value=7)
    game.do("pass_time", pace="rest")
    game.throw(4)
    game.do("set_gauge", who=game.me, value=100)
    game.do("buy", who=game.me, what="morale")
    assert (game.of(game.me).damage, game.of(game.me).sp, game.of(game.me).morale) == (2, 20, 6)


def test_the_dial_declares_an_intent_and_spends_degrees():
    game = Game("Machete")
    game.do("next_phase")
    game.dial(game.me, "press")
    game.do("next_phase")
    game.percent(20, speed=[1, 1], damage=[3])
    assert (game.screen(game.me).big, game.screen(game.me).lines[0]) == ("Slash", "2 DoS left")
    game.dial(game.me, "press")
    game.dial(game.me, "turn", 9)
    game.dial(game.me, "press")
    game.throw(4, 4)
    assert (game.of(game.foe).hp, game.screen(game.me).big, prompts.injury_prompts(game.state)) == (0, "5", [])
