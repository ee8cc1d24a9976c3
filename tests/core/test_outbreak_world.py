"""Outbreak: the GM's side. Numbered tests are the campaign rules' worked cases."""

import pytest

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.outbreak import own_data
from adrenatray.core.outbreak.library import standard
from adrenatray.core.views import pages
from tests.core.test_outbreak import STAR, Game
from tests.core.test_outbreak_traits import declare, on_offer, take
from tests.rigs.playing import english, words_of


def at(location="Pharmacy", risk=0, **more):
    game = Game(**more)
    game.do("enter_location", location=location)
    game.do("edit_world", field="risk", value=risk)
    return game


def catalog(game):
    return [stock.name for stock in game.state.site.catalog]


def desk(game):
    return pages.desk(game.game, game.table, Viewer("gm"))


@pytest.mark.parametrize(
    ("levels", "found"), [([3], ["Medical supplies"]), ([1, 2], ["General goods", "First aid kit", "Containers"])]
)
def test_6_a_search(levels, found):
    game = at()
    game.tap(desk(game), "Everyone: Search")
    assert game.table.roll.detail.target == 34
    assert game.percent(3).headline == "3 DoS"
    for level in levels:
        game.answer(f"Resource level {level}")
    assert game.state.time == 2
    assert catalog(game) == found
    assert game.state.plans == {}


@pytest.mark.parametrize(("faces", "is_exhausted"), [((4, 3, 2), False), ((4, 4, 3), True)])
def test_7_a_purchase_depletes_its_entry(faces, is_exhausted):
    game = at()
    game.do("unlock_level", level=3)
    game.do("edit_stock", stock="medical supplies 1", value=2)
    game.do("set_gauge", who=game.me, value=120)
    game.tap(desk(game), "1 CU")
    with pytest.raises(NotAllowed, match="Throw the Depletion"):
        game.tap(desk(game), "1 CU")
    game.throw(*faces)
    [stock] = game.state.site.catalog
    assert (stock.dp, stock.is_exhausted) == (3, is_exhausted)
    assert (game.of(game.me).sp, game.of(game.me).cargo) == (70, 1)
    assert [(item.name, item.capacity) for item in game.of(game.me).gear] == [("Medical supplies", 10)]


def test_8_a_hostile_survivor_and_a_trail_of_gore():
    game = at(risk=10)
    game.do("spring_hazard", hazard="hostile survivor")
    assert game.state.risk == 5
    assert game.of(game.state.foes[-1]).name == "Living survivor 1"
    game.do("spring_hazard", hazard="Trail of Gore", risk=5)
    game.answer("They press on")
    assert game.state.risk == 8
    with pytest.raises(NotAllowed, match="That costs 9 Risk"):
        game.do("spring_hazard", hazard="Darkness", risk=9)


def test_9_labor():
    game = Game()
    game.do("define_location", name="Mill", entry={"labor": 10, "sp": 5}, resources="1. Flour, 20")
    game.do("enter_location", location="mill")
    game.do("begin_task", task="Clear the race", labor=40, sp=20, skills=["search"])
    take(game, "abilities", "Acumen")
    game.do("everyone_checks", skill="Search")
    game.percent(3)
    game.answer("Labor ×3")
    game.throw(2, STAR, 4)
    assert (game.outcome.headline, game.outcome.lines) == ("14", ["36 Labor to go"])
    game.do("edit_world", field="labor", by=38)
    assert (game.state.work, game.state.labor, game.of(game.me).sp) == (None, 2, 25)


def test_10_barter():
    game = Game(empathy=40)
    game.do("edit_world", field="level", value=2)
    game.do("barter", who=game.me, value=4, goods="essential", rarity=1)
    game.percent(20)
    assert game.percent(10).headline == "Asked 7, pays 5"


def test_11_a_panicked_crowd():
    game = Game()
    game.do("edit_world", field="level", value=3)
    game.do("deploy_crowd")
    game.throw(2, 6)
    assert game.outcome.lines[0] == "Their Empathy is 0, so they attack anyone near"
    assert [game.of(who).empathy for who in game.state.foes[1:]] == [0] * 5
    game.do("upgrade", who=game.foe, upgrade="sleeper")
    assert (game.of(game.foe).upgrades, game.state.risk) == (["Sleeper"], 0)


def test_12_a_stronghold():
    game = at("Food store")
    game.do("work_on_stronghold")
    assert game.state.labor_needed == 300
    game.do("edit_world", field="labor", value=300)
    assert game.state.is_at_a_stronghold
    game.do("work_on_stronghold")
    assert game.state.labor_needed == 15


def test_12_a_vehicle():
    game = at()
    game.do("define", part="gear", name="Van", entry={"range": 20, "capacity": 20, "multipliers": [2]})
    game.do("add_item", who=game.me, name="van")
    game.tap(desk(game), "Drive the Van")
    assert game.table.roll.detail.target == 5
    game.on_roll("adjust", field="target", value=30)
    game.percent(10, depletion=[3])
    game.answer("Travel its range ×2")
    assert game.story[-1] == "The survivors drive 40 miles."
    assert (game.of(game.me).gear[0].dp, game.state.time, game.state.place) == (1, 1, "")
    check = declare(game, "Navigation", item="Van")
    assert (check.target, check.depletion) == (34 + 3 * 2, 0)


def test_searchers_share_the_time_and_a_level_is_found_once():
    game = at("House")
    bo = game.add(name="Bo")
    game.do("everyone_checks", skill="Search")
    game.percent(20)
    game.answer("Resource level 1")
    game.percent(20)
    assert game.state.time == 1
    assert game.of(bo).sp == 5  # nothing that one DoS buys was left, so nobody was asked
    declare(game, "Search")
    assert game.state.time == 2


def test_players_see_only_what_has_been_found():
    game = at()
    game.do("unlock_level", level=1)
    phone = words_of(pages.phone(game.game, game.table, Viewer("player", own=(game.me,))))
    assert "General goods" in phone
    assert "Medical supplies" not in phone + words_of(pages.display(game.game, game.table))


def test_a_place_is_as_it_was_left_and_a_haul_goes_home():
    game = at("House")
    game.do("work_on_stronghold")
    game.do("edit_world", field="labor", value=100)
    game.do("enter_location", location="House", another=True)
    for level in (1, 2):
        game.do("unlock_level", level=level)
    game.do("set_gauge", who=game.me, value=15)
    game.do("buy_resource", who=game.me, stock="general goods 1", cu=0)
    assert game.table.roll is None  # one die cannot reach its Capacity
    with pytest.raises(NotAllowed, match="before anyone buys"):
        game.do("haul", level=1)
    game.do("haul", level=2)
    game.do("enter_location", location="house")
    assert catalog(game) == ["Survival gear"]
    game.do("enter_location", location="House 2")
    assert [(stock.name, stock.dp) for stock in game.state.site.catalog] == [("General goods", 1)]


def test_food_is_eaten_and_a_kit_scrapped():
    game = at("Food store")
    for level in (1, 2):
        game.do("unlock_level", level=level)
    game.do("set_gauge", who=game.me, value=150)
    game.do("buy_resource", who=game.me, stock="sustenance 1")
    game.do("buy_resource", who=game.me, stock="cooking tools 1", cu=2)
    game.do("eat", who=game.me)
    assert game.of(game.me).cargo == 2
    game.do("pass_time", pace="walk")
    game.do("scrap", who=game.me, item="cooking tools 1")
    game.throw(1, 2, 3, STAR)
    assert (game.of(game.me).gear, game.of(game.me).cargo, game.of(game.me).sp) == ([], 0, 5)


def test_a_lingering_hazard_hampers_only_what_it_names_and_stays_behind():
    game = at(risk=10)
    game.do("add_item", who=game.me, name="AK-47")
    game.do("add_item", who=game.me, name="9mm")
    game.do("spring_hazard", hazard="Darkness")
    game.do("spring_hazard", hazard="Cramped Quarters")
    difficulty = []
    for action in ("Climb", "9mm", "AK-47"):
        difficulty.append(declare(game, action).difficulty)
        game.on_roll("cancel")
    assert difficulty == [0, 1, 3]
    game.do("leave_location")
    assert declare(game, "AK-47").difficulty == 0


def test_hazards_that_spoil_a_location_and_cost_work():
    game = at("Food store", risk=15)
    game.do("begin_task", task="supply run")
    game.do("spring_hazard", hazard="Picked Clean")
    game.do("spring_hazard", hazard="Beasts")
    game.throw(2, 3)
    game.do("spring_hazard", hazard="Trail of Gore")
    game.answer("They deal with it")
    assert [stock.dp for stock in game.state.site.stock] == [6, 1, 1, 6]
    assert (game.state.labor_needed, game.state.time, game.state.risk) == (55, 1, 0)
    with pytest.raises(AskFirst, match="Supply Run is not finished"):
        game.do("begin_task", task="Lay Low")


def test_only_the_tasks_skills_give_labor_and_facilities_and_tools_add_to_it():
    game = Game("Construction tools")
    game.do("define_location", name="Garage", entry={"facilities": "proper"})
    game.do("enter_location", location="Garage")
    game.do("begin_task", task="Construct Kit")
    take(game, "paradigms", "Handyman")
    game.check("Science", 1)
    assert on_offer(game) == ["Done"]
    game.answer("Done")
    declare(game, "Construction", item="Construction tools")
    game.percent(1, depletion=[1])
    game.answer("Labor")
    game.throw(1, 1)
    assert game.state.labor == 2 + 3


def test_opponents_and_their_upgrades_cost_risk():
    game = at(risk=16)
    game.do("deploy", opponent="Infected", number=2, for_risk=True)
    game.do("upgrade", who=game.foe, upgrade="stronger")
    assert game.state.risk == 1
    game.do("upgrade", who=game.foe, upgrade="Strong morphology")
    game.do("declare", who=game.foe, action="Brawl")
    assert game.table.roll.detail.target == 40
    with pytest.raises(NotAllowed, match="has Strong morphology already"):
        game.do("upgrade", who=game.foe, upgrade="Strong morphology")
    with pytest.raises(BadInput, match="no purchase for Infected 1 called 'Roar'"):
        game.do("upgrade", who=game.foe, upgrade="Roar")


def test_a_luxury_from_a_grudging_trader_is_added_to_and_then_multiplied():
    game = Game()
    game.do("barter", who=game.me, value=2, goods="luxury", poor_relations=True)
    game.throw(3)
    game.throw(4)
    game.percent(5)
    assert game.percent(90).headline == "Asked 10, pays 10"


def test_a_mended_search_takes_back_what_it_found():
    game = at()
    game.do("everyone_checks", skill="Search")
    game.percent(10)
    search = game.table.last.id
    game.answer("Resource level 2")
    game.do("correct", roll=search, index=0, face=80, agree=True)
    assert catalog(game) == []
    assert not any("Found" in line for line in game.story)


def test_the_built_in_world_names_what_exists_and_own_data_must_too():
    library = standard().model_copy(deep=True)
    own_data._spell_the_world(library, library)
    assert library == standard()
    game = Game()
    with pytest.raises(BadInput, match="no Hazard called 'Fog'"):
        game.do("import_library", text='[locations.Dock]\nhazards = ["Fog"]')
    with pytest.raises(BadInput, match="a level, a name and a Capacity"):
        game.do("define_location", name="Dock", entry={}, resources="Rope")
    game.do("define", part="hazards", name="Fog", entry={"difficulty": "2", "skills": ["perception"]})
    assert "Difficulty +2 for Perception" in str(english(game.game.screens.own_entry(game.state, "hazards", "Fog")))


def test_the_log_says_what_was_found():
    game = at()
    game.do("unlock_level", level=3)
    assert "Found: Medical supplies" in game.log


def test_an_opponent_is_made_on_the_rulings_page_and_given_more_attacks():
    game = Game()
    entry = {"attributes": ["40", "20", "0", "0"], "threshold": "12", "hp": "2"}
    slam = {"label": "Slam", "cost": "1", "dice": "2", "type": "bludgeoning"}
    game.do("define_opponent", name="Bloater", entry=entry, attack=slam, targets={"Brawl": "45"})
    game.do("add_attack", name="bloater", attack={"label": "Spit", "dice": 1, "type": "acid"})
    game.do("add_attack", name="Bloater", attack=slam | {"dice": 3})
    attacks = game.state.library.opponents["Bloater"].attacks
    assert {each.label: each.dice for each in attacks} == {"Spit": 1, "Slam": 3}
    game.do("deploy", opponent="Bloater")
    game.do("declare", who=list(game.state.cast)[-1], action="Brawl", target=game.me)
    assert game.table.roll.detail.target == 45
    with pytest.raises(AskFirst, match="is taken"):
        game.do("define_opponent", name="Infected", entry=entry, attack=slam)


def test_what_was_found_stays_on_the_screens_until_it_is_unloaded():
    def chips():
        return [str(chip.text) for chip in pages.display(game.game, game.table, []).billboard.chips]

    game = at()
    game.do("unlock_level", level=3)
    assert "To buy here: Medical supplies" in chips()
    game.do("haul", level=3)
    game.do("leave_location")
    assert chips() == ["Hauling: Medical supplies"]
    assert "Hauling: Medical supplies" in words_of(desk(game))


def test_no_search_is_offered_once_it_could_find_nothing():
    game = at()
    game.do("unlock_level", level=1)
    game.do("unlock_level", level=2)
    assert "Everyone: Search" in words_of(desk(game))
    game.do("unlock_level", level=3)
    assert "Everyone: Search" not in words_of(desk(game))


def test_a_roll_that_is_nobodys_is_named_with_a_capital():
    game = Game()
    game.do("inflict", who=game.me, dice=1, type="bludgeoning")
    game.throw(1)
    assert str(game.rolls[-1].name).startswith("Damage to ")
