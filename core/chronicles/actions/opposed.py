"""Opposed Actions: both sides roll, then take turns to force one die."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import MOLOTOV, MOST_DICE
from adrenatray.core.chronicles.actions.rolls import ActionRoll, both_sets
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.lookups import KINDS, Lookup, fresh_mastery_heads
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Circumstances, Side
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.purpose import Choice
from adrenatray.core.dice import Die
from adrenatray.core.errors import BadInput
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message
from adrenatray.core.tray import flow, moving_on

commands = Commands()
_SIDES = 2


@commands("gm", activity=Activity.PLAY)
def oppose(
    play: ChroniclesPlay,
    who: str,
    action: Action,
    other: str = "",
    other_action: Action | None = None,
    dice: Annotated[int, Field(ge=1, le=MOST_DICE)] = 4,
    drop: bool = False,
) -> None:
    """Against another Survivor, or with no `other` against a pool of the GM's, which is never forced."""
    state = play.state
    if who == other:
        raise BadInput(Say.opposed_action_needs_two_sides())
    rival = state.survivor(other).name if other else Say.the_gm()
    moving_on.clear_the_tray(play, drop, matters=_is_opposed)
    play.step(Say.the_opposed_action(), Say.opposed_action_against(name=state.survivor(who).name, rival=rival))
    state.opposed = []
    play.call(FirstThrow(action=action).roll_for(who))
    if other:
        play.call(FirstThrow(action=other_action or action).roll_for(other))
    else:
        play.call(OpposingPool(dice=dice).roll(Say.opposing_roll()))


class FirstThrow(ActionRoll):
    key = "opposed"

    def choices(self, state: Chronicles, roll: Roll) -> list[Choice]:
        return [
            Choice("keep", Say.keep(), Say.forcing_comes_after(), Say.both_have_thrown()),
            *self.second_chances(state, roll),
        ]

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        return (
            super().outcome(state, roll, choice).model_copy(update={"alarm": NOTHING, "lines": [Say.before_forcing()]})
        )

    def finish(self, play: ChroniclesPlay, roll: Roll, choice: Choice) -> None:
        _enter(play, Side(who=roll.who, circumstances=Circumstances(**self.model_dump()), dice=roll.dice))

    def cancelled(self, play: ChroniclesPlay, roll: Roll) -> None:
        call_off(play)


class OpposingPool(Lookup):
    key = "opposing pool"

    dice: int

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return both_sets(self.dice)

    def rerolls(self, state: Chronicles, roll: Roll) -> list[int]:
        return fresh_mastery_heads(roll)

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=Say.successes(count=roll.faces().count(MOLOTOV)))

    def finish(self, play: ChroniclesPlay, roll: Roll, choice: Choice) -> None:
        _enter(play, Side(who=None, circumstances=None, dice=roll.dice))

    def cancelled(self, play: ChroniclesPlay, roll: Roll) -> None:
        call_off(play)


class ForcingTurn(ActionRoll):
    key = "opposed forcing"
    adjustable = ()

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {kind: len(roll.faces(kind)) for kind in KINDS}

    def hints(self, state: Chronicles, roll: Roll) -> list[Message]:
        return []

    def rerolls(self, state: Chronicles, roll: Roll) -> list[int]:
        return []

    def choices(self, state: Chronicles, roll: Roll) -> list[Choice]:
        sides = _sides(state, roll.roller)
        if sides is None or self.result(state, roll).forceable <= sides[0].forced:
            return [Choice("pass", Say.pass_label())]
        side, rival = sides
        own = _successes(state, side)
        theirs = _successes(state, rival)
        return [
            Choice(
                "pass",
                Say.pass_label(),
                Say.stress_gained(stress=0),
                Say.own_against_theirs(own=own, theirs=theirs),
                side.forced,
            ),
            Choice(
                "force",
                Say.force(force=1),
                Say.stress_gained(stress=1),
                Say.own_against_theirs(own=own + 1, theirs=theirs),
                side.forced + 1,
            ),
        ]

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        return super().outcome(state, roll, choice).model_copy(update={"alarm": NOTHING, "lines": [choice.label]})

    def finish(self, play: ChroniclesPlay, roll: Roll, choice: Choice) -> None:
        sides = _sides(play.state, roll.roller)
        if sides is None:
            return
        side, rival = sides
        side.passed = choice.value <= side.forced
        if not side.passed:
            side.forced = choice.value
            rival.passed = False
        _next_turn(play, rival, side)

    def cancelled(self, play: ChroniclesPlay, roll: Roll) -> None:
        """They force no more, and the dice that both threw still count."""
        if sides := _sides(play.state, roll.roller):
            side, rival = sides
            side.passed = True
            _next_turn(play, rival, side)


def call_off(play: ChroniclesPlay) -> None:
    """One side will never throw."""
    play.state.opposed = []
    for roll in filter(_is_opposed, (*play.table.unfinished, *play.table.sealed)):
        flow.cancel(play, roll)


def _is_opposed(roll: Roll) -> bool:
    return isinstance(roll.detail, FirstThrow | OpposingPool | ForcingTurn)


def _sides(state: Chronicles, who: str) -> tuple[Side, Side] | None:
    """Theirs, and the other."""
    if len(state.opposed) != _SIDES or all(side.who != who for side in state.opposed):
        return None
    own, other = sorted(state.opposed, key=lambda side: side.who != who)
    return own, other


def _enter(play: ChroniclesPlay, side: Side) -> None:
    state = play.state
    state.opposed = [*state.opposed, side][-_SIDES:]
    if len(state.opposed) == _SIDES:
        behind, ahead = sorted(state.opposed, key=lambda each: _successes(state, each))
        _next_turn(play, behind, ahead)


def _next_turn(play: ChroniclesPlay, first: Side, second: Side) -> None:
    for side in (first, second):
        if not side.passed and _forceable(play.state, side) > side.forced:
            play.call(_forcing_turn(side))
            return
    _decide(play, first, second)


def _decide(play: ChroniclesPlay, first: Side, second: Side) -> None:
    state = play.state
    winner, loser = sorted((first, second), key=lambda side: -_successes(state, side))
    won = _successes(state, winner)
    lost = _successes(state, loser)
    if won == lost:
        verdict = Say.a_tie()
    elif winner.who in state.survivors:
        verdict = Say.wins(name=state.survivor(winner.who).name)
    else:
        verdict = Say.gms_side_wins()
    play.log(Say.verdict_and_score(verdict=verdict, won=won, lost=lost))
    play.banner("note", verdict, Say.score(won=won, lost=lost))
    for side in (first, second):
        if side.who in state.party:
            _as_action(side).finish(play, _forcing_turn(side), Choice("", NOTHING, value=_forced(state, side)))
    state.opposed = []


def _as_action(side: Side) -> ActionRoll:
    assert side.circumstances
    return ActionRoll(**side.circumstances.model_dump())


def _forcing_turn(side: Side) -> Roll:
    roll = ForcingTurn(**_as_action(side).model_dump()).roll(Say.turn_to_force(), side.who)
    roll.dice = [Die(kind=die.kind, face=die.face) for die in side.dice]
    return roll


def _forceable(state: Chronicles, side: Side) -> int:
    if side.who not in state.party:
        return 0
    return _as_action(side).result(state, _forcing_turn(side)).forceable


def _forced(state: Chronicles, side: Side) -> int:
    return min(side.forced, _forceable(state, side))


def _successes(state: Chronicles, side: Side) -> int:
    return [die.face for die in side.dice].count(MOLOTOV) + _forced(state, side)
