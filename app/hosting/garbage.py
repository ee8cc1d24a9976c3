"""Collects garbage between steps. Left to itself, Python does so in the middle of one, and holds it up for 20 ms."""

import asyncio
import ctypes
import gc
import platform

_QUIET_S = 0.06  # by when a step's pages have been sent
_YOUNG = 1  # this generation and the one before it
_OLD = 2
_ROUNDS_BETWEEN_OLD = 100  # Python would no longer come to the old objects, since the young never pile up


class Collector:
    def __init__(self) -> None:
        self._due: asyncio.TimerHandle | None = None
        self._rounds = 0

    def after_a_change(self) -> None:
        """If changes never pause, Python's own collecting still goes on."""
        if self._due:
            self._due.cancel()
        self._due = asyncio.get_running_loop().call_later(_QUIET_S, self.collect)

    def collect(self) -> None:
        self._rounds += 1
        if self._rounds % _ROUNDS_BETWEEN_OLD:
            gc.collect(_YOUNG)
        else:
            gc.collect(_OLD)
            _give_memory_back()


def _give_memory_back() -> None:
    """glibc keeps what a frame has freed for as long as anything small lies beyond it in the heap."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
