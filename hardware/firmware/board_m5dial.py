"""The M5Stack Dial: a 240 px round GC9A01 screen inside an encoder ring."""

import time

import settings
from machine import SPI, Encoder, Pin
from round_screen import RoundScreen

_POWER_HOLD = Pin(46, Pin.OUT, value=1)  # on battery the board switches off without this

# Register and value, in hex.
_START_UP = (
    "fe ef b60000 3a55 c313 c413 c922 f045090808262a f143707236376f f245090808262a f343707236376f "
    "663c00cd67454510000000 67003c0000000154103298 7410858000004e00 983e07 35 21"
)


class Board:
    def __init__(self) -> None:
        self._button = Pin(42, Pin.IN, Pin.PULL_UP)
        self._encoder = Encoder(  # M5's own library calls pin 41 A, and counts the other way
            0, Pin(40, Pin.IN, Pin.PULL_UP), Pin(41, Pin.IN, Pin.PULL_UP), phases=4, filter_ns=10_000
        )
        self._spi = SPI(1, baudrate=40_000_000, polarity=0, phase=0, sck=Pin(6), mosi=Pin(5), miso=None)
        self._is_data, self._deselected = Pin(4, Pin.OUT, value=1), Pin(7, Pin.OUT, value=1)
        running = Pin(8, Pin.OUT, value=0)
        time.sleep_ms(10)
        running.value(1)
        time.sleep_ms(120)
        for step in _START_UP.split():
            self._send(int(step[:2], 16), bytes.fromhex(step[2:]))
        self._send(0x36, b"\x88" if settings.FLIPPED else b"\x48")
        self._send(0x11)
        time.sleep_ms(120)
        screen = RoundScreen(self._blit)
        self.show, self.cheer = screen.show, screen.cheer
        self._send(0x29)
        Pin(9, Pin.OUT, value=1)

    def edges(self) -> int:
        return self._encoder.value()

    def pressed(self) -> bool:
        return not self._button.value()

    def _blit(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None:
        self._send(0x2A, bytes((0, x, 0, x + width - 1)))
        self._send(0x2B, bytes((0, y, 0, y + height - 1)))
        self._send(0x2C, pixels)

    def _send(self, register: int, data: "bytes | memoryview" = b"") -> None:
        self._deselected.value(0)
        self._is_data.value(0)
        self._spi.write(bytes((register,)))
        self._is_data.value(1)
        if data:
            self._spi.write(data)
        self._deselected.value(1)
