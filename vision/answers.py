"""What the table's answer about a die can teach: which way is up, or what a face looks like."""

from typing import NamedTuple

from adrenatray.core.dice import Doubt
from adrenatray.vision.dice_set import Example
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.stills.examples import top_showing

PLAINLY_SEEN = (None, Doubt.NEW_SYMBOL, Doubt.UNCLEAR)  # a glared, cocked or cut-off die would be a bad example


class Taught(NamedTuple):
    top: int | None = None  # which of the die's `lying.ups` is up
    example: Example | None = None


def taught_by(die: SeenDie, face: int) -> Taught:
    if face == die.face and not die.doubt:
        return Taught()
    if die.doubt is Doubt.TWO_TOPS:
        return Taught(top=die.tops.get(face, _top_showing(die, face)))
    if die.doubt not in PLAINLY_SEEN:
        return Taught()
    top = _top_showing(die, face)
    if top is not None and top not in die.tops.values():  # it read well, but the wrong side
        return Taught(top=top)
    return Taught(example=Example.of(die.crop, face, die.shape, die.symbol, die.lean))


def _top_showing(die: SeenDie, face: int) -> int | None:
    up = top_showing(die.crop, die.shape, face)
    return None if up is None else int((die.lying.ups @ up).argmax())
