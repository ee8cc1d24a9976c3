"""A very long campaign, and a very long evening."""

import asyncio
import random
import statistics
import time
import timeit
import uuid
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import psutil

from adrenatray.app.hosting.garbage import Collector
from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.folders import data_folder
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.history import engine
from adrenatray.vision.simulated import Prop, SimulatedCamera
from adrenatray.vision.watcher import Watcher
from adrenatray.web.access import Access
from adrenatray.web.pages.visit import Address
from adrenatray.web.views import Views
from tests.rigs.any_order import new_campaign

EVENTS = 50_000
THROWS = 5000
_FILMED_EVERY = 10  # throws. The rest are typed, since filming one takes far longer than all else
_TOLD_EVERY = 1000
_ROLL = [
    ("claim", {"who": "s1"}),
    ("throw", {"thrown": {"dice": [{"kind": "ordinary", "face": 2}] * 6 + [{"kind": "mastery", "face": 2}] * 2}}),
]


def report() -> None:
    # In a process of its own, which takes half the time, and frees no memory that could hide a leak.
    with ProcessPoolExecutor(1) as other:
        filling = other.submit(_make, data_folder() / "long", EVENTS)
        asyncio.run(_long_evening())
        filling.result()
    _make(data_folder() / "new", len(_ROLL))
    for name, events in (("new", len(_ROLL)), ("long", EVENTS)):
        shelf = Shelf(data_folder() / name)
        opening = min(timeit.repeat(lambda shelf=shelf: shelf.open("test").close(), number=1, repeat=3))
        with closing(shelf.open("test")) as campaign:
            times = [(_timed(campaign.submit, "set_threat", {"value": 3}), _timed(campaign.undo)) for _ in range(300)]
        command, undo = (statistics.median(each) * 1000 for each in zip(*times, strict=True))
        print(
            f"{events:7} events: opens in {opening:.3f} s, a command {command:.2f} ms, an undo {undo:.2f} ms",
            flush=True,
        )


def _timed(job: Callable[..., object], *args: object) -> float:
    return timeit.timeit(lambda: job(uuid.uuid4().hex, *args), number=1)


def _make(folder: Path, events: int) -> None:
    with closing(new_campaign(folder)) as campaign:
        for name, args in islice(cycle(_ROLL), events):
            event = engine.execute(campaign.game, campaign.journal.state, name, args)
            campaign.journal.record(uuid.uuid4().hex, name, event, time.time())


async def _long_evening() -> None:
    """Pixels to watcher to journal to page, in simulated time."""
    current = OpenCampaign(data_folder(), SettingsFile(data_folder()), new_campaign(data_folder() / "evening"))
    host = TableHost(current, None, [], None, demo=False)
    camera = SimulatedCamera(1, 480, 400)
    watcher = Watcher(host.camera.reader)
    views = Views(host, Access(host, None))
    collector = Collector()
    chance = random.Random(1)
    now = 0.0
    for number in range(1, THROWS + 1):
        if host.table.roll:  # a die was asked about
            current.relay(Order("cancel", {"roll": host.table.roll.id}))
        current.relay(Order("roll_table", {"table": "D6"}))
        face = chance.randint(1, 6)
        if number % _FILMED_EVERY:
            (kind,) = host.table.roll.wanted
            current.relay(Order("throw", {"thrown": {"dice": [{"kind": kind, "face": face}]}}))
        else:
            camera.sweep()
            camera.throw([Prop("white", face)])
        while now < camera.free_at + 0.4:
            now += 0.1
            if settled := watcher.see(camera.frame(now), now):
                host.camera.deliver(settled)
        views.live(Viewer("gm"), Address("gm"))
        await asyncio.sleep(0)
        if number % _TOLD_EVERY == 0:
            megabytes = psutil.Process().memory_info().rss / 1e6
            print(f"after {number} throws, {number // _FILMED_EVERY} by camera: {megabytes:.0f} MB", flush=True)
        collector.collect()  # as a table does in the pause after a throw
