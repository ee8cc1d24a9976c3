"""What one frame shows, in the terms that the referee decides by."""

import cmath
import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

_OTHER_COLOUR = 0.45  # in any channel, of 1: glare and blur shift a die's colour by less
_RING = [cmath.rect(1, math.tau * step / 16) for step in range(16)]


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something like a die. Places and sizes are in pixels."""

    at: complex
    size: float
    face: int  # the best guess
    colour: tuple[float, float, float]
    clear: bool = True  # the face can be read
    solid: bool = True  # it is a die, beyond question
    lean: complex = 0
    unchanged: bool = True  # it looks just as it did in the frame before

    def sizes_from(self, at: complex) -> float:
        return abs(self.at - at) / self.size

    def has_colour_of(self, other: "Sighting") -> bool:
        return max(abs(one - two) for one, two in zip(self.colour, other.colour, strict=True)) < _OTHER_COLOUR

    def contradicts(self, other: "Sighting") -> bool:
        """Whether the two plainly show different faces."""
        return self.clear and other.clear and self.face != other.face

    def could_be(self, other: "Sighting") -> bool:
        return self.has_colour_of(other) and not self.contradicts(other)


class Area(Protocol):
    """A part of the picture."""

    def holds(self, at: complex) -> bool: ...


class Nowhere:
    def holds(self, at: complex) -> bool:
        return False


def share_of_ring(area: Area, at: complex, radius: float) -> float:
    return len([point for point in _RING if area.holds(at + point * radius)]) / len(_RING)


class Frame(Enum):
    """How sure it is that a frame is new."""

    FRESH = auto()  # something in it has moved
    GRAINY = auto()  # nothing has, but it has a sensor's noise of its own
    ALIKE = auto()  # so like the one before that it may be a repeat: compression hides the difference
    REPEAT = auto()  # it lacks the noise that this camera's frames have


@dataclass(frozen=True)
class Glimpse:
    time: float
    sightings: list[Sighting]
    hands: Area  # and arms, and whatever else hides the floor
    things: Area  # whatever else is not floor
    newcomers: Area  # those of the things that have only just come
    frame: Frame = Frame.FRESH
    stirring: bool = False  # something the size of a die moves, but was not sighted as one
