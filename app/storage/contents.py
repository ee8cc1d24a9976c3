"""What a journal of any format holds, read without opening it as a campaign, and so without changing it."""

import json
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from adrenatray.app.games import GAMES
from adrenatray.app.storage import migrations
from adrenatray.app.storage.journal import FORMAT, present_table
from adrenatray.core.text.message import NOTHING, Message, read_message

JOURNAL = "journal.sqlite"
DAMAGE = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError, zlib.error)
_FIRST_WITH_MESSAGES = 3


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
        party = _party_in(db, facts["game"])
        last_step = _last_step_in(db)
    return Contents(
        key=str(facts.get("key", facts["name"])),  # release 0.1 kept seats by the name
        name=str(facts["name"]),
        game=str(facts["game"]),
        party=party,
        played=float(played[0]) if played else None,
        last_step=last_step,
    )


def _party_in(db: sqlite3.Connection, game_key: str) -> list[str]:
    """The names of the characters that players run. None can be told of a later release's game or format."""
    if game_key not in GAMES or _format(db) > FORMAT:
        return []
    game = GAMES[game_key]
    table = game.load(migrations.upgraded(game_key, _format(db), present_table(db)))
    return [gauge.name for gauge in game.gauges(table.state).values() if gauge.played]


def _last_step_in(db: sqlite3.Connection) -> Message:
    row = db.execute("SELECT name FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT 1").fetchone()
    if row is None:
        return NOTHING
    return read_message(json.loads(row[0]) if _format(db) >= _FIRST_WITH_MESSAGES else row[0])


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
