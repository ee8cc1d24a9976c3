"""What is to be said, as a fact: a key and its arguments. Rules store and compare these, and never their words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Any, Union

from adrenatray.core.text.catalogue import (
    CATALOGUE,
    DATA,
    EITHER,
    JOINED,
    LISTED,
    SENTENCE,
    TERM,
    VERBATIM,
    WORDED,
    Wording,
)
from adrenatray.core.text.language import Language, spoken

if TYPE_CHECKING:
    from pydantic_core import CoreSchema, core_schema

_TERMS_KEPT = 2000
Argument = Union["Message", str, int, float]  # a str is shown as it is: a name that someone typed, never a word of ours


@dataclass(frozen=True, slots=True)
class Message:
    key: str
    args: tuple[tuple[str, Argument | tuple[Argument, ...]], ...] = ()  # in the order of their names

    def __str__(self) -> str:
        return spoken().say(self)

    def __bool__(self) -> bool:
        return self.key != VERBATIM or self.args[0][1] != ""

    def stored(self) -> Any:
        """As JSON. Verbatim text is a plain string, so the sentences of older formats are messages too."""
        if self.key == VERBATIM:
            return self.args[0][1]
        return {"key": self.key, "args": {name: _stored(value) for name, value in self.args}}

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> "CoreSchema":
        from pydantic_core import core_schema  # the command line starts without pydantic

        serializer = core_schema.plain_serializer_function_ser_schema(_serialize, info_arg=True)
        return core_schema.no_info_plain_validator_function(read_message, serialization=serializer)


Words = Message | str  # for a screen, which also shows what people typed


class Phrase:
    """One wording, with `{placeholders}`. With `many` too, an argument called `count` chooses between them."""

    key: str

    def __init__(self, one: str, many: str = "") -> None:
        self.wording = Wording(one, many)
        self.placeholders = {name for text in self.wording for _, name, _, _ in Formatter().parse(text) if name}
        if many:
            self.placeholders.add("count")
        self._in_order = sorted(self.placeholders)

    def __call__(self, **args: Argument) -> Message:
        if not (args or self.placeholders):
            return self._without_arguments
        if args.keys() != self.placeholders:
            raise TypeError(f"{self.key} takes {self._in_order}, not {sorted(args)}")
        return Message(self.key, tuple([(name, _plain(args[name])) for name in self._in_order]))

    @cached_property
    def _without_arguments(self) -> Message:
        """Always the same object, so that views which hold it are quick to make and to compare."""
        return Message(self.key)


class Phrases:
    """A subclass lists the phrases of one subject. Their keys, `subject.name`, are stored, so they never change."""

    def __init_subclass__(cls, subject: str) -> None:
        for name, phrase in vars(cls).items():
            if isinstance(phrase, Phrase):
                phrase.key = f"{subject}.{name}"
                if phrase.key in CATALOGUE:
                    raise TypeError(f"There are two phrases called {phrase.key}")
                CATALOGUE[phrase.key] = phrase.wording


def worded(one: str, many: str = "", /, **args: Argument) -> Message:
    """For words that are shown and never stored, and so need no key. The catalogue's tools find each literal `one`."""
    return Message(WORDED, (("_many", many), ("_one", one), *((name, _plain(args[name])) for name in sorted(args))))


def verbatim(text: str) -> Message:
    """What someone typed, or a number: the same in every language."""
    return Message(VERBATIM, (("text", text),))


NOTHING = verbatim("")


def as_message(words: Words) -> Message:
    return words if isinstance(words, Message) else verbatim(words)


@lru_cache(_TERMS_KEPT)
def term(name: str) -> Message:
    """A name from a game's data, such as a weapon's. A language may have its own for it."""
    return Message(TERM, (("name", str(name)),)) if name else NOTHING


def from_data(wording: Wording, args: Mapping[str, Argument]) -> Message:
    """A sentence from a game's data, such as a system's "Hit with {total}". A language may have its own for it."""
    parts = {"_one": wording.one, "_many": wording.many, **args}
    return Message(DATA, tuple((name, _plain(parts[name])) for name in sorted(parts)))


def listed(parts: Iterable[Words]) -> Message:
    """As in "Ann, Bo and Cy"."""
    return _several(LISTED, parts)


def either(parts: Iterable[Words]) -> Message:
    """As in "Ann, Bo or Cy"."""
    return _several(EITHER, parts)


def joined(parts: Iterable[Words], between: str = ", ") -> Message:
    """Parts that each stand by themselves, with punctuation between them."""
    return _several(JOINED, parts, ("between", between))


def sentence(message: Message) -> Message:
    """With a capital letter."""
    return Message(SENTENCE, (("text", _plain(message)),)) if message else NOTHING


def read_message(stored: object) -> Message:
    if isinstance(stored, Message | str):
        return as_message(stored)
    if not (isinstance(stored, dict) and isinstance(stored.get("key"), str) and isinstance(stored.get("args"), dict)):
        raise ValueError("is not a message")
    args = stored["args"]
    return Message(stored["key"], tuple((name, _read_argument(args[name])) for name in sorted(args)))


def _several(key: str, parts: Iterable[Words], *more: tuple[str, str]) -> Message:
    """Empty parts are left out."""
    said = [part for part in parts if part]
    if len(said) <= 1:
        return as_message(said[0]) if said else NOTHING
    return Message(key, (*more, ("parts", tuple(map(_plain, said)))))


def _plain(value: Argument) -> Argument:
    """As it will be once it has been stored and read, so that the two are equal."""
    if isinstance(value, Message) and value.key == VERBATIM:
        return str(value.args[0][1])
    return value.value if isinstance(value, Enum) else value


def _stored(value: object) -> object:
    if isinstance(value, tuple):
        return [_stored(each) for each in value]
    return value.stored() if isinstance(value, Message) else value


def _read_argument(stored: object) -> Any:
    if isinstance(stored, list):
        return tuple(map(_read_argument, stored))
    return stored if isinstance(stored, str | int | float) else read_message(stored)


def _serialize(message: Message, info: "core_schema.SerializationInfo") -> Any:
    """A model that is dumped with a language as its context comes out in words."""
    if isinstance(info.context, Language):
        return info.context.say(message)
    return as_message(message).stored()
