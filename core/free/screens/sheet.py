"""A character's card and sheet."""

from collections.abc import Iterator
from dataclasses import replace

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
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
    SheetLink,
    Text,
    TextEntry,
    TickEntry,
)
from adrenatray.core.contract.screens import Card, Section
from adrenatray.core.free import calls, characters, counters, notation, readings
from adrenatray.core.free.screens.words import Say
from adrenatray.core.free.state import Free, NamedCounter, SavedRoll
from adrenatray.core.free.systems.schema import Option, Rule, Setting, System
from adrenatray.core.text.message import Message, joined, term
from adrenatray.core.tray.table_commands import set_gauge

_USUAL = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")


def card(state: Free, who: str) -> Card:
    character = state.character(who)
    parts = [
        Form(partial_order(calls.roll, who=who), Say.roll(), [_notation()]),
        Text(Say.examples(), "faded"),
        Row([Button(usual, order(calls.roll, who=who, notation=usual)) for usual in _USUAL]),
        Row([Button(Say.build_a_roll(), order(calls.roll, who=who)), SheetLink(Say.saved_rolls(), who)]),
    ]
    numbers = [_counter(state, who, name, each) for name, each in counters.at_a_glance(character).items()]
    if character.on_dial:
        numbers[0] = replace(numbers[0], id=f"{who}-gauge", order=partial_order(set_gauge, who=who))
    adding = Menu(f"conditions-{who}", Say.add_condition(), _new_conditions(state, who), Say.conditions(), "chip")
    return Card(
        numbers=numbers,
        marks=[*_conditions(state, who), adding],
        menu=Menu(f"more-{who}", Say.type(), parts, Say.rolls_title(name=character.name), "tiny"),
        shows_gauge=not character.on_dial,
    )


def sections(state: Free, who: str) -> list[Section]:
    conditions = [Row(_conditions(state, who), "has", is_play=True), *_new_conditions(state, who)]
    return [
        Section("rolls", Say.saved_rolls(), list(_saved(state, who))),
        Section("counters", Say.counters(), list(_counters(state, who))),
        Section("conditions", Say.conditions(), conditions),
    ]


def _notation() -> TextEntry:
    return TextEntry("notation", Say.dice())


def _counter(state: Free, who: str, name: str, counter: NamedCounter) -> Number:
    number = list(state.character(who).counters).index(name)
    change = partial_order(counters.set_counter, who=who, name=name)
    return Number(
        f"{who}-counter-{number}", term(name), counter.value, change, most=counter.most, steps=True, meter=name
    )


def _counters(state: Free, who: str) -> Iterator[Part]:
    character = state.character(who)
    for name, counter in character.counters.items():
        value = _counter(state, who, name, counter)
        change = partial_order(counters.set_maximum, who=who, name=name)
        most = Number(f"{value.id}-most", Say.maximum_of(counter=term(name)), counter.most, change, least=1)
        remove = Button(Say.remove(), order(counters.remove_counter, who=who, name=name), "tiny")
        yield Row([replace(value, most=None), replace(most, caption=Say.maximum()), remove], is_play=True)
    if character.counters:
        turnable = {**{name: term(name) for name in character.counters}, "": term(state.rulings.counter)}
        change = partial_order(counters.set_dial, who=who)
        yield Row(
            [Picker(Say.dial_turns(), turnable, character.on_dial, change, caption=Say.dial_turns())], is_play=True
        )
    entries = [
        TextEntry("name", Say.name()),
        NumberEntry("most", Say.maximum()),
        TickEntry("starts_empty", Say.empty()),
    ]
    yield Heading(Say.add_a_counter())
    yield Row([Form(partial_order(counters.add_counter, who=who), Say.add(), entries)], "add-counter", is_play=True)


def _conditions(state: Free, who: str) -> list[Part]:
    return [
        Button(
            term(name), order(counters.set_condition, who=who, name=name, on=False), "chip bad", title=Say.tap_to_end()
        )
        for name in state.character(who).conditions
    ]


def _new_conditions(state: Free, who: str) -> list[Part]:
    usual = state.rules.conditions if state.rules else []
    names = [name for name in usual if name not in state.character(who).conditions]
    buttons = [Button(term(name), order(counters.set_condition, who=who, name=name), "tiny") for name in names]
    typed = Form(partial_order(counters.set_condition, who=who), Say.add(), [TextEntry("name", Say.condition())])
    return [Row(buttons, is_play=True), Row([typed], is_play=True)]


def _saved(state: Free, who: str) -> Iterator[Part]:
    system = state.rules
    for number, (name, saved) in enumerate(state.character(who).rolls.items()):
        forget = Button(Say.forget(), order(characters.forget_roll, who=who, name=name), "tiny")
        if isinstance(saved, str):
            yield Row([Label(name, saved), forget])
            yield from _readings(who, name, saved)
        elif system and (rule := system.rule(saved.roll)):
            changing = Menu(f"saved-{number}", Say.change(), [_saving(system, rule, who, name, saved)], name, "tiny")
            yield Row([Label(name, _summary(system, saved)), changing, forget])
        else:
            yield Row([Label(name, Say.of_another_system(roll=saved.roll)), forget])
    yield Heading(Say.save_another())
    if system:
        menus = [
            Menu(f"save-{number}", Say.more(name=term(rule.name)), [_saving(system, rule, who)], term(rule.name))
            for number, rule in enumerate(system.rolls)
        ]
        yield Row(menus, "save-system-roll", is_play=True)
    entries = [TextEntry("name", Say.name()), _notation()]
    yield Row([Form(partial_order(characters.save_roll, who=who), Say.save(), entries)], "save-roll", is_play=True)
    yield Text(Say.examples_for_saving(examples=Say.examples()), "faded")


def _readings(who: str, name: str, text: str) -> Iterator[Part]:
    buttons = [
        Button(
            Say.instead(reading=each.differs),
            order(characters.save_roll, who=who, name=name, notation=each.notation),
            "tiny",
        )
        for each in readings.other_readings(text)
    ]
    if buttons:
        yield Row([Text(joined(readings.in_words(notation.formula(text)), ". "), "faded"), *buttons], is_play=True)


def _summary(system: System, saved: SavedRoll) -> Message:
    words = [term(saved.roll)]
    for key, setting in saved.options.items():
        if option := system.option(key):
            is_its_own_name = option.is_switch or option.choices
            own = term(option.name if option.is_switch else str(setting))
            words.append(own if is_its_own_name else joined([term(option.name), str(setting)], " "))
    return joined(words)


def _saving(system: System, rule: Rule, who: str, name: str = "", saved: SavedRoll | None = None) -> Form:
    settings = saved.options if saved else {}
    entries = [_entry(option, settings.get(option.key, option.usual)) for option in system.options_from(rule)]
    saving = partial_order(characters.save_roll, who=who, system_roll=rule.name)
    if saved:
        return Form(saving.plus(name=name), Say.save(), entries)
    return Form(saving, Say.save(), [TextEntry("name", Say.name(), text=rule.name), *entries])


def _entry(option: Option, setting: Setting) -> Part:
    name = f"options.{option.key}"
    if option.choices:
        return ChoiceEntry(name, term(option.name), {each: term(each) for each in option.choices}, setting)
    if option.is_switch:
        return TickEntry(name, term(option.name), bool(setting))
    if option.is_dice or not isinstance(setting, int):
        return TextEntry(name, term(option.name), text=str(setting), is_required=False)
    return NumberEntry(name, term(option.name), None if option.optional and not setting else setting)
