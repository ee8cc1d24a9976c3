"""A character's counters and conditions."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.contract.answers import Gauge, Meter
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput
from adrenatray.core.free.state import Character, Free, FreePlay, NamedCounter
from adrenatray.core.free.systems.schema import System
from adrenatray.core.free.words import Say
from adrenatray.core.model import MOST_COUNT, Count, Name, Shift, named, spelled
from adrenatray.core.text.message import NOTHING, term
from adrenatray.core.tray.table_commands import check_maximum

commands = Commands()
Maximum = Annotated[int, Field(ge=1, le=MOST_COUNT)]
_COLOURS = ("4aa3ff", "f2c14e", "7fd66b", "ff8a4d", "c9a7ff", "ee8fbf")  # of the players' dials, in turn
_MOST_AT_A_GLANCE = 4


def gauges(state: Free) -> dict[str, Gauge]:
    return {
        who: _gauge(state, character, _COLOURS[seat % len(_COLOURS)])
        for seat, (who, character) in enumerate(state.characters.items())
    }


def at_a_glance(character: Character) -> dict[str, NamedCounter]:
    """The dial's own first. One that starts empty is left out until it has something on it."""
    names = [name for name, each in character.counters.items() if each.value or not each.starts_empty]
    if character.on_dial:
        names.insert(0, character.on_dial)
    return {name: character.counters[name] for name in list(dict.fromkeys(names))[:_MOST_AT_A_GLANCE]}


def turn_the_dial(play: FreePlay, who: str, value: int) -> None:
    character = play.state.character(who)
    if counter := character.counters.get(character.on_dial):
        counter.value = min(value, counter.most)
    else:
        character.counter = value


def equip(state: Free, character: Character) -> None:
    """With the system's counters, where they have none of that name."""
    system = state.rules
    if system is None or not system.counters:
        return
    for counter in system.counters:
        if spelled(counter.name, character.counters) not in character.counters:
            fresh = NamedCounter.fresh(counter.most, counter.starts_empty)
            character.counters = character.counters | {counter.name: fresh}
            if counter.name.casefold() == state.rulings.counter.casefold():
                _take_over(character, counter.name)
    if not (character.on_dial or character.counter):
        character.on_dial = spelled(system.counters[0].name, character.counters)


def unequip(character: Character, system: System | None) -> None:
    """Of those that are still as the system gave them, so that trying a system leaves nothing behind."""
    for counter in system.counters if system else []:
        if character.counters.get(counter.name) == NamedCounter.fresh(counter.most, counter.starts_empty):
            del character.counters[counter.name]
    if character.on_dial not in character.counters:
        character.on_dial = ""


@commands("own")
def add_counter(play: FreePlay, who: str, name: Name, most: Maximum, starts_empty: bool = False) -> None:
    character = play.state.character(who)
    if spelled(name, character.counters) in character.counters:
        raise BadInput(Say.has_that_counter(name=character.name, counter=name))
    if not (character.counters or character.counter):
        character.on_dial = name
    character.counters = character.counters | {name: NamedCounter.fresh(most, starts_empty)}
    play.step(Say.a_change_to(name=character.name), Say.gains_counter(name=character.name, counter=name))


@commands("own")
def remove_counter(play: FreePlay, who: str, name: Name) -> None:
    character = play.state.character(who)
    name = _name(character, name)
    del character.counters[name]
    if character.on_dial == name:
        character.on_dial = next(iter(character.counters), "")
    play.step(Say.forgetting(name=character.name, other=name))


@commands("own", repeat=Repeat.COUNTS)
def set_counter(play: FreePlay, who: str, name: Name, value: Count | None = None, by: Shift | None = None) -> None:
    character = play.state.character(who)
    name = _name(character, name)
    counter = character.counters[name]
    wished = play.new_number(counter.value, value, by, most=counter.most)
    check_maximum(play, character.name, term(name), typed=value, most=counter.most)
    counter.value = min(wished, counter.most)
    play.step(Say.setting_counter(name=character.name, counter=term(name), value=counter.value))


@commands("own", repeat=Repeat.COUNTS)
def set_maximum(play: FreePlay, who: str, name: Name, value: Maximum) -> None:
    """A counter that was full stays so."""
    character = play.state.character(who)
    name = _name(character, name)
    old = character.counters[name]
    stays_full = old.value == old.most and not old.starts_empty
    now = value if stays_full else min(old.value, value)
    character.counters[name] = NamedCounter(value=now, most=value, starts_empty=old.starts_empty)
    play.step(Say.setting_maximum(name=character.name, counter=term(name), value=value))
    if now != old.value:
        play.log(Say.counter_is(name=character.name, counter=term(name), value=now))


@commands("own", repeat=Repeat.COUNTS)
def set_dial(play: FreePlay, who: str, value: str) -> None:
    """The counter that their dial turns. With none, it is the one that the rulings name."""
    character = play.state.character(who)
    character.on_dial = value and _name(character, value)
    play.step(Say.a_change_to(name=character.name))


@commands("own")
def set_condition(play: FreePlay, who: str, name: Name, on: bool = True) -> None:
    state = play.state
    character = state.character(who)
    name = spelled(name, [*character.conditions, *(state.rules.conditions if state.rules else [])])
    others = [each for each in character.conditions if each != name]
    character.conditions = [*others, name] if on else others
    phrase = Say.gains_condition if on else Say.loses_condition
    play.step(Say.a_change_to(name=character.name), phrase(name=character.name, condition=term(name)))


def _take_over(character: Character, name: str) -> None:
    """From the table's counter of the same name, so that a card does not have two."""
    if character.counter and not character.on_dial:
        counter = character.counters[name]
        counter.most = max(counter.most, character.counter)
        counter.value = character.counter
        character.on_dial = name


def _gauge(state: Free, character: Character, colour: str) -> Gauge:
    label, value, full = state.rulings.counter, character.counter, state.rulings.full
    if counter := character.counters.get(character.on_dial):
        label, value, full = character.on_dial, counter.value, counter.most
    meters = {
        name: Meter(term(name), each.value, each.most, is_boon=not each.starts_empty)
        for name, each in at_a_glance(character).items()
    }
    return Gauge(character.name, term(label), value, colour, band=NOTHING, ring=min(value / full, 1), meters=meters)


def _name(character: Character, name: str) -> str:
    return named(name, character.counters, Say.counter())
