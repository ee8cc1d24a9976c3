"""What a command did to the stored state. The journal keeps these outcomes, so mending a rule rewrites no history."""

from typing import Any, NotRequired, TypedDict

Json = dict[str, Any]


class Change(TypedDict):
    path: list[str]
    was: NotRequired[Any]  # absent when the key is new
    now: NotRequired[Any]  # absent when it was removed


def diff(before: Json, after: Json, path: tuple[str, ...] = ()) -> list[Change]:
    if before is after:
        return []
    kept = [key for key in before if key in after]
    if path and not list(before)[: len(kept)] == list(after)[: len(kept)] == kept:
        return [{"path": list(path), "was": before, "now": after}]  # undo must restore the order of keys too
    changes: list[Change] = []
    for key in before | after:
        if key not in after:
            changes.append({"path": [*path, key], "was": before[key]})
        elif key not in before:
            changes.append({"path": [*path, key], "now": after[key]})
        elif isinstance(before[key], dict) and isinstance(after[key], dict):
            changes += diff(before[key], after[key], (*path, key))
        elif before[key] != after[key]:
            changes.append({"path": [*path, key], "was": before[key], "now": after[key]})
    return changes


def applied(state: Json, changes: list[Change]) -> Json:
    for change in changes:
        state = _with(state, change["path"], change)
    return state


def inverse(changes: list[Change]) -> list[Change]:
    flipped: list[Change] = []
    for change in changes:
        flipped.append({"path": change["path"]})
        if "now" in change:
            flipped[-1]["was"] = change["now"]
        if "was" in change:
            flipped[-1]["now"] = change["was"]
    return flipped


def _with(node: Json, path: list[str], change: Change) -> Json:
    key, *rest = path
    if rest:
        return node | {key: _with(node[key], rest, change)}
    return node | {key: change["now"]} if "now" in change else {name: node[name] for name in node if name != key}
