"""All that comes between the simulated tray and the reader: the room's light, the lens, the sensor and the stream."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from adrenatray.vision.pixels import Array, Bgr, shrink

DAYLIGHT: Bgr = (1, 1, 1)
TUNGSTEN: Bgr = (0.5, 0.76, 1)

_SHADE = 0.4  # of the light is left in a shadow
_SHADOW_COMES_S = 0.4
_SHADOW_WIDTH = 0.4  # of the picture
_NUDGE_S = 0.15
_JOLT_S = 0.35
_GRAIN_ROWS = 64


@dataclass(frozen=True)
class Span:
    start: float
    end: float

    def holds(self, now: float) -> bool:
        return self.start <= now < self.end


@dataclass(frozen=True)
class Shadow:
    """Of someone who leans over the tray."""

    span: Span
    hard: bool
    sways: bool


class Film:
    def __init__(self, seed: int | None, width: int, height: int) -> None:
        self.noise = 2.0
        self.flicker = 0.0
        self.hunting = 0.0  # of the exposure
        self.lamp = DAYLIGHT
        self.scale = 1.0  # of the stream, against the size it began with
        self.shadow = Shadow(Span(0, 0), hard=False, sways=False)
        self.blurred = Span(0, 0)
        self.frozen = Span(0, 0)
        self.jolted_at = -math.inf
        self._nudge: tuple[float, complex, complex] = (-math.inf, 0, 0)  # when, from where and to where
        self._grain = np.random.default_rng(seed).normal(0, 1, (height + _GRAIN_ROWS, width, 3)).astype(np.float32)
        self._grains: dict[float, Array] = {}
        self._last: Array | None = None

    @property
    def offset(self) -> complex:
        return self._nudge[2]

    def nudge(self, when: float, offset: complex) -> None:
        self._nudge = when, self.offset, offset

    def develop(self, picture: Array, now: float) -> Array:
        if self._last is None or not self.frozen.holds(now):
            picture = self._exposed(self._focused(self._framed(self._lit(picture, now), now), now), now)
            self._last = picture if self.scale == 1 else shrink(picture, self.scale)
        return self._last

    def _lit(self, picture: Array, now: float) -> Array:
        if self.lamp != DAYLIGHT:
            picture = cv2.transform(picture, np.diag(self.lamp))
        span = self.shadow.span
        if not span.holds(now):
            return picture
        height, width = picture.shape[:2]
        reach = min(now - span.start, span.end - now, _SHADOW_COMES_S) / _SHADOW_COMES_S
        middle = reach - 0.5
        if self.shadow.sways:
            middle += 0.08 * math.sin(now * 5)
        down, across = np.mgrid[0:1:64j, 0:1:256j]
        depth = _SHADOW_WIDTH / 2 - np.abs(across + 0.2 * (down - 0.5) - middle)
        light = 1 - (1 - _SHADE) * np.clip(depth / (0.004 if self.shadow.hard else 0.08), 0, 1)
        mask = cv2.resize((light * 255).astype(np.uint8), (width, height))
        return cv2.multiply(picture, cv2.merge([mask] * 3), scale=1 / 255)

    def _framed(self, picture: Array, now: float) -> Array:
        when, old, new = self._nudge
        offset = old + (new - old) * min(max((now - when) / _NUDGE_S, 0), 1)
        since = now - self.jolted_at
        if 0 < since < _JOLT_S:
            offset += 9 * math.sin(since * 60) * (1 - since / _JOLT_S)
        if offset == 0:
            return picture
        move = np.array([[1, 0, round(offset.real)], [0, 1, round(offset.imag)]], np.float32)
        size = picture.shape[1::-1]
        return cv2.warpAffine(picture, move, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)

    def _focused(self, picture: Array, now: float) -> Array:
        span = self.blurred
        if not span.holds(now):
            return picture
        blur = math.sin(math.pi * (now - span.start) / (span.end - span.start)) * picture.shape[0] / 60
        return cv2.GaussianBlur(picture, (0, 0), blur + 0.1)

    def _exposed(self, picture: Array, now: float) -> Array:
        if self.noise not in self._grains:
            self._grains[self.noise] = cv2.convertScaleAbs(self._grain * self.noise + 32)
        gain = 1 + self.hunting * math.sin(now * 3.1) + self.flicker * math.sin(now * 628.9)
        grain = self._grains[self.noise][int(now * 997) % _GRAIN_ROWS :][: picture.shape[0]]
        return cv2.addWeighted(picture, gain, grain, 1, -32)
