"""The TOML in which games keep their data, and in which people write their own."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import StringConstraints

from adrenatray.core.errors import BadInput

FileText = Annotated[str, StringConstraints(max_length=200_000)]

_MOST_KEY_PARTS = 50  # tomllib's time grows with their square
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{_MOST_KEY_PARTS}}}", re.MULTILINE)
_PLACE = re.compile(r"at line (?P<line>\d+), column (?P<column>\d+)")
_CURLY_QUOTES = frozenset("“”„‘’‚«»")
_DASHES = frozenset("–—−")
_ODD_SPACES = frozenset("\u00a0\u202f\u2009\u200b\u3000")
_RICH_TEXT = "{\\rtf"


@cache
def built_in(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{name}.toml").read_text("utf-8"))


def parse(text: str, *, names_at: int | None = None) -> dict[str, Any]:
    """Keys are read in any letter case, except at depth `names_at`, where they are names."""
    text = text.removeprefix("\ufeff")
    if _DEEP_KEY.search(text):
        raise BadInput(f"That file has a key of more than {_MOST_KEY_PARTS} parts")
    try:
        return dict(_folded(tomllib.loads(text), 0, names_at))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"That file is not valid TOML: {_word_processors_doing(text, error) or error}") from error
    except RecursionError as error:
        raise BadInput("That file is not valid TOML: its brackets are nested too deeply") from error
    except BadInput:
        raise
    except ValueError as error:  # Python's own limit on the digits of a number
        raise BadInput("That file has a number that is far too long") from error


def _word_processors_doing(text: str, error: tomllib.TOMLDecodeError) -> str | None:
    """Before Python 3.14, only the error's words say where it is."""
    lines = text.rstrip().split("\n")
    place = _PLACE.search(str(error))
    number = min(int(place["line"]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    stumbled_on = line[int(place["column"]) - 1 :][:1] if place else ""
    is_left_open = line.count('"') % 2 == 1
    if stumbled_on in _CURLY_QUOTES or (is_left_open and _CURLY_QUOTES.intersection(line)):
        return f'line {number} has curly quotes, as word processors type them. Use straight ones, like "this"'
    if stumbled_on in _DASHES:
        return f"line {number} has a long dash, as word processors type it. Use a plain minus, like -1"
    if stumbled_on in _ODD_SPACES:
        return f"line {number} has a special space, as in text copied from a page. Type that space again"
    if text.startswith(_RICH_TEXT):
        return "it was saved as rich text. Save it as plain text"
    return None


def _folded(value: Any, depth: int, names_at: int | None) -> Any:
    if isinstance(value, list):
        return [_folded(item, depth + 1, names_at) for item in value]
    if not isinstance(value, dict):
        return value
    folded = {}
    for written, item in value.items():
        key = written if depth == names_at else written.strip().lower().replace(" ", "_")
        if key in folded:
            raise BadInput(f"That file gives {key[:60]!r} twice")
        folded[key] = _folded(item, depth + 1, names_at)
    return folded
