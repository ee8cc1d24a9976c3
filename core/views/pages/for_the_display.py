"""The table display, which everyone can see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.core.contract.screens import Billboard
from adrenatray.core.state.album import Handout
from adrenatray.core.state.table import Banner, Roll, Table
from adrenatray.core.text.message import NOTHING, Message, as_message
from adrenatray.core.tray import stages
from adrenatray.core.views.group_rolls import GroupRollView, group_roll_views
from adrenatray.core.views.pages.common import (
    BANNERS_SHOWN,
    Backdrop,
    backdrop_of,
    has_made_way,
    is_in_secret,
    on_the_tray,
    public_banners,
    yet_to_act,
)
from adrenatray.core.views.party import Hero, hero
from adrenatray.core.views.rolls import RollView, roll_view
from adrenatray.core.views.sharing import billboard_of, gauges_of

STORY_SHOWN = 6


@dataclass(frozen=True)
class Display:
    billboard: Billboard
    yet_to_act: Message
    roll: RollView | None
    is_secret: bool
    secret_asks: Message  # the dice that a secret roll waits for
    group: GroupRollView | None
    previous: RollView | None
    banners: Sequence[Banner]
    party: Sequence[Hero]
    story: Sequence[Message]
    backdrop: Backdrop
    handout: Handout | None


def display(game: Game[Any], table: Table[Any], story: Sequence[Message] = ()) -> Display:
    """`story` is its last lines."""

    def public(roll: Roll | None) -> RollView | None:
        return roll_view(game, table, roll, mendable=False) if roll and not roll.secret else None

    last = None if table.last and table.last.id == table.cleared else public(table.last)
    shows_dice = table.roll is not None and bool(table.roll.dice) and not table.roll.secret
    party = [hero(game, table, who) for who, gauge in gauges_of(game, table).items() if gauge.played]
    party = [each for each in party if not each.standing.is_absent]
    billboard = billboard_of(game, table)
    return Display(
        billboard=billboard,
        yet_to_act=yet_to_act(party),
        roll=public(on_the_tray(game, table)) if table.roll else last,
        group=next(iter(group_roll_views(game, table, for_gm=False)), None),
        is_secret=is_in_secret(table) and not has_made_way(table),
        secret_asks=_secret_asks(game, table.roll),
        previous=last if table.roll else None,
        banners=[] if shows_dice else public_banners(table)[-BANNERS_SHOWN:],
        party=party,
        story=[line for line in story if line != as_message(billboard.line)][-STORY_SHOWN:],
        backdrop=backdrop_of(game, table),
        handout=table.state.album.showing,
    )


def looking_back(shown: Display) -> Display:
    """While "Previously" is up, nothing of the last evening's end is."""
    billboard = replace(shown.billboard, mobs=())
    return replace(shown, billboard=billboard, roll=None, is_secret=False, group=None, banners=[], handout=None)


def may_watch_the_tray(table: Table[Any]) -> bool:
    """While a roll waits for its dice, unless a secret one's may be lying there."""
    if table.tray.secret_dice or any(roll and roll.secret for roll in (*table.unfinished, table.last)):
        return False
    return table.roll is not None and not table.roll.dice


def _secret_asks(game: Game[Any], roll: Roll | None) -> Message:
    if roll is None or not roll.secret or roll.dice or roll.parent:
        return NOTHING
    return stages.describe(game, roll.wanted)
