"""Says in the table's words what pydantic found wrong."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from adrenatray.core.text.message import NOTHING, Message, Phrase, Phrases, joined, sentence, term, verbatim

LABELS = {
    "dl": "DL",
    "dp": "DP",
    "hp": "HP",
    "sp": "SP",
    "xp": "XP",
    "max_hp": "Max HP",
    "extra_hp": "Extra HP",
    "friendly_fire_hp": "Friendly Fire's HP",
    "objective_xp": "XP for an objective",
    "more_dice": "± dice",
    "more_threshold": "± DT",
    "trivial": "No Adrenaline",
    "tough_it_out": "Damage taken as Stress",
    "as_stress": "Damage taken as Stress",
    "back_to": "The step to go back to",
    "min_range": "Least Range",
    "max_range": "Greatest Range",
    "stress_factor": "The multiplier of Max Stress",
    "track_end": "The end of the track",
    "lose_round_at": "The Speed that loses a round",
    "who": "character",
    "by": "The change",
    "cast": "characters",
    "index": "place in the list",
}
_WRAPPERS = ("body", "query", "path", "state", "thrown", "[key]")
_UNKNOWN = ("extra_forbidden", "unexpected_keyword_argument", "no_such_attribute")
_OWN_LABEL = re.compile(r"(function|literal|constrained|list|dict|tuple)[-\[].*|int|str")  # a union's branch
_LONGEST_PLACE = 80


class Say(Phrases, subject="problem"):
    needed = Phrase("{place}: is needed")
    whole_number = Phrase("{place}: must be a whole number")
    too_large = Phrase("{place}: is too large")
    number = Phrase("{place}: must be a number")
    yes_or_no = Phrase("{place}: must be true or false")
    text = Phrase("{place}: must be text")
    a_list = Phrase("{place}: must be a list")
    named_parts = Phrase("{place}: must have named parts")
    at_least = Phrase("{place}: must be at least {ge}")
    more_than = Phrase("{place}: must be more than {gt}")
    at_most = Phrase("{place}: must be at most {le}")
    less_than = Phrase("{place}: must be less than {lt}")
    text_too_long = Phrase("{place}: may have at most {max_length} characters")
    empty = Phrase("{place}: is empty")
    too_many = Phrase("{place}: may hold at most {max_length}")
    too_few = Phrase("{place}: needs at least {min_length}")
    one_of = Phrase("{place}: must be {expected}")
    wrong = Phrase("{place}: cannot be that")
    because = Phrase("{place}: {reason}")
    not_json = Phrase("That is not valid JSON")
    unknown_here = Phrase('"{name}" is not known here')
    unknown_in = Phrase('"{name}" is not known in {place}')
    no_place = Phrase("That value")
    nth = Phrase("no. {number}")


_PROBLEMS = {
    **dict.fromkeys(("missing", "missing_argument"), Say.needed),
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float", "finite_number"), Say.whole_number),
    **dict.fromkeys(("float_parsing", "float_type"), Say.number),
    **dict.fromkeys(("bool_parsing", "bool_type"), Say.yes_or_no),
    **dict.fromkeys(("string_type", "string_unicode"), Say.text),
    **dict.fromkeys(("list_type", "tuple_type"), Say.a_list),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), Say.named_parts),
    **dict.fromkeys(("literal_error", "enum"), Say.one_of),
    "int_parsing_size": Say.too_large,
    "greater_than_equal": Say.at_least,
    "greater_than": Say.more_than,
    "less_than_equal": Say.at_most,
    "less_than": Say.less_than,
    "string_too_long": Say.text_too_long,
    "string_too_short": Say.empty,
    "too_long": Say.too_many,
    "too_short": Say.too_few,
}


def label_of(field: str) -> Message:
    words = field.replace("_", " ")
    return term(LABELS.get(field, words[:1].upper() + words[1:]))


def problem_message(problem: Mapping[str, Any], label: Message = NOTHING) -> Message:
    """One of a `ValidationError`'s errors. `label` is what the page calls the field."""
    kind = problem["type"]
    details = problem.get("ctx", {})
    if kind == "json_invalid":
        return Say.not_json()
    if kind in _UNKNOWN:
        name = str(problem["loc"][-1])[:_LONGEST_PLACE]
        within = _place(problem["loc"][:-1])
        return Say.unknown_in(name=name, place=within) if within else Say.unknown_here(name=name)
    place = label or _place(problem["loc"])
    if kind == "value_error":
        reason = reason_of(details["error"])
        return Say.because(place=place, reason=reason) if place else sentence(reason)
    phrase = _PROBLEMS.get(kind, Say.wrong)
    return phrase(place=place or Say.no_place(), **{name: details[name] for name in phrase.placeholders - {"place"}})


def reason_of(error: Exception) -> Message:
    """The message that it was raised with, or else its English."""
    first = error.args[0] if error.args else None
    return first if isinstance(first, Message) else verbatim(str(error))


def _place(place: Sequence[str | int]) -> Message:
    parts = [part for part in place if part not in _WRAPPERS and not _OWN_LABEL.fullmatch(str(part))]
    return joined(map(_part, parts), " ")


def _part(part: str | int) -> Message:
    if isinstance(part, int):
        return Say.nth(number=part + 1)
    return term(LABELS.get(part, part.replace("_", " "))[:_LONGEST_PLACE])
