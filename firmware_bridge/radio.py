"""Dials and smart dice over Bluetooth LE: one scanner, and one connection attempt at a time."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from bleak import BleakClient, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError

from adrenatray.core.text.message import worded
from adrenatray.firmware_bridge import pixels
from adrenatray.firmware_bridge.hub import Hub, Wire
from adrenatray.firmware_bridge.smart_dice import SmartDice, SmartDie
from adrenatray.firmware_bridge.trust import Problem, Stranger, Trust
from adrenatray.hardware.firmware import link

_FRESH_S = 3  # BlueZ forgets devices, so connect only to one that has just advertised
_IN_REACH_S = 20
_CONNECT_S = 10
_TWIN = "twin "  # before an id, as the key of a problem
_UNUSABLE = "unusable "
_log = logging.getLogger(__name__)


@dataclass
class _Advert:
    device: BLEDevice
    label: str
    die: tuple[pixels.Generation, pixels.Identity] | None
    at: float


def radio_problem(error: Exception) -> Problem:
    reason = error.reason.name if isinstance(error, BleakBluetoothNotAvailableError) else ""
    if reason == "POWERED_OFF":
        return Problem(worded("Bluetooth is switched off"), worded("Switch it on. Dials work over USB meanwhile"))
    if reason.startswith("DENIED"):
        return Problem(
            worded("Bluetooth permission was refused"), worded("Allow Bluetooth for Terminal in the privacy settings")
        )
    if isinstance(error, FileNotFoundError) or "ServiceUnknown" in str(error):
        return Problem(
            worded("No Bluetooth service is running"),
            worded("Install BlueZ and run `sudo systemctl start bluetooth`. Dials work over USB meanwhile"),
        )
    if reason:
        return Problem(
            worded("No Bluetooth LE adapter"),
            worded("Plug in a Bluetooth 4.0 or newer adapter. Dials work over USB meanwhile"),
        )
    return Problem(
        worded("Bluetooth failed: {cause}", cause=str(error) or type(error).__name__),
        worded("Close other programs that scan, or switch it off and on"),
    )


class Radio:
    def __init__(self, hub: Hub, smart_dice: SmartDice, trust: Trust, changed: Callable[[], None]) -> None:
        self.problems: dict[str, Problem] = {}
        self.strangers: list[Stranger] = []
        self.is_running = False
        self._hub = hub
        self._smart_dice = smart_dice
        self._trust = trust
        self._changed = changed
        self._adverts: dict[str, _Advert] = {}
        self._links: dict[str, asyncio.Task[None]] = {}
        self._failures: dict[str, tuple[int, float]] = {}  # how many in a row, and when to try again
        self._looking_until = 0.0
        self._outboxes: set[asyncio.Queue[bytes]] = set()  # of the links

    async def has_written(self) -> None:
        """Returns once all that waits to be sent has been. A stalled link keeps it waiting."""
        for outbox in list(self._outboxes):
            await outbox.join()

    @property
    def in_reach(self) -> list[str]:
        """The dials and dice that are linked, or were heard lately."""
        return [advert.label for device_id, advert in self._adverts.items() if device_id not in self._links] + [
            task.get_name() for task in self._links.values()
        ]

    def look_around(self) -> None:
        """Scanning disturbs open links and a Pi's Wi-Fi, so it runs only while something is missing or wanted."""
        self._looking_until = time.monotonic() + 60
        self.problems = {key: each for key, each in self.problems.items() if not key.startswith((_TWIN, _UNUSABLE))}

    def shape_of(self, die_id: str) -> str | None:
        """Of a smart die that is linked or in reach."""
        if linked := self._smart_dice.dice.get(die_id):
            return linked.identity.shape
        advert = self._adverts.get(die_id)
        return advert.die[1].shape if advert and advert.die else None

    async def run(self) -> None:
        self.is_running = True
        self.look_around()
        wait = 1.0
        try:
            while True:
                try:
                    await self._serve()
                    wait = 1
                except Exception as error:  # each system's Bluetooth stack has errors of its own
                    self._report("radio", radio_problem(error))
                    await asyncio.sleep(wait := min(wait * 2, 15))
        finally:
            for task in self._links.values():
                task.cancel()
            if self._links:
                await asyncio.wait(self._links.values(), timeout=0.7)

    async def _serve(self) -> None:
        while not (self._missing() or time.monotonic() < self._looking_until):
            await asyncio.sleep(0.2)
        scanner = BleakScanner(self._heard)
        await scanner.start()
        self._report("radio", None)
        try:
            started = time.monotonic()
            while not (due := self._due()) and time.monotonic() - started < 10:
                self._list_strangers()
                await asyncio.sleep(0.1)
        finally:
            with contextlib.suppress(Exception):  # a Pi can answer "in progress" here
                await scanner.stop()
        for device_id in due:
            await self._connect(device_id, self._adverts[device_id])

    def _missing(self) -> list[str]:
        trusted = [*self._trust.radio_dials, *self._trust.smart_dice]
        for device_id, task in list(self._links.items()):
            if task.done():
                del self._links[device_id]
            elif device_id not in trusted:
                task.cancel()
        return [device_id for device_id in trusted if device_id not in self._links and not self._hub.linked(device_id)]

    def _due(self) -> list[str]:
        now = time.monotonic()
        heard = (device_id for device_id in self._missing() if device_id in self._adverts)
        return [
            each
            for each in heard
            if now - self._adverts[each].at < _FRESH_S and now > self._failures.get(each, (0, 0))[1]
        ]

    def _heard(self, device: BLEDevice, advert: AdvertisementData) -> None:
        name = advert.local_name or ""
        if link.SERVICE in advert.service_uuids and name.startswith(link.NAME_PREFIX):
            self._heard_dial(name.removeprefix(link.NAME_PREFIX), _Advert(device, name, None, time.monotonic()))
        elif die := pixels.advertised(advert.service_uuids, advert.manufacturer_data, advert.service_data):
            self._heard_die(device, name or "Pixels die", die)

    def _heard_die(self, device: BLEDevice, name: str, die: tuple[pixels.Generation, pixels.Identity]) -> None:
        _, identity = die
        if identity.shape:
            self._adverts[identity.id] = _Advert(device, f"{name} ({identity.shape})", die, time.monotonic())
        else:
            cure = worded("Use a Pixels die with numbers or pips, or throw this one under the camera")
            self._report(
                _UNUSABLE + identity.id, Problem(worded("{name} is a type of die that cannot be used", name=name), cure)
            )

    def _heard_dial(self, dial_id: str, advert: _Advert) -> None:
        earlier = self._adverts.get(dial_id)
        if earlier and earlier.device.address != advert.device.address and advert.at - earlier.at < _FRESH_S:
            self._report(
                _TWIN + dial_id,
                Problem(worded("Two Bluetooth dials have the id {dial_id}", dial_id=dial_id), worded("Put one on USB")),
            )
        else:
            self._adverts[dial_id] = advert

    def _list_strangers(self) -> None:
        self._adverts = {key: each for key, each in self._adverts.items() if time.monotonic() - each.at < _IN_REACH_S}
        strangers = [
            Stranger("die" if advert.die else "dial", device_id, advert.label)
            for device_id, advert in self._adverts.items()
            if device_id not in self._trust.radio_dials and device_id not in self._trust.smart_dice
        ]
        if strangers != self.strangers:
            self.strangers = strangers
            self._changed()

    async def _connect(self, device_id: str, advert: _Advert) -> None:
        outbox: asyncio.Queue[bytes] = asyncio.Queue()

        def close(*_: object) -> None:
            outbox.put_nowait(b"")

        client = BleakClient(advert.device, close, timeout=_CONNECT_S)
        wire = Wire("Bluetooth", advert.label, outbox.put_nowait, close, only=device_id)
        try:
            await client.connect()
            if advert.die:
                await client.start_notify(
                    advert.die[0].notify, lambda _, data: self._smart_dice.receive(device_id, bytes(data))
                )
                self._smart_dice.join(SmartDie(advert.die[1], advert.label, outbox.put_nowait))
            else:
                await client.start_notify(link.FROM_DIAL, lambda _, data: self._hub.receive(wire, bytes(data)))
        except Exception as error:
            self._failed(device_id, advert, error)
            with contextlib.suppress(Exception):
                await client.disconnect()
            return
        self._failures.pop(device_id, None)
        self.problems.pop(device_id, None)
        self._links[device_id] = asyncio.create_task(self._carry(client, wire, advert, outbox), name=advert.label)
        self._changed()

    async def _carry(self, client: BleakClient, wire: Wire, advert: _Advert, outbox: asyncio.Queue[bytes]) -> None:
        """Writes until the link ends. A dial is pinged every second, so a quiet outbox means no hello came."""
        self._outboxes.add(outbox)
        try:
            while data := await asyncio.wait_for(outbox.get(), None if advert.die else 8):
                for start in range(0, len(data), 20):
                    target = advert.die[0].write if advert.die else link.TO_DIAL
                    await client.write_gatt_char(target, data[start : start + 20], response=False)
                outbox.task_done()
        except Exception as error:
            _log.info("The link to %s ended: %r", advert.label, error)
        finally:
            self._outboxes.remove(outbox)
            self._hub.lost(wire)
            self._smart_dice.leave(wire.only)
            self._changed()
            with contextlib.suppress(Exception):
                await client.disconnect()

    def _failed(self, device_id: str, advert: _Advert, error: Exception) -> None:
        count = self._failures.get(device_id, (0, 0))[0] + 1
        self._failures[device_id] = count, time.monotonic() + min(0.2 * 2**count, 20)
        if count >= 3 and len(self._links) >= 3:
            what = worded(
                "{label} will not connect; the adapter looks full with {devices} devices",
                label=advert.label,
                devices=len(self._links),
            )
            self._report(device_id, Problem(what, worded("Put some dials on USB, or use another adapter")))
        elif count >= 3:
            cure = worded("Bring it closer, and close any phone app that holds it")
            self._report(
                device_id,
                Problem(worded("{label} will not connect ({error})", label=advert.label, error=str(error)), cure),
            )

    def _report(self, key: str, problem: Problem | None) -> None:
        if self.problems.pop(key, None) != problem:
            self._changed()
        if problem:
            self.problems[key] = problem
