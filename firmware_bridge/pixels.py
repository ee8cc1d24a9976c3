"""The messages of Pixels smart dice, in both firmware generations. No I/O."""

import struct
from dataclasses import dataclass
from enum import IntEnum

from adrenatray.core.dice import FACES

WHO_ARE_YOU = b"\x01"
REQUEST_BATTERY = b"\x21"
BLINK = struct.pack("<BBHIIBB", 0x1D, 3, 1500, 0xFF3000, 0xFFFFFFFF, 0, 1)  # three flashes on every face
INFO_SERVICE = "0000180a-0000-1000-8000-00805f9b34fb"

_SHAPES = {1: "d4", 2: "d6", 3: "d8", 4: "d10", 5: "d100", 6: "d12", 7: "d20", 8: "d6"}
_D4 = 1
_PLAIN_D6 = 2
_OLD_ORDER_UNTIL = 1_704_150_000
_OLD_D4_FACES = {3: 2, 2: 3, 5: 4}  # by index. It rolled as a d6, and any other index is its 1
_OLD_D6_FACES = (1, 5, 4, 3, 2, 6)
_FALSE_CROOKED_UNTIL = 1_716_382_800


@dataclass(frozen=True)
class Generation:
    service: str
    notify: str
    write: str
    company: int


_NORDIC = "6e40000{}-b5a3-f393-e0a9-e50e24dcca9e"
_OWN = "a6b9000{}-7a5a-43f2-a962-350c8edc9b5b"
GENERATIONS = (
    Generation(_NORDIC.format(1), _NORDIC.format(1), _NORDIC.format(2), 0xFFFF),
    Generation(_OWN.format(1), _OWN.format(2), _OWN.format(3), 0x0D39),
)


class Motion(IntEnum):
    UNKNOWN = 0
    ON_A_FACE = 1  # on older firmware also after a mere nudge
    HANDLED = 2
    ROLLING = 3
    CROOKED = 4
    AT_REST = 5


@dataclass(frozen=True)
class Identity:
    id: str
    type: int
    leds: int
    built: int

    @property
    def shape(self) -> str | None:
        return _SHAPES.get(self.type)

    @property
    def cries_crooked(self) -> bool:
        return self.leds == 6 and self.built < _FALSE_CROOKED_UNTIL

    def face(self, index: int) -> int | None:
        is_old = self.built <= _OLD_ORDER_UNTIL
        if self.type == _D4 and is_old:
            return _OLD_D4_FACES.get(index, 1)
        if self.shape is None or index >= len(FACES[self.shape]):
            return None
        if self.type == _PLAIN_D6 and is_old:
            return _OLD_D6_FACES[index]
        return FACES[self.shape][index]


@dataclass(frozen=True)
class RollState:
    motion: Motion
    index: int


@dataclass(frozen=True)
class Battery:
    percent: int


def advertised(
    services: list[str], makers: dict[int, bytes], data: dict[str, bytes]
) -> tuple[Generation, Identity] | None:
    """The older service is Nordic's UART, which many other things use too: only the rest of the advert tells."""
    for generation in GENERATIONS:
        maker = makers.get(generation.company, b"")
        info = data.get(INFO_SERVICE, b"")
        if generation.service in services and len(maker) == 5 and len(info) == 8:
            die_id, built = struct.unpack("<II", info)
            return generation, Identity(f"{die_id:08x}", maker[1] >> 4, maker[0], built)
    return None


def decode(message: bytes) -> Identity | RollState | Battery | None:
    """None for a message that is of no use here, or malformed."""
    try:
        match message[0]:
            case 0x02 if len(message) == 22:
                leds, die_type, die_id, built = struct.unpack_from("<xBxB4xI2xI", message)
                return Identity(f"{die_id:08x}", die_type, leds, built)
            case 0x02:  # chunks, each led by its own size: the version, then the die
                (built,) = struct.unpack_from("<I", message, 4)
                die_id, die_type, leds = struct.unpack_from("<xIxBB", message, 1 + message[1])
                return Identity(f"{die_id:08x}", die_type, leds, built)
            case 0x03:
                return RollState(Motion(message[1]), message[2])
            case 0x22:
                return Battery(min(message[1], 100))
    except (IndexError, ValueError, struct.error):
        pass
    return None
