"""The words that are values rather than literals: the games' data and samples, and the rules' own lists."""

import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from enum import StrEnum
from types import ModuleType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

from adrenatray.app.games import GAMES
from adrenatray.app.hosting import samples
from adrenatray.core.contract import weapons
from adrenatray.core.contract.bands import BANDS
from adrenatray.core.contract.game import Game
from adrenatray.core.free import kinds
from adrenatray.core.free.systems import shelf
from adrenatray.core.state.table import Mark
from adrenatray.core.text.catalogue import DATA, GIVEN, SAMPLE, TERM, Wording
from adrenatray.core.text.message import Message
from adrenatray.core.text.problems import LABELS
from adrenatray.vision.stills.palette import COLOUR_NAMES
from translation.sources import Marked

# Every Literal and StrEnum that a game names is taken to be shown, except these.
_NEVER_SHOWN = {
    *("Against", "Cost", "FindAnswer", "Mishap", "Offer", "Payment", "Style", "Used"),
    *("Burst", "DieName", "Numbering", "Twist"),
    *("Loss", "Measure", "Moment", "Stat", "When"),
}
# Of other constants, only names with a capital are shown.
_SHOWN_LISTS = ("MOVES", "NUMBERS", "QUALITIES", "_EDITABLE", "_TRAITS")
_SHOWN_FIELDS = ("label", "name", "note", "switch", "text")  # of a library's entries, besides names with a capital
_OF_A_FORM = re.compile(r'"entry\.(\w+)')
_OF_DEVICES_AND_FILES = ("On screen", "The phone", "Simulated camera", "A newer game")
_OF_UNNAMED_LITERALS = ("capacity", "durability", "location", "opening", "all", "entry", "pair", "shells")


def marked() -> Iterator[Marked]:
    for place, terms in _by_place():
        for term in terms:
            if re.search("[a-zA-Z]{2}|^d[0-9]+$", term):
                yield Marked(Wording(str(term)), TERM, place)
    for key, game in GAMES.items():
        yield from (Marked(Wording(text), SAMPLE, f"core/{key}") for text in samples.texts_of(game))
    yield from (Marked(Wording(name), GIVEN, "core") for name in _given_names())
    for wording in shelf.wordings():
        yield Marked(wording, DATA, "core/free/systems")


def _given_names() -> Iterator[str]:
    yield GAMES["free"].keeper  # in a turn order
    yield from (zone.name for zone in GAMES["board"].state().zones.values())
    yield from (f"{name} {{number}}" for name in ("Living group", *GAMES["outbreak"].state().library.opponents))


def _by_place() -> Iterator[tuple[str, Iterable[str]]]:
    yield "core", (*COLOUR_NAMES, *BANDS, *Mark, *_OF_DEVICES_AND_FILES, *_OF_UNNAMED_LITERALS)
    yield "core/contract/weapons.py", _of_a_module(weapons)
    for key, game in GAMES.items():
        yield f"core/{key}", _of_the_game(game)
        for module in _modules(key):
            yield f"core/{key}", _of_a_module(module)
    yield "core/free/systems", shelf.terms()
    for colour in ("", *kinds.COLOURS):
        yield "core/free/kinds.py", [kinds.kind_of(kinds.kind_key(shape, colour)).name for shape in kinds.SHAPES]
    yield "core/text/problems.py", LABELS.values()
    for game in GAMES.values():
        yield "core/text/problems.py", _arguments(game)


def _of_the_game(game: Game[Any]) -> Iterator[str]:
    state = game.state()
    yield from (game.title, game.keeper, *game.marks)
    for kind in game.kinds.values():
        yield from (kind.name, kind.label, *kind.icons.values())
    for part, names in game.names(state).items():
        yield from (part, *names)
    if library := getattr(state, "library", None):
        for part, entries in library.parts.items():
            yield part
            yield from _names_in(entries)
    for field in type(state.rulings).model_fields.values():
        yield field.title
        yield from _names_in(field.default)
        yield from (value.replace("_", " ") for value in _choices(field.annotation))


def _modules(key: str) -> Iterator[ModuleType]:
    package = importlib.import_module(f"adrenatray.core.{key}")
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        yield importlib.import_module(found.name)


def _of_a_module(module: ModuleType) -> Iterator[str]:
    source = inspect.getsource(module)
    yield from map(_as_a_label, _OF_A_FORM.findall(source))
    for name, value in vars(module).items():
        is_its_own = re.search(rf"^(class )?{name}\b", source, re.MULTILINE)
        if not is_its_own or name in _NEVER_SHOWN or name.startswith("__"):
            continue
        if name in _SHOWN_LISTS:
            yield from map(_as_a_label, value)
        elif name.isupper():
            yield from _names_in(value)
        else:
            yield from _choices(value)


def _choices(kind: object) -> list[str]:
    if get_origin(kind) is Annotated:
        return _choices(get_args(kind)[0])
    if get_origin(kind) is Literal:
        return [value for value in get_args(kind) if isinstance(value, str)]
    return list(kind) if inspect.isclass(kind) and issubclass(kind, StrEnum) else []


def _names_in(value: object, field: str = "") -> Iterator[str]:
    if isinstance(value, str):
        is_a_name = re.match(r"[A-Z+].*[a-z]", value) and "\n" not in value
        if is_a_name or field in _SHOWN_FIELDS:
            yield value
    elif isinstance(value, Mapping):
        yield from _names_in([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _names_in(each)
    elif isinstance(value, BaseModel) or (is_dataclass(value) and not isinstance(value, type | Game | Message)):
        for name, each in vars(value).items():
            yield from _names_in(each, name)


def _arguments(game: Game[Any]) -> Iterator[str]:
    """A refusal names the one that is wrong. No page can get a yes or no wrong."""
    for command in game.commands.all.values():
        _, *arguments = inspect.signature(command.run).parameters.values()
        yield from (_as_a_label(each.name) for each in arguments if each.annotation is not bool)


def _as_a_label(field: str) -> str:
    return LABELS.get(field, field.replace("_", " "))
