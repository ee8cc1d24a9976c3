"""From a turn or a command to every screen, with the real firmware on six dials, and the camera running."""

import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
from websockets.sync.client import ClientConnection, connect

from adrenatray.app.storage.folders import data_folder
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.commands import Order
from adrenatray.web.access import KEYS_FILE, Keys
from benchmark import history
from benchmark.stream import Stream
from tests.rigs.bluez import BlueZ
from tests.rigs.board import Board
from tests.rigs.server import Server, until

SHARES = {"the usual campaign": 0.1, "ten times that": 1}  # of a very full one, which also has `PAST_ROLLS`
PAST_ROLLS = 5000
PLAYERS = 6
TURNS = 240
ROUNDS = 10
_BETWEEN_TURNS_S = 0.1
_BETWEEN_COMMANDS_S = 0.15
_PATIENCE_S = 20


class _Move(NamedTuple):
    kind: str
    order: Order
    dials: list[Board]  # whose screens it changes


def report() -> None:
    for name, share in SHARES.items():
        print(f"{name}:", flush=True)
        _prepare(name, share)
        with ExitStack() as stack:
            table = _Table(stack, name)
            _say("a turn to the dial's own screen", table.time_turns())
            by_kind = table.time_commands()
            _say("a command to 20 pages and six dials", [seconds for each in by_kind.values() for seconds in each])
            for kind, seconds in by_kind.items():
                _say(f"  of those, {kind}", seconds)


def _prepare(name: str, share: float) -> None:
    """Six Survivors in a fight, with a past."""
    shelf = Shelf(data_folder())
    shelf.create(name, "chronicles")
    with closing(shelf.open(name)) as campaign:
        for number in range(PLAYERS):
            history.do(campaign, "create_survivor", name=f"Player {number}", archetype="Kendoka", weapon="Katana")
        history.fill(campaign, share)
        for _ in range(round(PAST_ROLLS * share)):
            history.make_a_roll(campaign)
        history.do(campaign, "add_enemies", enemy="Walker", count=20)
        history.do(campaign, "next_phase")


class _Table:
    """Three dials on USB and three on Bluetooth. Three GM screens, five displays, and each player's phone twice."""

    def __init__(self, stack: ExitStack, campaign: str) -> None:
        self._stack = stack
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        bluez = stack.enter_context(closing(BlueZ()))
        os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = bluez.address
        ports = [folder / str(number) if number < PLAYERS / 2 else None for number in range(PLAYERS)]
        boards = [stack.enter_context(closing(Board(number, port=port))) for number, port in enumerate(ports)]
        bluez.add(*(board for board in boards if not board.cable))
        camera = stack.enter_context(closing(Stream()))
        wired = [f"--dial-port={board.cable.path}" for board in boards if board.cable]
        server = Server("serve", "--lan", "--campaign", campaign, "--camera", camera.url, *wired)
        self._server = stack.enter_context(closing(server))
        self._dials = dict(zip(server.characters, boards, strict=True))
        for who, board in self._dials.items():
            self._link(who, board)
        self._pages = [self._open(page, server.gm) for page in ["gm"] * 3 + ["table"] * 5]
        for who in self._dials:
            self._seat(who)

    def time_turns(self) -> list[float]:
        boards = list(self._dials.values())
        seconds = []
        for number in range(TURNS):
            self._settle(_BETWEEN_TURNS_S)
            board = boards[number % PLAYERS]
            before = board.shown
            began = time.perf_counter()
            board.turn(-1 if number // PLAYERS % 2 else 1)
            seconds.append(_changed_at(board, before) - began)
        return seconds

    def time_commands(self) -> dict[str, list[float]]:
        seconds = defaultdict(list)
        for move in self._moves():
            self._settle(_BETWEEN_COMMANDS_S)
            before = [board.shown for board in move.dials]
            began = time.perf_counter()
            self._server.do(move.order.name, **move.order.args)
            for page in self._pages:
                _wait_for_a_drawing(page)
            arrivals = [time.perf_counter(), *map(_changed_at, move.dials, before)]
            seconds[move.kind].append(max(arrivals) - began)
        return seconds

    def _moves(self) -> Iterator[_Move]:
        """Each changes every page."""
        for number in range(ROUNDS):
            call = Order("call_roll", {"who": "all", "action": "spot"})
            yield _Move("calling on everyone", call, list(self._dials.values()))
            while roll := self._server.table["roll"]:
                dice = [{"kind": kind, "face": 2} for kind, count in roll["wanted"].items() for _ in range(count)]
                throw = Order("throw", {"roll": roll["id"], "thrown": {"dice": dice}})
                yield _Move("a throw", throw, [self._dials[roll["who"]]])
            for who, board in self._dials.items():
                tap = Order("set_gauge", {"who": who, "by": -1 if number % 2 else 1})
                yield _Move("a tap on Adrenaline", tap, [board])
            who, board = next(iter(self._dials.items()))
            renaming = Order("edit", {"who": who, "field": "name", "value": f"Name {number}"})
            yield _Move("a new name", renaming, [board])

    def _link(self, who: str, board: Board) -> None:
        """A Bluetooth dial must be accepted, unless an earlier run has."""

        def shows_its_player() -> bool:
            return bool(board.shown[0].startswith("Player"))

        def is_accepted() -> bool:
            return shows_its_player() or self._server.post("dials.accept", kind="dial", device=board.id).is_success

        self._server.do("dials.give", dial_id=board.id, owners=[who])
        if not board.cable:
            until(is_accepted)
        until(shows_its_player)

    def _seat(self, who: str) -> None:
        keys = Keys.model_validate_json((data_folder() / KEYS_FILE).read_text("utf-8"))
        phone = self._server.client(f"/join/{keys.player}")
        phone.post("/api/seat", json={"who": who}).raise_for_status()
        self._pages += [self._open("phone", phone), self._open("phone", phone)]

    def _open(self, page: str, browser: httpx.Client) -> ClientConnection:
        address = f"ws://127.0.0.1:{self._server.port}/api/live?page={page}"
        cookies = {"cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
        return self._stack.enter_context(connect(address, additional_headers=cookies, proxy=None, max_queue=None))

    def _settle(self, seconds: float) -> None:
        """So that what comes next is the answer to what is done next."""
        time.sleep(seconds)
        for page in self._pages:
            with suppress(TimeoutError):
                while True:
                    page.recv(0)


def _wait_for_a_drawing(page: ClientConnection) -> None:
    """An empty message only says that the link is up."""
    deadline = time.monotonic() + _PATIENCE_S
    while not page.recv(max(deadline - time.monotonic(), 0)):
        pass


def _changed_at(board: Board, before: object) -> float:
    until(lambda: board.shown != before)
    return float(board.shown_at)


def _say(what: str, seconds: list[float]) -> None:
    median = statistics.median(seconds)
    slow = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"  {what}: median {median * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms", flush=True)
