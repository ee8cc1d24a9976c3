"""A dial: the real firmware on MicroPython, with a cable to a pty and a radio for the fake BlueZ."""

import os
import select
import socket
import subprocess
import threading
import time
import tty
import uuid
from pathlib import Path

import numpy as np

from adrenatray.hardware.firmware import link
from tests.conftest import ROOT, tool
from tests.rigs.bluez import Peripheral
from tests.rigs.server import until

FIRMWARE = Path(link.__file__).parent


class Pty:
    """A serial port under a name that survives replugging."""

    def __init__(self, path):
        self.path, self.master = Path(path), None

    def plug(self):
        self.master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self.master, False)
        self.path.symlink_to(os.ttyname(self._slave))

    def unplug(self):
        master, self.master = self.master, None
        if master is not None:
            self.path.unlink()
            os.close(master)
            os.close(self._slave)

    def write(self, data):
        try:
            for start in range(0, len(data), 20):
                os.write(self.master, data[start : start + 20])
        except (OSError, TypeError):
            pass  # unplugged, or nobody is reading

    def read(self):
        try:
            return os.read(self.master, 20)
        except (OSError, TypeError):
            return b""


class NewBoard:
    """MicroPython's prompt on a pty. At a reset it leaves the bus, and comes back running what was copied to it."""

    def __init__(self, folder, model, platform, machine, version):
        self.flash, self.path, self.dial = folder / "flash", folder / "port", None
        self.flash.mkdir()
        self._cable = Pty(self.path)
        self._cable.plug()
        master, slave = os.openpty()
        tty.setraw(slave)
        setup = f"""
import sys
about = type("about", (), {{"_machine": {machine!r}, "version": {version!r}}})
sys.modules["machine"] = type("machine", (), {{"reset": lambda: open("reset", "w").close()}})
sys.modules["sys"] = type("sys", (), {{"platform": {platform!r}, "implementation": about}})
"""
        ends = {"stdin": slave, "stdout": slave, "stderr": slave}
        self._prompt = subprocess.Popen([tool("micropython"), "-i", "-c", setup], cwd=self.flash, **ends)
        self._thread = threading.Thread(target=self._carry, args=(master, model), daemon=True)
        self._thread.start()

    def close(self):
        self._prompt.kill()
        self._thread.join(2)
        if self.dial:
            self.dial.close()

    def _carry(self, master, model):
        while self._prompt.poll() is None:
            for end in select.select([master, self._cable.master], [], [], 0.05)[0]:
                os.write(self._cable.master if end == master else master, os.read(end, 256))
            if (self.flash / "reset").exists():
                self._prompt.kill()
                self._cable.unplug()
                self.dial = Board(1, model, self.path, self.flash)
                return


class Board(Peripheral):
    def __init__(self, number, model="m5dial", port=None, firmware=FIRMWARE):
        super().__init__(number, link.SERVICE, link.FROM_DIAL, link.TO_DIAL)
        self.id, self.model, self.cable = f"a1b2c3d4e5{number:02x}", model, port and Pty(port)
        self.pixels, self.leds, self.registers = np.zeros((240, 240), np.uint16), b"", {}
        self.shown_at, self.cheered, self._register = 0, "", 0
        self._firmware, self._released = firmware, threading.Event()
        if self.cable:
            self.cable.plug()
        self.boot()

    def boot(self):
        self.shown, self.advertising = ("",) * 4, False
        self._channel, theirs = socket.socketpair()
        script = [
            ROOT / "tests/rigs/on_board/start.py",
            self._firmware,
            self.model,
            self.id,
            str(theirs.fileno()),
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "pass_fds": [theirs.fileno()], "bufsize": 0}
        self.process = subprocess.Popen([tool("micropython"), "-X", "heapsize=100k", *script], **pipes)
        theirs.close()
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._listen, self._carry_usb)]
        for thread in self._threads:
            thread.start()

    def power_off(self):
        self.advertising = False
        self.process.kill()
        self.process.wait()
        for thread in self._threads:
            thread.join(2)
        self.drop()

    def close(self):
        self.power_off()
        if self.cable:
            self.cable.unplug()

    def turn(self, clicks):
        self._order(f"turn {clicks}")

    def press(self, seconds=0.12):
        """For that long by the board's own clock, however busy this computer is."""
        self._released.clear()
        self._order(f"press {round(seconds * 1000)}")
        until(self._released.is_set)

    def picture(self):
        """The screen as RGB."""
        packed = self.pixels
        return np.dstack(
            [(packed >> 11) * 255 // 31, (packed >> 5 & 63) * 255 // 63, (packed & 31) * 255 // 31]
        ).astype(np.uint8)

    def on_connect(self):
        self.advertising = False
        self._order("central 1")

    def on_disconnect(self):
        self._order("central 2")

    def on_write(self, data):
        self._order(f"written {data[:20].hex()}")

    def _order(self, line):
        if self.process.poll() is None:
            self._channel.sendall(f"{line}\n".encode())

    def _carry_usb(self):
        process = self.process
        while process.poll() is None:
            master = self.cable and self.cable.master
            try:
                select.select([process.stdout, *[master] * bool(master)], [], [], 0.05)
                if select.select([process.stdout], [], [], 0)[0]:
                    data = process.stdout.read(4096).replace(b"\n", b"\r\n")
                    if self.cable:
                        self.cable.write(data)
                if master and (data := self.cable.read()):
                    process.stdin.write(data)
            except OSError:
                continue

    def _listen(self):
        stream = self._channel.makefile("rb")
        while line := stream.readline():
            word, size = line.decode().split()
            data = stream.read(int(size))
            if len(data) == int(size):
                self._heard(word, data)

    def _heard(self, word, data):
        if word == "shown":
            self.shown, self.shown_at = tuple(data.decode().split("|")), time.perf_counter()
        elif word == "cheer":
            self.cheered = data.decode()
        elif word == "released":
            self._released.set()
        elif word == "leds":
            self.leds = data
        elif word == "notify":
            self.notify(data)
        elif word == "advert":
            self.services, self.name = [str(uuid.UUID(bytes=data[5:21][::-1]))], data[23:].decode()
            self.advertising = True
        elif word == "register":
            self._register, self.registers[data[0]] = data[0], b""
        elif self._register == 0x2C:
            (_, left, _, right), (_, top, _, bottom) = self.registers[0x2A], self.registers[0x2B]
            self.pixels[top : bottom + 1, left : right + 1] = np.frombuffer(data, ">u2").reshape(bottom - top + 1, -1)
        else:
            self.registers[self._register] = data
