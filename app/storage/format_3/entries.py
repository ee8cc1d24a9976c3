"""Builds the timeline from format 2's log of steps, and from the deeds that its events kept."""

import json
import sqlite3
from dataclasses import dataclass
from itertools import islice

from adrenatray.app.games import GAMES
from adrenatray.app.storage import checksums
from adrenatray.app.storage.format_3 import tables
from adrenatray.app.storage.packing import unpacked
from adrenatray.app.storage.timeline import Row, Timeline
from adrenatray.core.contract.answers import GAUGE
from adrenatray.core.history.past import Entry, Link, PastRoll, Reading, Readings, Source
from adrenatray.core.state.changes import Change, Json, applied, diff, inverse
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message, verbatim


@dataclass
class _OldStep:
    id: int
    time: float
    name: str
    lines: list[str]
    secret: bool
    about: int
    rolls: dict[int, PastRoll]
    gauges: dict[str, dict[str, int]]
    names: dict[str, str]
    story: list[str]


class Retelling:
    def __init__(self, db: sqlite3.Connection, game: str) -> None:
        self._db = db
        self._game = game
        self._timeline = Timeline(db)
        self._events: list[int] = []  # for each entry that stands, how many events came before its own
        self._begun: set[int] = set()
        self._numbers: dict[str, dict[str, int]] = {}

    def run(self) -> None:
        """Steps that were undone are told too, and then undone again, so that Redo finds them."""
        statuses = dict(self._db.execute("SELECT id, status FROM old_steps"))
        table = json.loads(self._db.execute("SELECT value FROM facts WHERE key = 'start'").fetchone()[0])
        told = 0
        for kind, step, blob, story in self._db.execute(
            "SELECT kind, step, changes, story FROM old_events ORDER BY id"
        ):
            changes = unpacked(blob)
            before = table
            table = applied(table, changes)
            if kind == "do" and statuses[step] != "dropped":
                self._tell(told, self._step(step), story and unpacked(story), changes, before)
                told += 1
        for step in sorted(statuses, reverse=True):
            if statuses[step] == "undone":
                self._timeline.turn(step, is_done=False)

    def _tell(self, told: int, step: _OldStep, story: Json | None, changes: list[Change], before: Json) -> None:
        is_first = step.id not in self._begun
        self._begun.add(step.id)
        if story is None:
            links = self._of_format_1(step) if is_first else []
        elif story["retells"]:
            links = self._of_a_mend(step, story, told - story["retells"], changes, before)
        else:
            links = [self._of_a_deed(step, deed) for deed in story["deeds"]] or [_bare(step, Source.TRAY)]
            links[0] = links[0]._replace(changes=changes)
        if is_first:
            self._add_the_rest(step, story, links[-1].entry)
        self._timeline.add(map(Row.of, links), step.id, step.time)
        self._events += [told] * len(links)

    def _of_format_1(self, step: _OldStep) -> list[Link]:
        links = []
        for roll in step.rolls.values():
            same = "stands AND roll != 0 AND roll = ?"  # it was mended, and this is its later form
            checksums.update(self._db, "timeline", {"stands": False, "set_aside_by": step.id}, same, roll.id)
            link = _bare(step, Source.FORMAT_1)
            link.entry.roll = roll
            link.entry.activity = Activity.PLAY
            links.append(link)
        return [link._replace(changes=[]) for link in links or [_bare(step, Source.FORMAT_1)]]

    def _of_a_deed(self, step: _OldStep, old: Json) -> Link:
        link = _bare(step, Source.DEED)
        entry = link.entry
        entry.name = verbatim(old["name"])
        deed = {key: value for key, value in old.items() if key not in ("name", "lines")}
        if old["roll"]:
            deed["roll"] = tables.roll(old["roll"])
            entry.roll = step.rolls.get(old["roll"]["id"])
            entry.about = old["roll"]["id"]
            entry.secret = old["roll"]["secret"]
            entry.activity = Activity.PLAY
            said = 1 + len(old["roll"]["outcome"]["lines"])  # its result came first, and is now drawn from the roll
            entry.lines = _messages(old["lines"][said:])
        else:
            command = GAMES[self._game].commands.all.get(old["command"])
            entry.activity = command.activity if command else Activity.UPKEEP
            entry.about = step.about if old["command"] == "cancel" else 0
            entry.lines = _messages(old["lines"])
        return link._replace(deed=deed)

    def _of_a_mend(self, step: _OldStep, story: Json, since: int, changes: list[Change], before: Json) -> list[Link]:
        """Its deeds take the place of those that it played again, with their times and their lines of the story."""
        count = 0
        while self._events and self._events[-1] >= since:
            self._events.pop()
            count += 1
        replaced = list(islice(self._timeline.links(), count))
        self._timeline.set_aside(count, step.id)
        start = before
        for link in replaced:
            start = applied(start, inverse(link.changes or []))
        left = replaced[::-1]
        links = [_in_place(self._of_a_deed(step, deed), left) for deed in story["deeds"]]
        links += [Link(each.entry, None, None) for each in left if each.entry.source is Source.MEND]
        links.sort(key=lambda link: link.entry.step)
        links.append(_bare(step, Source.MEND))
        links[0] = links[0]._replace(changes=diff(start, applied(before, changes)))
        return links

    def _add_the_rest(self, step: _OldStep, story: Json | None, entry: Entry) -> None:
        """Format 2 kept these for a whole step, so they go with its last entry."""
        said = {line for deed in (story["deeds"] if story else []) for line in deed["lines"]}
        for roll in step.rolls.values():
            said |= {f"{roll.name}: {roll.outcome.verdict}", *map(str, roll.outcome.lines)}
        if not (story and story["deeds"] and entry.source is Source.DEED and not entry.roll):
            entry.lines = [*entry.lines, *_messages([line for line in step.lines if line not in said])]
        entry.story = _messages(step.story)
        entry.readings = {who: self._readings(who, step) for who in step.gauges}

    def _readings(self, who: str, step: _OldStep) -> Readings:
        now = step.gauges[who]
        was = now | self._numbers.get(who, {})
        self._numbers[who] = now
        keys = [GAUGE, *(label.casefold() for label in list(now)[1:])]
        numbers = {
            key: Reading(label=verbatim(label), was=was[label], now=now[label])
            for key, label in zip(keys, now, strict=True)
        }
        return Readings(name=step.names.get(who, who), numbers=numbers)

    def _step(self, step: int) -> _OldStep:
        query = "SELECT time, name, secret, about, lines, rolls, gauges, names, story FROM old_steps WHERE id = ?"
        time, name, secret, about, *texts = self._db.execute(query, (step,)).fetchone()
        lines, rolls, gauges, names, story = map(json.loads, texts)
        by_id = {each["id"]: PastRoll.model_validate(tables.finished(each)) for each in rolls}
        return _OldStep(step, time, name, lines, bool(secret), about, by_id, gauges, names, story)


def _bare(step: _OldStep, source: Source) -> Link:
    entry = Entry(
        source=source,
        activity=Activity.PLAY if source is Source.TRAY else Activity.UPKEEP,
        name=verbatim(step.name),
        secret=step.secret,
        about=step.about if source is Source.TRAY else 0,
        step=step.id,
        time=step.time,
        is_in_sentences=True,
    )
    return Link(entry, None, None)


def _in_place(link: Link, replaced: list[Link]) -> Link:
    """Takes the same deed out of `replaced`, and keeps what the mend did not store anew."""
    earlier = next((each for each in replaced if _identity(each) == _identity(link)), None)
    if earlier is None:
        return link
    replaced.remove(earlier)
    entry = link.entry
    fresh = {"name": entry.name, "lines": entry.lines}
    mended = {"roll": entry.roll, "secret": entry.secret, "is_mended": True} if entry.roll else {}
    return link._replace(entry=earlier.entry.model_copy(update=fresh | mended))


def _identity(link: Link) -> object:
    deed = link.deed
    if deed is None:
        return None
    return deed["roll"]["id"] if deed["roll"] else (deed["command"], deed["args"])


def _messages(sentences: list[str]) -> list[Message]:
    return [verbatim(each) for each in sentences]
