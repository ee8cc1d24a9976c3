"""What the table knows of a die's shape before it is seen. It can settle a doubt, but never overrules what is plain."""

from collections.abc import Sequence

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.pixels import Bgr
from adrenatray.vision.solids import Solid, solid_of
from adrenatray.vision.stills.palette import alike
from adrenatray.vision.stills.weighing import KnownDie

_FOREIGN = 0.1  # the odds of a shape that the set lacks, against one that it has
_NOT_DUE = 0.05  # and of one that the open roll does not wait for
_NOT_SEEN_YET = 0.3  # and of one that no earlier die of this size and colour had
_SAME_SIZE = 0.2  # an oddness


def expected_shapes(
    seen: dict[Solid, float], dice_set: DiceSet, due: Sequence[str], twins: Sequence[KnownDie], plain: float
) -> dict[Solid, float]:
    """`twins` are earlier dice that look like this one."""
    odds = _favouring(seen, list(dice_set.shapes), _FOREIGN)
    likeliest = max(odds, key=odds.__getitem__)
    is_plain = odds[likeliest] >= plain
    for shapes, others in ((due, _NOT_DUE), ([die.shape for die in twins], _NOT_SEEN_YET)):
        if shapes and (likeliest in map(solid_of, shapes) or not is_plain):
            odds = _favouring(odds, shapes, others)
    return odds


def twins_of(size: float, body: Bgr, known: Sequence[KnownDie]) -> list[KnownDie]:
    return [die for die in known if die.oddness(size) < _SAME_SIZE and alike(body, die.body)]


def _favouring(odds: dict[Solid, float], shapes: Sequence[str], others: float) -> dict[Solid, float]:
    favoured = {solid_of(shape) for shape in shapes}
    weighed = {solid: share if solid in favoured else share * others for solid, share in odds.items()}
    total = sum(weighed.values())
    return {solid: share / total for solid, share in weighed.items()}
