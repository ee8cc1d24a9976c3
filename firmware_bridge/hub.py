"""Keeps every dial's screen right and passes on each turn and press exactly once, over whichever wire it has."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from adrenatray.core.dial import Screen
from adrenatray.firmware_bridge import protocol
from adrenatray.firmware_bridge.protocol import Decoder, Hello, Input, Pong
from adrenatray.hardware.firmware.link import VERSION

_PING_S = 1
_SILENCE_S = 4  # after sleep, a link can look open and be dead
_ANSWER_S = 0.8
_MOST_DIALS = 64
_STEM = 20  # of an id, so that a twin's still has at most 24 characters
_log = logging.getLogger(__name__)


class Host(Protocol):
    def screen(self, dial_id: str) -> Screen: ...
    def acted(self, dial_id: str, once: str, action: Input) -> None: ...
    def counted(self, dial_id: str, count: int) -> None: ...
    def changed(self) -> None: ...


@dataclass(eq=False)
class Wire:
    """One open port or connection. Nothing is written to it until a dial has said hello on it."""

    kind: str  # "USB", "Bluetooth" or "On screen"
    name: str
    write: Callable[[bytes], None]
    close: Callable[[], None]
    only: str = ""  # the one dial that may use it
    decoder: Decoder = field(default_factory=Decoder)
    dial: "Dial | None" = None
    disputed: float | None = None  # when it first claimed the id of a dial that is linked on another wire


@dataclass(eq=False)
class Dial:
    id: str
    board: str = ""
    version: int = VERSION
    wire: Wire | None = None
    boot: str = ""
    number: int = 0  # of the last input passed on
    revision: int = 0
    shown: Screen | None = None
    heard: float = 0
    pinged: float = 0
    pinged_revision: int = 0


class Hub:
    """Call it from one thread only."""

    def __init__(self, host: Host, clock: Callable[[], float]) -> None:
        self.dials: dict[str, Dial] = {}
        self.twins: dict[str, str] = {}  # the id that each dial gave, by the one it goes by instead
        self._host = host
        self._clock = clock

    def linked(self, dial_id: str) -> bool:
        return dial_id in self.dials and self.dials[dial_id].wire is not None

    def receive(self, wire: Wire, data: bytes) -> None:
        for message in wire.decoder.feed(data):
            try:
                if isinstance(message, Hello):
                    self._greet(wire, message)
                elif wire.dial and wire.dial.wire is wire:
                    self._hear(wire, wire.dial, message)
            except Exception:  # one dial's trouble must not stop the others
                _log.exception("A message from the dial on %s failed", wire.name)

    def lost(self, wire: Wire) -> None:
        if wire.dial and wire.dial.wire is wire:
            wire.dial.wire = None
            self._host.changed()

    def refresh(self) -> None:
        for dial in list(self.dials.values()):
            if (wire := dial.wire) and (screen := self._host.screen(dial.id)) != dial.shown:
                if screen.own_words and (dial.shown is None or screen.own_words != dial.shown.own_words):
                    self._write(wire, protocol.words(screen.own_words))
                dial.shown = screen
                dial.revision = dial.revision % 999_999 + 1
                self._write(wire, protocol.show(dial.revision, screen))

    def tick(self) -> None:
        now = self._clock()
        for dial in list(self.dials.values()):
            if (wire := dial.wire) and now - dial.heard > _SILENCE_S:
                self.lost(wire)
                wire.close()
            elif wire and now - dial.pinged >= _PING_S:
                dial.pinged = now
                dial.pinged_revision = dial.revision
                self._write(wire, protocol.ping())

    def _greet(self, wire: Wire, hello: Hello) -> None:
        if wire.only not in ("", hello.id) or (hello.id not in self.dials and len(self.dials) >= _MOST_DIALS):
            return
        dial_id = self._tell_apart(wire, hello)
        if dial_id is None:
            return
        if wire.dial and wire.dial.id != dial_id:
            self.lost(wire)
        dial = wire.dial = self.dials.setdefault(dial_id, Dial(dial_id))
        dial.board = hello.board
        dial.version = hello.version
        if hello.version == VERSION:
            if dial.wire and dial.wire is not wire:
                if dial.wire.kind == "USB" and dial.boot == hello.boot and wire.kind != "USB":
                    return  # said on both wires at once; USB is the better
                dial.wire.close()
            if dial.boot != hello.boot:
                dial.boot = hello.boot
                dial.number = 0
            dial.wire = wire
            wire.disputed = None
            dial.shown = None
            dial.heard = self._clock()
            if hello.count is not None:
                self._host.counted(dial.id, hello.count)
            self._write(wire, protocol.welcome(hello))
            self.refresh()
        self._host.changed()

    def _tell_apart(self, wire: Wire, hello: Hello) -> str | None:
        """A linked dial's id on a second wire is that dial restarted, or a twin. None until a ping shows which."""
        twins = [self.dials[alias] for alias, given in self.twins.items() if given == hello.id]
        known = next((twin for twin in twins if twin.boot == hello.boot or twin.wire is wire), None)
        if known:
            return known.id
        first = self.dials.get(hello.id)
        if first is None or first.wire is None or first.wire is wire or first.boot == hello.boot:
            return hello.id
        if wire.disputed is None:
            wire.disputed = self._clock()
            self._write(first.wire, protocol.ping())
        if first.heard <= wire.disputed:
            return hello.id if self._clock() - wire.disputed > _ANSWER_S else None
        free = next((twin.id for twin in twins if twin.wire is None), f"{hello.id[:_STEM]}_{len(twins) + 2}")
        self.twins[free] = hello.id
        self.dials.setdefault(free, Dial(free))
        return free

    def _hear(self, wire: Wire, dial: Dial, message: Input | Pong) -> None:
        dial.heard = self._clock()
        if isinstance(message, Input):
            try:
                if message.number > dial.number:
                    dial.number = message.number
                    self._host.acted(dial.id, f"{dial.id}-{dial.boot}-{message.number}", message)
            finally:
                self.refresh()
                self._write(wire, protocol.ack(message.number))
        elif message.revision != dial.revision == dial.pinged_revision:  # the last screen was lost on the way
            dial.shown = None
            self.refresh()

    def _write(self, wire: Wire, data: bytes) -> None:
        try:
            wire.write(data)
        except Exception:
            _log.exception("Writing to %s failed", wire.name)
            self.lost(wire)
            wire.close()
