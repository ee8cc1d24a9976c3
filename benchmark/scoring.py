"""The real photos and clips, and how readings of them are scored. The method is in docs/model-card.md."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from adrenatray.vision.reading import Reading

DICE = Path(os.environ.get("ADRENATRAY_PHOTOS") or Path(__file__).parents[2] / "shared" / "dice")
READ_WITH = {
    "d6-test": "pips",
    "d6-more": "pips",
    "d6-hard": "pips",
    "negative": "pips",
    "numeral-d6": "numerals",
    "d10": "d10",
    "d20": "polyhedral",
    "mixed": "polyhedral",
    "rpg": "polyhedral",
}
_FULL_WEIGHT = 15  # throws; so that a large source cannot drown the rest
Throw = tuple[list[int], Reading | None]  # its true faces, and what was reported


class Figures(NamedTuple):
    throws: int
    right: float
    silent: float
    asked: float
    dice: float

    def __str__(self) -> str:
        return f"{self.throws:4}  " + "  ".join(f"{name} {getattr(self, name):6.1%}" for name in self._fields[1:])


def sources(group: str) -> list[Path]:
    return sorted(folder for folder in (DICE / group).iterdir() if folder.is_dir())


def name_of(source: Path) -> str:
    return f"{source.parent.name}/{source.name}"


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def figures_of(throws: list[Throw]) -> Figures:
    pairs = [
        (Counter(faces), Counter(die.face for die in reading.dice) if reading else Counter())
        for faces, reading in throws
    ]
    right = [want == got for want, got in pairs]
    sure = [reading is None or reading.sure for _, reading in throws]  # a throw never reported asked nobody
    matched = sum((want & got).total() for want, got in pairs)
    most = sum(max(want.total(), got.total()) for want, got in pairs)
    silent = sum(is_sure and not is_right for is_sure, is_right in zip(sure, right, strict=True))
    count = len(throws)
    return Figures(count, sum(right) / count, silent / count, 1 - sum(sure) / count, matched / most if most else 1)


def weighted(of_sources: Iterable[Figures]) -> Figures:
    rows = list(of_sources)
    weights = [min(row.throws, _FULL_WEIGHT) for row in rows]
    means = (
        sum(weight * row[at] for weight, row in zip(weights, rows, strict=True)) / sum(weights) for at in range(1, 5)
    )
    return Figures(sum(row.throws for row in rows), *means)
