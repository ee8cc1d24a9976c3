"""Puts the firmware on a board that already runs MicroPython."""

import contextlib
import io
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import Message, worded
from adrenatray.firmware_bridge import usb
from adrenatray.firmware_bridge.protocol import Decoder, Hello
from adrenatray.hardware.firmware import link

Progress = Callable[[Message, float], None]  # what is being done, and the share of the whole that is done
Version = tuple[int, ...]

_FOLDER = Path(link.__file__).parent
_SHARED = ["link.py", "button.py", "radio.py", "main.py"]  # main.py last: a copy cut short then starts nothing broken
_ABOUT = "(sys.platform, getattr(sys.implementation, '_machine', ''), tuple(sys.implementation.version)[:3])"
_RESET = "import time, machine; time.sleep_ms(100); machine.reset()"
_PROMPT_S = 5
_RESTART_S = 8
_COPYING = 0.9  # of the whole


@dataclass(frozen=True)
class Board:
    name: str
    platform: str
    machines: tuple[str, ...]  # MicroPython's name for it holds one of these
    oldest: Version
    files: tuple[str, ...]


BOARDS = {
    # 1.26.1 is for machine.Encoder.
    "m5dial": Board(
        "M5Stack Dial",
        "esp32",
        ("ESP32S3", "ESP32-S3"),
        (1, 26, 1),
        ("board_m5dial.py", "round_screen.py", "lettering.py"),
    ),
    "pico": Board("Pico W", "rp2", ("Pico W", "Pico 2 W"), (1, 26, 0), ("board_pico.py",)),
}


@dataclass(frozen=True)
class Build:
    edges_per_click: int = 4
    reversed: bool = False
    flipped: bool = False
    leds: int = 16


@dataclass(frozen=True)
class Installed:
    port: str
    board: str
    answers: bool

    @property
    def words(self) -> Message:
        if self.answers:
            return worded("The {board} on {port} is now a dial", board=self.board, port=self.port)
        return worded(
            "The firmware is on {port}, but no dial answers there yet. Unplug it and plug it in again", port=self.port
        )


def files_for(board: str) -> list[Path]:
    return [_FOLDER / name for name in (*BOARDS[board].files, *_SHARED)]


def install(port: str | None, board: str | None, build: Build, progress: Progress = lambda *_: None) -> Installed:
    if board is not None and board not in BOARDS:
        raise BadInput(f"--board must be {' or '.join(BOARDS)}")
    port = port or _only_port()
    identity = next((each.identity for each in usb.ports() if each.device == port), None)
    progress(worded("Checking the board"), 0)
    with _prompt(port) as prompt:
        prompt.exec("import sys")
        board = _checked(port, board, *prompt.eval(_ABOUT))
        settings = "".join(f"{key.upper()} = {value!r}\n" for key, value in ({"board": board} | vars(build)).items())
        files = {"settings.py": settings.encode()} | {path.name: path.read_bytes() for path in files_for(board)}
        for number, (name, data) in enumerate(files.items()):
            progress(worded("Copying the firmware"), _COPYING * number / len(files))
            prompt.fs_writefile(name, data)
        prompt.exec_raw_no_follow(_RESET)
    progress(worded("Waiting for the dial to answer"), _COPYING)
    return Installed(port, board, _answers(port, identity))


def _only_port() -> str:
    found = [each.device for each in usb.ports() if each.board]
    if not found:
        raise BadInput("No board with MicroPython is plugged in: see the manual's Dials page, or name one with --port")
    if len(found) > 1:
        raise BadInput(f"Several boards are plugged in ({', '.join(found)}): name one with --port")
    return found[0]


@contextlib.contextmanager
def _prompt(port: str) -> Iterator[SerialTransport]:
    """With no soft reset: the reset at the end starts the new program."""
    with contextlib.redirect_stdout(io.StringIO()):  # mpremote prints what it could not understand
        try:
            prompt = SerialTransport(port, timeout=_PROMPT_S)
        except TransportError as error:
            raise BadInput(
                worded("{port} cannot be opened. Check --port and --board, and close what holds it", port=port)
            ) from error
        try:
            prompt.enter_raw_repl(soft_reset=False, timeout_overall=_PROMPT_S)
            yield prompt
        except TransportError as error:
            raise BadInput(worded("{port} does not answer as MicroPython: install that first", port=port)) from error
        except OSError as error:
            raise BadInput(worded("Copying to {port} failed: {error}", port=port, error=str(error))) from error
        finally:
            with contextlib.suppress(OSError):  # it may be restarting
                prompt.close()


def _checked(port: str, named: str | None, platform: str, machine: str, version: Version) -> str:
    """On a kind of chip that is neither board's, the user's word is taken."""
    found = next((key for key, each in BOARDS.items() if any(word in machine for word in each.machines)), None)
    is_known_chip = any(platform == each.platform for each in BOARDS.values())
    board = named or found
    if board is None or (is_known_chip and board != found):
        wanted = BOARDS[named].name if named else worded("M5Stack Dial or a Pico with W in its name")
        raise BadInput(
            worded(
                "The board on {port} calls itself {machine}, so it is no {wanted}",
                port=port,
                machine=machine or platform,
                wanted=wanted,
            )
        )
    if version < BOARDS[board].oldest:
        has, needs = (".".join(map(str, each)) for each in (version, BOARDS[board].oldest))
        raise BadInput(
            worded(
                "The {board} has MicroPython {has}, and needs {needs} or later",
                board=BOARDS[board].name,
                has=has,
                needs=needs,
            )
        )
    return board


def _answers(port: str, identity: str | None) -> bool:
    """As it restarts, a board leaves the USB bus, and may come back under another name."""
    give_up = time.monotonic() + _RESTART_S
    while time.monotonic() < give_up:
        time.sleep(0.3)
        device = next((each.device for each in usb.ports() if each.identity == identity), port)
        with contextlib.suppress(OSError):
            if _says_hello(device, give_up):
                return True
    return False


def _says_hello(device: str, give_up: float) -> bool:
    decoder = Decoder()
    wire = serial.Serial(device, usb.BAUD, timeout=0.1, exclusive=True)
    try:
        while time.monotonic() < give_up:
            if any(isinstance(message, Hello) for message in decoder.feed(wire.read(64))):
                return True
        return False
    finally:
        usb.close_gently(wire)
