"""Starts a table and serves it until Ctrl-C."""

import asyncio
import contextlib
import gc
import socket
import tempfile
import uuid
import webbrowser
from dataclasses import dataclass, field
from pathlib import Path

import uvicorn

from adrenatray.app.games import GAMES
from adrenatray.app.hosting.host import TableHost
from adrenatray.app.hosting.room import Room
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.folders import data_folder
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.errors import BadInput
from adrenatray.core.model import look_up
from adrenatray.vision import cameras
from adrenatray.web.access import Access
from adrenatray.web.site import make_site


@dataclass
class Options:
    port: int
    browser: bool
    game: str | None = None
    campaign: str | None = None
    camera: str | None = None
    dice: str | None = None
    dial_ports: list[str] = field(default_factory=list)
    lan: bool = False
    bluetooth: bool = True
    restore: bool = False
    demo: bool = False


def serve(options: Options) -> None:
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        listener = stack.enter_context(_listen(options))
        data = Path(stack.enter_context(tempfile.TemporaryDirectory())) if options.demo else data_folder()
        settings = SettingsFile(data)
        remembered = settings.values.tray.camera
        camera = cameras.remembered_camera(remembered) if remembered else None
        camera = cameras.open_camera(options.camera) if options.camera else camera
        room = Room(data, settings, _campaign(Shelf(data), settings, options))
        stack.callback(lambda: room.campaign.close())
        for name, args in room.campaign.game.demo if options.demo else ():
            room.campaign.submit(uuid.uuid4().hex, name, args)
        asyncio.run(_run(room, camera, listener, options))


def _listen(options: Options) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if options.lan else "127.0.0.1", options.port))
    except OSError as error:
        raise BadInput(f"Port {options.port} is in use or not allowed: pick another with --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _campaign(shelf: Shelf, settings: SettingsFile, options: Options) -> Campaign:
    game = look_up(options.game or "chronicles", GAMES, f"game (there are {', '.join(GAMES)})")
    last = settings.values.campaign
    name = options.campaign or (last if last and not options.game and shelf.has(last) else game.title)
    shelf.clear_leftovers()
    if options.restore:
        shelf.restore(name)
    if not shelf.has(name):
        shelf.create(name, game.key)
    campaign = shelf.open(name)
    if options.game and campaign.game is not game:
        campaign.close()
        raise BadInput(f"The campaign {name!r} plays {campaign.game.title}: leave out --game, or name a new one")
    if campaign.name != last:
        settings.values.campaign = campaign.name
        settings.save()
    return campaign


async def _run(room: Room, camera: cameras.Camera | None, listener: socket.socket, options: Options) -> None:
    port = listener.getsockname()[1]
    host = TableHost(room, camera, options.dial_ports, options.dice, options.demo)
    access = Access(host, f"http://{_lan_address()}:{port}" if options.lan else None)
    config = uvicorn.Config(
        make_site(host, access),
        log_level="warning",
        access_log=False,  # sign-in links hold secrets
        lifespan="off",
        ws_max_size=4096,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    link = f"http://127.0.0.1:{port}" + (f"/join/{access.keys.gm}" if options.lan else "/")
    background = asyncio.create_task(host.run(options.bluetooth))
    await host.started.wait()
    if background.done():
        background.result()
    gc.freeze()  # or the collector goes through all that was imported, which holds a step up for 0.1 s
    print(f"{room.campaign.name} is at {link}  (Ctrl-C stops it)", flush=True)
    if options.lan:
        print("That link signs in the GM. Players and the table display join from its Phones page.", flush=True)
    if options.browser:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, link)
    try:
        await uvicorn.Server(config).serve([listener])
    finally:
        background.cancel()
        await asyncio.wait([background], timeout=1)


def _lan_address() -> str:
    """Connecting a UDP socket sends nothing; it only asks the system which of its addresses faces outward."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:  # a hotspot with no route out
            return f"{socket.gethostname().partition('.')[0]}.local"
        return str(probe.getsockname()[0])
