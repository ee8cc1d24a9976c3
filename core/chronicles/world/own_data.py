"""Commands that keep a campaign's own weapons, enemies and tables."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core.chronicles.actions.tables import TableRoll
from adrenatray.core.chronicles.library import Library
from adrenatray.core.chronicles.state.campaign import ChroniclesPlay
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.world.words import Say
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.files import FileText, parse
from adrenatray.core.model import Name, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.tray import moving_on

commands = Commands()
_LONGEST_TABLE = 5000  # letters
_D6_ROWS = 6
_NUMBERED_ROW = re.compile(r"(?P<roll>[0-9]{1,2})(\s*[-–]\s*[0-9]{1,2})?[\s.:)=]+(?P<text>.+)")


@commands("gm", activity=Activity.PREPARING)
def import_library(play: ChroniclesPlay, text: FileText) -> None:
    _extend(play, Library.model_validate(parse(text, names_at=1)))


@commands("gm", activity=Activity.PREPARING)
def define(
    play: ChroniclesPlay, part: Literal["weapons", "enemies", "tools"], name: Name, entry: dict[str, Any]
) -> None:
    _extend(play, Library.model_validate({part: {name: entry}}))


@commands("gm", activity=Activity.PREPARING)
def define_table(play: ChroniclesPlay, name: Name, rows: Annotated[str, Field(max_length=_LONGEST_TABLE)]) -> None:
    """A row a line, each after its lowest roll. Up to six may go without."""
    lines = [line.strip() for line in rows.splitlines() if line.strip()]
    numbered = [found for line in lines if (found := _NUMBERED_ROW.fullmatch(line))]
    if lines and len(numbered) == len(lines):
        table = {int(row["roll"]): row["text"] for row in numbered}
    elif len(lines) == _D6_ROWS:
        table = dict(enumerate(lines, 1))
    else:
        raise BadInput(Say.give_six_rows())
    if len(table) < len(lines):
        raise BadInput(Say.two_rows_start_with_same_roll())
    _extend(play, Library.model_validate({"tables": {name: table}}))


@commands("gm", activity=Activity.PREPARING)
def undefine(play: ChroniclesPlay, part: str, name: Name) -> None:
    """A built-in entry that it replaced comes back."""
    state = play.state
    moving_on.finish_thrown(play)
    name = play.remove_own_data(part, name)
    library = state.library
    if state.fight:
        for key, group in list(state.fight.horde.items()):
            if spelled(group.enemy, library.enemies) in library.enemies:
                continue
            if group.count:
                raise NotAllowed(Say.is_in_fight_end_that_first(name=name))
            del state.fight.horde[key]
    for roll in play.table.unfinished:
        if isinstance(roll.detail, TableRoll) and spelled(roll.detail.table, library.tables) not in library.tables:
            raise NotAllowed(Say.is_being_rolled(name=name))


def _extend(play: ChroniclesPlay, library: Library) -> None:
    for archetype in library.archetypes.values():
        archetype.skills = [skills.known(name) for name in archetype.skills]
    moving_on.finish_thrown(play)
    play.add_own_data(library)
