"""What a list of campaigns says of each, read without opening it."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from adrenatray.app.games import GAMES
from adrenatray.app.storage.backups import DAMAGE, Backup, backups
from adrenatray.app.storage.stored_campaign import JOURNAL

_CASTS = ("survivors", "cast")  # where every format so far keeps the characters


@dataclass(frozen=True)
class Listing:
    folder: Path
    name: str
    game: str  # its title; empty if its journal cannot be read
    party: list[str]
    played: float | None
    backups: list[Backup]


def listing(folder: Path) -> Listing:
    saved = backups(folder)
    for journal in (folder / JOURNAL, *(backup.path for backup in saved)):
        try:
            name, game, party, played = _read(journal)
        except DAMAGE:
            continue
        if journal.name == JOURNAL:
            return Listing(folder, name, game, party, played, saved)
        return Listing(folder, name, "", [], None, saved)
    return Listing(folder, folder.name, "", [], None, saved)


def listings(shelf: Path) -> list[Listing]:
    """Most recently played first."""
    folders = [each for each in sorted(shelf.glob("*/")) if (each / JOURNAL).exists() or backups(each)]
    return sorted(map(listing, folders), key=lambda each: -(each.played or 0))


def _read(journal: Path) -> tuple[str, str, list[str], float | None]:
    """With no log beside it, it is read as a plain file, which leaves nothing behind."""
    how = "mode=ro" if journal.with_name(f"{journal.name}-wal").exists() else "mode=ro&immutable=1"
    with closing(sqlite3.connect(f"{journal.resolve().as_uri()}?{how}", uri=True)) as db:
        db.execute("PRAGMA trusted_schema = OFF")
        rows = db.execute("SELECT key, value FROM facts WHERE key IN ('name', 'game', 'state')")
        facts = {key: json.loads(value) for key, value in rows}
        played = db.execute("SELECT time FROM steps ORDER BY id DESC LIMIT 1").fetchone()
    state = facts["state"]["state"]
    party = [each["name"] for cast in _CASTS for each in state.get(cast, {}).values() if not each.get("opponent")]
    game = GAMES[facts["game"]].title if facts["game"] in GAMES else "A newer game"
    return str(facts["name"]), game, party, float(played[0]) if played else None
