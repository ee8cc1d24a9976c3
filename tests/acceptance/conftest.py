import asyncio
import threading

import pytest

from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.web.access import Access
from adrenatray.web.site import make_site
from tests.rigs.any_order import new_campaign
from tests.rigs.loops import run_apart
from tests.rigs.server import until


@pytest.fixture
def in_process(own_data):
    """Runs a coroutine against the demo's host, for faults that must be planted inside it."""

    async def hosting(play):
        current = OpenCampaign(own_data, SettingsFile(own_data), new_campaign(own_data / "inner"))
        host = TableHost(current, None, [], None, demo=True)
        host.site, running = make_site(host, Access(host, None), server=None), asyncio.create_task(host.run())
        await host.started.wait()
        try:
            return await play(host)
        finally:
            running.cancel()

    before = set(threading.enumerate())
    yield lambda play: run_apart(hosting(play))
    until(lambda: set(threading.enumerate()) <= before)  # one left inside OpenCV aborts the exit
