"""Each character as the display, the GM's cards and their own phone all draw them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core.contract.answers import Gauge
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.glance import Standing
from adrenatray.core.state.table import Table
from adrenatray.core.text.message import Message
from adrenatray.core.views.sharing import gauges_of, shared, shared_by_state

_MOST_PIPS = 16


@dataclass(frozen=True)
class Pips:
    key: str
    label: Message
    value: int
    most: int
    is_boon: bool  # or else it fills as things get worse

    @property
    def is_a_bar(self) -> bool:
        return self.most > _MOST_PIPS

    @property
    def marks(self) -> list[bool]:
        """Which are full. A bar is as many, without the gaps."""
        count = min(self.most, _MOST_PIPS)
        return [at * self.most < self.value * count for at in range(count)]


@dataclass(frozen=True)
class Hero:
    who: str
    gauge: Gauge
    standing: Standing
    pips: Sequence[Pips]
    is_rolling: bool


@shared
def hero(game: Game[Any], table: Table[Any], who: str) -> Hero:
    gauge = gauges_of(game, table)[who]
    pips = [Pips(key, meter.label, meter.value, meter.most, meter.is_boon) for key, meter in gauge.meters.items()]
    pips.sort(key=lambda each: not each.is_boon)
    is_rolling = table.roll_of(who) is not None
    return Hero(who, gauge, _standing(game, table, who), pips, is_rolling)


@shared_by_state
def _standing(game: Game[Any], table: Table[Any], who: str) -> Standing:
    return game.screens.standing(table.state, who)
