"""Starts the program from a process that has already imported it, which saves some seconds at each start."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial

from jinja2 import Environment, FileSystemBytecodeCache

from tests.rigs.server import afresh

_IMPORTED_ONCE = [__name__, "adrenatray.app.cli", "adrenatray.app.hosting.server", "scipy.optimize"]


def share_compiled_templates(folder):
    """Each table that this process starts would otherwise compile them for itself."""
    from adrenatray.web import templating

    templating.Environment = partial(Environment, bytecode_cache=FileSystemBytecodeCache(folder))


def quickest_launch(compiled_templates):
    return partial(Forked, compiled_templates) if sys.platform == "linux" else afresh


class Forked:
    """As much of `Popen` as `Server` needs. It ends without Python's own clearing up, so test that on a fresh start."""

    def __init__(self, compiled_templates, args, errors):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED_ONCE)
        reading, writing = context.Pipe(duplex=False)
        with reading, writing:
            self._process = context.Process(
                target=_run, args=(args, dict(os.environ), writing, errors.name, compiled_templates)
            )
            self._process.start()
            self.stdout = os.fdopen(os.dup(reading.fileno()))
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("adrenatray", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):  # the fork server tells of its end a moment late
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(args, environment, output, errors, compiled_templates):
    from adrenatray.app.cli import main

    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    share_compiled_templates(compiled_templates)
    sys.argv = ["adrenatray", *args]
    main()
