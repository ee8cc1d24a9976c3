"""Which of the things that were read in one picture are its dice, and which of those lie too oddly to trust."""

from collections.abc import Collection, Iterable, Sequence

from adrenatray.core.dice import Doubt
from adrenatray.vision.pixels import Array
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills import weighing
from adrenatray.vision.stills.candidates import Candidate
from adrenatray.vision.stills.weighing import ALONE, CLEAR, FAINT, LIKELY, POSSIBLE, KnownDie

_CERTAIN = 0.9  # the belief below which a die is asked about
_FAIRLY_PLAIN = 0.8  # a clarity
_FROM_ABOVE = 0.35  # the sine of the steepest view that counts as such
_CLOSE_UP = 0.3  # a die's share of the picture's shorter side
_NEARLY_AS_LARGE = 0.8  # ratios of sizes
_FAR_SMALLER = 0.4
_A_SIDE_AWAY = 0.7  # in die sizes
_CUT_OFF = 0.43  # in die sizes, from a die's middle to the edge
_OVERLAP = 0.33  # of two dice's sizes together, between their middles


def weighed_together(
    candidates: Iterable[Candidate], dice: list[SeenDie], known: Sequence[KnownDie], span: int
) -> list[SeenDie]:
    """One for each place, the likeliest first."""
    seen = dict(zip(candidates, dice, strict=True))
    clear = weighing.apart({each: die.belief for each, die in seen.items() if die.belief > CLEAR})
    alike = [KnownDie(die.shape, die.size / span, die.body) for die in map(seen.__getitem__, clear)] + list(known)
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
    is_credible = other.belief > CLEAR and other.clarity > _FAIRLY_PLAIN and not _is_a_side_of(other, die)
    return is_the_same_die and is_credible and other.face != die.face


def sorted_out(dice: list[SeenDie], picture: Array, shapes: Collection[str]) -> Reading:
    """Into those that count, and those that are only asked about. `shapes` are the ones in the table's set."""
    # "No dice" is an answer to doubt too.
    best = [die for die in dice[:1] if die.belief > FAINT or _is_close_up(die, picture)]
    dice = [die for die in dice if die.belief > POSSIBLE] or best
    # With no die beyond question in the picture, a likely one is more often a coin or a pattern.
    has_dice = any(die.belief > CLEAR for die in dice)
    likely = [die for die in dice if die.belief > LIKELY]
    found = [die for die in likely if has_dice or die.belief > ALONE or _is_close_up(die, picture)]
    for die in dice:
        die.doubt = _placing_doubt(die, found, picture) or die.doubt
    found = [die for die in found if die.shape in shapes] or found
    found.sort(key=lambda die: (die.x, die.y))
    return Reading(found, [die for die in dice if die not in found])


def _is_close_up(die: SeenDie, picture: Array) -> bool:
    return bool(die.size > min(picture.shape[:2]) * _CLOSE_UP)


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
