"""What the GM can do when the campaign last played will not open."""

import asyncio
from typing import Any

from adrenatray.app.hosting.campaigns import status_of
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.catalogue import listing
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import NotAllowed
from adrenatray.web.statuses import CampaignStatus


class Rescue:
    def __init__(self, shelf: Shelf, name: str, game: Game[Any]) -> None:
        self.campaign: Campaign | None = None
        self.is_over = asyncio.Event()
        self._shelf = shelf
        self._folder = shelf.folder_of(name)
        self._game = game

    def damaged(self) -> CampaignStatus:
        return status_of(listing(self._folder))

    def others(self) -> list[CampaignStatus]:
        return [status_of(each) for each in self._shelf.campaigns() if each.game and each.folder != self._folder]

    def restore(self, backup: str | None) -> None:
        self._refuse_a_second_tap()
        self._shelf.restore(self._folder.name, backup)
        self.open(self._folder.name)

    def open(self, folder: str) -> None:
        self._refuse_a_second_tap()
        self.campaign = self._shelf.open(folder)
        self.is_over.set()

    def start_anew(self) -> None:
        self._refuse_a_second_tap()
        self.open(self._shelf.create(self._shelf.free_name(self._game.title), self._game.key).name)

    def _refuse_a_second_tap(self) -> None:
        if self.campaign:
            raise NotAllowed("A campaign is open now")
