"""What the face network can say of a window on a die's side, as indexes into its answers."""

from adrenatray.core.dice import FACES
from adrenatray.vision.solids import D6, D10, SOLIDS, Solid

FACE_PX = 32

TURNED = 0  # a numeral that is not upright in this window
UNREADABLE = 1  # glare, a finger, or no side of a die at all
SYMBOL = 2
_FIRST_PIPS = 3
_FIRST_NUMERAL = _FIRST_PIPS + 6
NUMERALS = [*map(str, range(21)), "00", *map(str, range(30, 100, 10))]
MARKS = _FIRST_NUMERAL + len(NUMERALS)
PIPS = slice(_FIRST_PIPS, _FIRST_NUMERAL)
ALL_NUMERALS = slice(_FIRST_NUMERAL, MARKS)


def pips(count: int) -> int:
    return _FIRST_PIPS + count - 1


def numeral(text: str) -> int:
    return _FIRST_NUMERAL + NUMERALS.index(text)


def printed(shape: str, face: int) -> str:
    return f"{face:02}" if shape == "d100" else str(face)


def is_numeral(mark: int) -> bool:
    return mark >= _FIRST_NUMERAL


def _meanings(solid: Solid) -> dict[int, tuple[str, int]]:
    shapes = ["d10", "d100"] if solid is D10 else [solid.name]
    meanings = {numeral(printed(shape, face)): (shape, face) for shape in shapes for face in FACES[shape]}
    if solid is D6:
        meanings |= {pips(face): ("d6", face) for face in FACES["d6"]}
    return meanings


MEANINGS = {solid: _meanings(solid) for solid in SOLIDS}  # the shape and the face that each mark stands for
POSSIBLE = {solid: [TURNED, UNREADABLE, SYMBOL, *MEANINGS[solid]] for solid in SOLIDS}
