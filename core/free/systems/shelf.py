"""Reads systems from their files."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from adrenatray.core.files import parse
from adrenatray.core.free.systems import checks, texts
from adrenatray.core.free.systems.schema import System
from adrenatray.core.text.catalogue import Wording

BUILT_IN = {  # by key, which is stored and is the name of its file
    "dnd5e": "D&D 5e",
    "pathfinder2e": "Pathfinder 2e",
    "year-zero": "Year Zero",
    "year-zero-stress": "Year Zero with stress dice",
    "cthulhu": "Call of Cthulhu",
    "warhammer40k": "Warhammer 40,000",
    "blades": "Blades in the Dark",
    "apocalypse": "Powered by the Apocalypse",
    "fate": "Fate",
    "savage-worlds": "Savage Worlds",
}
_LONGEST = 20_000


@cache
def built_in_text(key: str) -> str:
    return files(__package__).joinpath(f"{key}.toml").read_text("utf-8")


@lru_cache(maxsize=64)
def read(text: str) -> System:
    system = System.model_validate(parse(text))
    checks.check(system)
    return system


def terms() -> list[str]:
    """The names in the built-in systems, for translators."""
    return sorted({name for key in BUILT_IN for name in texts.terms_of(read(built_in_text(key)))})


def wordings() -> list[Wording]:
    """And their sentences."""
    return sorted({wording for key in BUILT_IN for wording in texts.wordings_of(read(built_in_text(key)))})


def _readable(text: str) -> str:
    read(text)
    return text


FileOfASystem = Annotated[str, StringConstraints(max_length=_LONGEST)]
SystemText = Annotated[FileOfASystem, AfterValidator(_readable)]
