"""Takes a campaign back to a backup. It stays the same campaign, with the same name, seats and listeners."""

import shutil
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from adrenatray.app.storage import own_names
from adrenatray.app.storage.backups import Backup, Summary, back_up, set_aside, summarise
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.contents import JOURNAL
from adrenatray.app.storage.journal import Damaged
from adrenatray.app.storage.label import Label, read_label, write_label
from adrenatray.app.storage.listing import Listing
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.text.message import worded

_BEYOND_LOST_PLAY = 100_000  # more ids, and more events of the feed, than one sitting can use
# Who sits where, and what the table calls things. Going back in the story leaves these facts alone.
_OF_THE_TABLE = ("dials", "smart dice", own_names.FACT)


class Restoration:
    """All is tried on copies on the `bench`, so that nothing changes unless the backup is whole."""

    def __init__(self, campaign: Listing, bench: Path, backup_id: str | None, or_earlier: bool = False) -> None:
        """With no `backup_id`, it is the newest backup that opens. `or_earlier` lets the next good one stand in."""
        self._campaign = campaign
        self._bench = bench
        wanted, *earlier = self._candidates(backup_id)
        found = self._first_whole([wanted, *earlier])
        if found is None and backup_id:
            raise BadInput(worded("That backup is damaged too, and no earlier one is any good"))
        if found is None:
            raise BadInput(worded("Every backup is damaged too"))
        backup, restored = found
        restored.close()
        self._restored = restored.folder
        if backup_id and backup != wanted and not or_earlier:
            reason = worded("That backup is damaged too. The next good one is from {when}", when=backup.when)
            raise AskFirst(reason, worded("Go back to that one"), "or_earlier")

    def put_in_place(self) -> None:
        """The campaign must be closed, and locked."""
        folder = self._campaign.folder
        label = read_label(folder) or Label(key=self._campaign.key, name=self._campaign.name)
        with closing(Campaign(self._restored, thorough=False)) as restored:
            replaced = self._carry_on(restored, label)
            label.highest_id = restored.journal.highest_id
            label.feed_end = max(label.feed_end, restored.journal.feed.end)
        write_label(folder, label)
        set_aside(folder, replaced)
        (self._restored / JOURNAL).rename(folder / JOURNAL)
        back_up(folder / JOURNAL, is_just_restored=True)

    def _carry_on(self, restored: Campaign, label: Label) -> Summary | None:
        """From where the journal that it replaces had got to. Returns what that held, if it can be read."""
        journal = restored.journal
        journal.set_facts(name=self._campaign.name, key=self._campaign.key)
        with ExitStack() as stack:
            replaced = self._whole_copy(self._campaign.folder / JOURNAL)
            latest = replaced or self._newest_whole_backup()
            highest_id = max(label.highest_id, journal.highest_id)
            feed_end = max(label.feed_end, journal.feed.end)
            if latest:
                stack.callback(latest.close)
                highest_id = max(highest_id, latest.journal.highest_id)
                feed_end = max(feed_end, latest.journal.feed.end)
                journal.set_facts(**{fact: latest.journal.fact(fact, {}) for fact in _OF_THE_TABLE})
            if replaced is None:
                highest_id += _BEYOND_LOST_PLAY
                feed_end += _BEYOND_LOST_PLAY
            label.feed_end = feed_end
            journal.skip_ids_to(highest_id, time.time())
            journal.carry_feed_on(latest.journal if latest else None, feed_end, time.time())
            return summarise(replaced.journal) if replaced else None

    def _candidates(self, backup_id: str | None) -> list[Backup]:
        """The one that is asked for, and those that could stand in for it."""
        saved = self._campaign.backups
        if backup_id is None and not saved:
            raise BadInput(worded("The campaign {name} has no backup", name=repr(self._campaign.name)))
        if backup_id is None:
            return saved
        for place, backup in enumerate(saved):
            if backup.id == backup_id:
                return saved[place:]
        for backup in self._campaign.replaced:
            if backup.id == backup_id:
                return [backup]
        raise BadInput(
            worded(
                "The campaign {name} has no such backup: it may have made way for a newer one",
                name=repr(self._campaign.name),
            )
        )

    def _newest_whole_backup(self) -> Campaign | None:
        found = self._first_whole(self._campaign.backups)
        return found[1] if found else None

    def _first_whole(self, candidates: list[Backup]) -> tuple[Backup, Campaign] | None:
        for backup in candidates:
            if copy := self._whole_copy(backup.path):
                return backup, copy
        return None

    def _whole_copy(self, journal: Path) -> Campaign | None:
        """Open, and upgraded on the bench, so that the campaign's own upgrades/ is left alone."""
        trial = Path(tempfile.mkdtemp(dir=self._bench))
        for ending in ("", "-wal"):
            part = journal.with_name(journal.name + ending)
            if part.exists():
                shutil.copyfile(part, trial / (JOURNAL + ending))
        try:
            return Campaign(trial, thorough=True)
        except Damaged:
            return None
