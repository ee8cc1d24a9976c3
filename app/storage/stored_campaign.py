"""A campaign's files while it is open: its lock, its identity and its journal."""

import sqlite3
import uuid
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from adrenatray.app.games import GAMES
from adrenatray.app.storage import migrations
from adrenatray.app.storage.album import AlbumPictures
from adrenatray.app.storage.backups import set_aside
from adrenatray.app.storage.contents import DAMAGE, JOURNAL
from adrenatray.app.storage.diaries import Diaries
from adrenatray.app.storage.failures import Failure, failure_of
from adrenatray.app.storage.journal import Damaged, Journal
from adrenatray.app.storage.label import Label, place_of, write_label
from adrenatray.app.storage.own_names import OwnNames
from adrenatray.app.storage.pictures import Pictures
from adrenatray.app.storage.portraits import Portraits
from adrenatray.core.errors import BadInput
from adrenatray.core.text.catalogue import VERBATIM
from adrenatray.core.text.message import Words, worded

_QUICKLY_READ = 5000  # events; a longer journal is read through when it is backed up
_LOG = f"{JOURNAL}-wal"
_REWRITTEN = "rewritten.draft"
_LONGEST_CAUSE = 80


class StoredCampaign(ABC):
    name: str
    key: str  # its identity, which no rename or restore changes
    journal: Journal
    _files: dict[str, int]  # that the journal has open

    def __init__(self, folder: Path, thorough: bool | None = None) -> None:
        """`thorough` reads all of the journal to find any damage. Unless told, it does if that is quick."""
        self.folder = folder
        self.pictures = Pictures(folder / "pictures")
        self.times_rewritten = 0
        self.is_closed = False
        self._is_labelled = False
        self._lock = lock(folder)
        try:
            self._open(thorough)
        except BaseException:
            self._lock.release()
            raise

    def close(self) -> None:
        if self.is_closed:
            return
        with suppress(OSError, sqlite3.Error):  # a full disk or a damaged journal must not keep it open
            self.keep_on_disk()
            if self._is_labelled:
                self.label()
        self.is_closed = True
        self.journal.close()
        self._lock.release()

    def rename(self, name: str, is_new: bool = False) -> None:
        """`is_new` is for a copy, which the phones of its original do not sit at."""
        key = uuid.uuid4().hex if is_new else self.key
        self.keep_on_disk()
        self.journal.set_facts(name=name, key=key)
        self.name = name
        self.key = key
        if self._is_labelled:
            self.label()

    def label(self) -> None:
        """Says that this folder is this campaign's own, now and from now on."""
        self._is_labelled = True
        label = Label(
            key=self.key,
            name=self.name,
            place=place_of(self.folder),
            highest_id=self.journal.highest_id,
            feed_end=self.journal.feed.end,
        )
        write_label(self.folder, label)

    def keep_on_disk(self) -> None:
        """Writes the journal again if it has been deleted or moved, since SQLite would go on with the lost file."""
        if self._files == _files_in(self.folder):
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / _REWRITTEN
        draft.unlink(missing_ok=True)
        self.journal.copy_to(draft)
        self.journal.close()
        self._replace_with(draft)
        self.journal = Journal(self.folder / JOURNAL)
        self.journal.fact("key")  # SQLite makes its log at the first read
        self._files = _files_in(self.folder)
        self.times_rewritten += 1
        self._lock.release()
        self._lock = lock(self.folder)
        if self._is_labelled:
            self.label()

    @abstractmethod
    def _load(self) -> None:
        """Takes the present table from the journal."""

    def _replace_with(self, draft: Path) -> None:
        is_a_stranger = _files_in(self.folder).get(JOURNAL) not in (None, self._files[JOURNAL])
        for ours in (_LOG, f"{JOURNAL}-shm"):
            (self.folder / ours).unlink(missing_ok=True)
        if is_a_stranger:
            set_aside(self.folder, None)
        draft.replace(self.folder / JOURNAL)

    def _open(self, thorough: bool | None) -> None:
        journal = None
        try:
            if not (self.folder / JOURNAL).exists():
                raise Damaged(worded("its file is missing"))
            journal = self.journal = Journal(self.folder / JOURNAL)
            if thorough is None:
                thorough = journal.events <= _QUICKLY_READ
            if thorough:
                journal.read_through()
            if journal.fact("game") not in GAMES:
                raise BadInput(
                    worded("The campaign {name} is for a game that needs a newer Adrenatray", name=self.folder.name)
                )
            self.name = str(journal.fact("name"))
            self.key = str(journal.fact("key", self.name))
            self.game = GAMES[journal.fact("game")]
            migrations.bring_up_to_date(journal)
            self._load()
            self._files = _files_in(self.folder)
            self.portraits = Portraits(self._writable_journal)
            self.album = AlbumPictures(self._writable_journal)
            self.own_names = OwnNames(journal, self._writable_journal)
            self.diaries = Diaries(self._writable_journal)
        except (sqlite3.Error, *DAMAGE) as error:
            if journal:
                journal.close()
            raise self._refusal(error) from error

    def _writable_journal(self) -> Journal:
        self.keep_on_disk()
        return self.journal

    def _refusal(self, error: Exception) -> BadInput:
        if isinstance(error, BadInput) and not isinstance(error, Damaged):
            return error
        if failure_of(error) is Failure.IN_USE:
            return BadInput(
                worded("Another program is using the journal of {name}: close that one first", name=self.folder.name)
            )
        if failure_of(error) is Failure.DISK:
            return BadInput(
                worded(
                    "Cannot write to {folder} ({error}): the disk is full or read-only",
                    folder=str(self.folder),
                    error=str(error),
                )
            )
        why: Words = worded("part of it is unreadable")
        if isinstance(error, Damaged) and error.reason.key != VERBATIM:
            why = error.reason
        elif isinstance(error, Damaged | sqlite3.Error):
            why = str(error).partition("\n")[0][:_LONGEST_CAUSE]
        return Damaged(
            worded("The journal of {name} is damaged ({why}) and was left as it is", name=self.folder.name, why=why)
        )


def lock(folder: Path) -> FileLock:
    """Acquired."""
    held = FileLock(folder / "lock", thread_local=False)
    try:
        held.acquire(timeout=0)
    except Timeout as error:
        raise BadInput(
            worded("The campaign {name} is open in another Adrenatray: stop that one first", name=folder.name)
        ) from error
    return held


def _files_in(folder: Path) -> dict[str, int]:
    """The file system's own number for each part of the journal. It is never reused while that file is open."""
    numbers = {}
    for name in (JOURNAL, _LOG):
        with suppress(FileNotFoundError):
            numbers[name] = (folder / name).stat().st_ino
    return numbers
