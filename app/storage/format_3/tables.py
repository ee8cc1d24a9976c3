"""One stored table, and the rolls in it. This imports nothing of the games, so it works whatever becomes of them."""

from typing import Any

from adrenatray.app.storage.format_3 import board

Json = dict[str, Any]


def upgrade(game: str, table: Json) -> Json:
    return _without(table, "results", "story", "calls", "reserved", "loose") | {
        "state": board.state(table["state"]) if game == "board" else table["state"],
        "roll": table["roll"] and roll(table["roll"]),
        "last": table["last"] and roll(table["last"]),
        "last_of": {},
        "queue": [roll(each) for each in table["queue"]],
        "sealed": [roll(each) for each in table["sealed"]],
        "tray": _tray(table),
        "groups": {key: _group(each) for key, each in table.get("calls", {}).items()},
        "banners": [_without(banner, "hints") for banner in table["banners"]],
        "lapsed": {},
        "recap_dismissed": 0,
    }


def roll(old: Json) -> Json:
    return finished(_without(old, "call", "has_tray", "picking")) | {"group": old.get("call", 0)}


def finished(old: Json) -> Json:
    """What a roll on the table and a roll in the log have in common."""
    offered = [{"key": "", "label": label} for label in old.get("offered", [])]
    return old | {"outcome": _outcome(old["outcome"]), "offered": offered}


def _outcome(old: Json | None) -> Json | None:
    if old is None:
        return None
    return _without(old, "kills") | {"feats": {"kills": old["kills"]} if old.get("kills") else {}}


def _tray(table: Json) -> Json:
    first = table["roll"]
    is_shared = first and first.get("call") and not first["secret"]
    holder = first["id"] if first and (first.get("has_tray") or not is_shared) else 0
    return {"holder": holder, "reserved_for": table["reserved"], "loose": table["loose"], "secret_dice": []}


def _group(old: Json) -> Json:
    return old | {"rolls": [each | {"outcome": _outcome(each["outcome"])} for each in old["rolls"]]}


def _without(old: Json, *keys: str) -> Json:
    return {key: value for key, value in old.items() if key not in keys}
