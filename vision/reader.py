"""One picture in, its dice out."""

import math
import statistics

import cv2
import numpy as np

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, cut, shrink
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills.colours import body_colour, whitest
from adrenatray.vision.stills.eyes import ALL_ROUND, CLOSE_LOOK, GLANCE, NUMERAL_EYE, Opinion
from adrenatray.vision.stills.finder import Spot, find
from adrenatray.vision.stills.kinds import SYMBOLS
from adrenatray.vision.stills.verdict import USUAL_CAUTION, Caution, verdict
from adrenatray.vision.stills.weighing import NOT_A_DIE, belief_in, distinct, plausible

AT_EDGE = "at the picture's edge"
OVERLAPPING = "on or under another die"

_LONGEST_PX = 1600  # with the finder's smallest die of 16 px, dice down to a hundredth of the picture are found
_LOCKED_PX = 22
_MOST_SPOTS = 160
_LIGHT_SAMPLES = 100  # along the picture
_FROM_ABOVE = 0.35  # the sine of the steepest view that counts as such
_CLOSE_UP = 0.3  # a die's share of the picture's shorter side
_LARGE_PIP = 0.3  # of its die
_CLEAR = 0.97  # beliefs that a spot is a die
_ALONE = 0.94
_CERTAIN = 0.8
_LIKELY = 0.5
_POSSIBLE = 0.3
_WORTH_A_WORD = 0.1
_STRONG_SPOT = 0.4  # to the finder
_NO_DIE = 0.97  # these four are the examiner's odds
_PLAIN_FACE = 0.985
_NO_SYMBOL = 0.002
_NOT_AWKWARD = 0.1
_THUMB_PX = 256
_DIM = 150  # levels of a picture's brightest part
_WELL_LIT = 200
_MOST_GAIN = 4  # more would only raise the noise
_CUT_OFF = 0.43  # in die sizes, from a die's middle to the edge
_OVERLAP = 0.33  # of two dice's sizes together, between their middles
_FAINT = 0.03


class Reader:
    def __init__(self, dice_set: DiceSet, caution: Caution = USUAL_CAUTION) -> None:
        self.dice_set = dice_set
        self._caution = caution

    def read(self, picture: Array, size: float | None = None) -> Reading:
        """With the dice's `size` in pixels known, one scale is searched and plain dice get only a glance."""
        return self.read_spots(picture, self.spots(picture, size), quickly=bool(size))

    def warm_up(self) -> None:
        """Loading the networks and the taught examples would otherwise hold up the first throw."""
        blank = np.zeros((CROP_PX, CROP_PX, 3), np.uint8)
        spot = Spot(CROP_PX / 2, CROP_PX / 2, CROP_PX / CROP_SPAN, _POSSIBLE)
        examiner = self.dice_set.examiner
        for eye in examiner.eyes:
            (opinion,) = eye.look(blank, [spot], GLANCE)
            for shape in examiner.shapes:
                self.dice_set.likeness(eye, opinion.embedding, shape)
        self.glance(blank, [spot])

    def glance(self, picture: Array, spots: list[Spot]) -> list[SeenDie]:
        """One quick look at each spot, by itself."""
        return self._judge_all(picture, self.dice_set.examiner.examine(picture, spots, GLANCE))

    def read_spots(self, picture: Array, spots: list[Spot], quickly: bool) -> Reading:
        return self.conclude(picture, self.examine(picture, spots, quickly))

    def examine(self, picture: Array, spots: list[Spot], quickly: bool) -> list[Opinion]:
        """A glance at every spot, and a close look at those that need one."""
        examiner = self.dice_set.examiner
        glances = examiner.examine(picture, spots, GLANCE)
        plain = [opinion for opinion in glances if quickly and _beyond_doubt(opinion)]
        rest = [each for each in glances if each.odds[0] < _NO_DIE and not (quickly and _beyond_doubt(each))]
        if not quickly:
            second_glances = examiner.examine(picture, [each.spot for each in rest] + _resized(glances), GLANCE)
            rest = [each for each in second_glances if each.odds[0] < _NO_DIE]
        from_above = {each.spot for each in rest if each.eye is NUMERAL_EYE and abs(each.lean) < _FROM_ABOVE}
        unclear = distinct(each.spot for each in rest)
        opinions = plain + examiner.examine(picture, [spot for spot in unclear if spot in from_above], ALL_ROUND)
        return opinions + examiner.examine(picture, [spot for spot in unclear if spot not in from_above], CLOSE_LOOK)

    def conclude(self, picture: Array, opinions: list[Opinion]) -> Reading:
        dice = plausible(self._judge_all(picture, [opinion for opinion in opinions if belief_in(opinion) > _FAINT]))
        # "No dice" is an answer to doubt too.
        best = [die for die in dice[:1] if die.belief > _WORTH_A_WORD or _is_close_up(die, picture)]
        dice = [die for die in dice if die.belief > _POSSIBLE] or best
        # With no die beyond question in the picture, a likely one is more often a coin or a pattern.
        has_dice = any(die.belief > _CLEAR for die in dice)
        likely = [die for die in dice if die.belief > _LIKELY]
        found = [die for die in likely if has_dice or die.belief > _ALONE or _is_close_up(die, picture)]
        for die in dice:
            die.doubt = _placing_doubt(die, found, picture) or die.doubt
        found = [die for die in found if die.shape in self.dice_set.examiner.shapes] or found
        found.sort(key=lambda die: (die.x, die.y))
        return Reading(found, [die for die in dice if die not in found])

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
        said = verdict(opinion, self.dice_set, self._caution)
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
            belief_in(opinion),
            said.symbol,
            crop,
            said.doubt,
        )


def _beyond_doubt(opinion: Opinion) -> bool:
    """So plain a die that a second look would change nothing."""
    is_one_face = opinion.odds[1:].max() > _PLAIN_FACE
    return bool(is_one_face and opinion.odds[SYMBOLS].sum() < _NO_SYMBOL and opinion.awkward < _NOT_AWKWARD)


def _resized(glances: list[Opinion]) -> list[Spot]:
    """The finder may mark only the large pip of a pale die. Refused spots get another try at the other dice's size."""
    dice = [each.spot for each in glances if belief_in(each) > _CLEAR]
    if not dice:
        return []
    size = statistics.median(die.size for die in dice)
    refused = [each.spot for each in glances if each.spot.score > _STRONG_SPOT and each.odds[0] > _LIKELY]
    smaller = [spot for spot in refused if size * _LARGE_PIP < spot.size < size]
    apart = [spot for spot in smaller if all(math.dist(spot[:2], die[:2]) > size for die in dice)]
    return [spot._replace(size=size) for spot in apart]


def _is_close_up(die: SeenDie, picture: Array) -> bool:
    return bool(die.size > min(picture.shape[:2]) * _CLOSE_UP)


def _brightened(picture: Array) -> Array:
    """The networks were trained on few pictures as dark as a dim room's."""
    brightest = float(np.percentile(shrink(picture, min(_THUMB_PX / max(picture.shape), 1)).max(2), 99.9))
    if brightest >= _DIM:
        return picture
    return cv2.convertScaleAbs(picture, alpha=min(_WELL_LIT / (brightest + 1), _MOST_GAIN))


def _placing_doubt(die: SeenDie, dice: list[SeenDie], picture: Array) -> str:
    height, width = picture.shape[:2]
    if die.belief < _CERTAIN:
        return NOT_A_DIE
    if min(die.x, die.y, width - die.x, height - die.y) < die.size * _CUT_OFF:
        return AT_EDGE
    from_above = abs(die.lean) < _FROM_ABOVE  # from the side, dice hide each other without being stacked
    if from_above and any(_overlap(die, other) for other in dice if other is not die):
        return OVERLAPPING
    return ""


def _overlap(die: SeenDie, other: SeenDie) -> bool:
    return abs(other.at - die.at) < _OVERLAP * (die.size + other.size)
