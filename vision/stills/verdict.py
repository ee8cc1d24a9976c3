"""From the face network's odds and the table's examples to a face, and whether to ask."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from adrenatray.core.dice import FACES, Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import Solid
from adrenatray.vision.stills import marks
from adrenatray.vision.stills.faces import Face

_SURE_TAUGHT = 0.7  # enough where examples have a full say
_MAYBE_SYMBOL = 0.05
_SAME_SYMBOL = 0.62
_CLOSE_SYMBOL = 0.8
_AS_CLOSE = 0.2  # examples of symbols this near the best one get a vote
_SAME_FACE = (0.8, 0.93)  # pips and numerals all look much alike to the network, so their examples must be closer
_AS_NEAR = 0.035  # an example this much less alike than the best has about a third of its say
_MOST_HEARD = 8  # examples of one face
_MAYBE_PIPS = 0.15
_PLAIN_SYMBOL = 0.9
_ANY_PICTURE = 0.7  # what is left of the clarity of an unknown symbol, since any square with a picture has one
_RARE_LOGO = 0.3
_SAY = 0.4  # of one such example, where the network has 1

Likeness = dict[int, list[float]]  # for each taught face, how like its examples a die is: best first, up to 1


@dataclass(frozen=True)
class Verdict:
    face: int
    second: int
    shape: str
    symbol: bool
    doubt: Doubt | None
    clarity: float  # how plainly the side shows one thing that a die could bear, up to 1


@dataclass(frozen=True)
class _Odds:
    """Of what a die shows. What they lack of 1 is the odds that it cannot be read."""

    shape: str
    faces: dict[int, float]
    symbol: float


def verdict(face: Face, solid: Solid, dice_set: DiceSet, least_odds: float) -> Verdict:
    odds = _odds_of(face, solid, dice_set)
    likeness = dice_set.likeness(face.embeddings[0], odds.shape)
    if odds.symbol > max(odds.faces.values()):
        return _symbol(odds, likeness)
    return _face(odds, likeness, dice_set, least_odds)


def _odds_of(face: Face, solid: Solid, dice_set: DiceSet) -> _Odds:
    shares = _on_dice_of(dice_set, face.odds).tolist()
    symbol = shares[marks.SYMBOL]
    by_shape: dict[str, dict[int, float]] = {}
    for mark, (shape, value) in marks.MEANINGS[solid].items():
        if shape not in by_shape:
            by_shape[shape] = dict.fromkeys(FACES[shape], 0.0)
        if shape == "d6" and marks.is_numeral(mark) and not dice_set.has_numerals:
            symbol += shares[mark]  # on pipped dice, what looks like a numeral is a picture
        else:
            by_shape[shape][value] += shares[mark]
    shape = max(by_shape, key=lambda shape: sum(by_shape[shape].values()))
    if symbol > sum(by_shape[shape].values()):
        shape = solid.name
    return _Odds(shape, by_shape[shape], symbol)


def _on_dice_of(dice_set: DiceSet, odds: Array) -> Array:
    """A numeral on a marbled die can look like a picture, which few numbered dice bear."""
    if not dice_set.has_numerals or dice_set.has_symbols or odds[marks.ALL_NUMERALS].max() < odds[marks.PIPS].max():
        return odds
    odds = odds.copy()
    odds[marks.SYMBOL] *= _RARE_LOGO
    return np.asarray(odds / odds.sum())


def _face(odds: _Odds, likeness: Likeness, dice_set: DiceSet, least_odds: float) -> Verdict:
    taught = _say_of_examples(likeness)
    votes = {face: share + taught.get(face, 0) for face, share in odds.faces.items()}
    face, second, *_ = sorted(votes, key=votes.__getitem__, reverse=True)
    say = sum(taught.values())
    sure = votes[face] / (1 + say) >= least_odds + (_SURE_TAUGHT - least_odds) * min(say, 1)
    if odds.symbol > _MAYBE_SYMBOL and dice_set.has_symbols:
        sure &= likeness.get(face, [0])[0] > _CLOSE_SYMBOL  # on dice known to bear symbols, even a small chance counts
    return Verdict(face, second, odds.shape, False, None if sure else Doubt.UNCLEAR, votes[face] / (1 + say))


def _closest(likeness: Likeness) -> float:
    return max((each[0] for each in likeness.values()), default=0)


def _say_of_examples(likeness: Likeness) -> dict[int, float]:
    """Only the very nearest count, so that a face does not win by having been taught most often."""
    best = _closest(likeness)
    says = {}
    for face, each in likeness.items():
        nearest = np.array(each[:_MOST_HEARD])
        says[face] = float(np.interp(nearest, _SAME_FACE, [0, _SAY]) @ np.exp((nearest - best) / _AS_NEAR))
    return says


def _symbol(odds: _Odds, likeness: Likeness) -> Verdict:
    best = _closest(likeness)
    floor = max(best - _AS_CLOSE, _SAME_SYMBOL)
    votes = +Counter({face: len([value for value in each if value >= floor]) for face, each in likeness.items()})
    if not votes:
        hunch = _highest(odds.shape)
        if odds.shape == "d6" and odds.symbol < _PLAIN_SYMBOL:  # unclear pips pass for a symbol
            hunch = max(odds.faces, key=odds.faces.__getitem__)
        guess = max(likeness, key=lambda face: likeness[face][0], default=hunch)
        return Verdict(
            guess, _other_end(guess, odds.shape), odds.shape, True, Doubt.NEW_SYMBOL, odds.symbol * _ANY_PICTURE
        )
    (face, count), *rivals = votes.most_common()
    # One wrong tap must not poison a set, so a face is sure only with twice the votes of all the others.
    outvoted = count < 2 * (votes.total() - count)
    doubt = None
    if outvoted or (count == 1 and _speaks_against(face, odds, likeness[face])):
        doubt = Doubt.UNCLEAR
    second = rivals[0][0] if rivals else _other_end(face, odds.shape)
    return Verdict(face, second, odds.shape, True, doubt, odds.symbol)


def _highest(shape: str) -> int:
    """Where makers put their logo."""
    return 0 if shape == "d10" else FACES[shape][-1]


def _other_end(face: int, shape: str) -> int:
    return _highest(shape) if face == 1 else 1


def _speaks_against(face: int, odds: _Odds, likeness: list[float]) -> bool:
    """Whether anything contradicts a lone example: that face was taught to look otherwise, or these may be pips."""
    other_faces = sum(share for other, share in odds.faces.items() if other != face)
    is_its_logo = odds.shape != "d6" and likeness[0] > _CLOSE_SYMBOL
    return min(likeness) < _SAME_SYMBOL or (other_faces > _MAYBE_PIPS and not is_its_logo)
