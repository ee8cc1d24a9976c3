"""Reads dice notation, such as `2d20kh1+5` (docs/notation.md)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any

from lark import Token
from pydantic import AfterValidator, StringConstraints

from adrenatray.core.dice import MOST_DICE
from adrenatray.core.free import grammar, habits, modifiers
from adrenatray.core.free.formula import (
    Best,
    Brackets,
    Formula,
    Node,
    Number,
    Numbering,
    Pool,
    Product,
    Quotient,
    Selection,
    Sum,
    Target,
)
from adrenatray.core.free.words import Notation as Say
from adrenatray.core.text.message import Message

LONGEST = 60
_SIGNS = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<=", "×": "*", "÷": "/"})
_WORDY = ("WORD", "LABEL", "COMMENT", "EDGE", "VERSUS")  # with one of these, spaces and capitals stay as typed
_ADVICE = {
    ("reroll", "re-roll"): Say.write_rerolls(),
    ("explod",): Say.write_explosions(),
    ("keep", "drop", "highest", "lowest", "best", "worst"): Say.write_keeping(),
    ("crit", "double", "twice", "half", "halved", "times", "plus", "minus"): Say.write_arithmetic(),
    ("@",): Say.write_the_number(),
}


@lru_cache(maxsize=500)
def formula(notation: str) -> Formula:
    """Raises a ValueError that says what is wrong with it."""
    tree, tokens, _ = parsed(notation)
    _refuse_repeats(tree, tokens)
    total, target, comment = tree.children
    read = Formula(_node(total), comment=str(comment or "").strip("#/ "))
    read = _with_edge(_without_needless_colours(read), tokens)
    if not read.pools:
        raise ValueError(Say.has_no_dice())
    check(read)
    return _with_target(read, target) if target else read


def parsed(notation: str) -> grammar.Parsed:
    text = _cleaned(notation)
    rewritten = habits.as_notation(text)
    is_too_long = rewritten != text and len(rewritten) > LONGEST
    try:
        return grammar.parse(text if is_too_long else rewritten, "notation")
    except grammar.Unreadable as error:
        if is_too_long:
            raise ValueError(Say.too_long(count=len(rewritten) - LONGEST)) from error
        raise ValueError(_why_unreadable(error.rest)) from error


def check(read: Formula) -> None:
    """That real dice can play it."""
    if sum(pool.count for pool in read.pools) > MOST_DICE:
        raise ValueError(Say.has_more_than_dice(most_dice=MOST_DICE))
    kinds = Counter(pool.kind for pool in read.pools)
    for pool in read.pools:
        if pool.reroll and pool.explosion and kinds[pool.kind] > 1:
            raise ValueError(Say.needs_colours(shape=pool.shape))


@lru_cache(maxsize=2000)  # every saved roll comes this way whenever a table is loaded
def tidied(notation: str) -> str:
    """As it is stored and shown."""
    formula(notation)
    read = parsed(notation)
    tokens = [token for token in read.tokens if token.type != "_COMMAND"]
    needs_spaces = any(
        one[-1].isalpha() and other[0].isalpha() and one.type != "DIE" for one, other in pairwise(tokens)
    )
    if needs_spaces or any(token.type in _WORDY for token in tokens):
        return read.text[tokens[0].start_pos :]
    return "".join("d" if token.type == "DIE" else token.lower() for token in tokens)


def without_comment(notation: str) -> str:
    read = parsed(notation)
    last = read.tokens[-1]
    return read.text[: last.start_pos].strip() if last.type == "COMMENT" else notation


def _cleaned(notation: str) -> str:
    text = unicodedata.normalize("NFKC", notation).translate(_SIGNS)
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _refuse_repeats(tree: Any, tokens: list[Token]) -> None:
    """`3x d20+5` and `d4+1 x3` are more often three rolls than a product."""
    numbers = {number.children[0].start_pos for number in tree.find_data("number")}
    if any(token.start_pos in numbers and following.type == "_X" for token, following in pairwise(tokens)):
        raise ValueError(Say.may_be_a_repeat())


def _why_unreadable(rest: str) -> Message:
    if not rest:
        return Say.has_no_dice()
    advice = next((advice for words, advice in _ADVICE.items() if rest.lower().startswith(words)), None)
    if advice is None and rest[0].isalpha():
        advice = Say.write_a_comment()
    if advice is None:
        return Say.cannot_be_read(rest=repr(rest))
    return Say.cannot_be_read_because(rest=repr(rest), advice=advice)


def _node(tree: Any) -> Node:
    match tree.data, tree.children:
        case "number", [digits, *_]:
            return Number(modifiers.number(digits))
        case "dice", [count, _, sides, *trimmings]:
            return modifiers.dice(count, sides, trimmings)
        case "add", [left, right]:
            return _sum([_node(left), _node(right)])
        case "subtract", [left, right]:
            return _sum([_node(left), _negated(_node(right))])
        case "negate", [inner]:
            return _negated(_node(inner))
        case "multiply", [left, right]:
            return _product(_node(left), _node(right))
        case "divide", [left, right]:
            return _quotient(_node(left), _node(right))
        case "brackets", [inner, *_]:
            return Brackets(_node(inner))
        case "rounded", [rounding, inner, *_]:
            return Brackets(_node(inner), rounding.lower())
    *parts, keeping = [child for child in tree.children if not isinstance(child, Token)]
    word, some = keeping.children
    return _best([_node(part) for part in parts], modifiers.selection(word.lower(), some))


def _sum(nodes: Iterable[Node]) -> Node:
    """Dice that differ only in their labels are one pool, and are thrown together."""
    parts: list[Node] = []
    for node in nodes:
        for part in node.parts if isinstance(node, Sum) else [node]:
            at = next((at for at, earlier in enumerate(parts) if _are_alike(earlier, part)), None)
            if at is None:
                parts.append(part)
            else:
                parts[at] = _together([parts[at], part])
    return parts[0] if len(parts) == 1 else Sum(tuple(parts))


def _are_alike(one: Node, other: Node) -> bool:
    if not (isinstance(one, Pool) and isinstance(other, Pool)) or one.selection:
        return False
    return replace(one, count=other.count, label=other.label) == other


def _together(nodes: list[Node]) -> Pool:
    pools = [node for node in nodes if isinstance(node, Pool)]
    labels = dict.fromkeys(pool.label for pool in pools)
    label = next(iter(labels)) if len(labels) == 1 else ""
    return replace(pools[0], count=sum(pool.count for pool in pools), label=label)


def _negated(node: Node) -> Node:
    if isinstance(node, Sum):
        return Sum(tuple(map(_negated, node.parts)))
    return _product(Number(-1), node)


def _product(left: Node, right: Node) -> Node:
    match left, right:
        case Number(one), Number(other):
            return Number(one * other)
        case (Number(times), Pool() as pool) | (Pool() as pool, Number(times)):
            return replace(pool, times=pool.times * times)
    return Product((left, right))


def _quotient(left: Node, right: Node) -> Node:
    if not isinstance(right, Number) or right.value <= 0:
        raise ValueError(Say.bad_divisor())
    return Quotient(left, right.value)


def _best(parts: list[Node], selection: Selection) -> Node:
    """Single dice that are alike need no telling apart."""
    if not 0 < selection.kept_of(len(parts)) <= len(parts):
        raise ValueError(Say.cannot_keep_of(number=max(selection.kept_of(len(parts)), 0), count=len(parts)))
    if all(_is_one_number(part) and _are_alike(parts[0], part) for part in parts):
        return Brackets(replace(_together(parts), selection=selection))
    return Best(tuple(parts), selection)


def _is_one_number(node: Node) -> bool:
    if not isinstance(node, Pool) or node.count > 1 or node.times < 0 or node.success:
        return False
    return node.explosion is None or node.explosion.burst.adds_to_its_die


def _without_needless_colours(read: Formula) -> Formula:
    """A colour is only a label, unless there are other dice of that shape to tell it from."""
    shapes = Counter(pool.shape for pool in read.pools)
    return read.with_pools(lambda pool: pool if shapes[pool.shape] > 1 else replace(pool, colour=""))


def _with_edge(read: Formula, tokens: list[Token]) -> Formula:
    """Advantage or disadvantage, wherever it is written. Together they cancel."""
    edges = {bool(re.fullmatch(grammar.ADVANTAGE, token.lower())) for token in tokens if token.type == "EDGE"}
    if len(edges) != 1:
        return read
    twenties = [pool for pool in read.pools if pool.sides == 20]
    if len(twenties) != 1 or twenties[0].count > 2 or twenties[0].selection:
        raise ValueError(Say.edge_needs_a_d20())
    selection = Selection(keeps=True, highest=edges.pop(), count=1)
    return read.with_pools(lambda pool: replace(pool, count=2, selection=selection) if pool.sides == 20 else pool)


def _with_target(read: Formula, tree: Any) -> Formula:
    sign, minus, digits, failures, *_ = tree.children
    is_versus = sign.type == "VERSUS"
    target = Target(">=" if is_versus else modifiers.comparison(sign), modifiers.number(f"{minus or ''}{digits}"))
    pool = read.root
    can_count = isinstance(pool, Pool) and not (pool.success or is_versus) and pool.times == 1
    if failures and not can_count:
        raise ValueError(Say.failures_alone())
    if isinstance(pool, Pool) and can_count and (failures or _counts_dice(pool, target)):
        failure = failures and modifiers.condition(failures.children[1])
        return replace(read, root=replace(pool, success=target, failure=failure))
    return replace(read, target=target)


def _counts_dice(pool: Pool, target: Target) -> bool:
    """If several dice are kept, and one of them could reach the target."""
    to_reach = target.number + 1 if target.comparison == ">" else target.number
    return pool.numbering is Numbering.PLAIN and pool.kept > 1 and to_reach <= pool.sides


def _tidied_if_any(notation: str) -> str:
    return tidied(notation) if notation.strip() else ""


Notation = Annotated[str, StringConstraints(max_length=LONGEST), AfterValidator(tidied)]
OptionalNotation = Annotated[str, StringConstraints(max_length=LONGEST), AfterValidator(_tidied_if_any)]
