"""The round or the Time, and the GM's menus."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Heading,
    Menu,
    Number,
    NumberEntry,
    Part,
    Row,
    TickEntry,
    options,
)
from adrenatray.core.contract.screens import Situation
from adrenatray.core.model import listed
from adrenatray.core.outbreak import cast, harm, rounds, saves, world
from adrenatray.core.outbreak.library import HARMS
from adrenatray.core.outbreak.order import order as order_of_resolution
from adrenatray.core.outbreak.screens.card import living
from adrenatray.core.outbreak.state import Outbreak, Phase

_NEXT: dict[Phase, str] = {"intent": "Roll the checks", "check": "Go on without", "resolution": "Next round"}


def title(state: Outbreak) -> str:
    days, time = divmod(state.time, world.TIME_A_DAY)
    return f"Round {state.round}: {state.phase}" if state.round else f"Day {days + 1}, Time {time}"


def situation(state: Outbreak) -> Situation:
    next_step = Button(_NEXT[state.phase] if state.round else "Start an encounter", order(rounds.next_phase))
    if state.round and state.phase == "check":
        due = [state.cast[who].name for who, plan in state.plans.items() if not plan.is_checked]
        next_step = replace(next_step, note=listed(due), asks=f"Drop the checks still due for {listed(due)}?")
    advice = f"On to: {next_step.label}" if state.round else "Make a check, pass Time, or start an encounter"
    return Situation(title(state), next_step, [Row(order_chips(state)), _world(state)], list(_tools(state)), advice)


def order_chips(state: Outbreak) -> list[Chip]:
    if not (state.round and state.phase == "resolution"):
        return []
    return [
        Chip(f"{state.cast[who].name} {state.plans[who].total_speed}", "" if place else "main")
        for place, who in enumerate(order_of_resolution(state))
    ]


def _world(state: Outbreak) -> Row:
    def number(field: str, label: str, value: int) -> Number:
        return Number(f"world-{field}", label, value, partial_order(world.edit_world, field=field), steps=True)

    numbers = [
        number("risk", "Risk", state.risk),
        number("level", "Outbreak Level", state.level),
        number("labor", "Labor", state.labor),
        number("labor_needed", "Labor needed", state.labor_needed),
        number("encounter", "Encounter DoS", state.encounter),
    ]
    return Row(numbers, "world")


def _tools(state: Outbreak) -> Iterator[Part]:
    deployment = [NumberEntry("number", "How many", 1), ChoiceEntry("opponent", "", options(state.library.opponents))]
    yield Menu("deploy", "+ Opponents", [Form(partial_order(cast.deploy), "Deploy", deployment)])
    yield _encounter_check(state)
    if living(state):
        yield _hazards(state)
    if state.round:
        yield Button("End", order(rounds.end_encounter))
        yield Button("Flee", order(rounds.end_encounter, how="flee"))
        return
    paces = [Button(pace.title(), order(world.pass_time, pace=pace)) for pace in get_args(world.Pace)]
    yield Menu("time", "Pass Time", [Row(paces)])
    if living(state):
        yield _opposed(state)


def _encounter_check(state: Outbreak) -> Menu:
    entries = [
        ChoiceEntry("opponent", "Standard opponent", options(state.library.opponents)),
        TickEntry("free", f"Free (or {world.check_price(state)} Risk)", on=True),
        TickEntry("secret", "Secret"),
    ]
    price = world.ENCOUNTER_DOS_RISK
    more = Button(
        f"+1 DoS for {price} Risk", order(world.buy_encounter), refusal=world.why_too_little_risk(state, price)
    )
    return Menu(
        "encounter", "Encounter check", [Form(partial_order(world.encounter_check), "Roll", entries), Row([more])]
    )


def _hazards(state: Outbreak) -> Menu:
    who = ChoiceEntry("who", "", living(state))
    damage = [who, NumberEntry("dice", "Dice", 2), ChoiceEntry("type", "", options(HARMS))]
    parts = [
        Form(partial_order(harm.inflict), "Throw damage", damage),
        Heading("Morale"),
        Form(partial_order(saves.stress), "Stress them", [who, TickEntry("may_save", "Composure may save", on=True)]),
    ]
    return Menu("hazard", "Hazards", parts)


def _opposed(state: Outbreak) -> Menu:
    skills = options(sorted(state.library.skills))
    entries = [
        ChoiceEntry("who", "", living(state)),
        ChoiceEntry("skill", "", skills),
        ChoiceEntry("other", "against", living(state)),
        ChoiceEntry("other_skill", "", skills),
    ]
    return Menu("oppose", "Opposed", [Form(partial_order(rounds.oppose), "Roll", entries)])
