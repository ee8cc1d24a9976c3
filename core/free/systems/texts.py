"""A system's texts as messages, so that a language can have its own words for them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from adrenatray.core.free.systems.expressions import HOLE, PLURAL, UNKNOWN, Scope, evaluate, variable
from adrenatray.core.free.systems.schema import System
from adrenatray.core.text.catalogue import Wording
from adrenatray.core.text.message import NOTHING, Argument, Message, from_data

_COUNT = "count"  # the placeholder that a plural goes by
_SUM = "number"  # and that of a sum which has no name


@dataclass
class _Text:
    pieces: list[str]  # its words, and between them what it has in braces
    placeholders: dict[int, str] = field(default_factory=dict)  # of each piece that is a value
    plurals: dict[int, int | None] = field(default_factory=dict)  # for each `{hit|hits}`, the piece that it goes by

    def wording(self, values: Mapping[int, Argument]) -> Wording:
        """A message has one count, so a plural that goes by any other number is settled here."""
        counts = [values.get(at, 0) for at, name in self.placeholders.items() if name == _COUNT]
        is_counted = any(isinstance(count, int) for count in counts)
        one, many = (self._written(values, is_one) for is_one in (True, False))
        return Wording(one, many) if is_counted else Wording(many)

    def _written(self, values: Mapping[int, Argument], count_is_one: bool) -> str:
        pieces = list(self.pieces)
        for at, name in self.placeholders.items():
            pieces[at] = f"{{{name}}}"
        for at, number in self.plurals.items():
            one, _, many = pieces[at].partition(PLURAL)
            if number is None:
                pieces[at] = many
            elif self.placeholders[number] == _COUNT:
                pieces[at] = one if count_is_one else many
            else:
                pieces[at] = one if values.get(number) == 1 else many
        return "".join(pieces)


def said(text: str, scope: Scope, words: Mapping[str, Message]) -> Message:
    """`{hit|hits}` goes by the number before it. A name in `words` stands for that."""
    if not text:
        return NOTHING
    read = _read(text)
    values = {at: _value(read.pieces[at], scope, words) for at in read.placeholders}
    return from_data(read.wording(values), {name: values[at] for at, name in read.placeholders.items()})


def wordings_of(system: System) -> Iterator[Wording]:
    """Its sentences, for translators."""
    for rule in system.rolls:
        texts = [rule.title, *(result.say for result in (*rule.results, *rule.notes))]
        yield from (_read(text).wording({}) for text in texts if text)


def terms_of(system: System) -> Iterator[str]:
    """Its names, for translators."""
    yield system.name
    yield from system.conditions
    yield from (die.name.lower() for die in system.dice if die.colour)
    yield from sorted(name.replace("_", " ") for name in system.symbol_names)
    yield from (each.name for each in (*system.counters, *system.options, *system.rolls))
    yield from (choice for option in system.options for choice in option.choices)
    yield from (rule.reroll_name for rule in system.rolls if rule.reroll_name)


def _value(hole: str, scope: Scope, words: Mapping[str, Message]) -> Argument:
    if (name := hole.strip().lower()) in words:
        return words[name]
    number = evaluate(hole, scope)
    return UNKNOWN if number is None else number


@lru_cache(maxsize=2000)
def _read(text: str) -> _Text:
    read = _Text(HOLE.split(text))
    number = None
    for at in range(1, len(read.pieces), 2):
        if PLURAL in read.pieces[at]:
            read.plurals[at] = number
        else:
            read.placeholders[at] = _placeholder(read.pieces[at], taken=[_COUNT, *read.placeholders.values()])
            number = at
    counted = [number for number in read.plurals.values() if number is not None]
    if counted:
        read.placeholders[counted[0]] = _COUNT
    elif not read.pieces[0] and 1 in read.placeholders:  # "{total} damage" has a plural in other languages
        read.placeholders[1] = _COUNT
    return read


def _placeholder(hole: str, taken: list[str]) -> str:
    name = variable(hole) if hole.strip().isidentifier() else _SUM
    while name in taken:
        name += "_again"
    return name
