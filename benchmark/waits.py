"""How long someone waits for a refusal, for the demo's first throw, and for the program to stop."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
from websockets.sync.client import connect

from tests.rigs.server import Server, adrenatray, until
from tests.rigs.too_much import check_refusals, huge_campaign, huge_png


def refusing_too_much() -> str:
    campaign = huge_campaign()
    with closing(Server("serve", "--no-bluetooth")) as server:
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss
        began = time.perf_counter()
        check_refusals(server, campaign)
        seconds = time.perf_counter() - began
        return f"{seconds:.2f} s and {(process.memory_info().rss - before) / 10**6:.0f} MB more"


def refusing_a_huge_photo() -> str:
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder, "huge.png")
        photo.write_bytes(huge_png())
        began = time.perf_counter()
        assert "megapixels" in adrenatray("read", photo).stderr
        return f"{time.perf_counter() - began:.2f} s"


def first_throw_of_the_demo() -> str:
    began = time.perf_counter()
    with closing(Server("demo")) as server:
        server.do("claim", who=server.characters[0])
        server.do("demo.throw")
        until(lambda: server.table["roll"]["dice"], 60)
        return f"{time.perf_counter() - began:.1f} s"


def stopping(*args: str) -> str:
    server = Server(*args)
    with connect(f"ws://127.0.0.1:{server.port}/api/live", proxy=None, close_timeout=0.1) as page:
        page.recv(20)
        began = time.perf_counter()
        server.stop()
        return f"{time.perf_counter() - began:.2f} s"


def report() -> None:
    print(f"Refusing seven requests that are past their limits: {refusing_too_much()} (aim: 5 s, 50 MB)")
    print(f"`read` refusing a photo of 1,600 megapixels, start included: {refusing_a_huge_photo()} (aim: 10 s)")
    print(f"From starting the demo to its first throw read: {first_throw_of_the_demo()} (aim: 60 s)")
    print(f"Ctrl-C with a page open, the table: {stopping('serve', '--no-bluetooth')} (aim: 2 s)")
    print(f"Ctrl-C with a page open, the demo: {stopping('demo')} (aim: 2 s)")
