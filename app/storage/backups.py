"""A campaign's automatic backups. They are numbered, because a clock can be set back and a Pi has none."""

import re
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from adrenatray.app.storage.journal import Damaged, Journal, copy_journal

_FOLDER = "backups"
_NAME = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)-(?P<hour>\d\d)(?P<minute>\d\d)\d\d(\.n(?P<number>\d+))?")
_LATEST_KEPT = 3
_DAYS_KEPT = 10  # the last backup of each
DAMAGE = (sqlite3.DatabaseError, ValueError, LookupError, TypeError, AttributeError, zlib.error)


class Backup(NamedTuple):
    number: int  # 0 for those of release 0.1
    path: Path
    day: str
    when: str


def backups(folder: Path) -> list[Backup]:
    """Newest first."""
    return sorted(map(_backup, (folder / _FOLDER).glob("*.sqlite")), reverse=True)


def back_up(journal: Path) -> None:
    """May run on any thread. Nothing makes way for a copy until all of that copy has been read."""
    folder = journal.parent / _FOLDER
    folder.mkdir(exist_ok=True)
    draft = folder / "draft"
    _remove(draft)
    try:
        copy_journal(journal, draft)
        with closing(Journal(draft)) as copy:
            copy.read_through()
    except sqlite3.OperationalError:  # the disk's fault, not the journal's
        _remove(draft)
        raise
    except DAMAGE as error:
        _remove(draft)
        raise Damaged("The campaign's journal is damaged. Its backups are safe: go back to one on Campaigns") from error
    number = max((each.number for each in backups(journal.parent)), default=0) + 1
    draft.replace(folder / time.strftime(f"%Y-%m-%d-%H%M%S.n{number}.sqlite"))
    _thin_out(backups(journal.parent))


def _thin_out(newest_first: list[Backup]) -> None:
    last_of_each_day: dict[str, Backup] = {}
    for backup in newest_first:
        last_of_each_day.setdefault(backup.day, backup)
    kept = [*newest_first[:_LATEST_KEPT], *list(last_of_each_day.values())[:_DAYS_KEPT]]
    for backup in newest_first:
        if backup not in kept:
            backup.path.unlink()


def _backup(path: Path) -> Backup:
    named = _NAME.fullmatch(path.stem)
    if named is None:
        return Backup(0, path, path.stem, path.stem)
    return Backup(int(named["number"] or 0), path, named["day"], f"{named['day']} {named['hour']}:{named['minute']}")


def _remove(draft: Path) -> None:
    for part in draft.parent.glob(f"{draft.name}*"):
        part.unlink()
