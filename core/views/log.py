"""The GM's log: one entry a roll or a step. Any roll in it can be mended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button
from adrenatray.core.dice import Kind
from adrenatray.core.history.past import PastRoll, Step, latest_forms
from adrenatray.core.state.table import Mark, Outcome, Table
from adrenatray.core.tray import tray_commands as commands
from adrenatray.core.views.rolls import FaceKey, Mending


@dataclass(frozen=True)
class LoggedDie:
    key: str  # of its kind
    kind: Kind
    face: int
    mark: Mark
    stands_for: str


@dataclass(frozen=True)
class LoggedRoll:
    id: int
    name: str
    dice: Sequence[LoggedDie]
    outcome: Outcome
    is_secret: bool
    is_mended: bool
    pictures: Sequence[str]
    changes: Sequence[Button]


@dataclass(frozen=True)
class Entry:
    id: int
    time: float
    title: str  # empty where its one roll says it all
    is_secret: bool
    rolls: Sequence[LoggedRoll]
    lines: Sequence[str]
    undo: Order


@dataclass(frozen=True)
class Log:
    entries: Sequence[Entry]
    mending: dict[str, Mending]  # by kind, for whichever die is tapped
    missed_dice: Sequence[Sequence[FaceKey]]


def log_view(game: Game[Any], table: Table[Any], newest_first: Sequence[Step], most: int) -> Log:
    forms = latest_forms(reversed(newest_first))
    told = {roll.id for roll in table.unfinished}  # the tray shows these
    entries: list[Entry] = []
    newer = None  # the step just after this one, or the last that was folded into its entry
    for step in newest_first:
        if step.about in told and not (step.rolls or step.voided):
            if entries and newer and newer.about == step.about:
                entries[-1] = replace(entries[-1], undo=_back_to(step))
                newer = step
            continue
        if len(entries) == most:
            break
        told.update((step.about, *(roll.id for roll in step.rolls)))
        told.discard(0)
        entries.append(_entry(game, step, forms))
        newer = step
    return Log(entries, {key: _mending(game, key) for key in game.kinds}, [_keys(game, key) for key in game.kinds])


def _back_to(step: Step) -> Order:
    return Order("undo", {"back_to": step.id})


def _entry(game: Game[Any], step: Step, forms: dict[int, tuple[Step, PastRoll]]) -> Entry:
    own = [roll for roll in step.rolls if roll.id in forms and forms[roll.id][0] is step]
    rolls = [_logged(game, forms[roll.id][1], is_mended=forms[roll.id][1] != roll) for roll in own]
    said = {line for roll in own for line in (f"{roll.name}: {roll.outcome.verdict}", *roll.outcome.lines)}
    lines = [line for line in step.lines if line not in said]
    if any(roll.is_mended for roll in rolls):  # the mend's own entry says what follows now
        lines = []
    title = step.name[:1].upper() + step.name[1:]
    if [roll.name for roll in own] == [step.name]:
        title = ""
    return Entry(step.id, step.time, title, step.secret and not rolls, rolls, lines, _back_to(step))


def _logged(game: Game[Any], roll: PastRoll, is_mended: bool) -> LoggedRoll:
    marks = roll.outcome.marks or [Mark.NONE] * len(roll.dice)
    dice = [
        LoggedDie(die.kind, game.kinds[die.kind], die.face, mark, die.stands_for)
        for die, mark in zip(roll.dice, marks, strict=True)
    ]
    changes = [
        Button(f"{label} instead", order(commands.choose, roll=roll.id, choice=at), "tiny")
        for at, label in enumerate(roll.offered)
        if at != roll.choice
    ]
    if roll.secret:
        changes.insert(0, Button("Reveal", order(commands.hide, roll=roll.id, secret=False), "tiny"))
    return LoggedRoll(roll.id, roll.name, dice, roll.outcome, roll.secret, is_mended, roll.pictures, changes)


def _mending(game: Game[Any], key: str) -> Mending:
    shape = game.kinds[key].shape
    kinds = [
        Button(kind.name, partial_order(commands.correct, kind=other))
        for other, kind in game.kinds.items()
        if other != key and kind.shape == shape
    ]
    return Mending(_keys(game, key), [*kinds, Button("Not a die", partial_order(commands.remove_die))])


def _keys(game: Game[Any], key: str) -> list[FaceKey]:
    kind = game.kinds[key]
    return [FaceKey(kind, face, partial_order(commands.correct, face=face, kind=key)) for face in kind.faces]
