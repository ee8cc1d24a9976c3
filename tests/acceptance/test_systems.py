"""Systems are played from the simulated camera's pixels to the display."""

import html
import random
import re
from collections import Counter
from contextlib import closing

import pytest

from adrenatray.app.storage.shelf import Shelf
from adrenatray.core import dial
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.dice import Doubt
from adrenatray.core.views import pages
from adrenatray.vision.simulated import Prop
from tests.conftest import ROOT
from tests.rigs import moves
from tests.rigs.any_order import AnyOrder
from tests.rigs.playing import words_of
from tests.rigs.tabletop import Tabletop

BASE, SKILL, GEAR = "yellow d6", "green d6", "black d6"
SAVED = {  # a roll, its options, and words that tell of its last step
    "dnd5e": ("Attack", {"d20": "Advantage", "bonus": 5, "ac": 14, "damage": "d8+3"}, " damage"),
    "year-zero": ("Test", {"base_dice": 3, "skill_dice": 1, "gear_dice": 1}, "Pushed"),
    "warhammer40k": ("Hit", {"attacks": 6, "hit_rerolls": "Reroll ones", "lethal_hits": True}, "Save on"),
}
FIRST_SAVED = {"c1": "Attack", "c2": "Fireball", "c3": "Sneak"}  # in the demo, so that a press claims them
THROWS_IN_A_CHAIN = 4


class Evening(Tabletop):
    def begin(self, system, *names):
        self.do("set_system", value=system)
        for name in names:
            self.do("create_character", name=name)
        return list(self.table["state"]["characters"])

    def press(self, who):
        question = dial.screen(self.current.game, self.current.campaign.table, who).question
        self.do("dial", who=who, question=question, act="press")

    def lands(self, faces):
        """Whatever the reader asks is answered as the dice really lie."""
        roll = self.roll
        kinds = self.current.campaign.game.kinds
        truth = [(kind, face) for kind, each in faces.items() for face in each]
        self.throw([Prop(kinds[kind].colour, face, kinds[kind].shape) for kind, face in truth])
        while (now := self.roll)["id"] == roll["id"] and any(die["doubt"] for die in now["dice"]):
            self._answer(now, Counter(truth))

    def _answer(self, roll, truth):
        thrown = {die["seen"] for die in roll["throws"][-1]["dice"]}
        truth -= Counter(
            (die["kind"], die["face"]) for die in roll["dice"] if die["seen"] in thrown and not die["doubt"]
        )
        index, die = next((index, die) for index, die in enumerate(roll["dice"]) if die["doubt"])
        if truth:
            kind, face = max(truth, key=lambda each: (each[0] == die["kind"], each[1] == die["face"]))
            self.do("correct", roll=roll["id"], index=index, kind=kind, face=face)
        else:
            self.do("remove_die", roll=roll["id"], index=index)

    def pick_up(self, is_taken=lambda prop: True):
        self.tray.pick_up([prop for prop in self.tray.lying if is_taken(prop)])
        self.watch(more=0.3)

    @property
    def display(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.page("/table").partition("<main")[2])).split())


@pytest.fixture
def table(own_data):
    with closing(Evening(own_data, fps=10, game="free")) as table:
        yield table


def test_an_attack_with_advantage_leads_to_its_damage(table):
    [who] = table.begin("D&D 5e", "Fighter")
    options = {"bonus": 5, "damage": "1d8+3 slashing"}
    table.do("save_roll", who=who, name="Longsword", system_roll="Attack", options=options)
    table.press(who)
    table.press(who)
    assert "Fighter's Longsword (Advantage)" in table.display
    table.lands({"d20": [7, 20]})
    assert "Natural 20" in table.display
    assert "Fighter's Longsword: Damage (Critical hit) 2d8" in table.display
    table.pick_up()
    table.lands({"d8": [4, 6]})
    assert "13 damage" in table.display


def test_the_tray_follows_a_push(table):
    [who] = table.begin("Year Zero", "Stalker")
    table.press(who)
    table.lands({BASE: [6, 1, 3], SKILL: [1], GEAR: [4]})
    assert "1 success Push 1 yellow + 1 green + 1 black?" in table.display
    table.pick_up(lambda prop: prop.colour != "yellow" or prop.face == 3)
    table.lands({BASE: [1], SKILL: [6], GEAR: [1]})
    assert "2 successes Pushed · 2 damage to the attribute · The gear bonus drops by 1" in table.display


def test_thirty_dice_go_from_hit_to_wound_to_save(table):
    attacker, _ = table.begin("Warhammer 40,000", "Orks", "Marines")
    options = {"attacks": 30, "skill": 5, "hit_rerolls": "Reroll ones", "ap": -1}
    table.do("save_roll", who=attacker, name="Choppas", system_roll="Hit", options=options)
    table.press(attacker)
    table.lands({"d6": [1] * 3 + [2, 3, 4] * 6 + [5] * 5 + [6] * 4})
    assert "Reroll 3d6?" in table.display
    table.pick_up(lambda prop: prop.face == 1)
    table.lands({"d6": [1, 5, 2]})
    assert "Orks' Choppas: Wound on 4+ 10d6" in table.display
    assert "10 hits · 4 sixes · Pick up 10 dice to wound" in table.display
    table.pick_up()
    table.lands({"d6": [1, 2, 2, 3, 3, 3, 4, 5, 5, 6]})
    assert "Marines' Save on 4+ 4d6" in table.display
    table.pick_up()
    table.lands({"d6": [1, 3, 3, 6]})
    assert "3 unsaved" in table.display


def test_the_keypad_offers_the_dice_of_the_system_that_was_picked_last(table):
    [who] = table.begin("D&D 5e", "Cutter")
    table.press(who)
    assert re.findall(r'data-kind="(\w+)"', table.page()) == ["d20"]
    table.do("set_system", value="Blades in the Dark")
    table.do("roll", who=who, name="Action")
    assert re.findall(r'data-kind="(\w+)"', table.page()) == ["d6"]


def test_the_manuals_system_learns_each_symbol_with_one_tap(table):
    [example] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "systems.md").read_text("utf-8"), re.DOTALL)
    table.do("import_library", text=example)
    table.do("create_character", name="Diver")
    pictures = {("shark",): Prop("red", 1, icons=True), ("pearl", "pearl"): Prop("blue", 8, "d8", icons=True)}
    table.press("c1")
    for symbols, die in pictures.items():
        table.throw([die])
        assert [each["doubt"] for each in table.roll["dice"] if each["doubt"]] == [Doubt.NEW_SYMBOL]
        desk = pages.desk(table.current.game, table.current.campaign.table, Viewer("gm"))
        [key] = [key for key in desk.tray.controls.question.faces if key.kind.symbols[key.face].names == symbols]
        table.do(key.order.name, **key.order.args)
    assert "2 pearls A shark!" in table.display

    table.pick_up()
    table.press("c1")
    table.throw(list(pictures.values()))
    assert [(die["kind"], die["face"]) for die in table.roll["dice"]] == [("blue d8", 8), ("red d6", 1)]
    assert Doubt.NEW_SYMBOL not in [die["doubt"] for die in table.roll["dice"]]


@pytest.mark.parametrize("system", SAVED)
def test_mending_undo_and_secrets_hold_in_any_order(system):
    """Each turn begins with the saved roll, which chance alone would seldom take to its end."""
    rule, options, far_end = SAVED[system]
    saving = [
        ("save_roll", {"who": who, "name": name, "system_roll": rule, "options": options})
        for who, name in FIRST_SAVED.items()
    ]

    class Machine(AnyOrder):
        key = "free"
        opening = (("set_system", {"value": system}), *saving)
        checked = Counter()

    machine = Machine()
    chance = random.Random(system)
    told = []
    machine.shuffle(seed=1)
    for who, name in [*FIRST_SAVED.items()] * 2:
        for roll in machine.campaign.table.unfinished:
            machine.submit(("cancel", {"roll": roll.id}))
        for move in machine.opening:  # random play may have picked another system, or forgotten the roll
            machine.submit(move)
        assert machine.submit(("roll", {"who": who, "name": name}))
        for _ in range(THROWS_IN_A_CHAIN):
            if throw := moves.throw_for(chance, machine.game, machine.campaign.table):
                for holds in (machine.a_mended_roll_ends_as_a_right_one, machine.no_secret_leaks):
                    holds(chance)
                machine.submit(throw)
        told += [words_of(entry.roll) for entry in machine.campaign.past_rolls()]
        machine.play(moves_made=6)
        machine.mend_anything()
        machine.undo_then_redo_is_the_identity(chance)
        machine.every_number_is_within_its_limits()
    machine.teardown()
    assert {"mend", "undo", "secret"} <= machine.checked.keys()
    assert any(far_end in roll for roll in told)


@pytest.mark.parametrize("fixture", ["free-2", "free-3"])
def test_a_stored_campaign_opens_unchanged_and_its_rolls_still_come_to_the_same(own_data, fixture):
    shelf = Shelf(own_data)
    with closing(shelf.open(shelf.adopt(ROOT / "tests" / "fixtures" / f"{fixture}.adrenatray"))) as campaign:
        stored = campaign.journal.state["state"]
        state = campaign.table.state.model_dump(mode="json")
        assert state["system"] == ""
        for who, character in stored["characters"].items():
            assert {part: state["characters"][who][part] for part in character} == character

        def results():
            return [(str(entry.roll.outcome.headline), entry.roll.outcome.total) for entry in campaign.past_rolls()]

        before = results()
        first = next(entry.roll for entry in campaign.past_rolls() if not entry.roll.secret)
        campaign.submit("every later roll is played again", "hide", {"roll": first.id, "secret": True})
        assert results() == before
