"""The four-colour track that both Zombicide games use."""

from collections.abc import Sequence
from typing import Literal

Band = Literal["blue", "yellow", "orange", "red"]
BANDS: tuple[Band, ...] = ("blue", "yellow", "orange", "red")
COLOURS = dict(zip(BANDS, ("4da3ff", "ffd83d", "ff9130", "ff4d4d"), strict=True))
STARTS = (0, 7, 19, 43)


def band_index(points: int, starts: Sequence[int] = STARTS) -> int:
    return sum(points >= start for start in starts) - 1


def track_share(points: int, starts: Sequence[int] = STARTS) -> float:
    """How far round a dial's ring: a quarter for each band, so that the short Blue band can be seen to fill."""
    index = band_index(points, starts)
    end = starts[index + 1] if index < 3 else starts[3] + 20
    return (index + min((points - starts[index]) / (end - starts[index]), 1)) / 4
