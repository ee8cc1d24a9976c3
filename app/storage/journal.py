"""A campaign's SQLite journal. Its format is described in docs/architecture.md."""

import json
import math
import sqlite3
import sys
import uuid
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from adrenatray.app.storage import feed
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history import asides
from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import BETWEEN_EVENINGS_S, Evening, PastRoll, Step
from adrenatray.core.state.changes import Change, Json, applied, diff, inverse
from adrenatray.core.state.deeds import PastEvent

FORMAT = 2
_APPLICATION_ID = 0x41445254
_MOST_UNDONE = 200  # at one go
_SPINS_AT_ONCE = 16
_MOST_CHANGE_BYTES = 50_000_000
_SPIN_S = 2  # a pause this long ends one turn of a dial
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, name TEXT NOT NULL, lines TEXT NOT NULL, secret INTEGER NOT NULL,
    rolls TEXT NOT NULL, gauges TEXT NOT NULL, spin TEXT NOT NULL, status TEXT NOT NULL,
    voided TEXT NOT NULL DEFAULT '[]', about INTEGER NOT NULL DEFAULT 0,
    names TEXT NOT NULL DEFAULT '{{}}', story TEXT NOT NULL DEFAULT '[]'
);
CREATE INDEX steps_by_status ON steps (status, id);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, once TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, step INTEGER NOT NULL,
    command TEXT NOT NULL, changes BLOB NOT NULL, story BLOB
);
CREATE INDEX events_by_step ON events (step);
{feed.SCHEMA}"""


_STEP = TypeAdapter(Step)
_ROLLS = TypeAdapter(list[PastRoll])


class Damaged(BadInput):
    pass


class Journal:
    def __init__(self, path: Path, facts: Json | None = None) -> None:
        """With `facts` (name, game and state), a new journal is made. One that fails its checks is not written to."""
        self.path = path
        address = f"{path.resolve().as_uri()}?mode={'rwc' if facts else 'rw'}"
        # It is opened on a worker thread, and from then on used by the event loop alone.
        self._db = sqlite3.connect(address, uri=True, timeout=1, check_same_thread=False)
        self.feed = feed.RollFeed(self._db)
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

    @property
    def format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    @property
    def events(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0])

    @property
    def highest_id(self) -> int:
        return int(self.state["serial"])

    def skip_ids_to(self, highest: int, now: float) -> None:
        """After a restore, so that no id of the play that was set aside is given out again."""
        if highest > self.highest_id:
            changes = diff(self.state, self.state | {"serial": highest})
            with self._db:
                state = self._append(uuid.uuid4().hex, "aside", 0, "restore", changes, now)
            self.state = state

    def carry_feed_on(self, replaced: "Journal | None", at_least: int, now: float) -> None:
        with self._db:
            self.feed.carry_on(replaced.feed if replaced else None, at_least, now)

    def copy_to(self, target: Path) -> None:
        """Even if its own file has been deleted."""
        _copy(self._db, target)

    def close(self) -> None:
        self._db.close()

    def fact(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM facts WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else default

    def set_facts(self, **facts: Any) -> None:
        with self._db:
            self._write_facts(facts)

    def has(self, once: str) -> bool:
        return self._db.execute("SELECT 1 FROM events WHERE once = ?", (once,)).fetchone() is not None

    def record(self, once: str, command: str, event: Event, now: float) -> None:
        """Even an event that changed nothing, so that a retry of it changes nothing either."""
        with self._db:
            if event.name:
                self._db.execute("UPDATE steps SET status = 'dropped' WHERE status = 'undone'")
                step = self._step_for(event, now)
                state = self._append(once, "do", step, command, event.changes, now, event.story)
                self.feed.tell_of(event, step, now)
            else:
                state = self._append(once, "aside", 0, command, event.changes, now)
        self.state = state

    def undo(self, once: str, now: float, back_to: int | None = None) -> None:
        """The last step, or every step from `back_to` on."""
        if not (last := self.steps(1)):
            raise NotAllowed("There is nothing to undo")
        first = last[0].id if back_to is None else back_to
        if not 0 < first <= self._db.execute("SELECT max(id) FROM steps").fetchone()[0]:
            raise BadInput("There is no such step")
        found = self._ids("status = 'done' AND id >= ? ORDER BY id DESC LIMIT ?", first, _MOST_UNDONE + 1)
        if not found:
            raise NotAllowed("That step has been undone already")
        if len(found) > _MOST_UNDONE:
            raise NotAllowed(f"That step is too far back: at most {_MOST_UNDONE} can be undone at one go")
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

    def history(
        self, order: Literal["ASC", "DESC"] = "ASC", most: int = -1, within: Evening | None = None
    ) -> Iterator[Step]:
        columns = "id, time, name, lines, secret, rolls, voided, about, gauges, names, story"
        query = f"SELECT {columns} FROM steps WHERE status = 'done' AND id BETWEEN ? AND ? ORDER BY id {order} LIMIT ?"
        rows = self._db.execute(query, (within.first, within.last, most) if within else (0, sys.maxsize, most))
        for step, time, name, lines, secret, rolls, voided, about, gauges, names, story in rows:
            yield Step(
                id=step,
                time=time,
                name=name,
                lines=json.loads(lines),
                secret=bool(secret),
                rolls=_ROLLS.validate_json(rolls),
                voided=json.loads(voided),
                about=about,
                gauges=json.loads(gauges),
                names=json.loads(names),
                story=json.loads(story),
            )

    def evenings(self) -> list[Evening]:
        """Newest first."""
        found: list[Evening] = []
        before = -math.inf
        for step, time in self._db.execute("SELECT id, time FROM steps WHERE status = 'done' ORDER BY id"):
            if time - before > BETWEEN_EVENINGS_S:
                found.append(Evening(step, step, time))
            found[-1] = found[-1]._replace(last=step)
            before = time
        return found[::-1]

    def past_events(self) -> Generator[PastEvent, None, None]:
        """Of the steps that stand, newest first."""
        standing = "kind = 'do' AND (SELECT status FROM steps WHERE steps.id = step) = 'done'"
        for changes, story in self._db.execute(f"SELECT changes, story FROM events WHERE {standing} ORDER BY id DESC"):
            yield PastEvent(_unpacked(changes), _unpacked(story) if story else None)

    def replay(self) -> Json:
        """The state rebuilt from every event, which must equal the stored one."""
        state: Json = self.fact("start")
        for (changes,) in self._db.execute("SELECT changes FROM events ORDER BY id"):
            state = applied(state, _unpacked(changes))
        return state

    def read_through(self) -> None:
        """SQLite keeps no checksums, so only reading everything finds a changed byte. Works on any format."""
        if (problem := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damaged(" ".join(problem.split()))
        for (value,) in self._db.execute("SELECT value FROM facts"):
            json.loads(value)
        if self.replay() != self.state:
            raise Damaged("its history does not lead to its present state")
        if self.format < FORMAT:
            return
        for (story,) in self._db.execute("SELECT story FROM events WHERE story IS NOT NULL"):
            _unpacked(story)
        if self._ids(
            "status NOT IN ('done', 'undone', 'dropped') OR typeof(time) != 'real' OR time NOT BETWEEN 0 AND 1e10"
        ):
            raise Damaged("one of its steps is unreadable")
        for step in self.history():
            _STEP.validate_python(vars(step))
        number = 0
        while entries := self.feed.after(number):
            number = entries[-1].number

    def rewrite(self, new_format: int, schema: Iterable[str], upgrade: Callable[[Json], Json]) -> None:
        """Upgrade every state that there has been, in one transaction."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in schema:
                self._db.execute(statement)
            old = self.fact("start")
            start = new = upgrade(old)
            for event, packed in self._db.execute("SELECT id, changes FROM events ORDER BY id").fetchall():
                old = applied(old, _unpacked(packed))
                before = new
                new = upgrade(old)
                self._db.execute("UPDATE events SET changes = ? WHERE id = ?", (_packed(diff(before, new)), event))
            state = upgrade(self.state)
            self._write_facts({"start": start, "state": state})
            self._db.execute(f"PRAGMA user_version = {new_format}")
        self.state = state

    def _write_facts(self, facts: Json) -> None:
        self._db.executemany("REPLACE INTO facts VALUES (?, ?)", [(key, json.dumps(facts[key])) for key in facts])

    def _check(self) -> None:
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID or self.format < 1:
            raise Damaged("it is not an Adrenatray journal")
        if self.format > FORMAT:
            raise BadInput(f"{self.path} was saved by a newer Adrenatray (format {self.format}): update to open it")
        if (problem := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(" ".join(problem.split()))

    def _step_for(self, event: Event, now: float) -> int:
        query = "SELECT id, spin, time, lines, gauges, about FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT ?"
        recent = self._db.execute(query, (_SPINS_AT_ONCE,)).fetchall()
        if event.is_slight and recent and recent[0][-1] == event.about:
            return int(recent[0][0])
        for step, spin, time, lines, gauges, _ in recent if event.spin else []:
            if spin == event.spin and now - time < _SPIN_S:
                merged = json.dumps(json.loads(lines) + event.lines), json.dumps(json.loads(gauges) | event.gauges)
                update = "UPDATE steps SET time = ?, name = ?, lines = ?, gauges = ? WHERE id = ?"
                self._db.execute(update, (now, event.name, *merged, step))
                for line in event.told:
                    self._db.execute(
                        "UPDATE steps SET story = json_insert(story, '$[#]', ?) WHERE id = ?", (line, step)
                    )
                return int(step)
            if not spin or not self._can_overtake(event, step):  # other players' spins may come between two clicks
                break
        rolls = _ROLLS.dump_json(event.rolls).decode()
        told = event.name, json.dumps(event.lines), event.secret, rolls, json.dumps(event.gauges)
        row = (
            now,
            *told,
            event.spin,
            json.dumps(event.voided),
            event.about,
            json.dumps(event.names),
            json.dumps(event.told),
        )
        return (
            self._db.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 'done', ?, ?, ?, ?)", row).lastrowid
            or 0
        )

    def _can_overtake(self, event: Event, step: int) -> bool:
        """Only if they change different things, or undoing the one would take back part of the other."""
        theirs = [change["path"] for changes in self._changes_of(step) for change in changes]
        ours = [change["path"] for change in event.changes]
        return not any(one[: len(other)] == other[: len(one)] for one in ours for other in theirs)

    def _changes_of(self, step: int) -> list[list[Change]]:
        rows = self._db.execute("SELECT changes FROM events WHERE step = ? AND kind = 'do' ORDER BY id", (step,))
        return [_unpacked(blob) for (blob,) in rows]

    def _turn(self, once: str, kind: str, steps: list[int], now: float) -> None:
        turned = self.state
        with self._db:
            for step in steps:
                done = self._changes_of(step)
                for changes in map(inverse, reversed(done)) if kind == "undo" else done:
                    turned = asides.turned(turned, changes)
                status = "undone" if kind == "undo" else "done"
                self._db.execute("UPDATE steps SET status = ?, spin = '' WHERE id = ?", (status, step))
            self.feed.turn(steps, now)
            state = self._append(once, kind, steps[-1], kind, diff(self.state, turned), now)
        self.state = state

    def _append(
        self,
        once: str,
        kind: str,
        step: int,
        command: str,
        changes: list[Change],
        now: float,
        story: Json | None = None,
    ) -> Json:
        state = applied(self.state, changes)
        row = now, once, kind, step, command, _packed(changes), _packed(story) if story else None
        self._db.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
        if changes:
            self._write_facts({"state": state})
        return state

    def _ids(self, where: str, *values: int) -> list[int]:
        return [step for (step,) in self._db.execute(f"SELECT id FROM steps WHERE {where}", values)]


def copy_journal(source: Path, target: Path) -> None:
    """Safe while the source is in use, and from any thread."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as live:
        _copy(live, target)


def _copy(live: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _packed(value: object) -> bytes:
    return zlib.compress(json.dumps(value).encode())


def _unpacked(blob: bytes) -> Any:
    return json.loads(zlib.decompressobj().decompress(blob, _MOST_CHANGE_BYTES))
