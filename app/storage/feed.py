"""What other programs follow. It keeps only which roll had what news, and when: the roll comes from the timeline."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from adrenatray.app.storage import checksums
from adrenatray.app.storage.timeline import Timeline
from adrenatray.core.history.past import Entry, FeedEntry, News, PastRoll

SCHEMA = (
    """CREATE TABLE feed (
        id INTEGER PRIMARY KEY, time REAL NOT NULL, news TEXT NOT NULL, roll INTEGER NOT NULL, checksum INTEGER
    )""",
    "CREATE INDEX feed_by_roll ON feed (roll, id)",
)
_AT_ONCE = 200
_READ_BY_PAGES = 32  # every page asks for the latest few after each step
_NO_ROLL = 0  # of a row that only moves the numbers on
_ENTRIES = f"""
SELECT feed.id, feed.time, news, feed.roll, form FROM feed
LEFT JOIN timeline ON timeline.roll = feed.roll AND timeline.roll != 0 AND stands AND NOT secret
WHERE feed.id > ? AND feed.roll != {_NO_ROLL} AND (news = '{News.UNDONE}' OR form IS NOT NULL)
ORDER BY feed.id LIMIT {_AT_ONCE}
"""


class RollFeed:
    def __init__(self, db: sqlite3.Connection, timeline: Timeline) -> None:
        self._db = db
        self._timeline = timeline

    @property
    def end(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM feed").fetchone()[0])

    def after(self, number: int) -> list[FeedEntry]:
        """The next few. Of a roll that is undone or secret now, there is only the news that it went."""
        return [_entry(*row) for row in self._db.execute(_ENTRIES, (number,))]

    def standing(self, roll_id: int) -> PastRoll | None:
        form = self._timeline.public_form(roll_id)
        return PastRoll.model_validate_json(form) if form else None

    def answer_to(self, ref: str) -> Entry | None:
        return self._timeline.answer_to(ref)

    @contextmanager
    def following(self, roll_ids: Iterable[int], now: float) -> Iterator[None]:
        """Tells of each of these rolls that stands differently afterwards."""
        before = {roll_id: self._timeline.public_form(roll_id) for roll_id in roll_ids}
        yield
        self._tell_of_changes(before, now)

    def carry_on(self, replaced: "RollFeed | None", at_least: int, now: float) -> None:
        """For a restored journal: listeners go on from the feed that it replaces, and are told what is different."""
        before: dict[int, str | None] = {}
        if replaced:
            told = replaced._db.execute("SELECT id, time, news, roll FROM feed ORDER BY id").fetchall()
            rolls = [*(roll for (roll,) in self._db.execute("SELECT roll FROM feed")), *(row[-1] for row in told)]
            before = {roll_id: replaced._timeline.public_form(roll_id) for roll_id in rolls}
            self._db.execute("DELETE FROM feed")
            for number, time, news, roll_id in told:
                checksums.insert(self._db, "feed", id=number, time=time, news=news, roll=roll_id)
        if self.end < at_least:
            checksums.insert(self._db, "feed", id=at_least, time=now, news=News.UNDONE.value, roll=_NO_ROLL)
        self._tell_of_changes(before, now)

    def _tell_of_changes(self, before: Mapping[int, str | None], now: float) -> None:
        for roll_id, was in before.items():
            form = self._timeline.public_form(roll_id)
            if form != was and (news := self._news(roll_id, stands=form is not None)):
                checksums.insert(self._db, "feed", time=now, news=news.value, roll=roll_id)

    def _news(self, roll_id: int, stands: bool) -> News | None:
        last = self._db.execute("SELECT news FROM feed WHERE roll = ? ORDER BY id DESC LIMIT 1", (roll_id,)).fetchone()
        is_known = last is not None and last[0] != News.UNDONE
        if stands:
            return News.MENDED if is_known else News.ROLL
        return News.UNDONE if is_known else None


@lru_cache(_READ_BY_PAGES)
def _entry(number: int, time: float, news: str, roll_id: int, form: str | None) -> FeedEntry:
    roll = PastRoll.model_validate_json(form) if form and news != News.UNDONE else None
    return FeedEntry(number, time, News(news), roll_id, roll)
