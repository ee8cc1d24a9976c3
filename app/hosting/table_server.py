"""One table and its pages on a port, with the demo on another when it is asked for."""

import asyncio
import contextlib
import tempfile
import uuid
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, NamedTuple

from adrenatray.app.hosting import samples
from adrenatray.app.hosting.host import TableHost
from adrenatray.app.hosting.jobs import Job, supervise
from adrenatray.app.hosting.options import Options
from adrenatray.app.listener import Listener, network_address
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.backups import is_whole
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.text.languages import language_called
from adrenatray.core.text.message import worded
from adrenatray.vision.cameras import Camera
from adrenatray.web.access import Access
from adrenatray.web.site import hang_up, make_site
from adrenatray.web.statuses import Entrance

_ADDRESS_EVERY_S = 5  # a laptop can move to another Wi-Fi
_UNWATCHED_DEMO_S = 20


class _RunningDemo(NamedTuple):
    port: int
    access: Access
    running: asyncio.Task[None]


class TableServer:
    def __init__(
        self,
        current: OpenCampaign,
        listener: Listener,
        camera: Camera | None,
        options: Options,
        stop: Callable[[], None],
        real_port: int | None = None,
    ) -> None:
        """`real_port` is for a demo, and is that of the table which started it."""
        self.stop = stop
        self._real_port = real_port
        self.host = TableHost(current, camera, options.dial_ports, options.dice, options.demo)
        self._current = current
        self._listener = listener
        self._options = options
        self.access = Access(self.host, self._lan_address(), options.demo, listener.port)
        self._one_change_at_a_time = asyncio.Lock()
        self._demo: _RunningDemo | None = None
        self.needs_rescue = asyncio.Event()

    @contextlib.asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        table = asyncio.create_task(self.host.run(self._options.bluetooth))
        following = asyncio.create_task(
            supervise(self._current, Job(worded("Following the network"), self._follow_the_address))
        )
        try:
            await self.host.started.wait()
            if table.done():
                table.result()
            site = make_site(self.host, self.access, self, self._real_port)
            async with self._listener.serving(site):
                try:
                    yield
                finally:
                    hang_up(site)
        finally:
            tasks = [table, following]
            if self._demo:
                tasks.append(self._demo.running)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    async def switch_phones(self, on: bool) -> None:
        async with self._one_change_at_a_time:
            try:
                await self._listener.move(on)
            except OSError as error:
                raise BadInput(
                    worded("This computer does not allow that: {strerror}", strerror=str(error.strerror))
                ) from error
            with self._current.explaining():
                self.access.set_address(self._lan_address())
                self._current.settings.values.phones = on
                self._current.settings.save()
        self._current.changed()

    async def rescue_if_damaged(self) -> bool:
        """For when a page has failed. Returns whether the recovery page is taking over."""
        async with self._one_change_at_a_time:
            campaign = self._current.campaign
            if self._options.demo or self.needs_rescue.is_set():
                return self.needs_rescue.is_set()
            if campaign.is_closed or not await asyncio.to_thread(is_whole, campaign.journal.path):
                self.needs_rescue.set()
        return self.needs_rescue.is_set()

    async def start_demo(self) -> Entrance:
        if self._options.demo:
            raise NotAllowed(worded("This is the demo"))
        async with self._one_change_at_a_time:
            if self._demo is None or self._demo.running.done():
                self._demo = await self._new_demo()
        return Entrance(self._demo.port, self._demo.access.keys.gm)

    async def _new_demo(self) -> _RunningDemo:
        over = asyncio.Event()
        with contextlib.ExitStack() as stack:
            listener = stack.enter_context(contextlib.closing(Listener(0, self._listener.is_on_the_network)))
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            current = await asyncio.to_thread(
                demo_campaign, folder, self._current.campaign.game, self._current.language.locale
            )
            stack.callback(current.campaign.close)
            options = Options(listener.port, browser=False, demo=True)
            demo = TableServer(current, listener, None, options, over.set, real_port=self._listener.port)
            running = asyncio.create_task(_run_until_unwatched(demo, listener, over, stack.pop_all()))
        return _RunningDemo(listener.port, demo.access, running)

    async def _follow_the_address(self) -> None:
        while True:
            await asyncio.sleep(_ADDRESS_EVERY_S)
            if self.access.lan_address and (address := self._lan_address()) != self.access.lan_address:
                self.access.lan_address = address
                self._current.changed()

    def _lan_address(self) -> str | None:
        return f"http://{network_address()}:{self._listener.port}" if self._listener.is_on_the_network else None


def demo_campaign(data: Path, game: Game[Any], locale: str = "") -> OpenCampaign:
    language = language_called(locale)
    settings = SettingsFile(data)
    settings.values.language = locale
    shelf = Shelf(data)
    title = language.term(game.title)
    shelf.create(title, game.key)
    campaign = shelf.open(title)
    for name, args in samples.demo_in_language(game, language):
        campaign.submit(uuid.uuid4().hex, name, args)
    return OpenCampaign(data, settings, campaign)


async def _run_until_unwatched(
    demo: TableServer, listener: Listener, over: asyncio.Event, belongings: contextlib.ExitStack
) -> None:
    with belongings:
        async with demo.open():
            alone_for = 0
            while alone_for < _UNWATCHED_DEMO_S and not over.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(over.wait(), 1)
                alone_for = 0 if listener.has_visitors else alone_for + 1
