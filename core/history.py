"""What pages may know of the past."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Step:
    """One entry of the log, and one Undo."""

    id: int
    time: float
    name: str
    lines: list[str]
    secret: bool
    rolls: list[dict[str, Any]]
    gauges: dict[str, dict[str, int]]
