import asyncio
import subprocess
import sys
import tomllib
from contextlib import closing

import httpx
import uvicorn
from packaging.requirements import Requirement
from packaging.version import Version
from starlette.responses import PlainTextResponse

from adrenatray.app.listener import Listener
from adrenatray.core.contract.viewer import Viewer
from tests.conftest import ROOT
from tests.rigs.loops import run_apart
from tests.rigs.tabletop import Tabletop


def test_a_phone_that_drops_in_mid_connect_does_not_end_the_listener():
    async def visit():
        loop = asyncio.get_running_loop()
        accept, failures = loop.sock_accept, [OSError(22, "The specified network name is no longer available")] * 2

        async def as_on_windows(listening):
            if failures:
                raise failures.pop()
            return await accept(listening)

        loop.sock_accept = as_on_windows
        with closing(Listener(0, on_the_network=False)) as listener:
            async with listener.serving(PlainTextResponse("here")), httpx.AsyncClient(trust_env=False) as client:
                return (await client.get(f"http://127.0.0.1:{listener.port}")).text, failures

    assert run_apart(visit()) == ("here", [])


def test_uvicorn_is_bound_to_the_release_whose_internals_these_tests_try():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [bound] = [each.specifier for each in map(Requirement, listed) if each.name == "uvicorn"]
    major, minor, *_ = Version(uvicorn.__version__).release
    assert uvicorn.__version__ in bound
    assert f"{major}.{minor - 1}.9" not in bound
    assert f"{major}.{minor + 1}.0" not in bound


def test_uvicorn_serves_and_counts_the_connections_that_it_is_handed_and_leaves_signals_alone():
    script = """
import asyncio, signal, httpx
from starlette.responses import PlainTextResponse
from adrenatray.app.listener import Listener

async def visit():
    listener, handler = Listener(0, on_the_network=False), signal.getsignal(signal.SIGTERM)
    async with listener.serving(PlainTextResponse("here")), httpx.AsyncClient(trust_env=False) as client:
        assert not listener.has_visitors
        assert (await client.get(f"http://127.0.0.1:{listener.port}")).text == "here"
        assert listener.has_visitors
        assert signal.getsignal(signal.SIGTERM) is handler

asyncio.run(visit())
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)  # only a main thread has signals


def test_a_phone_still_connected_when_phones_go_off_is_nobody(own_data):
    with closing(Tabletop(own_data)) as top:
        token = top.seat(top.survivor("Ann"))
        top.access.lan_address = None
        viewers = [top.access.viewer(top.access.token_of(token, is_here)) for is_here in (False, True)]
        assert viewers == [Viewer(None), Viewer("gm")]
