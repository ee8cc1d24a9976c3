"""Dials on serial ports."""

import asyncio
import contextlib
import errno
import queue
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from pathlib import Path

import serial
from serial.tools import list_ports

from adrenatray.core.text.message import Message, worded
from adrenatray.firmware_bridge.hub import Hub, Wire
from adrenatray.firmware_bridge.trust import Problem, Stranger, Trust

# MicroPython's own USB ids on the two boards. Opening any other port might reset, say, a 3D printer in mid-print.
BOARDS = {(0x303A, 0x4001): "m5dial", (0x2E8A, 0x0005): "pico"}
BAUD = 115200
_LOOKING_S = 0.5
_IDLY_LOOKING_S = 2  # listing the ports costs as much as watching a frame
_LISTEN_S = 6  # a dial that thought it was linked takes 3.5 s to start saying hello


@dataclass(frozen=True)
class Port:
    device: str
    label: str
    board: str  # empty if it is no MicroPython board
    identity: str  # outlives a change of device name


def ports() -> list[Port]:
    return [
        Port(
            port.device,
            f"{port.device} ({port.description})",
            BOARDS.get((port.vid or 0, port.pid or 0), ""),
            f"{port.vid:04x}:{port.pid:04x}:{port.serial_number}" if port.serial_number else port.device,
        )
        for port in list_ports.comports()
        if port.vid is not None
    ]


def open_problem(device: str, error: OSError) -> Problem:
    if error.errno == errno.EACCES and sys.platform != "win32":
        return Problem(worded("No permission to open {device}", device=device), _how_to_get_access(Path(device)))
    if error.errno == errno.ENOENT:
        return Problem(
            worded("{device} is not there", device=device), worded("Plug the dial in, with a cable that carries data")
        )
    return Problem(
        worded("{device} is in use", device=device),
        worded("Close the program that holds it, such as Thonny or mpremote"),
    )


def _how_to_get_access(device: Path) -> Message:
    try:
        group = device.group()
    except KeyError:  # and usermod takes only a group that has a name
        number = str(device.stat().st_gid)
        return worded("Run `sudo groupadd -g {number} dials`, then plug the dial in again", number=number)
    return worded("Run `sudo usermod -aG {group} $USER`, then log in again", group=group)


def close_gently(port: serial.Serial) -> None:
    with contextlib.suppress(Exception):  # RTS before DTR, or an ESP32 resets; a pty has neither
        port.rts = False
        port.dtr = False
    port.close()


class Usb:
    def __init__(self, hub: Hub, trust: Trust, named: list[str], changed: Callable[[], None]) -> None:
        self.problems: dict[str, Problem] = {}
        self.strangers: list[Stranger] = []
        self.boards: dict[str, str] = {}  # labels by device, of all the ports that may be opened
        self._has_had_a_port = False
        self._lent: set[str] = set()
        self._looking = asyncio.Lock()
        self._hub = hub
        self._trust = trust
        self._named = named
        self._changed = changed
        self._open: dict[str, _Connection] = {}
        self._retry: dict[str, tuple[float, float]] = {}  # when, and the wait before it

    async def run(self) -> None:
        try:
            while True:
                before = dict(self.problems), self.strangers
                async with self._looking:
                    await self._look()
                if before != (self.problems, self.strangers):
                    self._changed()
                await asyncio.sleep(_LOOKING_S if self._has_had_a_port else _IDLY_LOOKING_S)
        except asyncio.CancelledError:  # after any other end it is run again, and the dials stay linked meanwhile
            for connection in self._open.values():
                connection.close()
            for connection in list(self._open.values()):
                connection.reader.join(0.4)
            raise

    def try_again(self) -> None:
        self._retry.clear()

    @contextlib.asynccontextmanager
    async def lending(self, device: str) -> AsyncIterator[None]:
        """Leaves a port to the installer."""
        async with self._looking:
            self._lent.add(device)
            if connection := self._open.pop(device, None):
                connection.close()
                await asyncio.to_thread(connection.reader.join, 1)
        try:
            yield
        finally:
            self._lent.discard(device)
            self._retry.pop(device, None)
            self.problems.pop(device, None)

    async def _look(self) -> None:
        found = await asyncio.to_thread(ports)
        allowed = [port.device for port in found if port.board or port.identity in self._trust.ports]
        wanted = dict.fromkeys([*self._named, *allowed])
        self._has_had_a_port = self._has_had_a_port or bool(wanted or found)
        labels = {port.device: port.label for port in found}
        self.boards = {device: labels.get(device, device) for device in wanted}
        self.strangers = [Stranger("port", port.identity, port.label) for port in found if port.device not in wanted]
        for device in (self.problems.keys() | self._retry.keys()) - wanted.keys():
            self.problems.pop(device, None)
            self._retry.pop(device, None)
        for device, connection in list(self._open.items()):
            if connection.wire.dial:
                self.problems.pop(device, None)
            elif time.monotonic() - connection.opened > _LISTEN_S:
                self.problems[device] = Problem(
                    worded("No dial answers on {device}", device=device),
                    worded("If it is one, install the firmware on the Dials page"),
                )
                self._retry[device] = (time.monotonic() + (5 if device in self._named else 1e9), 1)
                connection.close()
            if not connection.reader.is_alive():
                del self._open[device]
        if self._lent:  # its board may come back from its restart under any name
            return
        for device in wanted.keys() - self._open.keys():
            due, wait = self._retry.get(device, (0, 0.25))
            if time.monotonic() < due:
                continue
            try:
                port = await asyncio.to_thread(
                    serial.Serial, device, BAUD, timeout=0.1, write_timeout=1, exclusive=True
                )
                self._open[device] = _Connection(port, self._hub)
                self._retry.pop(device, None)
            except OSError as error:
                self.problems[device] = open_problem(device, error)
                self._retry[device] = time.monotonic() + wait, min(wait * 2, 4)


class _Connection:
    """A thread each way, so that a stalled port holds up nothing else."""

    def __init__(self, port: serial.Serial, hub: Hub) -> None:
        self.opened = time.monotonic()
        self._port = port
        self._hub = hub
        self._loop = asyncio.get_running_loop()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Event()
        self.wire = Wire("USB", port.name or "", self._outbox.put, self.close)
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        threading.Thread(target=self._write, daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        self._outbox.put(b"")

    def _read(self) -> None:
        # Unplugging raises SerialException, a bare OSError or termios.error, depending on the call it lands in.
        with contextlib.suppress(Exception):
            while not self._closing.is_set():
                if data := self._port.read(max(self._port.in_waiting, 1)):
                    self._loop.call_soon_threadsafe(self._hub.receive, self.wire, data)
        self.close()
        with contextlib.suppress(Exception):
            close_gently(self._port)
        with contextlib.suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(self._hub.lost, self.wire)

    def _write(self) -> None:
        with contextlib.suppress(Exception):
            while data := self._outbox.get():
                self._port.write(data)
        self._closing.set()
