"""What each game's templates, in the folder of the same name, may ask of its rules."""

from types import SimpleNamespace

from adrenatray.core import bands
from adrenatray.core.board import state as board
from adrenatray.core.chronicles import (
    fight_commands,
    fights,
    gear,
    horde,
    levels,
    library,
    party,
    recovery,
    sheets,
    shelter,
    skills,
    turns,
)
from adrenatray.core.outbreak import arithmetic, cast, rounds, world
from adrenatray.core.outbreak import state as outbreak

RULES = {
    "chronicles": SimpleNamespace(
        bands=bands,
        fights=fights,
        gear=gear,
        horde=horde,
        levels=levels,
        library=library,
        moves=fight_commands.moves,
        party=party,
        recovery=recovery,
        sheets=sheets,
        shelter=shelter,
        skills=skills,
        turns=turns,
    ),
    "outbreak": SimpleNamespace(
        arithmetic=arithmetic, cast=cast, rounds=rounds, world=world, attributes=outbreak.ATTRIBUTES
    ),
    "board": SimpleNamespace(bands=bands, zombies=board.ZOMBIES, items=board.ITEMS, skills=board.SKILLS),
}
