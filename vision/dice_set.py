"""A table's own dice: the faces it has taught, kept as small pictures so that they outlive any one network."""

import base64
import io
import uuid
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import cv2
import numpy as np
from PIL import Image
from pydantic import BaseModel, Field, ValidationError

from adrenatray.core.dice import FACES
from adrenatray.core.errors import BadInput
from adrenatray.core.model import explain
from adrenatray.core.text.message import Words, worded
from adrenatray.vision.pixels import Array
from adrenatray.vision.stills.examples import embed

BUILT_IN = {  # the shapes of each
    "pips": {"d6"},
    "numerals": {"d6"},
    "d10": {"d10", "d100"},
    "mixed": {"d6", "d10", "d100"},
    "polyhedral": set(FACES),
}
MOST_PER_FACE = 40  # the oldest examples make way
_LEAST_PX = 8
_MOST_PX = 1024
_FIRST_SHAPES = {"d6", "d10", "d100"}
_Lean = Annotated[float, Field(ge=-1, le=1)]


class Example(BaseModel):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:12])
    face: int = Field(ge=0, le=90)
    shape: Literal["d4", "d6", "d8", "d10", "d12", "d20", "d100"]
    symbol: bool
    png: str  # base64
    lean: tuple[_Lean, _Lean] | None = None  # where its top points, across the picture

    @cached_property
    def is_broken(self) -> bool:
        try:
            with Image.open(io.BytesIO(base64.b64decode(self.png)), formats=["PNG"]) as picture:
                if not _LEAST_PX <= min(picture.size) <= max(picture.size) <= _MOST_PX:
                    return True
                picture.load()
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            return True
        return False

    @classmethod
    def of(cls, crop: Array, face: int, shape: str, symbol: bool, lean: complex | None = None) -> "Example":
        png = base64.b64encode(cv2.imencode(".png", crop)[1].tobytes()).decode()
        pointing = None if lean is None else (round(lean.real, 2), round(lean.imag, 2))
        return cls.model_validate({"face": face, "shape": shape, "symbol": symbol, "png": png, "lean": pointing})

    @property
    def crop(self) -> Array:
        return np.asarray(cv2.imdecode(np.frombuffer(base64.b64decode(self.png), np.uint8), cv2.IMREAD_COLOR))


class _Stored(BaseModel):
    format: Literal[1, 2] = 1
    base: Literal["pips", "numerals", "d10", "mixed", "polyhedral"]
    examples: list[Example] = []

    @property
    def oldest_format(self) -> Literal[1, 2]:
        """Format 2 adds a base and its shapes, and changes nothing else. Other sets still open in older releases."""
        shapes = {example.shape for example in self.examples}
        return 1 if self.base != "polyhedral" and shapes <= _FIRST_SHAPES else 2


class DiceSet:
    def __init__(self, base: str = "pips", path: Path | None = None) -> None:
        """A set with no path lives in memory. One whose file exists keeps the base it was saved with."""
        self._path = path
        try:
            saved = path is not None and path.exists()
            self._stored = _Stored.model_validate_json(path.read_bytes()) if path and saved else _Stored(base=base)  # type: ignore[arg-type]
        except ValidationError as error:
            raise BadInput(f"{path} is damaged, or from a newer Adrenatray: {explain(error)}") from error
        self._embeddings: dict[str, Array] = {}

    @property
    def base(self) -> str:
        return self._stored.base

    @property
    def shapes(self) -> set[str]:
        return BUILT_IN[self.base]

    @property
    def has_numerals(self) -> bool:
        return self.base != "pips"

    @property
    def has_symbols(self) -> bool:
        return any(example.symbol for example in self.examples)

    @property
    def examples(self) -> list[Example]:
        return self._stored.examples

    @property
    def problem(self) -> Words:
        broken = [example for example in self.examples if example.is_broken]
        if not broken:
            return ""
        faces = ", ".join(sorted({str(example.face) for example in broken}))
        return worded(
            "{file} has a broken picture, which is left out: teach {faces} again", file=str(self._path), faces=faces
        )

    def teach(self, crop: Array, face: int, shape: str, symbol: bool, lean: complex | None = None) -> Example:
        example = Example.of(crop, face, shape, symbol, lean)
        self.add(example)
        return example

    def add(self, example: Example) -> None:
        alike = [
            old
            for old in self.examples
            if (old.face, old.shape, old.symbol) == (example.face, example.shape, example.symbol)
        ]
        dropped = [old for old in alike if old.png == example.png] or alike[: -MOST_PER_FACE + 1]
        self._stored.examples = [*(old for old in self.examples if old not in dropped), example]

    def forget(self, example_id: str) -> Example | None:
        found = next((example for example in self.examples if example.id == example_id), None)
        self._stored.examples = [example for example in self.examples if example is not found]
        return found

    def plus(self, examples: list[Example]) -> "DiceSet":
        """A copy in memory that knows these examples too."""
        copy = DiceSet(self.base)
        copy._stored.examples = [*self.examples, *examples]
        copy._embeddings = dict(self._embeddings)
        return copy

    def save(self) -> None:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._stored.format = self._stored.oldest_format
            draft = self._path.with_suffix(".draft")
            draft.write_text(self._stored.model_dump_json(indent=1, exclude_none=True), "utf-8")
            draft.replace(self._path)

    def likeness(self, embedding: Array, shape: str) -> dict[int, list[float]]:
        """For each taught face of this shape of die, how like its examples a die is: best first, up to 1."""
        alike: dict[int, list[float]] = defaultdict(list)
        for example in self.examples:
            if example.shape == shape and example.face in FACES[shape] and not example.is_broken:
                alike[example.face].append(float((self._embedded(example) @ embedding).max()))
        return {face: sorted(each, reverse=True) for face, each in alike.items()}

    def warm_up(self) -> None:
        for example in self.examples:
            if not example.is_broken:
                self._embedded(example)

    def _embedded(self, example: Example) -> Array:
        if example.id not in self._embeddings:
            lean = complex(*example.lean) if example.lean else None
            self._embeddings[example.id] = embed(example.crop, example.shape, lean)
        return self._embeddings[example.id]
