"""Tells a second start where the table that is already running can be found."""

import time
from pathlib import Path

from filelock import FileLock, Timeout

from adrenatray.app.storage.folders import write_whole

_STARTING_S = 3  # after a double double-click, the first may not have its port yet


class InstanceLock:
    def __init__(self, data: Path) -> None:
        self._port = data / "running.port"
        self._lock = FileLock(data / "running.lock")
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            return
        self._port.unlink(missing_ok=True)

    def running_port(self) -> int | None:
        """That of another Adrenatray with this data folder."""
        if self._lock.is_locked:
            return None
        give_up = time.monotonic() + _STARTING_S
        while not self._port.exists() and time.monotonic() < give_up:
            time.sleep(0.1)
        return int(self._port.read_text("utf-8")) if self._port.exists() else None

    def announce_port(self, port: int) -> None:
        if self._lock.is_locked:
            write_whole(self._port, str(port))

    def close(self) -> None:
        if self._lock.is_locked:
            self._port.unlink(missing_ok=True)
            self._lock.release()
