"""A Pico W or Pico 2 W with an EC11 encoder and a WS2812 ring. It has no digits, so the table display has the words."""

import settings
from link import View
from machine import Pin
from neopixel import NeoPixel

_BRIGHTNESS = 40  # of 255: a full ring stays far below what USB supplies
# By the last and present A and B. A bounce cancels itself.
_STEPS = (0, -1, 1, 0, 1, 0, 0, -1, -1, 0, 0, 1, 0, 1, -1, 0)


class Board:
    def __init__(self) -> None:
        self._a, self._b, self._button = (Pin(number, Pin.IN, Pin.PULL_UP) for number in (2, 3, 4))
        self._ring = NeoPixel(Pin(16, Pin.OUT), settings.LEDS)
        self._edges, self._state = 0, self._a.value() << 1 | self._b.value()
        for pin in (self._a, self._b):  # polling would misread a fast spin
            pin.irq(self._turned, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def edges(self) -> int:
        return self._edges

    def pressed(self) -> bool:
        return not self._button.value()

    def show(self, view: View) -> None:
        lit = max((view.ring * settings.LEDS + 99) // 100, 1)
        self._light([view.colour if led < lit else 0 for led in range(settings.LEDS)])

    def cheer(self, view: View, text: str, elapsed_ms: int) -> None:
        self._light([view.colour if (led - elapsed_ms // 60) % 4 < 2 else 0 for led in range(settings.LEDS)])

    def _light(self, colours: list[int]) -> None:
        for led, colour in enumerate(reversed(colours) if settings.FLIPPED else colours):
            # Squared, since an LED's light is linear and a screen colour is not.
            self._ring[led] = tuple((colour >> shift & 0xFF) ** 2 * _BRIGHTNESS // 65025 for shift in (16, 8, 0))
        self._ring.write()

    def _turned(self, _: Pin) -> None:
        self._state = (self._state << 2 | self._a.value() << 1 | self._b.value()) & 0xF
        self._edges += _STEPS[self._state]
