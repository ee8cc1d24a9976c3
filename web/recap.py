"""An evening in figures, and every roll as CSV."""

import csv
import io
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from adrenatray.core import fairness
from adrenatray.core.game import Game
from adrenatray.core.history import Step

_BETWEEN_EVENINGS_S = 6 * 3600
_MOST_STEPS = 5000


@dataclass
class Evening:
    start: float
    end: float
    rolls: int
    charts: dict[str, dict[str, list[tuple[float, int]]]]  # by meter, then by character: (share of the evening, value)
    faces: dict[str, tuple[dict[int, int], str]]  # by kind of die: the counts, and whether they look fair


def evening(game: Game[Any], newest_first: Iterable[Step]) -> Evening | None:
    steps: list[Step] = []
    for step in newest_first:
        if len(steps) == _MOST_STEPS or (steps and steps[-1].time - step.time > _BETWEEN_EVENINGS_S):
            break
        steps.append(step)
    if not steps:
        return None
    start, end = min(step.time for step in steps), max(step.time for step in steps)
    charts: dict[str, dict[str, list[tuple[float, int]]]] = defaultdict(lambda: defaultdict(list))
    thrown: Counter[tuple[str, int]] = Counter()
    for step in reversed(steps):
        for name, meters in step.gauges.items():
            for meter, value in meters.items():
                charts[meter][name].append(((step.time - start) / (end - start or 1), value))
    rolls = list(_latest_forms(steps))
    for roll in rolls:
        if roll["sources"] and "virtual dice" not in roll["sources"]:
            thrown.update(
                (die["kind"], face) for die in roll["dice"] for face in (die["face"], die["first"]) if face is not None
            )
    counts = {kind.name: {face: thrown[key, face] for face in kind.faces} for key, kind in game.kinds.items()}
    faces = {name: (each, fairness.verdict(list(each.values()))) for name, each in counts.items()}
    return Evening(start, end, len(rolls), charts, faces)


def rolls_csv(newest_first: Iterable[Step]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["time", "who", "roll", "dice", "result", "trouble", "source", "secret"])
    for roll in reversed(list(_latest_forms(newest_first))):
        dice = " ".join(f"{die['kind']}:{die['face']}" for die in roll["dice"])
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(roll["time"]))
        texts = (
            roll["who"],
            roll["title"],
            dice,
            roll["outcome"]["headline"],
            roll["outcome"]["alarm"],
            ", ".join(roll["sources"]),
        )
        # A spreadsheet would run a cell that starts like a formula.
        writer.writerow(
            [when, *(f"'{each}" if each.startswith(tuple("=+-@")) else each for each in texts), roll["secret"]]
        )
    return text.getvalue()


def _latest_forms(newest_first: Iterable[Step]) -> Iterator[dict[str, Any]]:
    """A corrected roll is in the journal twice."""
    seen = set()
    for step in newest_first:
        for roll in reversed(step.rolls):
            if roll["id"] not in seen:
                seen.add(roll["id"])
                yield roll | {"time": step.time}
