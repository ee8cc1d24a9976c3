"""Which of the spots in one picture are dice, judged together: dice on one table are much alike."""

import math
from collections.abc import Iterable

from adrenatray.vision.reading import SeenDie
from adrenatray.vision.stills.colours import alike
from adrenatray.vision.stills.eyes import Opinion
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.kinds import KINDS_OF, SYMBOLS

NOT_A_DIE = "may not be a die"

_SPECK_PX = 18  # below this, grain and dust look ever more like dice
_SUREST_EXAMINER = 0.995  # neither network is believed beyond this
_SUREST_FINDER = 0.9
_FINDER_WEIGHT = 1.5
# Any square with a picture on it passes for a symbol, and any corner for a d4.
_EASILY_IMAGINED = {*SYMBOLS, *KINDS_OF["d4"]}
_IMAGINED_DISCOUNT = 2.5
_CLEAR = 0.98  # beliefs
_CLEAR_THOUGH_DOUBTED = 0.995
_SAME_SPOT = 0.3  # distances, in die sizes
_BETWEEN_CLEAR = 0.42
_BETWEEN_UNCLEAR = 0.45
_FROM_MUCH_SMALLER = 0.55
_FROM_CLEAR = 0.62
_SAME_SIZE = (0.67, 1.5)  # ratios of sizes
_MUCH_SMALLER = 0.6
_PIP_SIZED = 0.2
_SMALL_PIP = 0.14
_SIZE_SPREAD = 0.26  # of the logarithm of one table's sizes
_SAME_SIZE_BONUS = 1.2  # to the logarithm of the odds
_SAME_COLOUR_BONUS = 2.5
_WORTH_A_QUESTION = 0.9  # odds that colour alone can give
_SURE_INSIDE = 0.97  # beliefs in what lies inside a larger candidate
_LIKELY_INSIDE = 0.9


def belief_in(opinion: Opinion) -> float:
    """Both networks' odds that a spot is a die, multiplied."""
    examined = min(1 - float(opinion.odds[0]), _SUREST_EXAMINER)
    found = min(opinion.spot.score, _SUREST_FINDER)
    odds = _odds(examined) * _odds(found) ** _FINDER_WEIGHT / 2
    odds *= min(opinion.spot.size / _SPECK_PX, 1) ** 3
    if opinion.odds.argmax() in _EASILY_IMAGINED:
        odds /= _IMAGINED_DISCOUNT
    return float(odds / (1 + odds))


def distinct(spots: Iterable[Spot]) -> list[Spot]:
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if not any(_is_same_spot(spot, other) for other in kept):
            kept.append(spot)
    return kept


def plausible(candidates: list[SeenDie]) -> list[SeenDie]:
    """Weigh each candidate against the dice that are beyond question."""
    candidates = _without_the_tray(candidates)
    anchors = _anchors(candidates)
    rest = [die for die in candidates if die not in anchors and not _is_clear(die)]
    if anchors:
        for die in rest:
            die.belief = _belief_beside(die, anchors)
    dice = list(anchors)
    for die in sorted(rest, key=lambda die: -die.belief):
        reaches = (_FROM_CLEAR if other in anchors and _is_clear(other) else _BETWEEN_UNCLEAR for other in dice)
        if not any(_clash(die, other, reach) for other, reach in zip(dice, reaches, strict=True)):
            dice.append(die)
    return dice


def _odds(belief: float) -> float:
    return belief / (1 - belief)


def _is_same_spot(spot: Spot, other: Spot) -> bool:
    least, most = _SAME_SIZE
    apart = abs(complex(spot.x - other.x, spot.y - other.y))
    return apart < _SAME_SPOT * other.size and least < spot.size / other.size < most


def _anchors(candidates: list[SeenDie]) -> list[SeenDie]:
    anchors: list[SeenDie] = []
    for die in sorted(candidates, key=lambda die: (not _is_clear(die), -die.belief)):
        if not (_is_clear(die) or die.belief > _CLEAR_THOUGH_DOUBTED):
            continue
        reach = _BETWEEN_CLEAR if _is_clear(die) else _FROM_CLEAR
        if not any(_clash(die, other, reach if _is_clear(other) else _BETWEEN_UNCLEAR) for other in anchors):
            anchors.append(die)
    return anchors


def _belief_beside(die: SeenDie, anchors: list[SeenDie]) -> float:
    oddness = min(abs(math.log(die.size / anchor.size)) for anchor in anchors)
    odds = _odds(die.belief) * math.exp(_SAME_SIZE_BONUS - (oddness / _SIZE_SPREAD) ** 2)
    if any(alike(die.body, anchor.body) for anchor in anchors):
        odds = max(odds, min(odds * _SAME_COLOUR_BONUS, _WORTH_A_QUESTION))
    return odds / (1 + odds)


def _without_the_tray(candidates: list[SeenDie]) -> list[SeenDie]:
    """A tray of dice can pass for one large die with pips."""
    kept = []
    for die in candidates:
        outside = [other for other in candidates if abs(other.at - die.at) > die.size / 2]
        inside = [other for other in candidates if other not in outside and other.size < die.size * _PIP_SIZED]
        has_a_peer = any(other.belief > _CLEAR and other.size > die.size * _MUCH_SMALLER for other in outside)
        if not has_a_peer:
            if any(other.belief > max(die.belief, _SURE_INSIDE) for other in inside):
                continue
            tiny = [other for other in inside if other.size < die.size * _SMALL_PIP and other.belief > _LIKELY_INSIDE]
            if len(tiny) > 1:
                die.doubt = NOT_A_DIE
        kept.append(die)
    return kept


def _is_clear(die: SeenDie) -> bool:
    return die.belief > _CLEAR and not die.doubt


def _clash(die: SeenDie, other: SeenDie, reach: float) -> bool:
    small, large = sorted((die.size, other.size))
    if small < large * _MUCH_SMALLER:
        reach = max(reach, _FROM_MUCH_SMALLER)
    return abs(die.at - other.at) < large * reach
