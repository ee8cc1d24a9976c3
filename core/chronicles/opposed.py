"""Opposed Actions: both sides roll, then take turns to force one die."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles import action
from adrenatray.core.chronicles.action import MOLOTOV
from adrenatray.core.chronicles.gm_rolls import Lookup
from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.rolls import KINDS, ActionRoll, request
from adrenatray.core.chronicles.state import Chronicles, Side
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.dice import Die
from adrenatray.core.errors import BadInput
from adrenatray.core.game import Choice, Commands, Play
from adrenatray.core.model import plural
from adrenatray.core.table import Outcome, Roll

commands = Commands()
_ACTION = ActionRoll()


@commands("gm")
def oppose(
    play: Play,
    who: str,
    action: Action,
    other: str = "",
    other_action: Action | None = None,
    dice: Annotated[int, Field(ge=1, le=12)] = 4,
) -> None:
    """Against another Survivor, or with no `other` against a pool of the GM's, which is never forced."""
    state: Chronicles = play.state
    if who == other:
        raise BadInput("An Opposed Action needs two sides")
    rival = state.survivor(other).name if other else "the GM"
    play.step("the Opposed Action", f"Opposed Action: {state.survivor(who).name} against {rival}")
    state.opposed = []
    second = Roll(purpose="opposing pool", title="Opposing roll", detail={"dice": dice})
    play.call(request("opposed", who, action), request("opposed", other, other_action or action) if other else second)


class FirstThrow(ActionRoll):
    def choices(self, state: Chronicles, roll: Roll) -> list[Choice]:
        return [Choice("Keep", "Forcing comes after, both have thrown")] + [
            choice for choice in super().choices(state, roll) if choice.again
        ]

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        return super().outcome(state, roll, choice).model_copy(update={"alarm": "", "lines": ["Before forcing"]})

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        _enter(play, roll)


class OpposingPool(Lookup):
    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return dict(zip(KINDS, action.split_pool(roll.detail["dice"]), strict=True))

    def rerolls(self, state: Chronicles, roll: Roll) -> list[int]:
        return _ACTION.rerolls(state, roll.model_copy(update={"detail": {"again": False}}))

    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return [plural(sum(die.face == MOLOTOV for die in roll.dice), "success", "successes")]

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        _enter(play, roll)


class ForcingTurn(ActionRoll):
    settings = None

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {kind: sum(die.kind == kind for die in roll.dice) for kind in KINDS}

    def hints(self, state: Chronicles, roll: Roll) -> list[str]:
        return []

    def rerolls(self, state: Chronicles, roll: Roll) -> list[int]:
        return []

    def choices(self, state: Chronicles, roll: Roll) -> list[Choice]:
        side = next((side for side in state.opposed if side.who == roll.who), None)
        if side is None or len(state.opposed) != 2 or self.result(state, roll, 0).forceable <= side.forced:
            return [Choice("Pass")]
        own, rival = (_successes(state, each) for each in sorted(state.opposed, key=lambda each: each is not side))
        return [
            Choice("Pass", f"+0 Stress, {own} against {rival}", side.forced),
            Choice("Force 1", f"+1 Stress, {own + 1} against {rival}", side.forced + 1),
        ]

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        return super().outcome(state, roll, choice).model_copy(update={"alarm": "", "lines": [choice.label]})

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        sides = play.state.opposed
        if len(sides) == 2 and roll.who in (sides[0].who, sides[1].who):
            side, rival = sorted(sides, key=lambda each: each.who != roll.who)
            side.passed, rival.passed = choice.value <= side.forced, rival.passed and choice.value <= side.forced
            side.forced = max(choice.value, side.forced)
            _next_turn(play, rival, side)


def _enter(play: Scene, roll: Roll) -> None:
    sides = play.state.opposed = [*play.state.opposed, Side(who=roll.who, detail=roll.detail, dice=roll.dice)][-2:]
    if len(sides) == 2:
        _next_turn(play, *sorted(sides, key=lambda side: _successes(play.state, side)))


def _next_turn(play: Scene, *order: Side) -> None:
    state = play.state
    for side in order:
        if (
            side.who in state.party
            and not side.passed
            and _ACTION.result(state, _roll(side), 0).forceable > side.forced
        ):
            play.call(_roll(side))
            return
    scores = sorted(((_successes(state, side), side) for side in order), key=lambda score: -score[0])
    winner = state.survivor(scores[0][1].who).name if scores[0][1].who else "The GM's side"
    verdict = "A tie" if scores[0][0] == scores[1][0] else f"{winner} wins"
    play.log(f"{verdict}, {scores[0][0]} to {scores[1][0]}")
    play.banner("note", verdict, f"{scores[0][0]} to {scores[1][0]}")
    for side in order:
        if side.who in state.party:
            _ACTION.finish(play, _roll(side), Choice("", value=_forced(state, side)))
    state.opposed = []


def _roll(side: Side) -> Roll:
    dice = [Die(kind=die.kind, face=die.face) for die in side.dice]
    return Roll(purpose="opposed forcing", title="turn to force", who=side.who, detail=side.detail, dice=dice)


def _forced(state: Chronicles, side: Side) -> int:
    return min(side.forced, _ACTION.result(state, _roll(side), 0).forceable)


def _successes(state: Chronicles, side: Side) -> int:
    molotovs = sum(die.face == MOLOTOV for die in side.dice)
    return molotovs + (_forced(state, side) if side.who in state.party else 0)
