"""The table as the GM, the display and a phone see it. What a viewer may not see never enters their view."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from adrenatray.core import dial, stages, tray_commands
from adrenatray.core.commands import order
from adrenatray.core.game import Game, Gauge, Prompt
from adrenatray.core.table import Banner, Roll, Table
from adrenatray.core.views.cards import CardView, card_view
from adrenatray.core.views.parts import Button, Part
from adrenatray.core.views.rolls import RollControls, RollView, loose_faces, roll_controls, roll_view
from adrenatray.core.views.screens import Billboard, Scene
from adrenatray.core.views.viewer import Viewer

_CARD_KEYS = "qwerty"
_QUEUE_SHOWN = 6
_BANNERS_SHOWN = 2


@dataclass(frozen=True)
class Tray:
    roll: RollView
    controls: RollControls


@dataclass(frozen=True)
class PromptView:
    title: str
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Desk:
    """The GM's."""

    cards: Sequence[CardView]
    recruiting: Sequence[Part]
    prompts: Sequence[PromptView]
    unclaimed: str  # faces
    tray: Tray | None
    picture: str
    previous: Tray | None
    previous_is_open: bool
    sealed: Sequence[Button]
    queue: Sequence[Button]
    banners: Sequence[Banner]
    scene: Scene


@dataclass(frozen=True)
class Display:
    billboard: Billboard
    roll: RollView | None
    is_secret: bool
    secret_asks: str  # the dice that a secret roll waits for
    previous: RollView | None
    to_say: RollView | None
    banners: Sequence[Banner]
    party: dict[str, Gauge]


@dataclass(frozen=True)
class Played:
    dial: dial.Screen
    card: CardView


@dataclass(frozen=True)
class Phone:
    banners: Sequence[Banner]
    prompts: Sequence[PromptView]
    tray: Tray | None
    busy_with: str
    characters: Sequence[Played]


def desk(game: Game[Any], table: Table[Any], viewer: Viewer) -> Desk:
    gauges = game.gauges(table.state)
    keys = _CARD_KEYS[: len(gauges)]
    shown = table.roll or table.last
    awaits_dice = table.roll is not None and not table.roll.dice
    previous = table.last if table.roll and table.last and table.last.dice else None
    pictures = [throw.picture for throw in shown.throws if throw.picture] if shown else []
    return Desk(
        cards=[
            card_view(game, table, who, gauges[who], viewer, key)
            for who, key in zip_longest(gauges, keys, fillvalue="")
        ],
        recruiting=game.screens.recruiting(table.state),
        prompts=_prompts(game, table, viewer),
        unclaimed="" if awaits_dice else loose_faces(table),
        tray=_tray(game, table, shown, viewer) if shown else None,
        picture=pictures[-1] if pictures else "",
        previous=_tray(game, table, previous, viewer) if previous else None,
        previous_is_open=awaits_dice and table.roll is not None and not table.roll.is_claim,
        sealed=[_reveal_button(game, table, roll) for roll in table.sealed],
        queue=[_cancel_button(game, table, roll) for roll in table.queue[:_QUEUE_SHOWN]],
        banners=table.banners[-_BANNERS_SHOWN:],
        scene=game.screens.scene(table.state),
    )


def display(game: Game[Any], table: Table[Any]) -> Display:
    def public(roll: Roll | None) -> RollView | None:
        return roll_view(game, table, roll, mendable=False) if roll and not roll.secret else None

    last = public(table.last)
    has_dice = table.roll is not None and bool(table.roll.dice)
    return Display(
        billboard=game.screens.billboard(table.state),
        roll=public(table.roll) if table.roll else last,
        is_secret=_is_in_secret(table),
        secret_asks=_secret_asks(game, table.roll),
        previous=last if table.roll else None,
        to_say=last,
        banners=[] if has_dice else _public_banners(table)[-_BANNERS_SHOWN:],
        party={who: gauge for who, gauge in game.gauges(table.state).items() if gauge.played},
    )


def phone(game: Game[Any], table: Table[Any], viewer: Viewer) -> Phone:
    if not viewer.own:
        return Phone([], [], None, "", [])
    gauges = game.gauges(table.state)
    shown = table.roll or table.last
    own_roll = shown if shown and shown.who in viewer.own and not shown.secret else None
    busy_with = ""
    if _is_in_secret(table):
        busy_with = "a secret roll"
    elif table.roll and not own_roll:
        busy_with = stages.name_of(game, table.state, table.roll)
    return Phone(
        banners=_public_banners(table)[-1:],
        prompts=_prompts(game, table, viewer),
        tray=_tray(game, table, own_roll, viewer) if own_roll else None,
        busy_with=busy_with,
        characters=[
            Played(dial.screen(game, table, who), card_view(game, table, who, gauges[who], viewer))
            for who in viewer.own
        ],
    )


def _is_in_secret(table: Table[Any]) -> bool:
    """Finished or not, since whether one secret roll calls for another would tell what it shows."""
    shown = table.roll or table.last
    return shown is not None and shown.secret


def _secret_asks(game: Game[Any], roll: Roll | None) -> str:
    if roll is None or not roll.secret or roll.dice or roll.parent:
        return ""
    return stages.describe(game, roll.wanted)


def _tray(game: Game[Any], table: Table[Any], roll: Roll, viewer: Viewer) -> Tray:
    return Tray(roll_view(game, table, roll, mendable=True), roll_controls(game, table, roll, viewer))


def _cancel_button(game: Game[Any], table: Table[Any], roll: Roll) -> Button:
    label = f"{stages.name_of(game, table.state, roll)} ×"
    return Button(label, order(tray_commands.cancel, roll=roll.id), "tiny", title="Cancel this roll")


def _reveal_button(game: Game[Any], table: Table[Any], roll: Roll) -> Button:
    label = f"Reveal {stages.name_of(game, table.state, roll)}"
    return Button(label, order(tray_commands.hide, roll=roll.id, secret=False), "tiny")


def _prompts(game: Game[Any], table: Table[Any], viewer: Viewer) -> list[PromptView]:
    def view(prompt: Prompt) -> PromptView:
        title = f"{game.gauges(table.state)[prompt.who].name}: {prompt.title}" if prompt.who else prompt.title
        return PromptView(title, [Button(each.label, each.order, note=each.note) for each in prompt.options])

    return [view(prompt) for prompt in game.prompts(table.state) if prompt.on_screens and viewer.plays(prompt.who)]


def _public_banners(table: Table[Any]) -> list[Banner]:
    return [banner.model_copy(update={"hints": []}) for banner in table.banners if not banner.secret]
