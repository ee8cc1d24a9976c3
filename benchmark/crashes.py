"""Kills the server outright at random moments of play."""

import random
import tempfile
import threading
import uuid
from collections.abc import Callable
from typing import Any

import httpx

from tests.rigs.forked import quickest_launch
from tests.rigs.server import Server, afresh

KILLS = 100
_DICE = {"dice": [{"kind": "ordinary", "face": face} for face in (6, 4, 2, 2)]}


def kill_at_random(times: int, chance: random.Random, launch: Callable[..., Any] = afresh) -> int:
    """Plays rolls of four commands each, and returns how many commands were acknowledged."""
    acknowledged = 0
    rolls = 0
    unanswered = None
    for life in range(times + 1):
        server = Server("serve", "--no-bluetooth", launch=launch)
        if not life:
            who = server.survivor("Ann")
        if unanswered:  # it may or may not have been stored: sent again, it must count once
            assert server.post(unanswered[0], once=unanswered[1], **unanswered[2]).is_success
            acknowledged = acknowledged + 1
            rolls = rolls + (unanswered[0] == "finish")
        _check(server, who, acknowledged, rolls)
        threading.Timer(chance.uniform(0.05, 0.5) * (life < times), server.process.kill).start()
        try:
            while True:
                unanswered = None
                roll = server.table["roll"]
                step = [
                    ("call_roll", {"who": who, "action": "spot"}),
                    ("throw", {"thrown": _DICE}),
                    None,
                    ("edit", {"who": who, "field": "xp", "value": rolls}),
                ]
                name, args = step[acknowledged % 4] or ("finish", {"roll": roll["id"], "choice": 0})
                unanswered = name, uuid.uuid4().hex, args
                assert server.post(name, once=unanswered[1], **args).is_success
                acknowledged = acknowledged + 1
                rolls = rolls + (name == "finish")
        except httpx.TransportError:
            server.stop()
    return acknowledged


def _check(server: Server, who: str, acknowledged: int, rolls: int) -> None:
    table: dict[str, Any] = server.table
    open_dice = table["roll"] and len(table["roll"]["dice"])
    assert open_dice == [None, 0, 4, None][acknowledged % 4], "the open roll did not resume where it was"
    assert (table["queue"], table["loose"]) == ([], []), "a step was doubled"
    assert len(server.gm.get("/api/rolls.csv").text.splitlines()) - 1 == rolls, "a roll was lost or doubled"
    assert table["state"]["survivors"][who]["xp"] == acknowledged // 4


def report() -> None:
    with tempfile.TemporaryDirectory() as compiled_templates:
        acknowledged = kill_at_random(KILLS, random.Random(0), quickest_launch(compiled_templates))
    print(f"{KILLS} kills: all {acknowledged} acknowledged steps were kept, each once")
