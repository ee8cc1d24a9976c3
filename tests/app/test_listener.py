import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
from starlette.responses import PlainTextResponse

from adrenatray.app.listener import Listener
from adrenatray.core.contract.viewer import Viewer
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

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, visit()).result() == ("here", [])


def test_a_phone_still_connected_when_phones_go_off_is_nobody(own_data):
    with closing(Tabletop(own_data)) as top:
        token = top.seat(top.survivor("Ann"))
        top.access.lan_address = None
        viewers = [top.access.viewer(top.access.token_of(token, is_here)) for is_here in (False, True)]
        assert viewers == [Viewer(None), Viewer("gm")]
