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
from adrenatray.core.outbreak import cast, harm, horde, rounds, saves, world
from adrenatray.core.outbreak.library import HARMS, UNARMED
from adrenatray.core.outbreak.order import order as order_of_resolution
from adrenatray.core.outbreak.screens.declaring import living
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak, Phase
from adrenatray.core.text.message import Message, listed, term

_PLACES_SHOWN = 6
_NEXT: dict[Phase, Message] = {
    "intent": Say.roll_the_checks(),
    "check": Say.go_on_without(),
    "resolution": Say.next_round(),
}


def title(state: Outbreak) -> Message:
    days, time = divmod(state.time, world.TIME_A_DAY)
    return (
        Say.round(round=state.round, phase=term(state.phase)) if state.round else Say.day_time(days=days + 1, time=time)
    )


def situation(state: Outbreak) -> Situation:
    next_step = Button(_NEXT[state.phase] if state.round else Say.start_an_encounter(), order(rounds.next_phase))
    if state.round and state.phase == "check":
        due = [state.cast[who].name for who, plan in state.plans.items() if not plan.is_checked]
        next_step = replace(next_step, note=listed(due), asks=Say.drop_checks_still_due_for(due=listed(due)))
    advice = Say.on_to(label=next_step.label) if state.round else Say.action_advice()
    if horde.undeclared(state):
        advice = Say.declare_for_the_opponents()
    parts = [Row(list(_group_orders(state)), "group-orders"), Row(order_chips(state)), _world(state)]
    return Situation(title(state), next_step, parts, list(_tools(state)), advice)


def _group_orders(state: Outbreak) -> Iterator[Part]:
    if horde.why_not_declare(state):
        return
    has_habits = any(state.last_declared.get(who) for who in horde.undeclared(state))
    yield Button(Say.as_last_round() if has_habits else Say.all_attack(), order(horde.declare_for_all), "main")
    survivors = {who: each.name for who, each in state.survivors.items()}
    entries = [
        ChoiceEntry("action", "", options([*UNARMED, *rounds.MOVES, *sorted(state.library.skills)])),
        ChoiceEntry("target", Say.at(), {"": Say.spread_out(), **survivors}),
    ]
    form = Form(partial_order(horde.declare_for_all), Say.declare(), entries)
    yield Menu("declare-for-all", Say.all_do_menu(), [form], Say.every_opponent_yet_to_declare())


def order_chips(state: Outbreak) -> list[Chip]:
    """Those still to resolve, from the one whose turn it is."""
    if not (state.round and state.phase == "resolution"):
        return []
    places = [
        Say.name_and_total_speed(name=state.cast[who].name, total_speed=state.plans[who].total_speed)
        for who in order_of_resolution(state)
    ]
    now = [Chip(Say.now(place=place), "main") for place in places[:1]]
    later = [Chip(place) for place in places[1:_PLACES_SHOWN]]
    if len(places) > _PLACES_SHOWN:
        later.append(Chip(Say.and_more(count=len(places) - _PLACES_SHOWN)))
    return [*now, *later]


def public_chips(state: Outbreak) -> list[Chip]:
    return [Chip(Say.stealth_banked_dos(dos=state.hidden))] if state.hidden else []


def _world(state: Outbreak) -> Row:
    def number(field: str, label: Message, value: int) -> Number:
        return Number(f"world-{field}", label, value, partial_order(world.edit_world, field=field), steps=True)

    numbers = [
        number("risk", Say.risk(), state.risk),
        number("level", Say.outbreak_level(), state.level),
        number("labor", Say.labor(), state.labor),
        number("labor_needed", Say.labor_needed(), state.labor_needed),
        number("encounter", Say.encounter_dos(), state.encounter),
        number("hidden", Say.stealth_banked(), state.hidden),
    ]
    return Row(numbers, "world")


def _tools(state: Outbreak) -> Iterator[Part]:
    deployment = [
        NumberEntry("number", Say.how_many(), 1),
        ChoiceEntry("opponent", "", options(state.library.opponents)),
    ]
    yield Menu("deploy", Say.plus_opponents(), [Form(partial_order(cast.deploy), Say.deploy(), deployment)])
    yield _encounter_check(state)
    if living(state):
        yield _hazards(state)
    if state.round:
        yield Button(Say.end(), order(rounds.end_encounter))
        yield Button(Say.flee(), order(rounds.end_encounter, how="flee"))
        return
    paces = [Button(term(pace.title()), order(world.pass_time, pace=pace)) for pace in get_args(world.Pace)]
    yield Menu("time", Say.pass_time(), [Row(paces)])
    if living(state):
        yield _opposed(state)


def _encounter_check(state: Outbreak) -> Menu:
    entries = [
        ChoiceEntry("opponent", Say.standard_opponent(), options(state.library.opponents)),
        TickEntry("free", Say.free_or_risk(check_price=world.check_price(state)), on=True),
        TickEntry("secret", Say.secret()),
    ]
    price = world.ENCOUNTER_DOS_RISK
    more = Button(
        Say.plus_1_dos_for_risk(price=price),
        order(world.buy_encounter),
        refusal=world.why_too_little_risk(state, price),
    )
    return Menu(
        "encounter",
        Say.encounter_check(),
        [Form(partial_order(world.encounter_check), Say.roll(), entries), Row([more])],
    )


def _hazards(state: Outbreak) -> Menu:
    who = ChoiceEntry("who", "", living(state))
    damage = [who, NumberEntry("dice", Say.dice(), 2), ChoiceEntry("type", "", options(HARMS))]
    parts = [
        Form(partial_order(harm.inflict), Say.throw_damage(), damage),
        Heading(Say.morale()),
        Form(
            partial_order(saves.stress),
            Say.stress_them(),
            [who, TickEntry("may_save", Say.composure_may_save(), on=True)],
        ),
    ]
    return Menu("hazard", Say.hazards(), parts)


def _opposed(state: Outbreak) -> Menu:
    skills = options(sorted(state.library.skills))
    entries = [
        ChoiceEntry("who", "", living(state)),
        ChoiceEntry("skill", "", skills),
        ChoiceEntry("other", Say.against(), living(state)),
        ChoiceEntry("other_skill", "", skills),
    ]
    return Menu("oppose", Say.opposed(), [Form(partial_order(rounds.oppose), Say.roll(), entries)])
