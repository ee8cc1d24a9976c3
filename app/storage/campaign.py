"""One open campaign: the only writer of its journal."""

import sqlite3
import time
import uuid
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from adrenatray.app.games import GAMES
from adrenatray.app.storage import migrations
from adrenatray.app.storage.backups import DAMAGE, backups
from adrenatray.app.storage.journal import Damaged, Journal
from adrenatray.app.storage.pictures import Pictures
from adrenatray.app.storage.portraits import Portraits
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import Step

JOURNAL = "journal.sqlite"
_QUICKLY_READ = 5000  # events; a longer journal is read through when it is backed up


class Campaign:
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

    def submit(self, once: str, command: str, args: Mapping[str, Any]) -> Event | None:
        """None if nothing changed. A command whose `once` is known has been carried out already."""
        if self.journal.has(once):
            return None
        with closing(self.journal.past_events()) as past:
            event = engine.execute(self.game, self.journal.state, command, args, past)
        self.journal.record(once, command, event, time.time())
        if not (event.changes or event.name):
            return None
        self._load()
        return event

    def undo(self, once: str, back_to: int | None = None, step: int | None = None) -> None:
        """With `step`, only if that is the last one."""
        if self.journal.has(once):
            return
        if step is not None and [last.id for last in self.journal.steps(1)] != [step]:
            raise NotAllowed("That is no longer the last step: look at what Undo now names")
        self.journal.undo(once, time.time(), back_to)
        self._load()

    def redo(self, once: str) -> None:
        if not self.journal.has(once):
            self.journal.redo(once, time.time())
            self._load()

    def past_rolls(self) -> list[Step]:
        """Oldest first. May run on any thread."""
        with closing(Journal(self.journal.path)) as journal:
            return [step for step in journal.history() if step.rolls or step.voided]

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

    def _load(self) -> None:
        self.table = self.game.load(self.journal.state)
        self.gauges = {who: gauge for who, gauge in self.game.gauges(self.table.state).items() if gauge.played}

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
