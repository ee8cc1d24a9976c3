"""The road between fights: travel, camp and accidents."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles import fight_commands, vitals
from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.gm_rolls import Lookup, d6_row
from adrenatray.core.chronicles.library import ACTIONS, GRID
from adrenatray.core.chronicles.moments import Harm
from adrenatray.core.chronicles.rolls import ActionRoll, Ask, request
from adrenatray.core.chronicles.state import Chronicles, Condition, Decision, Threat
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.errors import BadInput
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, look_up, plural
from adrenatray.core.table import Roll

commands = Commands()
EVENTS = {  # by D6, each with what failing it costs
    "combat": "−1 HP",
    "perception": "+1 Stress",
    "athletics": "Tired",
    "attitude": "Demoralized",
    "survival": "an item is lost",
    "background": "nothing",
}
_ACCIDENTS = {  # the Action that saves HP, and the Condition left behind
    "fall": ("stunt", "Bruised"),
    "explosion": ("stunt", "Shaken"),
    "fire": ("endure", "Burned"),
    "radiation": ("endure", "Irradiated"),
}


@commands("gm")
def travel(play: Play, who: str, districts: Annotated[list[Name], Field(min_length=1, max_length=12)]) -> None:
    """`who` scouts."""
    hours = sum(look_up(district, play.state.library.districts, "district") for district in districts)
    play.step("the journey", f"Travel through {', '.join(districts)}: {plural(hours, 'hour')} on foot")
    play.state.survivor(who)
    play.call(request("travel", who, "scout", "Scout the way", amount=hours))


class TravelRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return [plural(max(ask.amount - result.successes, 1), "event") + " on the way"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        events = max(ask.amount - result.successes, 1)
        play.call(Roll(purpose="events", title="Travel events", detail={"dice": events}))


class EventsRoll(Lookup):
    def says(self, state: Chronicles, roll: Roll) -> list[str]:
        return [", ".join(event.title() for event in self._events(state, roll))]

    def follows(self, play: Scene, roll: Roll) -> None:
        for event in self._events(play.state, roll):
            vitals.decide(play, Decision(kind="event", what=event))

    def _events(self, state: Chronicles, roll: Roll) -> list[str]:
        return [list(EVENTS)[d6_row(state, die.face) - 1] for die in roll.dice]


@commands("gm")
def face_event(play: Play, decision: str, who: str) -> None:
    """That Survivor rolls the best Action they have in the event's Proficiency."""
    state: Chronicles = play.state
    event, survivor = state.decided(decision, "event").what, state.survivor(who)
    row = look_up(event, GRID, "travel event")
    best = max(row, key=lambda action: survivor.attribute(ACTIONS[action][1]) + (action in survivor.favored))
    play.step(f"{survivor.name} facing the event")
    dl = (len(state.party) >= 4) + (len(state.party) >= 6)
    play.call(request("event", who, best, f"{best.title()} ({event.title()} event)", about=event, dl=dl))


class EventRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        if result.successes:
            return ["Everyone gains 1 XP"] * (ask.about == "background")
        return [f"The event costs: {EVENTS[ask.about]}"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        survivor = play.state.survivor(who)
        if result.successes:
            for each in play.state.party.values():
                each.xp += ask.about == "background"
        elif ask.about == "combat":
            vitals.hurt(play, who, Harm(1), "the journey")
        elif ask.about == "perception":
            vitals.gain(play, who, stress=1)
        elif ask.about in ("athletics", "attitude"):
            vitals.afflict(survivor, Condition(name=EVENTS[ask.about]))
        elif ask.about == "survival" and survivor.gear:
            vitals.decide(play, Decision(kind="lose item", who=who))


@commands("gm")
def camp(play: Play, who: str, threat: Threat | None = None) -> None:
    state: Chronicles = play.state
    state.threat = state.threat if threat is None else threat
    play.step("making camp", f"{state.survivor(who).name} looks for a camp at Threat Level {state.threat}")
    if state.threat:
        play.call(request("camp", who, "scout", "Scout a camp", dl=min(state.threat - 1, 2), amount=state.threat))


class CampRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return ["A safe camp" if result.successes else "A Horde finds the camp"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        if not result.successes:
            fight_commands.call_horde(play, ask.amount)


@commands("gm")
def accident(
    play: Play,
    who: str,
    kind: Literal["fall", "explosion", "fire", "radiation", "breath"],
    amount: Annotated[int, Field(ge=1, le=99)] = 1,
    distance: Annotated[int, Field(ge=0, le=2)] = 0,
    soft: bool = False,
    protected: bool = True,
) -> None:
    """`amount` is the yards fallen, or the size (1-3) of an explosion, a fire or a dose. A dose of 4 kills."""
    survivor = play.state.survivor(who)
    play.step(f"{survivor.name}'s accident")
    if kind == "breath":
        play.call(request("breath", who, "endure", "Hold breath"))
        return
    if kind != "fall" and amount > 3 + (kind == "radiation"):
        raise BadInput(f"The size of {kind} is 1 to {3 + (kind == 'radiation')}")
    if (kind, amount) == ("radiation", 4):
        survivor.dead = True
        play.log(f"{survivor.name} dies of radiation")
        return
    damage = {"fall": amount // 2 // (1 + soft), "explosion": 3 * max(amount - distance, 0)}.get(kind, amount)
    play.log(f"{survivor.name} risks {damage} HP: {kind}")
    if damage and (protected or kind != "radiation"):
        action = _ACCIDENTS[kind][0]
        play.call(request("accident", who, action, f"{action.title()} against {kind}", about=kind, amount=damage))
    elif damage:
        _suffer(play, who, kind, damage)


class AccidentRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return [f"{max(ask.amount - result.successes, 0)} damage of {ask.amount} gets through"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        if ask.amount > result.successes:
            _suffer(play, who, ask.about, ask.amount - result.successes)


class BreathRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        rounds = state.survivor(who).attribute("muscle") + result.successes
        return [f"Breath lasts {plural(rounds, 'round')}, then costs 1 HP a round"]


def scar(play: Scene, who: str, cause: str, lost: int) -> None:
    """The Condition that HP lost to an accident leaves."""
    if lost and cause in _ACCIDENTS:
        condition = Condition(name=_ACCIDENTS[cause][1], severity="impairing" if lost > 1 else "hindering")
        vitals.afflict(play.state.survivor(who), condition)
        play.log(f"{play.state.survivor(who).name} is {condition.name} ({condition.severity})")


def _suffer(play: Scene, who: str, kind: str, damage: int) -> None:
    scar(play, who, kind, vitals.hurt(play, who, Harm(damage), kind))
