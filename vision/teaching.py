"""Teaches a dice set from labelled photos."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from adrenatray.core.dice import FACES
from adrenatray.core.errors import BadInput
from adrenatray.core.model import explain
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.photo import open_photo
from adrenatray.vision.pixels import Array
from adrenatray.vision.reader import Reader
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.stills.examples import top_showing
from adrenatray.vision.stills.finder import Spot

MOST_PHOTOS = 2000
_MOST_MEGABYTES = 20  # of a labels file
_SAME_DIE = 0.4  # in die sizes
_SURELY_NO_DIE = 0.05  # a belief
_Face = Annotated[int, Field(ge=0, le=90)]


class _Typed(BaseModel):
    """Other keys are passed over, since labels files often hold more. So a key in capitals must not be."""

    @model_validator(mode="before")
    @classmethod
    def _in_lower_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        lowered = {key.strip().lower(): value for key, value in given.items()}
        if len(lowered) < len(given):
            raise ValueError("it has the same key twice")
        return lowered


class _Box(_Typed):
    face: _Face
    box: tuple[float, float, float, float]


class Label(_Typed):
    image: str
    faces: list[_Face] = []
    dice: list[_Box] = []

    @model_validator(mode="after")
    def _says_what_it_shows(self) -> Self:
        if not self.model_fields_set & {"faces", "dice"}:
            raise ValueError('It needs "faces" or "dice"; a photo without dice has "faces": []')
        return self


@dataclass
class Lesson:
    examples: int = 0
    skipped: list[str] = field(default_factory=list)  # photos without boxes whose dice and faces can't be paired


def read_labels(path: Path) -> list[Label]:
    try:
        if path.stat().st_size > _MOST_MEGABYTES * 10**6:
            raise BadInput(f"{path} is larger than {_MOST_MEGABYTES} MB")
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise BadInput(f"Cannot read {path} as UTF-8 text: {getattr(error, 'strerror', None) or error}") from error
    labels = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                labels.append(Label.model_validate_json(line))
        except ValidationError as error:
            raise BadInput(f"{path}, line {number}: {explain(error)}") from error
    if len(labels) > MOST_PHOTOS:
        raise BadInput(f"{path} lists more than {MOST_PHOTOS} photos")
    return labels


def teach(dice_set: DiceSet, labels: Iterable[Label], folder: Path) -> Lesson:
    """Keeps every symbol, and every other die that the reader doubted or got wrong."""
    reader = Reader(DiceSet(dice_set.base))
    lesson = Lesson()
    for label in labels:
        picture, scale = open_photo(folder / label.image)
        dice = reader.read(picture).dice
        pairs = []
        for boxed in label.dice:
            where = f"{label.image}: the box {list(boxed.box)}"
            left, top, right, bottom = (value / scale for value in boxed.box)
            spot = Spot((left + right) / 2, (top + bottom) / 2, (right - left + bottom - top) * 0.43, 1)
            if spot.size < 4 or not (0 <= spot.x < picture.shape[1] and 0 <= spot.y < picture.shape[0]):
                raise BadInput(f"{where} is not [x0, y0, x1, y1] inside the photo")
            die = _die_at(spot, dice, reader, picture)
            if die is None:
                raise BadInput(f"{where} holds no die. Boxes are [x0, y0, x1, y1] in pixels")
            pairs.append((die, boxed.face))
        if not label.dice and label.faces:
            pairs = _paired(dice, label.faces)
            if not pairs:
                lesson.skipped.append(label.image)
        for die, face in pairs:
            shape = _shape_with(face, die, dice_set, label)
            if die.symbol or die.doubt or die.face != face:
                dice_set.teach(die.crop, face, shape, die.symbol, _lean(die, shape, face))
                lesson.examples += 1
    return lesson


def _lean(die: SeenDie, shape: str, face: int) -> complex:
    """Where its top points. Another side that plainly shows the labelled face is the true top."""
    up = top_showing(die.crop, shape, face)
    return die.lean if up is None else complex(up[0], up[1])


def _shape_with(face: int, die: SeenDie, dice_set: DiceSet, label: Label) -> str:
    """The die's shape as it was seen, unless that has no such face."""
    fitting = [shape for shape, faces in FACES.items() if shape in dice_set.shapes and face in faces]
    if not fitting:
        others = "For ten-sided dice, use --base d10, and for others --base polyhedral"
        raise BadInput(f"{label.image}: none of the dice of {dice_set.base!r} has a face {face}. {others}")
    return die.shape if die.shape in fitting else fitting[0]


def _die_at(spot: Spot, found: list[SeenDie], reader: Reader, picture: Array) -> SeenDie | None:
    """Teaching is for dice that are read badly, so one that the finder missed is given the benefit of the doubt."""
    for die in found:
        if abs(die.at - spot.at) < die.size * _SAME_DIE:
            return die
    die = reader.look_closely(picture, spot)
    return die if die.belief > _SURELY_NO_DIE else None


def _paired(dice: list[SeenDie], faces: list[int]) -> list[tuple[SeenDie, int]]:
    """Without boxes, the dice left after the plain ones are matched must all show the same face."""
    left = Counter(faces)
    pairs = []
    unplaced = []
    for die in dice:
        if not die.doubt and left[die.face] > 0:
            left[die.face] -= 1
            pairs.append((die, die.face))
        else:
            unplaced.append(die)
    if len(dice) != len(faces) or len(+left) > 1:
        return []
    return pairs + list(zip(unplaced, left.elements(), strict=True))
