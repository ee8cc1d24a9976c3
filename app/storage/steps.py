"""The steps that Undo and Redo go by. A step is one or more events, and is done, undone, or dropped for good."""

import json
import sqlite3

from adrenatray.app.storage import checksums
from adrenatray.app.storage.packing import unpacked
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import Step
from adrenatray.core.history.words import Say
from adrenatray.core.state.changes import Change
from adrenatray.core.text.message import NOTHING, Message, read_message

SCHEMA = (
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, time REAL NOT NULL, name TEXT NOT NULL, about INTEGER NOT NULL, spin TEXT NOT NULL,
        status TEXT NOT NULL, checksum INTEGER
    )""",
    "CREATE INDEX steps_by_status ON steps (status, id)",
)
_MOST_UNDONE = 200  # at one go
_SPINS_AT_ONCE = 16
_SPIN_S = 2  # a pause this long ends one turn of a dial


class Steps:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def last(self, most: int) -> list[Step]:
        """That are done, newest first."""
        rows = self._db.execute(
            "SELECT id, time, name FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT ?", (most,)
        )
        return [Step(step, time, read_message(json.loads(name))) for step, time, name in rows]

    def is_done(self, step: int) -> bool:
        return bool(self._ids("id = ? AND status = 'done'", step))

    def redo_name(self) -> Message:
        row = self._db.execute("SELECT name FROM steps WHERE status = 'undone' ORDER BY id LIMIT 1").fetchone()
        return read_message(json.loads(row[0])) if row else NOTHING

    def to_undo(self, back_to: int | None) -> list[int]:
        """The last step, or every step from `back_to` on, newest first."""
        if not (last := self.last(1)):
            raise NotAllowed(Say.nothing_to_undo())
        first = last[0].id if back_to is None else back_to
        if not 0 < first <= self._db.execute("SELECT max(id) FROM steps").fetchone()[0]:
            raise BadInput(Say.no_such_step())
        found = self._ids("status = 'done' AND id >= ? ORDER BY id DESC LIMIT ?", first, _MOST_UNDONE + 1)
        if not found:
            raise NotAllowed(Say.undone_already())
        if len(found) > _MOST_UNDONE:
            raise NotAllowed(Say.too_far_back(most=_MOST_UNDONE))
        return found

    def to_redo(self) -> list[int]:
        if not (found := self._ids("status = 'undone' ORDER BY id LIMIT 1")):
            raise NotAllowed(Say.nothing_to_redo())
        return found

    def turn(self, step: int, is_done: bool) -> None:
        checksums.update(self._db, "steps", {"status": "done" if is_done else "undone", "spin": ""}, "id = ?", step)

    def changes_of(self, step: int) -> list[list[Change]]:
        rows = self._db.execute("SELECT changes FROM events WHERE step = ? AND kind = 'do' ORDER BY id", (step,))
        return [unpacked(blob) for (blob,) in rows]

    def take(self, event: Event, now: float) -> int:
        """The step that the event belongs to, which is a new one unless it joins the last. That ends Redo."""
        checksums.update(self._db, "steps", {"status": "dropped"}, "status = 'undone'")
        query = "SELECT id, spin, time, about FROM steps WHERE status = 'done' ORDER BY id DESC LIMIT ?"
        recent = self._db.execute(query, (_SPINS_AT_ONCE,)).fetchall()
        if event.is_slight and recent and recent[0][-1] == event.about:
            return int(recent[0][0])
        name = json.dumps(event.name.stored())
        for step, spin, time, _ in recent if event.spin else []:
            if spin == event.spin and now - time < _SPIN_S:
                checksums.update(self._db, "steps", {"time": now, "name": name}, "id = ?", step)
                return int(step)
            if not spin or not self._can_overtake(event, step):  # other players' spins may come between two clicks
                break
        return checksums.insert(
            self._db, "steps", time=now, name=name, about=event.about, spin=event.spin, status="done"
        )

    def _can_overtake(self, event: Event, step: int) -> bool:
        """Only if they change different things, or undoing the one would take back part of the other."""
        theirs = [change["path"] for changes in self.changes_of(step) for change in changes]
        ours = [change["path"] for change in event.changes]
        return not any(one[: len(other)] == other[: len(one)] for one in ours for other in theirs)

    def _ids(self, where: str, *values: int) -> list[int]:
        return [step for (step,) in self._db.execute(f"SELECT id FROM steps WHERE {where}", values)]
