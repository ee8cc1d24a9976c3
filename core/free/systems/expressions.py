"""The sums and conditions in a system's file, and the texts that have them in braces.

A condition is 1 or 0. Whatever depends on an option that was left blank is None: not known.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from adrenatray.core.free import grammar, modifiers
from adrenatray.core.free.formula import COMPARISONS
from adrenatray.core.free.systems.words import Problem
from adrenatray.core.model import within

Value = int | None
FACE = "face"
DICE = "dice"
HOLE = re.compile(r"\{([^{}]*)\}")
PLURAL = "|"
UNKNOWN = "?"
_MOST = 10**9
_OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": lambda one, other: one + other,
    "subtract": lambda one, other: one - other,
    "multiply": lambda one, other: within(one * other, -_MOST, _MOST),
    "divide": lambda one, other: one // other if other else None,
    "negate": lambda value: -value,
    "not": lambda value: int(not value),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "abs": abs,
}
_FUNCTIONS = {"if": 3, "count": 1, "abs": 1, "min": None, "max": None}  # with how many arguments, if that is fixed


@dataclass(frozen=True)
class Scope:
    values: Mapping[str, Value]
    dice: Sequence[Mapping[str, Value]] = field(default_factory=list)  # what each die adds to those, inside `count`


def variable(name: str) -> str:
    """What "Armour class" is called in a sum."""
    return "_".join(re.findall(r"\w+", name.lower()))


def evaluate(expression: str, scope: Scope) -> Value:
    return _value(_tree(expression), scope)


def names_in(expression: str) -> set[str]:
    """Raises a ValueError if it cannot be read. A `count` needs the dice, and gives each its face."""
    return set(_names(_tree(expression)))


def holes_in(text: str) -> list[str]:
    """The expressions in its braces."""
    if set("{}") & set(HOLE.sub("", text)):
        raise ValueError(Problem.open_brace(text=repr(text)))
    return [hole for hole in HOLE.findall(text) if PLURAL not in hole]


def filled(text: str, scope: Scope, texts: Mapping[str, str]) -> str:
    """For notation. A name in `texts` stands for that text."""

    def fill(hole: re.Match[str]) -> str:
        if (name := hole[1].strip().lower()) in texts:
            return texts[name]
        return UNKNOWN if PLURAL in hole[1] else str(evaluate(hole[1], scope))

    return HOLE.sub(fill, text)


@lru_cache(maxsize=2000)
def _tree(expression: str) -> Any:
    try:
        return grammar.parse(expression.lower().replace("−", "-"), "rule").tree.children[0]
    except grammar.Unreadable as error:
        raise ValueError(Problem.unreadable(text=repr(expression), rest=repr(error.rest))) from error


def _names(tree: Any) -> Iterator[str]:
    if tree.data == "name":
        yield str(tree.children[0])
        return
    inner = [name for child in tree.children if not isinstance(child, str) for name in _names(child)]
    if tree.data == "whole":
        modifiers.number(tree.children[0])
    if tree.data == "call":
        function, *arguments = tree.children
        if function not in _FUNCTIONS:
            raise ValueError(Problem.no_such_function(name=str(function), functions=", ".join(_FUNCTIONS)))
        if (count := _FUNCTIONS[function]) and count != len(arguments):
            raise ValueError(Problem.other_arguments(name=str(function), count=count))
        if function == "count":
            inner = [DICE, *(name for name in inner if name != FACE)]
    yield from inner


def _value(tree: Any, scope: Scope) -> Value:
    operation = tree.data
    arguments = tree.children
    if operation == "call":
        operation, *arguments = arguments
    match operation:
        case "whole":
            return int(arguments[0])
        case "name":
            return scope.values[arguments[0]]
        case "count":
            return sum(bool(_value(arguments[0], Scope({**scope.values, **die}))) for die in scope.dice)
        case "if":
            condition = _value(arguments[0], scope)
            return None if condition is None else _value(arguments[1 if condition else 2], scope)
        case "and" | "or":
            return _logical([_value(each, scope) for each in arguments], decided_by=operation == "or")
        case "compare":
            return _compared(_value(arguments[0], scope), arguments[1], _value(arguments[2], scope))
    values = [_value(each, scope) for each in arguments]
    return None if None in values else _OPERATIONS[operation](*values)


def _logical(values: list[Value], decided_by: bool) -> Value:
    """One true side decides an "or", and one false side an "and", whether or not the other is known."""
    if any(value is not None and bool(value) == decided_by for value in values):
        return int(decided_by)
    return None if None in values else int(not decided_by)


def _compared(one: Value, sign: Any, other: Value) -> Value:
    if one is None or other is None:
        return None
    return int(one != other if sign == "!=" else COMPARISONS[modifiers.comparison(sign)](one, other))
