"""A campaign's files while it is open: its lock, its identity and its journal."""

import sqlite3
import uuid
from abc import ABC, abstractmethod
from pathlib import Path

from filelock import FileLock, Timeout

from adrenatray.app.games import GAMES
from adrenatray.app.storage import migrations
from adrenatray.app.storage.backups import DAMAGE, backups
from adrenatray.app.storage.journal import Damaged, Journal
from adrenatray.app.storage.pictures import Pictures
from adrenatray.app.storage.portraits import Portraits
from adrenatray.core.errors import BadInput

JOURNAL = "journal.sqlite"
_QUICKLY_READ = 5000  # events; a longer journal is read through when it is backed up


class StoredCampaign(ABC):
    name: str
    key: str  # which a rename leaves as it is

    def __init__(self, folder: Path, thorough: bool | None = None) -> None:
        """`thorough` reads all of the journal to find any damage. Unless told, it does if that is quick."""
        self.folder = folder
        self.pictures = Pictures(folder / "pictures")
        self._lock = FileLock(folder / "lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout as error:
            raise BadInput(f"The campaign {folder.name} is open in another Adrenatray: stop that one first") from error
        try:
            self._open(thorough)
        except BaseException:
            self._lock.release()
            raise

    def close(self) -> None:
        self.journal.close()
        self._lock.release()

    def keep_on_disk(self) -> None:
        """SQLite goes on writing to a file that has been deleted, and all of it is lost on closing."""
        if not self.journal.path.exists():
            raise FileNotFoundError(f"{self.journal.path} has been deleted")

    def rename(self, name: str, is_new: bool = False) -> None:
        """`is_new` is for a copy, which the phones of its original do not sit at."""
        self.key = uuid.uuid4().hex if is_new else self.key
        self.journal.set_facts(name=name, key=self.key)
        self.name = name

    def _open(self, thorough: bool | None) -> None:
        journal = None
        try:
            if not (self.folder / JOURNAL).exists():
                raise Damaged("its file is missing")
            journal = self.journal = Journal(self.folder / JOURNAL)
            if journal.events <= _QUICKLY_READ if thorough is None else thorough:
                journal.read_through()
            if journal.fact("game") not in GAMES:
                raise BadInput(f"The campaign {self.folder.name} is for a game that needs a newer Adrenatray")
            self.name = str(journal.fact("name"))
            self.key = str(journal.fact("key", self.name))
            self.game = GAMES[journal.fact("game")]
            migrations.bring_up_to_date(journal)
            self._load()
            self.portraits = Portraits(journal)
        except (sqlite3.Error, *DAMAGE) as error:
            if journal:
                journal.close()
            raise self._refusal(error) from error

    @abstractmethod
    def _load(self) -> None:
        """Takes the present table from the journal."""

    def _refusal(self, error: Exception) -> BadInput:
        if isinstance(error, BadInput) and not isinstance(error, Damaged):
            return error
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
            return BadInput(f"Cannot write to {self.folder} ({error}): the disk is full or read-only")
        saved = backups(self.folder)
        offer = f"add --restore-backup to go back to {saved[0].when}" if saved else "there is no backup"
        why = (
            (str(error).splitlines() or [""])[0][:80]
            if isinstance(error, Damaged | sqlite3.Error)
            else "part of it is unreadable"
        )
        return Damaged(f"The journal of {self.folder.name} is damaged ({why}) and was left as it is; {offer}")
