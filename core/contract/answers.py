"""What a game answers when the tray asks about its characters, their rolls and their decisions."""

from dataclasses import dataclass
from typing import NamedTuple

from adrenatray.core.contract.commands import Order
from adrenatray.core.state.table import Roll

Numbers = dict[str, int]  # one character's, by label


@dataclass(frozen=True)
class Option:
    label: str
    order: Order
    note: str = ""


@dataclass(frozen=True)
class Prompt:
    """A decision that needs no dice. It never blocks play; with a `who`, that player's dial offers it too."""

    title: str
    options: list[Option]
    who: str | None = None
    on_screens: bool = True  # False where a game's own panel offers the same and more


class Meter(NamedTuple):
    value: int
    most: int


@dataclass(frozen=True)
class Gauge:
    """A character at a glance: what a dial shows at rest, and what the recap charts."""

    name: str
    label: str
    value: int
    colour: str  # rrggbb
    band: str
    ring: float  # from 0 to 1
    meters: dict[str, Meter]  # by label
    boons: tuple[str, ...] = ("HP",)  # the meters that are good to have full
    played: bool = True  # False for the GM's own characters, who get no dial or phone


class Claims(NamedTuple):
    """What a player may roll now."""

    rolls: list[Roll]
    obvious: bool = False  # the first is so likely that a claim takes it without asking
