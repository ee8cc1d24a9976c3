"""The dial's program, the same on every board."""

import binascii
import os
import select
import sys
import time

import machine
import settings
from button import Button
from link import Link
from radio import Radio

_CHEER_MS = 2200


def run() -> None:
    module = __import__("board_" + settings.BOARD)  # first, since a board may have to hold its own power on
    dial_id = binascii.hexlify(machine.unique_id()).decode()
    radio = Radio(dial_id)  # before the screen takes its memory, or Bluetooth may fail to start
    board = module.Board()
    link = Link(dial_id, settings.BOARD, binascii.hexlify(os.urandom(4)).decode(), ("usb", "ble"))
    button, usb = Button(), select.poll()
    usb.register(sys.stdin, select.POLLIN)
    then, taken, cheering, cheer, drawn = time.ticks_ms(), board.edges(), 0, "", None
    while True:
        now = time.ticks_ms()
        elapsed, then = time.ticks_diff(now, then), now
        # Input first: it answers the screen that is showing, not one still in the buffer.
        clicks = max(min(int((board.edges() - taken) / settings.EDGES_PER_CLICK), 99), -99)
        if clicks:
            taken += clicks * settings.EDGES_PER_CLICK
            link.act("turn", -clicks if settings.REVERSED else clicks)
        act = button.update(board.pressed(), elapsed)
        if act:
            link.act(act)
        for _ in range(256):  # a byte at a time: on a board, a longer read waits until it is filled
            if not any(flags & select.POLLIN for _, flags in usb.poll(0)):
                break
            link.receive("usb", sys.stdin.buffer.read(1))
        if radio.dropped():
            link.drop("ble")
        link.receive("ble", radio.read())
        for wire, data in link.tick(elapsed):
            if wire == "usb":
                sys.stdout.buffer.write(data)
            else:
                radio.write(data)
        if link.cheer:
            cheer, link.cheer, cheering = link.cheer, "", _CHEER_MS
        cheering = 0 if clicks or act else max(cheering - elapsed, 0)
        if cheering:
            board.cheer(link.view, cheer, _CHEER_MS - cheering)
            drawn = None
        elif link.view is not drawn:
            drawn = link.view
            board.show(drawn)
        time.sleep_ms(4)


try:
    run()
except Exception as error:  # at the prompt it would look dead; Ctrl-C still gets there, for mpremote
    sys.print_exception(error)
    time.sleep_ms(2000)
    machine.reset()
