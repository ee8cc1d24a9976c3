"""A campaign's SQLite journal. Its format is described in docs/architecture.md."""

import json
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from adrenatray.app.storage import checksums, feed, steps, timeline
from adrenatray.app.storage.packing import packed, unpacked
from adrenatray.app.storage.timeline import Row
from adrenatray.core.errors import BadInput
from adrenatray.core.history import asides
from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import Step
from adrenatray.core.state.changes import Change, Json, applied, diff, inverse
from adrenatray.core.text.message import Message, worded

FORMAT = 3
SCHEMA = (
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER)",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY, time REAL NOT NULL, once TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
        step INTEGER NOT NULL, command TEXT NOT NULL, changes BLOB NOT NULL, checksum INTEGER
    )""",
    "CREATE INDEX events_by_step ON events (step)",
    *steps.SCHEMA,
    *timeline.SCHEMA,
    *feed.SCHEMA,
)
_APPLICATION_ID = 0x41445254
_FIRST_WITH_CHECKSUMS = 3
_SNAPSHOT_EVERY = 200  # events. Writing the whole table each time would make every command pay for all the notes
_NO_STEP = 0


class Damaged(BadInput):
    pass


class Journal:
    def __init__(self, path: Path, facts: Json | None = None) -> None:
        """With `facts` (name, game and state), a new journal is made. One that fails its checks is not written to."""
        self.path = path
        address = f"{path.resolve().as_uri()}?mode={'rwc' if facts else 'rw'}"
        # It is opened on a worker thread, and from then on used by the event loop alone.
        self._db = sqlite3.connect(address, uri=True, timeout=1, check_same_thread=False)
        self._steps = steps.Steps(self._db)
        self.timeline = timeline.Timeline(self._db)
        self.feed = feed.RollFeed(self._db, self.timeline)
        try:
            self._db.execute("PRAGMA trusted_schema = OFF")  # it may have come from someone else
            if facts:
                self._create(facts)
            self._check()
            self.state = present_table(self._db)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
        except Exception:
            self._db.close()
            raise

    @property
    def format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    @property
    def events(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0])

    @property
    def highest_id(self) -> int:
        """Of any roll, character or the like."""
        return int(self.state["serial"])

    def close(self) -> None:
        self._db.close()

    def copy_to(self, target: Path) -> None:
        """From its own connection, which still works after its file has been deleted."""
        _copy(self._db, target)

    def fact(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else default

    def set_facts(self, **facts: Any) -> None:
        with self._db:
            self._write_facts(facts)

    def has(self, once: str) -> bool:
        return self._db.execute("SELECT 1 FROM events WHERE once = ?", (once,)).fetchone() is not None

    def record(self, once: str, command: str, event: Event, now: float, rows: Sequence[Row] | None = None) -> None:
        """Even an event that changed nothing, so that a retry of it changes nothing either.

        `rows` are its links, if they were made ready beforehand.
        """
        if not event.name:
            self._record_aside(once, command, event.changes, now)
            return
        rows = rows or [Row.of(link) for link in event.links]
        rolls = [*self.timeline.rolls_at_the_end(event.replaces), *(row.roll for row in rows if row.roll)]
        with self._db, self.feed.following(rolls, now):
            step = self._steps.take(event, now)
            self.timeline.set_aside(event.replaces, step)
            self.timeline.add(rows, step, now)
            state = self._append(once, "do", step, command, event.changes, now)
        self.state = state

    def undo(self, once: str, now: float, back_to: int | None = None) -> None:
        """The last step, or every step from `back_to` on."""
        self._turn(once, "undo", self._steps.to_undo(back_to), now)

    def redo(self, once: str, now: float) -> None:
        self._turn(once, "redo", self._steps.to_redo(), now)

    def skip_ids_to(self, highest_id: int, now: float) -> None:
        """So that none is given out that a lost journal may have used."""
        if highest_id > self.highest_id:
            changes = diff(self.state, self.state | {"serial": highest_id})
            self._record_aside(uuid.uuid4().hex, "skip_ids", changes, now)

    def carry_feed_on(self, replaced: "Journal | None", at_least: int, now: float) -> None:
        with self._db:
            self.feed.carry_on(replaced.feed if replaced else None, at_least, now)

    def is_done(self, step: int) -> bool:
        return self._steps.is_done(step)

    def redo_name(self) -> Message:
        return self._steps.redo_name()

    def steps(self, most: int) -> list[Step]:
        """Newest first."""
        return self._steps.last(most)

    def replay(self) -> Json:
        """The state rebuilt from every event, which must equal the present one."""
        return _with_events(self._db, self.fact("start"), after=0)

    def read_through(self) -> None:
        """Only reading everything finds a changed byte. Works on any format."""
        if (problem := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damaged(" ".join(problem.split()))
        if self.format >= _FIRST_WITH_CHECKSUMS and (table := checksums.first_damaged(self._db)):
            raise Damaged(worded("part of its {table} has changed on the disk", table=table))
        for (value,) in self._db.execute("SELECT value FROM facts"):
            json.loads(value)
        if self.replay() != self.state:
            raise Damaged(worded("its history does not lead to its present state"))

    @contextmanager
    def becoming(self, new_format: int) -> Iterator[sqlite3.Connection]:
        """For a migration: one transaction, in which it may do anything."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db
            self._db.execute(f"PRAGMA user_version = {new_format}")
        self.state = present_table(self._db)

    def _create(self, facts: Json) -> None:
        with self._db:
            self._db.execute("BEGIN")
            for statement in (f"PRAGMA application_id = {_APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}", *SCHEMA):
                self._db.execute(statement)
            self._write_facts(facts | {"start": facts["state"], "state_after": 0})

    def _check(self) -> None:
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID or self.format < 1:
            raise Damaged(worded("it is not an Adrenatray journal"))
        if self.format > FORMAT:
            raise BadInput(
                worded(
                    "{path} was saved by a newer Adrenatray (format {format}): update to open it",
                    path=str(self.path),
                    format=self.format,
                )
            )
        if (problem := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(" ".join(problem.split()))

    def _write_facts(self, facts: Json) -> None:
        for key, value in facts.items():
            checksums.insert(self._db, "facts", key=key, value=json.dumps(value))

    def _record_aside(self, once: str, command: str, changes: list[Change], now: float) -> None:
        with self._db:
            state = self._append(once, "aside", _NO_STEP, command, changes, now)
        self.state = state

    def _turn(self, once: str, kind: str, turned: list[int], now: float) -> None:
        is_done = kind == "redo"
        state = self.state
        rolls = [roll for step in turned for roll in self.timeline.rolls_touched_by(step)]
        with self._db, self.feed.following(rolls, now):
            for step in turned:
                done = self._steps.changes_of(step)
                for changes in done if is_done else map(inverse, reversed(done)):
                    state = asides.turned(state, changes)
                self._steps.turn(step, is_done)
                self.timeline.turn(step, is_done)
            state = self._append(once, kind, turned[-1], kind, diff(self.state, state), now)
        self.state = state

    def _append(self, once: str, kind: str, step: int, command: str, changes: list[Change], now: float) -> Json:
        state = applied(self.state, changes)
        event = checksums.insert(
            self._db, "events", time=now, once=once, kind=kind, step=step, command=command, changes=packed(changes)
        )
        if event % _SNAPSHOT_EVERY == 0:
            self._write_facts({"state": state, "state_after": event})
        return state


def present_table(db: sqlite3.Connection) -> Json:
    """The last snapshot, and the events since. Before format 3 there was a snapshot after each."""
    with db:
        db.execute("BEGIN")  # another connection may be writing
        rows = db.execute("SELECT key, value FROM facts WHERE key IN ('state', 'state_after')")
        facts = {key: json.loads(value) for key, value in rows}
        snapshot: Json = facts["state"]
        return _with_events(db, snapshot, facts["state_after"]) if "state_after" in facts else snapshot


def _with_events(db: sqlite3.Connection, table: Json, after: int) -> Json:
    for (changes,) in db.execute("SELECT changes FROM events WHERE id > ? ORDER BY id", (after,)):
        table = applied(table, unpacked(changes))
    return table


def copy_journal(source: Path, target: Path) -> None:
    """Safe while the source is in use, and from any thread."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as live:
        _copy(live, target)


def _copy(source: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
