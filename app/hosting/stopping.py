"""Turns each way of asking a program to end into one clean stop."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_CONSOLE_CLOSED = 2  # this and the higher events: logging off, shutting down
_WINDOWS_WAITS_S = 5


@contextmanager
def when_asked_to_stop(stop: Callable[[], object]) -> Iterator[None]:
    """`stop` may be called on any thread. A signal that is ignored, as under nohup, stays so."""
    heeded = [each for each in _SIGNALS if each == signal.SIGINT or signal.getsignal(each) != signal.SIG_IGN]
    earlier = {each: signal.signal(each, lambda *_: stop()) for each in heeded}
    stopped = threading.Event()

    def on_console_event(event: int) -> bool:
        """Windows ends the process as soon as this returns."""
        if event < _CONSOLE_CLOSED:
            return False
        stop()
        return stopped.wait(_WINDOWS_WAITS_S)

    if sys.platform == "win32":
        callback = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(callback, True)
    try:
        yield
    finally:
        stopped.set()
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(callback, False)
        for each, handler in earlier.items():
            signal.signal(each, handler)
