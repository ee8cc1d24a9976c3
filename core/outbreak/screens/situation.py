"""The round or the Time, and the GM's menus."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from adrenatray.core import pictures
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
    Submit,
    TickEntry,
    options,
)
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.missions import script
from adrenatray.core.outbreak import (
    harm,
    hazards,
    horde,
    intents,
    missions,
    morale,
    opponents,
    party_checks,
    rounds,
    world,
)
from adrenatray.core.outbreak.library import HARMS, SPOT, UNARMED
from adrenatray.core.outbreak.screens import glance, lineup, places, scenes
from adrenatray.core.outbreak.screens.declaring import living
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak, Phase
from adrenatray.core.text.message import Message, listed, term

_NUMBERS = {
    "risk": Say.risk(),
    "level": Say.outbreak_level(),
    "labor": Say.labor(),
    "labor_needed": Say.labor_needed(),
    "encounter": Say.encounter_dos(),
    "hidden": Say.stealth_banked(),
    "crowd": Say.risk_off_for_the_crowd(),
}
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
    return _encounter(state) if state.round else _calm(state)


def billboard(state: Outbreak) -> Billboard:
    chips = list(places.chips(state))
    if state.hidden:
        chips.append(Chip(Say.stealth_banked_dos(dos=state.hidden)))
    if state.round:
        return Billboard(title(state), chips, glance.mobs(state), order=lineup.chips(state))
    clock = [Chip(title(state))] if state.progress else []
    return script.set_in_scene(state, Billboard(title(state), [*clock, *chips]))


def _encounter(state: Outbreak) -> Situation:
    next_step = _next_phase(state)
    advice = Say.on_to(label=next_step.label) if state.foes else Say.end_it_now()
    parts: list[Part] = [lineup.table(state), *places.rows(state), Row(list(_faces(state)), "faces")]
    if not horde.why_not_declare(state):
        parts.insert(0, Row([_other_orders(state), next_step], "group-orders"))
        next_step = _usual_orders(state)
        advice = Say.declare_for_the_opponents()
    tools: list[Part] = [script.in_a_menu(state, scenes.buttons(state))] if state.progress else []
    tools += _threats(state)
    tools.append(Button(Say.end(), order(rounds.end_encounter), "" if state.foes else "main"))
    tools.append(Button(Say.flee(), order(rounds.end_encounter, how="flee")))
    rare = [_encounter_check(state), *_checks(state), places.task_menu(state), *_idle_numbers(state)]
    return Situation(title(state), next_step, [*parts, _world(state)], tools, advice, rare=rare)


def _next_phase(state: Outbreak) -> Button:
    """It asks before it leaves anyone out."""
    button = Button(_NEXT[state.phase], order(rounds.next_phase))
    if state.phase == "check":
        due = _roll_call(state, [who for who, plan in state.plans.items() if not plan.is_checked])
        return replace(button, note=due, asks=Say.drop_checks_still_due_for(due=due))
    if silent := [who for who in state.cast if state.must_declare(who)]:
        return replace(button, asks=Say.roll_without(names=_roll_call(state, silent), count=len(silent)))
    return button


def _roll_call(state: Outbreak, who: list[str]) -> Message:
    """Several opponents of one kind are counted, not named."""
    characters = [state.cast[each] for each in who]
    kinds = Counter(each.opponent for each in characters if not each.was_played)
    hordes = {kind: number for kind, number in kinds.items() if kind and number > 1}
    names = [each.name for each in characters if each.was_played or each.opponent not in hordes]
    return listed([*names, *(Say.opponent_times(opponent=term(kind), number=hordes[kind]) for kind in hordes)])


def _calm(state: Outbreak) -> Situation:
    start = Button(Say.start_an_encounter(), order(rounds.next_phase))
    paces = [Button(term(pace.title()), order(world.pass_time, pace=pace)) for pace in get_args(world.Pace)]
    tools = [*_threats(state), _encounter_check(state), *_checks(state)]
    tools += [Menu("time", Say.pass_time(), [Row(paces)]), places.location_menu(state)]
    rare: list[Part] = [places.task_menu(state)]
    if state.survivors:
        rare += [places.barter_menu(state), _opposed(state)]
    rare += _idle_numbers(state)
    parts = [*places.rows(state), _world(state)]
    if not state.progress:
        return Situation(title(state), start, [*parts, script.beginnings(state)], tools, Say.action_advice(), rare=rare)
    onward = script.next_step(state, Button(Say.end_the_mission(), order(missions.end_mission)))
    rare += [
        onward if state.foes else start,
        Button(Say.fail_the_mission(), order(missions.end_mission, has_succeeded=False)),
    ]
    page = script.page(state, [*scenes.buttons(state), *parts, Row([Chip(title(state))])])
    name = script.title(state, title(state))
    return Situation(name, start if state.foes else onward, list(page), tools, Say.play_the_scene(), rare=rare)


def _faces(state: Outbreak) -> Iterator[Part]:
    for kind in dict.fromkeys(state.cast[who].opponent for who in state.foes):
        yield from pictures.shower(state, pictures.subject("enemy", kind), term(kind))


def _usual_orders(state: Outbreak) -> Button:
    has_habits = any(state.last_declared.get(who) for who in horde.undeclared(state))
    return Button(Say.as_last_round() if has_habits else Say.all_attack(), order(horde.declare_for_all), "main")


def _other_orders(state: Outbreak) -> Menu:
    survivors = {who: each.name for who, each in state.survivors.items()}
    entries = [
        ChoiceEntry("action", "", options([*UNARMED, *intents.MOVES, *sorted(state.library.skills)])),
        ChoiceEntry("target", Say.at(), {"": Say.spread_out(), **survivors}),
    ]
    form = Form(partial_order(horde.declare_for_all), Say.declare(), entries)
    return Menu("declare-for-all", Say.all_do_menu(), [form], Say.every_opponent_yet_to_declare())


def _world(state: Outbreak) -> Row:
    return Row([_number(state, field) for field in _NUMBERS if _is_in_play(state, field)], "world")


def _idle_numbers(state: Outbreak) -> Iterator[Menu]:
    if numbers := [_number(state, field) for field in _NUMBERS if not _is_in_play(state, field)]:
        yield Menu("numbers", Say.numbers(), [Row(numbers)], stays_open=True)


def _is_in_play(state: Outbreak, field: str) -> bool:
    if field == "labor":
        return bool(state.labor or state.labor_needed)
    return field in ("risk", "level") or bool(getattr(state, field))


def _number(state: Outbreak, field: str) -> Number:
    change = partial_order(world.edit_world, field=field)
    return Number(f"world-{field}", _NUMBERS[field], getattr(state, field), change, steps=True)


def _threats(state: Outbreak) -> Iterator[Part]:
    yield _deployment(state)
    if living(state):
        yield _hazards(state)


def _checks(state: Outbreak) -> Iterator[Part]:
    if state.survivors:
        yield _everyone(state)


def _deployment(state: Outbreak) -> Menu:
    breeds = {
        name: Say.opponent_and_risk(opponent=term(name), risk=opponents.price(state, name))
        for name in state.library.opponents
    }
    entries = [
        NumberEntry("number", Say.how_many(), 1),
        ChoiceEntry("opponent", "", breeds),
        Submit(Say.deploy(), look="main"),
        Submit(Say.pay_risk(), {"for_risk": True}),
    ]
    crowd = Button(Say.a_panicked_crowd(), order(opponents.deploy_crowd))
    return Menu("deploy", Say.plus_opponents(), [Form(partial_order(opponents.deploy), "", entries), Row([crowd])])


def _everyone(state: Outbreak) -> Menu:
    entries = [
        ChoiceEntry("skill", "", options(sorted(state.library.skills)), SPOT),
        NumberEntry("difficulty", Say.difficulty(), 0),
    ]
    return Menu(
        "everyone", Say.everyone_checks(), [Form(partial_order(party_checks.everyone_checks), Say.roll(), entries)]
    )


def _encounter_check(state: Outbreak) -> Menu:
    entries = [
        ChoiceEntry("opponent", Say.standard_opponent(), options(state.library.opponents)),
        TickEntry("free", Say.free_or_risk(check_price=world.check_price(state)), on=not state.is_at_a_stronghold),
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
    stress: list[Part] = [
        ChoiceEntry("who", "", {**living(state), morale.EVERYONE: Say.everyone()}),
        TickEntry("may_save", Say.composure_may_save(), on=True),
    ]
    fears = [
        had.learned.name for each in state.survivors.values() for had in state.traits(each) if had.trait.has_a_stressor
    ]
    if fears:
        stress.append(ChoiceEntry("stressor", Say.about(), {"": Say.anything(), **options(fears)}))
    other_price = [ChoiceEntry("hazard", "", options(state.library.hazards)), NumberEntry("risk", Say.risk(), 0)]
    parts = [
        Row([places.hazard_button(state, name) for name in state.library.hazards]),
        Form(partial_order(hazards.spring_hazard), Say.at_this_price(), other_price),
        Heading(Say.damage()),
        Form(partial_order(harm.inflict), Say.throw_damage(), damage),
        Heading(Say.morale()),
        Form(partial_order(morale.stress), Say.stress_them(), stress),
    ]
    return Menu("hazard", Say.hazards(), parts)


def _opposed(state: Outbreak) -> Menu:
    skills = options(sorted(state.library.skills))
    anyone = living(state)
    entries = [
        ChoiceEntry("who", "", anyone),
        ChoiceEntry("skill", "", skills),
        ChoiceEntry("other", Say.against(), anyone, list(anyone)[-1]),
        ChoiceEntry("other_skill", "", skills),
    ]
    return Menu("oppose", Say.opposed(), [Form(partial_order(intents.oppose), Say.roll(), entries)])
