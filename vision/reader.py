"""One picture in, its dice out."""

import cv2
import numpy as np

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, cut, shrink
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills.colours import body_colour, whitest
from adrenatray.vision.stills.eyes import ALL_ROUND, CLOSE_LOOK, GLANCE, PIP_EYE, Opinion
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
_CERTAIN = 0.8  # beliefs that a spot is a die
_LIKELY = 0.5
_POSSIBLE = 0.3
_PLAIN_FACE = 0.985  # these three are the examiner's odds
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
        opinions = examiner.examine(picture, spots, GLANCE)
        plain = [opinion for opinion in opinions if quickly and _beyond_doubt(opinion)]
        rest = distinct(each.spot for each in opinions if each.odds[0] < 0.97 and not (quickly and _beyond_doubt(each)))
        from_above = {each.spot for each in opinions if each.eye is not PIP_EYE and abs(each.lean) < _FROM_ABOVE}
        opinions = plain + examiner.examine(picture, [spot for spot in rest if spot in from_above], ALL_ROUND)
        return opinions + examiner.examine(picture, [spot for spot in rest if spot not in from_above], CLOSE_LOOK)

    def conclude(self, picture: Array, opinions: list[Opinion]) -> Reading:
        dice = plausible(self._judge_all(picture, [opinion for opinion in opinions if belief_in(opinion) > _FAINT]))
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
