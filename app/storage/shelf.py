"""All the campaigns in a data folder: making, finding, renaming, deleting and restoring them."""

import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from adrenatray.app.games import GAMES
from adrenatray.app.storage import exchange
from adrenatray.app.storage.backups import backups
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.catalogue import Listing, listing, listings
from adrenatray.app.storage.folders import file_name, same_name
from adrenatray.app.storage.journal import Damaged, Journal
from adrenatray.app.storage.stored_campaign import JOURNAL
from adrenatray.core.errors import BadInput
from adrenatray.core.history import engine
from adrenatray.core.model import Name, look_up

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_LONGEST_STEM = 54  # of a name that must leave room for a number
_WORKBENCH = ".new-"
_ABANDONED_S = 3600


class Shelf:
    """A campaign is known by its name, or by its folder's, which stays as it was when the campaign is renamed."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._folder = data / "campaigns"
        self._deleted = data / "deleted"

    def campaigns(self) -> list[Listing]:
        return listings(self._folder)

    def deleted(self) -> list[Listing]:
        return listings(self._deleted)

    def has(self, name: str) -> bool:
        return self._find(name, self.campaigns()) is not None

    def folder_of(self, name: str) -> Path:
        folder = self._find(name, self.campaigns())
        if folder is None:
            raise BadInput(f"There is no campaign called {name[:60]!r}")
        return folder

    def open(self, name: str) -> Campaign:
        campaign = Campaign(self.folder_of(name))
        twins = [each for each in self.campaigns() if same_name(each.name, campaign.name)]
        if len(twins) > 1 and campaign.folder != self._find(campaign.name, twins):  # its folder was copied
            campaign.rename(self.free_name(campaign.name), is_new=True)
        return campaign

    def create(self, name: str, game_key: str) -> Path:
        game = look_up(game_key, GAMES, "game")
        name = self.checked_name(name)
        with self._workbench() as bench:
            facts = {"name": name, "key": uuid.uuid4().hex, "game": game.key, "state": engine.new_table(game)}
            Journal(Path(bench, JOURNAL), facts).close()
            return Path(bench).rename(_free_folder(self._folder, file_name(name)))

    def checked_name(self, name: str, of: Path | None = None) -> str:
        """For a new campaign, or for the one in the folder `of`."""
        file_name(name)
        name = _NAME.validate_python(name)
        if any(same_name(each.name, name) and each.folder != of for each in self.campaigns()):
            raise BadInput(f"There is already a campaign called {name!r}")
        return name

    def free_name(self, name: str) -> str:
        taken = [each.name for each in self.campaigns()]
        names = (f"{name[:_LONGEST_STEM]} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if not any(same_name(each, other) for other in taken))

    def delete(self, name: str) -> None:
        """It is only moved, to where `bring_back` finds it."""
        folder = self.folder_of(name)
        with _alone_with(folder):
            self._deleted.mkdir(exist_ok=True)
        folder.rename(_free_folder(self._deleted, folder.name))

    def bring_back(self, name: str) -> None:
        folder = self._find(name, self.deleted())
        if folder is None:
            raise BadInput(f"No deleted campaign is called {name[:60]!r}")
        was = listing(folder)
        if was.game and self.free_name(was.name) != was.name:
            with closing(Campaign(folder)) as campaign:
                campaign.rename(self.free_name(was.name))
        folder.rename(_free_folder(self._folder, folder.name))

    def restore(self, name: str, backup: str | None = None) -> None:
        """From the backup of that file name, or else the newest that opens. What it replaces is kept beside it."""
        folder = self.folder_of(name)
        saved = [each.path for each in backups(folder) if backup in (None, each.path.name)]
        if not saved:
            raise BadInput(
                f"The campaign {name!r} has no such backup" if backup else f"The campaign {name!r} has no backup"
            )
        with _alone_with(folder), self._workbench() as bench:
            whole = next((copy for path in saved if (copy := _whole_copy(path, Path(bench)))), None)
            if whole is None:
                raise BadInput(
                    "That backup is damaged too: try an earlier one" if backup else "Every backup is damaged too"
                )
            aside = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=folder))
            for part in folder.glob(f"{JOURNAL}*"):
                part.rename(aside / part.name)
            whole.rename(folder / JOURNAL)

    def export(self, campaign: Campaign, target: Path) -> None:
        exchange.pack(campaign, target)

    def adopt(self, exported: Path) -> str:
        """Import an exported campaign under a free name, which is returned."""
        with self._workbench() as bench:
            with closing(exchange.unpack(exported, Path(bench))) as campaign:
                name = self.free_name(campaign.name)
                campaign.rename(name, is_new=True)
                campaign.journal.set_facts(**{"dials": {}, "smart dice": {}})
            Path(bench).rename(_free_folder(self._folder, file_name(name)))
        return name

    def clear_leftovers(self) -> None:
        """Of a crash. A workbench that is still fresh may be another Adrenatray's."""
        for path in (*self._data.glob(f"{_WORKBENCH}*"), *self._data.glob("*.draft"), *self._data.glob("dice/*.draft")):
            if abs(time.time() - path.stat().st_mtime) < _ABANDONED_S:
                continue
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)

    def _find(self, name: str, among: list[Listing]) -> Path | None:
        by_folder = [each for each in among if each.folder.name == name]
        by_name = [each for each in among if same_name(each.name, name)]
        by_name.sort(key=lambda each: (each.folder.name != file_name(each.name), len(each.folder.name)))
        unreadable = [each for each in among if not each.game and same_name(each.folder.name, name)]
        return next((each.folder for each in (*by_folder, *by_name, *unreadable)), None)

    def _workbench(self) -> tempfile.TemporaryDirectory[str]:
        """A campaign is put together here, and appears on the shelf whole or not at all."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(dir=self._data, prefix=_WORKBENCH)


def _free_folder(parent: Path, name: str) -> Path:
    paths = (parent / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def _alone_with(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / "lock", timeout=0):
            yield
    except Timeout as error:
        raise BadInput(f"The campaign {folder.name} is open in another Adrenatray: stop that one first") from error


def _whole_copy(backup: Path, bench: Path) -> Path | None:
    trial = Path(tempfile.mkdtemp(dir=bench))
    shutil.copy(backup, trial / JOURNAL)
    try:
        Campaign(trial, thorough=True).close()
    except Damaged:
        return None
    return Path(shutil.copy(backup, trial / "whole"))
