"""Keeps what the tray's camera has learned from one evening to the next."""

import logging
import threading
from pathlib import Path

from pydantic import ValidationError

from adrenatray.app.storage.folders import write_whole
from adrenatray.vision.memory import Stored, TrayMemory

_FILE = "tray-memory.json"
_log = logging.getLogger(__name__)
_writing = threading.Lock()  # the camera's thread saves after a throw, and the table's after an answer


def load(data: Path) -> TrayMemory:
    """A few throws teach it all again, so a damaged file is no reason to stop."""
    try:
        return TrayMemory(Stored.model_validate_json((data / _FILE).read_bytes()))
    except FileNotFoundError:
        return TrayMemory()
    except (OSError, ValidationError):
        _log.warning("%s cannot be read, so the camera learns its tilt afresh", data / _FILE)
        return TrayMemory()


def save(data: Path, memory: TrayMemory) -> None:
    try:
        with _writing:
            write_whole(data / _FILE, memory.stored().model_dump_json())
    except OSError:  # the journal will report the disk
        _log.warning("%s cannot be written", data / _FILE)
