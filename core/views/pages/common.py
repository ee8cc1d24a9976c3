"""The parts that more than one of the pages has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core import pictures
from adrenatray.core.contract.answers import Prompt
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.state.table import Banner, Roll, Table
from adrenatray.core.text.message import Message, listed
from adrenatray.core.tray import stages
from adrenatray.core.views.party import Hero
from adrenatray.core.views.rolls import RollControls, RollView, roll_controls, roll_view
from adrenatray.core.views.sharing import gauges_of, prompts_of
from adrenatray.core.views.words import Say

BANNERS_SHOWN = 2


@dataclass(frozen=True)
class TrayPanel:
    roll: RollView
    controls: RollControls

    @property
    def id(self) -> int:
        return self.roll.id


@dataclass(frozen=True)
class PromptView:
    title: Message
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Backdrop:
    game: str  # each has one of its own,
    picture: str  # unless the scene has one


def has_made_way(table: Table[Any]) -> bool:
    """No roll is open, and a scene or a picture has come since the last."""
    return table.roll is None and table.last is not None and table.last.id == table.cleared


def backdrop_of(game: Game[Any], table: Table[Any]) -> Backdrop:
    return Backdrop(game.key, pictures.backdrop(table.state))


def on_the_tray(game: Game[Any], table: Table[Any]) -> Roll | None:
    """None while several rolls are open and nobody has taken the tray."""
    if table.roll is None:
        return table.last
    return table.roll if stages.takes_the_trays_dice(game, table, table.roll) else None


def yet_to_act(party: Sequence[Hero]) -> Message:
    waiting = [each for each in party if each.standing.has_yet_to_act]
    return listed([each.gauge.name for each in waiting if not each.standing.has_the_turn])


def is_in_secret(table: Table[Any]) -> bool:
    """Finished or not, since whether one secret roll calls for another would tell what it shows."""
    shown = table.roll or table.last
    return shown is not None and shown.secret


def tray_panel(game: Game[Any], table: Table[Any], roll: Roll, viewer: Viewer) -> TrayPanel:
    return TrayPanel(roll_view(game, table, roll, mendable=True), roll_controls(game, table, roll, viewer))


def prompt_views(game: Game[Any], table: Table[Any], viewer: Viewer) -> list[PromptView]:
    def view(prompt: Prompt) -> PromptView:
        title = prompt.title
        if prompt.who:
            title = Say.of_someone(name=gauges_of(game, table)[prompt.who].name, what=title)
        return PromptView(title, [Button(each.label, each.order, note=each.note) for each in prompt.options])

    shown = [prompt for prompt in prompts_of(game, table) if prompt.on_screens or not viewer.is_gm]
    return [view(prompt) for prompt in shown if viewer.plays(prompt.who)]


def public_banners(table: Table[Any]) -> list[Banner]:
    return [banner for banner in table.banners if not banner.secret]
