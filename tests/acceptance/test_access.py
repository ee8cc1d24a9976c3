"""Who may reach each route and each page."""

import contextlib
import io
import json
import zipfile

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount, WebSocketRoute
from websockets.exceptions import ConnectionClosed, InvalidStatus

from adrenatray.app.games import GAMES
from adrenatray.web.pages import PAGES
from tests.rigs.following import live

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
    async def list_routes(host):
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
