"""What a list of campaigns says of each, and which of them a name or an id means."""

from dataclasses import dataclass, replace
from pathlib import Path

from adrenatray.app.games import GAMES
from adrenatray.app.storage.backups import Backup, backups, is_whole, replaced_journals
from adrenatray.app.storage.contents import JOURNAL, Contents, read_contents
from adrenatray.app.storage.folders import is_file_name_of, same_name
from adrenatray.app.storage.label import LABEL, Label, place_of, read_label
from adrenatray.core.text.message import NOTHING, Message


@dataclass(frozen=True)
class Listing:
    folder: Path
    key: str
    name: str
    game: str  # its title; empty if its journal cannot be read
    party: list[str]
    last_step: Message
    played: float | None
    backups: list[Backup]
    replaced: list[Backup]
    is_copy: bool = False  # of another's folder, and has not been opened and given a key of its own yet

    @property
    def id(self) -> str:
        return id_of(f"{self.key}/{self.folder.name}" if self.is_copy else self.key)


def id_of(key: str) -> str:
    """How settings and pages name a campaign. The key of an old one is its first name, which another may have now."""
    return f"id:{key}"


def listings(*shelves: Path) -> list[Listing]:
    """Most recently played first."""
    found = [_listing(folder) for shelf in shelves for folder in sorted(shelf.glob("*/")) if _is_a_campaign(folder)]
    originals: dict[str, Listing] = {}
    for each in sorted(found, key=_likeliest_original_first):
        originals.setdefault(each.key, each)
    told_apart = [replace(each, is_copy=each is not originals[each.key]) for each in found]
    return sorted(told_apart, key=lambda each: -(each.played or 0))


def find(wanted: str, among: list[Listing]) -> Listing | None:
    """By its id, or else its name, or else its folder's."""
    by_id = [each for each in among if each.id == wanted]
    by_name = sorted((each for each in among if same_name(each.name, wanted)), key=_likeliest_original_first)
    by_folder = [each for each in among if each.folder.name == wanted]
    unreadable = [each for each in among if not each.game and same_name(each.folder.name, wanted)]
    return next(iter((*by_id, *by_name, *by_folder, *unreadable)), None)


def _is_a_campaign(folder: Path) -> bool:
    return (folder / JOURNAL).exists() or (folder / LABEL).exists() or bool(backups(folder))


def _listing(folder: Path) -> Listing:
    saved = backups(folder)
    replaced = replaced_journals(folder)
    label = read_label(folder)
    found = read_contents(folder / JOURNAL)
    if found and not _identity_is_damaged(folder, found, label):
        game = GAMES[found.game].title if found.game in GAMES else "A newer game"
        return Listing(folder, found.key, found.name, game, found.party, found.last_step, found.played, saved, replaced)
    known = label or next(filter(None, (read_contents(each.path) for each in saved)), None)
    if known:
        return Listing(folder, known.key, known.name, "", [], NOTHING, None, saved, replaced)
    return Listing(folder, folder.name, folder.name, "", [], NOTHING, None, saved, replaced)


def _identity_is_damaged(folder: Path, found: Contents, label: Label | None) -> bool:
    """A whole journal that disagrees with its label was put there by hand, and is believed."""
    agrees = label is None or (label.key, label.name) == (found.key, found.name)
    return not agrees and not is_whole(folder / JOURNAL)


def _likeliest_original_first(each: Listing) -> tuple[bool, bool, int]:
    label = read_label(each.folder)
    has_moved = label is None or label.place != place_of(each.folder)
    return has_moved, not is_file_name_of(each.name, each.folder.name), len(each.folder.name)
