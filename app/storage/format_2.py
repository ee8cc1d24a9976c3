"""From format 1 to 2: each purpose of a roll, and each decision, gets fields of its own, and events keep deeds.

This imports nothing of the games, and spells every name out, because it must go on working whatever becomes of them.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Request = tuple[str, Json]  # a purpose's key, and its detail

_SCHEMA = (
    "ALTER TABLE steps ADD voided TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE steps ADD about INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE steps ADD names TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE steps ADD story TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE events ADD story BLOB",
    "CREATE TABLE feed (id INTEGER PRIMARY KEY, time REAL NOT NULL, news TEXT NOT NULL, roll INTEGER NOT NULL,"
    " step INTEGER NOT NULL, form TEXT)",
    "CREATE INDEX feed_by_roll ON feed (roll, id)",
    "CREATE INDEX feed_by_step ON feed (step)",
)
_CIRCUMSTANCES = ("action", "dl", "helped", "tool", "more_dice", "conditions", "trivial")
_POOL = ("target", "difficulty", "speed", "damage", "depletion", "percentile")
# By purpose: what its `about` and `amount` are now called.
_ABOUT = {
    "attack": "style",
    "task": "task",
    "heal": "patient",
    "event": "event",
    "accident": "cause",
    "pastime": "pastime",
}
_AMOUNT = {"travel": "hours", "camp": "threat", "accident": "damage"}


def reshape(db: sqlite3.Connection, game: str) -> None:
    for statement in _SCHEMA:
        db.execute(statement)


def upgrade(game: str, table: Json) -> Json:
    def roll(old: Json | None) -> Json | None:
        return old and _roll(game, old)

    return table | {
        "state": _state(table["state"]),
        "roll": roll(table["roll"]),
        "last": roll(table["last"]),
        "queue": [roll(each) for each in table["queue"]],
        "sealed": [],
        "reserved": 0,
        "dismissed": [],
    }


def _state(state: Json) -> Json:
    new = dict(state)
    if "decisions" in state:
        new["decisions"] = {key: _decision(each) for key, each in state["decisions"].items()}
    if "opposed" in state:
        new["opposed"] = [_side(side) for side in state["opposed"]]
    if "fired" in state:
        new["fired"] = [dict(zip(("who", "item"), each.split(" ", 1), strict=True)) for each in state["fired"]]
    return new


def _decision(old: Json) -> Json:
    fields = {
        "friendly fire": {"who": old["who"]},
        "lose item": {"who": old["who"]},
        "find": {"who": old["who"], "item": old["what"], "may_reroll": bool(old["amount"])},
        "cancel damage": {"who": old["who"], "cause": old["what"], "damage": old["amount"]},
        "shortage": {"supply": old["what"], "survivors": old["amount"]},
        "event": {"proficiency": old["what"]},
    }
    return {"kind": old["kind"]} | fields[old["kind"]]


def _side(old: Json) -> Json:
    circumstances = _only(old["detail"], *_CIRCUMSTANCES) if old["who"] else None
    return _only(old, "who", "dice", "forced", "passed") | {"circumstances": circumstances}


def _roll(game: str, old: Json) -> Json:
    purpose, detail = _REQUESTS[game](old["purpose"], old["detail"])
    kept = {key: value for key, value in old.items() if key != "effects"}
    again = old["detail"].get("again", False)
    return kept | {"purpose": purpose, "detail": detail, "again": again, "claimed": again or old["pick"] is not None}


def _chronicles(purpose: str, old: Json) -> Request:
    if "action" in old:
        return _action_roll(purpose, old)
    if purpose == "dice":
        return ("d66" if "d66" in old else "living group" if "labels" in old else "d6"), {}
    if purpose == "table":
        return purpose, {"finder": None, "rerolled": False} | old
    return purpose, {key: value for key, value in old.items() if key != "d66"}


def _action_roll(purpose: str, old: Json) -> Request:
    detail = _only(old, *_CIRCUMSTANCES)
    if purpose == "dodge" and old["action"] == "cool":
        return "evade", detail
    if purpose == "dodge":
        return "disengage", detail | {"shoved": old["about"] or None}
    if purpose in _ABOUT:
        detail[_ABOUT[purpose]] = old["about"]
    if purpose in _AMOUNT:
        detail[_AMOUNT[purpose]] = old["amount"]
    if purpose == "attack":
        detail["targets"] = old["targets"]
    return purpose, detail


def _outbreak(purpose: str, old: Json) -> Request:
    if purpose == "tally":
        return _tally(old)
    if purpose == "damage":
        return purpose, _only(old, "target", "type", "dice", "item", "skill")
    if purpose == "save":
        return _save(old)
    return purpose, _only(old, *_POOL, "intent") if purpose == "check" else _only(old, *_POOL)


def _save(old: Json) -> Request:
    pool = _only(old, *_POOL)
    match old["about"]:
        case "":
            return "save", pool | _only(old, "against")
        case "opposed":
            return "opposed save", pool | _only(old, "against", "intent")
        case "injury":
            return "injury save", pool | {"injury": old["what"], "hp": old["amount"]}
        case "bite":
            return "bite save", pool | {"strain": old["against"], "viral": old["amount"], "needs": int(old["what"])}
    return f"{old['about']} save", pool


def _tally(old: Json) -> Request:
    detail = _only(old, "dice", "d3") | {"plus": old.get("plus", 0)}
    if old["to"] in ("strength", "perception", "empathy", "willpower"):
        return "attribute", detail | {"attribute": old["to"]}
    if old["to"] == "advance":
        detail |= _only(old, "skill", "tier", "supported", "rate")
    return old["to"], detail


def _board(purpose: str, old: Json) -> Request:
    if purpose == "molotov":
        return purpose, _only(old, "zone")
    return purpose, _only(old, "zone", "weapon", "melee", "first", "victim")


def _only(old: Json, *keys: str) -> Json:
    return {key: old[key] for key in keys}


_REQUESTS: dict[str, Callable[[str, Json], Request]] = {
    "chronicles": _chronicles,
    "outbreak": _outbreak,
    "board": _board,
}
