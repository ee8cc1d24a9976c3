"""One picture in, its dice out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, Bgr, cut, shrink
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills import colours, weighing
from adrenatray.vision.stills.candidates import CLOSE_LOOK, GLANCE, Candidate, ask_the_checker, look_at
from adrenatray.vision.stills.expecting import expected_shapes, twins_of
from adrenatray.vision.stills.finder import Spot, find
from adrenatray.vision.stills.floor_direction import ANY_CAMERA
from adrenatray.vision.stills.tops import Caution, Question, Shown, read_tops
from adrenatray.vision.stills.weighing import CLEAR, KnownDie, belief_in, distinct, one_of_each

USUAL_CAUTION = Caution()

_LONGEST_PX = 1600  # with the finder's smallest die of 16 px, dice down to a hundredth of the picture are found
_LOCKED_PX = 22
_MOST_SPOTS = 160
_KEPT_PX = 96  # the side of a die's own picture
_FROM_ABOVE = 0.35  # the sine of the steepest view that counts as such
_CLOSE_UP = 0.3  # a die's share of the picture's shorter side
_UNMISTAKABLE = 0.998  # beliefs that a spot is a die
_ALONE = 0.9
_CERTAIN = 0.9
_LIKELY = 0.5
_POSSIBLE = 0.2
_FAINT = 0.035
_HOPELESS = 0.015
_WORTH_A_LOOK = 0.28  # the finder's score, in a photo that is searched at every scale
_PLAINLY_A_DIE = 0.02  # these three are the pose network's odds
_PLAIN_SHAPE = 0.95
_NOT_STACKED = 0.1
_IN_A_CUP = 0.68  # a die's size against the cup's
_PLAIN_AT_A_GLANCE = 0.97  # clarities
_FAIRLY_PLAIN = 0.8
_THUMBNAIL_PX = 256
_DIM = 150  # levels of a picture's brightest part
_WELL_LIT = 200
_MOST_GAIN = 4  # more would only raise the noise
_A_SIDE_AWAY = 0.7  # in die sizes
_NEARLY_AS_LARGE = 0.8
_FAR_SMALLER = 0.4
_CUT_OFF = 0.43  # in die sizes, from a die's middle to the edge
_OVERLAP = 0.33  # of two dice's sizes together, between their middles


@dataclass(frozen=True)
class Known:
    """What is known of a picture before it is read. Of a lone photo, nothing is."""

    memory: TrayMemory | None = None
    due: Sequence[str] = ()  # the shape of each die that a roll waits for

    @property
    def dice(self) -> list[KnownDie]:
        return self.memory.dice if self.memory else []


NOTHING_KNOWN = Known()


class Reader:
    def __init__(self, dice_set: DiceSet, caution: Caution = USUAL_CAUTION) -> None:
        self.dice_set = dice_set
        self._caution = caution

    def read(self, picture: Array, size: float | None = None, known: Known = NOTHING_KNOWN) -> Reading:
        """With the dice's `size` in pixels known, one scale is searched and plain dice get only a glance."""
        reading = self.read_spots(picture, self.spots(picture, size), bool(size), known)
        reading.settle_by(known.due)
        return reading

    def spots(self, picture: Array, size: float | None) -> list[Spot]:
        """Where dice may be, without reading them."""
        if size:
            found = find(picture, _LOCKED_PX / size)
            return distinct(spot for spot in found if 0.5 < spot.size / size < 1.9)
        scale = min(_LONGEST_PX / max(picture.shape), 1.5)
        bright = _brightened(picture)
        spots = []
        while scale * min(picture.shape[:2]) > 22:
            spots += [spot for spot in find(bright, scale) if spot.score > _WORTH_A_LOOK]
            scale /= 1.6
        return distinct(spots)[:_MOST_SPOTS]

    def read_spots(self, picture: Array, spots: list[Spot], quickly: bool, known: Known = NOTHING_KNOWN) -> Reading:
        return self.conclude(picture, self.examine(picture, spots, quickly), quickly, known)

    def examine(self, picture: Array, spots: list[Spot], quickly: bool) -> list[Candidate]:
        """A glance at every spot, and a close look and a second opinion for those that need them."""
        glances = look_at(picture, spots, GLANCE)
        if quickly:
            glances = _without_parts(glances)
        else:
            glances += look_at(picture, _inside_cups(glances), GLANCE)
        glances = [each for each in glances if belief_in(each) > _HOPELESS]
        plain = [each for each in glances if quickly and _is_beyond_doubt(each)]
        close = look_at(picture, _best_of([each for each in glances if each not in plain]), CLOSE_LOOK)
        close = [each for each in close if belief_in(each) > _HOPELESS]
        ask_the_checker(picture, [each for each in close if not (quickly and _is_beyond_doubt(each))])
        return plain + close

    def conclude(self, picture: Array, candidates: list[Candidate], quickly: bool, known: Known) -> Reading:
        beliefs = {each: belief_in(each) for each in candidates}
        beliefs = {each: belief for each, belief in beliefs.items() if belief > _FAINT}
        floor = ANY_CAMERA
        if known.memory:
            likely = [each for each in weighing.apart(beliefs) if beliefs[each] > _LIKELY]
            floor = known.memory.floor_in(picture, [(each.spot.at, each.spot.size) for each in likely])
        span = max(picture.shape)
        dice = _weighed_together(beliefs, self._dice(picture, beliefs, floor, known, closely=not quickly), known, span)
        if quickly and any(_needs_a_close_look(die) for die in dice):
            dice = _weighed_together(beliefs, self._dice(picture, beliefs, floor, known, closely=True), known, span)
        return self._sorted_out(dice, picture)

    def glance(self, picture: Array, spots: list[Spot], known: Known = NOTHING_KNOWN) -> list[SeenDie]:
        """One quick look at each spot, whether or not it is a die."""
        beliefs = {each: belief_in(each) for each in look_at(picture, spots, GLANCE)}
        return self._dice(picture, beliefs, known.memory.floor if known.memory else ANY_CAMERA, known, closely=False)

    def look_closely(self, picture: Array, spot: Spot) -> SeenDie:
        """At one spot, whether or not it is a die."""
        (candidate,) = look_at(picture, [look_at(picture, [spot], GLANCE)[0].spot], CLOSE_LOOK)
        return self._dice(picture, {candidate: 1 - candidate.no_die}, ANY_CAMERA, NOTHING_KNOWN, closely=True)[0]

    def reread(self, die: SeenDie) -> SeenDie:
        """Judge a die again from its crop, after more has been taught."""
        side = die.crop.shape[0]
        return self.look_closely(die.crop, Spot(side / 2, side / 2, side / CROP_SPAN, 1))

    def warm_up(self) -> None:
        """Loading the networks and the taught examples would otherwise hold up the first throw."""
        blank = np.zeros((CROP_PX, CROP_PX, 3), np.uint8)
        spot = Spot(CROP_PX / 2, CROP_PX / 2, CROP_PX / CROP_SPAN, _POSSIBLE)
        ask_the_checker(blank, look_at(blank, [spot], GLANCE))
        self.glance(blank, [spot])
        self.dice_set.warm_up()

    def _dice(
        self, picture: Array, beliefs: dict[Candidate, float], floor: Array, known: Known, closely: bool
    ) -> list[SeenDie]:
        if not beliefs:
            return []
        span = max(picture.shape)
        crops = [cut(picture, *each.spot[:3], side=_KEPT_PX) for each in beliefs]
        bodies = colours.body_colours(picture, crops, [each.body for each in beliefs])
        solid = weighing.apart({each: belief for each, belief in beliefs.items() if belief > _ALONE})
        questions = []
        for candidate, body in zip(beliefs, bodies, strict=True):
            twins = twins_of(candidate.spot.size / span, body, known.dice)
            shapes = expected_shapes(candidate.shapes, self.dice_set, known.due, twins, self._caution.shape)
            questions.append(Question(candidate, shapes, candidate in solid))
        shown = read_tops(picture, questions, floor, self.dice_set, self._caution, closely)
        return [_seen(*each) for each in zip(beliefs, beliefs.values(), shown, bodies, crops, strict=True)]

    def _sorted_out(self, dice: list[SeenDie], picture: Array) -> Reading:
        # "No dice" is an answer to doubt too.
        best = [die for die in dice[:1] if die.belief > _FAINT or _is_close_up(die, picture)]
        dice = [die for die in dice if die.belief > _POSSIBLE] or best
        # With no die beyond question in the picture, a likely one is more often a coin or a pattern.
        has_dice = any(die.belief > CLEAR for die in dice)
        likely = [die for die in dice if die.belief > _LIKELY]
        found = [die for die in likely if has_dice or die.belief > _ALONE or _is_close_up(die, picture)]
        for die in dice:
            die.doubt = _placing_doubt(die, found, picture) or die.doubt
        found = [die for die in found if die.shape in self.dice_set.shapes] or found
        found.sort(key=lambda die: (die.x, die.y))
        return Reading(found, [die for die in dice if die not in found])


def _seen(candidate: Candidate, belief: float, shown: Shown, body: Bgr, crop: Array) -> SeenDie:
    said = shown.verdict
    belief = weighing.by_its_looks(belief, shown.looks)
    x, y, size, _ = candidate.spot
    die = SeenDie(
        x, y, size, said.face, said.second, said.shape, body, shown.lean, belief, said.symbol, crop, shown.lying
    )
    die.doubt = said.doubt
    die.tops = shown.tops
    die.clarity = said.clarity
    die.is_plain = not said.doubt
    return die


def _needs_a_close_look(die: SeenDie) -> bool:
    return die.belief > _POSSIBLE and (die.doubt is not None or die.clarity < _PLAIN_AT_A_GLANCE)


def _weighed_together(candidates: Iterable[Candidate], dice: list[SeenDie], known: Known, span: int) -> list[SeenDie]:
    """One for each place, the likeliest first."""
    seen = dict(zip(candidates, dice, strict=True))
    clear = weighing.apart({each: die.belief for each, die in seen.items() if die.belief > CLEAR})
    alike = [KnownDie(die.shape, die.size / span, die.body) for die in map(seen.__getitem__, clear)] + known.dice
    for die in dice:
        if die.belief <= CLEAR:
            die.belief = weighing.beside_known(die.belief, die.size / span, die.body, alike)
    kept = [seen[each] for each in weighing.apart({each: die.belief for each, die in seen.items()})]
    kept = [die for die in kept if not any(_is_a_side_of(die, other) for other in kept)]
    for die in kept:
        rival = next((other for other in dice if _reads_otherwise(other, die)), None)
        if rival and not die.doubt:
            die.doubt = Doubt.UNCLEAR
            die.second = rival.face
            die.is_plain = False
        elif any(_holds(die, other) for other in dice):
            die.doubt = Doubt.NOT_A_DIE
            die.is_plain = False
    return kept


def _holds(tray: SeenDie, die: SeenDie) -> bool:
    is_inside = abs(die.at - tray.at) < tray.size * _A_SIDE_AWAY and die.size < tray.size * _FAR_SMALLER
    return is_inside and die.belief > CLEAR and die.is_plain


def _is_a_side_of(die: SeenDie, other: SeenDie) -> bool:
    """A die that really leans on another is a whole die's width from it."""
    is_flat = other.doubt is not Doubt.COCKED and other.belief > CLEAR
    return die.doubt is Doubt.COCKED and is_flat and abs(die.at - other.at) < other.size * _A_SIDE_AWAY


def _reads_otherwise(other: SeenDie, die: SeenDie) -> bool:
    """Two looks at one die can be centred differently, and the likelier is not always the right one."""
    is_the_same_die = abs(other.at - die.at) < die.size * _A_SIDE_AWAY and other.size > die.size * _NEARLY_AS_LARGE
    return is_the_same_die and other.belief > CLEAR and other.clarity > _FAIRLY_PLAIN and other.face != die.face


def _inside_cups(glances: list[Candidate]) -> list[Spot]:
    """The finder can take a die and the cup or ring around it for one larger die."""
    spurned = [each.spot for each in glances if each.spot.score > _LIKELY and each.no_die > _LIKELY]
    return [spot._replace(size=spot.size * _IN_A_CUP) for spot in spurned]


def _without_parts(glances: list[Candidate]) -> list[Candidate]:
    """Only where the dice's size is known: in a photo, a whole tray can look as unmistakable as any die in it."""
    plain = [each for each in glances if belief_in(each) > _UNMISTAKABLE]
    return [each for each in glances if not any(weighing.is_part_of(each.spot, die.spot) for die in plain)]


def _best_of(glances: list[Candidate]) -> list[Spot]:
    return one_of_each([each.spot for each in sorted(glances, key=belief_in, reverse=True)])


def _is_beyond_doubt(candidate: Candidate) -> bool:
    """So plain a die that a second look would change nothing."""
    is_one_shape = max(candidate.shapes.values()) > _PLAIN_SHAPE
    return is_one_shape and candidate.no_die < _PLAINLY_A_DIE and candidate.stacked < _NOT_STACKED


def _is_close_up(die: SeenDie, picture: Array) -> bool:
    return bool(die.size > min(picture.shape[:2]) * _CLOSE_UP)


def _brightened(picture: Array) -> Array:
    """The networks were trained on few pictures as dark as a dim room's."""
    brightest = float(np.percentile(shrink(picture, min(_THUMBNAIL_PX / max(picture.shape), 1)).max(2), 99.9))
    if brightest >= _DIM:
        return picture
    return cv2.convertScaleAbs(picture, alpha=min(_WELL_LIT / (brightest + 1), _MOST_GAIN))


def _placing_doubt(die: SeenDie, dice: list[SeenDie], picture: Array) -> Doubt | None:
    height, width = picture.shape[:2]
    from_above = abs(die.lean) < _FROM_ABOVE  # from the side, dice hide each other without being stacked
    if min(die.x, die.y, width - die.x, height - die.y) < die.size * _CUT_OFF:
        return Doubt.AT_EDGE
    if from_above and die in dice and any(_overlap(die, other) for other in dice if other is not die):
        return Doubt.OVERLAPPING
    if die.belief < _CERTAIN:
        return Doubt.NOT_A_DIE
    return None


def _overlap(die: SeenDie, other: SeenDie) -> bool:
    return abs(other.at - die.at) < _OVERLAP * (die.size + other.size)
