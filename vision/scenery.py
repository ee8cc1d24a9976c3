"""A sketch of a picture without its dice or its light, by which a camera is seen to have been moved."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import BaseModel, Field, FiniteFloat

from adrenatray.vision.pixels import Array, shrink

_SIDE = 24  # so coarse that a camera may creep by a few degrees
_SHRUNK_PX = 128
_LIGHT = 7  # cells across which light is smooth
_AROUND_A_DIE = 1.1  # in its sizes, to take in its shadow
_BARE = 0.015  # in log brightness: a plain floor has no more detail than this
_DIFFERENT = 0.6  # unrelated pictures come to about 1
_NUDGE = 4  # cells by which the view shifts when a camera is bumped, and still looks much the same way


class Change(Enum):
    NONE = auto()
    NUDGED = auto()
    MOVED = auto()


class Scenery(BaseModel):
    detail: Annotated[list[FiniteFloat | None], Field(min_length=_SIDE**2, max_length=_SIDE**2)]  # None under a die
    is_upright: bool  # as a phone's picture can be

    @classmethod
    def of(cls, picture: Array, dice: Sequence[tuple[complex, float]]) -> "Scenery":
        height, width = picture.shape[:2]
        step = max(max(height, width) // (_SHRUNK_PX * 2), 1)
        small = cv2.cvtColor(shrink(picture[::step, ::step], 0.5), cv2.COLOR_BGR2GRAY)
        light = np.log(cv2.resize(small, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) + 24.0)
        ys, xs = (np.indices((_SIDE, _SIDE)) + 0.5) / _SIDE
        places = xs * width + 1j * ys * height
        bare = np.ones_like(light)
        for at, size in dice:
            bare[np.abs(places - at) < size * _AROUND_A_DIE + max(height, width) / _SIDE / 2] = 0
        around = cv2.blur(light * bare, (_LIGHT, _LIGHT)) / (cv2.blur(bare, (_LIGHT, _LIGHT)) + 1e-6)
        detail = (light - around).round(3).ravel().tolist()
        return cls.model_construct(
            detail=[each if seen else None for each, seen in zip(detail, bare.flat, strict=True)],
            is_upright=height > width,
        )

    def change_to(self, later: "Scenery") -> Change:
        if self.is_upright != later.is_upright:
            return Change.MOVED
        before, after = (np.array(each.detail, float).reshape(_SIDE, _SIDE) for each in (self, later))
        if _alike(before, after):
            return Change.NONE
        padded = np.pad(before, _NUDGE, constant_values=np.nan)
        shifted = sliding_window_view(padded, after.shape).reshape(-1, _SIDE, _SIDE)
        return Change.NUDGED if any(_alike(each, after) for each in shifted) else Change.MOVED


def _alike(one: Array, other: Array) -> bool:
    seen = ~np.isnan(one + other)
    one, other = one[seen], other[seen]
    return bool(np.square(one - other).sum() <= _DIFFERENT * (one @ one + other @ other) + len(one) * _BARE**2)
