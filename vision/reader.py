"""One picture in, its dice out."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.vision import overlooked
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, Bgr, cut, shrink
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.sorting import sorted_out, weighed_together
from adrenatray.vision.stills import colours, weighing
from adrenatray.vision.stills.candidates import CLOSE_LOOK, GLANCE, Candidate, ask_the_checker, look_at
from adrenatray.vision.stills.expecting import expected_shapes, twins_of
from adrenatray.vision.stills.finder import Spot, find
from adrenatray.vision.stills.floor_direction import ANY_CAMERA
from adrenatray.vision.stills.tops import Caution, Question, Shown, read_tops
from adrenatray.vision.stills.weighing import ALONE, FAINT, LIKELY, POSSIBLE, KnownDie, belief_in, distinct, one_of_each

USUAL_CAUTION = Caution()

_LONGEST_PX = 1600  # with the finder's smallest die of 16 px, dice down to a hundredth of the picture are found
_LOCKED_PX = 22
_MOST_SPOTS = 160
_KEPT_PX = 96  # the side of a die's own picture
_UNMISTAKABLE = 0.998  # beliefs that a spot is a die
_HOPELESS = 0.015
_WORTH_A_LOOK = 0.28  # the finder's score, in a photo that is searched at every scale
_PLAINLY_A_DIE = 0.02  # these three are the pose network's odds
_PLAIN_SHAPE = 0.95
_NOT_STACKED = 0.1
_IN_A_CUP = 0.68  # a die's size against the cup's
_PLAIN_AT_A_GLANCE = 0.97  # a clarity
_THUMBNAIL_PX = 256
_DIM = 150  # levels of a picture's brightest part
_WELL_LIT = 200
_MOST_GAIN = 4  # more would only raise the noise


@dataclass(frozen=True)
class Known:
    """What is known of a picture before it is read. Of a lone photo, nothing is."""

    memory: TrayMemory | None = None
    due: Sequence[str] = ()  # the shape of each die that a roll waits for

    @property
    def dice(self) -> list[KnownDie]:
        return self.memory.dice if self.memory else []

    @property
    def floor(self) -> Array:
        return self.memory.floor if self.memory else ANY_CAMERA


NOTHING_KNOWN = Known()


class Reader:
    def __init__(self, dice_set: DiceSet, caution: Caution = USUAL_CAUTION) -> None:
        self.dice_set = dice_set
        self._caution = caution

    def read(self, picture: Array, size: float | None = None, known: Known = NOTHING_KNOWN) -> Reading:
        """With the dice's `size` in pixels known, one scale is searched and plain dice get only a glance."""
        quickly = bool(size)
        candidates = self.examine(picture, self.spots(picture, size), quickly)
        reading = self.conclude(picture, candidates, quickly, known)
        if not quickly:
            self._search_again(picture, reading, candidates, known)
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
        beliefs = {each: belief for each, belief in beliefs.items() if belief > FAINT}
        floor = ANY_CAMERA
        if known.memory:
            likely = [each for each in weighing.apart(beliefs) if beliefs[each] > LIKELY]
            floor = known.memory.floor_in(picture, [(each.spot.at, each.spot.size) for each in likely])

        def weighed(closely: bool) -> list[SeenDie]:
            dice = self._dice(picture, beliefs, floor, known, closely)
            return weighed_together(beliefs, dice, known.dice, max(picture.shape))

        dice = weighed(closely=not quickly)
        if quickly and any(_needs_a_close_look(die) for die in dice):
            dice = weighed(closely=True)
        return sorted_out(dice, picture, self.dice_set.shapes)

    def glance(self, picture: Array, spots: list[Spot], known: Known = NOTHING_KNOWN) -> list[SeenDie]:
        """One quick look at each spot, whether or not it is a die."""
        beliefs = {each: belief_in(each) for each in look_at(picture, spots, GLANCE)}
        return self._dice(picture, beliefs, known.floor, known, closely=False)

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
        spot = Spot(CROP_PX / 2, CROP_PX / 2, CROP_PX / CROP_SPAN, POSSIBLE)
        ask_the_checker(blank, look_at(blank, [spot], GLANCE))
        self.glance(blank, [spot])
        self.dice_set.warm_up()
        cv2.cvtColor(blank.astype(np.float32), cv2.COLOR_BGR2Lab)  # OpenCV builds its tables for this at first use

    def _search_again(self, picture: Array, reading: Reading, candidates: list[Candidate], known: Known) -> None:
        """At the size of the photo's own dice, and in its negative too: the networks seldom miss a die in both."""
        size = overlooked.usual_size(reading)
        if not size:
            return

        def search(version: Array) -> list[Candidate]:
            spots = [spot for spot in self.spots(version, size) if overlooked.has_room_for(reading, spot)]
            return self.examine(version, spots, quickly=False)

        in_the_negative = map(overlooked.in_true_colours, search(cv2.bitwise_not(picture)))
        beliefs = {each: belief_in(each) for each in (*candidates, *search(picture), *in_the_negative)}
        others = [each for each in beliefs if beliefs[each] > FAINT and overlooked.has_room_for(reading, each.spot)]
        if others:
            together = {each: beliefs[each] for each in _solid(beliefs) + others}
            overlooked.add(reading, self._dice(picture, together, known.floor, known, closely=True), size)

    def _dice(
        self, picture: Array, beliefs: dict[Candidate, float], floor: Array, known: Known, closely: bool
    ) -> list[SeenDie]:
        if not beliefs:
            return []
        span = max(picture.shape)
        crops = [cut(picture, *each.spot[:3], side=_KEPT_PX) for each in beliefs]
        bodies = colours.body_colours(picture, crops, [each.body for each in beliefs])
        solid = _solid(beliefs)
        questions = []
        for candidate, body in zip(beliefs, bodies, strict=True):
            twins = twins_of(candidate.spot.size / span, body, known.dice)
            shapes = expected_shapes(candidate.shapes, self.dice_set, known.due, twins, self._caution.shape)
            questions.append(Question(candidate, shapes, candidate in solid))
        shown = read_tops(picture, questions, floor, self.dice_set, self._caution, closely)
        return [_seen(*each) for each in zip(beliefs, beliefs.values(), shown, bodies, crops, strict=True)]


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


def _solid(beliefs: dict[Candidate, float]) -> list[Candidate]:
    """Those that are sure enough to tell which way is up."""
    return weighing.apart({each: belief for each, belief in beliefs.items() if belief > ALONE})


def _needs_a_close_look(die: SeenDie) -> bool:
    return die.belief > POSSIBLE and (die.doubt is not None or die.clarity < _PLAIN_AT_A_GLANCE)


def _inside_cups(glances: list[Candidate]) -> list[Spot]:
    """The finder can take a die and the cup or ring around it for one larger die."""
    spurned = [each.spot for each in glances if each.spot.score > LIKELY and each.no_die > LIKELY]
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


def _brightened(picture: Array) -> Array:
    """The networks were trained on few pictures as dark as a dim room's."""
    brightest = float(np.percentile(shrink(picture, min(_THUMBNAIL_PX / max(picture.shape), 1)).max(2), 99.9))
    if brightest >= _DIM:
        return picture
    return cv2.convertScaleAbs(picture, alpha=min(_WELL_LIT / (brightest + 1), _MOST_GAIN))
