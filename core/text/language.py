"""Turns messages into words. Only what draws something calls this."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Any, Protocol

from babel.lists import format_list

from adrenatray.core.text.catalogue import CATALOGUE, DATA, EITHER, JOINED, LISTED, SENTENCE, TERM, VERBATIM

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Sayable(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def args(self) -> Sequence[tuple[str, Any]]: ...


@dataclass(frozen=True)
class Language:
    locale: str
    translations: NullTranslations = field(default_factory=NullTranslations)  # a message's key is its context

    def say(self, message: Sayable | str) -> str:
        if isinstance(message, str):
            return message
        args = {name: self._word(value) for name, value in message.args}
        try:
            return self._fill_in(message.key, args)
        except (LookupError, TypeError, ValueError):  # a later release stored it, and its facts are still worth showing
            return " ".join(map(str, (message.key, *args.values())))

    def _word(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return [str(self._word(each)) for each in value]
        if isinstance(value, int | float):
            return value
        return self.say(value)

    def _fill_in(self, key: str, args: Mapping[str, Any]) -> str:
        if key == VERBATIM:
            return str(args["text"])
        if key == TERM:
            return self.translations.pgettext(TERM, str(args["name"]))
        if key == DATA:
            return self._fill_in_its_own(args)
        if key == LISTED:
            return format_list(args["parts"], locale=self.locale)
        if key == EITHER:
            return format_list(args["parts"], style="or", locale=self.locale)
        if key == JOINED:
            return str(args["between"]).join(args["parts"])
        if key == SENTENCE:
            text = str(args["text"])
            return text[:1].upper() + text[1:]
        one, many = CATALOGUE[key]
        if many:
            return self.translations.npgettext(key, one, many, args["count"]).format_map(args)
        return self.translations.pgettext(key, one).format_map(args)

    def _fill_in_its_own(self, args: Mapping[str, Any]) -> str:
        """Its wording comes from a file, so it is not trusted with `str.format`."""
        if args["_many"]:
            text = self.translations.npgettext(DATA, args["_one"], args["_many"], args["count"])
        else:
            text = self.translations.pgettext(DATA, args["_one"])
        return _PLACEHOLDER.sub(lambda found: str(args[found[1]]), text)


ENGLISH = Language("en_GB")
