"""Runs under MicroPython's unix port: fakes the pins and the radio, then starts the real firmware.

Arguments: the firmware's folder, the board, the dial's id, and the descriptor of a socket to the test.
"""

import binascii
import gc
import select
import sys
import time

folder, board_name, dial_id, descriptor = sys.argv[1:]
sys.path.insert(0, folder)
channel = open(int(descriptor), "r+b")
orders = select.poll()
orders.register(channel, select.POLLIN)
levels, handlers, inbox, counted, on_radio = {}, {}, bytearray(), [0], []
pressing = []  # for each coming turn of the firmware's loop: the button's level, and the milliseconds that pass
clock = {"ahead": 0, "read": 0}
button = 42 if board_name == "m5dial" else 4


def tell(word, data=b""):
    channel.write(f"{word} {len(data)}\n".encode())
    channel.write(data)


class Pin:
    IN, OUT, PULL_UP, IRQ_RISING, IRQ_FALLING = 0, 1, 2, 4, 8

    def __init__(self, number, mode=0, pull=0, value=1):
        self.number, levels[number] = number, value

    def value(self, level=None):
        levels[self.number] = levels[self.number] if level is None else level
        return levels[self.number]

    def irq(self, handler, trigger, hard=False):
        handlers[self.number] = lambda: handler(self)


class Encoder:
    def __init__(self, unit, a, b, phases, filter_ns):
        assert (sorted((a.number, b.number)), phases) == ([40, 41], 4)
        self.clockwise = 1 if a.number == 40 else -1

    def value(self):
        return self.clockwise * counted[0]


class SPI:
    def __init__(self, bus, **settings):
        assert (settings["sck"].number, settings["mosi"].number, levels[46]) == (6, 5, 1)

    def write(self, data):
        assert not levels[7]
        tell("data" if levels[4] else "register", data)


class NeoPixel(list):
    def __init__(self, pin, count):
        super().__init__([(0, 0, 0)] * count)

    def write(self):
        tell("leds", bytes([part for led in self for part in led]))


class BLE:
    def active(self, on):
        pass

    def config(self, **settings):
        pass

    def irq(self, handler):
        on_radio.append(handler)

    def gatts_register_services(self, services):
        return ((1, 2),)

    def gatts_set_buffer(self, handle, size, append):
        assert append

    def gatts_read(self, handle):
        data, inbox[:] = bytes(inbox), b""
        return data

    def gatts_notify(self, central, handle, data):
        tell("notify", data[:20])

    def gap_advertise(self, interval, adv_data, resp_data):
        assert len(adv_data) <= 31 and len(resp_data) <= 31
        tell("advert", adv_data + resp_data)


def turn(clicks):
    counted[0] += 4 * clicks
    for _ in range(abs(clicks) if handlers else 0):
        for number, level in ((2, 0), (2, 1), (2, 0), (3, 0), (2, 1), (3, 1)):  # the first edge bounces
            number = number if clicks > 0 else 5 - number
            levels[number] = level
            handlers[number]()


def ticks_ms():
    clock["read"] = time.ticks_add(time.ticks_ms(), clock["ahead"])
    return clock["read"]


def go_on_pressing():
    levels[button], passed = pressing.pop(0)
    clock["ahead"] = time.ticks_diff(time.ticks_add(clock["read"], passed), time.ticks_ms())
    if not pressing:
        tell("released")


def sleep_ms(wait):
    """The firmware's pause is when the world acts on it."""
    if pressing:
        go_on_pressing()
        return
    if not orders.poll(wait):
        return
    word, argument = (channel.readline() or sys.exit()).decode().split()
    if word == "turn":
        turn(int(argument))
    elif word == "press":
        pressing.extend([(0, wait), (0, int(argument)), (1, 50), (1, wait)])
    elif word == "written":
        inbox.extend(binascii.unhexlify(argument))
    elif word == "central":
        on_radio[0](int(argument), (0, 0, b""))


def module(name, **members):
    sys.modules[name] = type(name, (), members)


module(
    "machine",
    Pin=Pin,
    SPI=SPI,
    Encoder=Encoder,
    unique_id=lambda: binascii.unhexlify(dial_id),
    reset=lambda: sys.exit(1),
)
module("bluetooth", BLE=BLE, UUID=lambda text: bytes(reversed(binascii.unhexlify(text.replace("-", "")))))
module("neopixel", NeoPixel=NeoPixel)
module("time", sleep_ms=sleep_ms, ticks_ms=ticks_ms, ticks_diff=time.ticks_diff)
gc.collect()  # what was left from compiling this file would break up the firmware's heap
__import__("settings").BOARD = board_name
board_module = __import__("board_" + board_name)
RealBoard = board_module.Board


def watched_board():
    """Also tells the test, in words, each view that the real board has finished drawing."""
    board = RealBoard()
    show, cheer = board.show, board.cheer
    board.show = lambda view: (show(view), tell("shown", "|".join((view.title, view.big) + view.lines).encode()))
    board.cheer = lambda view, text, elapsed: (cheer(view, text, elapsed), tell("cheer", text.encode()))
    return board


board_module.Board = watched_board
__import__("main")
