"""A command in, an event out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from adrenatray.core.contract.answers import Numbers
from adrenatray.core.contract.commands import Reach
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput
from adrenatray.core.history import asides, mending
from adrenatray.core.history.past import PastRoll
from adrenatray.core.model import explain
from adrenatray.core.state.changes import Change, Json, diff
from adrenatray.core.state.deeds import PastEvent, Story
from adrenatray.core.state.table import Roll, S, Table
from adrenatray.core.tray import flow

AGREE = "agree"  # any command that mends takes this too: the GM accepts what it does to later play


@dataclass(frozen=True)
class Event:
    name: str  # empty for an aside, which is no step
    spin: str
    about: int  # the id of the roll that it concerns
    is_slight: bool
    lines: list[str]
    secret: bool
    changes: list[Change]
    story: Json
    rolls: list[PastRoll]
    voided: Sequence[int]
    gauges: dict[str, Numbers]
    names: dict[str, str]
    told: list[str]  # lines of the story


class _Mend(BaseModel):
    roll: int
    agree: bool = False


def new_table(game: Game[S]) -> Json:
    return game.table_model(state=game.state()).model_dump(mode="json")


def execute(
    game: Game[S], stored: Json, command: str, args: Mapping[str, Any], past: Iterable[PastEvent] = ()
) -> Event:
    """Works on a copy, so a command that is refused halfway changes nothing. `past` is newest first."""
    if command not in game.commands.all:
        raise BadInput(f"{game.title} has no command called {command[:40]!r}")
    if "play" in args:
        raise BadInput('"play" is not known here')
    play = Play(game, game.load(stored))
    before = _numbers(play)
    try:
        done = _carry_out(game, play, command, args, past)
        play = done.play
        after = play.table.model_dump(mode="json")
        game.load(after)  # what is stored must open again
    except ValidationError as error:
        raise BadInput(explain(error)) from error
    changes = diff(stored, after)
    if not (play.full_name or play.lines):  # a table stored before a field was added gains it, which is no step
        own = diff(game.load(stored).model_dump(mode="json"), after)
        changes = own if asides.are_aside(own) else changes
    is_aside = asides.are_aside(changes) and not play.lines
    now = _numbers(play)
    moved = {who: numbers for who, numbers in now.items() if before.get(who) != numbers}
    gauges = game.gauges(play.state)
    return Event(
        name="" if is_aside else play.full_name or command.replace("_", " "),
        spin=play.spin,
        about=play.about,
        is_slight=play.is_slight,
        lines=play.lines,
        secret=play.secret,
        changes=changes,
        story=Story(deeds=play.deeds, retells=done.retells).model_dump(),
        rolls=[_past(play, roll) for roll in play.finished],
        voided=done.voided,
        gauges=moved,
        names={who: gauges[who].name for who in moved},
        told=play.story,
    )


def may(game: Game[S], table: Table[S], own: Collection[str], command: str, args: Mapping[str, Any]) -> bool:
    """Whether a player of the characters in `own` may give this command."""
    found = game.commands.all.get("throw" if command == "virtual_throw" else command)
    if found is None or found.access == "gm" or AGREE in args:
        return False
    if found.access == "roller":
        roll = table.within_reach(args.get("roll", 0))
        return roll is not None and roll.who in own and not roll.secret
    return isinstance(args.get("who"), str) and args["who"] in own


def _carry_out(
    game: Game[S], play: Play[S], name: str, args: Mapping[str, Any], past: Iterable[PastEvent]
) -> mending.Mended[S]:
    command = play.game.commands.all[name]
    if command.reach is Reach.ANY_ROLL:
        asked = _Mend.model_validate(args)
        args = {key: value for key, value in args.items() if key != AGREE}
        if all(roll.id != asked.roll for roll in play.table.unfinished):
            mended = mending.mend(game, play, past, asked.roll, lambda again: command.run(again, **args), asked.agree)
            return mended or mending.Mended(play, 0, [])
    flow.perform(play, name, args)
    flow.advance(play)
    return mending.Mended(play, 0, [])


def _past(play: Play[S], roll: Roll) -> PastRoll:
    assert roll.outcome
    gauge = play.game.gauges(play.state).get(roll.who or "")
    return PastRoll(
        id=roll.id,
        title=roll.title,
        who=gauge.name if gauge else play.game.keeper,
        roller=roll.who,
        by_a_player=gauge is not None and gauge.played,
        dice=roll.dice,
        given=len(roll.given),
        discarded=roll.discarded,
        outcome=roll.outcome,
        offered=roll.offered,
        choice=roll.choice,
        secret=roll.secret,
        sources=sorted({throw.source for throw in roll.throws}),
        pictures=[throw.picture for throw in roll.throws if throw.picture],
    )


def _numbers(play: Play[S]) -> dict[str, Numbers]:
    return {
        who: {gauge.label: gauge.value} | {label: meter.value for label, meter in gauge.meters.items()}
        for who, gauge in play.game.gauges(play.state).items()
        if gauge.played
    }
