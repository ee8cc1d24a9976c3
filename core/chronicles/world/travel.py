"""Travel and its events, and making camp."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat.arrivals import HordeRoll
from adrenatray.core.chronicles.library import GRID, HIGHEST_THREAT, Proficiency, Threat
from adrenatray.core.chronicles.lookups import Lookup, d6_row
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, ask_for
from adrenatray.core.chronicles.state.decisions import Cause, LostItem, TravelEvent
from adrenatray.core.chronicles.state.survivor import Condition
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.chronicles.world.words import Say
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.dice import ANY
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Name, Shift, Small, named
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import Message, joined, term
from adrenatray.core.tray import moving_on

commands = Commands()
_TIRED = "Tired"
_DEMORALIZED = "Demoralized"
EVENT_COSTS: dict[Proficiency, Message] = {  # of failing each event, in the order of the D6
    "combat": Say.minus_1_hp(),
    "perception": Say.plus_1_stress(),
    "athletics": term(_TIRED),
    "attitude": term(_DEMORALIZED),
    "survival": Say.item_is_lost(),
    "background": Say.nothing(),
}
_HARDER_FROM = (4, 6)  # Survivors: each of these party sizes adds a DL to an event
_HARDEST_CAMP_DL = 2


@commands("gm", repeat=Repeat.COUNTS)
def set_threat(play: ChroniclesPlay, value: Threat | None = None, by: Shift | None = None) -> None:
    state = play.state
    state.threat = play.new_number(state.threat, value, by, most=HIGHEST_THREAT)
    play.step(Say.threat_level(threat=state.threat))


@commands("gm", activity=Activity.PLAY)
def travel(
    play: ChroniclesPlay, who: str, districts: Annotated[list[Name], Field(max_length=12)], to: str = ""
) -> None:
    """`who` scouts. The journey ends in `to`, which may be a place, or else in the last district."""
    state = play.state
    state.survivor(who)
    threats = state.library.districts
    route = [named(each, threats, Say.district()) for each in districts]
    if to:
        to = named(to, state.library.threats, Say.district())
        last = state.library.district_of(to)
        route = [*(each for each in route if each != last), last]
    if not route:
        raise BadInput(Say.journey_needs_district())
    moving_on.finish_thrown(play)
    hours = sum(threats[each] for each in route)
    state.threat = state.library.threats[to or route[-1]]
    district = term(to or route[-1])
    play.step(Say.the_journey(), Say.travel_through_hours_on_foot(route=joined(map(term, route)), count=hours))
    play.tell(Say.party_sets_out_for(district=district))
    play.log(Say.threat_level_in(threat=state.threat, district=district))
    play.call(TravelRoll(action="scout", hours=hours).roll_for(who, Say.scout_the_way()))


class TravelRoll(ActionRoll):
    key = "travel"

    hours: Small

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.events_on_way(count=self._events(result))]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        play.call(EventsRoll(dice=self._events(result)).roll(Say.travel_events()))

    def _events(self, result: Result) -> int:
        return max(self.hours - result.successes, 1)


class EventsRoll(Lookup):
    key = "events"

    dice: int

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice}

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=joined(term(event.title()) for event in _events(state, roll)))

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        for event in _events(play.state, roll):
            ask_for(play, TravelEvent(proficiency=event))


@commands("gm", activity=Activity.PLAY)
def face_event(play: ChroniclesPlay, decision: str, who: str) -> None:
    """That Survivor rolls the best Action they have in the event's Proficiency."""
    state = play.state
    event = state.take_decision(decision, TravelEvent).proficiency
    survivor = state.survivor(who)
    best = max(GRID[event], key=survivor.dice_for)
    dl = len([size for size in _HARDER_FROM if len(state.party) >= size])
    play.step(Say.facing_the_event(name=survivor.name))
    play.call(
        EventRoll(action=best, dl=dl, event=event).roll_for(
            who, Say.event(best=term(best.title()), event=term(event.title()))
        )
    )


class EventRoll(ActionRoll):
    key = "event"

    event: Proficiency

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        if not result.successes:
            return [Say.the_event_costs(event_costs=EVENT_COSTS[self.event])]
        return [Say.everyone_gains_1_xp()] if self.event == "background" else []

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


@commands("gm", activity=Activity.PLAY)
def camp(play: ChroniclesPlay, who: str, threat: Threat | None = None) -> None:
    state = play.state
    if threat is not None:
        state.threat = threat
    play.step(Say.making_camp(), Say.looks_for_camp_at_threat_level(name=state.survivor(who).name, threat=state.threat))
    if state.threat:
        dl = min(state.threat - 1, _HARDEST_CAMP_DL)
        play.call(CampRoll(action="scout", dl=dl, threat=state.threat).roll_for(who, Say.scout_a_camp()))


class CampRoll(ActionRoll):
    key = "camp"

    threat: Threat

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.a_safe_camp() if result.successes else Say.horde_finds_camp()]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if not result.successes:
            play.call(HordeRoll(threat=self.threat).roll(Say.horde()))


def _events(state: Chronicles, roll: Roll) -> list[Proficiency]:
    return [list(EVENT_COSTS)[d6_row(state, face) - 1] for face in roll.faces()]
