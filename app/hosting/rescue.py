"""What the GM can do when the campaign last played will not open."""

import asyncio
from typing import Any

from adrenatray.app.hosting.campaigns import status_of
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.listing import find
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import NotAllowed
from adrenatray.core.text.message import worded
from adrenatray.web.statuses import RescueStatus


class Rescue:
    def __init__(self, shelf: Shelf, wanted: str, game: Game[Any]) -> None:
        self.campaign: Campaign | None = None
        self.is_over = asyncio.Event()
        self._shelf = shelf
        self._wanted = wanted
        self._game = game

    def status(self) -> RescueStatus:
        campaigns = self._shelf.campaigns()
        damaged = find(self._wanted, campaigns)
        return RescueStatus(
            damaged=status_of(damaged) if damaged else None,
            others=[status_of(each) for each in campaigns if each.game and each is not damaged],
            folder=str(self._shelf.folder),
        )

    def restore(self, backup: str | None, or_earlier: bool) -> None:
        self._refuse_a_second_tap()
        self._shelf.restore(self._wanted, backup, or_earlier)
        self.open(self._wanted)

    def open(self, wanted: str) -> None:
        self._refuse_a_second_tap()
        self.campaign = self._shelf.open(wanted)
        self.is_over.set()

    def try_again(self) -> None:
        """For when its files have been put back."""
        if not self._shelf.has(self._wanted):
            raise NotAllowed(worded("It is still not there"))
        self.open(self._wanted)

    def start_anew(self) -> None:
        self._refuse_a_second_tap()
        self.open(self._shelf.create(self._shelf.free_name(self._game.title), self._game.key))

    def _refuse_a_second_tap(self) -> None:
        if self.campaign:
            raise NotAllowed(worded("A campaign is open now"))
