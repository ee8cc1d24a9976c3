"""The GM's desk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from adrenatray.core import pictures
from adrenatray.core.contract.commands import order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button, Part
from adrenatray.core.contract.screens import Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.state.prepared import WithMissions
from adrenatray.core.state.table import Banner, Roll, Table
from adrenatray.core.text.message import NOTHING, Message, Words, joined
from adrenatray.core.tray import corrections, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.cards import CardView, card_view, recruiting
from adrenatray.core.views.group_rolls import GroupRollView, group_roll_views
from adrenatray.core.views.pages.common import (
    BANNERS_SHOWN,
    Backdrop,
    PromptView,
    TrayPanel,
    backdrop_of,
    has_made_way,
    on_the_tray,
    prompt_views,
    tray_panel,
    yet_to_act,
)
from adrenatray.core.views.party import Hero
from adrenatray.core.views.rolls import loose_faces
from adrenatray.core.views.sharing import billboard_of, gauges_of, name_of, situation_of
from adrenatray.core.views.words import Say

_CARD_KEYS = "qwerty"
_QUEUE_SHOWN = 6


@dataclass(frozen=True)
class Desk:
    """The GM's."""

    next: Words  # the one thing to do now
    cards: Sequence[CardView]
    recruiting: Sequence[Part]
    prompts: Sequence[PromptView]
    unclaimed: str  # faces
    groups: Sequence[GroupRollView]
    tray: TrayPanel | None
    picture: str
    sealed: Sequence[Button]
    queue: Sequence[Button]
    banners: Sequence[Banner]
    situation: Situation
    roll_leads: bool  # it has the middle of the screen, and the situation waits at the side
    is_under_way: bool  # a scene or a fight is
    backdrop: Backdrop
    showing: Part | None  # the picture that is on the display


def desk(game: Game[Any], table: Table[Any], viewer: Viewer) -> Desk:
    gauges = gauges_of(game, table)
    keys = _CARD_KEYS[: len(gauges)]
    cards = [card_view(game, table, who, viewer, key) for who, key in zip_longest(gauges, keys, fillvalue="")]
    shown = None if has_made_way(table) else on_the_tray(game, table)
    tray = tray_panel(game, table, shown, viewer) if shown else None
    photos = [throw.picture for throw in shown.throws if throw.picture] if shown else []
    prompts = prompt_views(game, table, viewer)
    situation = situation_of(game, table)
    chore = _chore(table, tray, prompts, [card.hero for card in cards])
    if situation.next_step and not (chore or situation.next_step.look):
        situation = replace(situation, next_step=replace(situation.next_step, look="main"))
    has_a_situation = game.missions is not None or situation.next_step is not None
    showing = table.state.album.showing
    return Desk(
        next=chore or situation.advice or Say.pick_a_roll(),
        cards=cards,
        recruiting=recruiting(game, table),
        prompts=prompts,
        unclaimed="" if shown and not (shown.dice or shown.outcome) else loose_faces(table),
        groups=group_roll_views(game, table, for_gm=True),
        tray=tray,
        picture=photos[-1] if photos else "",
        sealed=[_reveal_button(game, table, roll) for roll in table.sealed],
        queue=[_cancel_button(game, table, roll) for roll in table.queue if not roll.group][:_QUEUE_SHOWN],
        banners=table.banners[-BANNERS_SHOWN:],
        situation=situation,
        roll_leads=table.roll is not None or (tray is not None and not has_a_situation),
        is_under_way=_is_under_way(game, table),
        backdrop=backdrop_of(game, table),
        showing=pictures.thumbnail(table.state, showing.picture) if showing else None,
    )


def _is_under_way(game: Game[Any], table: Table[Any]) -> bool:
    is_in_a_scene = isinstance(table.state, WithMissions) and table.state.progress is not None
    return is_in_a_scene or bool(billboard_of(game, table).mobs)


def _chore(table: Table[Any], tray: TrayPanel | None, prompts: Sequence[PromptView], party: Sequence[Hero]) -> Message:
    """What comes before the game can move on."""
    if not party:
        return Say.add_the_first()
    if table.roll and tray:
        roll = tray.roll
        chores = {
            Stage.WAITING: Say.throw(dice=roll.due) if roll.due else Say.confirm(roll=roll.name),
            Stage.ASKING: Say.check_the_dice(),
            Stage.REROLLING: Say.reroll_or_keep(),
            Stage.CHOOSING: Say.choose_an_ending(),
        }
        return chores[roll.stage]
    if table.roll:
        return Say.whose_dice() if table.loose else Say.everyone_rolls()
    if prompts:
        return Say.answer()
    if table.sealed:
        return Say.reveal_it()
    names = yet_to_act(party)
    return Say.yet_to_act(names=names) if names else NOTHING


def _cancel_button(game: Game[Any], table: Table[Any], roll: Roll) -> Button:
    label = joined([name_of(game, table, roll), "×"], " ")
    return Button(label, order(tray_commands.cancel, roll=roll.id), "tiny", title=Say.cancel_roll())


def _reveal_button(game: Game[Any], table: Table[Any], roll: Roll) -> Button:
    label = Say.reveal_roll(roll=name_of(game, table, roll))
    return Button(label, order(corrections.hide, roll=roll.id, secret=False), "tiny")
