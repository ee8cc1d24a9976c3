"""The party and the last step of a journal of any format, read without upgrading it."""

import json
import sqlite3

from adrenatray.app.games import GAMES
from adrenatray.app.storage import migrations
from adrenatray.app.storage.journal import FORMAT, present_table
from adrenatray.core.text.message import NOTHING, Message, read_message

_FIRST_WITH_MESSAGES = 3


def party_in(db: sqlite3.Connection, game_key: str) -> list[str]:
    """The names of the characters that players run. None can be told of a later release's game or format."""
    if game_key not in GAMES or _format(db) > FORMAT:
        return []
    game = GAMES[game_key]
    table = game.load(migrations.upgraded(game_key, _format(db), present_table(db)))
    return [gauge.name for gauge in game.gauges(table.state).values() if gauge.played]


def last_step_in(db: sqlite3.Connection) -> Message:
    row = db.execute("SELECT name FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT 1").fetchone()
    if row is None:
        return NOTHING
    return read_message(json.loads(row[0]) if _format(db) >= _FIRST_WITH_MESSAGES else row[0])


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
