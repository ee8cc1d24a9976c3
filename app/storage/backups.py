"""A campaign's automatic backups, and the journals that restores have set aside.

Both are numbered, because a clock can be set back and a Pi has none.
"""

import filecmp
import re
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from adrenatray.app.storage.contents import DAMAGE, JOURNAL, read_contents
from adrenatray.app.storage.folders import write_whole
from adrenatray.app.storage.journal import Damaged, Journal, copy_journal
from adrenatray.core.text.message import Message, worded

_FOLDER = "backups"
_SET_ASIDE = "replaced-"
_NAME = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)-(?P<hour>\d\d)(?P<minute>\d\d)\d\d(\.n(?P<number>\d+))?")
_OF_A_RESTORE = ".restored"
_DAY = len("2026-01-31")
_LATEST_KEPT = 3
_DAYS_KEPT = 10  # the last backup of each
_one_at_a_time = threading.Lock()


class Backup(NamedTuple):
    number: int  # 0 for those that release 0.1 did not number
    path: Path
    day: str
    when: str

    @property
    def id(self) -> str:
        """Within its campaign."""
        return self.path.parent.name if self.path.name == JOURNAL else self.path.name

    @property
    def is_of_a_restore(self) -> bool:
        """Made just after one. It stands only until the next, so that trying backups pushes none of them out."""
        return self.path.stem.endswith(_OF_A_RESTORE)


class Summary(BaseModel):
    """What a backup holds. It is kept beside it, so that a list of backups opens none."""

    party: list[str]
    last_step: Message


def backups(folder: Path) -> list[Backup]:
    """Newest first."""
    paths = (folder / _FOLDER).glob("*.sqlite")
    return sorted((_backup(path, path.stem.removesuffix(_OF_A_RESTORE)) for path in paths), reverse=True)


def replaced_journals(folder: Path) -> list[Backup]:
    """Newest first."""
    paths = folder.glob(f"{_SET_ASIDE}*/{JOURNAL}")
    return sorted((_backup(path, path.parent.name.removeprefix(_SET_ASIDE)) for path in paths), reverse=True)


def summary_of(backup: Backup) -> Summary | None:
    """None if it cannot be read."""
    try:
        return Summary.model_validate_json(_summary_path(backup.path).read_bytes())
    except (OSError, ValidationError):
        found = read_contents(backup.path)
    return Summary(party=found.party, last_step=found.last_step) if found else None


def summarise(journal: Journal) -> Summary:
    found = read_contents(journal.path)
    if found is None:
        raise Damaged(worded("part of it is unreadable"))
    return Summary(party=found.party, last_step=found.last_step)


def back_up(journal: Path, is_just_restored: bool = False) -> None:
    """Unless the newest backup is the same. Nothing makes way for a copy until all of that copy has been read.

    May run on any thread.
    """
    folder = journal.parent / _FOLDER
    draft = folder / "draft"
    with _one_at_a_time:
        folder.mkdir(exist_ok=True)
        _remove(draft)
        try:
            summary = _copy_and_read(journal, draft)
            earlier = backups(journal.parent)
            if earlier and filecmp.cmp(draft, earlier[0].path, shallow=False):
                return
            target = folder / f"{_next_name(earlier)}{_OF_A_RESTORE if is_just_restored else ''}.sqlite"
            write_whole(_summary_path(target), summary.model_dump_json())
            draft.replace(target)
        finally:
            _remove(draft)
        for backup in earlier:
            if backup.is_of_a_restore:
                _discard(backup)
        if not is_just_restored:
            _thin_out(backups(journal.parent))


def is_whole(journal: Path) -> bool:
    """May run on any thread."""
    try:
        with closing(Journal(journal)) as opened:
            opened.read_through()
    except DAMAGE:
        return False
    return True


def set_aside(folder: Path, summary: Summary | None) -> None:
    """Moves whatever there is of the folder's journal out of the way, to where `replaced_journals` finds it."""
    parts = list(folder.glob(f"{JOURNAL}*"))
    if not parts:
        return
    aside = folder / f"{_SET_ASIDE}{_next_name(replaced_journals(folder))}"
    aside.mkdir(exist_ok=True)
    if summary:
        write_whole(_summary_path(aside / JOURNAL), summary.model_dump_json())
    for part in parts:
        part.rename(aside / part.name)


def _copy_and_read(journal: Path, draft: Path) -> Summary:
    try:
        copy_journal(journal, draft)
        with closing(Journal(draft)) as copy:
            copy.read_through()
            return summarise(copy)
    except sqlite3.OperationalError:  # the disk's fault, not the journal's
        raise
    except DAMAGE as error:
        raise Damaged(
            worded("The campaign's journal is damaged. Its backups are safe: go back to one on Campaigns")
        ) from error


def _thin_out(newest_first: list[Backup]) -> None:
    last_of_each_day: dict[str, Backup] = {}
    for backup in newest_first:
        last_of_each_day.setdefault(backup.day, backup)
    kept = [*newest_first[:_LATEST_KEPT], *list(last_of_each_day.values())[:_DAYS_KEPT]]
    for backup in newest_first:
        if backup not in kept:
            _discard(backup)


def _discard(backup: Backup) -> None:
    backup.path.unlink()
    _summary_path(backup.path).unlink(missing_ok=True)


def _next_name(earlier: list[Backup]) -> str:
    number = max((each.number for each in earlier), default=0) + 1
    return time.strftime(f"%Y-%m-%d-%H%M%S.n{number}")


def _backup(path: Path, name: str) -> Backup:
    named = _NAME.fullmatch(name)
    if named is None:
        return Backup(0, path, name, name[:_DAY] if path.name == JOURNAL else name)
    return Backup(int(named["number"] or 0), path, named["day"], f"{named['day']} {named['hour']}:{named['minute']}")


def _summary_path(journal: Path) -> Path:
    return journal.with_name(f"about-{journal.stem}.json")


def _remove(draft: Path) -> None:
    for part in draft.parent.glob(f"{draft.name}*"):
        part.unlink()
