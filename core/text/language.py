"""Turns messages into words. Only what draws something calls this."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from gettext import NullTranslations
from typing import Any, Protocol

from babel import Locale
from babel.dates import format_date, format_time
from babel.lists import format_list
from babel.numbers import get_decimal_symbol

from adrenatray.core.text.catalogue import CATALOGUE, DATA, EITHER, JOINED, LISTED, SENTENCE, TERM, VERBATIM, WORDED
from adrenatray.core.text.spelling import filled_in

_WORDINGS = ("_one", "_many")  # the arguments of a message that brings its own
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Sayable(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def args(self) -> Sequence[tuple[str, Any]]: ...


@dataclass(frozen=True)
class _Fraction:
    """A number that is written with its language's decimal and percent signs, whatever its placeholder's format."""

    number: float
    locale: str

    def __format__(self, spec: str) -> str:
        text = format(self.number, spec).replace(".", get_decimal_symbol(self.locale))
        if not text.endswith("%"):
            return text
        percent = Locale.parse(self.locale).percent_formats[None]
        return f"{percent.prefix[0]}{text.removesuffix('%')}{percent.suffix[0]}"

    def __str__(self) -> str:
        return format(self)


@dataclass(frozen=True)
class Language:
    locale: str
    translations: NullTranslations = field(default_factory=NullTranslations)  # a phrase's key is its context
    script_words: Mapping[str, str] = field(default_factory=dict, compare=False)  # those of the pages' scripts
    terms: Mapping[str, str] = field(default_factory=dict, compare=False)  # by their English, case folded
    given_names: Mapping[str, str] = field(default_factory=dict, compare=False)
    own_names: tuple[tuple[str, str], ...] = ()  # a table's, for terms

    @property
    def tag(self) -> str:
        """As HTML and speech name it."""
        return self.locale.replace("_", "-")

    def renaming(self, names: Mapping[str, str]) -> "Language":
        return replace(self, own_names=tuple(names.items())) if names else self

    def say(self, message: Sayable | str) -> str:
        if isinstance(message, str):
            return self.typed(message)
        if message.key == TERM:
            return self.term(str(dict(message.args).get("name", "")))
        args = {name: value if name in _WORDINGS else self._word(value) for name, value in message.args}
        try:
            return self._fill_in(message.key, args)
        except (LookupError, TypeError, ValueError):  # a later release stored it, and its facts are still worth showing
            return " ".join(map(str, (message.key, *args.values())))

    def typed(self, text: str) -> str:
        """As it is, unless it is a name that the rules gave. Those are stored as if someone had typed them."""
        name, _, number = text.rpartition(" ")
        if not number.isdecimal():
            return self.given_names.get(text, text)
        if own := self._own_name(name):
            return f"{own} {number}"
        given = self.given_names.get(f"{name} {{number}}")
        return given.format(number=number) if given else text

    def wording(self, one: str, many: str = "", count: int = 1) -> str:
        """Of a `worded` message, with its placeholders still in it."""
        return self.translations.ngettext(one, many, count) if many else self.translations.gettext(one)

    def term(self, name: str) -> str:
        return self._own_name(name) or self.usual_term(name)

    def usual_term(self, name: str) -> str:
        """The rules use a name in either letter case. A translation has its own, but takes a first capital."""
        word = self.terms.get(name.casefold(), name)
        return _capitalised(word) if name[:1].isupper() else word

    def in_order(self, names: Iterable[str]) -> dict[str, str]:
        """Each with its usual term, in the alphabetical order of those."""
        pairs = [(name, _capitalised(self.usual_term(name))) for name in names]
        return dict(sorted(pairs, key=lambda pair: alphabetical(pair[1])))

    def date(self, seconds: float) -> str:
        """With its weekday."""
        pattern = Locale.parse(self.locale).datetime_skeletons["yMMMEd"]
        return format_date(datetime.fromtimestamp(seconds), pattern, self.locale)

    def clock(self, seconds: float) -> str:
        return format_time(datetime.fromtimestamp(seconds), "short", locale=self.locale)

    def _own_name(self, name: str) -> str | None:
        return next((own for usual, own in self.own_names if usual.casefold() == name.casefold()), None)

    def _word(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return [str(self._word(each)) for each in value]
        if isinstance(value, float):
            return _Fraction(value, self.locale)
        if isinstance(value, int):
            return value
        return self.say(value)

    def _fill_in(self, key: str, args: Mapping[str, Any]) -> str:
        if key == VERBATIM:
            return str(args["text"])
        if key == DATA:
            return self._fill_in_its_own(args)
        if key == WORDED:
            return filled_in(self.locale, self.wording(args["_one"], args["_many"], args.get("count", 1)), args)
        if key in (LISTED, EITHER):
            parts = {f"part{at}": part for at, part in enumerate(args["parts"])}
            return filled_in(self.locale, _list_wording(self.locale, key, len(parts)), parts)
        if key == JOINED:
            return str(args["between"]).join(args["parts"])
        if key == SENTENCE:
            return _capitalised(str(args["text"]))
        one, many = CATALOGUE[key]
        if many:
            return filled_in(self.locale, self.translations.npgettext(key, one, many, args["count"]), args)
        return filled_in(self.locale, self.translations.pgettext(key, one), args)

    def _fill_in_its_own(self, args: Mapping[str, Any]) -> str:
        """Its wording comes from a file, so it is not trusted with `str.format`."""
        if args["_many"]:
            text = self.translations.npgettext(DATA, args["_one"], args["_many"], args["count"])
        else:
            text = self.translations.pgettext(DATA, args["_one"])
        return _PLACEHOLDER.sub(lambda found: str(args[found[1]]), text)


@cache
def _list_wording(locale: str, key: str, length: int) -> str:
    placeholders = [f"{{part{at}}}" for at in range(length)]
    return format_list(placeholders, style="or" if key == EITHER else "standard", locale=locale)


def alphabetical(text: str) -> str:
    """A key for sorting, by which É comes beside E."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().casefold() or text


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


ENGLISH = Language("en_GB")
_spoken: ContextVar[Language] = ContextVar("spoken", default=ENGLISH)


def spoken() -> Language:
    """What `str` of a message is in: English, except while a template is being filled in."""
    return _spoken.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)
