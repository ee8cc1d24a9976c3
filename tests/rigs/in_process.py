"""`adrenatray serve` on a thread, for tests that stop and start it often or look inside."""

import asyncio
import threading

import httpx

from adrenatray.app.games import GAMES
from adrenatray.app.hosting.campaigns import status_of
from adrenatray.app.hosting.options import Options
from adrenatray.app.hosting.server import Serving
from adrenatray.app.listener import Listener
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.web.access import Keys
from tests.rigs.server import Server


class InProcess(Server):
    """Phones are on, unless told otherwise. Its port and its clients outlast a restart."""

    def __init__(self, data, phones=True, **options):
        self._phones = phones
        self.data, self.keys, self.port, self._clients = data, Keys(), 0, []
        data.mkdir(exist_ok=True)
        (data / "access.json").write_text(self.keys.model_dump_json())
        self.start(**options)
        self.gm = self.client(f"/join/{self.keys.gm}")

    def start(self, **options):
        self._listener = Listener(self.port, on_the_network=self._phones)
        self.port = self._listener.port
        self.url = f"http://127.0.0.1:{self.port}"
        options = Options(self.port, browser=False, bluetooth=False, **options)
        game = GAMES[options.game or "chronicles"]
        self._serving = Serving(options, game, self.data, SettingsFile(self.data), self._listener)
        self._thread = threading.Thread(target=asyncio.run, args=(self._serving.run(),))
        self._thread.start()
        self.client().get("/api/health")

    def stop(self):
        if self._thread.is_alive():
            self._serving.stop_soon()
            self._thread.join()
        self._listener.close()

    def close(self):
        self.stop()
        for client in self._clients:
            client.close()

    def restart(self, **options):
        self.stop()
        self.start(**options)

    def client(self, link=None):
        client = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        client.headers["connection"] = "close"
        self._clients.append(client)
        if link:
            client.get(link)
        return client

    def phone(self):
        return self.client(f"/join/{self.keys.player}")

    def listed(self, wanted=None):
        """As the Campaigns page has it."""
        return status_of(Shelf(self.data).listing(wanted or self.name))

    def journal(self, wanted=None):
        return Shelf(self.data).listing(wanted or self.name).folder / "journal.sqlite"

    @property
    def name(self):
        return self.gm.get("/api/state").json()["campaign"]

    @property
    def party(self):
        return [each["name"] for each in self.state["survivors"].values()]

    def party_of(self, phone):
        survivors = self.state["survivors"]
        return [each["name"] for who, each in survivors.items() if phone.get(f"/api/characters/{who}").is_success]
