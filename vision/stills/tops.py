"""What each die of one picture shows: its shape, which side is its top, and what is on that side."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import D4, D20, Solid
from adrenatray.vision.stills import marks, neighbours
from adrenatray.vision.stills.candidates import Candidate, find_poses
from adrenatray.vision.stills.faces import ONCE, THRICE, Face, Side, read_faces
from adrenatray.vision.stills.floor_direction import Lying, learned, top_odds
from adrenatray.vision.stills.verdict import Verdict, verdict
from adrenatray.vision.stills.weighing import Looks

_WORTH_READING = 0.03  # the odds of a shape, or of a top
_MOST_SHAPES = 3
_ILLEGIBLE = 0.03  # what is left of a shape's odds if nothing can be read on it
_AGREEMENT_WEIGHT = 5  # in the logarithm of a shape's odds
_COCKED = 22  # degrees
_COCKED_D4 = 36  # its top is a corner, whose direction is harder to tell
_GLARED = 0.5  # the odds that a side cannot be read


@dataclass(frozen=True)
class Caution:
    """The least odds with which the reader does not ask. `benchmark/doubt.py` shows what they trade."""

    face: float = 0.85
    top: float = 0.9
    shape: float = 0.85
    stacked: float = 0.65  # and the most odds of a stack


class Question(NamedTuple):
    candidate: Candidate
    shapes: Mapping[Solid, float]  # its odds, with whatever the table knows
    is_solid: bool  # so surely a die that it tells which way is up


class Shown(NamedTuple):
    verdict: Verdict
    lying: Lying
    lean: complex  # where its top points
    tops: dict[int, int]  # by face, which of `lying.ups` shows it
    looks: Looks


@dataclass
class _Guess:
    """A die, if it has this shape."""

    solid: Solid
    odds: float
    lying: Lying
    slant: float
    agreement: float
    tops: dict[Side, float]  # the likeliest first
    faces: dict[Side, Face] = field(default_factory=dict)

    @property
    def legible(self) -> float:
        return sum(share * (1 - float(self.faces[side].odds[marks.UNREADABLE])) for side, share in self.tops.items())

    @property
    def weight(self) -> float:
        return self.odds * (self.legible + _ILLEGIBLE) * math.exp(_AGREEMENT_WEIGHT * self.agreement)


def read_tops(
    picture: Array, questions: Sequence[Question], floor: Array, dice_set: DiceSet, caution: Caution, closely: bool
) -> list[Shown]:
    """`floor` is the belief about which way is up, before these dice."""
    shapes = [_worth_reading(question.shapes) for question in questions]
    find_poses([(question.candidate, solid) for question, own in zip(questions, shapes, strict=True) for solid in own])
    lyings = [
        {solid: Lying.of(question.candidate.poses[solid], picture) for solid in own}
        for question, own in zip(questions, shapes, strict=True)
    ]
    counted = [
        next(iter(own.values())) if question.is_solid else None for question, own in zip(questions, lyings, strict=True)
    ]
    floor = learned(floor, [lying for lying in counted if lying])
    guesses = [
        [_guess(question, solid, lying, floor, witness) for solid, lying in own.items()]
        for question, own, witness in zip(questions, lyings, counted, strict=True)
    ]
    wanted = [(guess, side) for own in guesses for guess in own for side in guess.tops]
    faces = read_faces(picture, [side for _, side in wanted], THRICE if closely else ONCE)
    for (guess, side), face in zip(wanted, faces, strict=True):
        guess.faces[side] = face
    return [_shown(picture, *asked, dice_set, caution, closely) for asked in zip(questions, guesses, strict=True)]


def _worth_reading(shapes: Mapping[Solid, float]) -> list[Solid]:
    likeliest = sorted(shapes, key=shapes.__getitem__, reverse=True)[:_MOST_SHAPES]
    return [solid for solid in likeliest if shapes[solid] > _WORTH_READING]


def _guess(question: Question, solid: Solid, lying: Lying, floor: Array, counted: Lying | None) -> _Guess:
    pose = question.candidate.poses[solid]
    shares, slant = top_odds(floor, lying, counted)
    ranked = sorted(zip(shares.tolist(), lying.tops, strict=True), reverse=True)[:2]
    tops = {Side(pose, top): share for share, top in ranked if share > _WORTH_READING}
    return _Guess(solid, question.shapes[solid], lying, slant, pose.agreement, tops)


def _shown(
    picture: Array, question: Question, guesses: list[_Guess], dice_set: DiceSet, caution: Caution, closely: bool
) -> Shown:
    guess = max(guesses, key=lambda guess: guess.weight)
    shape_odds = guess.weight / sum(each.weight for each in guesses)
    (top, top_odds), *other_tops = guess.tops.items()
    face = guess.faces[top]
    said = verdict(face, guess.solid, dice_set, caution.face)
    if closely and (said.doubt is Doubt.UNCLEAR or (guess.solid is D20 and not said.doubt and not said.symbol)):
        helped = verdict(_with_neighbours(picture, top, face), guess.solid, dice_set, caution.face)
        if said.doubt:
            said = helped
        elif helped.face != said.face:  # not every d20 is laid out as usual, so they only raise a question
            said = replace(said, second=helped.face, doubt=Doubt.UNCLEAR)

    looks = Looks(said.clarity, guess.agreement, guess.slant)
    is_cocked = guess.slant > (_COCKED_D4 if guess.solid is D4 else _COCKED)
    tops = {said.face: guess.lying.tops.index(top.top)}
    if question.candidate.stacked > caution.stacked or (said.doubt and face.odds[marks.UNREADABLE] > _GLARED):
        said = replace(said, doubt=Doubt.GLARE)
    elif top_odds < caution.top and other_tops:
        other = verdict(guess.faces[other_tops[0][0]], guess.solid, dice_set, caution.face)
        tops = {other.face: guess.lying.tops.index(other_tops[0][0].top)} | tops
        # A d20's sides are so close that one on an edge looks like one seen from a tilt that is not yet known.
        doubt = Doubt.COCKED if is_cocked and guess.solid is not D20 else Doubt.TWO_TOPS
        said = replace(said, doubt=doubt, second=other.face if other.face != said.face else said.second)
    elif is_cocked:
        said = replace(said, doubt=Doubt.COCKED)
    elif shape_odds < caution.shape:
        said = replace(said, doubt=Doubt.UNCLEAR)
    if said.shape not in dice_set.shapes:
        said = replace(said, doubt=Doubt.FOREIGN)
    x, y, _ = top.pose.ups[top.top].tolist()
    return Shown(said, guess.lying, complex(x, y), tops, looks)


def _with_neighbours(picture: Array, top: Side, face: Face) -> Face:
    others = [other.odds for other in read_faces(picture, neighbours.beside(top), THRICE)]
    return face._replace(odds=neighbours.helped(top, face.odds, others)) if others else face
