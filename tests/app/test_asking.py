"""Another program asks for dice, from a page of its own."""

import time
from contextlib import ExitStack, closing

import pytest

from adrenatray.app.games import GAMES
from adrenatray.web.pages import play
from tests.rigs.following import listening
from tests.rigs.online import OnlineTable

ORIGIN = {"origin": "http://127.0.0.1:30000"}
ALLOW = "access-control-allow-origin"


@pytest.fixture
def open_table(own_data):
    with ExitStack() as stack:
        yield lambda game: stack.enter_context(closing(OnlineTable(own_data, game)))


@pytest.fixture
def table(open_table):
    return open_table("free")


def foreign_page(table, key=None):
    client = table.client()
    client.headers.update(ORIGIN)
    client.params = {"key": key} if key else {}
    return client


def ask(program, ref, **more):
    return program.post("/api/requests", json={"ref": ref, "dice": {"d6": 2}} | more)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_answers_and_shows_a_request(open_table, game):
    table = open_table(game)
    program = foreign_page(table, table.let_programs_ask())
    with listening(program) as events:
        roll = ask(program, "a1", title="Stealth", name="Zed").json()["roll"]
        for page in ("/", "/table"):
            assert "Zed&#39;s Stealth" in table.page(page)
        d6 = next(key for key, kind in GAMES[game].kinds.items() if kind.shape == "d6")
        table.throw(**{d6: [6, 1]})
        _, event = next(events)
    assert (event["id"], event["roll"]["ref"], event["roll"]["result"]) == (roll, "a1", "6, 1")
    assert program.get("/api/requests/a1").json()["event"] == event
    for page in ("/", "/table", "/history", "/recap", "/overlay"):
        assert table.gm.get(page).status_code == 200


def test_a_die_that_the_game_lacks_is_refused_with_the_way_out(open_table):
    refusal = ask(open_table("chronicles").gm, "a1", dice={"d20": 1})
    assert refusal.status_code == 409
    assert refusal.json()["error"].endswith("is played without a d20. Open a campaign of Any game to throw one")


def test_requests_queue_and_hold_through_a_retry_a_restart_a_mend_and_a_secret(table):
    table.do("create_character", name="Ann")
    program = foreign_page(table, table.let_programs_ask())
    first = ask(program, "first", dice={"d100": 1, "d4": 1}, name=" ann").json()["roll"]
    ask(program, "regretted")
    ask(program, "last", dice={"d10": 1})
    assert table.table["roll"]["who"] == "c1"
    assert program.delete("/api/requests/regretted").json()["withdrawn"]
    assert not program.delete("/api/requests/regretted").json()["withdrawn"]
    table.restart()
    assert ask(program, "first").json() == {"ok": True, "roll": first, "event": None}
    assert program.get("/api/requests").json()["waiting"] == ["first", "last"]

    def result(ref):
        return program.get(f"/api/requests/{ref}").json()["event"]["roll"]["result"]

    table.throw(d100=[0], d10=[0], d4=[3])
    table.throw(d10=[0])
    assert (result("first"), result("last")) == ("3, 100", "10")
    table.do("correct", roll=first, index=0, face=2)
    assert (result("first"), result("last")) == ("2, 100", "10")
    assert ask(program, "first").json()["roll"] == first
    assert program.get("/api/requests").json()["waiting"] == []
    table.do("hide", roll=first, secret=True)
    assert program.get("/api/requests/first").status_code == 404


def test_bad_requests_say_why(table):
    reasons = {
        "only one d100": {"dice": {"d100": 1, "d10": 1}},
        "at most 60": {"dice": {"d6": 60, "d8": 1}},
        "d20": {"dice": {"d7": 1}},
        "dice": {"dice": {}},
        "ref": {"ref": "a/b"},
    }
    for reason, request in reasons.items():
        refusal = table.gm.post("/api/requests", json={"ref": "a1", "dice": {"d6": 1}} | request)
        assert refusal.status_code == 400
        assert reason in refusal.json()["error"].lower()


def test_a_foreign_page_gets_only_what_its_key_opens_even_while_phones_are_off(table):
    routes = ["GET /api/events", "GET /api/events/pictures/1", "GET /api/requests", "DELETE /api/requests/a1"]
    routes += ["GET /api/state", "POST /api/commands", "POST /api/asking", "GET /api/health", "GET /", "GET /overlay"]

    def opened_by(key):
        client = foreign_page(table, key)
        client.cookies = table.gm.cookies
        opened = []
        for route in routes:
            with client.stream(*route.split()) as answer:
                if answer.status_code != 403:
                    assert answer.headers[ALLOW] == "*"
                    assert answer.headers["cross-origin-resource-policy"] == "cross-origin"
                    opened.append(route)
        return opened

    assert opened_by(None) == []
    asking = table.let_programs_ask()
    assert opened_by("wrong") == opened_by(table.keys.gm) == opened_by(table.keys.player) == []
    assert opened_by(table.keys.feed) == routes[:2]
    assert opened_by(asking) == routes[:4]
    assert foreign_page(table, asking).options("/api/requests").status_code == 204
    assert ALLOW not in foreign_page(table).options("/api/requests").headers

    with listening(foreign_page(table, asking)) as events:
        table.gm.post("/api/revoke", json={"what": "asking"})
        assert list(events) == []
    renewed = table.let_programs_ask()
    assert (opened_by(asking), opened_by(renewed)) == ([], routes[:4])
    table.gm.post("/api/asking", json={"on": False})
    assert opened_by(renewed) == []


def test_a_listener_resumes_by_a_query_parameter_unless_it_sends_the_header(table):
    rolls = [table.throw(d20=[face]) for face in (1, 2, 3)]
    with listening(table.gm, after="0") as events:
        places = [next(events)[0] for _ in rolls]
    with listening(table.gm, after=places[0]) as events:
        assert next(events)[1]["id"] == rolls[1]
    with listening(table.gm, places[1], after=places[0]) as events:
        assert next(events)[1]["id"] == rolls[2]


def test_commands_return_the_rolls_that_they_open(table):
    for name in ("Ann", "Bo"):
        assert table.post("create_character", name=name).json() == {"ok": True}
    claimed = table.post("roll", once="twice", who="c1", notation="d20").json()
    assert claimed["roll"] == table.table["roll"]["id"]
    table.throw(d20=[4])
    assert table.post("roll", once="twice", who="c1", notation="d20").json() == claimed
    called = table.post("roll_for_everyone", notation="d6").json()
    assert called["rolls"] == [roll["id"] for roll in (table.table["roll"], *table.table["queue"])]


def test_the_overlay_brings_back_no_old_roll(table, monkeypatch):
    def shown_after(seconds):
        later = time.time() + seconds
        monkeypatch.setattr(play, "time", type("Clock", (), {"time": lambda: later}))
        return ['id="roller"' in table.page(page) for page in ("/overlay", "/overlay?show=always")]

    table.throw(d20=[17])
    assert shown_after(-10) == [True, True]
    assert shown_after(13) == [False, True]
    assert shown_after(7 * 3600) == [False, False]
