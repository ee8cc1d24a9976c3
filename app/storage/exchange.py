"""A campaign as one file."""

import errno
import sqlite3
import tempfile
import zipfile
import zlib
from pathlib import Path

from adrenatray.app.storage import pictures
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.contents import JOURNAL
from adrenatray.app.storage.journal import Damaged, copy_journal
from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import worded

MOST_UNPACKED_MEGABYTES = 1000
_MOST_FILES = 100_000
_PICTURES = "pictures/"


def pack(campaign: Campaign, target: Path) -> None:
    with tempfile.TemporaryDirectory() as bench, zipfile.ZipFile(target, "w") as archive:
        copy_journal(campaign.journal.path, Path(bench, JOURNAL))
        archive.write(Path(bench, JOURNAL), JOURNAL, zipfile.ZIP_DEFLATED)
        for path in campaign.pictures.folder.glob("*.jpg"):
            archive.write(path, f"{_PICTURES}{path.name}")


def unpack(exported: Path, folder: Path) -> Campaign:
    try:
        with zipfile.ZipFile(exported) as archive:
            archive.extractall(folder, _checked_members(archive))
        return Campaign(folder, thorough=True)
    except Damaged as error:
        raise BadInput(worded("The journal in that file is damaged")) from error
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, sqlite3.Error) as error:
        raise BadInput(worded("That is not an exported campaign: {error}", error=str(error))) from error
    except OSError as error:
        if error.errno not in (None, errno.EINVAL):  # those come of a damaged index; others are the disk's
            raise
        raise BadInput(worded("That file is damaged")) from error


def _checked_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > _MOST_FILES or sum(member.file_size for member in members) > MOST_UNPACKED_MEGABYTES * 10**6:
        raise BadInput(
            worded(
                "That file unpacks to more than {most} MB or {most2} files",
                most=MOST_UNPACKED_MEGABYTES,
                most2=_MOST_FILES,
            )
        )
    for name in (member.filename for member in members):
        is_picture = name.startswith(_PICTURES) and pictures.NAME.fullmatch(name.removeprefix(_PICTURES))
        if name != JOURNAL and not is_picture:
            raise BadInput(worded("That is not an exported campaign: it holds {name}", name=repr(name[:60])))
    if JOURNAL not in archive.namelist():
        raise BadInput(worded("That is not an exported campaign: it has no journal"))
    return members
