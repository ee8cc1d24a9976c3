"""Two tables that differ only in their secret dice send the same bytes to everyone but the GM, on every route."""

import math
import re
from collections import defaultdict
from contextlib import closing
from itertools import takewhile

import pytest

from tests.acceptance.test_access import ALLOWED
from tests.rigs.following import listening
from tests.rigs.in_process import InProcess

_FEED = "/api/events"
_PATHS = [  # another test holds that list to every route that there is
    path
    for (method, path), roles in ALLOWED.items()
    if method == "GET" and path != _FEED and roles and "stranger" not in roles
]


class Watched:
    """A table, and all that it would send a player, a display and a listener."""

    def __init__(self, data, face):
        self.server = server = InProcess(data)
        self.face = face
        self.who = server.survivor("Ann")
        keys = server.keys
        self.clients = [server.client(f"/join/{key}") for key in (keys.player, keys.display, keys.feed)]
        self.clients[0].post("/api/seat", json={"who": self.who}).raise_for_status()
        self.roll = 0

    def close(self):
        self.server.close()

    def throw(self, face, secret):
        self.server.do("call_roll", who="all", action="spot", secret=secret)
        roll = self.server.table["roll"]
        dice = [{"kind": kind, "face": face} for kind, count in roll["wanted"].items() for _ in range(count)]
        self.server.do("throw", roll=roll["id"], thrown={"dice": dice})
        return roll["id"]

    def answers(self):
        query = {"who": self.who}
        parts = defaultdict(lambda: "1", who=self.who, roll=self.roll, name="whole", key="m1")
        paths = [path.format_map(parts) for path in _PATHS]
        got = {(at, path): client.get(path, params=query) for at, client in enumerate(self.clients) for path in paths}
        return {asked: (answer.status_code, self._anywhere(answer.text)) for asked, answer in got.items()}

    def catch_up(self, until):
        with listening(self.clients[-1], "0") as events:
            before = takewhile(lambda each: each[1]["id"] != until, events)
            return [(place.partition("-")[2], event | {"time": None}) for place, event in before]

    def _anywhere(self, text):
        """Without what differs between any two tables: the time of day, also along a chart, and the address."""
        text = re.sub(r'points="[^"]*"', lambda line: re.sub(r"[\d.]+,", "", line[0]), text)
        return re.sub(r"\b\d\d:\d\d\b", "", text.replace(f":{self.server.port}", ""))


@pytest.fixture
def tables(tmp_path, monkeypatch):
    # A result could otherwise grow old between one table's answer and the other's.
    monkeypatch.setattr("adrenatray.web.pages.play._OVERLAY_SHOWN_S", math.inf)
    monkeypatch.setattr("adrenatray.web.listening._STALE_S", math.inf)
    with closing(Watched(tmp_path / "lucky", 6)) as lucky, closing(Watched(tmp_path / "unlucky", 1)) as unlucky:
        yield lucky, unlucky


def differences(tables):
    lucky, unlucky = (table.answers() for table in tables)
    return [asked for asked in lucky if lucky[asked] != unlucky[asked]]


def test_no_route_tells_what_secret_dice_show(tables):
    def at_both(command, **args):
        for table in tables:
            table.server.do(command, **({"roll": table.roll} if command != "undo" else {}), **args)

    for table in tables:
        table.throw(2, secret=False)
        table.roll = table.throw(table.face, secret=True)
    assert differences(tables) == []
    at_both("finish")
    assert differences(tables) == []

    at_both("hide", secret=False)
    assert (0, "/table") in differences(tables)
    at_both("undo")
    assert differences(tables) == []

    at_both("hide", secret=False)
    at_both("hide", secret=True)
    assert differences(tables) == []
    lucky, unlucky = (table.catch_up(until=table.throw(2, secret=False)) for table in tables)
    assert lucky
    assert lucky == unlucky
