"""The part of a journal that other programs follow. It is written in the transaction of the step that it tells of."""

import sqlite3
from collections.abc import Iterable

from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import FeedEntry, News, PastRoll

SCHEMA = """
CREATE TABLE feed (
    id INTEGER PRIMARY KEY, time REAL NOT NULL, news TEXT NOT NULL, roll INTEGER NOT NULL, step INTEGER NOT NULL,
    form TEXT
);
CREATE INDEX feed_by_roll ON feed (roll, id);
CREATE INDEX feed_by_step ON feed (step);
"""
_HIDDEN = "hidden"  # is told as undone, and withholds the roll's earlier entries from anyone who catches up
_NO_STEP = 0  # for entries that come of an undo or a redo
_NO_ROLL = 0  # for an entry that only raises the numbers, and is told to nobody
_AT_ONCE = 200
_ENTRIES = f"""
SELECT id, time, news, roll, form FROM feed AS entry
WHERE roll != {_NO_ROLL}
AND (form IS NULL OR (SELECT news FROM feed WHERE roll = entry.roll ORDER BY id DESC LIMIT 1) != '{_HIDDEN}')
"""


class RollFeed:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    @property
    def end(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM feed").fetchone()[0])

    def after(self, number: int) -> list[FeedEntry]:
        """The next few."""
        rows = self._db.execute(f"{_ENTRIES} AND id > ? ORDER BY id LIMIT {_AT_ONCE}", (number,))
        return [_entry(*row) for row in rows]

    def standing(self, roll_id: int) -> PastRoll | None:
        form = self._last_told(roll_id)
        return PastRoll.model_validate_json(form) if form else None

    def tell_of(self, event: Event, step: int, now: float) -> None:
        for roll_id in event.voided:
            self._tell(roll_id, None, News.UNDONE, step, now)
        for roll in event.rolls:
            self._tell(roll.id, None if roll.secret else roll.model_dump_json(), _HIDDEN, step, now)

    def turn(self, steps: Iterable[int], now: float) -> None:
        """After these were undone or redone, each of their rolls is as the latest step that stands left it."""
        told = "SELECT roll FROM feed WHERE step = ? ORDER BY id"
        standing = """
            SELECT form, news FROM feed JOIN steps ON steps.id = step
            WHERE roll = ? AND status = 'done' ORDER BY feed.id DESC LIMIT 1
        """
        for roll_id in dict.fromkeys(roll for step in steps for (roll,) in self._db.execute(told, (step,))):
            form, news = self._db.execute(standing, (roll_id,)).fetchone() or (None, News.UNDONE)
            self._tell(roll_id, form, news, _NO_STEP, now)

    def carry_on(self, replaced: "RollFeed | None", at_least: int, now: float) -> None:
        """After a restore: keeps what listeners were told, and tells them how each roll stands in this history."""
        own = self._last_forms()
        if replaced:
            told = replaced._db.execute(f"SELECT id, time, news, roll, {_NO_STEP}, form FROM feed")
            self._db.executemany("INSERT OR IGNORE INTO feed VALUES (?, ?, ?, ?, ?, ?)", told)
        if self.end < at_least:
            self._db.execute(
                "INSERT INTO feed VALUES (?, ?, ?, ?, ?, NULL)", (at_least, now, _HIDDEN, _NO_ROLL, _NO_STEP)
            )
        for roll_id in self._last_forms():
            self._tell(roll_id, own.get(roll_id), _HIDDEN, _NO_STEP, now)

    def _last_forms(self) -> dict[int, str | None]:
        return dict(self._db.execute("SELECT roll, form FROM feed ORDER BY id"))

    def _tell(self, roll_id: int, form: str | None, why_gone: str, step: int, now: float) -> None:
        before = self._last_told(roll_id)
        if form == before:
            return
        news = why_gone
        if form:
            news = News.MENDED if before else News.ROLL
        self._db.execute("INSERT INTO feed VALUES (NULL, ?, ?, ?, ?, ?)", (now, news, roll_id, step, form))

    def _last_told(self, roll_id: int) -> str | None:
        row = self._db.execute("SELECT form FROM feed WHERE roll = ? ORDER BY id DESC LIMIT 1", (roll_id,)).fetchone()
        return row[0] if row else None


def _entry(number: int, time: float, news: str, roll_id: int, form: str | None) -> FeedEntry:
    if form is None:
        return FeedEntry(number, time, News.UNDONE, roll_id, None)
    return FeedEntry(number, time, News(news), roll_id, PastRoll.model_validate_json(form))
