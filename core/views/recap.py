"""An evening told: its heroes, its charts and its dice. Secret rolls are left out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from adrenatray.core.contract.game import Game
from adrenatray.core.dice import Kind
from adrenatray.core.history.past import PastRoll, Step, latest_forms
from adrenatray.core.model import listed, plural
from adrenatray.core.state.table import S
from adrenatray.core.views import fairness


class Point(NamedTuple):
    share: float  # of the evening
    value: int


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Chart:
    title: str
    most: int
    lines: Sequence[Line]


@dataclass(frozen=True)
class Award:
    title: str
    who: str  # the id of the first who earned it
    names: str
    deed: str


@dataclass(frozen=True)
class Bar:
    face: int
    count: int
    share: float  # of the tallest


@dataclass(frozen=True)
class Tally:
    kind: str
    bars: Sequence[Bar]  # none while there are too few dice for their shape to mean anything
    verdict: str


@dataclass(frozen=True)
class Recap:
    start: float
    end: float
    rolls: int
    awards: Sequence[Award]
    story: Sequence[str]
    charts: Sequence[Chart]
    tallies: Sequence[Tally]


class _Cast:
    """Characters by id, under their latest names. Format 1 kept only the name."""

    def __init__(self, steps: Sequence[Step], names_now: Mapping[str, str]) -> None:
        self.names: dict[str, str] = {}
        for step in steps:
            self.names |= {roll.roller: roll.who for roll in step.rolls if roll.roller} | step.names
        self.names |= names_now
        self._ids = {name: who for who, name in self.names.items()}

    def id_of(self, id_or_name: str) -> str:
        return id_or_name if id_or_name in self.names else self._ids.get(id_or_name, id_or_name)

    def roller(self, roll: PastRoll) -> str:
        return self.id_of(roll.roller or roll.who)

    def name(self, who: str) -> str:
        return self.names.get(who, who)


def recap(game: Game[S], state: S, steps: Sequence[Step], names_now: Mapping[str, str]) -> Recap:
    """`steps` are one evening's, oldest first."""
    cast = _Cast(steps, names_now)
    start = min(step.time for step in steps)
    end = max(step.time for step in steps)
    rolls = [roll for _, roll in latest_forms(steps).values() if not roll.secret]
    played = [roll for roll in rolls if roll.by_a_player and roll.who != game.keeper]
    by_meter: dict[str, dict[str, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for step in steps:
        for key, numbers in step.gauges.items():
            for meter, value in numbers.items():
                by_meter[meter][cast.id_of(key)].append(Point((step.time - start) / (end - start or 1), value))
    return Recap(
        start=start,
        end=end,
        rolls=len(rolls),
        awards=[*_awards(played, cast), *_closest_call(game, state, steps, cast)],
        story=[line for step in steps for line in step.story],
        charts=[_chart(meter, lines, cast) for meter, lines in by_meter.items()],
        tallies=[_tally(key, kind, rolls) for key, kind in game.kinds.items()],
    )


def _awards(rolls: list[PastRoll], cast: _Cast) -> Iterator[Award]:
    best = max(rolls, key=lambda roll: roll.outcome.score, default=None)
    if best and best.outcome.score > 0:
        who = cast.roller(best)
        yield Award("Best roll", who, cast.name(who), f"{best.title}: {best.outcome.headline}")
    kills: Counter[str] = Counter()
    mishaps: Counter[str] = Counter()
    for roll in rolls:
        kills[cast.roller(roll)] += roll.outcome.kills
        if roll.outcome.alarm:
            mishaps[cast.roller(roll)] += 1
    yield from _most("Most kills", +kills, "kill", cast)
    yield from _most("Most Trouble", mishaps, "time", cast)


def _most(title: str, counts: Counter[str], unit: str, cast: _Cast) -> Iterator[Award]:
    if counts:
        most = max(counts.values())
        leaders = [who for who, count in counts.items() if count == most]
        deed = plural(most, unit) if len(leaders) == 1 else f"{plural(most, unit)} each"
        yield Award(title, leaders[0], listed([cast.name(who) for who in leaders]), deed)


def _closest_call(game: Game[S], state: S, steps: Sequence[Step], cast: _Cast) -> Iterator[Award]:
    """The lowest that anyone fell, of those who were on their feet again by the end."""
    lives: dict[str, list[int]] = defaultdict(list)
    for step in steps:
        for key, numbers in step.gauges.items():
            lives[cast.id_of(key)].append(game.life(state, numbers))
    lowest = {who: min(each) for who, each in lives.items() if each[-1] > 0 and min(each) < max(each)}
    if lowest:
        who = min(lowest, key=lowest.__getitem__)
        deed = f"{plural(lowest[who], 'hit')} from falling" if lowest[who] else "Went down, and got up again"
        yield Award("Closest call", who, cast.name(who), deed)


def _chart(title: str, by_id: dict[str, list[Point]], cast: _Cast) -> Chart:
    most = max(1, *(point.value for points in by_id.values() for point in points))
    return Chart(title, most, [Line(cast.name(who), points) for who, points in by_id.items()])


def _tally(key: str, kind: Kind, rolls: list[PastRoll]) -> Tally:
    counts: Counter[int | None] = Counter()
    for roll in rolls:
        counts.update(face for die in roll.thrown_by_hand if die.kind == key for face in (die.face, die.first))
    by_face = [counts[face] for face in kind.faces]
    bars = []
    if fairness.has_enough(by_face):
        bars = [Bar(face, counts[face], counts[face] / max(by_face)) for face in kind.faces]
    return Tally(kind.name, bars, fairness.verdict(by_face))
