"""From a network's opinion and the table's examples to a face, and whether to ask."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.examiner import PIPS, Examiner, Opinion
from adrenatray.vision.kinds import FACES, SYMBOL, shape

NEW_SYMBOL = "a symbol not taught yet"
UNCLEAR = "hard to read"
AWKWARD = "glare, or on another die"

_SURE = {"faces": 0.85, "numerals": 0.85}  # the mean over all views of a die
_AWKWARD = 0.25
_MAYBE_SYMBOL = 0.05
_SAME_SYMBOL = 0.62
_SAME_FACE = 0.9  # pips and numerals all look much alike to the network, so their examples must be closer
_AS_CLOSE = 0.1  # examples this near the best one get a vote


@dataclass(frozen=True)
class Verdict:
    face: int
    second: int
    shape: str
    symbol: bool
    doubt: str


def verdict(opinion: Opinion, examiner: Examiner, dice_set: DiceSet) -> Verdict:
    odds = opinion.odds[1:] / opinion.odds[1:].sum()
    best, *others = (np.argsort(-odds) + 1).tolist()
    second = next(FACES[kind] for kind in others if shape(kind) == shape(best) and FACES[kind] != FACES[best])
    clear = odds[best - 1] >= _SURE[examiner.name]
    symbol = best == SYMBOL and examiner is PIPS
    if not symbol and odds[SYMBOL - 1] > _MAYBE_SYMBOL and any(example.symbol for example in dice_set.examples):
        clear = False  # on dice known to bear symbols, even a small chance of one counts
    likeness = dice_set.likeness(examiner, opinion.embedding, shape(best))
    # A pale symbol on a dark die looks a little like glare, but glare looks nothing like a taught symbol.
    known = symbol and any(each[0] > _SAME_FACE - _AS_CLOSE for each in likeness.values())
    awkward = opinion.awkward > _AWKWARD * (2 if known else 1)

    # One wrong tap must not poison a set, so a face is sure only with twice the votes of all the others.
    votes = _votes(likeness, _SAME_SYMBOL if symbol or not clear else _SAME_FACE, symbol)
    if symbol and not votes:
        hunch = 6 if odds[SYMBOL - 1] > 0.9 else int(odds[: SYMBOL - 1].argmax()) + 1  # unclear pips pass for a symbol
        guess = max(likeness, key=lambda face: likeness[face][0], default=hunch)
        return Verdict(guess, 1 if guess != 1 else 6, "d6", True, AWKWARD if awkward else NEW_SYMBOL)
    if not symbol:
        votes[FACES[best]] += 2 if clear else 1
        if not clear:
            votes[second] += 1
    (face, count), *rivals = votes.most_common()
    doubt = AWKWARD if awkward else UNCLEAR if count < 2 * (votes.total() - count) else ""
    fallback = FACES[best] if face != FACES[best] else second
    return Verdict(face, rivals[0][0] if rivals else 7 - face if symbol else fallback, shape(best), symbol, doubt)


def _votes(likeness: dict[int, list[float]], least: float, symbol: bool) -> Counter[int]:
    best = max((each[0] for each in likeness.values()), default=0)
    if not symbol:
        least = max(least, _SAME_FACE - _AS_CLOSE)
    if best < least:
        return Counter()
    floor = max(best - _AS_CLOSE * (2 if symbol else 1), least)
    return +Counter({face: sum(value >= floor for value in each) for face, each in likeness.items()})
