"""Travel and its events, and making camp."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat.arrivals import HordeRoll
from adrenatray.core.chronicles.library import GRID, Proficiency, Threat
from adrenatray.core.chronicles.lookups import Lookup, d6_row
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, ask_for
from adrenatray.core.chronicles.state.decisions import Cause, LostItem, TravelEvent
from adrenatray.core.chronicles.state.survivor import Condition
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.contract.commands import Commands
from adrenatray.core.dice import ANY
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Name, Small, named, plural
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.tray import moving_on

commands = Commands()
_TIRED = "Tired"
_DEMORALIZED = "Demoralized"
EVENT_COSTS: dict[Proficiency, str] = {  # of failing each event, in the order of the D6
    "combat": "−1 HP",
    "perception": "+1 Stress",
    "athletics": _TIRED,
    "attitude": _DEMORALIZED,
    "survival": "an item is lost",
    "background": "nothing",
}
_HARDER_FROM = (4, 6)  # Survivors: each of these party sizes adds a DL to an event
_HARDEST_CAMP_DL = 2


@commands("gm")
def set_threat(play: ChroniclesPlay, value: Threat) -> None:
    play.state.threat = value
    play.step(f"Threat Level {value}")


@commands("gm")
def travel(
    play: ChroniclesPlay, who: str, districts: Annotated[list[Name], Field(max_length=12)], to: str = ""
) -> None:
    """`who` scouts. The journey ends in `to`, or else in the last district, whose Threat Level is then in force."""
    state = play.state
    state.survivor(who)
    threats = state.library.districts
    route = [named(district, threats, "district") for district in districts]
    if to:
        to = named(to, threats, "district")
        route = [*(district for district in route if district != to), to]
    if not route:
        raise BadInput("A journey needs a district")
    moving_on.finish_thrown(play)
    hours = sum(threats[district] for district in route)
    state.threat = threats[route[-1]]
    play.step("the journey", f"Travel through {', '.join(route)}: {plural(hours, 'hour')} on foot")
    play.tell(f"The party sets out for {route[-1]}.")
    play.log(f"Threat Level {state.threat} in {route[-1]}")
    play.call(TravelRoll(action="scout", hours=hours).roll_for(who, "Scout the way"))


class TravelRoll(ActionRoll):
    key = "travel"

    hours: Small

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        return [f"{plural(self._events(result), 'event')} on the way"]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        play.call(EventsRoll(dice=self._events(result)).roll("Travel events"))

    def _events(self, result: Result) -> int:
        return max(self.hours - result.successes, 1)


class EventsRoll(Lookup):
    key = "events"

    dice: int

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice}

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=", ".join(event.title() for event in _events(state, roll)))

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        for event in _events(play.state, roll):
            ask_for(play, TravelEvent(proficiency=event))


@commands("gm")
def face_event(play: ChroniclesPlay, decision: str, who: str) -> None:
    """That Survivor rolls the best Action they have in the event's Proficiency."""
    state = play.state
    event = state.take_decision(decision, TravelEvent).proficiency
    survivor = state.survivor(who)
    best = max(GRID[event], key=survivor.dice_for)
    dl = len([size for size in _HARDER_FROM if len(state.party) >= size])
    play.step(f"{survivor.name} facing the event")
    play.call(EventRoll(action=best, dl=dl, event=event).roll_for(who, f"{best.title()} ({event.title()} event)"))


class EventRoll(ActionRoll):
    key = "event"

    event: Proficiency

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        if not result.successes:
            return [f"The event costs: {EVENT_COSTS[self.event]}"]
        return ["Everyone gains 1 XP"] if self.event == "background" else []

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if not result.successes:
            self._pay(play, who)
        elif self.event == "background":
            for survivor in play.state.party.values():
                survivor.xp += 1

    def _pay(self, play: ChroniclesPlay, who: str) -> None:
        survivor = play.state.survivor(who)
        match self.event:
            case "combat":
                vitals.hurt(play, who, Harm(1), Cause.JOURNEY)
            case "perception":
                vitals.gain(play, who, stress=1)
            case "athletics":
                survivor.afflict(Condition(name=_TIRED))
            case "attitude":
                survivor.afflict(Condition(name=_DEMORALIZED))
            case "survival" if survivor.gear:
                ask_for(play, LostItem(who=who))


@commands("gm")
def camp(play: ChroniclesPlay, who: str, threat: Threat | None = None) -> None:
    state = play.state
    if threat is not None:
        state.threat = threat
    play.step("making camp", f"{state.survivor(who).name} looks for a camp at Threat Level {state.threat}")
    if state.threat:
        dl = min(state.threat - 1, _HARDEST_CAMP_DL)
        play.call(CampRoll(action="scout", dl=dl, threat=state.threat).roll_for(who, "Scout a camp"))


class CampRoll(ActionRoll):
    key = "camp"

    threat: Threat

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        return ["A safe camp" if result.successes else "A Horde finds the camp"]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if not result.successes:
            play.call(HordeRoll(threat=self.threat).roll("Horde"))


def _events(state: Chronicles, roll: Roll) -> list[Proficiency]:
    return [list(EVENT_COSTS)[d6_row(state, face) - 1] for face in roll.faces()]
