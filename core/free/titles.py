"""What a roll with no name is called on the screens: its dice, with its modifiers in words."""

from collections.abc import Iterator

from adrenatray.core.free import notation
from adrenatray.core.free.formula import Brackets, Formula, Node, Number, Numbering, Percentile, Pool, Sum
from adrenatray.core.free.readings import target_in_words
from adrenatray.core.free.words import Title as Say
from adrenatray.core.text.message import Message, joined, verbatim

_SELECTIONS = {  # by whether it keeps, and whether it means the highest
    (True, True): Say.keeping_highest,
    (True, False): Say.keeping_lowest,
    (False, True): Say.dropping_highest,
    (False, False): Say.dropping_lowest,
}


def in_words(text: str) -> Message:
    """As in "2d20+5 (keeping the highest d20, needing 15 or more)". What is too intricate stays as it was typed."""
    formula = notation.formula(text)
    root = formula.root.inner if isinstance(formula.root, Brackets) and not formula.root.rounding else formula.root
    parts = root.parts if isinstance(root, Sum) else (root,)
    how = list(dict.fromkeys(_how(formula)))
    if not how or not all(map(_is_simple, parts)) or not _are_alike(formula.pools):
        return verbatim(text)
    return Say.dice_and_how(dice="".join(map(_term, parts)).removeprefix("+"), how=joined(how))


def _is_simple(part: Node) -> bool:
    if isinstance(part, Percentile):
        return part.tens.count == 1 and not part.tens.colour
    if not isinstance(part, Pool):
        return isinstance(part, Number)
    is_limited = part.least is not None or part.most is not None
    return abs(part.times) == 1 and not (is_limited or part.failure or part.colour or part.label)


def _are_alike(pools: list[Pool]) -> bool:
    """So that words about one pool are true of all."""
    ways = {(pool.reroll, pool.explosion is None, pool.success) for pool in pools}
    is_each_of_its_own_size = len({pool.sides for pool in pools}) == len(pools)
    return len(ways) == 1 and (is_each_of_its_own_size or not any(pool.selection for pool in pools))


def _term(part: Node) -> str:
    if isinstance(part, Number):
        return f"{part.value:+}"
    if not isinstance(part, Pool):
        return "+d%"
    sign = "-" if part.times < 0 else "+"
    return f"{sign}{part.count}{_die(part)}" if part.count > 1 else f"{sign}{_die(part)}"


def _die(pool: Pool) -> str:
    return "dF" if pool.numbering is Numbering.FATE else f"d{pool.sides}"


def _how(formula: Formula) -> Iterator[Message]:
    for pool in formula.pools:
        if pool.reroll:
            yield Say.rerolling(target=target_in_words(pool.reroll.on))
        if pool.explosion:
            yield Say.exploding()
        if chosen := pool.selection:
            yield _SELECTIONS[chosen.keeps, chosen.highest](count=chosen.count, die=_die(pool))
        if pool.success:
            yield Say.counting(target=target_in_words(pool.success))
    if formula.target:
        yield Say.needing(target=target_in_words(formula.target))
