"""A phone as the camera: its link, and the HTTPS port that is open for as long as it is chosen."""

import asyncio
import contextlib
import secrets
from collections.abc import Callable, Sequence

from adrenatray.app.listener import Listener, network_address
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.folders import write_whole
from adrenatray.app.tray.certificate import tls_context
from adrenatray.core.text.message import Words
from adrenatray.vision.cameras.phone import PhoneFeed
from adrenatray.web.lens import make_lens_site

SOURCE = "phone://"  # in the settings
_USUAL_PORT = 8422  # the same each evening, so that the phone comes back by itself


class PhoneCamera:
    def __init__(self, current: OpenCampaign, aim: Callable[[], Sequence[Words]]) -> None:
        self.aim = aim
        self.feed = PhoneFeed()
        self._current = current
        self._key_file = current.data / "camera.key"
        self.key = self._key_file.read_text("utf-8", errors="replace") if self._key_file.exists() else ""
        self._port = 0
        self._wanted = asyncio.Event()
        self._unwanted = asyncio.Event()

    @property
    def link(self) -> str:
        """Empty unless a phone can join now."""
        return f"https://{network_address()}:{self._port}/camera/{self.key}" if self._port else ""

    def want(self, wanted: bool) -> None:
        if wanted:
            self._unwanted.clear()
            self._wanted.set()
        else:
            self._wanted.clear()
            self._unwanted.set()

    def renew(self) -> None:
        key = secrets.token_urlsafe(16)
        write_whole(self._key_file, key)
        self.key = key

    def receive(self, phone: str, stamp: float, jpeg: bytes) -> bool:
        return self.feed.receive(phone, stamp, jpeg)

    async def keep_open(self) -> None:
        while True:
            await self._wanted.wait()
            if not self.key:
                self.renew()
            tls = tls_context(self._current.data / "camera.pem")
            with contextlib.closing(Listener(_USUAL_PORT, on_the_network=True, or_any_port=True)) as listener:
                async with listener.serving(make_lens_site(self), tls):
                    self._port = listener.port
                    self._current.changed()
                    await self._unwanted.wait()
                    self._port = 0
