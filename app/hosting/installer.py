"""The Dials page's installing, which goes on in the background while the page shows how far it is."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Annotated, Any

from pydantic import Field

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.text.message import NOTHING, Message, worded
from adrenatray.core.text.problems import reason_of
from adrenatray.firmware_bridge import images
from adrenatray.firmware_bridge.install import Build
from adrenatray.firmware_bridge.install import install as install_firmware
from adrenatray.firmware_bridge.usb import Usb
from adrenatray.web.statuses import InstallStatus

_log = logging.getLogger(__name__)


class Installer:
    def __init__(self, current: OpenCampaign, usb: Usb) -> None:
        self._current = current
        self._usb = usb
        self._work: asyncio.Task[None] | None = None
        self._step = NOTHING
        self._share: float | None = None
        self._has_failed = False

    def status(self) -> InstallStatus:
        return InstallStatus(self._usb.boards, self._step, self._share, self._has_failed)

    def install(
        self,
        port: str,
        edges_per_click: Annotated[int, Field(ge=1, le=4)] = 4,
        flip: bool = False,
        leds: Annotated[int, Field(ge=4, le=60)] = 16,
    ) -> None:
        if port not in self._usb.boards:
            raise BadInput(worded("That board is no longer plugged in"))
        self._begin(self._install(port, Build(edges_per_click, flipped=flip, leds=leds)))

    def write_image(self, image: bytes) -> None:
        self._begin(self._write_image(image))

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        if self._share is not None:
            work.close()
            raise NotAllowed(worded("One board at a time: wait for this one"))
        self._has_failed = False
        self._progress(worded("Starting"), 0)
        self._work = asyncio.create_task(self._see_through(work))

    async def _see_through(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except Exception as error:
            if not isinstance(error, BadInput | OSError):
                _log.exception("Installing failed")
            self._step = reason_of(error)
            self._has_failed = True
        finally:
            self._share = None
            self._current.changed()

    async def _install(self, port: str, build: Build) -> None:
        async with self._usb.lending(port):
            installed = await asyncio.to_thread(install_firmware, port, None, build, self._progress)
        self._step = installed.words
        self._has_failed = not installed.answers

    async def _write_image(self, image: bytes) -> None:
        await asyncio.to_thread(images.write_image, image, self._progress)
        self._step = worded("MicroPython is installed. If the board is not listed under step 2 soon, plug it in again")

    def _progress(self, step: Message, share: float) -> None:
        """On any thread. The page looks every second."""
        self._step = step
        self._share = share
