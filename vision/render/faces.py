"""What is printed on a die's sides."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from adrenatray.vision.pixels import Array
from adrenatray.vision.solids import D4

_DIAGONAL = [(-1, -1), (1, 1)]
_SQUARE = [*_DIAGONAL, (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _SQUARE,
    5: [*_SQUARE, (0, 0)],
    6: [*_SQUARE, (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class Pips:
    """Lengths are in half-edges."""

    radius: float = 0.18
    spread: float = 0.48
    ace: float = 1  # how much larger the single pip is
    six_width: float = 1  # how much closer the two rows of a six are
    ring: float = 0  # the share of each pip's radius left unpainted
    upright_two: float = 0  # if a two stands upright, its spread against the others'
    halo: float = 0  # the radius of a ring around each pip, in pips

    def ink(self, face: int, cell: int) -> Array:
        spots = [(0, -self.upright_two), (0, self.upright_two)] if face == 2 and self.upright_two else _PIPS[face]
        radius = self.radius * (self.ace if face == 1 else 1)
        spread = np.array([self.spread * (self.six_width if face == 6 else 1), self.spread])
        if face == 6:
            spread[1] = max(self.spread, self.radius * 2.15)
        mask = np.zeros((cell * 2, cell * 2), np.uint8)
        for spot in spots:
            x, y = ((spread * spot + 1) * cell * 16 - 8).astype(int)
            cv2.circle(mask, (x, y), int(radius * cell * 16), 255, -1, cv2.LINE_AA, 4)
            if self.halo:
                cv2.circle(mask, (x, y), int(radius * self.halo * cell * 16), 255, cell // 20, cv2.LINE_AA, 4)
            if self.ring:
                cv2.circle(mask, (x, y), int(radius * self.ring * cell * 16), 0, -1, cv2.LINE_AA, 4)
        return cv2.resize(mask, (cell, cell)).astype(np.float32) / 255


@dataclass(frozen=True)
class Numerals:
    """Lengths are in half-edges."""

    font: ImageFont.FreeTypeFont
    height: float = 1
    width: float = 1  # against the font's own proportions
    weight: int = 0
    mark: str = "dot"  # what tells 6 from 9: "dot", "bar" or nothing
    widest: float = 1.25

    def ink(self, text: str, cell: int) -> Array:
        page, (left, top, right, bottom) = _typeset(text, self.font, self.weight, self.mark)
        scale = self.height * cell / (bottom - top)
        across = min(scale * self.width, cell * self.widest / (right - left))
        matrix = np.array(
            [[across, 0, cell - across * (left + right) / 2], [0, scale, cell - scale * (top + bottom) / 2]]
        )
        mask = cv2.resize(cv2.warpAffine(page, matrix, (cell * 2, cell * 2)), (cell, cell))
        return mask.astype(np.float32) / 255


@lru_cache(maxsize=20_000)
def _typeset(text: str, font: ImageFont.FreeTypeFont, weight: int, mark: str) -> tuple[Array, tuple[int, ...]]:
    """A page with the numeral, and the box around its digits."""
    page = Image.new("L", (160, 160))
    draw = ImageDraw.Draw(page)
    draw.text((80, 80), text, 255, font, "mm", stroke_width=weight)
    left, top, right, bottom = page.getbbox() or (0, 0, 1, 1)
    tall = bottom - top
    if text in ("6", "9") and mark == "dot":
        draw.circle((right + tall * 0.1, bottom - tall * 0.08), tall * 0.09, 255)
    elif text in ("6", "9") and mark == "bar":
        draw.rectangle((left, bottom + tall * 0.09, right, bottom + tall * 0.2), 255)
    return np.asarray(page), (left, top, right, bottom)


def sides(top: int, front: int) -> list[int]:
    """The faces in atlas order. `front` is 0-3: which of the top's neighbours faces the viewer."""
    around = [face for face in range(1, 7) if face not in (top, 7 - top)]
    facing = around[front]
    beside = next(face for face in around if face not in (facing, 7 - facing))
    return [top, facing, beside, 7 - beside, 7 - facing, 7 - top]


def on_a_d4(numerals: Sequence[Array], rise: float) -> list[Array]:
    """Each side bears the numerals of its three corners, `rise` pixels towards them. The first is the top corner's."""
    middle = (len(numerals[0]) - 1) / 2
    printed = []
    for side, (_, across, down) in enumerate(D4.sides):
        ink = np.zeros_like(numerals[0])
        for other in set(range(4)) - {side}:
            corner = -D4.sides[other, 0]
            turn = math.degrees(math.atan2(-corner @ across, -corner @ down))
            matrix = cv2.getRotationMatrix2D((middle, middle), turn, 1)
            matrix[:, 2] = matrix[:, 2] - matrix[:, 1] * rise
            ink = np.maximum(ink, cv2.warpAffine(numerals[other], matrix, ink.shape))
        printed.append(ink)
    return printed


def symbol_ink(symbol: Array, cell: int, fill: float = 0.72) -> Array:
    """A square uint8 mask, centred on a side."""
    margin = round(symbol.shape[0] * (1 / fill - 1) / 2)
    return cv2.resize(np.pad(symbol, margin), (cell, cell), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def atlas(inks: Sequence[Array], depth: float) -> Array:
    """The sides in a row. The channels are the ink and the slopes of the dents that hold it."""
    ink = np.hstack(list(inks))
    cell = ink.shape[0]
    dents = cv2.GaussianBlur(ink, (0, 0), cell / 24)
    slopes = [cv2.Sobel(dents, cv2.CV_32F, dx, 1 - dx, scale=depth * cell / 70) * ink for dx in (1, 0)]
    return np.dstack([ink, *slopes])
