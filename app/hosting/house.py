"""One table and its pages behind a door, with the demo next door when it is asked for."""

import asyncio
import contextlib
import shutil
import tempfile
import uuid
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from adrenatray.app.hosting.door import Door, network_address
from adrenatray.app.hosting.host import TableHost
from adrenatray.app.hosting.options import Options
from adrenatray.app.hosting.room import Room
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Game
from adrenatray.vision.cameras import Camera
from adrenatray.web.access import KEYS_FILE, Access
from adrenatray.web.site import hang_up, make_site

_ADDRESS_EVERY_S = 5  # a laptop can move to another Wi-Fi
_UNWATCHED_DEMO_S = 20


class House:
    def __init__(
        self, room: Room, door: Door, camera: Camera | None, options: Options, stop: Callable[[], None]
    ) -> None:
        self.stop = stop
        self.host = TableHost(room, camera, options.dial_ports, options.dice, options.demo)
        self._room = room
        self._door = door
        self._options = options
        self.access = Access(self.host, self._lan_address())
        self._one_change_at_a_time = asyncio.Lock()
        self._demo: asyncio.Task[None] | None = None
        self._demo_port = 0

    @contextlib.asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        table = asyncio.create_task(self.host.run(self._options.bluetooth))
        following = asyncio.create_task(self._follow_the_address())
        try:
            await self.host.started.wait()
            if table.done():
                table.result()
            site = make_site(self.host, self.access, self)
            async with self._door.serving(site):
                try:
                    yield
                finally:
                    hang_up(site)
        finally:
            tasks = [task for task in (table, following, self._demo) if task]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    async def switch_phones(self, on: bool) -> None:
        async with self._one_change_at_a_time:
            try:
                await self._door.move(on)
            except OSError as error:
                raise BadInput(f"This computer does not allow that: {error.strerror}") from error
            with self._room.explaining():
                self.access.set_address(self._lan_address())
                self._room.settings.values.phones = on
                self._room.settings.save()
        self._room.changed()

    async def start_demo(self, way_back: str) -> int:
        """Returns its port."""
        if self._options.demo:
            raise NotAllowed("This is the demo")
        async with self._one_change_at_a_time:
            if self._demo is None or self._demo.done():
                door = Door(0, self._door.is_on_the_network)
                self._demo_port = door.port
                self._demo = asyncio.create_task(self._run_demo(door, way_back))
        return self._demo_port

    async def _run_demo(self, door: Door, way_back: str) -> None:
        """Until nobody is looking at it."""
        over = asyncio.Event()
        with contextlib.closing(door), tempfile.TemporaryDirectory() as folder:
            keys = self._room.data / KEYS_FILE
            if keys.exists():  # a browser has one cookie for both tables
                shutil.copy(keys, folder)
            room = await asyncio.to_thread(demo_room, Path(folder), self._room.campaign.game)
            with contextlib.closing(room.campaign):
                demo = House(room, door, None, Options(door.port, browser=False, demo=True), over.set)
                assert demo.host.demo
                demo.host.demo.way_back = way_back
                async with demo.open():
                    await _until_unwatched(door, over)

    async def _follow_the_address(self) -> None:
        while True:
            await asyncio.sleep(_ADDRESS_EVERY_S)
            if self.access.lan_address and (address := self._lan_address()) != self.access.lan_address:
                self.access.lan_address = address
                self._room.changed()

    def _lan_address(self) -> str | None:
        return f"http://{network_address()}:{self._door.port}" if self._door.is_on_the_network else None


def demo_room(data: Path, game: Game[Any]) -> Room:
    shelf = Shelf(data)
    shelf.create(game.title, game.key)
    campaign = shelf.open(game.title)
    for name, args in game.demo:
        campaign.submit(uuid.uuid4().hex, name, args)
    return Room(data, SettingsFile(data), campaign)


async def _until_unwatched(door: Door, over: asyncio.Event) -> None:
    alone_for = 0
    while alone_for < _UNWATCHED_DEMO_S and not over.is_set():
        await asyncio.sleep(1)
        alone_for = 0 if door.has_visitors else alone_for + 1
