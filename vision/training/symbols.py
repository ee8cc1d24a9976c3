"""Many symbols to print on dice, so that the reader learns "not pips" rather than any one picture."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from adrenatray.vision.pixels import Array

SIDE = 64
# Debian's fonts-symbola, fonts-font-awesome and fonts-dejavu-core, and the code points to draw from each.
FONTS = {
    "Symbola*.ttf": [*range(0x2600, 0x2680), *range(0x2690, 0x2768), *range(0x2794, 0x27BF), *range(0x1F300, 0x1F550)],
    "fontawesome-webfont.ttf": [*range(0xF000, 0xF2E0)],
    "DejaVuSans-Bold.ttf": [*map(ord, "#$%&*+-<=?@AEFHKMNRWX"), *range(0x2600, 0x2672)],
}
_NOT_FOR_NUMERALS = re.compile(r"italic|oblique|thin|hair|awesome|symbol|D050|initials|keyboard|_K\.", re.IGNORECASE)


def symbols(fonts: Path, count: int) -> list[Array]:
    """Square masks, no two alike at any quarter turn and none like a single pip."""
    drawn = [mask for pattern, points in FONTS.items() for mask in _glyphs(fonts, pattern, points)]
    drawn += [_squared(_blot()) for _ in range(count * 2)]
    random.shuffle(drawn)
    disc = cv2.circle(np.zeros((SIDE, SIDE), np.uint8), (SIDE // 2, SIDE // 2), SIDE // 2, 255, -1)
    ring = cv2.circle(disc.copy(), (SIDE // 2, SIDE // 2), SIDE // 4, 0, -1)
    kept: list[Array] = []
    seen = np.stack([_signature(disc), _signature(ring)])
    for mask in drawn:
        if 0.16 < mask.mean() / 255 < 0.8 and (seen @ _signature(mask)).max() < 0.8 and len(kept) < count:
            kept.append(mask)
            turns = [np.rot90(side, turn) for side in (mask, mask[::-1]) for turn in range(4)]
            seen = np.vstack([seen, *map(_signature, turns)])
    return kept


def numeral_fonts(fonts: Path) -> list[ImageFont.FreeTypeFont]:
    """Every upright font under `fonts` whose digits are whole and all of one height."""
    kept = []
    for path in sorted(fonts.rglob("*.[ot]tf")):
        if _NOT_FOR_NUMERALS.search(path.name):
            continue
        try:
            font = ImageFont.truetype(path, 56)
        except OSError:  # a font of pictures, such as colour emoji, comes in one size only
            continue
        boxes = [font.getbbox(digit) for digit in "0123456789"]
        if np.ptp([box[1] for box in boxes]) < 4 and np.ptp([box[3] for box in boxes]) < 4 and len(set(boxes)) > 1:
            kept.append(font)
    return kept


def _glyphs(fonts: Path, pattern: str, points: list[int]) -> Iterator[Array]:
    path = next(fonts.rglob(pattern), None)
    if path is None:
        raise SystemExit(f"No font named {pattern} under {fonts}: see docs/model-card.md")
    font = ImageFont.truetype(path, 90)
    for point in points:
        page = Image.new("L", (200, 200))
        ImageDraw.Draw(page).text((100, 100), chr(point), 255, font, "mm", stroke_width=1)
        if page.getbbox():
            yield _squared(np.asarray(page))


def _blot() -> Array:
    """A mirrored shape with holes, like the skulls and crests on game dice."""
    mask = np.zeros((128, 128), np.uint8)
    cv2.ellipse(
        mask, (64, random.randint(45, 70)), (random.randint(25, 55), random.randint(25, 55)), 0, 0, 360, 255, -1
    )
    for _ in range(random.randint(1, 4)):
        cv2.fillPoly(mask, [np.random.randint(10, 118, (random.randint(3, 5), 2))], 255)
    for _ in range(random.randint(1, 5)):
        cv2.circle(mask, (random.randint(35, 64), random.randint(30, 95)), random.randint(4, 13), 0, -1)
    mask[:, 64:] = mask[:, 63::-1]
    return mask


def _squared(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect(mask)
    side = max(width, height, 1)
    square = np.zeros((side, side), np.uint8)
    top, left = (side - height) // 2, (side - width) // 2
    square[top : top + height, left : left + width] = mask[y : y + height, x : x + width]
    return cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def _signature(mask: Array) -> Array:
    small = cv2.resize(np.ascontiguousarray(mask), (12, 12), interpolation=cv2.INTER_AREA).ravel().astype(np.float32)
    small -= small.mean()
    return np.asarray(small / (np.linalg.norm(small) + 1e-6))
