"""A command in, an event out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from adrenatray.core.contract.commands import Reach
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play, Record
from adrenatray.core.errors import BadInput, BadValue
from adrenatray.core.history import asides, mending
from adrenatray.core.history.chain import Chain
from adrenatray.core.history.mending import AGREE
from adrenatray.core.history.past import Link
from adrenatray.core.history.words import Say
from adrenatray.core.model import quoted
from adrenatray.core.state.changes import Change, Json, applied, diff
from adrenatray.core.state.table import S, Table
from adrenatray.core.text.message import NOTHING, Message, listed
from adrenatray.core.text.problems import Say as Problem
from adrenatray.core.tray import flow


@dataclass(frozen=True)
class Event:
    """All that one command did."""

    changes: list[Change]
    secret: bool = False
    name: Message = NOTHING  # of its step. An aside has none
    links: Sequence[Link] = ()  # that it adds to the timeline
    replaces: int = 0  # a mend: how many links at the end of the timeline these stand in for
    about: int = 0  # the id of the roll that it concerns
    is_slight: bool = False
    spin: str = ""


class _Mend(BaseModel):
    roll: int
    agree: bool = False


def new_table(game: Game[S], simple: bool = False) -> Json:
    """A `simple` one has had the game's `simple_start`, which is then no step for Undo to take back."""
    stored = game.table_model(state=game.state()).stored()
    for name, args in game.simple_start if simple else ():
        stored = applied(stored, execute(game, stored, name, args).changes)
    return stored


def execute(game: Game[S], stored: Json, command: str, args: Mapping[str, Any], past: Iterable[Link] = ()) -> Event:
    """Works on a copy, so a command that is refused halfway changes nothing. Only a mend reads `past`, newest first."""
    if command not in game.commands.all:
        raise BadInput(Say.no_such_command(game=game.title, name=quoted(command)))
    if "play" in args:
        raise BadInput(Problem.unknown_here(name="play"))
    table = game.load(stored)
    try:
        if game.commands.all[command].reach is not Reach.ANY_ROLL:
            return _carry_out(game, stored, table, command, args)
        asked = _Mend.model_validate(args)
        args = {key: value for key, value in args.items() if key != AGREE}
        if _is_open(table, asked.roll):
            return _carry_out(game, stored, table, command, args)
        return _mend(game, stored, command, args, asked, past)
    except ValidationError as error:
        raise BadValue(error.errors()[0]) from error


def mended_roll(game: Game[S], table: Table[S], command: str, args: Mapping[str, Any]) -> int | None:
    """The id of the finished roll that this command would mend, if it is such a command."""
    found = game.commands.all.get(command)
    if found is None or found.reach is not Reach.ANY_ROLL:
        return None
    try:
        roll_id = _Mend.model_validate(args).roll
    except ValidationError:
        return None
    return roll_id if 0 < roll_id <= table.serial and not _is_open(table, roll_id) else None


def may(game: Game[S], table: Table[S], own: Collection[str], command: str, args: Mapping[str, Any]) -> bool:
    """Whether a player of the characters in `own` may give this command."""
    found = game.commands.all.get("throw" if command == "virtual_throw" else command)
    if found is None or found.access == "gm" or AGREE in args:
        return False
    if found.access == "own":
        return isinstance(args.get("who"), str) and args["who"] in own
    roll_id = args.get("roll", 0)
    if roll := table.within_reach(roll_id):
        return roll.who in own and not roll.secret
    return any(table.last_of[who] == roll_id for who in own if who in table.last_of)


def _is_open(table: Table[S], roll_id: int) -> bool:
    return any(roll.id == roll_id for roll in table.unfinished)


def _carry_out(game: Game[S], stored: Json, table: Table[S], command: str, args: Mapping[str, Any]) -> Event:
    play = Play(game, table)
    chain = Chain(game, stored, game.gauges(table.state))
    flow.perform(play, command, args)
    flow.advance(play)
    play.close_record()
    after = table.stored()
    game.load(after)  # what is stored must open again
    records = _worth_keeping(play.records)
    changes = diff(stored, after)
    # A table that was stored before a field was added gains it, which alone is no step.
    own_changes = changes if records else diff(game.load(stored).stored(), after)
    if asides.are_aside(own_changes) and not any(record.lines for record in records):
        return Event(own_changes, secret=play.secret or any(record.secret for record in records))
    records = records or [Record(name=flow.default_name(command))]
    last = records[-1]
    last.table = after
    last.gauges = game.gauges(table.state)
    return Event(
        changes=changes,
        secret=all(record.secret for record in records),
        name=_name_of_the_step(records),
        links=[chain.link(record) for record in records],
        about=last.about,
        is_slight=last.is_slight and len(play.records) == 1,
        spin=last.spin if len(records) == 1 else "",
    )


def _mend(
    game: Game[S], stored: Json, command: str, args: Mapping[str, Any], asked: _Mend, past: Iterable[Link]
) -> Event:
    run = game.commands.all[command].run
    mended = mending.mend(game, stored, past, asked.roll, lambda play: run(play, **args), asked.agree)
    if mended is None:
        return Event([])
    game.load(mended.table)
    own = mended.links[-1].entry
    return Event(diff(stored, mended.table), own.secret, own.name, mended.links, mended.replaces)


def _worth_keeping(records: list[Record]) -> list[Record]:
    """A throw that finishes its roll at once needs no entry of its own."""
    finished = _finished(records)
    return [record for record in records if record.deed or record.lines or record.about not in finished]


def _name_of_the_step(records: list[Record]) -> Message:
    """Undo names all that people did in it, and leaves out what merely followed."""
    finished = _finished(records)
    named = [record for record in records if record.deed or record.about not in finished]
    by_people = [record for record in named if not _is_automatic(record)]
    return listed(record.name for record in by_people or named[:1])


def _finished(records: list[Record]) -> set[int]:
    return {record.deed.roll.id for record in records if record.deed and record.deed.roll}


def _is_automatic(record: Record) -> bool:
    roll = record.deed.roll if record.deed else None
    return roll is not None and not (roll.dice or roll.claimed)
