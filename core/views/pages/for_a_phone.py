"""A player's phone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from adrenatray.core import dial
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.glance import Mob
from adrenatray.core.contract.screens import Billboard
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.history.past import Entry
from adrenatray.core.state.album import Handout
from adrenatray.core.state.table import Banner, Roll, Table
from adrenatray.core.text.language import ENGLISH, Language
from adrenatray.core.text.message import NOTHING, Message, Words
from adrenatray.core.views.cards import CardView, card_view
from adrenatray.core.views.log import DieMenus, LoggedRoll, die_menus
from adrenatray.core.views.pages.common import (
    PromptView,
    TrayPanel,
    is_in_secret,
    on_the_tray,
    prompt_views,
    public_banners,
    tray_panel,
)
from adrenatray.core.views.party import Hero
from adrenatray.core.views.public_log import public_roll
from adrenatray.core.views.sharing import billboard_of, dial_of, name_of, prompts_of, shared
from adrenatray.core.views.words import Say

_MOBS_NAMED = 3
_OTHERS_ROLLS_SHOWN = 3


@dataclass(frozen=True)
class Played:
    dial: dial.Screen
    card: CardView
    last: LoggedRoll | None  # unless the tray's own panel shows it


@dataclass(frozen=True)
class Notice:
    """That a roll of theirs is queued, has lapsed or was cancelled."""

    text: Message
    is_passing: bool = False  # it needs reading once, and then goes by itself


@dataclass(frozen=True)
class Phone:
    billboard: Billboard
    mobs: Sequence[Mob]
    banners: Sequence[Banner]
    prompts: Sequence[PromptView]
    tray: TrayPanel | None
    busy_with: Message
    notices: Sequence[Notice]
    characters: Sequence[Played]
    menus: DieMenus | None
    summons: str  # changes whenever they are newly called on to act, and is empty while they are not
    handout: Handout | None = None
    others_rolls: Sequence[LoggedRoll] = ()  # newest first


def phone(
    game: Game[Any],
    table: Table[Any],
    viewer: Viewer,
    of_roll: Callable[[int], Entry | None] = lambda roll_id: None,
    language: Language = ENGLISH,
) -> Phone:
    """`of_roll` finds a finished roll in the timeline. A dial's screen is in words, and so needs `language`."""
    if not viewer.own:
        return Phone(
            Billboard(),
            mobs=[],
            banners=[],
            prompts=[],
            tray=None,
            busy_with=NOTHING,
            notices=[],
            characters=[],
            menus=None,
            summons="",
        )
    shown = next(
        (roll for roll in table.at_hand if roll.who in viewer.own and not roll.secret), table.roll or table.last
    )
    own_roll = shown if shown and shown.who in viewer.own and not shown.secret else None
    busy_with = NOTHING
    if is_in_secret(table):
        busy_with = Say.a_secret_roll()
    elif table.roll and not own_roll and on_the_tray(game, table):
        busy_with = name_of(game, table, table.roll)
    characters = [
        Played(
            dial=dial_of(game, table, who, language),
            card=card_view(game, table, who, viewer),
            last=_last_roll(game, table, who, own_roll, of_roll),
        )
        for who in viewer.own
    ]
    prompts = prompt_views(game, table, viewer)
    billboard = billboard_of(game, table)
    return Phone(
        billboard=billboard,
        mobs=_in_brief(billboard.mobs),
        banners=public_banners(table)[-1:],
        prompts=prompts,
        tray=tray_panel(game, table, own_roll, viewer) if own_roll else None,
        busy_with=busy_with,
        notices=_notices(game, table, viewer),
        characters=characters,
        menus=die_menus(game, table) if any(each.last for each in characters) else None,
        summons=_summons(game, table, viewer, [each.card.hero for each in characters]),
        handout=table.state.album.showing,
        others_rolls=_others_rolls(game, table, viewer, of_roll),
    )


def _others_rolls(
    game: Game[Any], table: Table[Any], viewer: Viewer, of_roll: Callable[[int], Entry | None]
) -> list[LoggedRoll]:
    theirs = [roll_id for who, roll_id in table.last_of.items() if who not in viewer.own]
    rolls = [_finished(game, table, each, of_roll) for each in sorted(theirs, reverse=True)[:_OTHERS_ROLLS_SHOWN]]
    return [roll for roll in rolls if roll]


def _last_roll(
    game: Game[Any], table: Table[Any], who: str, shown: Roll | None, of_roll: Callable[[int], Entry | None]
) -> LoggedRoll | None:
    if who not in table.last_of or (shown and shown.id == table.last_of[who]):
        return None
    return _finished(game, table, table.last_of[who], of_roll)


@shared
def _finished(
    game: Game[Any], table: Table[Any], roll_id: int, of_roll: Callable[[int], Entry | None]
) -> LoggedRoll | None:
    """Most phones show the same few."""
    return public_roll(game, of_roll(roll_id))


def _notices(game: Game[Any], table: Table[Any], viewer: Viewer) -> list[Notice]:
    notices = []
    for who in viewer.own:
        if table.roll_of(who):
            continue
        queued = next((roll for roll in table.queue if roll.who == who and not roll.secret), None)
        if queued and table.roll:
            ahead = Say.a_secret_roll() if table.roll.secret else name_of(game, table, table.roll)
            waits = Say.set_aside if queued.throws else Say.queued
            notices.append(Notice(waits(title=queued.title, ahead=ahead)))
        elif lapse := table.lapsed.get(who):
            is_gone = Say.cancelled if lapse.is_cancelled else Say.lapsed
            notices.append(Notice(is_gone(title=lapse.title), is_passing=True))
    return notices


def _summons(game: Game[Any], table: Table[Any], viewer: Viewer, own: Sequence[Hero]) -> str:
    for roll in table.at_hand:
        if roll.who in viewer.own and not (roll.claimed or roll.secret):
            return f"roll {roll.id}"
    if any(each.standing.has_yet_to_act for each in own):
        return f"turn {game.moment(table.state)}"
    return "question" if any(prompt.who in viewer.own for prompt in prompts_of(game, table)) else ""


def _in_brief(mobs: Sequence[Mob]) -> list[Mob]:
    """A phone's heading has room for few names."""
    if len(mobs) <= _MOBS_NAMED:
        return list(mobs)
    kinds: dict[Words, list[Mob]] = {}
    for mob in mobs:
        kinds.setdefault(mob.kind or mob.key, []).append(mob)
    return [
        replace(alike[0], label=kind, count=len(alike)) if len(alike) > 1 else alike[0] for kind, alike in kinds.items()
    ]
