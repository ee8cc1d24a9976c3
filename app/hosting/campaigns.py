"""The Campaigns page's work: which campaign the table has open, and the others on the shelf."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from adrenatray.app.games import GAMES
from adrenatray.app.open_campaign import Control, OpenCampaign
from adrenatray.app.storage.backups import back_up
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.catalogue import Listing
from adrenatray.app.storage.journal import Damaged
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import NotAllowed
from adrenatray.web.statuses import BackupStatus, CampaignStatus, ShelfStatus

_BACKUP_EVERY_S = 600
_DAMAGE = "damage"  # an alert's topic


class Campaigns:
    def __init__(self, current: OpenCampaign, opened: Callable[[], None], is_demo: bool) -> None:
        self._current = current
        self._opened = opened
        self._is_demo = is_demo
        self._shelf = Shelf(current.data)
        self._switched = asyncio.Event()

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
        here = self._current.campaign.folder
        campaigns = sorted(self._shelf.campaigns(), key=lambda each: each.folder != here)
        return ShelfStatus(
            campaigns=[status_of(each, each.folder == here) for each in campaigns],
            deleted=[status_of(each) for each in self._shelf.deleted()],
            games={key: game.title for key, game in GAMES.items()},
        )

    async def open(self, name: str) -> None:
        self._refuse_in_the_demo()
        if self._shelf.folder_of(name) != self._current.campaign.folder:
            opened = await asyncio.to_thread(self._shelf.open, name)
            self._current.campaign.close()
            self._take_up(opened)

    async def create(self, name: str, game: str, simple: bool = False) -> None:
        self._refuse_in_the_demo()
        folder = await asyncio.to_thread(self._shelf.create, name, game)
        await self.open(folder.name)
        for first_step in self._current.campaign.game.simple_start if simple else ():
            self._current.submit(first_step)

    async def play(self, game: Game[Any]) -> None:
        """The campaign of that game that was last played, or else a new one."""
        last = next((each for each in self._shelf.campaigns() if each.game == game.title), None)
        if last:
            await self.open(last.folder.name)
        else:
            await self.create(self._shelf.free_name(game.title), game.key, simple=True)

    def rename(self, name: str, to: str) -> None:
        folder = self._shelf.folder_of(name)
        to = self._shelf.checked_name(to, of=folder)
        if folder == self._current.campaign.folder:
            self._current.campaign.rename(to)
            self._remember()
            return
        with closing(Campaign(folder)) as campaign:
            campaign.rename(to)

    def delete(self, name: str) -> None:
        if self._shelf.folder_of(name) == self._current.campaign.folder:
            raise NotAllowed("That campaign is open: open another first")
        self._shelf.delete(name)

    def bring_back(self, name: str) -> None:
        self._shelf.bring_back(name)

    def restore(self, name: str, backup: str) -> None:
        """No command may come between closing the open campaign and opening it again, so this stays on the loop."""
        folder = self._shelf.folder_of(name)
        if folder != self._current.campaign.folder:
            self._shelf.restore(folder.name, backup)
            return
        self._current.campaign.close()
        try:
            self._shelf.restore(folder.name, backup)
        finally:
            self._take_up(Campaign(folder, thorough=False))

    async def export(self, target: Path) -> None:
        await asyncio.to_thread(self._shelf.export, self._current.campaign, target)

    async def adopt(self, source: Path) -> str:
        """Says what it added."""
        name = await asyncio.to_thread(self._shelf.adopt, source)
        self._current.changed()
        added = next(each for each in self._shelf.campaigns() if each.name == name)
        return f"Added {name}: {added.game}, with {', '.join(added.party) or 'nobody yet'}"

    async def keep_backing_up(self) -> None:
        saved = None
        while True:
            campaign = self._current.campaign
            self._switched.clear()
            if saved is not campaign.table:
                saved = campaign.table
                try:
                    await asyncio.to_thread(back_up, campaign.journal.path)
                except Damaged as error:
                    self._current.alert(_DAMAGE, str(error))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._switched.wait(), _BACKUP_EVERY_S)

    def _take_up(self, campaign: Campaign) -> None:
        self._current.campaign = campaign
        self._current.alerts.pop(_DAMAGE, None)
        self._switched.set()
        self._opened()
        self._remember()

    def _remember(self) -> None:
        self._current.settings.values.campaign = self._current.campaign.name
        self._current.settings.save()

    def _refuse_in_the_demo(self) -> None:
        if self._is_demo:
            raise NotAllowed("The demo has just the one campaign")


def status_of(each: Listing, is_open: bool = False) -> CampaignStatus:
    saved = [BackupStatus(backup.path.name, backup.when) for backup in each.backups]
    return CampaignStatus(each.folder.name, each.name, each.game, each.party, each.played, saved, is_open)
