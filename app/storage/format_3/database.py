"""Moves a journal's rows into the tables of format 3. Its events' changes have been upgraded already."""

import json
import sqlite3
import uuid

from adrenatray.app.storage import checksums, journal
from adrenatray.app.storage.format_3.entries import Retelling
from adrenatray.app.storage.packing import packed
from adrenatray.app.storage.timeline import Timeline
from adrenatray.core.history.past import News
from adrenatray.core.state.changes import diff

_OLD_TABLES = ("facts", "steps", "events", "feed")
_OLD_INDEXES = ("steps_by_status", "events_by_step", "feed_by_roll", "feed_by_step")
_COPIED = {
    "facts": "key, value",
    "events": "id, time, once, kind, step, command, changes",
    "steps": "id, time, name, about, spin, status",
    "feed": "id, time, news, roll",
}


def reshape(db: sqlite3.Connection, game: str) -> None:
    for index in _OLD_INDEXES:
        db.execute(f"DROP INDEX IF EXISTS {index}")
    for table in _OLD_TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in journal.SCHEMA:
        db.execute(statement)
    db.execute(f"UPDATE old_feed SET news = '{News.UNDONE}' WHERE form IS NULL")
    for table, columns in _COPIED.items():
        for values in db.execute(f"SELECT {columns} FROM old_{table}"):
            row = dict(zip(columns.split(", "), values, strict=True))
            if table == "steps":
                row["name"] = json.dumps(row["name"])
            checksums.insert(db, table, **row)
    Retelling(db, game).run()
    for table in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{table}")
    _note_the_last_rolls(db)


def _note_the_last_rolls(db: sqlite3.Connection) -> None:
    """Format 2 kept each character's last result, but not which roll that was."""
    (stored,) = db.execute("SELECT value FROM facts WHERE key = 'state'").fetchone()
    last_event, time = db.execute("SELECT coalesce(max(id), 0), coalesce(max(time), 0) FROM events").fetchone()
    checksums.insert(db, "facts", key="state_after", value=json.dumps(last_event))
    rolls = [entry.roll for entry in Timeline(db).with_rolls() if entry.roll]
    table = json.loads(stored)
    last_of = {roll.roller: roll.id for roll in rolls if roll.roller and not roll.secret}
    changes = packed(diff(table, table | {"last_of": last_of}))
    checksums.insert(db, "events", time=time, once=uuid.uuid4().hex, kind="aside", step=0, command="", changes=changes)
