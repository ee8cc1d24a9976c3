"""From a network's opinion and the table's examples to a face, and whether to ask."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.stills.examiner import PIPS, Examiner, Opinion
from adrenatray.vision.stills.kinds import FACES, SYMBOL, shape

NEW_SYMBOL = "a symbol not taught yet"
UNCLEAR = "hard to read"
AWKWARD = "glare, or on another die"

_SURE = 0.85  # the mean over all views of a die
_SURE_TAUGHT = 0.7  # enough where examples have a full say
_AWKWARD = 0.25
_MAYBE_SYMBOL = 0.05
_SAME_SYMBOL = 0.62
_CLOSE_SYMBOL = 0.8
_AS_CLOSE = 0.2  # examples of symbols this near the best one get a vote
_SAME_FACE = (0.88, 0.96)  # pips and numerals all look much alike to the network, so their examples must be closer
_MAYBE_PIPS = 0.15
_SAY = 0.4  # of one such example, where the network has 1


@dataclass(frozen=True)
class Verdict:
    face: int
    second: int
    shape: str
    symbol: bool
    doubt: str


def verdict(opinion: Opinion, examiner: Examiner, dice_set: DiceSet) -> Verdict:
    odds = {kind: float(share) for kind, share in enumerate(opinion.odds[1:] / opinion.odds[1:].sum(), 1)}
    best = max(odds, key=odds.__getitem__)
    likeness = dice_set.likeness(examiner, opinion.embedding, shape(best))
    if best == SYMBOL and examiner is PIPS:
        return _symbol(odds, likeness, opinion.awkward)
    taught = _say_of_examples(likeness)
    votes: defaultdict[int, float] = defaultdict(float, taught)
    for kind, share in odds.items():
        if shape(kind) == shape(best) and kind != SYMBOL:
            votes[FACES[kind]] += share
    face, second, *_ = sorted(votes, key=votes.__getitem__, reverse=True)
    say = sum(taught.values())
    sure = votes[face] / (1 + say) >= np.interp(say, [0, 1], [_SURE, _SURE_TAUGHT])
    if odds[SYMBOL] > _MAYBE_SYMBOL and any(example.symbol for example in dice_set.examples):
        sure &= likeness.get(face, [0])[0] > _CLOSE_SYMBOL  # on dice known to bear symbols, even a small chance counts
    return Verdict(face, second, shape(best), False, AWKWARD if opinion.awkward > _AWKWARD else "" if sure else UNCLEAR)


def _closest(likeness: dict[int, list[float]]) -> float:
    return max((each[0] for each in likeness.values()), default=0)


def _say_of_examples(likeness: dict[int, list[float]]) -> dict[int, float]:
    """Only the very nearest count, so that a face does not win by having been taught most often."""
    best = _closest(likeness)
    return {
        face: float(np.interp(each[:8], _SAME_FACE, [0, _SAY]) @ np.exp((np.array(each[:8]) - best) / 0.02))
        for face, each in likeness.items()
    }


def _symbol(odds: dict[int, float], likeness: dict[int, list[float]], awkward: float) -> Verdict:
    best = _closest(likeness)
    # A pale symbol on a dark die looks a little like glare, but glare looks nothing like a taught symbol.
    glared = awkward > _AWKWARD * (2 if best > _CLOSE_SYMBOL else 1)
    floor = max(best - _AS_CLOSE, _SAME_SYMBOL)
    votes = +Counter({face: len([value for value in each if value >= floor]) for face, each in likeness.items()})
    if not votes:
        hunch = 6 if odds[SYMBOL] > 0.9 else max(range(1, SYMBOL), key=odds.__getitem__)  # unclear pips pass for one
        guess = max(likeness, key=lambda face: likeness[face][0], default=hunch)
        return Verdict(guess, 1 if guess != 1 else 6, "d6", True, AWKWARD if glared else NEW_SYMBOL)
    (face, count), *rivals = votes.most_common()
    # One wrong tap must not poison a set, so a face is sure only with twice the votes of all the others.
    outvoted = count < 2 * (votes.total() - count)
    doubt = ""
    if glared:
        doubt = AWKWARD
    elif outvoted or (count == 1 and _speaks_against(face, odds, likeness[face])):
        doubt = UNCLEAR
    return Verdict(face, rivals[0][0] if rivals else 7 - face, "d6", True, doubt)


def _speaks_against(face: int, odds: dict[int, float], likeness: list[float]) -> bool:
    """Whether anything contradicts a lone example: that face was taught to look otherwise, or these may be pips."""
    other_pips = sum(odds[kind] for kind in range(1, SYMBOL) if FACES[kind] != face)
    return min(likeness) < _SAME_SYMBOL or other_pips > _MAYBE_PIPS
