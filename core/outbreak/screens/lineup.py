"""Who does what this round, and in which order."""

from collections.abc import Iterator

from adrenatray.core.contract import commands
from adrenatray.core.contract.parts import Button, Chip, Grid, Part, Text
from adrenatray.core.outbreak import intents, order
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.plans import Plan
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import joined

_PLACES_SHOWN = 6


def table(state: Outbreak) -> Grid:
    """For the GM. Whoever has resolved keeps their row, so that the others stay where they are."""
    everyone = [*state.survivors, *state.foes]
    if state.is_declaring:
        rows = [[_name(state, who), _declared(state, who)] for who in everyone]
        return Grid([[Text(Say.who())], [Text(Say.intent())]], rows, "lineup")
    taking_part = [who for who in everyone if who in state.plans and state.plans[who].intents]
    if state.phase == "resolution":
        taking_part = order.by_speed(state, taking_part)
    titles = (Say.who(), Say.intent(), Say.result(), Say.speed_dice())
    rows = [[_name(state, who), *_checked(state.plans[who])] for who in taking_part]
    return Grid([[Text(title)] for title in titles], rows, "lineup")


def chips(state: Outbreak) -> list[Chip]:
    """For the display: those still to resolve, from the one whose turn it is."""
    places = order.places(state) if state.phase == "resolution" else []
    now = [Chip(Say.now(place=place), "main") for place in places[:1]]
    later = [Chip(place) for place in places[1:_PLACES_SHOWN]]
    if len(places) > _PLACES_SHOWN:
        later.append(Chip(Say.and_more(count=len(places) - _PLACES_SHOWN)))
    return [*now, *later]


def withdrawals(who: str, plan: Plan) -> Iterator[Button]:
    for at, intent in enumerate(plan.intents):
        withdraw = commands.order(intents.withdraw, who=who, index=at)
        yield Button(Say.action_chip(action=intent.label), withdraw, "chip", title=Say.withdraw())


def _name(state: Outbreak, who: str) -> list[Part]:
    name = state.cast[who].name
    if who in order.acting(state):
        return [Chip(name, "main")]
    has_resolved = state.phase == "resolution" and state.plans[who].done
    return [Chip(name, "spent") if has_resolved else Chip(name)]


def _declared(state: Outbreak, who: str) -> list[Part]:
    if state.must_declare(who):
        return [Text(Say.yet_to_declare(), "faded")]
    if state.cast[who].carried.lost_round:
        return [Text(Say.loses_this_intent(), "faded")]
    return list(withdrawals(who, state.plans[who]))


def _checked(plan: Plan) -> list[list[Part]]:
    degrees = joined(say(intent.degrees) for intent in plan.intents if intent.degrees is not None)
    speed = "" if plan.speed is None else str(plan.total_speed)
    return [[Text(joined(intent.label for intent in plan.intents))], [Text(degrees)], [Text(speed)]]
