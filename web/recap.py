"""An evening in figures, and every roll as CSV."""

import csv
import io
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple

from adrenatray.core import fairness
from adrenatray.core.dice import Kind
from adrenatray.core.game import Game
from adrenatray.core.history import PastRoll, Step, latest_forms

_BETWEEN_EVENINGS_S = 6 * 3600
_MOST_STEPS = 5000
_FORMULA_SIGNS = ("=", "+", "-", "@")
# Each line has a dash of its own too, so that colour is not the only sign.
_PENS = [
    ("#f2c14e", "none"),
    ("#6cb8ff", "7 4"),
    ("#8fdc7a", "2 4"),
    ("#ff8fa3", "10 3 2 3"),
    ("#c9a7ff", "4 2"),
    ("#5fe0d0", "14 5"),
]
# The plot's place in the chart's viewBox.
_LEFT = 26
_WIDTH = 370
_BOTTOM = 168
_HEIGHT = 152
_APART = 0.8  # so that lines of equal value can both be seen


class _Point(NamedTuple):
    share: float  # of the evening
    value: int


@dataclass(frozen=True)
class Line:
    name: str
    last: int
    ink: str
    dashes: str
    points: str


@dataclass(frozen=True)
class Chart:
    title: str
    most: int
    lines: Sequence[Line]


@dataclass(frozen=True)
class Bar:
    face: int
    count: int
    share: float  # of the tallest


@dataclass(frozen=True)
class Tally:
    kind: str
    bars: Sequence[Bar]
    verdict: str


@dataclass(frozen=True)
class Evening:
    start: float
    end: float
    rolls: int
    charts: Sequence[Chart]
    tallies: Sequence[Tally]


def last_evening(newest_first: Iterable[Step]) -> list[Step]:
    steps: list[Step] = []
    for step in newest_first:
        if len(steps) == _MOST_STEPS or (steps and steps[-1].time - step.time > _BETWEEN_EVENINGS_S):
            break
        steps.append(step)
    return steps


def evening(game: Game[Any], newest_first: Iterable[Step]) -> Evening | None:
    steps = last_evening(newest_first)
    if not steps:
        return None
    start = min(step.time for step in steps)
    end = max(step.time for step in steps)
    by_meter: dict[str, dict[str, list[_Point]]] = defaultdict(lambda: defaultdict(list))
    for step in reversed(steps):
        for name, numbers in step.gauges.items():
            for meter, value in numbers.items():
                by_meter[meter][name].append(_Point((step.time - start) / (end - start or 1), value))
    rolls = [roll for _, roll in latest_forms(reversed(steps)).values()]
    charts = [_chart(meter, lines) for meter, lines in by_meter.items()]
    return Evening(start, end, len(rolls), charts, [_tally(key, kind, rolls) for key, kind in game.kinds.items()])


def rolls_csv(oldest_first: Iterable[Step]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["time", "who", "roll", "dice", "result", "trouble", "source", "secret"])
    for step, roll in latest_forms(oldest_first).values():
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(step.time))
        dice = " ".join(f"{die.kind}:{die.face}" for die in roll.dice)
        cells = roll.who, roll.title, dice, roll.outcome.headline, roll.outcome.alarm, ", ".join(roll.sources)
        writer.writerow([when, *map(_as_text, cells), roll.secret])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell


def _chart(title: str, by_name: dict[str, list[_Point]]) -> Chart:
    most = max(1, *(point.value for points in by_name.values() for point in points))
    lines = []
    for number, ((name, points), (ink, dashes)) in enumerate(zip(by_name.items(), cycle(_PENS), strict=False)):
        corners = []
        for point, until in zip(points, [*(later.share for later in points[1:]), 1], strict=True):
            y = _BOTTOM - number * _APART - _HEIGHT * point.value / most
            corners += [f"{_LEFT + _WIDTH * share:.1f},{y:.1f}" for share in (point.share, until)]
        lines.append(Line(name, points[-1].value, ink, dashes, " ".join(corners)))
    return Chart(title, most, lines)


def _tally(key: str, kind: Kind, rolls: list[PastRoll]) -> Tally:
    counts: Counter[int | None] = Counter()
    for roll in rolls:
        counts.update(face for die in roll.thrown_by_hand if die.kind == key for face in (die.face, die.first))
    tallest = max(1, *(counts[face] for face in kind.faces))
    bars = [Bar(face, counts[face], counts[face] / tallest) for face in kind.faces]
    return Tally(kind.name, bars, fairness.verdict([bar.count for bar in bars]))
