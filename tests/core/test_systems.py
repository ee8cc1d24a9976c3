"""Each system that comes with the program, on worked cases, and what a table can write for itself."""

import re
from gettext import NullTranslations

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.dice import Doubt
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.free.systems import shelf
from adrenatray.core.text.catalogue import DATA, Wording
from adrenatray.core.text.language import Language
from adrenatray.core.tray import stages
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views import cards, log, narration, pages, rulings
from adrenatray.core.views.recap import recap
from tests.conftest import ROOT
from tests.rigs.playing import Playing, english, words_of

GM = Viewer("gm")
[EXAMPLE] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "systems.md").read_text("utf-8"), re.DOTALL)
BASE, SKILL, GEAR = "yellow d6", "green d6", "black d6"


class Table(Playing):
    def __init__(self, system):
        super().__init__("free")
        self.ann = self.add("create_character", name="Ann")
        self.bo = self.add("create_character", name="Bo")
        self.do("set_system", value=system)

    def begin(self, name, **options):
        self.do("roll", who=self.ann, name=name)
        self.set(**options)

    def set(self, **options):
        for option, value in options.items():
            self.on_roll("set_option", option=option, value=value)

    def make(self, name, *faces, **options):
        """Returns its headline."""
        self.begin(name, **options)
        self.throw(*faces)
        return self.outcome.headline

    def counter(self, name):
        return self.state.characters[self.ann].counters[name].value

    @property
    def asks(self):
        return str(self.table.roll.title), str(stages.describe(self.game, self.table.roll.wanted))


@pytest.mark.parametrize("key", shelf.BUILT_IN)
def test_every_roll_of_every_system_can_be_made_saved_and_drawn(key):
    game = Table(key)
    system = game.state.rules
    assert system.name == shelf.BUILT_IN[key]
    for rule in system.rolls:
        game.do("save_roll", who=game.ann, name=f"My {rule.name}", system_roll=rule.name)
        game.begin(f"My {rule.name}")
        roll = game.table.roll.id
        assert pages.desk(game.game, game.table, GM).tray.controls.keypad
        game.throw(*(game.game.kinds[kind].faces[1] for kind in stages.due(game.game, game.state, game.table.roll)))
        if roll not in game.finished:
            game.do("finish", roll=roll)
        assert roll in game.finished
        for follower in game.table.unfinished:
            game.do("cancel", roll=follower.id)
    assert f"My {system.rolls[0].name}" in words_of(cards.sheet_view(game.game, game.table, game.ann, GM))
    assert system.name in words_of(rulings.rulings_view(game.game, game.state))


class Shouting(NullTranslations):
    """Translates only what the systems offer to translators."""

    def pgettext(self, context, text):
        is_offered = context != DATA or Wording(text) in shelf.wordings()
        return re.sub(r"(?<![{\w])\w+", lambda word: word[0].upper(), text) if is_offered else text

    def npgettext(self, context, one, many, count):
        assert Wording(one, many) in shelf.wordings()
        return self.pgettext("", one if count == 1 else many)


def test_a_systems_words_can_be_translated_long_after_the_roll():
    game = Table("warhammer40k")
    game.make("Hit", 3, 6, attacks=2, lethal_hits=True, hit_rerolls="Reroll ones")
    say = Language("en", Shouting(), terms={name.casefold(): name.upper() for name in shelf.terms()}).say
    [told] = game.entries[-1].story
    assert say(told) == "Ann'S HIT ON 3+ (REROLL ONES). 2 HITS · 1 SIX · 1 AUTOMATIC WOUND · PICK UP 1 DIE TO WOUND"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "{pearl} {pearl|pearls}, {shark} {shark|sharks}, {pearl + shark} {thing|things}",
            "2 pearls, 1 shark, 3 things",
        ),
        ("{shark} {shark|sharks} and {pearl} {pearl|pearls}", "1 shark and 2 pearls"),
        ("{pearl|pearls}: {total}, {total}, {total + 1}, {total - 1}", "pearls: 2, 2, 3, 1"),
        ("{total / 0} {pearl|pearls}", "? pearls"),
    ],
)
def test_each_plural_goes_by_the_number_before_it(text, said):
    game = Table("")
    game.do("import_library", text=EXAMPLE.replace("{total} {pearl|pearls}", text))
    assert game.make("Dive", 8, 1) == said


# D&D 5e


def test_an_attack_with_advantage_is_a_critical_hit_whose_damage_dice_are_doubled():
    game = Table("dnd5e")
    game.do("save_roll", who=game.ann, name="Sword", system_roll="attack", options={"Bonus": "5", "damage": "1d8+3"})
    game.dial(game.ann, "press")
    assert game.screen(game.ann).lines == ("d20", "Press: Advantage")
    game.dial(game.ann, "press")
    game.set(ac=26)
    assert game.asks == ("Sword (Advantage)", "2d20")
    game.throw(7, 20)
    assert game.outcome.headline == "Critical hit"
    assert [str(banner.title) for banner in game.table.banners] == ["Natural 20"]
    assert game.asks == ("Sword: Damage (Critical hit)", "2d8")
    game.throw(4, 6)
    assert game.story[-1] == "Ann's Sword: Damage (Critical hit). 13 damage"


def test_a_natural_1_decides_only_an_attack():
    game = Table("dnd5e")
    assert game.make("Attack", 1, bonus=9, ac=10) == "Miss"
    assert game.table.roll is None
    assert game.make("Check", 1, bonus=9, dc=10) == "Success with 10"


def test_death_saves():
    game = Table("dnd5e")
    assert [game.make("Death save", face) for face in (10, 9, 1)] == ["1 save made", "1 save failed", "Dead"]
    assert game.counter("Death saves made") == 1
    assert game.counter("Death saves failed") == 3
    assert game.log[-1] == "Ann's Death saves failed: 3"


def test_with_no_armour_class_the_table_says_whether_it_hit():
    game = Table("dnd5e")
    game.begin("Attack", bonus=2, damage="d6")
    game.throw(15)
    assert game.screen(game.ann).lines[1] == "Or: Hit with 17"
    game.dial(game.ann, "turn", 1)
    assert game.screen(game.ann).big == "Hit with 17"
    game.dial(game.ann, "press")
    assert game.asks == ("Damage", "d6")


def test_damage_that_is_thrown_before_the_hit_is_called_still_counts():
    game = Table("dnd5e")
    game.begin("Attack", damage="d8+3")
    game.throw(15)
    game.throw(d8=[5], stray=True)
    game.dial(game.ann, "turn", 1)
    game.dial(game.ann, "press")
    game.dial(game.ann, "press")
    assert game.outcome.headline == "8 damage"


def test_moving_on_claims_no_hit_that_nobody_called():
    game = Table("dnd5e")
    game.begin("Attack")
    game.throw(15)
    game.dial(game.bo, "press")
    assert game.story[-1] == "Ann rolls Attack: 15"
    assert [roll.who for roll in game.table.unfinished] == [game.bo]


def test_two_d20_thrown_for_one_are_settled_on_the_dial():
    game = Table("dnd5e")
    game.begin("Check")
    game.throw(d20=[4, 17])
    assert game.screen(game.ann).lines == ("Left: Disadvantage", "Right: Advantage")
    game.dial(game.ann, "turn", -1)
    assert game.outcome.total == 4


def test_damage_that_nobody_has_given_is_whatever_lands():
    game = Table("pathfinder2e")
    game.make("Strike", 19, bonus=10, ac=15)
    game.throw(d8=[3], d6=[2])
    assert game.outcome.headline == "10 damage"


def test_a_mended_attack_takes_its_damage_with_it():
    game = Table("dnd5e")
    game.make("Attack", 15, ac=12, damage="d6")
    attack = game.table.last.id
    game.throw(4)
    with pytest.raises(AskFirst, match="Damage"):
        game.do("correct", roll=attack, index=0, face=5)
    game.do("correct", roll=attack, index=0, face=5, agree=True)
    assert game.story[-1] == "Ann's Attack. Miss with 5"


def test_a_secret_attack_leads_to_damage_once_it_is_revealed():
    game = Table("dnd5e")
    game.do("roll_for_the_gm", name="Attack", secret=True)
    game.throw(20)
    game.on_roll("finish")
    assert (game.table.unfinished, game.table.banners) == ([], [])
    game.on_roll("hide", secret=False)
    assert game.asks[0] == "Damage (Critical hit)"


@pytest.mark.parametrize(
    ("bonus", "dc", "face", "degree"),
    [
        (7, 20, 13, "Success with 20"),
        (7, 20, 4, "Failure with 11"),
        (7, 20, 3, "Critical failure with 10"),
        (5, 30, 20, "Success with 25"),
        (19, 10, 1, "Success with 20"),
        (19, 10, 20, "Critical success with 39"),
        (0, 30, 1, "Critical failure with 1"),
    ],
)
def test_pathfinders_degrees(bonus, dc, face, degree):
    assert Table("pathfinder2e").make("Check", face, bonus=bonus, dc=dc) == degree


@pytest.mark.parametrize(("agile", "total"), [(False, 9), (True, 11)])
def test_a_third_attack_has_its_penalty(agile, total):
    game = Table("pathfinder2e")
    assert game.make("Strike", 12, bonus=7, ac=15, attack="Third attack", agile=agile) == f"Miss with {total}"


# Year Zero


def test_a_push_rerolls_all_but_sixes_and_banes():
    game = Table("year-zero")
    game.throw(**{BASE: [6, 1, 3], SKILL: [1], GEAR: [4]})
    game.dial(game.ann, "press")
    dial = game.screen(game.ann)
    assert (dial.title, dial.big, dial.lines[0]) == ("1 success", "Push", "1 yellow + 1 green + 1 black")
    game.throw(**{BASE: [1], SKILL: [6], GEAR: [1]})
    assert game.outcome.headline == "2 successes"
    assert game.outcome.lines == ["Pushed", "2 damage to the attribute", "The gear bonus drops by 1"]
    assert game.counter("Mutation points") == 2


@pytest.mark.parametrize(("index", "face", "result", "points"), [(0, 1, "No success", 2), (1, 3, "1 success", 0)])
def test_a_mended_push_costs_what_its_dice_now_show(index, face, result, points):
    game = Table("year-zero")
    game.begin("Test")
    game.throw(**{BASE: [6, 1, 3]})
    game.throw(**{BASE: [4]})
    game.on_roll("correct", index=index, face=face)
    if game.table.roll:  # the die that was no bane after all may still be pushed
        game.on_roll("keep")
    assert game.outcome.headline == result
    assert game.counter("Mutation points") == points


def test_banes_do_no_harm_without_a_push():
    game = Table("year-zero")
    game.begin("Test")
    game.throw(**{BASE: [6, 1, 3], SKILL: [1], GEAR: [4]})
    game.dial(game.ann, "press")
    assert (game.outcome.headline, game.outcome.lines) == ("1 success", [])


def test_negative_and_artifact_dice():
    game = Table("year-zero")
    game.begin("Test")
    game.throw(**{BASE: [6], "red d6": [6], "d10": [0], "d8": [7]})
    assert game.outcome.headline == "4 successes"


@pytest.mark.parametrize("in_one_handful", [True, False])
def test_a_push_adds_a_stress_die_which_may_bring_panic(in_one_handful):
    game = Table("year-zero-stress")
    game.do("set_gauge", who=game.ann, value=1)
    game.begin("Test")
    game.throw(**{"black d6": [2, 3], "yellow d6": [4]})
    assert "and add 1 yellow." in words_of(pages.desk(game.game, game.table, GM).tray.controls.offers)
    game.throw(**{"black d6": [6, 1], "yellow d6": [1, 5] if in_one_handful else [1]})
    if not in_one_handful:
        game.throw(5)
    assert game.outcome.headline == "1 success"
    assert game.counter("Stress level") == 2
    game.throw(5)
    assert game.outcome.headline == "Panic 7: a side effect"


def test_a_stress_bane_forbids_the_push():
    game = Table("year-zero-stress")
    game.do("set_gauge", who=game.ann, value=1)
    game.begin("Test")
    game.throw(**{"black d6": [2], "yellow d6": [1]})
    assert game.asks[0] == "Panic"


def test_plain_notation_takes_dice_of_any_colour():
    game = Table("year-zero")
    game.throw(**{BASE: [2], GEAR: [3]})
    game.do("roll", who=game.ann, notation="2d6")
    assert game.outcome.headline == "5"


def test_dice_of_an_earlier_system_can_still_be_drawn_and_mended():
    game = Table("year-zero")
    game.begin("Test")
    game.throw(**{BASE: [6]})
    game.do("set_system", value="Fate")
    assert BASE in log.log_view(game.game, game.table, game.entries[::-1], 9).menus.mending
    game.on_roll("correct", index=0, face=1)
    assert "Ann's Test. No success" in game.story


# The others


@pytest.mark.parametrize(
    ("faces", "options", "result"),
    [
        ((0, 20, 9), {"skill": 45, "extra_dice": "Bonus die"}, "Extreme success with 9"),
        ((0, 20, 9), {"skill": 45, "extra_dice": "Penalty die"}, "Regular success with 29"),
        ((0, 40, 0), {"skill": 60, "extra_dice": "Bonus die"}, "Regular success with 40"),
        ((0, 40, 0), {"skill": 60, "extra_dice": "Penalty die"}, "Fumble with 100"),
        ((90, 6), {"skill": 60}, "Failure with 96"),
        ((90, 6), {"skill": 60, "difficulty": "Hard"}, "Fumble with 96"),
        ((40, 0), {"skill": 60, "difficulty": "Hard"}, "Failure with 40"),
        ((30, 0), {"skill": 60}, "Hard success with 30"),
        ((0, 1), {"skill": 60}, "Critical success"),
        ((50, 5), {}, "55"),
    ],
)
def test_call_of_cthulhu(faces, options, result):
    assert Table("cthulhu").make("Check", *faces, **options) == result


@pytest.mark.parametrize(
    ("system", "name", "faces", "options", "result"),
    [
        ("blades", "Action", (6, 6, 2), {"rating": 3}, "Critical success"),
        ("blades", "Action", (5, 5, 1), {"rating": 3}, "Partial success"),
        ("blades", "Action", (6, 6), {"zero_dice": True}, "Full success"),
        ("blades", "Action", (6, 3), {"zero_dice": True}, "Bad outcome"),
        ("blades", "Resistance", (4, 2), {"rating": 2}, "Costs 2 stress"),
        ("apocalypse", "Move", (4, 5), {"modifier": 1}, "Full success with 10"),
        ("apocalypse", "Move", (3, 3), {"modifier": 1}, "Success at a cost with 7"),
        ("apocalypse", "Move", (3, 4), {"modifier": -1}, "Miss with 6"),
        ("fate", "Action", (6, 5, 3, 1), {"skill": 3, "opposition": 1}, "Success with style, by 3 shifts"),
        ("fate", "Action", (1, 2, 4, 6), {"skill": 3, "opposition": 2}, "Tie"),
        ("savage-worlds", "Trait roll", (1, 1), {"trait": "d8", "modifier": 4}, "Critical failure"),
    ],
)
def test_the_games_with_one_roll(system, name, faces, options, result):
    assert Table(system).make(name, *faces, **options) == result


@pytest.mark.parametrize(
    ("trait", "first", "aced", "result"),
    [
        ("d8", (8, 5), (3,), "1 raise with 11"),
        ("Unskilled", (3, 6), (2,), "Success with 6"),
        ("d6", (6, 6), (1, 2), "1 raise with 8"),
    ],
)
def test_savage_worlds_dice_ace(trait, first, aced, result):
    game = Table("savage-worlds")
    game.begin("Trait roll", trait=trait)
    game.throw(*first)
    game.throw(*aced)
    assert game.outcome.headline == result


def test_invoking_an_aspect_after_the_throw_rerolls_all_four():
    game = Table("fate")
    game.make("Action", 1, 1, 1, 1)
    game.set(reroll_all=True)
    game.throw(6, 6, 6, 6)
    assert game.outcome.lines[1] == "Great (4)"


def test_warhammer_goes_from_hit_to_wound_to_the_opponents_save():
    game = Table("warhammer40k")
    profile = {"attacks": 4, "hit_rerolls": "reroll ones", "AP": -1}
    game.do("save_roll", who=game.ann, name="Rifles", system_roll="Hit", options=profile)
    game.begin("Rifles")
    game.throw(1, 2, 3, 6)
    game.throw(4)
    assert (game.outcome.headline, game.outcome.lines) == ("3 hits", ["1 six", "Pick up 3 dice to wound"])
    assert game.asks == ("Rifles: Wound on 4+", "3d6")
    game.throw(3, 4, 6)
    assert game.outcome.headline == "2 wounds"
    assert (game.table.roll.who, *game.asks) == (game.bo, "Save on 4+", "2d6")
    game.throw(3, 4)
    assert game.outcome.headline == "1 unsaved"


def test_a_mended_hit_changes_how_many_dice_wound():
    game = Table("warhammer40k")
    game.make("Hit", 2, 3, 4, attacks=3)
    hit = game.table.last.id
    game.do("correct", roll=hit, index=0, face=5)
    assert game.asks == ("Wound on 4+", "3d6")
    game.throw(4, 4, 1)
    with pytest.raises(AskFirst, match="Wound"):
        game.do("correct", roll=hit, index=0, face=2)


def test_wounds_that_need_no_dice_go_straight_to_the_save():
    game = Table("warhammer40k")
    game.make("Hit", 6, 1, attacks=2, lethal_hits=True)
    assert (game.table.roll.who, *game.asks) == (game.bo, "Save on 3+", "d6")


def test_no_die_is_rerolled_twice():
    game = Table("warhammer40k")
    game.begin("Hit", attacks=3, skill=4, hit_rerolls="Reroll failures")
    game.throw(2, 3, 5)
    game.throw(1, 6)
    assert game.outcome.headline == "2 hits"


def test_sixes_are_counted_apart():
    game = Table("warhammer40k")
    game.make("Hit", 4, 5, 6, attacks=3, skill=4, hit_modifier=-2, sustained_hits=1, lethal_hits=True)
    assert game.outcome.marks == ["", "success", "critical"]
    assert "1 automatic wound" in game.outcome.lines
    assert game.asks[1] == "2d6"


@pytest.mark.parametrize(("clicks", "needs"), [(-2, 2), (-1, 3), (1, 5), (4, 6)])
def test_the_dial_sets_the_toughness(clicks, needs):
    game = Table("warhammer40k")
    game.make("Hit", 5, attacks=1)
    game.dial(game.ann, "turn", clicks)
    assert game.asks[0] == f"Wound on {needs}+"


@pytest.mark.parametrize(
    ("options", "needs"),
    [
        ({"cover": True}, 3),
        ({"cover": True, "save": 4}, 3),
        ({"cover": True, "ap": -2}, 4),
        ({"ap": -4}, 7),
        ({"ap": -4, "invulnerable_save": 5}, 5),
    ],
)
def test_saves(options, needs):
    game = Table("warhammer40k")
    game.begin("Saving throw", **options)
    assert game.asks[0] == f"Save on {needs}+"


def test_more_hits_than_the_tray_takes_wait_for_the_table():
    game = Table("warhammer40k")
    game.make("Hit", *[6] * 40, attacks=40, sustained_hits=1)
    assert "more than 60 dice" in words_of(pages.display(game.game, game.table).roll.warnings)
    game.set(hits=40)
    assert game.asks[1] == "40d6"


# A table's own


@pytest.mark.parametrize("text", [EXAMPLE, "\ufeff" + EXAMPLE.replace("\n", "\r\n")], ids=["plain", "from Notepad"])
def test_the_manuals_system_plays(text):
    game = Table("")
    game.do("import_library", text=text)
    game.begin("Dive", skill=2)
    game.throw(**{"blue d8": [8, 3], "red d6": [1]})
    game.throw(**{"blue d8": [7]})
    assert game.outcome.headline == "3 pearls"
    assert game.counter("Air") == 5


def test_one_tap_says_what_a_new_symbol_is():
    game = Table("")
    game.do("import_library", text=EXAMPLE)
    game.begin("Dive")
    game.do("throw", thrown={"dice": [{"kind": "blue d8", "face": 8, "second": 1, "doubt": Doubt.NEW_SYMBOL}]})
    question = pages.desk(game.game, game.table, GM).tray.controls.question
    assert [key.kind.symbols[key.face].names for key in question.faces] == [("pearl",), ("pearl", "pearl")]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"total > 0"', '"totl > 0"', 'In the roll Dive, .* uses "totl"'),
        ('"total > 0"', '"total >"', "cannot be read"),
        ('"total > 0"', '"face > 0"', "not known at that point"),
        ('"total > 0"', '"sqrt(total)"', "no function called sqrt"),
        ('diver = "skill"', 'diver = "total"', "not known at that point"),
        ('diver = "skill"', 'swimmer = "skill"', '"swimmer" is not one of the system\'s dice'),
        ("{total}", "{total", "brace"),
        ("air = -1", "breath = -1", "not one of the system's counters"),
        ("good = false", 'then = "Dive"', "lead to each other for ever"),
        ("good = false", 'then = "Swim"', "not one of the system's rolls"),
        ("8 = [", "9 = [", "a d8 has no face 9"),
        ('name = "Skill"', 'name = "Total"', "meaning of its own"),
        ('name = "Skill"', 'name = "Air"', "name of two things"),
        ('shape = "d8", colour = "blue"', 'colour = "red"', "no face"),
        ("reroll =", "rerol =", '"rerol" is not known'),
        ('name = "Dive"', 'name = "Dive"\ndice = "d6"', 'either "dice" or "pool"'),
    ],
)
def test_a_faulty_system_says_what_is_wrong(old, new, why):
    assert old in EXAMPLE
    with pytest.raises(BadInput, match=why):
        Table("").do("import_library", text=EXAMPLE.replace(old, new))


def test_an_open_roll_outlives_its_system():
    game = Table("")
    game.do("import_library", text=EXAMPLE)
    game.begin("Dive")
    with pytest.raises(AskFirst, match="Pearl Divers is taken"):
        game.do("import_library", text=EXAMPLE)
    game.do("remove_system", name="pearl divers")
    assert game.stage is Stage.WAITING
    assert english(pages.desk(game.game, game.table, GM).tray.roll.warnings) == [
        "The system no longer has this roll: cancel it"
    ]
    assert game.state.characters[game.ann].counters == {}


def keypad(game):
    return pages.desk(game.game, game.table, GM).tray.controls.keypad


def test_the_keypad_takes_any_number_of_dice_until_it_is_told_how_many():
    game = Table("year-zero")
    game.begin("Test", gear_dice=2)
    assert keypad(game).due == [GEAR, GEAR]
    assert keypad(game).any_number_of[:2] == [BASE, SKILL]
    game.set(base_dice=1)
    assert (keypad(game).due, keypad(game).any_number_of) == ([BASE, GEAR, GEAR], [])


def test_the_keypad_offers_every_shape_for_damage_that_has_no_dice():
    game = Table("dnd5e")
    game.begin("Damage")
    assert (keypad(game).due, keypad(game).any_number_of) == ([], ["d6", "d4", "d8", "d10", "d12", "d20"])


def test_a_system_takes_over_the_tables_counter_of_the_same_name():
    game = Table("")
    game.do("set_ruling", field="counter", value="hit points")
    game.do("set_gauge", who=game.ann, value=18)
    game.do("set_system", value="dnd5e")
    game.dial(game.ann, "turn", -1)
    character = game.state.characters[game.ann]
    assert (character.on_dial, game.counter("Hit points"), character.counters["Hit points"].most) == (
        "Hit points",
        17,
        18,
    )


def test_a_counter_left_by_the_last_system_does_not_take_the_dial():
    game = Table("year-zero")
    game.do("set_counter", who=game.ann, name="Mutation points", by=2)
    game.do("set_system", value="dnd5e")
    assert game.state.characters[game.ann].on_dial == "Hit points"


def test_the_recap_draws_each_counter_once_whichever_is_on_the_dial():
    game = Table("dnd5e")
    game.do("set_dial", who=game.bo, value="Death saves failed")
    for who in (game.ann, game.bo):
        game.do("set_counter", who=who, name="Hit points", by=-3)
    charts = recap(game.game, game.state, game.entries, {}).charts
    [chart] = [chart for chart in charts if str(chart.title) == "Hit points"]
    assert [line.points[-1].value for line in chart.lines] == [7, 7]


def test_the_first_turn_does_not_pass_unasked_while_initiative_is_being_rolled():
    game = Table("dnd5e")
    game.do("roll_for_everyone", name="Initiative")
    game.throw(d20=[5])
    with pytest.raises(AskFirst, match="Initiative is still to come from Bo"):
        game.do("next_turn")
    game.throw(d20=[15])
    game.do("next_turn")
    assert (game.state.round, game.state.turn) == (1, game.ann)


def test_the_turn_can_pass_without_one_who_has_yet_to_roll():
    game = Table("dnd5e")
    game.do("join_order", name="Orc", total=12)
    game.do("roll_for_everyone", name="Initiative")
    game.throw(d20=[5])
    game.do("next_turn", anyway=True)
    game.throw(d20=[2])
    game.do("next_turn")
    assert (game.state.round, game.state.turn) == (1, game.bo)


def test_the_gm_hears_whose_turn_it_is():
    game = Table("dnd5e")
    game.do("join_order", name="Orc", total=12)
    lines = narration.of_the_desk(game.game, game.table, pages.desk(game.game, game.table, GM), [])
    assert "Round 1: Orc to act" in [str(line.words) for line in lines]


def test_the_gm_can_begin_a_systems_roll_in_secret():
    game = Table("dnd5e")
    game.tap(pages.desk(game.game, game.table, GM).situation.tools, "Check in secret")
    assert (game.table.roll.secret, str(game.table.roll.title)) == (True, "Check")


@pytest.mark.parametrize(("command", "args"), [("set_counter", {"name": "Hit points"}), ("set_gauge", {})])
def test_a_counter_that_is_typed_above_its_maximum_is_refused_and_adding_stops_there(command, args):
    game = Table("dnd5e")
    game.do(command, who=game.ann, value=4, **args)
    with pytest.raises(NotAllowed, match="Ann's Hit points stops at 10"):
        game.do(command, who=game.ann, value=24, **args)
    assert game.counter("Hit points") == 4
    assert game.do(command, who=game.ann, by=20, **args).name == "Ann's Hit points to 10"


def test_the_log_says_when_a_maximum_holds_a_counter_back():
    game = Table("blades")
    game.do("set_gauge", who=game.ann, value=8)
    game.make("Resistance", 2)
    assert game.log[-1] == "Ann's Stress stops at 9, so 3 could not be added"
    game.do("set_maximum", who=game.ann, name="Stress", value=6)
    assert game.log[-1] == "Ann's Stress: 6"


def test_a_plain_throw_is_typed_until_it_is_sent():
    game = Table("")
    game.do("claim", who=game.ann)
    keypad = pages.desk(game.game, game.table, GM).tray.controls.keypad
    assert keypad.due == []
    assert sorted(keypad.any_number_of) == sorted(game.game.kinds)


def test_a_dial_sets_the_number_of_its_players_own_roll():
    game = Table("apocalypse")
    game.dial(game.ann, "press")
    assert game.screen(game.ann).lines[1] == "Press: set Modifier"
    assert not game.dial(game.ann, "press").links
    game.dial(game.ann, "turn", 3)
    game.dial(game.ann, "turn", -1)
    assert game.screen(game.ann).lines[1] == "Turn: Modifier 2"
    game.dial(game.ann, "press")
    assert game.screen(game.ann).lines == ("2d6, Modifier 2", "Press: set Modifier")
    game.throw(4, 4)
    assert game.outcome.headline == "Full success with 10"


def test_another_press_gives_the_turns_back_to_picking_a_roll():
    game = Table("apocalypse")
    for _ in range(3):
        game.dial(game.ann, "press")
    game.dial(game.ann, "turn", 1)
    assert game.asks[0] == "Throw"


@pytest.mark.parametrize(("system", "is_told"), [("cthulhu", True), ("fate", False)])
def test_a_target_that_a_systems_roll_cannot_take_is_told(system, is_told):
    table = Table(system)
    table.do("roll_for_everyone", name=table.state.rules.rolls[0].name, target=3)
    assert any("takes no target, so 3 is not used for: Ann and Bo" in line for line in table.log) == is_told
