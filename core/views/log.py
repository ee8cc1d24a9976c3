"""The GM's log: the timeline, a roll or a step at a time. Any roll in it can be mended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button
from adrenatray.core.dice import Kind
from adrenatray.core.history.past import Entry, PastRoll, Source
from adrenatray.core.state.table import Mark, Outcome, Table
from adrenatray.core.text.message import NOTHING, Message, sentence, term
from adrenatray.core.tray import corrections
from adrenatray.core.views.rolls import FaceKey, Mending, other_endings
from adrenatray.core.views.sharing import shared_by_entry, shared_by_state
from adrenatray.core.views.words import Say


@dataclass(frozen=True)
class LoggedDie:
    key: str  # of its kind
    kind: Kind
    face: int
    mark: str
    stands_for: str


@dataclass(frozen=True)
class LoggedRoll:
    id: int
    name: Message
    title: Message
    dice: Sequence[LoggedDie]
    outcome: Outcome
    is_secret: bool
    is_mended: bool
    pictures: Sequence[str]
    changes: Sequence[Button]


@dataclass(frozen=True)
class LogItem:
    id: str
    step: int
    time: float
    title: Message  # empty where its roll says it all
    is_secret: bool
    roll: LoggedRoll | None
    lines: Sequence[Message]
    undo: Order


@dataclass(frozen=True)
class DieMenus:
    """Shared by all the finished rolls on a page, for whichever die is tapped."""

    mending: dict[str, Mending]  # by kind
    missed_dice: Sequence[Sequence[FaceKey]]


@dataclass(frozen=True)
class Log:
    items: Sequence[LogItem]
    menus: DieMenus


def log_view(game: Game[Any], table: Table[Any], newest_first: Sequence[Entry], most: int) -> Log:
    told = {roll.id for roll in table.unfinished}  # the tray shows these
    items: list[LogItem] = []
    newer = None  # the entry just after this one, or the last that was folded into its item
    for entry in newest_first:
        if entry.source is Source.TRAY and entry.about in told:
            if newer and newer.about == entry.about:
                items[-1] = replace(items[-1], undo=_back_to(entry))
                newer = entry
            continue
        if (at := _same_turn(items, entry)) is not None:
            items[at] = replace(items[at], lines=[*entry.lines, *items[at].lines])
            continue
        if len(items) == most:
            break
        if entry.about:
            told.add(entry.about)
        items.append(_item(game, entry, place=sum(item.step == entry.step for item in items)))
        newer = entry
    return Log(items, die_menus(game, table))


def logged_roll(game: Game[Any], roll: PastRoll, is_mended: bool) -> LoggedRoll:
    marks = roll.outcome.marks or [Mark.NONE] * len(roll.dice)
    dice = [
        LoggedDie(die.kind, game.kinds[die.kind], die.face, mark, die.stands_for)
        for die, mark in zip(roll.dice, marks, strict=True)
    ]
    changes = other_endings(roll.id, roll.offered, roll.choice)
    if roll.secret:
        changes.insert(0, Button(Say.reveal(), order(corrections.hide, roll=roll.id, secret=False), "tiny"))
    return LoggedRoll(
        roll.id, roll.name, roll.title, dice, roll.outcome, roll.secret, is_mended, roll.pictures, changes
    )


@shared_by_state
def die_menus(game: Game[Any], table: Table[Any]) -> DieMenus:
    return DieMenus({key: _mending(game, key) for key in game.kinds}, [_keys(game, key) for key in game.kinds])


def _same_turn(items: list[LogItem], entry: Entry) -> int | None:
    """The clicks of one turn of a dial are one step, and read as the last of them."""
    if entry.roll or entry.source is not Source.DEED:
        return None
    return next((at for at, item in enumerate(items) if item.step == entry.step and item.title), None)


def _back_to(entry: Entry) -> Order:
    return Order("undo", {"back_to": entry.step})


@shared_by_entry
def _item(game: Game[Any], entry: Entry, place: int) -> LogItem:
    roll = logged_roll(game, entry.roll, entry.is_mended) if entry.roll else None
    return LogItem(
        id=f"{entry.step}-{place}" if place else str(entry.step),
        step=entry.step,
        time=entry.time,
        title=NOTHING if roll else sentence(entry.name),
        is_secret=entry.secret and not roll,
        roll=roll,
        lines=entry.lines,
        undo=_back_to(entry),
    )


def _mending(game: Game[Any], key: str) -> Mending:
    shape = game.kinds[key].shape
    kinds = [
        Button(term(kind.name), partial_order(corrections.correct, kind=other))
        for other, kind in game.kinds.items()
        if other != key and kind.shape == shape
    ]
    return Mending(_keys(game, key), [*kinds, Button(Say.not_a_die(), partial_order(corrections.remove_die))])


def _keys(game: Game[Any], key: str) -> list[FaceKey]:
    kind = game.kinds[key]
    return [FaceKey(kind, face, partial_order(corrections.correct, face=face, kind=key)) for face in kind.faces]
