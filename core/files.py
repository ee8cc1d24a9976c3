"""The TOML in which games keep their data, and in which people write their own."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import StringConstraints

from adrenatray.core.errors import BadInput

FileText = Annotated[str, StringConstraints(max_length=200_000)]


@cache
def built_in(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{name}.toml").read_text("utf-8"))


def parse(text: str, *, names_at: int | None = None) -> dict[str, Any]:
    """Keys are read in any letter case, except at depth `names_at`, where they are names."""
    try:
        return dict(_folded(tomllib.loads(text.removeprefix("\ufeff")), 0, names_at))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"That file is not valid TOML: {error}") from error


def _folded(value: Any, depth: int, names_at: int | None) -> Any:
    if isinstance(value, list):
        return [_folded(item, depth + 1, names_at) for item in value]
    if not isinstance(value, dict):
        return value
    keys = [key if depth == names_at else key.strip().lower().replace(" ", "_") for key in value]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise BadInput(f"That file gives {twice[:60]!r} twice")
    return {key: _folded(item, depth + 1, names_at) for key, item in zip(keys, value.values(), strict=True)}
