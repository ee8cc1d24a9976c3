"""The dice set that a name on the command line means."""

from pathlib import Path
from typing import Any

from adrenatray.app.storage.folders import file_name, first_file_name
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import BadInput
from adrenatray.vision.dice_set import BUILT_IN, DiceSet


def path_of(data: Path, name: str) -> Path:
    path = data / "dice" / f"{file_name(name)}.json"
    first = path.with_name(f"{first_file_name(name)}.json")
    return first if first.exists() and not path.exists() else path


def open_set(data: Path, name: str) -> DiceSet:
    if name.lower() in BUILT_IN:
        return DiceSet(name.lower())
    path = path_of(data, name)
    if not path.exists():
        known = [*BUILT_IN, *sorted(each.stem for each in path.parent.glob("*.json"))]
        raise BadInput(f"There is no dice set called {name!r}; there are {', '.join(known)}")
    return DiceSet(path=path)


def for_table(data: Path, game: Game[Any], name: str | None) -> DiceSet:
    """A built-in set learns at the table too, in a file for each game, since their dice differ."""
    base = (name or game.reads).lower()
    return DiceSet(base, path_of(data, f"{game.key}-{base}")) if base in BUILT_IN else open_set(data, base)
