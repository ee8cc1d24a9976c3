"""A command in, an event out."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from adrenatray.core import tray
from adrenatray.core.changes import Change, Json, diff
from adrenatray.core.errors import BadInput
from adrenatray.core.game import Game, Play
from adrenatray.core.model import explain
from adrenatray.core.table import S, Table


@dataclass(frozen=True)
class Event:
    name: str  # empty for a small move that joins the step before it
    spin: str
    lines: list[str]
    secret: bool
    changes: list[Change]
    rolls: list[Json]  # the rolls it finished
    gauges: dict[str, dict[str, int]]  # by character's name, for those whose numbers moved


def new_table(game: Game[S]) -> Json:
    return Table[game.state](state=game.state()).model_dump(mode="json")  # type: ignore[name-defined]


def load(game: Game[S], stored: Json) -> Table[S]:
    return Table[game.state].model_validate(stored)  # type: ignore[name-defined]


def execute(game: Game[S], stored: Json, command: str, args: dict[str, Any]) -> Event:
    """Works on a copy, so a command that is refused halfway changes nothing."""
    if command not in game.commands.all:
        raise BadInput(f"{game.title} has no command called {command[:40]!r}")
    if "play" in args:
        raise BadInput("play: is not a known field")
    play = Play(game, load(game, stored))
    before = _numbers(play)
    try:
        game.commands.all[command][1](play, **args)
        tray.advance(play)
        after = play.table.model_dump(mode="json")
        load(game, after)  # what is stored must open again
    except ValidationError as error:
        raise BadInput(explain(error)) from error
    gauges = game.gauges(play.state)
    rolls = [
        roll.model_dump(mode="json", include={"id", "title", "dice", "outcome", "secret"})
        | {"who": gauges[roll.who].name if roll.who in gauges else game.keeper}
        | {"sources": sorted({throw.source for throw in roll.throws})}
        | {"pictures": [throw.picture for throw in roll.throws if throw.picture]}
        for roll in play.finished
    ]
    moved = {name: numbers for name, numbers in _numbers(play).items() if before.get(name) != numbers}
    return Event(play.name, play.spin, play.lines, play.secret, diff(stored, after), rolls, moved)


def may(game: Game[S], table: Table[S], own: set[str], command: str, args: dict[str, Any]) -> bool:
    """Whether a player of the characters in `own` may give this command."""
    command = "throw" if command == "virtual_throw" else command
    access = game.commands.all[command][0] if command in game.commands.all else "gm"
    if access == "roller":
        return any(
            roll and roll.id == args.get("roll") and roll.who in own and not roll.secret
            for roll in (table.roll, table.last)
        )
    return access == "own" and isinstance(args.get("who"), str) and args["who"] in own


def _numbers(play: Play[S]) -> dict[str, dict[str, int]]:
    return {
        gauge.name: {gauge.label: gauge.value} | {label: value for label, (value, _) in gauge.meters.items()}
        for gauge in play.game.gauges(play.state).values()
    }
