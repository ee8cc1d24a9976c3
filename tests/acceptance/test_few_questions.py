"""The demo's tray seldom asks, and a tilted one learns from the table and keeps what it learned."""

import random
from collections import Counter
from contextlib import closing

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.tray.sorting import sort_dice
from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.simulated import Prop
from tests.rigs.staging import Stage
from tests.rigs.tabletop import Tabletop

POOLS = {
    "outbreak": [["tens", "ones", "speed", "speed", "damage", "depletion"], ["tens", "ones", "difficulty"]],
    "free": [["d20", "d20"], ["d20", "d4"], ["d8", "d6", "d6"], ["d12"], ["d100", "d10"]],
}


@pytest.mark.parametrize(("key", "base"), [("outbreak", "mixed"), ("free", "polyhedral")])
def test_twenty_of_the_demos_throws_raise_one_question_at_most(key, base):
    game, chance, stage = GAMES[key], random.Random(1), Stage(dice_set=DiceSet(base), fps=10)
    questions = []
    for number in range(20):
        due = POOLS[key][number % len(POOLS[key])]
        thrown = [(kind, chance.choice(game.kinds[kind].faces)) for kind in due]
        stage.camera.sweep()
        [settled] = stage.throw([Prop(game.kinds[kind].colour, face, game.kinds[kind].shape) for kind, face in thrown])
        dice = sort_dice(game, {}, settled.reading.dice + settled.reading.maybe, due)
        questions += [die.doubt for die in dice if die.doubt]
        assert not Counter((die.kind, die.face) for die in dice if not die.doubt) - Counter(thrown)
        assert len(dice) >= len(thrown)
    assert len(questions) <= 1


def throw_a_d20(top, face):
    top.do("roll_for_the_gm", notation="d20")
    top.tray.sweep()
    top.throw([Prop("blue", face, "d20")])
    return top.roll["dice"][0]


def test_answers_teach_a_tilted_camera_which_way_is_up_for_the_next_evening_too(own_data):
    with closing(Tabletop(own_data, game="free", tilt=40)) as top:
        doubts = []
        for face in (3, 17, 8, 12, 5, 20):
            die = throw_a_d20(top, face)
            doubts.append(die["doubt"])
            if die["doubt"]:
                top.do("correct", roll=top.roll["id"], index=0, face=face)
            assert top.roll["dice"][0]["face"] == face
        assert Doubt.TWO_TOPS in doubts[:2]
        assert doubts[-2:] == ["", ""]
    with closing(Tabletop(own_data, seed=2, game="free", tilt=40)) as top:
        die = throw_a_d20(top, 14)
        assert (die["face"], die["doubt"]) == (14, "")
