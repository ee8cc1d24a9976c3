"""A private D-Bus with a fake BlueZ on it, so that bleak runs unpatched."""

import asyncio
import struct
import subprocess
import tempfile
import threading
from pathlib import Path

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from adrenatray.firmware_bridge import pixels
from tests.conftest import tool

ADAPTER = "/org/bluez/hci0"
MANAGER, DEVICE, CHARACTERISTIC = (
    "org.freedesktop.DBus.ObjectManager",
    "org.bluez.Device1",
    "org.bluez.GattCharacteristic1",
)
CONFIG = """<busconfig><listen>{}</listen><auth>EXTERNAL</auth><policy context="default">
<allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


class Peripheral:
    def __init__(self, number, service, notifies, takes):
        self.address, self.name, self.services = f"AA:BB:CC:00:00:{number:02X}", "", [service]
        self.gatt, self.makers, self.service_data = (service, notifies, takes), {}, {}
        self.advertising, self.connected, self.subscribed, self.silent = True, False, False, False
        self.bluez, self.connections = None, 0
        self.path = f"{ADAPTER}/dev_{self.address.replace(':', '_')}"

    def notify(self, data):
        if self.subscribed and not self.silent:
            self.bluez.soon(
                self.bluez.changed, f"{self.path}/service000a/char000b", CHARACTERISTIC, {"Value": Variant("ay", data)}
            )

    def drop(self):
        if self.connected:
            self.subscribed = False
            self.bluez.soon(self.bluez.disconnect, self)

    def on_connect(self):
        pass

    def on_disconnect(self):
        pass

    def on_write(self, data):
        pass


class PixelsDie(Peripheral):
    def __init__(self, number, legacy, die_type=8, built=1_730_937_600):
        generation = pixels.GENERATIONS[not legacy]
        super().__init__(number, generation.service, generation.notify, generation.write)
        self.id, self.name, self.blinks = f"{0x12345600 + number:08x}", f"Pixel {number}", 0
        self.makers = {generation.company: bytes([6, die_type << 4 | 1, 1, 3, 85])}
        self.service_data = {pixels.INFO_SERVICE: struct.pack("<II", int(self.id, 16), built)}
        old = struct.pack("<4BIIHI4B", 2, 6, 1, die_type, 0, int(self.id, 16), 0, built, 5, 3, 85, 0)
        new = struct.pack("<BBHI4HBI5B", 2, 15, 1, built, 0, 0, 0, 0, 10, int(self.id, 16), 1, die_type, 6, 1, 0).ljust(
            108, b"\0"
        )
        self._identity = old if legacy else new

    def states(self, *states, index=0):
        for state in states:
            self.notify(bytes([3, state, index]))

    def roll(self, face):
        self.states(2, 3, 1, index=face - 1)

    def on_write(self, data):
        self.blinks += data[0] == 0x1D
        if data == b"\x01":
            self.notify(self._identity)
        if data == b"\x21":
            self.notify(bytes([0x22, 85, 0]))


class BlueZ:
    def __init__(self, running=True):
        self._folder = tempfile.TemporaryDirectory()  # short: a socket's path is limited
        self.address = f"unix:path={self._folder.name}/bus"
        Path(self._folder.name, "config").write_text(CONFIG.format(self.address))
        command = [tool("dbus-daemon"), f"--config-file={self._folder.name}/config", "--nofork", "--print-address"]
        self._daemon = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._daemon.stdout.readline()
        adapter = {
            "Powered": Variant("b", True),
            "Roles": Variant("as", ["central"]),
            "Address": Variant("s", "00:00:00:00:00:01"),
        }
        self.objects, self.peripherals = {ADAPTER: {"org.bluez.Adapter1": adapter}}, []
        self.capacity, self.refusals, self.stop_fails = 99, 0, False
        self.scanning = self.connecting = self.most_connecting = 0
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        if running:
            asyncio.run_coroutine_threadsafe(self._start(), self._loop).result(10)

    def add(self, *peripherals):
        for peripheral in peripherals:
            peripheral.bluez = self
            self.peripherals.append(peripheral)

    def close(self):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._daemon.kill()
        self._daemon.wait()
        self._folder.cleanup()

    def soon(self, function, *args):
        self._loop.call_soon_threadsafe(function, *args)

    def changed(self, path, interface, values):
        if path in self.objects:
            self.objects[path][interface] |= values
            self._signal(
                path, "org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", [interface, values, []]
            )

    def disconnect(self, device):
        if device.connected:
            device.connected = device.subscribed = False
            self.changed(
                device.path, DEVICE, {"ServicesResolved": Variant("b", False), "Connected": Variant("b", False)}
            )
            for path in sorted((path for path in self.objects if path.startswith(f"{device.path}/")), reverse=True):
                self._signal("/", MANAGER, "InterfacesRemoved", "oas", [path, list(self.objects.pop(path))])
            device.on_disconnect()

    async def _start(self):
        self._bus = await MessageBus(self.address).connect()
        self._bus.add_message_handler(self._called)
        await self._bus.request_name("org.bluez")
        self._advertise(0)

    def _advertise(self, count):
        for device in self.peripherals:
            if self.scanning and device.advertising and not device.connected:
                if device.path not in self.objects:
                    self._appear(device.path, DEVICE, _properties(device))
                self.changed(device.path, DEVICE, {"RSSI": Variant("n", -50 - count % 9)})
        self._loop.call_later(0.1, self._advertise, count + 1)

    def _called(self, call):
        if call.message_type is not MessageType.METHOD_CALL:
            return None
        device = next((each for each in self.peripherals if call.path.startswith(each.path)), None)
        if call.member == "GetManagedObjects":
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [self.objects])
        if call.member == "Connect":
            self.connecting += 1
            self.most_connecting = max(self.most_connecting, self.connecting)
            self._loop.call_later(0.05, self._connect, device, call)
            return True
        if call.member in ("StartDiscovery", "StopDiscovery"):
            self.scanning = call.member == "StartDiscovery"
            if self.stop_fails and not self.scanning:
                return Message.new_error(call, "org.bluez.Error.InProgress", "Operation already in progress")
        elif call.member == "Disconnect":
            self._loop.call_soon(self.disconnect, device)
        elif call.member in ("StartNotify", "WriteValue") and not device.connected:
            return Message.new_error(call, "org.bluez.Error.Failed", "Not connected")
        elif call.member == "StartNotify":
            device.subscribed = True
        elif call.member == "WriteValue" and not device.silent:
            device.on_write(bytes(call.body[0]))
        return Message.new_method_return(call)

    def _connect(self, device, call):
        self.connecting -= 1
        if self.refusals or not device.advertising or sum(each.connected for each in self.peripherals) >= self.capacity:
            self.refusals = max(self.refusals - 1, 0)
            self._bus.send(Message.new_error(call, "org.bluez.Error.InProgress", "Operation already in progress"))
            return
        device.connected, device.silent, device.connections = True, False, device.connections + 1
        self.changed(device.path, DEVICE, {"Connected": Variant("b", True)})
        service = f"{device.path}/service000a"
        self._appear(
            service,
            "org.bluez.GattService1",
            {"UUID": Variant("s", device.gatt[0]), "Device": Variant("o", device.path)},
        )
        for handle, uuid, flags in (
            ("000b", device.gatt[1], ["notify"]),
            ("000d", device.gatt[2], ["write-without-response"]),
        ):
            values = {"UUID": Variant("s", uuid), "Service": Variant("o", service), "Flags": Variant("as", flags)}
            self._appear(f"{service}/char{handle}", CHARACTERISTIC, values | {"MTU": Variant("q", 23)})
        self.changed(device.path, DEVICE, {"ServicesResolved": Variant("b", True)})
        device.on_connect()
        self._bus.send(Message.new_method_return(call))

    def _appear(self, path, interface, values):
        self.objects[path] = {interface: values}
        self._signal("/", MANAGER, "InterfacesAdded", "oa{sa{sv}}", [path, self.objects[path]])

    def _signal(self, path, interface, member, signature, body):
        self._bus.send(Message.new_signal(path, interface, member, signature, body))


def _properties(device):
    texts = {"Address": device.address, "Name": device.name, "Alias": device.name}
    return (
        {key: Variant("s", value) for key, value in texts.items()}
        | {key: Variant("b", False) for key in ("Connected", "Paired", "ServicesResolved")}
        | {"Adapter": Variant("o", ADAPTER), "UUIDs": Variant("as", device.services), "RSSI": Variant("n", -40)}
        | {"ManufacturerData": Variant("a{qv}", {key: Variant("ay", data) for key, data in device.makers.items()})}
        | {"ServiceData": Variant("a{sv}", {key: Variant("ay", data) for key, data in device.service_data.items()})}
    )
