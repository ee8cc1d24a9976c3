"""A running table, as the web pages see it."""

import asyncio
import logging
import random
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from adrenatray.app.camera import TrayCamera
from adrenatray.app.demo import Demo
from adrenatray.app.dials import Dials
from adrenatray.app.folders import file_name, write_whole
from adrenatray.app.games import GAMES
from adrenatray.app.room import Room
from adrenatray.app.shelf import Shelf
from adrenatray.app.tray_setup import TraySetup
from adrenatray.core import tray
from adrenatray.core.dice import Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Game
from adrenatray.core.history import Step
from adrenatray.core.table import Table
from adrenatray.vision.cameras import Camera

_BACKUP_EVERY_S = 600
_log = logging.getLogger(__name__)


class TableHost:
    def __init__(self, room: Room, camera: Camera | None, ports: list[str], dice_set: str | None, demo: bool) -> None:
        self.room, self._shelf = room, Shelf(room.data)
        self.camera, self.dials = TrayCamera(room, dice_set), Dials(room, ports)
        self._setup = TraySetup(room, self.camera)
        self.demo = Demo(room, self.camera, self.dials) if demo else None
        if not demo:
            self.camera.start(camera)
        room.offer("campaign", self.open, self.create)
        room.offer("table", self.dismiss_alert)

    async def run(self, radio: bool = True) -> None:
        """Until cancelled. The demo touches no real device."""
        jobs = [self.dials.keep_time(), self._back_up()]
        jobs += [self.demo.keep_time()] if self.demo else [self.dials.usb.run()]
        jobs += [self.dials.radio.run()] if radio and not self.demo else []
        try:
            async with asyncio.TaskGroup() as group:
                for job in jobs:
                    group.create_task(job)
        finally:
            self.camera.stop()

    @property
    def game(self) -> Game[Any]:
        return self.room.game

    @property
    def table(self) -> Table[Any]:
        return self.room.campaign.table

    @property
    def campaign_name(self) -> str:
        return self.room.campaign.name

    def listen(self, listener: Callable[[], None]) -> None:
        self.room.listeners.append(listener)

    def command(self, once: str, name: str, args: dict[str, Any]) -> None:
        if name == "virtual_throw":
            if self.room.campaign.journal.has(once):
                return
            name, args = "throw", {"roll": args.get("roll"), "thrown": self._virtual_throw(args.get("roll"))}
        elif name == "correct":
            args = self.camera.lessons.widened(args)
        self.room.command(once, name, args)

    def history(self, newest_first: bool) -> Iterator[Step]:
        return self.room.campaign.journal.history("DESC" if newest_first else "ASC")

    def status(self, topic: str) -> Any:
        topics: dict[str, Callable[[], Any]] = {
            "alerts": lambda: self.room.alerts,
            "redo": self.room.campaign.journal.redo_name,
            "camera": lambda: {
                "name": self.camera.camera and self.camera.camera.name,
                "problem": self.camera.problem,
                "waits_for_hand": self.camera.waits_for_hand,
            },
            "setup": self._setup.status,
            "devices": self.dials.status,
            "campaigns": lambda: {"names": self._shelf.names(), "open": self.room.campaign.folder.name, "games": GAMES},
            "demo": lambda: self.demo and self.demo.status(),
        }
        return topics[topic]()

    def picture(self, name: str) -> bytes | None:
        return self.room.campaign.pictures.get(name) or self.camera.picture(name)

    async def read_photo(self, data: bytes, roll: int | None, by_player: bool) -> None:
        await self.camera.read_photo(data, roll, by_player)

    async def export_campaign(self, target: Path) -> None:
        await asyncio.to_thread(self._shelf.export, self.room.campaign, target)

    async def import_campaign(self, source: Path) -> None:
        await asyncio.to_thread(self._shelf.adopt, source)
        self.room.changed()

    def remember(self, name: str, text: str | None = None) -> str | None:
        """Read, or with `text` write, a small private file in the data folder."""
        path = self.room.data / name
        if text is not None:
            write_whole(path, text)
            self.room.changed()
        return path.read_text("utf-8") if path.exists() else None

    def open(self, name: str) -> None:
        if self.demo:
            raise NotAllowed("The demo has just the one campaign")
        if file_name(name) != self.room.campaign.folder.name:
            old, self.room.campaign = self.room.campaign, self._shelf.open(name)
            old.close()
            self.room.settings.values.campaign = name
            self.room.settings.save()
            self.camera.lessons.open()
            self.camera.start(self.camera.camera)

    def create(self, name: str, game: str) -> None:
        self._shelf.create(name, game)
        self.open(name)

    def dismiss_alert(self, topic: str) -> None:
        self.room.alerts.pop(topic, None)

    def _virtual_throw(self, roll_id: Any) -> Throw:
        game, roll = self.game, tray.open_roll(self.table, roll_id)
        if not (keys := tray.due(game, self.table.state, roll)):
            raise NotAllowed("That roll has its dice already")
        return Throw(
            dice=[Die(kind=key, face=random.choice(game.kinds[key].faces)) for key in keys], source="virtual dice"
        )

    async def _back_up(self) -> None:
        saved = None
        while True:
            campaign = self.room.campaign
            if saved is not campaign.table and not self.demo:
                saved = campaign.table
                try:
                    await asyncio.to_thread(campaign.back_up)
                except (OSError, sqlite3.Error, BadInput) as error:
                    _log.warning("The backup failed: %s", error)
                    self.room.alerts["backup"] = f"The automatic backup failed: {error}"
                    self.room.changed()
            await asyncio.sleep(_BACKUP_EVERY_S)
