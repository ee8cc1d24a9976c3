"""Makes links of the timeline from what a `Play` has recorded."""

from typing import Any

from adrenatray.core.contract.answers import GAUGE, Gauge, Meter
from adrenatray.core.contract.play import Record, Rules
from adrenatray.core.history.past import Entry, Link, PastRoll, Reading, Readings, Source
from adrenatray.core.state.changes import Json, diff
from adrenatray.core.state.table import Roll


class Chain:
    """Each link holds the changes since the one before, so a mend can go back to any roll, and no further."""

    def __init__(self, game: Rules[Any], stored: Json, gauges: dict[str, Gauge]) -> None:
        self._game = game
        self.stored = stored  # as the last link left it
        self._gauges = gauges

    def link(self, record: Record, source: Source | None = None) -> Link:
        stored = self.stored if record.table is None else record.table
        gauges = self._gauges if record.gauges is None else record.gauges
        deed = record.deed
        entry = Entry(
            source=source or (Source.DEED if deed else Source.TRAY),
            activity=record.activity,
            name=record.name,
            lines=record.lines,
            story=record.story,
            secret=record.secret,
            about=record.about,
            roll=self._past(deed.roll, gauges) if deed and deed.roll else None,
            readings=_readings(self._gauges, gauges),
        )
        changes = diff(self.stored, stored)
        self.stored = stored
        self._gauges = gauges
        return Link(entry, deed.model_dump(mode="json") if deed else None, changes)

    def _past(self, roll: Roll, gauges: dict[str, Gauge]) -> PastRoll:
        assert roll.outcome
        gauge = gauges.get(roll.who or "") or self._gauges.get(roll.who or "")
        return PastRoll(
            id=roll.id,
            title=roll.title,
            who=gauge.name if gauge else self._game.keeper,
            roller=roll.who,
            by_a_player=gauge is not None and gauge.played,
            dice=roll.dice,
            given=len(roll.given),
            discarded=roll.discarded,
            outcome=roll.outcome,
            offered=roll.offered,
            choice=roll.choice,
            secret=roll.secret,
            sources=sorted({throw.source for throw in roll.throws}),
            pictures=[throw.picture for throw in roll.throws if throw.picture],
            ref=roll.ref,
        )


def _readings(before: dict[str, Gauge], after: dict[str, Gauge]) -> dict[str, Readings]:
    found = {}
    for who, gauge in after.items():
        now = _meters(gauge)
        was = now | _meters(before.get(who, gauge))
        has_moved = who not in before or any(was[key].value != meter.value for key, meter in now.items())
        if gauge.played and has_moved:
            numbers = {
                key: Reading(label=meter.label, was=was[key].value, now=meter.value) for key, meter in now.items()
            }
            found[who] = Readings(name=gauge.name, numbers=numbers)
    return found


def _meters(gauge: Gauge) -> dict[str, Meter]:
    return {GAUGE: Meter(gauge.label, gauge.value, gauge.value)} | gauge.meters
