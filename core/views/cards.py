"""A character's card and sheet: what every game has, around what its own screens add."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core.contract.answers import Claims, Gauge
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button, Form, Menu, Number, Part, Row, Text, TextField, Upload
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.contract.screens import Card, Screens, Section
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.model import LONGEST_PROSE
from adrenatray.core.notebook import Diary
from adrenatray.core.state.table import Table
from adrenatray.core.text.message import Message, term
from adrenatray.core.tray import table_commands, tray_commands
from adrenatray.core.views.party import Hero, hero
from adrenatray.core.views.sharing import gauges_of, shared_by_state, shared_while_equal
from adrenatray.core.views.words import Say

_BEST_MOVES = 4


@dataclass(frozen=True)
class CardView:
    hero: Hero
    rolls: Sequence[Part]
    numbers: Sequence[Part]
    marks: Sequence[Part]
    pickers: Sequence[Part]
    menu: Part | None
    best_moves: Sequence[Button]

    @property
    def id(self) -> str:
        return self.hero.who


@dataclass(frozen=True)
class SheetView:
    hero: Hero
    gauge: Number
    rename: Order | None
    remove: Button | None
    sections: Sequence[Section]


@dataclass(frozen=True)
class _Offers:
    buttons: list[Button]
    menu: Sequence[Part]
    is_obvious: bool


def card_view(game: Game[Any], table: Table[Any], who: str, viewer: Viewer, key: str = "") -> CardView:
    gauge = gauges_of(game, table)[who]
    card = _own_part(game, table, who, viewer, key)
    numbers = list(card.numbers)
    if card.shows_gauge:
        numbers.append(_gauge_number(who, gauge))
    offers = _offers(game, table, who)
    waiting = [roll for roll in table.unfinished if roll is not table.roll or roll.is_shared]
    called = next((roll for roll in waiting if roll.who == who and not (roll.secret or roll.claimed)), None)
    rolls: list[Part] = []
    best_moves = offers.buttons[:_BEST_MOVES]
    if called:
        best_moves = [Button(Say.roll_it(title=called.title), order(tray_commands.claim, who=who), "main")]
    if called or offers.is_obvious:
        rolls.append(Button(best_moves[0].label, order(tray_commands.claim, who=who), key=key))
    if offers.buttons:
        rolls.append(
            Menu(f"claims-{who}", Say.roll_menu(), offers.menu, Say.rolls(name=gauge.name), key="" if rolls else key)
        )
    return CardView(
        hero=hero(game, table, who),
        rolls=rolls,
        numbers=numbers,
        marks=card.marks,
        pickers=card.pickers,
        menu=card.menu,
        best_moves=best_moves,
    )


def sheet_view(game: Game[Any], table: Table[Any], who: str, viewer: Viewer) -> SheetView | None:
    gauge = game.gauges(table.state).get(who)
    if gauge is None:
        return None
    sections = game.screens.sheet(table.state, who, viewer)
    rename = None
    remove = None
    if game.roster:
        rename = partial_order(game.roster.edit, who=who, field="name")
    if game.roster and viewer.is_gm:
        remove = Button(Say.remove(), partial_order(game.roster.remove, who=who))
    return SheetView(hero(game, table, who), _gauge_number(who, gauge), rename, remove, sections)


def diary_section(game: Game[Any], who: str, diary: Diary) -> Section:
    def field(name: str, label: Message, text: str) -> TextField:
        return TextField(f"{name}-{who}", label, text, Order("/api/diary", {"who": who, "field": name}), LONGEST_PROSE)

    parts = [
        field("background", Say.background(), diary.background),
        field("notes", Say.notes(), diary.notes),
        Text(Say.who_reads_a_diary(keeper=term(game.keeper)), "faded"),
    ]
    return Section("diary", Say.in_your_own_words(), parts)


@shared_by_state
def recruiting(game: Game[Any], table: Table[Any]) -> list[Part]:
    parts = list(game.screens.recruiting(table.state))
    if game.roster:
        parts.append(Row([Upload(Say.import_character(), game.roster.import_file.__name__)]))
    return parts


@shared_by_state
def joining(game: Game[Any], table: Table[Any]) -> Form | None:
    return game.screens.joining(table.state)


@shared_by_state
def _own_part(game: Game[Any], table: Table[Any], who: str, viewer: Viewer, key: str) -> Card:
    return game.screens.card(table.state, who, viewer, key)


@shared_by_state
def _offers(game: Game[Any], table: Table[Any], who: str) -> _Offers:
    claims = game.claims(table.state, who)
    prospects = [purpose_of(roll).prospect(table.state, roll) for roll in claims.rolls]
    return _laid_out(who, game.screens, claims, prospects)


@shared_while_equal
def _laid_out(who: str, screens: Screens[Any], claims: Claims, prospects: Sequence[Message]) -> _Offers:
    buttons = [
        Button(roll.title, order(tray_commands.claim, who=who, pick=at), note=prospects[at])
        for at, roll in enumerate(claims.rolls)
    ]
    menu = screens.roll_menu(list(zip(claims.rolls, buttons, strict=True))) if buttons else []
    return _Offers(buttons, menu, claims.obvious)


def _gauge_number(who: str, gauge: Gauge) -> Number:
    return Number(f"{who}-gauge", gauge.label, gauge.value, partial_order(table_commands.set_gauge, who=who))
