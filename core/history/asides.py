"""What happens beside the game: a banner dismissed, a stray throw, a dial moved over its answers.

None of it is a step, so Undo leaves it as it is, and it does not end Redo.
"""

from adrenatray.core.state.changes import Change, Json, applied

_NEVER_TAKEN_BACK = ("serial", "cursors", "dismissed", "reserved")
_ASIDE = (*_NEVER_TAKEN_BACK, "banners", "loose")


def are_aside(changes: list[Change]) -> bool:
    return all(change["path"][0] in _ASIDE for change in changes)


def turned(stored: Json, changes: list[Change]) -> Json:
    """The table after an Undo or a Redo that makes these changes."""
    for change in changes:
        field = change["path"][0]
        has_newer_throw = field == "loose" and stored["loose"] != change.get("was")
        if field not in _NEVER_TAKEN_BACK and not has_newer_throw:
            stored = applied(stored, [change])
    return stored | {"banners": [each for each in stored["banners"] if each["id"] not in stored["dismissed"]]}
