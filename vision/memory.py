"""What a fixed camera learns as the evening goes on: which way is up, and what this table's dice look like."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.scenery import Change, Scenery
from adrenatray.vision.stills.floor_direction import ANY_CAMERA, Lying, learned
from adrenatray.vision.stills.weighing import KnownDie

_THROWS = 30  # older ones have faded to nothing
_DICE_A_THROW = 6
_KNOWN_DICE = 60
_FADING = 0.92  # of what is known, at each throw: cameras creep
_MOVED = {Change.NONE: 0.01, Change.NUDGED: 0.1, Change.MOVED: 0.9}  # the odds that the camera now has another tilt
_WRONG_ANSWER = 0.02
_BEYOND_QUESTION = 0.98

_Share = Annotated[float, Field(ge=-1, le=1)]
_Size = Annotated[float, Field(gt=0, le=2)]


@dataclass
class _Throw:
    moved: float  # the odds that the camera was moved just before it
    dice: dict[str, Lying]  # by name


class _StoredDie(BaseModel):
    place: tuple[_Share, _Share]
    ups: Annotated[list[tuple[FiniteFloat, FiniteFloat, FiniteFloat]], Field(min_length=1, max_length=20)]


class _StoredThrow(BaseModel):
    moved: Annotated[float, Field(gt=0, le=1)]
    dice: Annotated[list[_StoredDie], Field(max_length=_DICE_A_THROW)]


class Stored(BaseModel):
    format: Literal[1] = 1
    throws: Annotated[list[_StoredThrow], Field(max_length=_THROWS)] = []
    dice: Annotated[list[tuple[str, _Size, Bgr]], Field(max_length=_KNOWN_DICE)] = []
    scenery: Scenery | None = None


class TrayMemory:
    """The camera's thread learns from throws while the table's thread gives answers."""

    def __init__(self, stored: Stored | None = None) -> None:
        stored = stored or Stored()
        self._lock = threading.Lock()
        self._throws = deque((_restored(throw) for throw in stored.throws), maxlen=_THROWS)
        self._answers: dict[str, int] = {}
        self._scenery = stored.scenery
        self.dice = [KnownDie(*die) for die in stored.dice]
        self.floor = self._replayed()

    def floor_in(self, picture: Array, dice: Sequence[tuple[complex, float]]) -> Array:
        """The belief about which way is up in this picture, which has dice at these places and of these sizes."""
        return _after_a_while(self.floor, self._moved(Scenery.of(picture, dice)))

    def learn(self, picture: Array, dice: Sequence[SeenDie], others: Sequence[SeenDie] = ()) -> None:
        """From a throw's dice. `others` lie in the picture too, but have been learned from already."""
        scenery = Scenery.of(picture, [(die.at, die.size) for die in (*dice, *others)])
        solid = sorted((die for die in dice if die.belief > _BEYOND_QUESTION), key=lambda die: not die.doubt)
        span = max(picture.shape)
        with self._lock:
            witnesses = {die.name or str(at): die.lying for at, die in enumerate(solid[:_DICE_A_THROW])}
            throw = _Throw(self._moved(scenery), witnesses)
            self._throws.append(throw)
            self._scenery = scenery
            self.floor = self._with(self.floor, throw)
            known = self.dice if throw.moved < _MOVED[Change.MOVED] else []
            plain = [KnownDie(die.shape, die.size / span, die.body) for die in solid if not die.doubt]
            self.dice = [*known, *plain][-_KNOWN_DICE:]

    def answer(self, name: str, top: int | None) -> None:
        """The table has said which of that die's tops is up. With None, it has taken that back."""
        with self._lock:
            self._answers.pop(name, None)
            if top is not None and any(name in throw.dice for throw in self._throws):
                self._answers[name] = top
            self.floor = self._replayed()

    def stored(self) -> Stored:
        with self._lock:
            throws = [
                _StoredThrow(moved=throw.moved, dice=[self._stored(*die) for die in throw.dice.items()])
                for throw in self._throws
            ]
            return Stored(throws=throws, dice=[*self.dice], scenery=self._scenery)

    def _stored(self, name: str, die: Lying) -> _StoredDie:
        ups = die.ups[[self._answers[name]]] if name in self._answers else die.ups
        return _StoredDie(place=(die.place.real, die.place.imag), ups=ups.round(3).tolist())

    def _moved(self, scenery: Scenery) -> float:
        return _MOVED[self._scenery.change_to(scenery) if self._scenery else Change.NONE]

    def _replayed(self) -> Array:
        floor = ANY_CAMERA
        for throw in self._throws:
            floor = self._with(floor, throw)
        return floor

    def _with(self, floor: Array, throw: _Throw) -> Array:
        floor = learned(_after_a_while(floor, throw.moved), list(throw.dice.values()))
        for name, die in throw.dice.items():
            if name in self._answers:
                floor = floor * (die.fits[self._answers[name]] / die.likelihood + _WRONG_ANSWER)
        return np.asarray(floor / floor.sum())


def _after_a_while(floor: Array, moved: float) -> Array:
    faded = floor**_FADING * ANY_CAMERA ** (1 - _FADING)
    return np.asarray(faded / faded.sum() * (1 - moved) + ANY_CAMERA * moved)


def _restored(throw: _StoredThrow) -> _Throw:
    dice = [Lying(complex(*die.place), np.array(die.ups, np.float32), np.zeros(len(die.ups))) for die in throw.dice]
    return _Throw(throw.moved, {f"stored {at}": die for at, die in enumerate(dice)})
