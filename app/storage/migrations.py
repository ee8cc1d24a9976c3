"""Brings a journal of an older format up to date, one format at a time.

A migration says only how one stored table becomes the next format's. The undo history follows from that: every past
state is rebuilt and upgraded, and the differences between them are taken afresh.
"""

import zlib
from collections.abc import Callable
from functools import partial
from itertools import count

from adrenatray.app.storage import format_2
from adrenatray.app.storage.journal import FORMAT, Damaged, Journal, copy_journal
from adrenatray.core.state.changes import Json

Upgrade = Callable[[str, Json], Json]  # of a game's key and a table, which it must leave as it is
UPGRADES: dict[int, Upgrade] = {2: format_2.upgrade}  # both by the format they lead to
_SCHEMAS = {2: format_2.SCHEMA}
BACKUPS = "upgrades"


def bring_up_to_date(journal: Journal) -> None:
    game = journal.fact("game")
    for number in range(journal.format + 1, FORMAT + 1):
        _back_up(journal)
        try:
            journal.rewrite(number, _SCHEMAS[number], partial(UPGRADES[number], game))
        except (LookupError, TypeError, AttributeError, zlib.error) as error:
            raise Damaged(f"its history cannot be upgraded to format {number}") from error


def _back_up(journal: Journal) -> None:
    """Apart from the automatic backups, so that it never makes way for them."""
    folder = journal.path.parent / BACKUPS
    folder.mkdir(exist_ok=True)
    draft = folder / "draft"
    draft.unlink(missing_ok=True)
    copy_journal(journal.path, draft)
    names = (f"format-{journal.format}" + (f"-{number}" if number > 1 else "") for number in count(1))
    draft.replace(next(path for name in names if not (path := folder / f"{name}.sqlite").exists()))
