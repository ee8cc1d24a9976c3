"""A camera over a tray that is not there. It stages throws and mishaps, and gives out nothing but pixels."""

import cmath
import math
import random
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adrenatray.core.dice import FACES
from adrenatray.vision.pixels import Array
from adrenatray.vision.render import props
from adrenatray.vision.render.film import Film, Shadow, Span
from adrenatray.vision.render.scene import Gait, Prop, Reach, Stay, TrayScene

__all__ = ["Prop", "SimulatedCamera"]

_SKINS = [(130, 160, 215), (85, 120, 175), (50, 70, 110)]
_FLIGHT_S = 0.55
_KNOCK_S = 0.2
_HAND_COMES_S = 0.2
_PUSH_S = 0.4
# In die sizes.
_APART = 1.6
_ARM_REACH = 3.6
_PALM = 2j
_FINGERTIP = 1.3j


class SimulatedCamera:
    """Each action is queued behind the last, and returns at once. Shadows and waiting hands go on meanwhile."""

    name = "Simulated camera"
    live = False
    obtained = ""
    stalled = False

    def __init__(self, seed: int | None = None, width: int = 960, height: int = 540, tilt: float = 0) -> None:
        """`tilt` is in degrees from overhead. It shows in the dice, not in the tray."""
        self.free_at = 0.0  # when the queued actions end
        self.film = Film(seed, width, height)
        self._scene = TrayScene(width, height, tilt)
        self.die_px = self._scene.die_px
        self._size = self._scene.size
        self._chance = random.Random(seed)
        self._waiting: Reach | None = None
        self._now = 0.0
        self._lock = threading.RLock()

    @property
    def lying(self) -> list[Prop]:
        return [stay.prop for stay in self._scene.stays if stay.gone == math.inf]

    @property
    def stopped_at(self) -> float:
        return max((stay.lands for stay in self._scene.stays), default=0)

    def throw(self, dice: Sequence[Prop], knock: Prop | None = None, tips: bool = True) -> list[Prop]:
        """A die lands at its `at`, if it has one. With `knock`, the first strikes that lying die, which `tips` over."""
        with self._lock:
            start = self._begin(0.15)
            landed = []
            for die in dice:
                prop = replace(die, at=die.at or self._place(die), yaw=self._chance.randrange(props.YAWS))
                origin = complex(self._size.real * self._chance.uniform(0.3, 0.7), self._size.imag + self.die_px)
                stay = Stay(prop, origin, start, start + _FLIGHT_S * self._chance.uniform(0.6, 1))
                if knock:
                    self._strike(stay, knock, tips)
                    knock = None
                self._scene.stays.append(stay)
                landed.append(stay.prop)
            self.free_at = max(start + _FLIGHT_S, self.stopped_at)
            return landed

    def pick_up(self, dice: Sequence[Prop], linger: float = 0) -> None:
        """The hand visits each die and takes it. With no dice, it only hovers."""
        with self._lock:
            clock = self._begin(0.05)
            way = [(clock, self._away)]
            clock += 0.15
            for die in sorted(dice, key=lambda die: die.at.real):
                pauses = (0.03, 0.13) if len(dice) < 5 else (0.07,)
                way += [(clock + pause, die.at) for pause in pauses]
                clock = way[-1][0]
                self._stay(die).gone = clock
            rest = way[-1][1] if dice else next((die.at for die in self.lying), self._size / 2)
            self._reach([*way, (clock + 0.01, rest), (clock + 0.01 + linger, rest)])

    def sweep(self) -> None:
        if self.lying:
            self.pick_up(self.lying)

    def sort(self, dice: Sequence[Prop], in_view: bool = True) -> None:
        """A hand slides each die to another place: with a fingertip if `in_view`, or else under the fingers."""
        with self._lock:
            clock = self._begin(0.05)
            way = [(clock, self._away)]
            grip = _FINGERTIP * self.die_px if in_view else 0
            for die in dice:
                moved = replace(die, at=self._place(die))
                clock += _HAND_COMES_S
                way += [(clock, die.at + grip), (clock + _PUSH_S, moved.at + grip)]
                self._shift(die, Stay(moved, die.at, clock, clock + _PUSH_S, Gait.PUSHED))
                clock += _PUSH_S + 0.1
                way.append((clock, moved.at + grip))
            self._reach(way)

    def put_down(self, die: Prop) -> None:
        """A hand brings a die in and sets it down."""
        with self._lock:
            clock = self._begin(0.05) + _HAND_COMES_S
            placed = replace(die, at=self._place(die))
            self._scene.stays.append(Stay(placed, placed.at, clock, clock + 0.1, Gait.SLIDES))
            self._reach([(clock - _HAND_COMES_S, self._away), (clock, placed.at), (clock + 0.3, placed.at)])

    def wait_with_hand(self, seconds: float) -> None:
        """A hand rests at one side of the tray. Only a die whose mishap is "hidden" lands under it."""
        with self._lock:
            clock = self._begin(0.05)
            at = complex(self._size.real - 3 * self.die_px, self._size.imag * 0.4)
            away = complex(at.real, self._away.imag)
            there = clock + _HAND_COMES_S
            way = [(clock, away), (there, at), (there + seconds, at), (there + seconds + _HAND_COMES_S, away)]
            self._waiting = Reach(self._chance.choice(_SKINS), way)
            self._scene.reaches.append(self._waiting)
            self.free_at = there

    def lean_over(self, seconds: float, hard: bool = False, sways: bool = False) -> None:
        """A shadow comes over the middle of the tray."""
        with self._lock:
            start = self._begin(0)
            self.film.shadow = Shadow(Span(start, start + seconds), hard, sways)

    def refocus(self, seconds: float = 1) -> None:
        with self._lock:
            start = self._begin(0.05)
            self.film.blurred = Span(start, start + seconds)
            self.free_at = start + seconds

    def freeze(self, seconds: float) -> None:
        """The stream repeats one frame, beginning while the last dice thrown still tumble."""
        with self._lock:
            start = self.stopped_at - _FLIGHT_S * self._chance.uniform(0.2, 0.5)
            self.film.frozen = Span(start, start + seconds)
            self.free_at = max(self.free_at, start + seconds)

    def nudge(self) -> None:
        """The whole tray shifts under the camera."""
        with self._lock:
            start = self._begin(0.05)
            self.film.nudge(start, self._any_way(self.die_px * 0.8))
            self.free_at = start + 0.3

    def bump(self) -> None:
        """The picture shakes, and every die slides a little."""
        with self._lock:
            start = self.film.jolted_at = self._begin(0.05)
            push = self._any_way(self.die_px * 0.25)
            for die in self.lying:
                moved = replace(die, at=die.at + push * self._chance.uniform(0.7, 1))
                self._shift(die, Stay(moved, die.at, start, start + _KNOCK_S, Gait.SLIDES))
            self.free_at = start + 0.4

    def frame(self, now: float) -> Array:
        with self._lock:
            self._now = now
            picture = self._scene.picture(now)
        return self.film.develop(picture, now)

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        started = time.monotonic() - self._now
        while not stop.wait(0.025 if busy.is_set() or self._now < self.free_at else 0.1):
            now = min(time.monotonic() - started, self._now + 0.11)  # on a slow machine, play slowly rather than jump
            started = time.monotonic() - now
            yield now, self.frame(now)

    @property
    def _away(self) -> complex:
        return complex(self._size.real / 2, self._size.imag + 2 * self.die_px)

    def _begin(self, pause: float) -> float:
        return max(self.free_at, self._now) + pause

    def _any_way(self, distance: float) -> complex:
        return cmath.rect(distance, self._chance.uniform(0, math.tau))

    def _reach(self, way: list[tuple[float, complex]]) -> None:
        reach = Reach(self._chance.choice(_SKINS), [*way, (way[-1][0] + _HAND_COMES_S, self._away)])
        self._scene.reaches.append(reach)
        self.free_at = reach.end

    def _stay(self, die: Prop) -> Stay:
        return next(stay for stay in self._scene.stays if stay.prop is die)

    def _shift(self, die: Prop, to: Stay) -> None:
        self._stay(die).gone = to.leaves
        self._scene.stays.append(to)

    def _strike(self, striker: Stay, victim: Prop, tips: bool) -> None:
        """The striker rolls on to about its victim's place, and sends it on its way as they meet."""
        striker.prop = replace(
            striker.prop, at=victim.at + self._any_way(self.die_px * self._chance.uniform(0.15, 0.5))
        )
        way = victim.at - striker.origin
        meets = striker.lands - (striker.lands - striker.leaves) * math.sqrt(min(self.die_px / abs(way), 1))
        for attempt in range(400):
            turn = self._chance.uniform(-1, 1) * (0.6 + attempt / 40)
            at = striker.prop.at + cmath.rect(self.die_px * self._chance.uniform(1.6, 2.6), cmath.phase(way) + turn)
            if self._is_free(at, victim, attempt):
                break
        knocked = replace(victim, at=at, face=_tipped(victim) if tips else victim.face)
        self._shift(victim, Stay(knocked, victim.at, meets, meets + _KNOCK_S, Gait.TUMBLES if tips else Gait.SLIDES))

    def _place(self, die: Prop) -> complex:
        if die.mishap == "stacked" and self.lying:
            return self.lying[-1].at + self._any_way(self.die_px * 0.45)
        if die.mishap == "hidden" and self._waiting:
            return self._waiting.way[1][1] + _PALM * self.die_px
        margin = _APART * self.die_px
        for attempt in range(400):
            across, down = (self._chance.uniform(margin, side - margin) for side in (self._size.real, self._size.imag))
            if self._is_free(complex(across, down), die, attempt):
                break
        return complex(self.die_px * 0.3 if die.mishap == "edge" else across, down)

    def _is_free(self, at: complex, die: Prop, attempt: int) -> bool:
        """Each `attempt` makes do with a little less room."""
        margin = _APART * self.die_px
        right = self._size.real - margin
        if self._waiting and self._waiting.end > self._begin(0):
            right = self._waiting.way[1][1].real - _ARM_REACH * self.die_px
        inside = margin <= at.real <= right and margin <= at.imag <= self._size.imag - margin
        room = self.die_px * (_APART - attempt / 1000)
        return inside and all(abs(at - other.at) > room for other in self.lying if other is not die)


def _tipped(die: Prop) -> int:
    faces = FACES[die.shape]
    return faces[(faces.index(die.face) + 1) % len(faces)]
