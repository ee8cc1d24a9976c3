"""A camera over a tray that is not there. It stages throws and mishaps, and gives out nothing but pixels."""

import cmath
import itertools
import math
import random
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.render import props
from adrenatray.vision.render.paint import Sprite, lay, lay_shadow

_SKINS = [(130, 160, 215), (85, 120, 175), (50, 70, 110)]
_FLIGHT_S = 0.55


@dataclass(frozen=True, eq=False)
class Prop:
    """One die, lying one way."""

    colour: str
    face: int
    shape: str = "d6"
    icons: bool = False
    mishap: str = ""  # "cocked", "stacked", "glare" or "edge"
    at: complex = 0
    yaw: int = 0


@dataclass
class _Stay:
    prop: Prop
    origin: complex
    leaves: float  # from the origin
    lands: float
    tumbles: bool = True
    gone: float = math.inf


class SimulatedCamera:
    """Each action is queued behind the last, and returns at once."""

    name, live = "Simulated camera", False

    def __init__(self, seed: int | None = None, width: int = 960, height: int = 540) -> None:
        self.free_at = 0.0  # when the queued actions end
        self.noise, self.flicker, self.hunting = 2.0, 0.0, 0.0
        self._chance, self._size = random.Random(seed), complex(width, height)
        self.die_px = height / 12.5
        self._empty = props.tray(width, height)
        self._grain = np.random.default_rng(seed).normal(0, 1, (height + 64, width, 3)).astype(np.float32)
        self._grains: dict[float, Array] = {}
        self._stays: list[_Stay] = []
        self._hand: list[tuple[float, complex]] = []
        self._skin, self._now, self._jolt = _SKINS[0], 0.0, -9.0
        self._drawn: tuple[list[_Stay], Array] = [], self._empty
        self._lock = threading.RLock()

    @property
    def lying(self) -> list[Prop]:
        return [stay.prop for stay in self._stays if stay.gone == math.inf]

    @property
    def stopped_at(self) -> float:
        return max((stay.lands for stay in self._stays), default=0)

    def throw(self, dice: Sequence[Prop], knock: Prop | None = None) -> list[Prop]:
        """With `knock`, a die in flight tips that lying die onto another face."""
        with self._lock:
            start, landed = self._begin(0.15), []
            for die in dice:
                landed.append(replace(die, at=self._place(die), yaw=self._chance.randrange(props.YAWS)))
                origin = complex(self._size.real * self._chance.uniform(0.3, 0.7), self._size.imag + self.die_px)
                self._stays.append(_Stay(landed[-1], origin, start, start + _FLIGHT_S * self._chance.uniform(0.6, 1)))
            if knock:
                self._shift(
                    knock, replace(knock, face=knock.face % 6 + 1, at=self._place(knock, near=True)), start + 0.2
                )
            self.free_at = start + _FLIGHT_S
            return landed

    def pick_up(self, dice: Sequence[Prop], linger: float = 0) -> None:
        """The hand visits each die and takes it. With no dice, it only hovers."""
        with self._lock:
            clock, self._skin = self._begin(0.05), self._chance.choice(_SKINS)
            away = complex(self._size.real / 2, self._size.imag + 2 * self.die_px)
            self._hand.append((clock, away))
            clock += 0.15
            for die in sorted(dice, key=lambda die: die.at.real):
                self._hand += (
                    [(clock + 0.03, die.at), (clock + 0.13, die.at)] if len(dice) < 5 else [(clock + 0.07, die.at)]
                )
                clock = self._hand[-1][0]
                self._stay(die).gone = clock
            rest = self._hand[-1][1] if dice else next((die.at for die in self.lying), self._size / 2)
            self._hand += [(clock + 0.01, rest), (clock + 0.01 + linger, rest), (clock + linger + 0.2, away)]
            self.free_at = self._hand[-1][0]

    def sweep(self) -> None:
        if self.lying:
            self.pick_up(self.lying)

    def bump(self) -> None:
        """The picture shakes, and every die slides a little."""
        with self._lock:
            self._jolt, push = self._begin(0.05), cmath.rect(self.die_px * 0.25, self._chance.uniform(0, math.tau))
            for die in self.lying:
                self._shift(die, replace(die, at=die.at + push * self._chance.uniform(0.7, 1)), self._jolt)
            self.free_at = self._jolt + 0.4

    def frame(self, now: float) -> Array:
        with self._lock:
            self._now = now
            self._stays = [stay for stay in self._stays if stay.gone > now]
            resting = [stay for stay in self._stays if stay.lands <= now]
            if [id(stay) for stay in resting] != [id(stay) for stay in self._drawn[0]]:
                self._drawn = resting, self._empty.copy()
                self._draw(self._drawn[1], resting, now)
            picture = self._drawn[1].copy()
            self._draw(picture, [stay for stay in self._stays if stay.leaves <= now < stay.lands], now)
            if self._hand and self._hand[0][0] <= now:
                times, places = zip(*self._hand, strict=True)
                props.draw_hand(picture, complex(np.interp(now, times, places)), self.die_px, self._skin)
                self._hand = self._hand if now < times[-1] else []
        return self._film(picture, now)

    def frames(self, busy: threading.Event, stop: threading.Event) -> Iterator[tuple[float, Array]]:
        started = time.monotonic() - self._now
        while not stop.wait(0.025 if busy.is_set() or self._now < self.free_at else 0.1):
            now = min(time.monotonic() - started, self._now + 0.11)  # on a slow machine, play slowly rather than jump
            started = time.monotonic() - now
            yield now, self.frame(now)

    def _begin(self, pause: float) -> float:
        return max(self.free_at, self._now) + pause

    def _stay(self, die: Prop) -> _Stay:
        return next(stay for stay in self._stays if stay.prop is die)

    def _shift(self, die: Prop, to: Prop, when: float) -> None:
        self._stay(die).gone = when
        self._stays.append(_Stay(to, die.at, when, when + 0.2, tumbles=to.face != die.face))

    def _place(self, die: Prop, near: bool = False) -> complex:
        others, edge = [other.at for other in self.lying if other is not die], self.die_px
        if die.mishap == "stacked" and others:
            return others[-1] + cmath.rect(edge * 0.45, self._chance.uniform(0, math.tau))
        for attempt in range(400):
            at = complex(
                *(self._chance.uniform(1.6 * edge, side - 1.6 * edge) for side in (self._size.real, self._size.imag))
            )
            if near:
                at = die.at + cmath.rect(edge * self._chance.uniform(0.8, 1.2), self._chance.uniform(0, math.tau))
            elif die.mishap == "edge":
                at = complex(edge * 0.3, at.imag)
            if all(abs(at - other) > edge * (1.6 - attempt / 1000) for other in others):
                break
        return at

    def _draw(self, picture: Array, stays: list[_Stay], now: float) -> None:
        for on_top, draw in itertools.product((False, True), (lay_shadow, lay)):
            for stay in (stay for stay in stays if (stay.prop.mishap == "stacked") == on_top):
                sprite, at, roll = self._look(stay, now)
                left, top = (max(int(side - 2 * self.die_px), 0) for side in (at.real, at.imag))
                patch = picture[top : top + int(4 * self.die_px), left : left + int(4 * self.die_px)]
                if patch.size:
                    fine = patch.astype(np.float32) / 255
                    draw(fine, sprite, at.real - left, at.imag - top, self.die_px, roll)
                    patch[:] = cv2.convertScaleAbs(fine, alpha=255)

    def _look(self, stay: _Stay, now: float) -> tuple[Sprite, complex, float]:
        die, left = stay.prop, max((stay.lands - now) / (stay.lands - stay.leaves), 0)
        off = die.at - self._size / 2
        roll = -90 - math.degrees(cmath.phase(off))  # the side that shows is the one towards the lens
        at = die.at + (stay.origin - die.at) * left**2
        if left and stay.tumbles:
            turn = int(left * 9) + die.yaw
            face = (turn % 6 + 1) * (10 if die.shape == "d100" else 1)
            return props.die(die.colour, die.shape, die.icons, face, turn % 3, 0, 35), at, roll + 500 * left
        tilt, lean = 8 * round(abs(off) / abs(self._size) * 4.5), 38 * (die.mishap == "cocked")
        return (
            props.die(die.colour, die.shape, die.icons, die.face, die.yaw, tilt, lean, die.mishap == "glare"),
            at,
            roll,
        )

    def _film(self, picture: Array, now: float) -> Array:
        if (since := now - self._jolt) < 0.35 and since > 0:
            picture = np.roll(picture, round(9 * math.sin(since * 60) * (1 - since / 0.35)), axis=1)
        if self.noise not in self._grains:
            self._grains[self.noise] = cv2.convertScaleAbs(self._grain * self.noise + 32)
        gain = 1 + self.hunting * math.sin(now * 3.1) + self.flicker * math.sin(now * 628.9)
        grain = self._grains[self.noise][int(now * 997) % 64 :][: picture.shape[0]]
        return cv2.addWeighted(picture, gain, grain, 1, -32)
