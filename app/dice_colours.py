"""The colours that a game's dice have at this table."""

from collections import ChainMap, Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.vision.stills.palette import colour_name


def colour_key(game: Game[Any], kind: str) -> str:
    """Under which the settings keep a kind's colour."""
    return f"{game.key}/{kind}"


def in_own_colours(game: Game[Any], taught: Mapping[str, Sequence[float]]) -> Game[Any]:
    """The game, with its dice named and drawn as they are at this table. It may know kinds that it does not list."""
    names = {}
    for key, kind in game.kinds.items():
        body = taught.get(colour_key(game, key))
        names[key] = colour_name(body) if body else kind.colour
    looks = Counter((kind.shape, names[key]) for key, kind in game.kinds.items())
    kinds = {
        key: replace(kind, colour=names[key], shares_colour=looks[kind.shape, names[key]] > 1 and not kind.label)
        for key, kind in game.kinds.items()
    }
    return replace(game, kinds=ChainMap(kinds, game.kinds))  # type: ignore[arg-type]
