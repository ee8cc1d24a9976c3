"""Which of a game's kinds of die each die in a throw is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from adrenatray.app.dice_colours import colour_key
from adrenatray.core.contract.game import Game
from adrenatray.core.dice import Die, Doubt
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.stills.palette import USUAL, Colour, colour_name, judged_together, nearest_colour

_ALL_ALIKE = 0.35  # the spread of each channel among dice of one colour


def sort_dice(game: Game[Any], taught: Mapping[str, Sequence[float]], seen: list[SeenDie], due: list[str]) -> list[Die]:
    kinds: dict[SeenDie, Colour] = {}
    for shape in {kind.shape for kind in game.kinds.values()}:
        of_shape = [die for die in seen if die.shape == shape]
        if of_shape:
            kinds |= zip(of_shape, _kinds_of(game, taught, of_shape, due), strict=True)
    if not kinds:
        return []
    dice = [
        _sorted(die, kinds[die]) if die in kinds else _stranger(game, die, due)
        for die in seen
        if die in kinds or die.doubt
    ]
    _recolour_glared(game, dice, due)
    return dice


def _kinds_of(
    game: Game[Any], taught: Mapping[str, Sequence[float]], dice: list[SeenDie], due: list[str]
) -> list[Colour]:
    """Of dice of one shape. Until a table teaches its colours, strange dice that all match are the kind that is due."""
    fitting = {key: kind for key, kind in game.kinds.items() if kind.shape == dice[0].shape}
    known = {key: taught.get(colour_key(game, key), USUAL[kind.colour]) for key, kind in fitting.items()}
    bodies = [die.body for die in dice]
    kinds = judged_together(bodies, lambda body: nearest_colour(body, known))
    is_untaught = not any(colour_key(game, key) in taught for key in game.kinds)
    are_strange = len([kind for kind in kinds if kind.rival]) >= len(kinds) / 2
    paint = colour_name(np.median(bodies, axis=0).tolist())
    pass_for_black = all(fitting[kind.name].colour == "black" for kind in kinds) and paint != "black"
    if is_untaught and (are_strange or pass_for_black) and np.ptp(bodies, axis=0).max() < _ALL_ALIKE:
        return [Colour(next(key for key in (*due, *fitting) if key in fitting))] * len(dice)
    return kinds


def _sorted(die: SeenDie, kind: Colour) -> Die:
    if die.doubt:
        return Die(kind=kind.name, face=die.face, doubt=die.doubt, second=die.second, seen=die.name)
    return Die(kind=kind.name, face=die.face, doubt=Doubt.COLOUR if kind.rival else "", seen=die.name)


def _stranger(game: Game[Any], die: SeenDie, due: list[str]) -> Die:
    """It may be one of the game's dice that was taken for another shape, so the table is asked."""
    key = next(key for key in (*due, *game.kinds) if key in game.kinds)
    faces = game.kinds[key].faces
    return Die(kind=key, face=die.face if die.face in faces else faces[0], doubt=Doubt.FOREIGN, seen=die.name)


def _recolour_glared(game: Game[Any], dice: list[Die], due: list[str]) -> None:
    """Glare turns any colour white. Such a die is asked about anyway, so offer it as the kind that is missing."""
    short = Counter(due) - Counter(die.kind for die in dice)
    for die in dice:
        surplus = [other.kind for other in dice].count(die.kind) > due.count(die.kind)
        wanting = [key for key in +short if game.kinds[key].shape == game.kinds[die.kind].shape]
        if die.doubt == Doubt.GLARE and surplus and wanting:
            die.kind = wanting[0]
            short[die.kind] -= 1
