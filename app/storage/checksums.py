"""SQLite keeps no checksums, so every row of a journal carries its own, over all its other columns."""

import sqlite3
import zlib
from collections.abc import Mapping

TABLES = ("facts", "steps", "events", "timeline", "feed")


def insert(db: sqlite3.Connection, table: str, **row: object) -> int:
    """In place of any row with the same key. Returns its id."""
    query = f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    row_id = db.execute(query, tuple(row.values())).lastrowid
    assert row_id is not None
    _seal(db, table, row_id)
    return row_id


def update(db: sqlite3.Connection, table: str, new: Mapping[str, object], where: str, *values: object) -> None:
    settings = ", ".join(f"{column} = ?" for column in new)
    for (row_id,) in db.execute(f"SELECT rowid FROM {table} WHERE {where}", values).fetchall():
        db.execute(f"UPDATE {table} SET {settings} WHERE rowid = ?", (*new.values(), row_id))
        _seal(db, table, row_id)


def first_damaged(db: sqlite3.Connection) -> str | None:
    """The name of a table that has a changed row."""
    for table in TABLES:
        for *columns, checksum in db.execute(f"SELECT * FROM {table}"):
            if checksum != _checksum(columns):
                return table
    return None


def _seal(db: sqlite3.Connection, table: str, row_id: int) -> None:
    *columns, _ = db.execute(f"SELECT * FROM {table} WHERE rowid = ?", (row_id,)).fetchone()
    db.execute(f"UPDATE {table} SET checksum = ? WHERE rowid = ?", (_checksum(columns), row_id))


def _checksum(columns: list[object]) -> int:
    total = 0
    for value in columns:
        total = zlib.crc32(value if isinstance(value, bytes) else f"{value!a},".encode(), total)
    return total
