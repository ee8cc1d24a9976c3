"""Outbreak's opponents, as the Rulings page makes and changes them."""

import pytest

from adrenatray.core.contract.parts import Form, NumberEntry
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.outbreak.screens import own_forms
from tests.rigs.playing import Playing, parts_of

BRUTE = {"attributes": [40, 20, 0, 0], "threshold": 12, "hp": 3}
SLAM = {"label": "Slam", "dice": 2, "type": "bludgeoning"}
SPIT = {"label": "Spit", "dice": 1, "type": "acid"}


@pytest.fixture
def game():
    game = Playing("outbreak")
    game.ann = game.add(name="Ann")
    game.do("define_opponent", name="Brute", entry=BRUTE, attack=SLAM, targets={"Brawl": 45, "Climb": 60})
    game.do("add_attack", name="Brute", attack=SPIT)
    game.brute = game.add("deploy", opponent="Brute")
    return game


def row(game):
    return own_forms.entry(game.state, "opponents", "Brute")


def form_of(game, command):
    return next(form for form in parts_of(row(game), Form) if form.order.name == command)


def attacks(game, name="Brute"):
    return {each.label: each.dice for each in game.state.library.opponents[name].attacks}


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("define_opponent", {"name": "Brute", "entry": BRUTE, "attack": SLAM, "replace": True}),
        ("edit_opponent", {"name": "Brute", "entry": {"hp": 1}}),
        ("add_attack", {"name": "Brute", "attack": SLAM | {"label": "Kick"}}),
        ("remove_attack", {"name": "Brute", "label": "Spit"}),
        ("import_library", {"text": "[opponents.brute]\nattributes = [1, 1, 1, 1]\nthreshold = 1"}),
        ("define", {"part": "gear", "name": "Machete", "entry": {"multipliers": [1]}, "replace": True}),
    ],
)
def test_an_entry_does_not_change_under_an_action(game, command, args):
    game.do("add_item", who=game.ann, name="Machete")
    game.do("next_phase")
    game.do("declare", who=game.ann, action="Brawl", target=game.brute)
    game.do("declare", who=game.brute, action="Brawl", target=game.ann)
    with pytest.raises(NotAllowed, match="Resolve the actions that are under way first"):
        game.do(command, **args)


def test_an_opponent_that_is_not_at_the_table_can_be_made_in_the_middle_of_a_round(game):
    game.do("next_phase")
    game.do("declare", who=game.brute, action="Brawl", target=game.ann)
    game.do("define_opponent", name="Runt", entry=BRUTE, attack=SLAM)
    game.do("add_attack", name="Runt", attack=SPIT)
    assert attacks(game, "Runt") == {"Slam": 2, "Spit": 1}


def test_hp_is_not_lowered_below_the_wounds_of_one_at_the_table_since_raising_it_again_would_heal_them(game):
    game.do("edit", who=game.brute, field="hp", value=1)
    with pytest.raises(NotAllowed, match="has lost 2 HP"):
        game.do("edit_opponent", name="Brute", entry={"hp": 2})
    game.do("edit_opponent", name="Brute", entry={"hp": 8})
    game.do("edit_opponent", name="Brute", entry={"hp": 3})
    assert game.state.cast[game.brute].hp == 1


def test_those_at_the_table_follow_their_entry_and_keep_their_wounds(game):
    dead = game.add("deploy", opponent="Brute")
    game.do("edit", who=dead, field="hp", value=0)
    game.do("edit", who=game.brute, field="hp", value=2)
    stronger = {"attributes": [55, 20, 0, 0], "threshold": 20, "hp": 6, "defense": 2}
    game.do("define_opponent", name="Brute", entry=stronger, attack=SLAM, replace=True)
    brute = game.state.cast[game.brute]
    assert (brute.hp, brute.max_hp) == (5, 6)
    assert brute.strength == 55
    assert brute.defense == 2
    assert game.state.threshold(brute) == 20
    assert game.state.cast[dead].hp == 0


def test_a_swarm_follows_for_each_point_of_its_size_and_back_again(game):
    swarm = game.add("deploy", opponent="Swarm", number=3)
    before = game.state.cast[swarm]
    game.do("import_library", text="[opponents.Swarm]\nswarm = true\nattributes = [7, 10, 0, 0]\nthreshold = 6")
    assert game.state.cast[swarm].strength == 21
    assert game.state.threshold(game.state.cast[swarm]) == 18
    game.do("undefine", part="opponents", name="Swarm")
    assert game.state.cast[swarm] == before


def test_edit_is_filled_in_and_keeps_what_it_does_not_show(game):
    game.do("edit_opponent", name="brute", entry={"immune": ["acid"], "risk": 7}, targets={"Brawl": 45})
    form = form_of(game, "edit_opponent")
    shown = {str(each.label): each.value for each in parts_of(form, NumberEntry)}
    assert shown.items() >= {"Strength": 40, "HP": 3, "Risk": 7, "Brawl": 45, "Dodge": None}.items()
    game.do("edit_opponent", **form.order.args, entry=BRUTE | {"hp": 4}, targets={"Dodge": 30})
    brute = game.state.library.opponents["Brute"]
    assert brute.hp == 4
    assert brute.risk is None
    assert brute.immune == ["acid"]
    assert brute.targets == {"Climb": 60, "Dodge": 30}
    assert attacks(game) == {"Slam": 2, "Spit": 1}


def test_the_page_asks_before_it_replaces_an_attack_and_can_remove_one(game):
    args = {**form_of(game, "add_attack").order.args, "attack": SLAM | {"label": "slam", "dice": 5}}
    with pytest.raises(AskFirst, match="The name Slam is taken") as asked:
        game.do("add_attack", **args)
    game.do("add_attack", **args | {asked.value.argument: True})
    game.tap(row(game), "Remove Spit")
    assert attacks(game) == {"slam": 5}


def test_an_opponent_needs_hp(game):
    with pytest.raises(BadInput, match="Runt needs at least 1 HP"):
        game.do("define_opponent", name="Runt", entry=BRUTE | {"hp": 0}, attack=SLAM)
