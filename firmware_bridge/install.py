"""Puts the firmware on a board that already runs MicroPython."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from adrenatray.core.errors import BadInput
from adrenatray.firmware_bridge.usb import ports
from adrenatray.hardware.firmware import link

_FOLDER = Path(link.__file__).parent
_FILES = {"m5dial": ["board_m5dial.py", "round_screen.py", "lettering.py"], "pico": ["board_pico.py"]}
_SHARED = ["link.py", "button.py", "radio.py", "main.py"]  # main.py last: a copy cut short then starts nothing broken


@dataclass(frozen=True)
class Build:
    edges_per_click: int = 4
    reversed: bool = False
    flipped: bool = False
    leds: int = 16


def files_for(board: str) -> list[Path]:
    return [_FOLDER / name for name in _FILES[board] + _SHARED]


def install(port: str | None, board: str | None, build: Build) -> tuple[str, str]:
    """Returns the port and the board that it used."""
    boards = {each.device: each.board for each in ports() if each.board}
    if port is None and len(boards) != 1:
        found = (
            f"Several boards are plugged in ({', '.join(boards)})"
            if boards
            else "No board with MicroPython is plugged in"
        )
        raise BadInput(f"{found}: see docs/dials.md, or name one with --port")
    port = port or next(iter(boards))
    board = board or boards.get(port)
    if board not in _FILES:
        raise BadInput(f"Say which board is on {port} with --board: {' or '.join(_FILES)}")
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.py")
        settings.write_text(
            "".join(f"{key.upper()} = {value!r}\n" for key, value in ({"board": board} | vars(build)).items())
        )
        files = [settings, *files_for(board)]
        # `resume`: the usual soft reset is not needed, and the reset at the end starts the new program.
        copies = [word for path in files for word in ("cp", str(path), f":{path.name}", "+")]
        steps = ["connect", f"port:{port}", "resume", *copies, "reset"]
        try:
            done = subprocess.run(
                [sys.executable, "-m", "mpremote", *steps], capture_output=True, text=True, timeout=90
            )
        except subprocess.TimeoutExpired as error:
            raise BadInput(f"{port} does not answer as MicroPython: see docs/dials.md") from error
    if done.returncode:
        why = (done.stderr or done.stdout).strip().splitlines()[-1:]
        raise BadInput(f"Copying to {port} failed ({''.join(why)}). Stop any running Adrenatray first")
    return port, board
