"""What format 3 changes in the board game's own state."""

from typing import Any

Json = dict[str, Any]


def state(old: Json) -> Json:
    return old | {"survivors": {who: _survivor(each) for who, each in old["survivors"].items()}}


def _survivor(old: Json) -> Json:
    return old | {"last_attack": _grip(old.get("last_attack", ""))}


def _grip(title: str) -> Json | None:
    """Format 2 kept the attack's title."""
    for ending, how in ((" ×2", "pair"), (" in melee", "melee")):
        if title.endswith(ending):
            return {"weapon": title.removesuffix(ending), "how": how}
    return {"weapon": title, "how": ""} if title else None
