"""What happens beside the game: a banner dismissed, a stray throw, a dial moved over its answers.

None of it is a step, so Undo leaves it as it is, and it does not end Redo.
"""

from adrenatray.core.state.changes import Change, Json, applied

_LOOSE = ("tray", "loose")
_NEVER_TAKEN_BACK = (
    ("serial",),
    ("cursors",),
    ("dialling",),
    ("dismissed",),
    ("recap_dismissed",),
    ("tray", "reserved_for"),
    ("tray", "secret_dice"),
    ("tray", "last_number"),
)
_ASIDE = (*_NEVER_TAKEN_BACK, ("banners",), _LOOSE)


def are_aside(changes: list[Change]) -> bool:
    return all(_is_within(change, *_ASIDE) for change in changes)


def turned(stored: Json, changes: list[Change]) -> Json:
    """The table after an Undo or a Redo that makes these changes."""
    for change in changes:
        has_newer_throw = _is_within(change, _LOOSE) and stored["tray"]["loose"] != change.get("was")
        if not (has_newer_throw or _is_within(change, *_NEVER_TAKEN_BACK)):
            stored = applied(stored, [change])
    return stored | {"banners": [each for each in stored["banners"] if each["id"] not in stored["dismissed"]]}


def _is_within(change: Change, *paths: tuple[str, ...]) -> bool:
    return any(tuple(change["path"][: len(path)]) == path for path in paths)
