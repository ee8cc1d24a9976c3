"""A character's card and sheet: what every game has, around what its own screens add."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core import tray_commands
from adrenatray.core.commands import order, partial_order
from adrenatray.core.game import Game, Gauge
from adrenatray.core.table import Table
from adrenatray.core.views.parts import Button, Menu, Number, Part, Row
from adrenatray.core.views.screens import Section
from adrenatray.core.views.viewer import Viewer


@dataclass(frozen=True)
class CardView:
    who: str
    gauge: Gauge
    is_rolling: bool
    is_out: bool
    rolls: Sequence[Part]
    numbers: Sequence[Part]
    marks: Sequence[Part]
    menu: Part | None


@dataclass(frozen=True)
class SheetView:
    who: str
    name: str
    gauge: Number
    may_remove: bool
    sections: Sequence[Section]


def card_view(game: Game[Any], table: Table[Any], who: str, gauge: Gauge, viewer: Viewer, key: str = "") -> CardView:
    card = game.screens.card(table.state, who, viewer, key)
    numbers = list(card.numbers)
    if card.shows_gauge:
        numbers.append(_gauge_number(who, gauge))
    return CardView(
        who=who,
        gauge=gauge,
        is_rolling=table.roll is not None and table.roll.who == who,
        is_out=card.is_out,
        rolls=_rolls(game, table, who, gauge, key),
        numbers=numbers,
        marks=card.marks,
        menu=card.menu,
    )


def sheet_view(game: Game[Any], table: Table[Any], who: str, viewer: Viewer) -> SheetView | None:
    gauge = game.gauges(table.state).get(who)
    if gauge is None:
        return None
    sections = game.screens.sheet(table.state, who, viewer)
    return SheetView(who, gauge.name, _gauge_number(who, gauge), viewer.is_gm, sections)


def _gauge_number(who: str, gauge: Gauge) -> Number:
    return Number(f"{who}-gauge", gauge.label, gauge.value, partial_order(tray_commands.set_gauge, who=who))


def _rolls(game: Game[Any], table: Table[Any], who: str, gauge: Gauge, key: str) -> list[Part]:
    claims = game.claims(table.state, who)
    called = [roll for roll in table.queue if roll.who == who]
    parts: list[Part] = []
    if called or claims.obvious:
        label = f"Roll {called[0].title}" if called else claims.rolls[0].title
        parts.append(Button(label, order(tray_commands.claim, who=who), key=key))
        key = ""
    if claims.rolls:
        picks = [
            Button(roll.title, order(tray_commands.claim, who=who, pick=at)) for at, roll in enumerate(claims.rolls)
        ]
        parts.append(Menu(f"claims-{who}", "Roll…", [Row(picks)], f"{gauge.name} rolls", key=key))
    return parts
