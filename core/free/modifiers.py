"""Reads one group of dice, such as `4d6r1kh3`, with its modifiers in each dialect's spelling."""

from dataclasses import replace
from typing import Any

from lark import Token, Tree

from adrenatray.core.dice import MOST_DICE
from adrenatray.core.free.formula import (
    Burst,
    Explosion,
    Node,
    Numbering,
    Percentile,
    Pool,
    Reroll,
    Selection,
    Sum,
    Target,
)
from adrenatray.core.free.kinds import COLOURS, ONES, TENS
from adrenatray.core.free.words import Notation as Say

MOST_NUMBER = 9999
_PERCENT = 100
_TWO_SIXES = 66
_SHAPES = {2: "d6", 3: "d6", 4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20"}
_BURSTS = {"x": Burst.APART, "e": Burst.APART, "xo": Burst.ONCE, "!!": Burst.COMPOUND, "!p": Burst.PENETRATING}
_SELECTIONS = {  # whether each keeps, and whether it means the highest
    "k": (True, True),
    "kh": (True, True),
    "kl": (True, False),
    "d": (False, False),
    "dl": (False, False),
    "pl": (False, False),
    "dh": (False, True),
    "ph": (False, True),
}


def dice(count_written: Token | None, sides_written: Token, trimmings: list[Any]) -> Node:
    """`trimmings` are its modifiers and labels."""
    count = int(count_written or 1)
    if count > MOST_DICE:
        raise ValueError(Say.has_more_than_dice(most_dice=MOST_DICE))
    if not count:
        raise ValueError(Say.zero_dice(sides=str(sides_written)))
    labels = [each.strip("[] ") for each in trimmings if isinstance(each, Token) and each.type != "EDGE"]
    colour = next((label.lower() for label in labels if label.lower() in COLOURS), "")
    modifiers = [each for each in trimmings if isinstance(each, Tree)]
    if sides_written.lower() == "f":
        pool = Pool(count, 3, "d6", Numbering.FATE)
    elif (sides := _PERCENT if sides_written == "%" else int(sides_written)) == _PERCENT:
        return _several(count, _percentile(colour, modifiers))
    elif sides == _TWO_SIXES and not modifiers:
        return Sum((Pool(count, 6, "d6", colour=colour, times=10), Pool(count, 6, "d6")))
    elif sides in _SHAPES:
        pool = Pool(count, sides, _SHAPES[sides])
    else:
        raise ValueError(Say.modified_d66() if sides == _TWO_SIXES else Say.no_such_die(sides=sides))
    pool = replace(pool, colour=colour, label=" ".join(labels))
    for modifier in modifiers:
        pool = _modified(pool, modifier)
    if pool.failure and not pool.success:
        raise ValueError(Say.failures_alone())
    return pool


def number(digits: str) -> int:
    if abs(int(digits)) > MOST_NUMBER:
        raise ValueError(Say.has_number_above(most_number=MOST_NUMBER))
    return int(digits)


def comparison(written: Token | None) -> str:
    return "=" if written in (None, "==") else str(written)


def condition(tree: Any) -> Target:
    written, digits = tree.children
    return Target(comparison(written), number(digits))


def selection(word: str, some: Token | None) -> Selection:
    if word not in _SELECTIONS:
        raise ValueError(Say.not_here(modifier=word))
    keeps, highest = _SELECTIONS[word]
    return Selection(keeps, highest, number(some or "1"))


def _several(count: int, node: Node) -> Node:
    return node if count == 1 else Sum((node,) * count)


def _percentile(colour: str, modifiers: list[Any]) -> Percentile:
    """With a colour, its tens are a plain d10 of that colour."""
    tens = Pool(1, 10, ONES if colour else TENS, Numbering.TENS, colour)
    bonus = 0
    for modifier in modifiers:
        word = modifier.children[0].lower() if modifier.data == "counted" else ""
        if word in ("b", "p"):
            more = number(modifier.children[1] or "1")
            bonus += more if word == "b" else -more
        elif word not in _SELECTIONS or selection(word, modifier.children[1]).kept_of(1) != 1:
            raise ValueError(Say.modified_percentile())
    return Percentile(replace(tens, count=1 + abs(bonus)), Pool(1, 10, ONES, Numbering.ONES), keeps_highest=bonus < 0)


def _modified(pool: Pool, modifier: Any) -> Pool:
    argument = modifier.children[-1]
    if modifier.data == "counted":
        return _counted(pool, modifier.children[0].lower(), argument)
    on = condition(argument) if argument else None
    if modifier.data == "conditional":
        return _conditional(pool, modifier.children[0].lower(), on)
    # `3d6x5` is five times the total, as rulebooks print it, and `3d6x6` explodes, as Foundry has it.
    if on and argument.children[0] is None and on.number != max(pool.numbers):
        return replace(pool, times=pool.times * on.number)
    return _conditional(pool, "x", on)


def _counted(pool: Pool, word: str, some: Token | None) -> Pool:
    if word == "!":
        return _conditional(pool, "x", Target("=", number(some)) if some else None)
    if word.startswith("m"):
        if some is None:
            raise ValueError(Say.needs_a_number(modifier=word))
        return _once(pool, word, "least" if word.startswith("mi") else "most", number(some))
    pool = _once(pool, word, "selection", selection(word, some))
    if not 0 < pool.kept <= pool.count:
        raise ValueError(Say.cannot_keep(number=max(pool.kept, 0), count=pool.count, sides=pool.sides))
    return pool


def _conditional(pool: Pool, word: str, on: Target | None) -> Pool:
    highest = Target("=", max(pool.numbers))
    if word == "cs":
        return _once(pool, word, "success", on or highest)
    if word in _BURSTS:
        _check_ends(pool, word, on or highest)
        return _once(pool, word, "explosion", Explosion(on or highest, _BURSTS[word]))
    on = on or Target("=", min(pool.numbers))
    if word in ("f", "df"):
        return _once(pool, word, "failure", on)
    _check_ends(pool, word, on)
    return _once(pool, word, "reroll", Reroll(on, once=word == "ro"))


def _check_ends(pool: Pool, word: str, on: Target) -> None:
    if word not in ("ro", "xo") and all(map(on.is_met_by, pool.numbers)):
        raise ValueError(Say.never_ends(modifier=word))


def _once(pool: Pool, word: str, field: str, value: Any) -> Pool:
    if getattr(pool, field) is not None:
        raise ValueError(Say.given_twice(modifier=word))
    return replace(pool, **{field: value})
