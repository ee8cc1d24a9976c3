"""Outbreak: prepared Missions."""

import re
from typing import get_args

import pytest
import tomli_w

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.outbreak.traits import Moment, Stat
from adrenatray.core.views import pages
from tests.conftest import ROOT
from tests.core.test_outbreak import Game
from tests.core.test_outbreak_world import desk
from tests.rigs.playing import words_of

RAID = """
name = "Raid"
risk = 7
sp = 31

[[scenes]]
name = "The trap"
location = "house"
checks = "stealth"
hazards = ["odor of rot"]
tasks = [{ name = "Bar the door", labor = 3 }]
encounters = [{ opponent = "hellhound", each = 0.5, count = 1 }]

[[scenes]]
name = "The lane"

[[scenes]]
name = "Back inside"
location = "House"
"""


@pytest.fixture
def game():
    game = Game()
    game.do("remove_survivor", who=game.foe)
    game.bo = game.add(name="Bo")
    game.do("import_mission", text=RAID)
    return game


def go_on(game):
    step = game.game.screens.situation(game.state).next_step.order
    game.do(step.name, **step.args)


def test_its_scenes_share_a_location_of_their_own_and_it_pays_at_the_end(game):
    game.do("enter_location", location="House")
    game.do("begin_mission", mission="raid")
    places = [game.state.place]
    for _ in range(2):
        go_on(game)
        places.append(game.state.place)
    assert places == ["House 2", "", "House 2"]
    assert game.state.risk == 7
    go_on(game)
    assert [game.of(who).sp for who in (game.me, game.bo)] == [16, 15]
    assert game.state.progress is None


def test_each_thing_in_a_scene_is_one_tap_and_is_then_marked(game):
    game.do("begin_mission", mission="Raid")
    game.tap(desk(game), "Odor of Rot")
    game.tap(desk(game), "Task: Bar the door")
    game.tap(desk(game), "Everyone: Stealth")
    assert [roll.wanted["difficulty"] for roll in game.table.unfinished] == [1, 1]
    game.percent(10, difficulty=[1])
    game.answer("Labor ×2")
    game.percent(60, difficulty=[1])
    game.throw(1, 2)
    game.tap(desk(game), "Encounter: Hellhound ×2")
    assert (game.state.round, len(game.state.foes)) == (1, 2)
    shown = words_of(desk(game))
    assert "Again: Hellhound ×2" in shown
    assert "Task: Bar the door" not in shown
    with pytest.raises(NotAllowed, match="End the encounter first"):
        game.do("end_mission")


def test_the_absent_are_not_counted_called_on_or_paid(game):
    game.do("set_absent", who=game.bo)
    game.do("begin_mission", mission="Raid")
    game.tap(desk(game), "Everyone: Stealth")
    assert [roll.who for roll in game.table.unfinished] == [game.me]
    game.do("end_mission", drop=True)
    assert [game.of(who).sp for who in (game.me, game.bo)] == [31, 0]


def test_players_see_nothing_that_a_scene_holds_in_store(game):
    game.do("begin_mission", mission="Raid")
    phone = pages.phone(game.game, game.table, Viewer("player", own=(game.me,)))
    seen = words_of([phone, pages.display(game.game, game.table), game.story])
    assert [secret for secret in ("The trap", "Odor of Rot", "Hellhound", "Bar the door") if secret in seen] == []


def test_a_mission_travels_as_a_file_and_keeps_what_it_names(game):
    [key] = game.state.missions
    written = game.game.mission_file(game.state, key)
    game.do("import_mission", text=tomli_w.dumps(written | {"name": "Copy"}))
    assert game.game.mission_file(game.state, list(game.state.missions)[1])["scenes"] == written["scenes"]
    assert "Difficulty +1" in words_of(game.game.screens.missions(game.state, key))
    scene = next(iter(game.state.mission(key).scenes))
    with pytest.raises(BadInput, match="no Location called 'Dock'"):
        game.do("edit_scene", scene=scene, field="location", value="Dock")
    game.do("define_location", name="Dock", entry={})
    game.do("edit_scene", scene=scene, field="location", value="dock")
    with pytest.raises(NotAllowed, match="Dock is in use"):
        game.do("undefine", part="locations", name="Dock")


def test_the_manuals_example_files_import():
    game = Game()
    manual = (ROOT / "docs" / "outbreak-data.md").read_text("utf-8")
    commands = ["import_library", "import_library", "import_character", "import_mission"]
    for command, text in zip(commands, re.findall(r"```toml\n(.*?)```", manual, re.DOTALL), strict=True):
        assert game.do(command, text=text).changes
    assert [word for word in get_args(Stat) + get_args(Moment) if f"`{word}`" not in manual] == []


def test_the_sample_brings_its_horde_in_one_line_and_its_task_to_the_dial(game):
    game.do("add_sample_mission")
    game.do("begin_mission", mission="The Night Bell")
    go_on(game)
    go_on(game)
    assert desk(game).situation.next_step.look == "quiet"  # the ending, before any of the scene is played
    game.tap(desk(game), "Task: Force the back door")
    game.tap(desk(game), "Encounter: Infected ×8")
    assert game.log[-2:] == ["Round 1: declare intents", "Infected ×8 enter"]
    assert str(game.table.banners[-1].title) == "Here they come"
    game.answer("Lift/Pull")
    assert game.state.plans[game.me].intents[0].skill == "Lift/Pull"
    game.do("end_encounter")
    assert desk(game).situation.next_step.look == "main"
