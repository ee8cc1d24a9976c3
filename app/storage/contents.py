"""What a journal holds, read without opening it as a campaign, and so without changing it."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from adrenatray.app.storage.summary import last_step_in, party_in
from adrenatray.core.text.message import Message

JOURNAL = "journal.sqlite"
DAMAGE = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError, zlib.error)


@dataclass(frozen=True)
class Contents:
    key: str
    name: str
    game: str  # its key
    party: list[str]
    played: float | None
    last_step: Message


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
        rows = db.execute("SELECT key, value FROM facts WHERE key IN ('key', 'name', 'game')")
        facts = {key: json.loads(value) for key, value in rows}
        played = db.execute("SELECT time FROM steps ORDER BY id DESC LIMIT 1").fetchone()
        party = party_in(db, facts["game"])
        last_step = last_step_in(db)
    return Contents(
        key=str(facts.get("key", facts["name"])),  # release 0.1 kept seats by the name
        name=str(facts["name"]),
        game=str(facts["game"]),
        party=party,
        played=float(played[0]) if played else None,
        last_step=last_step,
    )
