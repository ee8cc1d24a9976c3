"""All the campaigns in a data folder: making, finding, renaming, deleting and restoring them."""

import shutil
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter

from adrenatray.app.games import GAMES
from adrenatray.app.storage import exchange
from adrenatray.app.storage.backups import back_up
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.contents import JOURNAL
from adrenatray.app.storage.folders import file_name, plain_name, same_name
from adrenatray.app.storage.journal import Damaged, Journal
from adrenatray.app.storage.label import place_of, read_label, write_label
from adrenatray.app.storage.listing import Listing, find, id_of, listings
from adrenatray.app.storage.restoring import Restoration
from adrenatray.app.storage.stored_campaign import lock
from adrenatray.core.errors import BadInput
from adrenatray.core.history import engine
from adrenatray.core.model import Name, free_name, look_up
from adrenatray.core.text.message import worded

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_WORKBENCH = ".new-"
_ABANDONED_S = 3600


class Shelf:
    """Wherever a campaign is `wanted`, its id, its name or its folder's name will do."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self.folder = data / "campaigns"
        self._deleted = data / "deleted"

    def campaigns(self) -> list[Listing]:
        return self._listed_in(self.folder)

    def deleted(self) -> list[Listing]:
        return self._listed_in(self._deleted)

    def has(self, wanted: str) -> bool:
        return find(wanted, self.campaigns()) is not None

    def listing(self, wanted: str) -> Listing:
        found = find(wanted, self.campaigns())
        if found is None:
            raise BadInput(worded("There is no campaign called {wanted}", wanted=repr(wanted[:60])))
        return found

    def open(self, wanted: str, thorough: bool | None = None) -> Campaign:
        """One whose folder was copied, or brought from elsewhere, is first told apart from the others."""
        listed = self.listing(wanted)
        namesakes = [each for each in self.campaigns() if same_name(each.name, listed.name)]
        must_give_way = len(namesakes) > 1 and find(listed.name, namesakes) != listed
        name = self.free_name(listed.name) if must_give_way else listed.name
        campaign = Campaign(listed.folder, thorough)
        try:
            if must_give_way or listed.is_copy:
                campaign.rename(name, is_new=listed.is_copy)
            with suppress(OSError):  # a campaign on a full disk can still be looked at
                campaign.label()
        except BaseException:
            campaign.close()
            raise
        return campaign

    def create(self, name: str, game_key: str, simple: bool = False) -> str:
        """Returns its id."""
        game = look_up(game_key, GAMES, "game")
        name = self.checked_name(name)
        key = uuid.uuid4().hex
        with self._workbench() as bench:
            facts = {"name": name, "key": key, "game": game.key, "state": engine.new_table(game, simple)}
            Journal(Path(bench, JOURNAL), facts).close()
            Path(bench).rename(_free_folder(self.folder, file_name(name)))
        return id_of(key)

    def checked_name(self, name: str, of: Path | None = None) -> str:
        """For a new campaign, or for the one in the folder `of`."""
        file_name(name)
        name = _NAME.validate_python(name)
        if any(same_name(each.name, name) and each.folder != of for each in self.campaigns()):
            raise BadInput(worded("There is already a campaign called {name}", name=repr(name)))
        return name

    def free_name(self, name: str) -> str:
        taken = [each.name for each in self.campaigns()]
        return free_name(name, taken, may_be_bare=True, fold=plain_name)

    def delete(self, wanted: str) -> None:
        """It is only moved, to where `bring_back` finds it."""
        listed = self.listing(wanted)
        lock(listed.folder).release()
        self._deleted.mkdir(exist_ok=True)
        _move(listed, self._deleted)

    def bring_back(self, wanted: str) -> None:
        listed = find(wanted, self.deleted())
        if listed is None:
            raise BadInput(worded("No deleted campaign is called {wanted}", wanted=repr(wanted[:60])))
        name = self.free_name(listed.name)
        if name != listed.name:
            with suppress(Damaged), closing(Campaign(listed.folder)) as campaign:
                campaign.rename(name, is_new=listed.is_copy)
                campaign.label()
        self.folder.mkdir(exist_ok=True)
        _move(listed, self.folder)

    def restore(
        self,
        wanted: str,
        backup: str | None = None,
        or_earlier: bool = False,
        close: Callable[[], None] = lambda: None,
    ) -> None:
        """From the backup with that id, or else the newest that opens. What it replaces is set aside.

        `close` is for a campaign that is open, and is called only once the backup has proved whole.
        """
        listed = self.listing(wanted)
        with self._workbench() as bench:
            restoration = Restoration(listed, Path(bench), backup, or_earlier)
            close()
            held = lock(listed.folder)
            try:
                restoration.put_in_place()
            finally:
                held.release()

    def adopt(self, exported: Path) -> str:
        """Imports an exported campaign as a new one, under a free name. Returns its id."""
        with self._workbench() as bench:
            with closing(exchange.unpack(exported, Path(bench))) as campaign:
                campaign.rename(self.free_name(campaign.name), is_new=True)
                campaign.journal.set_facts(**{"dials": {}, "smart dice": {}})
            back_up(Path(bench, JOURNAL))
            Path(bench).rename(_free_folder(self.folder, file_name(campaign.name)))
        return id_of(campaign.key)

    def clear_leftovers(self) -> None:
        """Of a crash. A workbench that is still fresh may be another Adrenatray's."""
        for path in (*self._data.glob(f"{_WORKBENCH}*"), *self._data.glob("*.draft"), *self._data.glob("dice/*.draft")):
            if abs(time.time() - path.stat().st_mtime) < _ABANDONED_S:
                continue
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)

    def _listed_in(self, shelf: Path) -> list[Listing]:
        """A copy stays a copy while its original lies among the deleted."""
        return [each for each in listings(self.folder, self._deleted) if each.folder.parent == shelf]

    def _workbench(self) -> tempfile.TemporaryDirectory[str]:
        """A campaign is put together here, and appears on the shelf whole or not at all."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(dir=self._data, prefix=_WORKBENCH)


def _free_folder(parent: Path, name: str) -> Path:
    paths = (parent / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(path for path in paths if not path.exists())


def _move(listed: Listing, shelf: Path) -> None:
    label = read_label(listed.folder)
    was_at_home = label is not None and label.place == place_of(listed.folder)
    folder = listed.folder.rename(_free_folder(shelf, listed.folder.name))
    if label and was_at_home:
        label.place = place_of(folder)
        write_label(folder, label)
