"""What a journal holds, read without opening it as a campaign, and so without changing it."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

JOURNAL = "journal.sqlite"
DAMAGE = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError, zlib.error)
_CASTS = ("survivors", "cast", "characters")
_LAST_IN_ENGLISH = 2  # later formats keep a step's name as a message


@dataclass(frozen=True)
class Contents:
    key: str
    name: str
    game: str  # its key
    party: list[str]
    played: float | None
    last_step: str  # empty unless the journal keeps it in words


def read_contents(journal: Path) -> Contents | None:
    """None if it is missing or unreadable."""
    try:
        return _read(journal)
    except DAMAGE:
        return None


def _read(journal: Path) -> Contents:
    """With no log beside it, it is read as a plain file, which leaves nothing behind."""
    how = "mode=ro" if journal.with_name(f"{journal.name}-wal").exists() else "mode=ro&immutable=1"
    with closing(sqlite3.connect(f"{journal.resolve().as_uri()}?{how}", uri=True)) as db:
        db.execute("PRAGMA trusted_schema = OFF")
        rows = db.execute("SELECT key, value FROM facts WHERE key IN ('key', 'name', 'game', 'state')")
        facts = {key: json.loads(value) for key, value in rows}
        played = db.execute("SELECT time FROM steps ORDER BY id DESC LIMIT 1").fetchone()
        last_step = None
        if db.execute("PRAGMA user_version").fetchone()[0] <= _LAST_IN_ENGLISH:
            last_step = db.execute("SELECT name FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT 1").fetchone()
    state = facts["state"]["state"]
    return Contents(
        key=str(facts.get("key", facts["name"])),  # release 0.1 kept seats by the name
        name=str(facts["name"]),
        game=str(facts["game"]),
        party=[each["name"] for cast in _CASTS for each in state.get(cast, {}).values() if not each.get("opponent")],
        played=float(played[0]) if played else None,
        last_step=str(last_step[0]) if last_step else "",
    )
