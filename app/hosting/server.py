"""Starts a table and serves it until it is told to stop."""

import asyncio
import contextlib
import gc
import sys
import tempfile
import webbrowser
from pathlib import Path
from typing import Any

import babel

from adrenatray.app.games import GAMES
from adrenatray.app.hosting.campaigns import put_away
from adrenatray.app.hosting.garbage import Collector
from adrenatray.app.hosting.instance_lock import InstanceLock
from adrenatray.app.hosting.options import USUAL_PORT, Options
from adrenatray.app.hosting.rescue import Rescue
from adrenatray.app.hosting.stopping import when_asked_to_stop
from adrenatray.app.hosting.table_server import TableServer, demo_campaign
from adrenatray.app.listener import Listener
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.folders import data_folder, write_whole
from adrenatray.app.storage.journal import Damaged
from adrenatray.app.storage.listing import id_of
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import BadInput
from adrenatray.core.model import look_up
from adrenatray.core.text.languages import TRANSLATED
from adrenatray.vision import cameras
from adrenatray.web.access import KEYS_FILE, Keys, read_keys
from adrenatray.web.rescue import make_rescue_site

_THREADS_TURN_S = 0.001  # with Python's own 5 ms, a command could wait that long for the camera at each query and write
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # a step's views are thousands, and nearly all go without the collector


def serve(options: Options) -> None:
    game = look_up(options.game or "chronicles", GAMES, f"game (there are {', '.join(GAMES)})")
    sys.setswitchinterval(_THREADS_TURN_S)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        data = Path(stack.enter_context(tempfile.TemporaryDirectory())) if options.demo else data_folder()
        settings = SettingsFile(data)
        instance_lock = stack.enter_context(contextlib.closing(InstanceLock(data)))
        running = instance_lock.running_port()
        if running and options.browser and options.asks_for_nothing_more:
            print(f"Adrenatray is already running at http://127.0.0.1:{running}/", flush=True)
            webbrowser.open(_link(running, _stored_keys(data)))
            return
        listener = stack.enter_context(contextlib.closing(_listener(options, settings)))
        instance_lock.announce_port(listener.port)
        serving = Serving(options, game, data, settings, listener)
        with when_asked_to_stop(serving.stop_soon):
            asyncio.run(serving.run())


def _computers_locale() -> str:
    """The demo is written before any browser has said its language. Empty if this one has no translation."""
    return babel.negotiate_locale([babel.default_locale() or ""], TRANSLATED) or ""


def _listener(options: Options, settings: SettingsFile) -> Listener:
    """Someone who is shown the page can do with any port. A program needs the one that it expects."""
    on_the_network = settings.values.phones if options.lan is None else options.lan
    try:
        return Listener(options.port, on_the_network, or_any_port=options.browser and options.port == USUAL_PORT)
    except OSError as error:
        raise BadInput(f"Port {options.port} is in use or not allowed: pick another with --port") from error


def _stored_keys(data: Path) -> Keys | None:
    path = data / KEYS_FILE
    return read_keys(path.read_text("utf-8", errors="replace")) if path.exists() else None


def _link(port: int, keys: Keys | None) -> str:
    return f"http://127.0.0.1:{port}" + (f"/join/{keys.gm}" if keys else "/")


class Serving:
    """The table, or its recovery page while its campaign will not open."""

    def __init__(
        self, options: Options, game: Game[Any], data: Path, settings: SettingsFile, listener: Listener
    ) -> None:
        self._options = options
        self._game = game
        self._data = data
        self._settings = settings
        self._listener = listener
        self._shelf = Shelf(data)
        self._stopping = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._browser_is_due = options.browser

    def stop_soon(self) -> None:
        if self._loop is None:
            raise KeyboardInterrupt
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._stopping.set)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        camera = cameras.open_camera(self._options.camera) if self._options.camera else None
        current = await self._first_campaign()
        while current:
            await self._play(current, camera)
            if self._stopping.is_set():
                break
            current = self._take_up(await self._rescue(id_of(current.campaign.key)))

    async def _play(self, current: OpenCampaign, camera: cameras.Camera | None) -> None:
        """Until it is told to stop, or its journal turns out to be damaged."""
        try:
            server = TableServer(current, self._listener, camera, self._options, self._stopping.set)
            async with server.open():
                gc.freeze()  # or the collector goes through all that was imported, which holds a step up for 0.1 s
                server.host.listen(Collector().after_a_change)
                self._announce(current.campaign.name, server.access.keys if server.access.lan_address else None)
                await _either(self._stopping, server.needs_rescue)
        finally:
            put_away(current.campaign)

    async def _first_campaign(self) -> OpenCampaign | None:
        """None if it was stopped before any campaign had opened."""
        if self._options.demo:
            return demo_campaign(self._data, self._game, _computers_locale())
        self._shelf.clear_leftovers()
        last = "" if self._options.game else self._settings.values.campaign
        wanted = self._options.campaign or last or self._game.title
        is_lost = not self._options.campaign and wanted == last and not self._shelf.has(last)
        if is_lost and self._options.restore:
            raise BadInput("The campaign last played is gone, and its backups with it: leave out --restore-backup")
        if is_lost:
            return self._take_up(await self._rescue(wanted))
        try:
            return self._take_up(self._open(wanted))
        except Damaged as error:
            if self._options.campaign or self._options.restore:
                raise Damaged(f"{error}; {self._way_back(wanted)}") from error
        return self._take_up(await self._rescue(wanted))

    def _take_up(self, campaign: Campaign | None) -> OpenCampaign | None:
        if campaign is None:
            return None
        if self._settings.values.campaign != id_of(campaign.key):
            self._settings.values.campaign = id_of(campaign.key)
            self._settings.save()
        return OpenCampaign(self._data, self._settings, campaign)

    def _open(self, wanted: str) -> Campaign:
        if self._options.restore:
            self._shelf.restore(wanted)
        if not self._shelf.has(wanted):
            self._shelf.create(wanted, self._game.key)
        campaign = self._shelf.open(wanted)
        if self._options.game and campaign.game.key != self._game.key:
            campaign.close()
            plays = f"The campaign {campaign.name!r} plays {campaign.game.title}"
            raise BadInput(f"{plays}: leave out --game, or name a new one")
        return campaign

    def _way_back(self, wanted: str) -> str:
        saved = self._shelf.listing(wanted).backups
        return f"add --restore-backup to go back to {saved[0].when}" if saved else "there is no backup"

    async def _rescue(self, wanted: str) -> Campaign | None:
        rescue = Rescue(self._shelf, wanted, self._game)
        keys = None
        if self._listener.is_on_the_network:
            keys = _stored_keys(self._data) or Keys()
            write_whole(self._data / KEYS_FILE, keys.model_dump_json())
        async with self._listener.serving(make_rescue_site(rescue, keys, self._stopping.set)):
            damaged = rescue.status().damaged
            self._announce(f"{damaged.name if damaged else 'The last campaign'} will not open. The way back", keys)
            await _either(self._stopping, rescue.is_over)
        return rescue.campaign

    def _announce(self, what: str, keys: Keys | None) -> None:
        link = _link(self._listener.port, keys)
        print(f"{what} is at {link}  (Ctrl-C or closing this window stops it)", flush=True)
        if keys:
            print("That link signs in the GM. Players and the table display join from its Phones page.", flush=True)
        if self._browser_is_due:
            self._browser_is_due = False
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, link)


async def _either(one: asyncio.Event, other: asyncio.Event) -> None:
    waits = [asyncio.create_task(each.wait()) for each in (one, other)]
    await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()
