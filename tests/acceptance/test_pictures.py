"""The GM's pictures, and what players can read and write, through the table's own routes."""

import io
import re
import tomllib
from contextlib import closing

import pytest
from PIL import Image

from adrenatray.app.games import GAMES
from tests.rigs.in_process import InProcess
from tests.rigs.pictures import attach


@pytest.fixture
def server(own_data):
    with closing(InProcess(own_data)) as server:
        yield server


def seat(server, who):
    phone = server.phone()
    phone.post("/api/seat", json={"who": who}).raise_for_status()
    return phone


def cold_chain(server):
    """Returns the ids of its scenes."""
    server.ann, server.bo = server.survivor("Ann"), server.survivor("Bo")
    server.player = seat(server, server.ann)
    server.do("add_sample_mission")
    server.do("begin_mission", mission="Cold Chain")
    server.mission = server.state["progress"]["mission"]
    return list(server.state["missions"][server.mission]["scenes"])


def all_that_is_read(phone):
    pages = [phone.get(path) for path in ("/table", "/phone", "/notes", "/history", "/recap")]
    assert [page.status_code for page in pages] == [200] * len(pages)
    return "".join(page.text for page in pages)


def throw_sixes(server):
    roll = server.table["roll"]
    dice = [{"kind": kind, "face": 6} for kind, count in roll["wanted"].items() for _ in range(count)]
    server.do("throw", roll=roll["id"], thrown={"dice": dice})
    server.post("finish", roll=roll["id"])


def test_a_picture_is_a_secret_until_it_is_shown_and_a_backdrop_until_its_scene(server):
    scenes = cold_chain(server)
    player = server.player
    server.do("write_note", title="The pharmacist", secret=False)
    face = attach(server, f"note:{next(iter(server.table['notes']))}", "maroon")
    plan = attach(server, f"scene:{scenes[0]}", size=(4000, 1000))
    backdrop = attach(server, f"backdrop:{scenes[1]}", "navy")

    def known():
        fetched = [name for name in (face, plan, backdrop) if player.get(f"/api/album/{name}").status_code != 403]
        read = all_that_is_read(player)
        assert [name for name in (face, plan, backdrop) if name in read] == fetched
        return fetched

    assert known() == []
    assert plan in server.page("/")
    assert face in server.page("/notes")
    assert server.post("show_picture", player, picture=plan).status_code == 403
    server.do("call_roll", who=server.ann, action="spot")
    throw_sixes(server)
    server.do("show_picture", picture=plan)
    assert known() == [plan]
    assert plan in player.get("/phone").text
    assert 'id="stage"' not in server.page("/table")
    assert Image.open(io.BytesIO(player.get(f"/api/album/{plan}").content)).size == (1920, 480)
    server.do("undo")
    assert known() == []

    server.do("redo")
    server.do("correct", roll=server.table["last"]["id"], index=0, face=5)
    assert plan in player.get("/table").text
    server.do("enter_scene", scene=scenes[1])
    assert plan not in player.get("/table").text
    assert known() == [plan, backdrop]
    server.do("take_picture_back", picture=plan)
    assert known() == [backdrop]


def test_pictures_outlast_a_restart_and_travel_with_a_mission_and_a_campaign(server):
    scenes = cold_chain(server)
    plan = attach(server, f"scene:{scenes[1]}", "maroon")
    attach(server, f"backdrop:{scenes[1]}", "navy")
    server.restart()
    mission = server.gm.get(f"/api/missions/{server.mission}").content
    campaign = server.gm.get("/api/campaign").content
    assert len(tomllib.loads(mission.decode())["pictures"]) == 2

    def colour(name):
        red, _, blue = Image.open(io.BytesIO(server.gm.get(f"/api/album/{name}").content)).getpixel((5, 5))
        return "maroon" if red > blue else "navy"

    server.do("campaign.create", name="Another", game="chronicles")
    assert server.gm.get(f"/api/album/{plan}").status_code == 204
    server.gm.post("/api/missions", content=b"\xef\xbb\xbf" + mission.replace(b"\n", b"\r\n")).raise_for_status()
    [imported] = server.state["missions"].values()
    pharmacy = list(imported["scenes"])[1]
    colours = {subject: colour(name) for subject, name in server.state["album"]["pictures"].items()}
    assert colours == {f"scene:{pharmacy}": "maroon", f"backdrop:{pharmacy}": "navy"}
    server.do("remove_scene", scene=pharmacy)
    assert server.state["album"]["pictures"] == {}

    notice = server.gm.post("/api/campaign", content=campaign).json()["notice"]
    server.do("campaign.open", name=re.match("Added (.* 2):", notice)[1])
    assert colour(plan) == "maroon"


def test_what_is_no_picture_is_refused_with_the_cause(server):
    mission = 'name = "A"\n[[scenes]]\nname = "Gate"\npicture = "gate.png"\n'
    causes = {
        mission.encode(): "Gate names the picture 'gate.png', which that file does not hold",
        f"{mission}[pictures]\n'gate.png' = 'A'".encode(): "The picture 'gate.png' in that file is damaged",
        f"{mission}[pictures]\n'gate.png' = 'AAAA'".encode(): "is not a photo",
        mission.encode("utf-16"): "not UTF-8",
    }
    for file, cause in causes.items():
        assert cause in server.gm.post("/api/missions", content=file).json()["error"]
    assert "is not a photo" in server.gm.post("/api/album?subject=note:n1", content=b"words").json()["error"]
    assert "no longer in the campaign" in server.post("show_picture", picture="0" * 20).json()["error"]
    assert server.state["missions"] == {}
    assert server.state["album"]["pictures"] == {}


def test_players_read_the_log_and_each_others_rolls_but_no_secret_and_no_name_of_a_scene(server):
    scenes = cold_chain(server)
    server.do("enter_scene", scene=scenes[1])
    server.do("define", part="enemies", name="The Chemist", entry={"speed": 1, "strength": 1})
    server.do("call_roll", who=server.bo, action="spot")
    throw_sixes(server)
    server.do("call_roll", who=server.bo, action="sneak", secret=True)
    throw_sixes(server)
    log = server.player.get("/history").text
    assert "Bo&#39;s Spot" in log
    assert "one green light" in log
    assert "data-do" not in log
    assert "Bo&#39;s Spot" in server.player.get("/phone").text
    read = all_that_is_read(server.player)
    assert [secret for secret in ("The pharmacy", "The Chemist", "Bo&#39;s Sneak") if secret in read] == []
    server.do("edit_scene", scene=scenes[1], field="show_name", value=True)
    assert "The pharmacy" in server.player.get("/table").text


def test_a_scenes_notes_are_markdown_that_loads_and_runs_nothing(server):
    scenes = cold_chain(server)
    notes = "**Two** ways in\n- <script>alert(1)</script>\n- ![a](/api/state) [b](javascript:alert(1))"
    server.do("edit_scene", scene=scenes[0], field="notes", value=notes)
    drawn = re.search('<div class="markdown">(.*?)</div>', server.page("/"), re.DOTALL)[1]
    assert set(re.findall(r"<(\w+)", drawn)) == {"p", "strong", "ul", "li"}
    assert "&lt;script&gt;" in drawn


@pytest.mark.parametrize("game", GAMES)
def test_a_player_keeps_notes_that_no_other_player_reads_and_no_undo_takes(server, game):
    server.do("campaign.create", name="Fridays", game=game)
    for name, args in GAMES[game].demo:
        server.do(name, **args)
    who, other = server.characters[:2]
    phone, others = seat(server, who), seat(server, other)
    server.do("set_gauge", who=who, by=1)
    for field, value in (("background", "Raised on a <b>barge</b>"), ("notes", "Trust nobody")):
        phone.post("/api/diary", json={"who": who, "field": field, "value": value}).raise_for_status()
    assert others.post("/api/diary", json={"who": who, "field": "notes", "value": ""}).status_code == 403
    assert phone.post("/api/diary", json={"who": who, "field": "notes", "value": "a" * 4001}).status_code == 400
    server.do("undo")
    server.restart()
    sheet = phone.get(f"/sheet?who={who}").text
    assert "Raised on a &lt;b&gt;barge" in sheet
    assert "Trust nobody" in sheet
    assert "Trust nobody" not in all_that_is_read(others) + others.get(f"/sheet?who={who}").text
