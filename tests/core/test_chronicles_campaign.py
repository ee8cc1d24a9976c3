"""The Shelter's address, places, Skills of the table's own, and what a scene can hold."""

import tomllib
from types import SimpleNamespace

import pytest
import tomli_w

from adrenatray.core.chronicles.survivors.own_skills import MODELS
from adrenatray.core.contract.parts import Button, Picture
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.views import pages
from adrenatray.core.views.notes import notes_view
from adrenatray.core.views.rulings import rulings_view
from adrenatray.web import mission_files
from tests.rigs.playing import Evening, english, parts_of, words_of

MISSION = """
name = "The Toll"
[[scenes]]
name = "The bridge"
district = "hospital"
rolls = [{ action = "security", dl = 1, alone = true }]
tasks = [{ name = "Shift the bus", action = "stunt", target = 3, dl = 1 }]
people = ["Ida", { name = "Kray", level = "dangerous", motivation = "Fuel", description = "Limps." }]
fights = [{ name = "Pay up", people = ["kray"], enemies = [{ enemy = "Tough", count = 1 }] }, "The wards"]
"""


@pytest.fixture
def game():
    game = Evening()
    game.ann = game.survivor("Ann", gear=["Baseball Bat"])
    game.bo = game.survivor("Bo", gear=["Pistol"])
    return game


@pytest.fixture
def on_the_bridge(game):
    game.do("import_mission", text=MISSION)
    game.do("begin_mission", mission="The Toll")
    return game


def situation(game):
    return game.game.screens.situation(game.state)


def hints(game):
    roll = game.table.roll
    return english(roll.detail.hints(game.state, roll))


def teach(game, name, **entry):
    game.do("define", part="skills", name=name, entry=entry)
    game.do("set_skills", who=game.ann, band="blue", names=[name.lower()])


def test_a_rolled_shelter_has_a_site_and_only_one_alarm(game):
    game.do("found_shelter", name="Fort Fries", district="uptown")
    assert game.roll(3, 4).lines == ["Fast-food outlet or bank"]
    game.roll(2, 5)
    for faces in ((2, 4), (2, 4), (1, 1), (1, 1)):
        game.roll(*faces)
    shelter = game.state.shelter
    assert shelter.size == 3
    assert [opening.kind for opening in shelter.openings] == ["door", "door", "window"]
    assert shelter.assets == ["Alarm", "Food supplies", "Food supplies"]
    game.do("describe_shelter", field="location", value="By the canal")
    [known] = english(notes_view(game.game, game.table, Viewer("player"), "").shelves)["Shelter"]
    assert known.title == "Fort Fries"
    assert known.text.startswith("Fast-food outlet or bank · Size 3 · Uptown · By the canal")


def test_a_chosen_site_gives_the_size_and_a_mission_ends_in_its_district(game):
    game.do("found_shelter", name="The 42", site="bus, caravan or subway car", district="Downtown")
    game.roll(1, 1)
    assert game.state.shelter.size == 1
    game.do("end_mission", supply_run=True)
    assert game.state.threat == 3
    assert "The 42" in words_of(pages.display(game.game, game.table))
    game.do("describe_shelter", field="district", value="Cemetery")
    assert game.state.threat == 1
    with pytest.raises(BadInput, match="no district called 'Downtwon'"):
        game.do("describe_shelter", field="district", value="Downtwon")


def test_a_place_shifts_its_districts_threat_level(on_the_bridge):
    game = on_the_bridge
    game.survivor("Cy")
    assert game.state.threat == 3
    game.do("start_saved_fight", fight="The wards")
    game.roll(1)
    assert game.horde["Walker"] == 12
    game.do("end_fight")
    game.do("travel", who=game.ann, districts=["Uptown"], to="prison")
    assert game.state.threat == 0
    assert "Travel through Uptown, Slums: 3 hours on foot" in game.log


def test_a_scene_calls_one_survivors_roll_in_one_tap(on_the_bridge):
    game = on_the_bridge
    game.tap(situation(game), "Bo (3)")
    [roll] = game.table.unfinished
    assert roll.who == game.bo
    assert roll.wanted == {"ordinary": 3}


def test_a_scene_starts_its_prolonged_action_in_one_tap(on_the_bridge):
    game = on_the_bridge
    game.tap(situation(game), "Shift the bus")
    with pytest.raises(BadInput, match="going on already"):
        game.do("start_saved_task", task="Shift the bus")
    assert game.claim(game.ann, "Shift the bus").wanted == {"ordinary": 3}
    game.roll(6, 6)
    game.claim(game.bo, "Shift the bus")
    assert "Shift the bus 3 of 3: done, ordinary" in game.roll(6).lines
    assert "Again: Shift the bus" in words_of(situation(game))


def test_a_scenes_people_are_met_join_the_party_and_lead_its_fights(on_the_bridge):
    game = on_the_bridge
    game.tap(situation(game), "Ally")
    game.do("bring_on", person="Kray", side="neither")
    assert "Limps." in words_of(notes_view(game.game, game.table, Viewer("player"), ""))
    game.tap(situation(game), "Fight: Pay up")
    assert [str(mob.label) for mob in game.game.screens.billboard(game.state).mobs] == ["Kray", "Tough"]
    assert [ally.called for ally in game.state.allies.values()] == ["Ida"]
    assert [str(roll.title) for roll in game.table.unfinished] == ["Cool to act first"] * 2


def test_a_missions_file_holds_its_people_as_they_now_are(game):
    game.do("write_person", name="Kray", motivation="Fuel")
    game.do("new_mission", name="The Toll")
    key = game.state.mission_keys["The Toll"]
    [scene] = game.state.mission(key).scenes
    game.do("save_fight", scene=scene, name="Pay up", enemy="kray")
    game.do("cast_person", scene=scene, name="Ida", level="Harmless")
    game.do("write_person", person="Kray", name="Old Kray", level="Formidable", motivation="Peace")
    assert "Person: Old Kray" in words_of(game.game.screens.missions(game.state, key))

    other = Evening()
    other.survivor()
    other.do("import_mission", text=tomli_w.dumps(game.game.mission_file(game.state, key)))
    other.tap(other.game.screens.missions(other.state, ""), "Keep on Notes")
    other.do("begin_mission", mission="The Toll")
    other.do("start_saved_fight", fight="Pay up")
    [villain] = other.state.enemies.values()
    assert (villain.called, villain.enemy) == ("Old Kray", "Formidable")
    assert other.state.people[villain.person].motivation == "Peace"


def test_a_fight_that_names_a_stranger_is_refused_on_import(game):
    with pytest.raises(BadInput, match="no person called 'Moss'"):
        game.do("import_mission", text=MISSION.replace('["kray"]', '["Moss"]'))


def test_an_own_skill_adds_dice_and_reminds_on_its_own_actions_only(game):
    teach(game, "Locksmith", actions=["security"], dice=2, reminder="Needs a quiet minute")
    assert game.claim(game.ann, "Security").wanted == {"ordinary": 6}
    assert "Locksmith: Needs a quiet minute" in hints(game)
    assert "Skills: Locksmith" in game.roll(6).lines
    assert game.claim(game.ann, "Spot").wanted == {"ordinary": 4}
    assert "Locksmith" not in words_of(hints(game))


def test_an_own_skill_changes_attacks_actions_and_limits(game):
    teach(game, "McSwing", actions=["fight"], damage=1, hits=1, accuracy=1, extra_action="melee", hp=1)
    assert game.sheet(game.ann).hp == 5
    game.fight(Brute=2)
    assert "+ McSwing" in words_of(pages.desk(game.game, game.table, Viewer("gm")).cards[0])
    game.attack(game.ann, 6, choice=2)
    assert game.horde == {}
    assert game.state.fight.fighters[game.ann].turn.main


def test_an_own_skill_can_be_like_any_built_in_one_or_a_reminder(game):
    game.do("import_library", text="\n".join(f'skills."My {name}" = {{like = "{name}"}}' for name in MODELS))
    game.do("set_skills", who=game.bo, band="blue", names=["My Lucky"])
    game.claim(game.bo, "Spot")
    game.throw(2, 2, 2, 2)
    assert "Lucky" in words_of(game.table.roll.detail.choices(game.state, game.table.roll))
    teach(game, "Dog person", reminder="Dogz attack someone else first")
    assert "Dog person: Dogz attack" in words_of(game.game.screens.card(game.state, game.ann, Viewer("gm"), ""))


def test_an_own_skill_is_learned_at_its_tier_and_unlocked_in_its_band(game):
    game.do("define", part="skills", name="Giant", entry={"tier": "master", "hp": 3})
    game.do("define", part="skills", name="Sturdy", entry={"hp": 1})
    game.do("edit", who=game.ann, field="xp", value=20)
    with pytest.raises(BadInput, match="up to Advanced"):
        game.do("level_up", who=game.ann, proficiency="combat", skill="Giant")
    game.do("level_up", who=game.ann, proficiency="combat", skill="Sturdy")
    game.do("set_gauge", who=game.ann, value=7)
    assert game.sheet(game.ann).hp == 5


def test_replacing_or_removing_a_skill_says_so_and_the_sheets_follow(game):
    with pytest.raises(AskFirst, match="Tough is taken"):
        game.do("define", part="skills", name="tough", entry={"hp": 4}, replace=False)
    game.do("set_skills", who=game.bo, band="blue", names=["Tough"])
    game.do("define", part="skills", name="tough", entry={"hp": 1})
    assert game.sheet(game.bo).hp == 5
    teach(game, "Sturdy", hp=2)
    removal = parts_of(english(rulings_view(game.game, game.state).own_data), Button)[-1]
    assert removal.asks == "Sturdy is in use: Ann. Remove it all the same?"
    game.do(removal.order.name, **removal.order.args)
    assert game.sheet(game.ann).skills == {"blue": []}
    assert game.sheet(game.ann).hp == 4


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({}, "does nothing"),
        ({"dice": 1}, "needs the Actions"),
        ({"damage": 1, "actions": ["spot"]}, "Fight or Shoot must be"),
        ({"like": "Blitz", "extra_action": "aim"}, "cannot have an extra Action"),
        ({"like": "Luky"}, "called 'Luky'"),
    ],
)
def test_a_skill_that_would_do_less_than_it_says_is_refused(entry, problem):
    with pytest.raises(BadInput, match=problem):
        Evening().do("define", part="skills", name="Odd", entry=entry)


def test_armour_takes_no_more_hp_than_it_has(game):
    game.do("add_item", who=game.ann, name="Flak jacket")
    with pytest.raises(BadInput, match="stops at 2"):
        game.do("edit_item", who=game.ann, item="flak jacket 1", field="hp", value=9)


def test_the_pictures_of_a_scenes_people_and_enemies_follow_them_and_travel(on_the_bridge):
    game = on_the_bridge
    face, figure = "a" * 20, "b" * 20
    game.do("set_picture", subject="person:Kray", picture=face)
    game.do("set_picture", subject="enemy:Tough", picture=figure)
    game.tap(situation(game), "Show")
    assert game.state.album.showing.caption == ""  # the players have not met them
    game.do("start_saved_fight", fight="Pay up")
    game.do("write_person", person="Kray", name="Old Kray")
    assert len(parts_of(situation(game).parts, Picture)) == 2

    keeping = SimpleNamespace(picture=str.encode)
    file = tomllib.loads(mission_files.packed(keeping, game.game.mission_file(game.state, game.state.progress.mission)))
    labels = {label: label for label in file.pop("pictures")}
    other = Evening()
    other.do("import_mission", text=tomli_w.dumps(file), pictures=labels)
    assert other.state.album.pictures == {"person:Old Kray": face, "enemy:Tough": figure}
