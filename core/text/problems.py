"""Says in the table's words what pydantic found wrong."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

_LABELS = {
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
_WHOLE_NUMBER = "must be a whole number"
_TEXT = "must be text"
_LIST = "must be a list"
_YES_OR_NO = "must be true or false"
_PARTS = "must have named parts"
_PROBLEMS = {
    "missing": "is needed",
    "missing_argument": "is needed",
    "int_parsing": _WHOLE_NUMBER,
    "int_parsing_size": "is too large",
    "int_type": _WHOLE_NUMBER,
    "int_from_float": _WHOLE_NUMBER,
    "finite_number": _WHOLE_NUMBER,
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "bool_parsing": _YES_OR_NO,
    "bool_type": _YES_OR_NO,
    "string_type": _TEXT,
    "string_unicode": _TEXT,
    "list_type": _LIST,
    "tuple_type": _LIST,
    "dict_type": _PARTS,
    "model_type": _PARTS,
    "model_attributes_type": _PARTS,
    "json_invalid": "is not valid JSON",
    "greater_than_equal": "must be at least {ge}",
    "greater_than": "must be more than {gt}",
    "less_than_equal": "must be at most {le}",
    "less_than": "must be less than {lt}",
    "string_too_long": "may have at most {max_length} characters",
    "string_too_short": "is empty",
    "too_long": "may hold at most {max_length}",
    "too_short": "needs at least {min_length}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "value_error": "{error}",
}
_UNKNOWN = ("extra_forbidden", "unexpected_keyword_argument", "no_such_attribute")
_OWN_LABEL = re.compile(r"(function|literal|constrained|list|dict|tuple)[-\[].*|int|str")  # a union's branch
_LONGEST_PLACE = 80


def label_of(field: str) -> str:
    words = field.replace("_", " ")
    return _LABELS.get(field, words[:1].upper() + words[1:])


def say_problem(problem: Mapping[str, Any]) -> str:
    """One of a `ValidationError`'s errors."""
    place = problem["loc"]
    if problem["type"] in _UNKNOWN:
        within = f" in {_place(place[:-1])}" if _place(place[:-1]) else " here"
        return f'"{str(place[-1])[:_LONGEST_PLACE]}" is not known{within}'
    if problem["type"] == "json_invalid":
        place = ()
    what = _PROBLEMS.get(problem["type"], "cannot be that").format_map(problem.get("ctx", {}))
    if not _place(place):
        is_sentence = problem["type"] == "value_error" and not what.startswith("is ")
        return what[:1].upper() + what[1:] if is_sentence else f"That {what}"
    return f"{_place(place)}: {what}"


def _place(place: Sequence[str | int]) -> str:
    parts = [part for part in place if part not in _WRAPPERS and not _OWN_LABEL.fullmatch(str(part))]
    words = [
        f"no. {part + 1}" if isinstance(part, int) else _LABELS.get(part, part.replace("_", " ")) for part in parts
    ]
    return " ".join(words)[:_LONGEST_PLACE]
