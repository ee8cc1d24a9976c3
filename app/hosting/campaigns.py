"""The Campaigns page's work: which campaign the table has open, and the others on the shelf."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from adrenatray.app.games import GAMES
from adrenatray.app.open_campaign import Control, OpenCampaign
from adrenatray.app.storage import exchange
from adrenatray.app.storage.backups import Backup, back_up, summary_of
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.journal import Damaged
from adrenatray.app.storage.listing import Listing, id_of
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import CannotSave, NotAllowed
from adrenatray.core.text.message import Message, joined, term, worded
from adrenatray.web.statuses import BackupStatus, CampaignStatus, Holdings, ShelfStatus

_BACKUP_EVERY_S = 600
_LOOK_EVERY_S = 2  # at whether the journal is still there
_DAMAGE = "damage"  # these are topics of alerts
_REWRITTEN = "rewritten"


class Campaigns:
    """Each control's `name` is a campaign's id, as the pages send it, or its name."""

    def __init__(self, current: OpenCampaign, opened: Callable[[], None], is_demo: bool) -> None:
        self._current = current
        self._opened = opened
        self._is_demo = is_demo
        self._shelf = Shelf(current.data)
        self._switched = asyncio.Event()
        self._files_in_use = asyncio.Lock()  # no folder is moved under a backup that is being made
        self._rewrites_told = 0

    def controls(self) -> dict[str, Control]:
        return {
            "campaign.open": self.open,
            "campaign.create": self.create,
            "campaign.rename": self.rename,
            "campaign.delete": self.delete,
            "campaign.bring_back": self.bring_back,
            "campaign.restore": self.restore,
        }

    def status(self) -> ShelfStatus:
        campaigns = sorted(self._shelf.campaigns(), key=lambda each: not self._is_open(each))
        return ShelfStatus(
            campaigns=[status_of(each, self._is_open(each)) for each in campaigns],
            deleted=[status_of(each) for each in self._shelf.deleted()],
            games={key: term(game.title) for key, game in GAMES.items()},
            is_demo=self._is_demo,
        )

    async def open(self, name: str) -> None:
        self._refuse_in_the_demo()
        if self._is_open(self._listing(name)):
            return
        async with self._files_in_use:
            try:
                opened = await asyncio.to_thread(self._shelf.open, name)
            except Damaged as error:
                raise Damaged(worded("{reason}. Go back to one of its backups", reason=error.reason)) from error
            left = self._current.campaign
            try:
                self._take_up(opened)
            finally:
                await asyncio.to_thread(put_away, left)

    async def create(self, name: str, game: str, simple: bool = False) -> None:
        self._refuse_in_the_demo()
        await self.open(await asyncio.to_thread(self._shelf.create, name, game, simple))

    async def play(self, game: Game[Any]) -> None:
        """The campaign of that game that was last played, or else a new one."""
        last = next((each for each in self._shelf.campaigns() if each.game == game.title), None)
        if last:
            await self.open(last.id)
        else:
            await self.create(self._shelf.free_name(self._current.language.term(game.title)), game.key, simple=True)

    def rename(self, name: str, to: str) -> None:
        listed = self._listing(name)
        to = self._shelf.checked_name(to, of=listed.folder)
        if self._is_open(listed):
            self._current.campaign.rename(to)
            return
        with closing(self._shelf.open(listed.id)) as campaign:
            campaign.rename(to)

    async def delete(self, name: str) -> None:
        listed = self._listing(name)
        if self._is_open(listed):
            raise NotAllowed(worded("That campaign is open: open another first"))
        async with self._files_in_use:
            self._shelf.delete(listed.id)

    def bring_back(self, name: str) -> None:
        self._shelf.bring_back(name)

    async def restore(self, name: str, backup: str, or_earlier: bool = False) -> None:
        listed = self._listing(name)
        async with self._files_in_use:
            if self._is_open(listed):
                self._restore_the_open_one(listed, backup, or_earlier)
            else:
                await asyncio.to_thread(self._shelf.restore, listed.id, backup, or_earlier)

    async def export(self, target: Path) -> None:
        self._keep_on_disk()
        async with self._files_in_use:
            await asyncio.to_thread(exchange.pack, self._current.campaign, target)

    async def adopt(self, source: Path) -> Message:
        """Says what it added."""
        self._refuse_in_the_demo()
        added = self._shelf.listing(await asyncio.to_thread(self._shelf.adopt, source))
        self._current.changed()
        party = joined(added.party) or worded("nobody yet")
        return worded("Added {name}: {game}, with {party}", name=added.name, game=term(added.game), party=party)

    async def keep_backing_up(self) -> None:
        """On opening, and then every so often while there is play."""
        saved = None
        while True:
            self._switched.clear()
            if saved is not self._current.campaign.table:
                saved = self._current.campaign.table
                await self._back_up()
            due = time.monotonic() + _BACKUP_EVERY_S
            while time.monotonic() < due and not self._switched.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._switched.wait(), _LOOK_EVERY_S)
                with suppress(CannotSave):  # the GM has been told
                    self._keep_on_disk()

    async def _back_up(self) -> None:
        async with self._files_in_use:
            self._keep_on_disk()
            try:
                await asyncio.to_thread(back_up, self._current.campaign.journal.path)
            except Damaged as error:
                self._current.alert(_DAMAGE, error.reason)
        self._current.changed()

    def _keep_on_disk(self) -> None:
        campaign = self._current.campaign
        if campaign.is_closed:
            return
        with self._current.explaining():
            campaign.keep_on_disk()
        if campaign.times_rewritten > self._rewrites_told:
            self._rewrites_told = campaign.times_rewritten
            self._switched.set()
            told = worded(
                "This campaign's journal was deleted or moved, and has been written again in {folder}. "
                "No play is lost.",
                folder=str(campaign.folder),
            )
            self._current.alert(_REWRITTEN, told)

    def _restore_the_open_one(self, listed: Listing, backup: str, or_earlier: bool) -> None:
        """No command may come between closing it and opening it again, so this stays on the loop."""
        campaign = self._current.campaign
        try:
            self._shelf.restore(listed.id, backup, or_earlier, close=campaign.close)
        finally:
            if campaign.is_closed:
                self._take_up(self._shelf.open(listed.id, thorough=False))

    def _listing(self, name: str) -> Listing:
        with suppress(CannotSave):
            self._keep_on_disk()
        return self._shelf.listing(name)

    def _is_open(self, listed: Listing) -> bool:
        return listed.folder == self._current.campaign.folder

    def _take_up(self, campaign: Campaign) -> None:
        self._current.campaign = campaign
        self._rewrites_told = 0
        self._current.alerts.pop(_DAMAGE, None)
        self._current.alerts.pop(_REWRITTEN, None)
        self._switched.set()
        self._opened()
        self._current.changed()
        self._current.settings.values.campaign = id_of(campaign.key)
        self._current.settings.save()

    def _refuse_in_the_demo(self) -> None:
        if self._is_demo:
            raise NotAllowed(worded("This is the demo, which has just the one campaign and keeps nothing"))


def put_away(campaign: Campaign) -> None:
    """Backs it up and closes it. With no room for a backup, or a damaged journal, the earlier backups stand."""
    if campaign.is_closed:
        return
    with closing(campaign), suppress(Damaged, OSError, sqlite3.Error):
        campaign.keep_on_disk()
        back_up(campaign.journal.path)


def status_of(each: Listing, is_open: bool = False) -> CampaignStatus:
    replaced = [_backup_status(backup) for backup in each.replaced]
    is_just_restored = bool(each.backups) and each.backups[0].is_of_a_restore
    return CampaignStatus(
        id=each.id,
        folder=each.folder.name,
        name=each.name,
        game=term(each.game),
        holds=Holdings(each.party, each.last_step),
        played=each.played,
        backups=[_backup_status(backup) for backup in each.backups if not backup.is_of_a_restore],
        replaced=replaced,
        just_set_aside=replaced[0] if is_just_restored and replaced and replaced[0].holds else None,
        is_open=is_open,
    )


def _backup_status(backup: Backup) -> BackupStatus:
    summary = summary_of(backup)
    return BackupStatus(backup.id, backup.when, Holdings(summary.party, summary.last_step) if summary else None)
