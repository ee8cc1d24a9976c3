"""Dice that the first search of a photo passed over, most often because their body is as light or dark as the floor.

Any thing of the right size that bears a plain face is put to the table. Nothing that was already read is changed.
"""

import statistics
from collections.abc import Iterable
from dataclasses import replace

from adrenatray.core.dice import Doubt
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills.candidates import Candidate
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.weighing import CLEAR, FAINT, LIKELY, is_same_size

_ON_A_DIE = 0.7  # in die sizes, from its middle
_VERY_PLAIN = 0.95  # a clarity


def usual_size(reading: Reading) -> float | None:
    """Of the dice that are beyond question."""
    sizes = [die.size for die in reading.dice if die.belief > CLEAR]
    return statistics.median(sizes) if sizes else None


def has_room_for(reading: Reading, spot: Spot | SeenDie) -> bool:
    return all(abs(spot.at - die.at) > die.size * _ON_A_DIE for die in reading.dice + reading.maybe)


def in_true_colours(from_a_negative: Candidate) -> Candidate:
    blue, green, red = from_a_negative.body
    return replace(from_a_negative, body=(1 - blue, 1 - green, 1 - red))


def add(reading: Reading, things: Iterable[SeenDie], size: float) -> None:
    for die in sorted(things, key=lambda die: -die.belief):
        may_be_one = die.clarity > _VERY_PLAIN and die.belief > FAINT and is_same_size(die.size, size)
        if not (may_be_one and has_room_for(reading, die)):
            continue
        die.doubt = Doubt.NOT_A_DIE
        if die.is_plain and die.belief > LIKELY:
            reading.dice.append(die)
        else:
            reading.maybe.append(die)
    reading.dice.sort(key=lambda die: (die.x, die.y))
