"""The board game. Numbered tests are the worked cases of the rules digest."""

import pytest

from adrenatray.app.games import GAMES
from adrenatray.core.errors import NotAllowed
from adrenatray.core.history import engine
from tests.rigs.playing import Playing


class Board(Playing):
    def __init__(self, *cards, xp=0, **zombies):
        super().__init__("board")
        self.me = self.add(name="Me", weapon=cards[0])
        for card in cards[1:]:
            self.do("add_card", who=self.me, name=card)
        self.do("set_gauge", who=self.me, value=xp)
        self.do("add_zone", name="Street")
        self.street = list(self.state.zones)[1]
        self.place("z0", **zombies)

    def place(self, zone, **zombies):
        for kind, value in zombies.items():
            self.do("count", zone=zone, kind=kind, value=value)

    def attack(self, *faces):
        self.dial(self.me, "press")
        self.throw(*faces)

    def left(self, zone="z0"):
        return {kind: count for kind, count in self.state.zones[zone].zombies.items() if count}

    @property
    def mine(self):
        return self.state.survivors[self.me]


def test_1_levels():
    levels = [Board("Pan", xp=xp).state.danger for xp in (6, 7, 18, 19, 42, 43)]
    assert levels == ["blue", "yellow", "yellow", "orange", "orange", "red"]


def test_2_the_fourth_action_is_usable_at_once():
    game = Board("Pan", xp=6, walker=1)
    for face in (1, 1, 6):
        game.attack(face)
    assert (game.mine.xp, game.state.danger, game.state.actions_left(game.mine)) == (7, "yellow", 1)


def test_3_an_axe_is_noisy_only_on_doors():
    game = Board("Fire Axe")
    game.do("act", who=game.me, act="door")
    game.attack(4)
    game.attack(4)
    assert (game.state.zones["z0"].tokens, game.state.noise("z0")) == (1, 2)


def test_4_one_token_an_action_and_it_stays():
    game = Board("Sub MG", "Sub MG", xp=7)
    for _ in range(3):
        game.attack(*[2] * 6)
    game.do("move", who=game.me, to=game.street)
    assert [zone.tokens for zone in game.state.zones.values()] == [3, 0]


def test_5_leaving_zombies_costs_actions():
    game = Board("Pan", walker=3)
    with pytest.raises(NotAllowed, match="4 actions"):
        game.do("move", who=game.me, to=game.street)
    game.place("z0", walker=2)
    game.do("move", who=game.me, to=game.street)
    assert game.state.actions_left(game.mine) == 0


@pytest.mark.parametrize(
    ("cards", "zombies", "faces", "left", "xp", "tokens"),
    [
        pytest.param(["Sub MG"] * 2, {"walker": 3, "fatty": 1}, [5, 5, 6, 6, 5, 2], {"fatty": 1}, 3, 1, id="6"),
        pytest.param(["Machete"] * 2, {"fatty": 1}, [4, 2], {}, 1, 0, id="7"),
        pytest.param(["Machete"] * 2, {"runner": 2}, [4, 2], {"runner": 1}, 1, 0, id="8"),
        pytest.param(["Sub MG"], {"fatty": 1, "runner": 2}, [6, 6, 5], {"fatty": 1, "runner": 2}, 0, 1, id="9"),
        pytest.param(["Shotgun"], {"walker": 1, "fatty": 1, "runner": 1}, [4, 6], {"runner": 1}, 2, 1, id="10"),
        pytest.param(["Chainsaw"], {"abomination": 1, "runner": 1}, [5, 6, 6, 1, 2], {"abomination": 1}, 1, 1, id="13"),
    ],
)
def test_attacks(cards, zombies, faces, left, xp, tokens):
    game = Board(*cards, **zombies)
    game.attack(*faces)
    assert (game.left(), game.mine.xp, game.state.zones["z0"].tokens) == (left, xp, tokens)


@pytest.mark.parametrize(
    ("cards", "walkers", "faces", "wounds", "xp"),
    [
        pytest.param(["Pistol"] * 2, 1, [4, 5], 2, 0, id="11"),
        pytest.param(["Pistol"] * 2, 1, [4, 1], 1, 0, id="11 one hit"),
        pytest.param(["Shotgun"], 2, [5, 4], 2, 1, id="12"),
    ],
)
def test_other_survivors_are_shot_first(cards, walkers, faces, wounds, xp):
    game = Board(*cards, walker=walkers)
    friend = game.add(name="Friend")
    game.attack(*faces)
    assert (game.state.survivors[friend].wounds, game.mine.xp, game.left()) == (wounds, xp, {"walker": 1})


def test_14_a_molotov():
    game = Board("Molotov", xp=12)
    game.do("set_skills", who=game.me, band="orange", names=["Lucky", "+1 action"])
    game.place(game.street, abomination=1, fatty=1, walker=2)
    game.do("edit", who=game.me, field="aim", value=game.street)
    game.dial(game.me, "press")
    assert game.left(game.street)
    game.dial(game.me, "press")
    assert (game.left(game.street), game.mine.xp, game.mine.cards) == ({}, 20, [])
    game.answer("+1 Action")
    assert game.state.actions_left(game.mine) == 4


def test_15_a_car():
    game = Board("Pan")
    game.place(game.street, walker=2, fatty=1, runner=1)
    game.do("drive", who=game.me, through=[game.street])
    game.throw(4, 5, 6, 1)
    assert (game.left(game.street), game.mine.xp, game.state.actions_left(game.mine)) == (
        {"fatty": 1, "runner": 1},
        2,
        2,
    )


def test_the_driver_has_a_seat_however_many_are_in_cars():
    game = Board("Pan")
    *others, driver = [game.me, *(game.add(name=name) for name in ("Al", "Bo", "Cy", "Di"))]
    for who in others:
        game.do("act", who=who, act="car")
    game.do("drive", who=driver, through=[game.street])
    assert driver in game.state.standing_in(game.street)
    assert len(game.state.standing_in(game.street)) == 4


def test_16_overkill():
    game = Board("Pan", walker=7)
    game.add(name="Friend")
    game.do("next_phase")
    assert ([game.state.is_alive(each) for each in game.state.survivors.values()], game.left()) == (
        [False, False],
        {"walker": 7},
    )


def test_17_runners_act_twice():
    near, far = Board("Pan", runner=1), Board("Pan")
    near.do("activate", zone="z0")
    far.place(far.street, runner=1)
    far.do("activate", zone=far.street, towards="z0")
    assert (near.mine.wounds, far.mine.wounds, far.left()) == (2, 1, {"runner": 1})


def test_18_and_19_spawning():
    game = Board("Pan", xp=12)
    dead = game.add(name="Dead")
    game.do("set_gauge", who=dead, value=20)
    game.do("edit", who=dead, field="wounds", value=2)
    game.do("spawn", zone="z0", kind="fatty", number=2)
    assert (game.state.danger, game.left()) == ("yellow", {"walker": 4, "fatty": 2})
    for _ in range(2):
        game.do("spawn", zone=game.street, kind="abomination")
    assert game.left(game.street) == {"walker": 2, "fatty": 1, "abomination": 1}
    game.do("spawn", zone="z0", kind="runner", number=17)
    assert game.log[-1] == "Out of figures: every Runner activates again"


def test_20_dice_skills():
    guns, pan = Board("Sub MG", "Sub MG"), Board("Pan", walker=1)
    guns.do("set_skills", who=guns.me, band="blue", names=["+1 die: Ranged"])
    pan.do("set_skills", who=pan.me, band="blue", names=["+1 to dice roll: melee"])
    pan.attack(5)
    assert (guns.claim(guns.me, "Sub MG").wanted, pan.left()) == ({"any": 8}, {})


def test_wounds_are_shared_out_and_cost_a_card_unless_a_mask_stops_them():
    game = Board("Pan", "Goalie Mask", walker=2)
    game.add(name="Friend")
    game.do("next_phase")
    for label in ("Me", "Friend", "Pan"):
        game.answer(label)
    assert [(each.wounds, len(each.cards)) for each in game.state.survivors.values()] == [(0, 1), (1, 0)]


def test_ammo_rerolls_once_and_a_sawed_off_needs_reloading():
    game = Board("Sawed Off", "Plenty of Shells", walker=5)
    game.attack(1, 1)
    game.on_roll("finish", choice=1)
    game.throw(3, 3)
    game.attack(3, 1)
    game.on_roll("finish", choice=0)
    assert (game.left(), game.state.actions_left(game.mine)) == ({"walker": 2}, 0)


def test_a_simple_start_is_part_of_the_first_table():
    game = GAMES["board"]
    assert game.load(engine.new_table(game)).state.rulings.zones
    assert not game.load(engine.new_table(game, simple=True)).state.rulings.zones
