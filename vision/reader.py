"""One picture in, its dice out."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, cut, shrink
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills.colours import alike, body_colour, whitest
from adrenatray.vision.stills.examiner import ALL_ROUND, CLOSE_LOOK, GLANCE, PIPS, Opinion
from adrenatray.vision.stills.finder import Spot, find
from adrenatray.vision.stills.kinds import SYMBOL
from adrenatray.vision.stills.verdict import verdict

NOT_A_DIE = "may not be a die"
AT_EDGE = "at the picture's edge"
OVERLAPPING = "on or under another die"

_LONGEST_PX = 1600  # with the finder's smallest die of 16 px, dice down to a hundredth of the picture are found
_LOCKED_PX = 22
_SPECK_PX = 18  # below this, grain and dust look ever more like dice
_MOST_SPOTS = 160
_LIGHT_SAMPLES = 100  # along the picture
_FROM_ABOVE = 0.35  # the sine of the steepest view that counts as such
_CERTAIN, _LIKELY, _POSSIBLE, _FAINT = 0.8, 0.5, 0.3, 0.03  # beliefs that a spot is a die


class Reader:
    def __init__(self, dice_set: DiceSet) -> None:
        self.dice_set = dice_set

    def read(self, picture: Array, size: float | None = None) -> Reading:
        """With the dice's `size` in pixels known, one scale is searched and plain dice get only a glance."""
        return self.read_spots(picture, self.spots(picture, size), quickly=bool(size))

    def warm_up(self) -> None:
        """Loading the networks and the taught examples would otherwise hold up the first throw."""
        blank = np.zeros((CROP_PX, CROP_PX, 3), np.uint8)
        self.glance(blank, [Spot(CROP_PX / 2, CROP_PX / 2, CROP_PX / CROP_SPAN, _POSSIBLE)])

    def glance(self, picture: Array, spots: list[Spot]) -> list[SeenDie]:
        """One quick look at each spot, by itself."""
        return self._judge_all(picture, self.dice_set.examiner.examine(picture, spots, GLANCE))

    def read_spots(self, picture: Array, spots: list[Spot], quickly: bool) -> Reading:
        examiner = self.dice_set.examiner
        opinions = examiner.examine(picture, spots, GLANCE)
        plain = [opinion for opinion in opinions if quickly and _beyond_doubt(opinion)]
        rest = distinct(each.spot for each in opinions if each.odds[0] < 0.97 and not (quickly and _beyond_doubt(each)))
        from_above = {each.spot for each in opinions if examiner is not PIPS and abs(each.lean) < _FROM_ABOVE}
        opinions = plain + examiner.examine(picture, [spot for spot in rest if spot in from_above], ALL_ROUND)
        opinions += examiner.examine(picture, [spot for spot in rest if spot not in from_above], CLOSE_LOOK)
        dice = _plausible(self._judge_all(picture, [opinion for opinion in opinions if _belief(opinion) > _FAINT]))
        # With no die beyond question in the picture, a likely one is more often a coin or a pattern.
        enough = _LIKELY if any(die.belief > 0.97 for die in dice) else 0.9
        best = [die for die in dice[:1] if die.belief > 0.1]  # "no dice" is an answer to doubt too
        dice = [die for die in dice if die.belief > _POSSIBLE] or best
        found = [die for die in dice if die.belief > enough]
        for die in dice:
            die.doubt = _placing_doubt(die, found, picture) or die.doubt
        found.sort(key=lambda die: (die.x, die.y))
        return Reading(found, [die for die in dice if die.belief <= enough])

    def spots(self, picture: Array, size: float | None) -> list[Spot]:
        """Where dice may be, without reading them."""
        if size:
            found = find(picture, _LOCKED_PX / size)
            return distinct(spot for spot in found if 0.5 < spot.size / size < 1.9)
        scale = min(_LONGEST_PX / max(picture.shape), 1.5)
        bright = _brightened(picture)
        spots = []
        while scale * min(picture.shape[:2]) > 22:
            spots += find(bright, scale)
            scale /= 1.6
        return distinct(spots)[:_MOST_SPOTS]

    def reread(self, die: SeenDie) -> SeenDie:
        """Judge a die again from its crop, after more has been taught."""
        side = die.crop.shape[0]
        spot = Spot(side / 2, side / 2, side / CROP_SPAN, 1)
        return self.judge(die.crop, self.dice_set.examiner.examine(die.crop, [spot], CLOSE_LOOK)[0])

    def judge(self, picture: Array, opinion: Opinion) -> SeenDie:
        return self._judge_all(picture, [opinion])[0]

    def _judge_all(self, picture: Array, opinions: list[Opinion]) -> list[SeenDie]:
        if not opinions:
            return []
        step = max(picture.shape) // _LIGHT_SAMPLES + 1
        scene_white = whitest(picture[::step, ::step])
        return [self._judge(picture, opinion, scene_white) for opinion in opinions]

    def _judge(self, picture: Array, opinion: Opinion, scene_white: Array) -> SeenDie:
        examiner, belief = self.dice_set.examiner, _belief(opinion)
        if examiner is not PIPS and opinion.odds[1:].argmax() + 1 == SYMBOL:
            examiner, opinion = PIPS, PIPS.examine(picture, [opinion.spot], CLOSE_LOOK)[0]
        said = verdict(opinion, examiner, self.dice_set)
        x, y, size, _ = opinion.spot
        crop = cut(picture, x, y, size, side=80)
        return SeenDie(
            x,
            y,
            size,
            said.face,
            said.second,
            said.shape,
            body_colour(crop, opinion.body, scene_white),
            opinion.lean,
            belief,
            said.symbol,
            crop,
            said.doubt,
        )


def _belief(opinion: Opinion) -> float:
    """Both networks' odds that a spot is a die, multiplied."""
    examined, found = min(1 - float(opinion.odds[0]), 0.995), min(opinion.spot.score, 0.9)
    odds = examined / (1 - examined) * (found / (1 - found)) ** 1.5 / 2
    odds *= min(opinion.spot.size / _SPECK_PX, 1) ** 3
    if opinion.odds.argmax() == SYMBOL:  # any square with a picture on it passes for one
        odds /= 2.5
    return float(odds / (1 + odds))


def _beyond_doubt(opinion: Opinion) -> bool:
    return bool(opinion.odds[1:].max() > 0.985 and opinion.odds[SYMBOL] < 0.002 and opinion.awkward < 0.1)


def _brightened(picture: Array) -> Array:
    top = float(np.percentile(shrink(picture, min(256 / max(picture.shape), 1)).max(2), 99.9))
    return cv2.convertScaleAbs(picture, alpha=min(200 / (top + 1), 4)) if top < 150 else picture


def distinct(spots: Iterable[Spot]) -> list[Spot]:
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if not any(
            abs(complex(spot.x - other.x, spot.y - other.y)) < 0.3 * other.size and 0.67 < spot.size / other.size < 1.5
            for other in kept
        ):
            kept.append(spot)
    return kept


def _plausible(candidates: list[SeenDie]) -> list[SeenDie]:
    """Weigh each candidate against the dice that are beyond question: dice on one table are much alike."""
    candidates = _without_the_tray(candidates)
    dice: list[SeenDie] = []
    for die in sorted(candidates, key=lambda die: (not _clear(die), -die.belief)):
        reach = 0.42 if _clear(die) else 0.62
        if (_clear(die) or die.belief > 0.995) and not any(
            _clash(die, other, reach if _clear(other) else 0.45) for other in dice
        ):
            dice.append(die)
    anchors, rest = list(dice), [die for die in candidates if die not in dice and not _clear(die)]
    for die in rest if anchors else []:
        oddness = min(abs(math.log(die.size / anchor.size)) for anchor in anchors)
        odds = die.belief / (1 - die.belief) * math.exp(1.2 - (oddness / 0.26) ** 2)
        if any(alike(die.body, anchor.body) for anchor in anchors):  # enough for a question, though not for a die
            odds = max(odds, min(odds * 2.5, 0.9))
        die.belief = odds / (1 + odds)
    for die in sorted(rest, key=lambda die: -die.belief):
        if not any(_clash(die, other, 0.62 if other in anchors and _clear(other) else 0.45) for other in dice):
            dice.append(die)
    return dice


def _without_the_tray(candidates: list[SeenDie]) -> list[SeenDie]:
    """A tray of dice can pass for one large die with pips."""
    kept = []
    for die in candidates:
        others = [other for other in candidates if abs(other.at - die.at) > die.size * 0.5]
        inside = [other for other in candidates if other not in others and other.size < die.size * 0.2]
        if not any(other.belief > 0.98 and other.size > die.size * 0.6 for other in others):
            if any(other.belief > max(die.belief, 0.97) for other in inside):
                continue
            if sum(other.size < die.size * 0.14 and other.belief > 0.9 for other in inside) > 1:
                die.doubt = NOT_A_DIE
        kept.append(die)
    return kept


def _clear(die: SeenDie) -> bool:
    return die.belief > 0.98 and not die.doubt


def _clash(die: SeenDie, other: SeenDie, reach: float) -> bool:
    small, large = sorted((die.size, other.size))
    return abs(die.at - other.at) < large * (max(reach, 0.55) if small < large * 0.6 else reach)


def _placing_doubt(die: SeenDie, dice: list[SeenDie], picture: Array) -> str:
    height, width = picture.shape[:2]
    if die.belief < _CERTAIN:
        return NOT_A_DIE
    if min(die.x, die.y, width - die.x, height - die.y) < die.size * 0.43:
        return AT_EDGE
    from_above = abs(die.lean) < _FROM_ABOVE  # from the side, dice hide each other without being stacked
    if from_above and any(
        other is not die and abs(other.at - die.at) < 0.33 * (die.size + other.size) for other in dice
    ):
        return OVERLAPPING
    return ""
