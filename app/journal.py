"""A campaign's SQLite journal. Its format is described in docs/architecture.md."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from adrenatray.core.changes import Change, Json, applied, inverse
from adrenatray.core.engine import Event
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history import Step

FORMAT = 1
_APPLICATION_ID = 0x41445254
_SPIN_S = 2  # a pause this long ends one turn of a dial
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, name TEXT NOT NULL, lines TEXT NOT NULL, secret INTEGER NOT NULL,
    rolls TEXT NOT NULL, gauges TEXT NOT NULL, spin TEXT NOT NULL, status TEXT NOT NULL
);
CREATE INDEX steps_by_status ON steps (status, id);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, once TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, step INTEGER NOT NULL,
    command TEXT NOT NULL, changes BLOB NOT NULL
);
CREATE INDEX events_by_step ON events (step);
"""


class Damaged(BadInput):
    pass


class Journal:
    def __init__(self, path: Path, facts: Json | None = None) -> None:
        """With `facts` (name, game and state), a new journal is made. One that fails its checks is not written to."""
        self.path = path
        self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode={'rwc' if facts else 'rw'}", uri=True, timeout=1)
        try:
            self._db.execute("PRAGMA trusted_schema = OFF")  # it may have come from someone else
            if facts:
                self._db.executescript(_SCHEMA)
                self.set_facts(**facts, start=facts["state"])
            self._check()
            self.state: Json = self.fact("state")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
        except Exception:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def fact(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else default

    def set_facts(self, **facts: Any) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO facts VALUES (?, ?)", [(k, json.dumps(v)) for k, v in facts.items()])

    def has(self, once: str) -> bool:
        return self._db.execute("SELECT 1 FROM events WHERE once = ?", (once,)).fetchone() is not None

    def record(self, once: str, command: str, event: Event, now: float) -> None:
        with self._db:
            self._db.execute("UPDATE steps SET status = 'dropped' WHERE status = 'undone'")
            state = self._append(once, "do", self._step_for(event, now), command, event.changes, now)
        self.state = state

    def undo(self, once: str, now: float, back_to: int | None = None) -> None:
        """The last step, or every step from `back_to` on."""
        if not (last := self.steps(1)):
            raise NotAllowed("There is nothing to undo")
        found = self._ids("status = 'done' AND id >= ? ORDER BY id DESC LIMIT 201", back_to or last[0].id)
        if not found or len(found) > 200:
            raise NotAllowed("That step is too far back" if found else "That step has been undone already")
        self._turn(once, "undo", found, now)

    def redo(self, once: str, now: float) -> None:
        if not (found := self._ids("status = 'undone' ORDER BY id LIMIT 1")):
            raise NotAllowed("There is nothing to redo")
        self._turn(once, "redo", found, now)

    def is_done(self, step: int) -> bool:
        return bool(self._ids("id = ? AND status = 'done'", step))

    def redo_name(self) -> str:
        row = self._db.execute("SELECT name FROM steps WHERE status = 'undone' ORDER BY id LIMIT 1").fetchone()
        return row[0] if row else ""

    def steps(self, most: int) -> list[Step]:
        """Newest first."""
        return list(self.history("DESC", most))

    def history(self, order: str = "ASC", most: int = -1) -> Iterator[Step]:
        query = "SELECT id, time, name, lines, secret, rolls, gauges FROM steps WHERE status = 'done' ORDER BY id"
        for step, time, name, lines, secret, rolls, gauges in self._db.execute(f"{query} {order} LIMIT ?", (most,)):
            yield Step(step, time, name, json.loads(lines), bool(secret), json.loads(rolls), json.loads(gauges))

    def replay(self) -> Json:
        """The state rebuilt from every event, which must equal the stored one."""
        state: Json = self.fact("start")
        for (changes,) in self._db.execute("SELECT changes FROM events ORDER BY id"):
            state = applied(state, _unpacked(changes))
        return state

    def _check(self) -> None:
        application, version = (
            self._db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION_ID:
            raise Damaged("it is not an Adrenatray journal")
        if version > FORMAT:
            raise BadInput(f"{self.path} was saved by a newer Adrenatray (format {version}): update to open it")
        if (problem := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(" ".join(problem.split()))

    def _step_for(self, event: Event, now: float) -> int:
        query = "SELECT id, spin, time, lines, gauges FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT 16"
        recent = self._db.execute(query).fetchall()
        if not event.name:
            step: int = recent[0][0] if recent else 0
            self._db.execute("UPDATE steps SET spin = '' WHERE id = ?", (step,))
            return step
        for step, spin, time, lines, gauges in recent if event.spin else []:
            if not spin:  # other players' spins may come between two clicks; nothing else may
                break
            if spin == event.spin and now - time < _SPIN_S:
                merged = json.dumps(json.loads(lines) + event.lines), json.dumps(json.loads(gauges) | event.gauges)
                update = "UPDATE steps SET time = ?, name = ?, lines = ?, gauges = ? WHERE id = ?"
                self._db.execute(update, (now, event.name, *merged, step))
                return int(step)
        lines, rolls, gauges = map(json.dumps, (event.lines, event.rolls, event.gauges))
        row = now, event.name, lines, event.secret, rolls, gauges, event.spin
        return self._db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 'done')", row).lastrowid or 0

    def _turn(self, once: str, kind: str, steps: list[int], now: float) -> None:
        changes: list[Change] = []
        with self._db:
            for step in steps:
                rows = self._db.execute(
                    "SELECT changes FROM events WHERE step = ? AND kind = 'do' ORDER BY id", (step,)
                )
                done = [_unpacked(blob) for (blob,) in rows]
                changes += [
                    change for each in (map(inverse, done[::-1]) if kind == "undo" else done) for change in each
                ]
                status = "undone" if kind == "undo" else "done"
                self._db.execute("UPDATE steps SET status = ?, spin = '' WHERE id = ?", (status, step))
            state = self._append(once, kind, steps[-1], kind, changes, now)
        self.state = state

    def _append(self, once: str, kind: str, step: int, command: str, changes: list[Change], now: float) -> Json:
        state, packed = applied(self.state, changes), zlib.compress(json.dumps(changes).encode())
        self._db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)", (now, once, kind, step, command, packed))
        self._db.execute("REPLACE INTO facts VALUES ('state', ?)", (json.dumps(state),))
        return state

    def _ids(self, where: str, *values: int) -> list[int]:
        return [step for (step,) in self._db.execute(f"SELECT id FROM steps WHERE {where}", values)]


def copy_journal(source: Path, target: Path) -> None:
    """Safe while the source is in use, and from any thread."""
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _unpacked(blob: bytes) -> list[Change]:
    changes: list[Change] = json.loads(zlib.decompressobj().decompress(blob, 50_000_000))
    return changes
