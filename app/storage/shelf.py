"""All the campaigns in a data folder: making, opening, restoring and exchanging them."""

import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from adrenatray.app.games import GAMES
from adrenatray.app.storage import pictures
from adrenatray.app.storage.campaign import JOURNAL, Campaign, backups
from adrenatray.app.storage.folders import file_name
from adrenatray.app.storage.journal import Damaged, Journal, copy_journal
from adrenatray.core import engine
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Name, look_up

MOST_UNPACKED_MEGABYTES = 1000
_MOST_FILES = 100_000


class Shelf:
    def __init__(self, data: Path) -> None:
        self._folder = data / "campaigns"

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self._folder.glob(f"*/{JOURNAL}"))

    def has(self, name: str) -> bool:
        return (self._folder / file_name(name) / JOURNAL).exists()

    def open(self, name: str) -> Campaign:
        if not self.has(name):
            raise BadInput(f"There is no campaign called {name!r}")
        return Campaign(self._folder / file_name(name))

    def create(self, name: str, game_key: str) -> None:
        game = look_up(game_key, GAMES, "game")
        if self.has(name):
            raise BadInput(f"There is already a campaign called {name!r}")
        with self._workbench() as bench:
            facts = {"name": TypeAdapter(Name).validate_python(name), "game": game.key, "state": engine.new_table(game)}
            Journal(Path(bench, JOURNAL), facts).close()
            Path(bench).rename(self._folder / file_name(name))

    def restore(self, name: str) -> None:
        """The journal that is replaced is kept beside the new one."""
        folder = self._folder / file_name(name)
        if not (saved := backups(folder)):
            raise BadInput(f"The campaign {name!r} has no backup")
        try:
            with FileLock(folder / "lock", timeout=0):
                aside = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=folder))
                shutil.copy(saved[0], aside / "restored")
                for part in folder.glob(f"{JOURNAL}*"):
                    part.rename(aside / part.name)
                (aside / "restored").rename(folder / JOURNAL)
        except Timeout as error:
            raise BadInput(f"The campaign {name!r} is open in another Adrenatray: stop that one first") from error

    def export(self, campaign: Campaign, target: Path) -> None:
        with tempfile.TemporaryDirectory() as bench, zipfile.ZipFile(target, "w") as archive:
            copy_journal(campaign.journal.path, Path(bench, JOURNAL))
            archive.write(Path(bench, JOURNAL), JOURNAL, zipfile.ZIP_DEFLATED)
            for path in campaign.pictures.folder.glob("*.jpg"):
                archive.write(path, f"pictures/{path.name}")

    def adopt(self, exported: Path) -> str:
        """Import an exported campaign under a free name, which is returned."""
        with self._workbench() as bench:
            try:
                _unpack(exported, Path(bench))
                with closing(Campaign(Path(bench))) as campaign:
                    names = (f"{campaign.name[:54]} {n}" if n > 1 else campaign.name for n in count(1))
                    name = next(name for name in names if not self.has(name))
                    campaign.journal.steps(50)
                    campaign.journal.set_facts(name=name, dials={})
            except Damaged as error:
                raise BadInput("The journal in that file is damaged") from error
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, sqlite3.Error) as error:
                raise BadInput(f"That is not an exported campaign: {error}") from error
            Path(bench).rename(self._folder / file_name(name))
        return name

    def _workbench(self) -> tempfile.TemporaryDirectory[str]:
        """A campaign is put together here, and appears on the shelf whole or not at all."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(dir=self._folder.parent, prefix=".new-")


def _unpack(exported: Path, folder: Path) -> None:
    with zipfile.ZipFile(exported) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > _MOST_FILES or sum(member.file_size for member in members) > MOST_UNPACKED_MEGABYTES * 10**6:
            raise BadInput(f"That file unpacks to more than {MOST_UNPACKED_MEGABYTES} MB or {_MOST_FILES} files")
        for name in (member.filename for member in members):
            if name != JOURNAL and not (name.startswith("pictures/") and pictures.NAME.fullmatch(name[9:])):
                raise BadInput(f"That is not an exported campaign: it holds {name[:60]!r}")
        if JOURNAL not in archive.namelist():
            raise BadInput("That is not an exported campaign: it has no journal")
        archive.extractall(folder, members)
