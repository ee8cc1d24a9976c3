"""Brings a journal of an older format up to date, one format at a time.

A migration says how one stored table becomes the next format's. The undo history follows from that: every past state
is rebuilt and upgraded, and the differences between them are taken afresh. Then it reshapes the database.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable
from functools import partial
from itertools import count

from adrenatray.app.storage import format_2
from adrenatray.app.storage.format_3 import database, tables
from adrenatray.app.storage.journal import FORMAT, Damaged, Journal, copy_journal
from adrenatray.app.storage.packing import packed, unpacked
from adrenatray.core.state.changes import Json, applied, diff
from adrenatray.core.text.message import worded

Upgrade = Callable[[str, Json], Json]  # of a game's key and a table, which it must leave as it is
UPGRADES: dict[int, Upgrade] = {2: format_2.upgrade, 3: tables.upgrade}  # both by the format they lead to
_RESHAPES = {2: format_2.reshape, 3: database.reshape}
BACKUPS = "upgrades"


def bring_up_to_date(journal: Journal) -> None:
    game = journal.fact("game")
    if journal.format < FORMAT:
        _back_up(journal)
    for number in range(journal.format + 1, FORMAT + 1):
        try:
            with journal.becoming(number) as db:
                _upgrade_every_table(db, journal, partial(UPGRADES[number], game))
                _RESHAPES[number](db, game)
        except (LookupError, TypeError, ValueError, AttributeError, zlib.error) as error:
            raise Damaged(worded("its history cannot be upgraded to format {number}", number=number)) from error


def upgraded(game: str, stored_format: int, table: Json) -> Json:
    """One table, as the present format would have it."""
    for number in range(stored_format + 1, FORMAT + 1):
        table = UPGRADES[number](game, table)
    return table


def _upgrade_every_table(db: sqlite3.Connection, journal: Journal, upgrade: Callable[[Json], Json]) -> None:
    old = journal.fact("start")
    start = new = upgrade(old)
    for event, changes in db.execute("SELECT id, changes FROM events ORDER BY id").fetchall():
        old = applied(old, unpacked(changes))
        before = new
        new = upgrade(old)
        db.execute("UPDATE events SET changes = ? WHERE id = ?", (packed(diff(before, new)), event))
    for key, table in (("start", start), ("state", upgrade(journal.state))):
        db.execute("UPDATE facts SET value = ? WHERE key = ?", (json.dumps(table), key))


def _back_up(journal: Journal) -> None:
    """Apart from the automatic backups, so that it never makes way for them, or for another of its kind."""
    folder = journal.path.parent / BACKUPS
    folder.mkdir(exist_ok=True)
    draft = folder / "draft"
    draft.unlink(missing_ok=True)
    copy_journal(journal.path, draft)
    names = (f"format-{journal.format}{f'-{number}' if number > 1 else ''}.sqlite" for number in count(1))
    draft.replace(next(folder / name for name in names if not (folder / name).exists()))
