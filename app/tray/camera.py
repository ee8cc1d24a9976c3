"""Runs a camera and the reader on a thread of their own, and brings what they see to the table."""

import asyncio
import hashlib
import io
import logging
import threading
import uuid
from collections.abc import Callable

from adrenatray.app.open_campaign import Committed, OpenCampaign
from adrenatray.app.tray.lessons import Lessons
from adrenatray.app.tray.witness import Witness
from adrenatray.core.contract.commands import order
from adrenatray.core.dice import CAMERA, PHOTO, Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import Words, worded
from adrenatray.core.text.problems import reason_of
from adrenatray.core.tray import flow, stages, tray_commands
from adrenatray.vision import markup
from adrenatray.vision.cameras import Camera, CameraLost
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.photo import decode_photo
from adrenatray.vision.pixels import Array
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.watcher import SettledThrow, Watcher
from adrenatray.web.statuses import CameraStatus

_LOOSE_S = 45  # how long a throw waits for someone to claim it
_RETRY_S = 1
_STOPPING_S = 0.8
_log = logging.getLogger(__name__)


class TrayCamera:
    def __init__(self, current: OpenCampaign, dice_set: str | None = None) -> None:
        self.camera: Camera | None = None
        self.problem: Words = ""
        self.waits_for_hand = False
        self.frame: Array | None = None
        self.watcher: Watcher | None = None
        self.diverted: Callable[[SettledThrow], None] | None = None  # while set-up wants the next throw
        self._current = current
        self._loop = asyncio.get_running_loop()
        self._witness = Witness(current)
        self.lessons = Lessons(current, self._witness, dice_set)
        self._stop = threading.Event()
        self._thread = threading.Thread()
        self._expiry: asyncio.TimerHandle | None = None
        self._timed: list[Throw] = []
        self.dice_due = False
        self._shapes_due: list[str] = []
        current.subscribe(self._follow_table)

    @property
    def dice_set(self) -> DiceSet:
        return self.lessons.dice_set

    @property
    def reader(self) -> Reader:
        return Reader(self.dice_set)

    def status(self) -> CameraStatus:
        return CameraStatus(self.camera.name if self.camera else "", self.problem, self.waits_for_hand)

    def start(self, camera: Camera | None) -> None:
        """In place of any other."""
        self._stop.set()
        self.camera = camera
        self.frame = None
        self.problem = ""
        self.waits_for_hand = False
        self._stop = threading.Event()
        self._follow_table(None)
        if camera:
            self._thread = threading.Thread(target=self._run, args=(camera, self._stop, self._thread), daemon=True)
            self._thread.start()

    def restart(self) -> None:
        self.start(self.camera)

    def stop(self) -> None:
        self._stop.set()
        _wait_for(self._thread)

    def cropped(self, frame: Array) -> Array:
        left, top, right, bottom = self._current.settings.values.tray.region
        height, width = frame.shape[:2]
        return frame[int(top * height) : int(bottom * height) + 1, int(left * width) : int(right * width) + 1]

    def picture(self, name: str) -> bytes | None:
        """The live view is "whole" or "tray"; any other name is one die's."""
        frame = self.frame
        watcher = self.watcher
        if name in ("whole", "tray") and frame is not None:
            dice = watcher.dice if watcher and name == "tray" and not watcher.busy else []
            return markup.jpeg(markup.marked(frame if name == "whole" else self.cropped(frame), dice, 720), 70)
        witnessed = self._witness.recall(name)
        return markup.jpeg(witnessed.seen.crop, 92) if witnessed else None

    async def read_photo(self, data: bytes, roll_id: int | None, by_player: bool) -> None:
        table = self._current.campaign.table
        meant = table.roll if roll_id is None else table.within_reach(roll_id)
        digest = hashlib.sha256(data).hexdigest()
        if meant and any(throw.digest == digest for throw in meant.throws):
            return
        player = meant.who if by_player and meant else None
        if roll_id is not None:
            flow.unfinished_roll(table, roll_id)
            self._current.submit(order(tray_commands.reserve, roll=roll_id))
        try:
            throw = await self._throw_in(data, player, self._witness.shapes_due(meant))
            throw.digest = digest
            self._current.submit(order(tray_commands.throw, thrown=throw, roll=roll_id))
        except BadInput:
            if roll_id is not None:
                self._current.submit(order(tray_commands.reserve, roll=roll_id, reserved=False))
            raise

    async def _throw_in(self, data: bytes, player: str | None, due: list[str]) -> Throw:
        known = self.lessons.known_to(player)
        picture, _ = await asyncio.to_thread(decode_photo, io.BytesIO(data), worded("That photo"))
        reading = await asyncio.to_thread(Reader(known.dice_set).read, picture, known=Known(due=due))
        for die in reading.dice + reading.maybe:
            die.name = uuid.uuid4().hex[:10]
        settled = SettledThrow(0, reading, [], picture)
        throw = None
        if reading.dice:
            kept = await asyncio.to_thread(self._witness.keep_picture, settled)
            throw = self._witness.report(settled, kept, PHOTO, known.colours, player)
        if throw is None:
            raise BadInput(worded("No dice were found in that photo"))
        return throw

    def deliver(self, settled: SettledThrow, picture: str = "") -> None:
        if self.diverted:
            self.diverted(settled)
        elif throw := self._witness.report(settled, picture, CAMERA, self._current.settings.values.tray.colours):
            self._current.relay(order(tray_commands.throw, thrown=throw))

    def _run(self, camera: Camera, stop: threading.Event, predecessor: threading.Thread) -> None:
        _wait_for(predecessor)  # which may hold the same device
        fixtures = [complex(*at) for at in self._current.settings.values.tray.fixtures]
        watcher = self.watcher = Watcher(self.reader, fixtures=fixtures, memory=self.lessons.memory)
        while not stop.is_set():
            if camera.live:
                watcher.overlook_what_lies()
            try:
                self._watch(camera, watcher, stop)
            except CameraLost as error:
                self._report(reason_of(error))
            except BadInput as error:  # a damaged recording, whose throws must not be played twice
                self._report(reason_of(error))
                return
            except Exception as error:  # play goes on by keypad, and the camera gets another try
                _log.exception("The camera failed")
                self._report(worded("The camera failed ({cause})", cause=type(error).__name__))
                watcher.overlook_what_lies()
            stop.wait(_RETRY_S)

    def _watch(self, camera: Camera, watcher: Watcher, stop: threading.Event) -> None:
        busy = threading.Event()
        for second, frame in camera.frames(busy, stop):
            settled = watcher.see(self.cropped(frame), second, self.dice_due, self._shapes_due)
            if stop.is_set():
                return
            is_first = self.frame is None
            self.frame = frame
            if settled:
                self._loop.call_soon_threadsafe(self.deliver, settled, self._witness.keep_picture(settled))
                self.lessons.save_memory()
            if is_first:
                self._announce()
            stuck = worded("{name} is stuck on one picture", name=camera.name)
            self._report(stuck if camera.stalled else "", watcher.waits_for_hand)
            if watcher.busy:
                busy.set()
            else:
                busy.clear()

    def _report(self, problem: Words, waits_for_hand: bool = False) -> None:
        if (problem, waits_for_hand) != (self.problem, self.waits_for_hand):
            self.problem = problem
            self.waits_for_hand = waits_for_hand
            self._announce()

    def _announce(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._current.changed)

    def _follow_table(self, news: Committed | None) -> None:
        game = self._current.campaign.game
        table = self._current.campaign.table
        self.dice_due = bool(table.roll and stages.due(game, table.state, table.roll))
        self._shapes_due = self._witness.shapes_due(table.roll)
        if table.loose != self._timed:
            self._time_loose(table.loose)

    def _time_loose(self, loose: list[Throw]) -> None:
        """A stale throw must not be taken for the next player's."""
        self._timed = loose
        if self._expiry:
            self._expiry.cancel()
        if loose:
            self._expiry = self._loop.call_later(_LOOSE_S, self._current.relay, order(tray_commands.drop_loose))


def _wait_for(thread: threading.Thread) -> None:
    if thread.is_alive():
        thread.join(_STOPPING_S)
