"""Geometry for the templates: charts and tokens."""

import zlib
from dataclasses import dataclass
from itertools import cycle

from adrenatray.core.views.recap import Chart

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

_SHIRTS = ("#b5482f", "#2f6db5", "#4e8a3a", "#b58a2f", "#7d4bb0", "#2f9a94", "#b03f7c")
_SKINS = ("#f0c9a4", "#8a5a3b", "#d9a274", "#5d3a26", "#e8b98e")
_HAIRS = ("#1d1714", "#c9a13c", "#6b3b1d", "#b9b9b9")
_HEADS = 6  # drawn in templates/art.html


@dataclass(frozen=True)
class Stroke:
    name: str
    last: int
    ink: str
    dashes: str
    points: str


@dataclass(frozen=True)
class Token:
    shirt: str
    skin: str
    hair: str
    head: int


def strokes(chart: Chart) -> list[Stroke]:
    drawn = []
    for number, (line, (ink, dashes)) in enumerate(zip(chart.lines, cycle(_PENS), strict=False)):
        corners = []
        for point, until in zip(line.points, [*(later.share for later in line.points[1:]), 1], strict=True):
            y = _BOTTOM - number * _APART - _HEIGHT * point.value / chart.most
            corners += [f"{_LEFT + _WIDTH * share:.1f},{y:.1f}" for share in (point.share, until)]
        drawn.append(Stroke(line.name, line.points[-1].value, ink, dashes, " ".join(corners)))
    return drawn


def token(who: str) -> Token:
    """Ids count up, and the lists differ in length, so no two at a table look alike."""
    number = int(who[1:]) if who[1:].isdecimal() else zlib.crc32(who.encode())
    shirt, skin, hair = (choices[number % len(choices)] for choices in (_SHIRTS, _SKINS, _HAIRS))
    return Token(shirt, skin, hair, number % _HEADS)
