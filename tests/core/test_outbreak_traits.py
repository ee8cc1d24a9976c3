"""Outbreak: Abilities, Paradigms, Disadvantages and weapons. Numbered tests are the campaign rules' worked cases."""

import pytest
import tomli_w

from adrenatray.core.contract.parts import Button, Switch
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.outbreak import learning, own_data
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.library import standard
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.outbreak.traits import MASTERY, TRAIT_KINDS, Learned
from tests.core.test_outbreak import STAR, Game
from tests.rigs.playing import english, parts_of, words_of


def take(game, kind, name, tiers=1, who=None):
    for _ in range(tiers):
        game.do("take_trait", who=who or game.me, kind=kind, name=name, anyway=True)


def declare(game, action, **more):
    game.do("declare", who=game.me, action=action, **more)
    return game.table.roll.detail


def hints(game):
    return english(game.table.roll.detail.hints(game.state, game.table.roll))


def offers(game):
    return game.game.screens.offers(game.state, game.table.roll)


def on_offer(game):
    return [str(option.label) for option in game.game.prompts(game.state)[0].options]


@pytest.mark.parametrize(("age", "gestalt"), [(30, 30), (60, 50)])
def test_1_slots_and_gestalt(age, gestalt):
    game = Game()
    character = game.of(game.add(name="Bo", strength=23, perception=32, empathy=38, willpower=28, age=age))
    assert [learning.slots_left(character, letter) for letter in "SPEW"] == [2, 3, 3, 2]
    assert character.gestalt == gestalt


def test_2_buying_and_raising_an_ability():
    game = Game()
    game.do("edit", who=game.me, field="gestalt", value=5)
    left = []
    for _ in range(3):
        game.do("take_trait", who=game.me, kind="abilities", name="agility", pay=True)
        left.append(game.of(game.me).gestalt)
    assert left == [3, 2, 0]
    assert learning.slots_left(game.of(game.me), "P") == 3
    with pytest.raises(NotAllowed, match="That costs 3 Gestalt"):
        game.do("take_trait", who=game.me, kind="abilities", name="agility", pay=True)


def test_3_training_adds_up_and_speeds_an_advance():
    game = Game("9mm")
    take(game, "abilities", "Training, Pistol", 2)
    take(game, "paradigms", "Police")
    assert declare(game, "9mm").target == 44
    assert hints(game)[-2:] == ["Training, Pistol: Training Value +2", "Police: Training Value +5"]
    game.on_roll("cancel")
    game.do("edit", who=game.me, field="gestalt", value=1)
    game.do("advance", who=game.me, what="Pistol")
    game.throw(3)
    assert declare(game, "9mm").target == 49


@pytest.mark.parametrize(("rarity", "injury", "death"), [("rare", 37, 90), ("unique", 74, 180)])
def test_4_what_paradigms_cost_the_party(rarity, injury, death):
    game = Game()
    bo = game.add(name="Bo")
    for name in ("Nurse", "Muscle"):
        take(game, "paradigms", name)
        game.do("edit_trait", who=game.me, kind="paradigms", name=name, field="rarity", value=rarity)
    assert game.state.threshold(game.of(game.me)) == 8
    game.do("set_gauge", who=game.me, value=10)
    game.do("set_gauge", who=bo, value=500)
    game.do("inflict", who=game.me, dice=2, type="bludgeoning")
    game.throw(4, 4)
    game.answer("Bone")
    game.percent(90)
    assert game.of(game.me).sp == 0
    assert game.of(bo).sp == 510 - injury
    game.do("edit", who=game.me, field="hp", value=0)
    assert game.of(bo).sp == 510 - injury - death


@pytest.mark.parametrize(("answer", "morale", "next_check"), [("Lose 1 Morale", 4, "1 DoS"), ("Phobia", 5, "1 DoF")])
def test_5_a_phobia(answer, morale, next_check):
    game = Game()
    take(game, "disadvantages", "Phobia", 2)
    game.do("stress", who=game.me, stressor="phobia")
    outcome = game.percent(22, difficulty=[3, 4])
    assert outcome.lines == ["22 + 7 Difficulty = 29 against 28"]
    assert outcome.headline == "1 DoF"
    game.answer(answer)
    assert game.of(game.me).morale == morale
    assert game.check("Climb", 30).headline == next_check


def test_a_tier_with_no_slot_left_is_asked_about_and_giving_one_up_frees_it():
    game = Game()
    take(game, "abilities", "Tough", 2)
    with pytest.raises(AskFirst, match="no slot left"):
        game.do("take_trait", who=game.me, kind="abilities", name="Early Bird")
    game.do("drop_trait", who=game.me, kind="abilities", name="Tough")
    game.do("take_trait", who=game.me, kind="abilities", name="Early Bird")
    assert [(each.name, each.tier) for each in game.of(game.me).abilities] == [("Tough", 1), ("Early Bird", 1)]


def test_every_built_in_trait_names_what_exists_and_can_be_described():
    library = standard().model_copy(deep=True)
    for kind in TRAIT_KINDS:
        for name, trait in library.traits(kind).items():
            own_data._spell_trait(trait, library)
            assert trait == standard().traits(kind)[name]
            assert bool(trait.switch) == any(each.when == "switched on" for each in trait.modifiers), name
            assert set(library.members(trait.choose)) <= {*library.skills, *library.gear, *library.gear_families}
        for names in (list(library.traits(kind))[at : at + 40] for at in (0, 40)):
            state = Outbreak(cast={"c1": Character(name="A", **{kind: [Learned(name=name) for name in names]})})
            sheet = words_of(Game().game.screens.sheet(state, "c1", Viewer("gm")))
            assert all(name in sheet for name in names)
    assert [len(library.traits(kind)) for kind in TRAIT_KINDS] == [72, 35, 7]


def test_a_choice_and_a_mastery():
    game = Game("Machete", foe="Feeder")
    take(game, "abilities", "Training, Melee Weapon", MASTERY)
    with pytest.raises(BadInput, match="no choice for Training, Melee Weapon called 'Pistol'"):
        game.do("choose_for_trait", who=game.me, kind="abilities", name="Training, Melee Weapon", value="Pistol")
    game.do("choose_for_trait", who=game.me, kind="abilities", name="Training, Melee Weapon", value="slashing")
    assert declare(game, "Machete", target=game.foe).target == 38 + (3 + 5) * 2
    game.percent(50, damage=[1])
    game.answer("Slash")
    assert game.state.plans[game.me].blows[0].dice == 3


def test_a_kit_counts_by_its_name_its_size_or_the_skill_it_serves():
    game = Game("First aid kit", "Medium kit", "Climbing gear")
    take(game, "abilities", "Basic First Aid Training")
    game.do("count_item_as", who=game.me, item="first aid kit 1", value="large kit")
    targets = []
    for item in ("First aid kit", "Medium kit", "Climbing gear"):
        targets.append(declare(game, "First Aid", item=item).target)
        game.on_roll("cancel")
    assert targets == [34 + 4 * 3, 34 + 4 * 2, 34 + 3]


def test_a_bonus_degree_is_shown_and_may_need_a_success():
    game = Game()
    take(game, "abilities", "Wheedle", 2)
    outcome = game.check("Persuade", 30)
    assert (outcome.headline, outcome.lines[1]) == ("3 DoS", "1 DoS rolled, and 2 DoS besides")
    game.answer("Done")
    assert game.check("Persuade", 40).headline == "1 DoF"


def test_a_circumstance_is_offered_at_the_roll_and_stays_on_the_card():
    game = Game()
    take(game, "disadvantages", "Addiction", 2)
    assert declare(game, "Climb").difficulty == 0
    [switch] = parts_of(offers(game), Switch)
    game.do(switch.order.name, **switch.order.args, value=True)
    assert game.table.roll.wanted["difficulty"] == 2
    assert "Deprived" in words_of(game.game.screens.card(game.state, game.me, Viewer("gm"), ""))


def test_reminders_come_when_they_matter():
    game = Game("9mm")
    take(game, "abilities", "Gunslinger")
    take(game, "paradigms", "Lone Wolf")
    declare(game, "Climb")
    assert not any("Gunslinger" in hint for hint in hints(game))
    game.on_roll("cancel")
    declare(game, "9mm")
    assert "Gunslinger: For each tier, one more target adds no Difficulty" in hints(game)
    game.on_roll("cancel")
    game.do("next_phase")
    assert str(game.table.banners[-1].text) == "Ann, Lone Wolf: They gain nothing from a Formation"


def test_a_cheaper_tactic_takes_the_place_of_exploit_advantage():
    game = Game()
    take(game, "paradigms", "Enforcer")
    game.do("set_gauge", who=game.me, value=30)
    declare(game, "Intimidate", automatic=True)
    game.percent(40)
    assert on_offer(game) == ["Done", "Enforcer"]
    game.answer("Enforcer")
    assert (game.of(game.me).sp, game.state.plans[game.me].net) == (20, 0)


def test_tactics_before_the_throw_ease_an_action_and_help_a_save():
    game = Game()
    take(game, "paradigms", "Nurse")
    take(game, "paradigms", "Police")
    game.do("set_gauge", who=game.me, value=20)
    declare(game, "First Aid")
    game.tap(offers(game), "Nurse")
    assert game.table.roll.wanted["difficulty"] == 3
    game.on_roll("cancel")
    game.do("stress", who=game.me)
    game.tap(offers(game), "Police")
    assert parts_of(offers(game), Button) == []
    assert game.percent(30).headline == "0 DoS"
    assert (game.of(game.me).morale, game.of(game.me).carried.save_dos) == (5, 0)


def test_coping_costs_points_or_takes_hold_for_a_while():
    game = Game()
    take(game, "disadvantages", "Paranoia")
    take(game, "disadvantages", "Mania")
    game.do("set_gauge", who=game.me, value=20)
    for name in ("Mania", "Paranoia"):
        game.do("stress", who="all", may_save=False)
        game.answer(name)
    game.throw(2, STAR)
    assert (game.of(game.me).sp, game.of(game.me).morale) == (13, 5)
    assert declare(game, "Persuade").difficulty == 2
    game.do("edit_world", field="time", value=5)
    assert game.table.roll.detail.difficulty == 1


def test_abilities_that_change_the_sheet_and_rest():
    game = Game()
    take(game, "abilities", "Damage Threshold")
    game.throw(5)
    assert game.state.threshold(game.of(game.me)) == 8
    take(game, "abilities", "Mule", 2)
    game.do("edit", who=game.me, field="cargo", value=6)
    assert declare(game, "Climb").difficulty == 1
    game.on_roll("cancel")
    take(game, "abilities", "Healthy")
    game.do("edit", who=game.me, field="fatigue", value=3)
    game.do("pass_time", pace="rest")
    assert game.of(game.me).fatigue == 1


def test_a_trait_of_the_tables_own_is_built_up_and_kept_while_in_use():
    game = Game()
    game.do("define_trait", kind="abilities", name="Roofer", skill="climb", to="difficulty", by=-1, supports=True)
    game.do("define_trait", kind="abilities", name="roofer", extend=True, skill="Climb", reminder="Mind the slates")
    with pytest.raises(AskFirst, match="taken"):
        game.do("define_trait", kind="abilities", name="Mule", reminder="Stubborn")
    with pytest.raises(BadInput, match="needs an effect"):
        game.do("define_trait", kind="paradigms", name="Blank")
    take(game, "abilities", "Roofer")
    game.do("edit", who=game.me, field="fatigue", value=2)
    assert declare(game, "Climb").difficulty == 1
    assert "Roofer: Mind the slates" in hints(game)
    game.on_roll("cancel")
    with pytest.raises(NotAllowed, match="in use"):
        game.do("undefine", part="abilities", name="Roofer")


def test_traits_travel_in_a_characters_file():
    game = Game()
    text = 'name = "Bo"\nparadigms = ["nurse"]\nabilities = [{name = "resourceful", tier = 2, chosen = ["farm tools"]}]'
    bo = game.add("import_character", text=text)
    written = game.game.sheet(game.state, bo)
    again = game.add("import_character", text=tomli_w.dumps(written | {"name": "Cy"}))
    assert game.of(again).abilities == game.of(bo).abilities
    assert game.of(again).abilities[0].chosen == ["Farm tools"]
    assert len(game.of(again).abilities[0].slots) == 2
    with pytest.raises(BadInput, match="no Paradigm called 'Pirate'"):
        game.do("import_character", text='name = "Di"\nparadigms = ["Pirate"]')


def test_any_carried_weapon_can_attack():
    game = Game("Bat", "9mm", "Machete", "Crowbar", "Fire axe")
    game.do("count_item_as", who=game.me, item="fire axe 1", value="Axe")
    game.do("next_phase")
    assert on_offer(game)[:5] == ["Bat", "9mm", "Machete", "Fire axe", "Brawl"]
    game.do("end_encounter")
    game.foe = game.add("deploy", opponent="Living survivor")
    game.check("crowbar", 20)
    game.answer("Strike")
    game.answer("Strike")
    game.answer("Done")
    game.throw(STAR, 3)
    assert game.outcome.headline == "3 damage"  # an improvised weapon's ★ counts nothing


def test_an_own_melee_weapon_deals_damage_and_a_spare_gun_fires():
    game = Game("9mm", "9mm")
    game.do("define", part="gear", name="Spear", entry={"skill": "piercing", "multipliers": ["2"]})
    game.do("add_item", who=game.me, name="spear")
    game.check("Spear", 40)
    assert on_offer(game) == ["Strike", "Done"]
    game.answer("Done")
    game.do("edit_item", who=game.me, item="9mm 1", field="dp", value=15)
    assert declare(game, "9mm").depletion == 1
