"""The present timeline: every entry that stands, in order. It is the journal's only account of what happened.

It changes only at its end. A step adds entries there; a mend first sets aside those from its roll on. Undo and Redo
switch between the entries that a step made and those that it set aside.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from adrenatray.app.storage import checksums
from adrenatray.app.storage.packing import packed, unpacked
from adrenatray.core.history.past import BETWEEN_EVENINGS_S, Entry, Evening, Link, PastRoll
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message

_SHOWN = f"stands AND activity != '{Activity.PREPARING}'"
_PLAY = f"stands AND activity = '{Activity.PLAY}'"
SCHEMA = (
    """CREATE TABLE timeline (
        id INTEGER PRIMARY KEY, made_by INTEGER NOT NULL, set_aside_by INTEGER NOT NULL, stands INTEGER NOT NULL,
        step INTEGER NOT NULL, time REAL NOT NULL, activity TEXT NOT NULL, has_story INTEGER NOT NULL,
        roll INTEGER NOT NULL, secret INTEGER NOT NULL, can_start INTEGER NOT NULL,
        told TEXT NOT NULL, form TEXT, replay BLOB NOT NULL, checksum INTEGER
    )""",
    "CREATE INDEX timeline_by_maker ON timeline (made_by)",
    "CREATE INDEX timeline_set_aside ON timeline (set_aside_by) WHERE set_aside_by != 0",
    "CREATE INDEX timeline_standing ON timeline (id) WHERE stands",
    f"CREATE INDEX timeline_shown ON timeline (id) WHERE {_SHOWN}",
    f"CREATE INDEX timeline_play ON timeline (id) WHERE {_PLAY}",
    "CREATE INDEX timeline_story ON timeline (id) WHERE stands AND has_story",
    "CREATE INDEX timeline_rolls ON timeline (roll) WHERE stands AND roll != 0",
)
_ENTRY = "step, time, told, form"
_EntryRow = tuple[int, float, str, str | None]
_NEVER = 0
_READ_BY_PAGES = 200  # entries: the GM's log, the story and everyone's last roll
_ROLLS_LOOKED_UP = 200


class Row(NamedTuple):
    """A link, ready to be written. Making these is most of the work, and needs no database."""

    step: int
    time: float
    activity: str
    has_story: bool
    roll: int
    secret: bool
    can_start: bool  # a mend can take the table back to just before it
    told: str
    form: str | None  # of its roll
    replay: bytes

    @classmethod
    def of(cls, link: Link) -> "Row":
        entry = link.entry
        return cls(
            step=entry.step,
            time=entry.time,
            activity=entry.activity.value,
            has_story=bool(entry.story),
            roll=entry.roll.id if entry.roll else 0,
            secret=entry.roll.secret if entry.roll else entry.secret,
            can_start=link.changes is not None,
            told=entry.model_dump_json(exclude={"step", "time", "roll"}, exclude_defaults=True),
            form=entry.roll.model_dump_json(exclude_defaults=True) if entry.roll else None,
            replay=packed([link.deed, link.changes]),
        )


class Stamp(NamedTuple):
    place: int
    step: int
    time: float


class _Rereader:
    """An open page asks for nearly the same entries after every step, so only the new ones are parsed."""

    def __init__(self) -> None:
        self._known: dict[_EntryRow, Entry] = {}

    def entries(self, rows: list[_EntryRow]) -> list[Entry]:
        self._known = {row: self._known.get(row) or _entry(*row) for row in rows}
        return [self._known[row] for row in rows]


class Timeline:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._of_an_evening = _Rereader()

    def add(self, rows: Iterable[Row], step: int, now: float) -> None:
        for row in rows:
            dated = row if row.step else row._replace(step=step, time=now)
            checksums.insert(self._db, "timeline", made_by=step, set_aside_by=_NEVER, stands=True, **dated._asdict())

    def set_aside(self, count: int, step: int) -> None:
        """The last `count` entries."""
        last = "id IN (SELECT id FROM timeline WHERE stands ORDER BY id DESC LIMIT ?)"
        checksums.update(self._db, "timeline", {"stands": False, "set_aside_by": step}, last, count)

    def turn(self, step: int, is_done: bool) -> None:
        checksums.update(self._db, "timeline", {"stands": is_done}, "made_by = ?", step)
        checksums.update(self._db, "timeline", {"stands": not is_done}, "set_aside_by != 0 AND set_aside_by = ?", step)

    def stands(self, place: int) -> bool:
        return self._db.execute("SELECT 1 FROM timeline WHERE id = ? AND stands", (place,)).fetchone() is not None

    def rolls_at_the_end(self, count: int) -> list[int]:
        rows = self._db.execute("SELECT roll FROM timeline WHERE stands ORDER BY id DESC LIMIT ?", (count,))
        return [roll for (roll,) in rows if roll][::-1]

    def rolls_touched_by(self, step: int) -> list[int]:
        query = "SELECT roll FROM timeline WHERE made_by = ?1 OR (set_aside_by != 0 AND set_aside_by = ?1) ORDER BY id"
        return [roll for (roll,) in self._db.execute(query, (step,)) if roll]

    def back_to(self, roll_id: int) -> Iterator[Link]:
        """Newest first, as far as a mend of that roll needs. They are fetched at once, so any thread may read them."""
        first = """
            SELECT id FROM timeline WHERE stands AND can_start
            AND id <= (SELECT id FROM timeline WHERE stands AND roll != 0 AND roll = ?) ORDER BY id DESC LIMIT 1
        """
        query = f"SELECT replay, {_ENTRY} FROM timeline WHERE stands AND id >= ({first}) ORDER BY id DESC"
        rows = self._db.execute(query, (roll_id,)).fetchall()
        return (Link(_entry(*entry), *unpacked(replay)) for replay, *entry in rows)

    def links(self) -> Iterator[Link]:
        """Newest first, and all of them."""
        rows = self._db.execute(f"SELECT replay, {_ENTRY} FROM timeline WHERE stands ORDER BY id DESC")
        return (Link(_entry(*entry), *unpacked(replay)) for replay, *entry in rows)

    def recent(self, most: int) -> list[Entry]:
        """Newest first, without any preparing."""
        return self._entries(f"{_SHOWN} ORDER BY id DESC LIMIT ?", most)

    def within(self, evening: Evening, most: int) -> list[Entry]:
        """Newest first."""
        rows = self._rows(
            f"{_SHOWN} AND id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?", evening.first, evening.last, most
        )
        return self._of_an_evening.entries(rows)

    def with_rolls(self) -> list[Entry]:
        """Oldest first."""
        return [_entry(*row) for row in self._rows("stands AND roll != 0 ORDER BY id")]

    def of_roll(self, roll_id: int) -> Entry | None:
        return next(iter(self._entries("stands AND roll != 0 AND roll = ?", roll_id)), None)

    def answer_to(self, ref: str) -> Entry | None:
        """The public roll that a program asked for by this reference, if it is among the latest."""
        latest = f"SELECT id FROM timeline WHERE stands AND roll != 0 ORDER BY roll DESC LIMIT {_ROLLS_LOOKED_UP}"
        where = f"id IN ({latest}) AND NOT secret AND json_extract(form, '$.ref') = ? ORDER BY id DESC LIMIT 1"
        return next(iter(self._entries(where, ref)), None)

    def public_form(self, roll_id: int) -> str | None:
        """The roll as JSON, if it stands and is no secret."""
        query = "SELECT form FROM timeline WHERE stands AND roll != 0 AND roll = ? AND NOT secret"
        row = self._db.execute(query, (roll_id,)).fetchone()
        return row[0] if row else None

    def story(self, most: int) -> list[Message]:
        """Its last lines, oldest first."""
        entries = self._entries("stands AND has_story ORDER BY id DESC LIMIT ?", most)
        return [line for entry in reversed(entries) for line in entry.story][-most:]

    def last_play(self) -> Stamp | None:
        return self._last(_PLAY)

    def last_shown(self) -> Stamp | None:
        return self._last(_SHOWN)

    def evenings(self) -> Iterator[Evening]:
        """Newest first."""
        rows = self._db.execute(f"SELECT id, step, time, activity FROM timeline WHERE {_SHOWN} ORDER BY id DESC")
        evening = None
        for place, step, time, activity in rows:
            is_play = activity == Activity.PLAY
            if evening and evening.start - time <= BETWEEN_EVENINGS_S:
                evening = Evening(step, time, place, evening.last, evening.has_play or is_play)
                continue
            if evening:
                yield evening
            evening = Evening(step, time, place, place, is_play)
        if evening:
            yield evening

    def _last(self, where: str) -> Stamp | None:
        row = self._db.execute(f"SELECT id, step, time FROM timeline WHERE {where} ORDER BY id DESC LIMIT 1").fetchone()
        return Stamp(*row) if row else None

    def _entries(self, where: str, *values: int | str) -> list[Entry]:
        return [_lately_read(*row) for row in self._rows(where, *values)]

    def _rows(self, where: str, *values: int | str) -> list[_EntryRow]:
        return self._db.execute(f"SELECT {_ENTRY} FROM timeline WHERE {where}", values).fetchall()


def _entry(step: int, time: float, told: str, form: str | None) -> Entry:
    roll = PastRoll.model_validate_json(form) if form else None
    return Entry(step=step, time=time, roll=roll, **json.loads(told))


_lately_read = lru_cache(_READ_BY_PAGES)(_entry)
