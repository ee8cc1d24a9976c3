"""Runs a camera and the reader on a thread of their own, and brings what they see to the table."""

import asyncio
import io
import logging
import threading
import uuid
from collections import OrderedDict
from collections.abc import Callable

from adrenatray.app import dice_sets
from adrenatray.app.room import Room
from adrenatray.app.sorting import WHICH_COLOUR, sort_dice
from adrenatray.core import tray
from adrenatray.core.dice import MOST_DICE, Throw
from adrenatray.core.errors import BadInput
from adrenatray.vision import markup
from adrenatray.vision.cameras import Camera, CameraLost
from adrenatray.vision.photo import decode_photo
from adrenatray.vision.pixels import Array
from adrenatray.vision.reader import Reader
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.verdict import NEW_SYMBOL, UNCLEAR
from adrenatray.vision.watcher import SettledThrow, Watcher

_LOOSE_S = 45  # how long a throw waits for someone to claim it
_REMEMBERED = 200
_log = logging.getLogger(__name__)


class TrayCamera:
    def __init__(self, room: Room, dice_set: str | None = None) -> None:
        self.camera: Camera | None = None
        self.problem = ""
        self.frame: Array | None = None
        self.watcher: Watcher | None = None
        self.diverted: Callable[[SettledThrow], None] | None = None  # while set-up wants the next throw
        self._room, self._set_name, self._loop = room, dice_set, asyncio.get_running_loop()
        self._seen: OrderedDict[str, SeenDie] = OrderedDict()
        self._stop, self._thread = threading.Event(), threading.Thread()
        self._expiry: asyncio.TimerHandle | None = None
        self._timed: list[Throw] = []
        self.open_dice_set()
        room.listeners.append(self._time_loose)

    def open_dice_set(self) -> None:
        self.dice_set = dice_sets.for_table(self._room.data, self._room.campaign.game, self._set_name)
        self.reader = Reader(self.dice_set)

    def start(self, camera: Camera | None) -> None:
        self.stop()
        self.camera, self.frame, self.problem, self._stop = camera, None, "", threading.Event()
        if camera:
            self._thread = threading.Thread(target=self._run, args=(camera, self._stop), daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(0.8)

    def cropped(self, frame: Array) -> Array:
        left, top, right, bottom = self._room.settings.values.tray.region
        height, width = frame.shape[:2]
        return frame[int(top * height) : int(bottom * height) + 1, int(left * width) : int(right * width) + 1]

    def picture(self, name: str) -> bytes | None:
        """The live view is "whole" or "tray"; any other name is one die's."""
        frame, watcher = self.frame, self.watcher
        if name in ("whole", "tray") and frame is not None:
            dice = watcher.dice if watcher and name == "tray" and not watcher.busy else []
            return markup.jpeg(markup.marked(frame if name == "whole" else self.cropped(frame), dice, 720), 70)
        return markup.jpeg(self._seen[name].crop, 92) if name in self._seen else None

    async def read_photo(self, data: bytes, roll: int | None) -> None:
        picture, _ = await asyncio.to_thread(decode_photo, io.BytesIO(data), "That photo")
        reading = await asyncio.to_thread(self.reader.read, picture)
        if not reading.dice:
            raise BadInput("No dice were found in that photo")
        for die in reading.dice + reading.maybe:
            die.name = uuid.uuid4().hex[:10]
        throw = self._as_throw(SettledThrow(0, reading, [], picture), "photo")
        self._room.command(uuid.uuid4().hex, "throw", {"thrown": throw, "roll": roll})

    def learn(self, name: str, kind: str, face: int, was_kind: str, was_doubt: str) -> None:
        """A die was corrected or confirmed."""
        if (die := self._seen.get(name)) is None or die.doubt not in ("", NEW_SYMBOL, UNCLEAR):
            return  # a glared, cocked or cut-off die would be a bad example
        campaign, settings = self._room.campaign, self._room.settings
        if kind != was_kind or was_doubt == WHICH_COLOUR:
            settings.values.tray.colours.setdefault(f"{campaign.game.key}/{kind}", die.body)
            settings.save()
        if campaign.game.kinds[kind].shape == die.shape and (face != die.face or die.doubt in (NEW_SYMBOL, UNCLEAR)):
            self.dice_set.teach(die.crop, face, die.shape, die.symbol)
            self.dice_set.save()
        # One answer settles every other die in the throw that shows the same new symbol.
        roll = campaign.table.roll
        for index, other in enumerate(roll.dice if roll else []):
            if roll and other.doubt == NEW_SYMBOL and other.seen in self._seen:
                again = self.reader.reread(self._seen[other.seen])
                if not again.doubt:
                    self._room.relay("correct", {"roll": roll.id, "index": index, "face": again.face})

    def _run(self, camera: Camera, stop: threading.Event) -> None:
        fixtures = [complex(*at) for at in self._room.settings.values.tray.fixtures]
        watcher = self.watcher = Watcher(self.reader, fixtures=fixtures)
        busy = threading.Event()
        while not stop.is_set():
            if camera.live:
                watcher.overlook_what_lies()
            try:
                for second, frame in camera.frames(busy, stop):
                    if self.problem or self.frame is None:
                        self._report("")
                    self.frame = frame
                    if (settled := watcher.see(self.cropped(frame), second)) and not stop.is_set():
                        self._loop.call_soon_threadsafe(self.deliver, settled)
                    (busy.set if watcher.busy else busy.clear)()
            except CameraLost as error:
                self._report(str(error))
            except Exception as error:  # play goes on by keypad, and the camera gets another try
                _log.exception("The camera failed")
                self._report(f"The camera failed ({type(error).__name__})")
                watcher.overlook_what_lies()
            stop.wait(1)

    def _report(self, problem: str) -> None:
        if (problem != self.problem or not problem) and not self._loop.is_closed():
            self.problem = problem
            self._loop.call_soon_threadsafe(self._room.changed)

    def deliver(self, settled: SettledThrow) -> None:
        if self.diverted:
            self.diverted(settled)
        elif throw := self._as_throw(settled, "camera"):
            self._room.relay("throw", {"thrown": throw})

    def _as_throw(self, settled: SettledThrow, source: str) -> Throw | None:
        campaign, settings = self._room.campaign, self._room.settings.values
        seen = (settled.reading.dice + settled.reading.maybe)[:MOST_DICE]
        self._seen |= {die.name: die for die in seen}
        while len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        try:
            picture = campaign.pictures.keep(markup.evidence(settled.picture, seen), settings.picture_megabytes)
        except OSError:  # the throw matters more than its picture, and the journal will report the disk
            picture = ""
        table = campaign.table
        due = tray.due(campaign.game, table.state, table.roll) if table.roll else []
        dice = sort_dice(campaign.game, settings.tray.colours, seen, due)
        lying = [die.name for die in settled.lying]
        return Throw(dice=dice, source=source, lying=lying[:200], picture=picture) if dice else None

    def _time_loose(self) -> None:
        """A stale throw must not be taken for the next player's."""
        loose = self._room.campaign.table.loose
        if loose != self._timed:
            self._timed = loose
            if self._expiry:
                self._expiry.cancel()
            self._expiry = self._loop.call_later(_LOOSE_S, self._room.relay, "drop_loose", {}) if loose else None
