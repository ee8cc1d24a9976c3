"""A running table with a simulated camera over it, in simulated time, so that a busy machine changes no result."""

import asyncio
import queue
import threading
import uuid
from concurrent.futures import Future

import httpx

from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.vision.markup import jpeg
from adrenatray.vision.simulated import SimulatedCamera
from adrenatray.web.access import Access
from adrenatray.web.site import make_site
from tests.rigs.staging import still_of


class CrankedCamera:
    """Gives the host's own camera thread one frame after another, as far as it is told to."""

    name, live, stalled, obtained = "Cranked", False, False, ""

    def __init__(self, simulated, fps):
        self.simulated, self.fps, self.now = simulated, fps, 0.0
        self._orders = queue.Queue()

    def play_to(self, second):
        self._orders.put((second, done := threading.Event()))
        assert done.wait(120)

    def frames(self, busy, stop):
        while not stop.is_set():
            try:
                second, done = self._orders.get(timeout=0.02)
            except queue.Empty:
                continue
            if stop.is_set():  # it is for the thread that takes over
                self._orders.put((second, done))
                return
            while self.now < second:
                self.now += 1 / self.fps
                yield self.now, self.simulated.frame(self.now)
            done.set()


class Tabletop:
    def __init__(self, data, seed=1, fps=15, game="chronicles", tilt=0):
        self.data, self.tray = data, SimulatedCamera(seed, 840, 480, tilt)
        self.camera = CrankedCamera(self.tray, fps)
        shelf = Shelf(data)
        if not shelf.has("Evening"):
            shelf.create("Evening", game)
        self._loop, self._closing, started = None, None, Future()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(shelf, started),))
        self._thread.start()
        started.result(60)
        self.watch()

    async def _run(self, shelf, started):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        self.current = OpenCampaign(self.data, SettingsFile(self.data), shelf.open("Evening"))
        self.host = TableHost(self.current, self.camera, [], None, demo=False)
        self.access = Access(self.host, "http://127.0.0.1")
        self._site = make_site(self.host, self.access, server=None)
        running = asyncio.create_task(self.host.run(radio=False))
        await self.host.started.wait()
        started.set_result(None)
        await self._closing.wait()
        running.cancel()
        await asyncio.wait([running])
        self.current.campaign.close()

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def request(self, method, path, token=None, **more):
        async def send():
            transport = httpx.ASGITransport(self._site)
            cookies = {"adrenatray": token or self.access.keys.gm}
            async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1", cookies=cookies) as client:
                return await client.request(method, path, **more)

        return asyncio.run_coroutine_threadsafe(send(), self._loop).result(60)

    def post(self, command, /, token=None, **args):
        return self.request(
            "POST", "/api/commands", token, json={"id": uuid.uuid4().hex, "name": command, "args": args}
        )

    def do(self, command, /, **args):
        response = self.post(command, **args)
        assert response.status_code == 200, response.text

    def page(self, path="/"):
        return self.request("GET", path).text

    def seat(self, who):
        """The token of a phone that plays this character."""
        token = self.request("GET", f"/join/{self.access.keys.player}").cookies["adrenatray"]
        self.request("POST", "/api/seat", token, json={"who": who}).raise_for_status()
        return token

    def photo(self, dice, token=None, seed=1):
        path = f"/api/photo?roll={self.roll['id']}"
        self.request("POST", path, token, content=jpeg(still_of(dice, seed), 95)).raise_for_status()

    @property
    def table(self):
        return self.request("GET", "/api/state").json()["table"]

    @property
    def roll(self):
        """The open roll, or else the last."""
        table = self.table
        return table["roll"] or table["last"]

    def survivor(self, name):
        self.do("create_survivor", name=name, archetype="Kendoka", weapon="Katana")
        return list(self.table["state"]["survivors"])[-1]

    def watch(self, more=0.9, until=None):
        """Play out what is queued at the tray."""
        self.camera.play_to(until or max(self.tray.free_at, self.camera.now) + more)

    def throw(self, dice, **how):
        self.tray.throw(dice, **how)
        self.watch()
