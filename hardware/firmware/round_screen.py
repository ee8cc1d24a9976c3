"""Draws a View on a round 240 px screen, a band at a time: a whole frame would not fit in memory."""

import math

import framebuf
import lettering
from link import View

TYPE_CHECKING = False  # MicroPython has no typing module
if TYPE_CHECKING:
    from collections.abc import Callable

_DOTS, _DOT = 32, 11
_WHITE, _PALE, _DIM = 0xFFFFFF, 0xC8CED6, 0x2A2E35
_BANDS = ((50, 46, 140, 26), (24, 80, 192, 66), (34, 152, 172, 20), (54, 176, 132, 18))  # x, y, width, height


class RoundScreen:
    def __init__(self, blit: "Callable[[int, int, int, int, memoryview], None]") -> None:
        self._blit = blit
        self._pixels = bytearray(192 * 66 * 2)
        for y in range(0, 240, 40):
            blit(0, y, 240, 40, memoryview(self._pixels)[: 240 * 40 * 2])
        self._texts = [("", 0)] * len(_BANDS)
        self._dots = [-1] * _DOTS

    def show(self, view: View) -> None:
        lit = (view.ring * _DOTS + 99) // 100
        self._write(((view.title, _WHITE), (view.big, view.colour), (view.lines[0], _PALE), (view.lines[1], _PALE)))
        self._ring([view.colour if dot < lit else _DIM for dot in range(_DOTS)])

    def cheer(self, view: View, text: str, elapsed_ms: int) -> None:
        self._write(((view.cheer_title, view.colour), (text, _WHITE), ("", 0), ("", 0)))
        self._ring([view.colour if (dot - elapsed_ms // 50) % 8 < 4 else _DIM for dot in range(_DOTS)])

    def _write(self, texts: tuple) -> None:
        for index, (x, y, width, height) in enumerate(_BANDS):
            if texts[index] != self._texts[index]:
                self._texts[index] = text, colour = texts[index]
                canvas = self._canvas(width, height)
                rows = _in_two(text) if index == 1 and len(text) > 9 else (text,)
                for row, words in enumerate(rows):
                    tall = height // len(rows)
                    lettering.centred(canvas, words, row * tall, width, tall - 2 * (len(rows) - 1), _rgb565(colour))
                self._blit(x, y, width, height, memoryview(self._pixels)[: width * height * 2])

    def _ring(self, colours: list[int]) -> None:
        for dot, colour in enumerate(colours):
            if colour != self._dots[dot]:
                self._dots[dot], half, angle = colour, _DOT // 2, (dot + 0.5) * 2 * math.pi / _DOTS
                self._canvas(_DOT, _DOT).ellipse(half, half, half, half, _rgb565(colour), True)
                x, y = round(119.5 - 111 * math.sin(angle)), round(119.5 + 111 * math.cos(angle))
                self._blit(x - half, y - half, _DOT, _DOT, memoryview(self._pixels)[: _DOT * _DOT * 2])

    def _canvas(self, width: int, height: int) -> framebuf.FrameBuffer:
        canvas = framebuf.FrameBuffer(self._pixels, width, height, framebuf.RGB565)
        canvas.fill(0)
        return canvas


def _in_two(text: str) -> tuple:
    spaces = [at for at in range(len(text)) if text[at] == " "]
    if not spaces:
        return (text,)
    middle = min(spaces, key=lambda at: abs(at - len(text) // 2))
    return text[:middle], text[middle + 1 :]


def _rgb565(colour: int) -> int:
    """With its bytes swapped: the screen takes the high one first."""
    packed = (colour >> 8 & 0xF800) | (colour >> 5 & 0x07E0) | (colour >> 3 & 0x001F)
    return (packed & 0xFF) << 8 | packed >> 8
