"""Commands that add to a campaign's own weapons, enemies and tables."""

from typing import Any, Literal

from adrenatray.core.chronicles.library import Library
from adrenatray.core.chronicles.state.campaign import Scene
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.commands import Commands
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name

commands = Commands()


@commands("gm")
def import_library(play: Scene, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm")
def define(play: Scene, part: Literal["weapons", "enemies"], name: Name, entry: dict[str, Any]) -> None:
    _extend(play, Library.model_validate({part: {name: entry}}))


def _extend(play: Scene, library: Library) -> None:
    for archetype in library.archetypes.values():
        archetype.skills = [skills.known(name) for name in archetype.skills]
    play.add_own_data(library)
