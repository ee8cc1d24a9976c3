"""What a game answers when the tray asks about its characters, their rolls and their decisions."""

from dataclasses import dataclass
from typing import NamedTuple

from adrenatray.core.contract.commands import Order
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message

Numbers = dict[str, int]  # one character's, by key
GAUGE = "gauge"  # the key of what their dial counts


@dataclass(frozen=True)
class Option:
    label: Message
    order: Order
    note: Message = NOTHING


@dataclass(frozen=True)
class Prompt:
    """A decision that needs no dice. It never blocks play; with a `who`, that player's dial offers it too."""

    title: Message
    options: list[Option]
    who: str | None = None
    on_screens: bool = True  # False where a game's own panel offers the same and more


@dataclass(frozen=True)
class Setting:
    """The one circumstance of a roll that its player's dial can change, such as advantage."""

    name: Message
    showing: Message
    lower: Message
    higher: Message
    order: Order  # takes `by`
    goes_round: bool  # so that presses alone reach every value
    changes_the_dice: bool
    is_usual: bool = True  # it is as it would be if nobody had set it


class Meter(NamedTuple):
    label: Message
    value: int
    most: int
    is_boon: bool = False  # it is good to have full, or else it fills as things get worse


@dataclass(frozen=True)
class Gauge:
    """A character at a glance: what a dial shows at rest, and what the recap charts."""

    name: str
    label: Message
    value: int
    colour: str  # rrggbb
    band: Message
    ring: float  # from 0 to 1
    meters: dict[str, Meter]  # by key, which the history stores
    played: bool = True  # False for the GM's own characters, who get no dial or phone


class Claims(NamedTuple):
    """What a player may roll now."""

    rolls: list[Roll]
    obvious: bool = False  # the first is so likely that a claim takes it without asking
