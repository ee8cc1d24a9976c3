"""The feed of rolls, as other programs and the overlay get it (docs/feed.md)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.core.dice import Kind
from adrenatray.core.history.past import FeedEntry, News, PastRoll
from adrenatray.core.state.changes import Json
from adrenatray.core.state.table import Mark, Outcome
from adrenatray.core.text.message import Message

VERSION = 1


@dataclass(frozen=True)
class ToldDie:
    key: str
    kind: Kind
    face: int
    counts_as: int
    mark: str
    stands_for: str


@dataclass(frozen=True)
class Overlay:
    number: int
    name: Message
    is_mended: bool
    dice: Sequence[ToldDie]
    outcome: Outcome
    picture: str


def overlay(game: Game[Any], latest: FeedEntry | None) -> Overlay | None:
    if latest is None or latest.roll is None:
        return None
    roll = latest.roll
    is_mended = latest.news is News.MENDED
    return Overlay(latest.number, roll.name, is_mended, _dice(game, roll), roll.outcome, _picture(roll))


def message(game: Game[Any], campaign: str, entry: FeedEntry) -> Json:
    return {
        "version": VERSION,
        "type": entry.news,
        "time": round(entry.time, 3),
        "game": game.key,
        "campaign": campaign,
        "id": entry.roll_id,
        "roll": _roll(game, entry.roll) if entry.roll else None,
    }


def _roll(game: Game[Any], roll: PastRoll) -> Json:
    """In English, whatever the table's language."""
    outcome = roll.outcome
    return {
        "ref": roll.ref or None,
        "title": str(roll.title),
        "who": roll.roller,
        "name": roll.who,
        "dice": [_die(die) for die in _dice(game, roll)],
        "result": str(outcome.headline),
        "total": outcome.total,
        "good": outcome.good,
        "alarm": str(outcome.alarm),
        "lines": [str(line) for line in outcome.lines],
        "sources": roll.sources,
        "picture": _picture(roll) or None,
    }


def _die(die: ToldDie) -> Json:
    is_known = not die.stands_for
    return {
        "kind": die.key,
        "shape": die.kind.shape,
        "face": die.face if is_known else None,
        "counts_as": die.counts_as if is_known else None,
        "mark": die.mark,
    }


def _dice(game: Game[Any], roll: PastRoll) -> list[ToldDie]:
    faces = roll.outcome.faces or [die.face for die in roll.dice]
    marks = roll.outcome.marks or [Mark.NONE] * len(roll.dice)
    return [
        ToldDie(die.kind, game.kinds[die.kind], die.face, face, mark, die.stands_for)
        for die, face, mark in zip(roll.dice, faces, marks, strict=True)
    ]


def _picture(roll: PastRoll) -> str:
    return f"/api/events/pictures/{roll.id}" if roll.pictures else ""
