"""Each throw's picture, kept as evidence within a disk budget."""

import re
import threading
import time
from collections import deque
from functools import cached_property
from pathlib import Path

NAME = re.compile(r"[0-9a-f]{16}\.jpg")


class Pictures:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._bytes = 0
        self._lock = threading.Lock()

    def keep(self, jpeg: bytes, megabytes: int) -> str:
        """Returns the picture's name. The oldest make way. May run on any thread."""
        with self._lock:
            return self._keep(jpeg, megabytes)

    def get(self, name: str) -> bytes | None:
        path = self.folder / name
        return path.read_bytes() if NAME.fullmatch(name) and path.exists() else None

    def _keep(self, jpeg: bytes, megabytes: int) -> str:
        path = self.folder / f"{time.time_ns():016x}.jpg"
        kept = self._kept
        self.folder.mkdir(exist_ok=True)
        path.write_bytes(jpeg)
        kept.append((path.name, len(jpeg)))
        self._bytes += len(jpeg)
        while self._bytes > megabytes * 10**6 and len(kept) > 1:
            name, size = kept.popleft()
            (self.folder / name).unlink(missing_ok=True)
            self._bytes -= size
        return path.name

    @cached_property
    def _kept(self) -> deque[tuple[str, int]]:
        found = deque((path.name, path.stat().st_size) for path in sorted(self.folder.glob("*.jpg")))
        self._bytes = sum(size for _, size in found)
        return found
