"""A bad evening: crashes, full disks, strangers and hostile names."""

import asyncio
import contextlib
import io
import json
import random
import socket
import sqlite3
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from adrenatray.app.games import GAMES
from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage import migrations
from adrenatray.app.storage.journal import FORMAT
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.firmware_bridge.hub import Wire
from adrenatray.hardware.firmware.link import frame
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.web.access import Access
from adrenatray.web.pages import PAGES
from adrenatray.web.site import make_site
from benchmark.crashes import kill_at_random
from tests.acceptance.test_upgrades import FIRST_GAMES
from tests.app.test_journal import new_campaign
from tests.conftest import ROOT, missing
from tests.rigs.server import adrenatray, afresh, until
from tests.rigs.staging import shown, still_of, white
from tests.rigs.too_much import check_refusals, huge_campaign

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture
def in_process(own_data):
    """Runs a coroutine against the demo's host, for faults that must be planted inside it."""

    async def eventually(condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.02)

    async def hosting(play):
        current = OpenCampaign(own_data, SettingsFile(own_data), new_campaign(own_data / "inner"))
        host = TableHost(current, None, [], None, demo=True)
        host.site, running = make_site(host, Access(host, None), server=None), asyncio.create_task(host.run())
        await host.started.wait()
        try:
            return await play(host, eventually)
        finally:
            running.cancel()

    before = set(threading.enumerate())
    with ThreadPoolExecutor(1) as pool:  # Playwright keeps an event loop on this thread
        yield lambda play: pool.submit(asyncio.run, hosting(play)).result()
    until(lambda: set(threading.enumerate()) <= before)  # one left inside OpenCV aborts the exit


def journal_of(data):
    return next(data.glob("campaigns/*/journal.sqlite"))


def live(server, page="gm", client=None, **more):
    cookies = "; ".join(f"{name}={value}" for name, value in (client or server.gm).cookies.items())
    headers = {"Cookie": cookies} if cookies else {}
    return connect(f"ws://127.0.0.1:{server.port}/api/live?page={page}", additional_headers=headers, proxy=None, **more)


def refusal(*args):
    done = adrenatray("serve", "--no-browser", *args)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    return done.stderr


# Faults


def test_killed_outright_it_keeps_every_acknowledged_step_once():
    assert kill_at_random(times=2, chance=random.Random(1)) > 2  # the benchmark does it 100 times


def test_a_full_disk_is_announced_and_harms_nothing(start, own_data):
    if sys.platform != "linux":
        missing("limiting another process's file size needs Linux")
    import resource

    server = start("serve")
    who = server.survivor("Ann")
    until(lambda: list(own_data.glob("campaigns/*/backups/*.sqlite")))
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, resource.RLIM_INFINITY))
    response = server.post("set_gauge", who=who, value=5)
    assert (response.status_code, server.state["survivors"][who]["adrenaline"]) == (507, 0)
    assert "The disk is full or read-only" in server.gm.get("/").text
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    server.do("set_gauge", who=who, value=6)
    assert "The disk is full" not in server.gm.get("/").text
    server.stop()
    assert start("serve").state["survivors"][who]["adrenaline"] == 6


def test_a_data_folder_that_cannot_be_written_is_named(own_data):
    own_data.write_text("a file where the folder should be")
    assert str(own_data) in refusal("--port", 0)


def test_a_second_server_a_used_port_and_a_newer_campaign_are_each_refused(start, own_data):
    server = start("serve")
    assert "open in another Adrenatray" in refusal("--port", 0)
    assert f"Port {server.port} is in use" in refusal("--port", server.port)
    server.stop()
    with contextlib.closing(sqlite3.connect(journal_of(own_data))) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer Adrenatray" in refusal("--port", 0)


def test_two_people_finish_one_roll_and_a_request_is_retried(start):
    server = start("serve")
    who = server.survivor("Ann")
    server.do("call_roll", who=who, action="spot")
    roll = server.table["roll"]["id"]
    server.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 4}] * 4})
    with ThreadPoolExecutor(8) as pool:
        finished = list(pool.map(lambda _: server.post("finish", roll=roll, choice=2).status_code, range(8)))
        retried = list(pool.map(lambda _: server.post("boost", once="the-same").status_code, range(8)))
    sheet = server.state["survivors"][who]
    assert (sorted(finished), retried, sheet["stress"], sheet["adrenaline"]) == ([200] + [409] * 7, [200] * 8, 2, 7)


def test_a_stalled_browser_holds_up_nobody(start):
    server = start("serve")
    who, *_ = [server.survivor(f"Survivor {number}") for number in range(8)]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    with live(server, sock=narrow, max_queue=1, close_timeout=0.1), live(server) as awake:
        for value in range(1, 91):  # about 10 MB, more than the system will buffer
            server.do("set_gauge", who=who, value=value)
            while f"Adrenaline to {value}<" not in awake.recv(5):
                pass
    assert server.state["survivors"][who]["adrenaline"] == 90


def test_play_goes_on_when_the_camera_or_a_dial_throws(in_process):
    class Broken:
        name, live, tries = "Broken", True, 0

        def frames(self, busy, stop):
            self.tries += 1
            raise ZeroDivisionError

    async def play(host, eventually):
        host.camera.start(camera := Broken())
        bad = Wire("USB", "bad", lambda data: 1 / 0, lambda: None)
        host.dials.hub.receive(bad, frame(b"@", "hello", 1, "bad", "pico", "b", "-"))
        await eventually(lambda: camera.tries > 1 and host.demo.status().dials[0].title == "Yuka")
        await host.command("turn", "demo.dial", {"who": "s1", "act": "turn", "clicks": 1})
        await eventually(lambda: host.table.state.survivors["s1"].adrenaline == 6)
        return str(host.camera_status().problem), host.dials.hub.linked("bad")

    assert in_process(play) == ("The camera failed (ZeroDivisionError)", False)


def test_ctrl_c_stops_it_cleanly_and_frees_the_ports(start, boards, tmp_path):
    board = boards(1, port=tmp_path / "port")
    for args in (["serve", "--dial-port", board.cable.path], ["demo"]):
        server = start(*args, launch=afresh)
        if "--dial-port" in args:
            until(lambda: board.shown[0] == "Whose dial?")
        with live(server, close_timeout=0.1) as browser:
            browser.recv(5)
            server.stop()
        assert server.process.returncode == 0
        assert server.errors == ""
        socket.create_server(("127.0.0.1", server.port)).close()


@pytest.mark.parametrize("key", FIRST_GAMES)
def test_a_campaign_of_format_1_opens_whole(own_data, key):
    shelf = Shelf(own_data)
    campaign = shelf.open(shelf.adopt(FIXTURES / f"{key}-1.adrenatray"))
    expected = json.loads((FIXTURES / f"{key}-1.json").read_text("utf-8"))
    expected["table"] = migrations.upgraded(key, 1, expected["table"])
    assert campaign.journal.replay() == expected["table"]
    assert campaign.table == campaign.game.load(expected["table"])
    assert [str(step.name) for step in reversed(campaign.journal.steps(-1))] == expected["steps"]
    for number in range(len(expected["steps"])):
        campaign.undo(f"undo {number}")
    assert campaign.gauges == {}


def test_a_dice_set_of_format_1_opens_whole():
    dice_set, dice = DiceSet(path=FIXTURES / "dice-set-1.json"), white(1, 6, 6)
    reading = Reader(dice_set).read(still_of(dice))
    assert (len(dice_set.examples), shown(reading.dice), reading.sure) == (4, shown(dice), True)


# Access

GM = {"gm"}
PLAYING = GM | {"player"}
SEATED = PLAYING | {"display"}
INVITED = SEATED | {"feed"}
EVERYONE = INVITED | {"stranger"}
ALLOWED = {
    ("GET", "/static"): EVERYONE,
    ("GET", "/manual"): EVERYONE,
    ("GET", "/manual/{name}"): EVERYONE,
    ("GET", "/manual/pictures"): EVERYONE,
    ("GET", "/hardware"): EVERYONE,
    ("GET", "/foundry/adrenatray.zip"): EVERYONE,
    ("GET", "/core/{name:path}"): EVERYONE,
    ("GET", "/api/health"): EVERYONE,
    ("GET", "/join/{link}"): set(),  # with a wrong link
    ("POST", "/join"): EVERYONE,  # on the table's own computer, as these all are
    ("GET", "/tv"): EVERYONE,
    ("GET", "/overlay"): INVITED,
    ("GET", "/api/events"): INVITED,
    ("GET", "/api/events/pictures/{roll}"): INVITED,
    ("GET", "/api/requests"): GM,  # and the link that asks for dice, which has no role
    ("POST", "/api/requests"): GM,
    ("GET", "/api/requests/{ref}"): GM,
    ("DELETE", "/api/requests/{ref}"): GM,
    ("POST", "/api/asking"): GM,
    ("GET", "/"): INVITED,  # all but the GM are sent to their own page
    ("GET", "/table"): SEATED,
    ("GET", "/phone"): PLAYING,
    ("GET", "/notes"): PLAYING,
    ("GET", "/recap"): PLAYING,
    ("GET", "/history"): PLAYING,
    ("GET", "/api/missions/{key}"): GM,
    ("POST", "/api/missions"): GM,
    ("GET", "/api/album/{name}"): GM,  # for one that has not been shown
    ("POST", "/api/album"): GM,
    ("POST", "/api/diary"): GM,  # for another's character
    ("POST", "/api/language"): PLAYING,
    ("POST", "/api/seat"): {"player"},
    ("POST", "/api/characters"): {"player"},
    ("POST", "/api/portrait"): GM,  # for another's character
    ("GET", "/api/portraits/{who}"): SEATED,
    ("GET", "/api/live-tray"): SEATED,
    **dict.fromkeys(
        [
            ("GET", f"/{page}")
            for page in (
                "sheet",
                "camera",
                "devices",
                "dice",
                "phones",
                "online",
                "rules",
                "language",
                "campaigns",
                "help",
                "missions",
            )
        ],
        GM,
    ),
    **dict.fromkeys(
        [("GET", f"/api/{path}") for path in ("state", "pictures/{name}", "characters/{who}", "rolls.csv", "campaign")],
        GM,
    ),
    **dict.fromkeys([("POST", f"/api/{path}") for path in ("commands", "revoke", "photo", "campaign")], GM),
    **dict.fromkeys([("POST", f"/api/{path}") for path in ("phones", "demo", "micropython", "stop", "tv")], GM),
}


@pytest.fixture
def lan(start, own_data):
    server = start("serve", "--lan")
    server.ann, server.bo = server.survivor("Ann"), server.survivor("Bo")
    server.keys = json.loads((own_data / "access.json").read_text())
    server.clients = {role: server.client(f"/join/{server.keys[role]}") for role in sorted(INVITED)}
    server.clients["stranger"] = server.client()
    server.clients["player"].post("/api/seat", json={"who": server.ann}).raise_for_status()
    return server


def test_every_route_against_every_role(lan, in_process):
    async def list_routes(host, _):
        return [context.original_route for context in iter_route_contexts(host.site.routes)]

    routes = in_process(list_routes)
    assert [route.path for route in routes if isinstance(route, WebSocketRoute)] == ["/api/live"]
    listed = {
        (method, route.path)
        for route in routes
        if not isinstance(route, WebSocketRoute)
        for method in (["GET"] if isinstance(route, Mount) else route.methods)
    }
    body = {
        "id": "1",
        "name": "set_gauge",
        "args": {"who": lan.bo, "value": 1},
        "who": lan.bo,
        "what": "nothing",
        "field": "notes",
        "value": "",
        "take": False,
    }
    found, gm_last = {}, sorted(lan.clients.items(), key=lambda each: each[0] == "gm")
    for method, path in sorted(listed, key=lambda route: route[1] == "/api/stop"):
        url = (
            path.replace(":path", "")
            .format(link="wrong", name="tray", key="m1", who=lan.bo, roll=1, ref="r1")
            .replace("/static", "/static/page.js")
        )
        statuses = {}
        for role, client in gm_last:
            cookies = httpx.Cookies(client.cookies)
            with client.stream(method, url, params={"who": lan.bo}, json=body) as reply:
                statuses[role] = reply.status_code
            client.cookies = cookies if role != "gm" else client.cookies
        assert max(statuses.values()) < 500
        found[method, path] = {role for role, status in statuses.items() if status != 403}
    assert found == ALLOWED


def test_every_live_page_against_every_role(lan):
    for page in PAGES:
        let_in = set()
        for role, client in lan.clients.items():
            with live(lan, f"{page}&who={lan.bo}", client) as stream, contextlib.suppress(ConnectionClosed):
                stream.recv(10)
                let_in.add(role)
        assert let_in == (GM if page == "gm" else ALLOWED["GET", f"/{page}"]), page


def test_a_player_acts_only_for_their_own(lan):
    player = lan.clients["player"]
    lan.do("call_roll", who=lan.bo, action="spot")
    roll = lan.table["roll"]["id"]
    controls = ["undo", "redo", "virtual_throw", "camera.choose", "dials.give", "campaign.open"]
    statuses = {
        lan.post(name, player, who=lan.bo, roll=roll).status_code
        for name in [*GAMES["chronicles"].commands.all, *controls]
    }
    assert statuses == {403}
    assert lan.post("set_gauge", player, who=lan.ann, value=3).status_code == 200
    assert lan.post("remove_survivor", player, who=lan.ann).status_code == 403
    assert lan.client(f"/join/{lan.keys['player']}").post("/api/seat", json={"who": lan.ann}).status_code == 409


def test_foreign_hosts_and_origins_are_refused(start):
    server = start("serve")
    for headers in (
        {"Host": "table.example"},
        {"Origin": "http://table.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ):
        assert server.gm.get("/api/state", headers=headers).status_code == 403
    with pytest.raises(InvalidStatus):
        live(server, origin="http://table.example")


def test_links_can_be_revoked_and_stay_out_of_logs_and_exports(lan):
    with live(lan, "phone", lan.clients["player"]) as phone:
        phone.recv(5)
        for role in ("player", "display", "gm"):
            lan.gm.post("/api/revoke", json={"what": role}).raise_for_status()
            assert (
                lan.clients[role].get("/table").status_code
                == lan.client().get(f"/join/{lan.keys[role]}").status_code
                == 403
            )
        with pytest.raises(ConnectionClosed):
            phone.recv(5)
    exported = zipfile.ZipFile(io.BytesIO(lan.gm.get("/api/campaign").content)).read("journal.sqlite").decode("latin-1")
    secrets = [lan.keys[role] for role in ("player", "display", "gm")] + list(lan.gm.cookies.values())
    assert [secret for secret in secrets if secret in exported + lan.errors] == []


def test_hostile_names_stay_text(start, browse):
    server = start("serve")
    names = ["<script>window.hit=1</script>", "\"'><img src=x onerror=window.hit=1>", "=SUM(A1)", "two\r\nlines"]
    for name in names:
        who = server.survivor(name)
        server.do("add_condition", who=who, name=name)
        server.do("add_item", who=who, name=name)
        server.do("define", part="enemies", name=name, entry={"speed": 1, "strength": 1})
        server.do("add_enemies", enemy=name)
        server.do("call_roll", who=who, action="spot", dl=6)
        assert "\n" not in server.gm.get(f"/api/characters/{who}").headers["content-disposition"]
    page = browse(server.url)
    expect(page.locator("#cast h2 a")).to_have_text([*names[:3], "two lines"])
    for name in PAGES:
        page.goto(f"{server.url}/{name.replace('gm', '')}?who={next(iter(server.state['survivors']))}")
        assert page.locator("main script, main img[src=x]").count() == 0
    rows = server.gm.get("/api/rolls.csv").text.splitlines()
    assert (len(rows), rows[3].split(",")[1]) == (5, "'=SUM(A1)")


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_campaigns_are_exchanged_and_an_import_stays_in_its_folder(start, own_data, tmp_path):
    server = start("serve", "--campaign", "Friday/../Night")
    server.survivor("Ann")
    exported, before = server.gm.get("/api/campaign").content, server.table
    journal = zipfile.ZipFile(io.BytesIO(exported)).read("journal.sqlite")
    chance, bad = random.Random(1), [b"", b"not a zip", exported[:-40], zipped(**{"journal.sqlite": b"junk"})]
    bad += [
        zipped(**{"journal.sqlite": journal, name: b"x"})
        for name in ("../../out.txt", "pictures/../../out.txt", f"{tmp_path}/out.txt")
    ]
    assert [server.gm.post("/api/campaign", content=data).status_code for data in bad] == [400] * len(bad)
    assert (list(tmp_path.rglob("out.txt")), [each.folder.name for each in Shelf(own_data).campaigns()]) == (
        [],
        ["friday-night"],
    )

    server.gm.post("/api/campaign", content=exported).raise_for_status()
    server.do("campaign.create", name="Other", game="board")
    server.do("campaign.open", name="Friday/../Night 2")
    assert server.table == before
    for _ in range(60):
        spoiled = bytearray(chance.choice([journal, exported]))
        for _ in range(chance.choice([1, 8, 200])):
            spoiled[chance.randrange(len(spoiled))] = chance.randrange(256)
        data = zipped(**{"journal.sqlite": spoiled}) if len(spoiled) == len(journal) else bytes(spoiled)
        assert server.gm.post("/api/campaign", content=data).status_code in (200, 400)


# Input


def test_input_past_its_limit_is_refused(start):
    check_refusals(start("serve"), huge_campaign())


def test_mangled_character_and_data_files_never_crash(start):
    server, chance = start("serve"), random.Random(2)
    for key in GAMES:
        server.do("campaign.create", name=key, game=key)
        for name, args in GAMES[key].demo:
            server.do(name, **args)
        who = server.characters[0]
        files = {
            "import_character": server.gm.get(f"/api/characters/{who}").text.replace('name = "', 'name = "New ', 1)
        }
        if "import_library" in GAMES[key].commands.all:
            data = "systems/dnd5e.toml" if key == "free" else "library.toml"
            files["import_library"] = (ROOT / "core" / key / data).read_text("utf-8")
        for command, text in files.items():
            server.do(command, text=text)
            for _ in range(40):
                lines = text.splitlines()
                at = chance.randrange(len(lines))
                lines[at] = chance.choice(
                    ["", lines[at].partition("=")[0] + chance.choice(["= 5", '= "x"', "= [[1]]", "= {a = 1}", "= -9"])]
                )
                assert server.post(command, text="\n".join(lines)).status_code in (200, 400, 409)
        assert server.gm.get("/").status_code == 200


def test_a_settings_file_as_people_save_it(start, own_data):
    own_data.mkdir()
    (own_data / "settings.toml").write_bytes(
        "Picture_Megabytes = 7\r\n[Tray]\r\nCamera = 'Caméra'\r\n".encode("utf-8-sig")
    )
    server = start("serve")
    assert until(lambda: "Caméra is unplugged" in server.gm.get("/").text)
    server.stop()
    for content, cause in (
        (b"picture_megabytes = 'lots'", "picture megabytes"),
        ("campaign = 'é'".encode("cp1252"), "UTF-8"),
    ):
        (own_data / "settings.toml").write_bytes(content)
        assert cause in refusal("--port", 0)
