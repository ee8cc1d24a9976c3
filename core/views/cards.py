"""A character's card and sheet: what every game has, around what its own screens add."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core import tray_commands
from adrenatray.core.commands import order, partial_order
from adrenatray.core.game import Game, Gauge
from adrenatray.core.table import Roll, Table
from adrenatray.core.views.parts import Button, Menu, Number, Part
from adrenatray.core.views.party import Hero, hero
from adrenatray.core.views.screens import Section
from adrenatray.core.views.viewer import Viewer

_BEST_MOVES = 4


@dataclass(frozen=True)
class CardView:
    hero: Hero
    rolls: Sequence[Part]
    numbers: Sequence[Part]
    marks: Sequence[Part]
    menu: Part | None


@dataclass(frozen=True)
class SheetView:
    hero: Hero
    gauge: Number
    may_remove: bool
    sections: Sequence[Section]


def card_view(game: Game[Any], table: Table[Any], who: str, gauge: Gauge, viewer: Viewer, key: str = "") -> CardView:
    card = game.screens.card(table.state, who, viewer, key)
    numbers = list(card.numbers)
    if card.shows_gauge:
        numbers.append(_gauge_number(who, gauge))
    return CardView(
        hero=hero(game, table, who, gauge),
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
    return SheetView(hero(game, table, who, gauge), _gauge_number(who, gauge), viewer.is_gm, sections)


def best_moves(game: Game[Any], table: Table[Any], who: str) -> list[Button]:
    called = [roll for roll in table.queue if roll.who == who and not (roll.secret or roll.claimed)]
    if called:
        return [Button(f"Roll {called[0].title}", order(tray_commands.claim, who=who), "main")]
    rolls = game.claims(table.state, who).rolls[:_BEST_MOVES]
    return [_offer(game, table, who, roll, at) for at, roll in enumerate(rolls)]


def _offer(game: Game[Any], table: Table[Any], who: str, roll: Roll, at: int) -> Button:
    prospect = game.purpose(roll).prospect(table.state, roll)
    return Button(roll.title, order(tray_commands.claim, who=who, pick=at), note=prospect)


def _gauge_number(who: str, gauge: Gauge) -> Number:
    return Number(f"{who}-gauge", gauge.label, gauge.value, partial_order(tray_commands.set_gauge, who=who))


def _rolls(game: Game[Any], table: Table[Any], who: str, gauge: Gauge, key: str) -> list[Part]:
    claims = game.claims(table.state, who)
    called = [roll for roll in table.queue if roll.who == who and not (roll.secret or roll.claimed)]
    parts: list[Part] = []
    if called or claims.obvious:
        label = f"Roll {called[0].title}" if called else claims.rolls[0].title
        parts.append(Button(label, order(tray_commands.claim, who=who), key=key))
        key = ""
    if claims.rolls:
        offers = [(roll, _offer(game, table, who, roll, at)) for at, roll in enumerate(claims.rolls)]
        parts.append(Menu(f"claims-{who}", "Roll…", game.screens.roll_menu(offers), f"{gauge.name} rolls", key=key))
    return parts
