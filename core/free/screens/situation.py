"""The GM's tools, and the turn order."""

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Heading,
    Label,
    Menu,
    Number,
    NumberEntry,
    Part,
    Picker,
    Row,
    Submit,
    Text,
    TextEntry,
    TickEntry,
)
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.free import calls, characters, turns
from adrenatray.core.free.screens.own_systems import system_picker
from adrenatray.core.free.screens.words import Say
from adrenatray.core.free.state import NOBODY, THE_TABLE, Free
from adrenatray.core.model import MOST_COUNT, spelled
from adrenatray.core.text.message import Message, term


def situation(state: Free) -> Situation:
    title = term(state.rules.name) if state.rules else Say.any_game()
    tools: list[Part] = [_own_roll(state)]
    if not state.characters:
        parts = [Row([system_picker(state)]), Text(Say.throw_any_dice(), "faded")]
        return Situation(title, parts=parts, tools=tools)
    tools += [_everyone(state), Menu("turn-order", Say.turn_order(), _ordering(state), stays_open=bool(state.order))]
    advice = Say.press_dial_and_throw() if state.rules else Say.press_dial_and_throw_any_dice()
    settings = Row([system_picker(state), _thrower(state)])
    if not state.order:
        return Situation(title, parts=[settings], tools=tools, advice=advice)
    next_turn = Button(Say.next_turn(), order(turns.next_turn), key="n")
    return Situation(_round(state), next_turn, [Row(_chips(state), "turns"), settings], tools, advice)


def billboard(state: Free) -> Billboard:
    return Billboard(_round(state), order=_chips(state)) if state.order else Billboard()


def _round(state: Free) -> Message:
    return Say.turn_of(round=state.round, name=turns.name_of(state, turns.acting(state)))


def _chips(state: Free) -> list[Chip]:
    acting = turns.acting(state)
    return [
        Chip(Say.place(name=turns.name_of(state, key), total=state.order[key].total), "main" if key == acting else "")
        for key in turns.in_order(state)
    ]


def _thrower(state: Free) -> Picker:
    throwers = {
        NOBODY: Say.wait_for_press(),
        THE_TABLE: Say.are_the_gms(),
        **{who: Say.are_name(name=character.name) for who, character in state.characters.items()},
    }
    change = partial_order(characters.set_thrower)
    return Picker(Say.unclaimed_throws(), throwers, state.thrower, change, caption=Say.unclaimed_throws())


def _own_roll(state: Free) -> Menu:
    ways = [Submit(Say.roll()), Submit(Say.in_secret(), {"secret": True})]
    rules = state.rules.rolls if state.rules else []
    buttons = [Button(term(rule.name), order(calls.roll_for_the_gm, name=rule.name)) for rule in rules]
    secrets = [
        Button(
            Say.roll_in_secret(roll=term(rule.name)), order(calls.roll_for_the_gm, name=rule.name, secret=True), "tiny"
        )
        for rule in rules
    ]
    parts = [
        Row([*buttons, Button(Say.build_a_roll(), order(calls.roll_for_the_gm))]),
        *([Row(secrets)] if secrets else []),
        Form(partial_order(calls.roll_for_the_gm), "", [TextEntry("notation", Say.dice()), Row(ways)]),
        Text(Say.examples(), "faded"),
    ]
    return Menu("own-roll", Say.my_roll(), parts, Say.the_gm_rolls())


def _everyone(state: Free) -> Menu:
    calling = partial_order(calls.roll_for_everyone)
    secret = TickEntry("secret", Say.in_secret())
    parts: list[Part] = [Row([_initiative(state)])]
    if names := calls.roll_names(state):
        which = ChoiceEntry("name", Say.their_own(), {name: term(name) for name in names})
        parts.append(Form(calling, Say.call_for_theirs(), [which, NumberEntry("target", Say.target()), secret]))
    parts.append(Form(calling, Say.call_for_it(), [TextEntry("notation", Say.dice()), secret]))
    return Menu("all-roll", Say.everyone(), parts, Say.everyone_rolls_title())


def _initiative(state: Free) -> Button:
    name = spelled(turns.INITIATIVE, calls.roll_names(state))
    return Button(term(name), order(calls.roll_for_everyone, name=name, in_order=True), note=Say.sets_the_order())


def _ordering(state: Free) -> list[Part]:
    parts: list[Part] = []
    for key in turns.in_order(state):
        name = turns.name_of(state, key)
        change = partial_order(turns.set_place, place=key)
        total = Number(f"place-{key}", name, state.order[key].total, change, least=-MOST_COUNT, caption="")
        leave = Button(Say.take_out(), order(turns.leave_order, place=key), "tiny")
        parts.append(Row([Label(name), total, leave], f"in-order-{key}", one_line=True))
    entries = [TextEntry("name", Say.name()), NumberEntry("total", Say.total())]
    parts += [Heading(Say.add_to_the_order()), Form(partial_order(turns.join_order), Say.add(), entries)]
    if state.order:
        return [*parts, Row([Button(Say.end_the_order(), order(turns.end_order))])]
    names = {name: term(name) for name in calls.roll_names(state)}
    if names:
        calling = partial_order(calls.roll_for_everyone, in_order=True)
        parts += [
            Heading(Say.order_by_a_roll()),
            Form(calling, Say.call_for_theirs(), [ChoiceEntry("name", "", names)]),
        ]
    return parts
