"""The TOML in which games keep their data, and in which people write their own."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import StringConstraints

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import Message, Phrase, Phrases

FileText = Annotated[str, StringConstraints(max_length=200_000)]

_MOST_KEY_PARTS = 50  # tomllib's time grows with their square
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{_MOST_KEY_PARTS}}}", re.MULTILINE)
_PLACE = re.compile(r"at line (?P<line>\d+), column (?P<column>\d+)")
_CURLY_QUOTES = frozenset("“”„‘’‚«»")
_DASHES = frozenset("–—−")
_ODD_SPACES = frozenset("\u00a0\u202f\u2009\u200b\u3000")
_RICH_TEXT = "{\\rtf"


class Say(Phrases, subject="files"):
    deep_key = Phrase("That file has a key of more than {most} parts")
    not_toml = Phrase("That file is not valid TOML: {why}")
    deep_brackets = Phrase("its brackets are nested too deeply")
    long_number = Phrase("That file has a number that is far too long")
    curly_quotes = Phrase('line {line} has curly quotes, as word processors type them. Use straight ones, like "this"')
    long_dash = Phrase("line {line} has a long dash, as word processors type it. Use a plain minus, like -1")
    odd_space = Phrase("line {line} has a special space, as in text copied from a page. Type that space again")
    rich_text = Phrase("it was saved as rich text. Save it as plain text")
    given_twice = Phrase("That file gives {key!r} twice")


@cache
def built_in(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{name}.toml").read_text("utf-8"))


def parse(text: str, *, names_at: int | None = None) -> dict[str, Any]:
    """Keys are read in any letter case, except at depth `names_at`, where they are names."""
    text = text.removeprefix("\ufeff")
    if _DEEP_KEY.search(text):
        raise BadInput(Say.deep_key(most=_MOST_KEY_PARTS))
    try:
        return dict(_folded(tomllib.loads(text), 0, names_at))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(Say.not_toml(why=_word_processors_doing(text, error) or str(error))) from error
    except RecursionError as error:
        raise BadInput(Say.not_toml(why=Say.deep_brackets())) from error
    except BadInput:
        raise
    except ValueError as error:  # Python's own limit on the digits of a number
        raise BadInput(Say.long_number()) from error


def _word_processors_doing(text: str, error: tomllib.TOMLDecodeError) -> Message | None:
    """Before Python 3.14, only the error's words say where it is."""
    lines = text.rstrip().split("\n")
    place = _PLACE.search(str(error))
    number = min(int(place["line"]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    stumbled_on = line[int(place["column"]) - 1 :][:1] if place else ""
    is_left_open = line.count('"') % 2 == 1
    if stumbled_on in _CURLY_QUOTES or (is_left_open and _CURLY_QUOTES.intersection(line)):
        return Say.curly_quotes(line=number)
    if stumbled_on in _DASHES:
        return Say.long_dash(line=number)
    if stumbled_on in _ODD_SPACES:
        return Say.odd_space(line=number)
    if text.startswith(_RICH_TEXT):
        return Say.rich_text()
    return None


def _folded(value: Any, depth: int, names_at: int | None) -> Any:
    if isinstance(value, list):
        return [_folded(item, depth + 1, names_at) for item in value]
    if not isinstance(value, dict):
        return value
    folded = {}
    for written, item in value.items():
        key = written if depth == names_at else _folded_key(written)
        if key in folded:
            raise BadInput(Say.given_twice(key=key[:60]))
        folded[key] = _folded(item, depth + 1, names_at)
    return folded


def _folded_key(written: str) -> str:
    """Spaces become underscores only where that makes a field's name, so "free/yellow d6" keeps its own."""
    key = written.strip().lower()
    field = key.replace(" ", "_")
    return field if field.isidentifier() else key
