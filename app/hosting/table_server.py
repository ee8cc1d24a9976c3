"""One table and its pages on a port, with the demo on another when it is asked for."""

import asyncio
import contextlib
import shutil
import tempfile
import uuid
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from adrenatray.app.hosting.host import TableHost
from adrenatray.app.hosting.options import Options
from adrenatray.app.listener import Listener, network_address
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.vision.cameras import Camera
from adrenatray.web.access import KEYS_FILE, Access
from adrenatray.web.site import hang_up, make_site

_ADDRESS_EVERY_S = 5  # a laptop can move to another Wi-Fi
_UNWATCHED_DEMO_S = 20


class TableServer:
    def __init__(
        self,
        current: OpenCampaign,
        listener: Listener,
        camera: Camera | None,
        options: Options,
        stop: Callable[[], None],
    ) -> None:
        self.stop = stop
        self.host = TableHost(current, camera, options.dial_ports, options.dice, options.demo)
        self._current = current
        self._listener = listener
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
            async with self._listener.serving(site):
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
                await self._listener.move(on)
            except OSError as error:
                raise BadInput(f"This computer does not allow that: {error.strerror}") from error
            with self._current.explaining():
                self.access.set_address(self._lan_address())
                self._current.settings.values.phones = on
                self._current.settings.save()
        self._current.changed()

    async def start_demo(self, way_back: str) -> int:
        """Returns its port."""
        if self._options.demo:
            raise NotAllowed("This is the demo")
        async with self._one_change_at_a_time:
            if self._demo is None or self._demo.done():
                listener = Listener(0, self._listener.is_on_the_network)
                self._demo_port = listener.port
                self._demo = asyncio.create_task(self._run_demo(listener, way_back))
        return self._demo_port

    async def _run_demo(self, listener: Listener, way_back: str) -> None:
        """Until nobody is looking at it."""
        over = asyncio.Event()
        with contextlib.closing(listener), tempfile.TemporaryDirectory() as folder:
            keys = self._current.data / KEYS_FILE
            if keys.exists():  # a browser has one cookie for both tables
                shutil.copy(keys, folder)
            current = await asyncio.to_thread(demo_campaign, Path(folder), self._current.campaign.game)
            with contextlib.closing(current.campaign):
                demo = TableServer(current, listener, None, Options(listener.port, browser=False, demo=True), over.set)
                assert demo.host.demo
                demo.host.demo.way_back = way_back
                async with demo.open():
                    await _until_unwatched(listener, over)

    async def _follow_the_address(self) -> None:
        while True:
            await asyncio.sleep(_ADDRESS_EVERY_S)
            if self.access.lan_address and (address := self._lan_address()) != self.access.lan_address:
                self.access.lan_address = address
                self._current.changed()

    def _lan_address(self) -> str | None:
        return f"http://{network_address()}:{self._listener.port}" if self._listener.is_on_the_network else None


def demo_campaign(data: Path, game: Game[Any]) -> OpenCampaign:
    shelf = Shelf(data)
    shelf.create(game.title, game.key)
    campaign = shelf.open(game.title)
    for name, args in game.demo:
        campaign.submit(uuid.uuid4().hex, name, args)
    return OpenCampaign(data, SettingsFile(data), campaign)


async def _until_unwatched(listener: Listener, over: asyncio.Event) -> None:
    alone_for = 0
    while alone_for < _UNWATCHED_DEMO_S and not over.is_set():
        await asyncio.sleep(1)
        alone_for = 0 if listener.has_visitors else alone_for + 1
