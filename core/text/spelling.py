"""Words whose spelling depends on the name beside them, which no wording can know, as in "Orks' roll"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

_WORDINGS_KEPT = 4000


class _Rule(NamedTuple):
    place: re.Pattern[str]  # in a wording, with its placeholder's name as `name`
    applies_to: re.Pattern[str]  # what fills that placeholder
    becomes: str


def _rule(place: str, applies_to: str, becomes: str) -> _Rule:
    return _Rule(re.compile(place), re.compile(applies_to, re.IGNORECASE), becomes)


_RULES = {
    "en": [_rule(r"\{(?P<name>\w+)\}'s\b", "s$", r"{\g<name>}'")],
    # Before H and Y it depends on the word, and the whole form is never out of place before a name.
    "fr": [_rule(r"\b([dDlL]|[qQ]u)(?:e|(?<=[lL])a) \{(?P<name>\w+)\}", "^[aeiouàâæéèêîïôœ]", r"\1’{\g<name>}")],
    "es": [
        _rule(r"\by \{(?P<name>\w+)\}", "^h?[ií](?![aeouáéóú])", r"e {\g<name>}"),
        _rule(r"\bo \{(?P<name>\w+)\}", "^h?[oó]", r"u {\g<name>}"),
    ],
}


def filled_in(locale: str, wording: str, args: Mapping[str, object]) -> str:
    for written, name, rule in _places(locale, wording):
        if rule.applies_to.search(str(args[name])):
            wording = wording.replace(written, rule.place.sub(rule.becomes, written))
    return wording.format_map(args)


@lru_cache(_WORDINGS_KEPT)
def _places(locale: str, wording: str) -> list[tuple[str, str, _Rule]]:
    rules = _RULES.get(locale.partition("_")[0], [])
    return [(found[0], found["name"], rule) for rule in rules for found in rule.place.finditer(wording)]
