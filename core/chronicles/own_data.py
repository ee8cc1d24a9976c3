"""Commands that add to a campaign's own weapons, enemies and tables."""

from typing import Any, Literal

from adrenatray.core import catalogue
from adrenatray.core.chronicles import skills
from adrenatray.core.chronicles.library import Library
from adrenatray.core.files import FileText, parse
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, named

commands = Commands()


@commands("gm")
def import_library(play: Play, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm")
def define(play: Play, part: Literal["weapons", "enemies"], name: Name, entry: dict[str, Any]) -> None:
    _extend(play, Library.model_validate({part: {name: entry}}))


def _extend(play: Play, library: Library) -> None:
    for archetype in library.archetypes.values():
        archetype.skills = [named(name, skills.SKILLS, "Skill") for name in archetype.skills]
    catalogue.extend(play, library)
