"""From a network's opinion and the table's examples to a face, and whether to ask."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from adrenatray.core.dice import FACES as FACES_OF
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.stills.eyes import Opinion
from adrenatray.vision.stills.kinds import FACES, KINDS_OF, is_symbol

NEW_SYMBOL = "a symbol not taught yet"
UNCLEAR = "hard to read"
AWKWARD = "glare, or on another die"
FOREIGN = "not one of these dice?"

_SURE_TAUGHT = 0.7  # enough where examples have a full say
_AWKWARD_SYMBOL = 0.5
_MAYBE_SYMBOL = 0.05
_SAME_SYMBOL = 0.62
_CLOSE_SYMBOL = 0.8
_AS_CLOSE = 0.2  # examples of symbols this near the best one get a vote
_SAME_FACE = (0.88, 0.96)  # pips and numerals all look much alike to the network, so their examples must be closer
_AS_NEAR = 0.035  # an example this much less alike than the best has about a third of its say
_MAYBE_PIPS = 0.15
_PLAIN_SYMBOL = 0.9
_SAY = 0.4  # of one such example, where the network has 1


@dataclass(frozen=True)
class Caution:
    """When to ask. `benchmark/doubt.py` chooses these."""

    sure: float = 0.85  # the least odds of a face, as the mean over all views of a die
    awkward: float = 0.4  # the most odds of glare or a stack


USUAL_CAUTION = Caution()


@dataclass(frozen=True)
class Verdict:
    face: int
    second: int
    shape: str
    symbol: bool
    doubt: str


@dataclass(frozen=True)
class _Odds:
    """Of what a die shows, if it has this shape. They sum to the odds that it has."""

    shape: str
    faces: dict[int, float]
    symbol: float

    @property
    def total(self) -> float:
        return sum(self.faces.values()) + self.symbol


def verdict(opinion: Opinion, dice_set: DiceSet, caution: Caution) -> Verdict:
    odds = max((_odds_of(shape, opinion) for shape in KINDS_OF), key=lambda odds: odds.total)
    likeness = dice_set.likeness(opinion.eye, opinion.embedding, odds.shape)
    if odds.symbol > max(odds.faces.values()):
        said = _symbol(odds, likeness)
    else:
        said = _face(odds, likeness, dice_set, caution)
    most_awkward = caution.awkward
    if said.symbol and _closest(likeness) > _CLOSE_SYMBOL:
        # A pale symbol on a dark die looks a little like glare, but glare looks nothing like a taught symbol.
        most_awkward = max(most_awkward, _AWKWARD_SYMBOL)
    if opinion.awkward > most_awkward:
        said = replace(said, doubt=AWKWARD)
    return said if odds.shape in dice_set.examiner.shapes else replace(said, doubt=FOREIGN)


def _odds_of(shape: str, opinion: Opinion) -> _Odds:
    shares = (opinion.odds / opinion.odds[1:].sum()).tolist()
    faces = dict.fromkeys(FACES_OF[shape], 0.0)
    symbol = 0.0
    for kind in KINDS_OF[shape]:
        if is_symbol(kind):
            symbol += shares[kind]
        else:
            faces[FACES[kind]] += shares[kind]
    return _Odds(shape, faces, symbol)


def _face(odds: _Odds, likeness: dict[int, list[float]], dice_set: DiceSet, caution: Caution) -> Verdict:
    taught = _say_of_examples(likeness)
    votes = {face: share + taught.get(face, 0) for face, share in odds.faces.items()}
    face, second, *_ = sorted(votes, key=votes.__getitem__, reverse=True)
    say = sum(taught.values())
    sure = votes[face] / (1 + say) >= np.interp(say, [0, 1], [caution.sure, _SURE_TAUGHT])
    if odds.symbol > _MAYBE_SYMBOL and any(example.symbol for example in dice_set.examples):
        sure &= likeness.get(face, [0])[0] > _CLOSE_SYMBOL  # on dice known to bear symbols, even a small chance counts
    return Verdict(face, second, odds.shape, False, "" if sure else UNCLEAR)


def _closest(likeness: dict[int, list[float]]) -> float:
    return max((each[0] for each in likeness.values()), default=0)


def _say_of_examples(likeness: dict[int, list[float]]) -> dict[int, float]:
    """Only the very nearest count, so that a face does not win by having been taught most often."""
    best = _closest(likeness)
    return {
        face: float(np.interp(each[:8], _SAME_FACE, [0, _SAY]) @ np.exp((np.array(each[:8]) - best) / _AS_NEAR))
        for face, each in likeness.items()
    }


def _symbol(odds: _Odds, likeness: dict[int, list[float]]) -> Verdict:
    best = _closest(likeness)
    floor = max(best - _AS_CLOSE, _SAME_SYMBOL)
    votes = +Counter({face: len([value for value in each if value >= floor]) for face, each in likeness.items()})
    if not votes:
        # Unclear pips pass for a symbol.
        hunch = _highest(odds.shape) if odds.symbol > _PLAIN_SYMBOL else max(odds.faces, key=odds.faces.__getitem__)
        guess = max(likeness, key=lambda face: likeness[face][0], default=hunch)
        return Verdict(guess, _other_end(guess, odds.shape), odds.shape, True, NEW_SYMBOL)
    (face, count), *rivals = votes.most_common()
    # One wrong tap must not poison a set, so a face is sure only with twice the votes of all the others.
    outvoted = count < 2 * (votes.total() - count)
    doubt = ""
    if outvoted or (count == 1 and _speaks_against(face, odds, likeness[face])):
        doubt = UNCLEAR
    return Verdict(face, rivals[0][0] if rivals else _other_end(face, odds.shape), odds.shape, True, doubt)


def _highest(shape: str) -> int:
    """Where makers put their logo."""
    return 0 if shape == "d10" else FACES_OF[shape][-1]


def _other_end(face: int, shape: str) -> int:
    return _highest(shape) if face == 1 else 1


def _speaks_against(face: int, odds: _Odds, likeness: list[float]) -> bool:
    """Whether anything contradicts a lone example: that face was taught to look otherwise, or these may be pips."""
    other_faces = sum(share for other, share in odds.faces.items() if other != face)
    return min(likeness) < _SAME_SYMBOL or other_faces > _MAYBE_PIPS
