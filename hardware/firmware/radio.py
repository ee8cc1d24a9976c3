"""The dial as a Bluetooth LE peripheral: the same lines as over USB, in 20-byte pieces."""

import bluetooth
from link import FROM_DIAL, NAME_PREFIX, SERVICE, TO_DIAL

_CONNECTED, _DISCONNECTED = 1, 2
_WRITE_NO_RESPONSE, _WRITE, _NOTIFY = 0x04, 0x08, 0x10
_PIECE = 20


class Radio:
    def __init__(self, dial_id: str) -> None:
        self._ble = bluetooth.BLE()
        self._ble.active(True)
        self._central: int | None = None
        self._dropped = False
        self._ble.irq(self._event)
        service = bluetooth.UUID(SERVICE)
        parts = ((bluetooth.UUID(TO_DIAL), _WRITE | _WRITE_NO_RESPONSE), (bluetooth.UUID(FROM_DIAL), _NOTIFY))
        self._inbox, self._outbox = self._ble.gatts_register_services(((service, parts),))[0]
        self._ble.gatts_set_buffer(self._inbox, 512, True)  # append, or each piece overwrites the last
        name = (NAME_PREFIX + dial_id).encode()
        self._ble.config(gap_name=name)
        self._advert = b"\x02\x01\x06\x11\x07" + bytes(service)  # pyright: ignore[reportArgumentType]
        self._name = bytes((len(name) + 1, 0x09)) + name
        self._advertise()

    def read(self) -> bytes:
        return self._ble.gatts_read(self._inbox)

    def write(self, data: bytes) -> None:
        central = self._central
        if central is not None:
            try:
                for start in range(0, len(data), _PIECE):
                    piece = data[start : start + _PIECE]
                    # The boards' stubs leave out the connection handle, which MicroPython requires.
                    self._ble.gatts_notify(central, self._outbox, piece)  # pyright: ignore[reportCallIssue]
            except OSError:
                pass  # a full queue or a lost link: the protocol sends again

    def dropped(self) -> bool:
        if not self._dropped:
            return False
        self._dropped = False
        self._advertise()
        return True

    def _advertise(self) -> None:
        self._ble.gap_advertise(100_000, self._advert, resp_data=self._name)

    def _event(self, event: int, data: tuple) -> None:
        if event == _CONNECTED:
            self._central = data[0]
        elif event == _DISCONNECTED:
            self._central, self._dropped = None, True
