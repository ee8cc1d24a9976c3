"""An on-screen dial: the firmware's own protocol code, joined to the hub by bytes."""

import asyncio
from collections.abc import Callable

from adrenatray.firmware_bridge.hub import Hub, Wire
from adrenatray.hardware.firmware.link import Link


class SimulatedDial:
    def __init__(self, dial_id: str, hub: Hub, changed: Callable[[], None]) -> None:
        self.id = dial_id
        self.link = Link(dial_id, "screen", "0", ("wire",))
        self._hub = hub
        self._changed = changed
        self._loop = asyncio.get_running_loop()
        self._wire = Wire("On screen", dial_id, self._arrives, lambda: self.link.drop("wire"))

    def act(self, act: str, clicks: int = 0) -> None:
        self.link.act(act, clicks)
        self.tick(0)

    def tick(self, elapsed_ms: int) -> None:
        for _, data in self.link.tick(elapsed_ms):
            self._loop.call_soon(self._hub.receive, self._wire, data)

    def _arrives(self, data: bytes) -> None:
        before = self.link.view
        self.link.receive("wire", data)
        self.tick(0)
        if self.link.view is not before:
            self._changed()
