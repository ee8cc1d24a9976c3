"""The four-colour track that both Zombicide games use."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

Band = Literal["blue", "yellow", "orange", "red"]
BANDS: tuple[Band, ...] = ("blue", "yellow", "orange", "red")
COLOURS: dict[Band, str] = {"blue": "4da3ff", "yellow": "ffd83d", "orange": "ff9130", "red": "ff4d4d"}
STARTS = (0, 7, 19, 43)
_RED_FILLS_IN = 20  # points: the last band has no end, but its quarter of the ring has


def band_index(points: int, starts: Sequence[int] = STARTS) -> int:
    return bisect_right(starts, points) - 1


def bands_reached(points: int, starts: Sequence[int] = STARTS) -> tuple[Band, ...]:
    return BANDS[: band_index(points, starts) + 1]


def track_share(points: int, starts: Sequence[int] = STARTS) -> float:
    """How far round a dial's ring: a quarter for each band, so that the short Blue band can be seen to fill."""
    index = band_index(points, starts)
    ends = [*starts[1:], starts[-1] + _RED_FILLS_IN]
    filled = min((points - starts[index]) / (ends[index] - starts[index]), 1)
    return (index + filled) / len(BANDS)
