"""A command in, an event out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from adrenatray.core import tray
from adrenatray.core.changes import Change, Json, diff
from adrenatray.core.errors import BadInput
from adrenatray.core.game import Game
from adrenatray.core.history import Numbers, PastRoll
from adrenatray.core.model import explain
from adrenatray.core.play import Play
from adrenatray.core.table import Roll, S, Table


@dataclass(frozen=True)
class Event:
    name: str  # empty for a small move that joins the step before it
    spin: str
    lines: list[str]
    secret: bool
    changes: list[Change]
    rolls: list[PastRoll]
    gauges: dict[str, Numbers]


def new_table(game: Game[S]) -> Json:
    return _model(game)(state=game.state()).model_dump(mode="json")


def load(game: Game[S], stored: Json) -> Table[S]:
    return _model(game).model_validate(stored, context=game.purposes_by_key)


def execute(game: Game[S], stored: Json, command: str, args: Mapping[str, Any]) -> Event:
    """Works on a copy, so a command that is refused halfway changes nothing."""
    if command not in game.commands.all:
        raise BadInput(f"{game.title} has no command called {command[:40]!r}")
    if "play" in args:
        raise BadInput("play: is not a known field")
    play = Play(game, load(game, stored))
    before = _numbers(play)
    try:
        game.commands.all[command].run(play, **args)
        tray.advance(play)
        after = play.table.model_dump(mode="json")
        load(game, after)  # what is stored must open again
    except ValidationError as error:
        raise BadInput(explain(error)) from error
    rolls = [_past(play, roll) for roll in play.finished]
    moved = {name: numbers for name, numbers in _numbers(play).items() if before.get(name) != numbers}
    return Event(play.name, play.spin, play.lines, play.secret, diff(stored, after), rolls, moved)


def may(game: Game[S], table: Table[S], own: Collection[str], command: str, args: Mapping[str, Any]) -> bool:
    """Whether a player of the characters in `own` may give this command."""
    found = game.commands.all.get("throw" if command == "virtual_throw" else command)
    if found is None or found.access == "gm":
        return False
    if found.access == "roller":
        roll = table.on_tray(args.get("roll", 0))
        return roll is not None and roll.who in own and not roll.secret
    return isinstance(args.get("who"), str) and args["who"] in own


def _model(game: Game[S]) -> type[Table[S]]:
    return Table[game.state]  # type: ignore[name-defined]


def _past(play: Play[S], roll: Roll) -> PastRoll:
    assert roll.outcome
    gauge = play.game.gauges(play.state).get(roll.who or "")
    return PastRoll(
        id=roll.id,
        title=roll.title,
        who=gauge.name if gauge else play.game.keeper,
        dice=roll.dice,
        outcome=roll.outcome,
        secret=roll.secret,
        sources=sorted({throw.source for throw in roll.throws}),
        pictures=[throw.picture for throw in roll.throws if throw.picture],
    )


def _numbers(play: Play[S]) -> dict[str, Numbers]:
    return {
        gauge.name: {gauge.label: gauge.value} | {label: meter.value for label, meter in gauge.meters.items()}
        for gauge in play.game.gauges(play.state).values()
    }
