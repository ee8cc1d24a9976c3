"""Rolls that were called for together, as one summary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from adrenatray.core.contract.commands import Order, order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button, Part
from adrenatray.core.state.table import Called, GroupRoll, Roll, Table
from adrenatray.core.text.message import NOTHING, Message, joined, listed
from adrenatray.core.tray import stages, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.rolls import choice_views, tallies
from adrenatray.core.views.sharing import gauges_of
from adrenatray.core.views.words import Say

Standing = Literal["waiting", "passed", "failed", "rolled", "out"]


@dataclass(frozen=True)
class GroupRow:
    id: int
    name: str
    standing: Standing
    words: Message
    alarm: Message = NOTHING
    total: int | None = None  # where that is all there is to its result
    has_tray: bool = False
    take_tray: Order | None = None
    answers: Sequence[Button] = ()
    offers: Sequence[Part] = ()


@dataclass(frozen=True)
class GroupRollView:
    id: str
    title: Message
    rows: Sequence[GroupRow]
    cancel: Button | None = None

    @property
    def summary(self) -> Message:
        passed = [row.name for row in self.rows if row.standing == "passed"]
        waiting = [row.name for row in self.rows if row.standing == "waiting"]
        parts = [Say.passed(names=listed(passed))] if passed else []
        totals = [row.total for row in self.rows if row.total is not None]
        if totals and not waiting:
            parts.append(Say.highest(names=listed(row.name for row in self.rows if row.total == max(totals))))
        for alarm in dict.fromkeys(row.alarm for row in self.rows if row.alarm):
            parts.append(Say.alarmed(alarm=alarm, names=listed(row.name for row in self.rows if row.alarm == alarm)))
        if waiting:
            parts.append(Say.still_to_roll(names=listed(waiting)))
        return joined(parts, ". ") or Say.nobody_passed()


def group_roll_views(game: Game[Any], table: Table[Any], for_gm: bool) -> list[GroupRollView]:
    return [_view(game, table, key, group, for_gm) for key, group in table.groups.items() if for_gm or not group.secret]


def _view(game: Game[Any], table: Table[Any], key: str, group: GroupRoll, for_gm: bool) -> GroupRollView:
    gauges = gauges_of(game, table)
    unfinished = {roll.id: roll for roll in table.unfinished}
    rows = []
    for called in group.rolls:
        if called.who not in gauges:
            continue
        name = gauges[called.who].name
        roll = unfinished.get(called.id)
        if not for_gm and (roll.secret if roll else called.secret):
            rows.append(GroupRow(called.id, name, "out", Say.in_secret()))
        elif roll:
            row = _waiting(game, table, roll, name)
            rows.append(_with_controls(game, table, roll, row) if for_gm else row)
        else:
            rows.append(_finished(called, name))
    if not any(row.standing == "waiting" for row in rows):  # until then, nobody's buttons may move
        rows.sort(key=lambda row: (row.total is None, -(row.total or 0)))
    return GroupRollView(key, group.title, rows, _cancel(table, key) if for_gm else None)


def _cancel(table: Table[Any], key: str) -> Button | None:
    """For all who have not begun."""
    rolls = [roll for roll in table.unfinished if roll.is_shared and str(roll.group) == key]
    unthrown = [roll.id for roll in rolls if not (roll.throws or roll.counts or roll.claimed)]
    if not unthrown:
        return None
    return Button(Say.cancel(), order(tray_commands.cancel, roll=unthrown[0], also=unthrown[1:]), "tiny")


def _finished(called: Called, name: str) -> GroupRow:
    outcome = called.outcome
    if outcome is None:
        return GroupRow(called.id, name, "out", Say.did_not_roll())
    if not outcome.is_verdict:
        return GroupRow(called.id, name, "rolled", outcome.headline, outcome.alarm, outcome.total)
    return GroupRow(called.id, name, "passed" if outcome.good else "failed", outcome.headline, outcome.alarm)


def _waiting(game: Game[Any], table: Table[Any], roll: Roll, name: str) -> GroupRow:
    words = {
        Stage.WAITING: stages.describe(game, roll.wanted),
        Stage.ASKING: Say.need_a_look(),
        Stage.REROLLING: Say.may_reroll(),
        Stage.CHOOSING: Say.choosing(),
    }
    stage = stages.stage(game, table.state, roll)
    return GroupRow(roll.id, name, "waiting", words[stage], has_tray=roll is table.roll and table.tray.is_with(roll.id))


def _with_controls(game: Game[Any], table: Table[Any], roll: Roll, row: GroupRow) -> GroupRow:
    """Unless the tray's own panel has them."""
    if not roll.is_shared or stages.takes_the_trays_dice(game, table, roll):
        return row
    row = replace(
        row, take_tray=order(tray_commands.take_tray, roll=roll.id), offers=game.screens.offers(table.state, roll)
    )
    stage = stages.stage(game, table.state, roll)
    if stage is Stage.CHOOSING:
        choices = choice_views(game, table, roll)
        return replace(
            row, words=NOTHING, answers=[Button(each.label, each.order, "tiny", title=each.note) for each in choices]
        )
    if stage is Stage.REROLLING:
        return replace(row, answers=[Button(Say.keep(), order(tray_commands.keep, roll=roll.id), "tiny")])
    asked = tallies(game, table, roll)
    return replace(row, words=joined([row.words, asked[-1].text], ". "), answers=asked[-1].buttons) if asked else row
