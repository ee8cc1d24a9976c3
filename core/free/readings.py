"""How a roll's notation is read, in words, and what else the same text means in other dialects."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lark import Token

from adrenatray.core.free import notation
from adrenatray.core.free.formula import Burst, Formula, Numbering, Pool, Target
from adrenatray.core.free.kinds import TENS
from adrenatray.core.free.words import Reading as Say
from adrenatray.core.text.message import Message, joined, term

_STRICT = (">", "<")
_TARGETS = {">=": Say.or_more, "<=": Say.or_less, ">": Say.over, "<": Say.under, "=": Say.exactly}


class Reading(NamedTuple):
    notation: str
    differs: Message  # from the reading that was taken


def target_in_words(target: Target) -> Message:
    return _TARGETS[target.comparison](number=target.number)


def in_words(formula: Formula) -> list[Message]:
    """All that could be misunderstood."""
    sentences = [sentence for pool in formula.pools for sentence in _of_a_pool(pool)]
    if isinstance(formula.root, Pool) and formula.root.times > 1:
        sentences.append(Say.multiplied(number=formula.root.times))
    if formula.target:
        sentences.append(Say.total_must_be(target=target_in_words(formula.target)))
    return list(dict.fromkeys(sentences))


def how_to_throw(formula: Formula) -> list[Message]:
    shared = [kind for kind, pools in Counter(pool.kind for pool in formula.pools).items() if pools > 1]
    sentences = [Say.one_after_another(kind=term(kind)) for kind in shared]
    if any(pool.shape == TENS for pool in formula.pools):
        sentences.append(Say.plain_tens())
    if any(pool.numbering is Numbering.FATE for pool in formula.pools):
        sentences.append(Say.plain_fate())
    return sentences


@lru_cache(maxsize=500)
def other_readings(text: str) -> list[Reading]:
    """`text` is as it is stored."""
    if not text:
        return []
    taken = _all_in_words(notation.formula(text))
    readings: dict[Message, Reading] = {}
    for other in _rewritten(text):
        try:
            differs = joined([each for each in _all_in_words(notation.formula(other)) if each not in taken], ". ")
        except ValueError:
            continue
        if differs and len(other) <= notation.LONGEST:
            readings.setdefault(differs, Reading(notation.tidied(other), differs))
    return list(readings.values())


def _all_in_words(formula: Formula) -> list[Message]:
    sentences = [*in_words(formula), *(Say.multiplied(number=pool.times) for pool in formula.pools if pool.times > 1)]
    return list(dict.fromkeys(sentences))


def _of_a_pool(pool: Pool) -> Iterator[Message]:
    if pool.reroll:
        phrase = Say.rerolled_once if pool.reroll.once else Say.rerolled_until
        yield phrase(target=target_in_words(pool.reroll.on))
    if pool.explosion:
        phrase = Say.explodes_once if pool.explosion.burst is Burst.ONCE else Say.explodes
        yield phrase(target=target_in_words(pool.explosion.on))
    if pool.success:
        yield Say.each_die_of_is_success(target=target_in_words(pool.success))
    if pool.failure:
        yield Say.cancels_a_success(target=target_in_words(pool.failure))


def _rewritten(text: str) -> Iterator[str]:
    """Each says one of the other meanings plainly. Some may be no notation at all."""
    formula = notation.formula(text)
    tokens = notation.parsed(text).tokens

    def with_in_place_of(first: Token, last: Token, new: str) -> str:
        return text[: first.start_pos] + new + text[last.end_pos :]

    for token, following in pairwise([*tokens, Token("END", "")]):
        word = token.lower()
        is_compared = following.type == "COMPARISON"
        if word == "r" and token.type == "CONDITIONAL":
            yield with_in_place_of(token, token, "ro")
        if word == "!" and is_compared:
            inclusive = f"{following}=" if following in _STRICT else following
            yield with_in_place_of(token, following, f"x{inclusive}")
        if word in ("!!", "!p") and is_compared:
            yield with_in_place_of(token, token, f"{word}{formula.pools[-1].sides}")
        if token.type == "_X" and following.type == "INT":
            yield with_in_place_of(token, token, "*")
            if int(following) <= max(pool.sides for pool in formula.pools):
                yield with_in_place_of(token, token, "x=")
        if token.type == "VERSUS" and any(pool.shape == TENS for pool in formula.pools):
            yield with_in_place_of(token, token, "<=")
        if following in _STRICT and word not in ("cs", ")"):
            yield with_in_place_of(following, following, f"{following}=")
    signs = [token for token in tokens if token.type == "COMPARISON"]
    if signs and formula.counts_successes and all(token.lower() != "cs" for token in tokens):
        yield f"({text[: signs[-1].start_pos].strip()}){text[signs[-1].start_pos :]}"
