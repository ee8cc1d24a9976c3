"""Which of a game's kinds of die each die in a throw is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from adrenatray.app.dice_colours import colour_key
from adrenatray.core.contract.game import Game
from adrenatray.core.dice import Die
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.stills.colours import USUAL, alike, nearest_colour
from adrenatray.vision.stills.verdict import AWKWARD, FOREIGN

WHICH_COLOUR = "which colour?"
_ALL_ALIKE = 0.35  # the spread of each channel among dice of one colour


def sort_dice(game: Game[Any], taught: Mapping[str, Sequence[float]], seen: list[SeenDie], due: list[str]) -> list[Die]:
    """Until a table teaches its colours, dice that all match are taken for the kind that is due."""
    cubes = [die.body for die in seen if die.shape == "d6"]
    untaught = not any(key.startswith(f"{game.key}/") for key in taught)
    all_alike = bool(cubes) and np.ptp(cubes, axis=0).max() < _ALL_ALIKE
    shapes = {kind.shape for kind in game.kinds.values()}
    if not any(die.shape in shapes for die in seen):
        return []
    dice = []
    for die in seen:
        fitting = {key: kind for key, kind in game.kinds.items() if kind.shape == die.shape}
        if not fitting:
            if die.doubt:
                dice.append(_stranger(game, die, due))
            continue
        known = {key: taught.get(colour_key(game, key), USUAL[kind.colour]) for key, kind in fitting.items()}
        kind, clear = nearest_colour(die.body, known)
        if untaught and all_alike and not all(_has_one_of(known, body) for body in cubes):
            kind = next(key for key in (*due, *fitting) if key in fitting)
            clear = True
        doubt = die.doubt or ("" if clear else WHICH_COLOUR)
        dice.append(Die(kind=kind, face=die.face, doubt=doubt, second=die.second if die.doubt else None, seen=die.name))
    _recolour_glared(game, dice, due)
    return dice


def _stranger(game: Game[Any], die: SeenDie, due: list[str]) -> Die:
    """It may be one of the game's dice that was taken for another shape, so the table is asked."""
    key = next(key for key in (*due, *game.kinds) if key in game.kinds)
    faces = game.kinds[key].faces
    return Die(kind=key, face=die.face if die.face in faces else faces[0], doubt=FOREIGN, seen=die.name)


def _has_one_of(known: Mapping[str, Sequence[float]], body: Sequence[float]) -> bool:
    """Dark red is clearly nearer black than white, yet is neither."""
    kind, clear = nearest_colour(body, known)
    return clear and alike(body, known[kind], leeway=1.5)


def _recolour_glared(game: Game[Any], dice: list[Die], due: list[str]) -> None:
    """Glare turns any colour white. Such a die is asked about anyway, so offer it as the kind that is missing."""
    short = Counter(due) - Counter(die.kind for die in dice)
    for die in dice:
        surplus = [other.kind for other in dice].count(die.kind) > due.count(die.kind)
        wanting = [key for key in +short if game.kinds[key].shape == game.kinds[die.kind].shape]
        if die.doubt == AWKWARD and surplus and wanting:
            die.kind = wanting[0]
            short[die.kind] -= 1
