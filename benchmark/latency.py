"""From a turn or a command to every screen, with the real firmware on six dials."""

import os
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from websockets.sync.client import ClientConnection, connect

from tests.rigs.bluez import BlueZ
from tests.rigs.board import Board
from tests.rigs.phone_app import PhoneApp
from tests.rigs.server import Server, until


def report() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        bluez = stack.enter_context(closing(BlueZ()))
        os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = bluez.address
        boards = [stack.enter_context(closing(Board(n, port=folder / str(n) if n < 3 else None))) for n in range(6)]
        bluez.add(*boards[3:])
        camera = stack.enter_context(closing(PhoneApp(width=1280, height=720, fps=30)))
        ports = [f"--dial-port={board.cable.path}" for board in boards[:3]]
        server = stack.enter_context(closing(Server("serve", "--camera", camera.url, *ports)))
        party = [server.survivor(f"Player {number}") for number in range(6)]
        server.do("add_enemies", enemy="Walker", count=20)
        server.do("next_phase")
        for board, who in zip(boards, party, strict=True):
            server.do("dials.give", dial_id=board.id, owners=[who])
            until(
                lambda board=board: board.cable or server.post("dials.accept", kind="dial", device=board.id).is_success
            )
        until(lambda: all(board.shown[0].startswith("Player") for board in boards))

        def screen(page: str) -> ClientConnection:
            return stack.enter_context(
                connect(f"ws://127.0.0.1:{server.port}/api/live?page={page}", proxy=None, max_queue=None)
            )

        screens = [screen("gm"), screen("table")]
        turns = []
        for number in range(240):
            board = boards[number % 6]
            before = board.shown
            began = time.perf_counter()
            board.turn(1 if number // 6 % 2 == 0 else -1)
            until(lambda board=board, before=before: board.shown != before)
            turns.append(board.shown_at - began)
            time.sleep(0.05)
        _say("turn to the dial's own screen, six dials", turns)

        screens += [screen(page) for page in ["gm"] * 2 + ["table"] * 4 + [f"phone&who={who}" for who in party] * 2]
        commands = []
        server.do("claim", who=party[0])  # so that every page shows this Survivor's name
        for number in range(100):
            time.sleep(0.15)
            began = time.perf_counter()
            name = f"Name {number}."
            server.do("edit", who=party[0], field="name", value=name)
            for each in screens:
                while name not in each.recv(10):
                    pass
            browsers_at = time.perf_counter()
            until(lambda name=name: boards[0].shown[0] == name)
            commands.append(max(browsers_at, boards[0].shown_at) - began)
        _say("command to 20 browsers and six dials, with the camera", commands)


def _say(what: str, seconds: list[float]) -> None:
    median = statistics.median(seconds)
    slow = statistics.quantiles(seconds, n=20)[-1]
    print(f"{what}: median {median * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms")
