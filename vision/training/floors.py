"""Busy floors: the maps, charts, box lids, grilles and rugs that people throw dice on."""

import math
import random
import string
from random import randint, uniform

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from adrenatray.vision.pixels import Array
from adrenatray.vision.training.chance import any_colour, chance, hsv, log_uniform, noise

_SIDE = 448  # drawn for dice of about 40 px
_EACH = 30


def busy_floors(fonts: list[ImageFont.FreeTypeFont], symbols: list[Array]) -> list[Array]:
    floors = []
    for _ in range(_EACH):
        floors += [
            _chart(random.choice(fonts), symbols),
            _lettered(_regions(), random.choice(fonts), randint(15, 90)),
            _lettered(_artwork(), random.choice(fonts), randint(0, 8)),
            _page(random.choice(fonts)),
            _grille(),
            _pile(),
        ]
    return [_glossy(floor) for floor in floors]


def _paint(pale: bool = False) -> tuple[int, ...]:
    colour = hsv(random.random(), uniform(0, 0.6), uniform(0.65, 1)) if pale else any_colour()
    return tuple(int(channel * 255) for channel in colour)


def _word(longest: int) -> str:
    letters = random.choice([string.ascii_lowercase, string.ascii_uppercase, string.digits])
    return "".join(random.choices(letters, k=randint(1, longest)))


def _chart(font: ImageFont.FreeTypeFont, symbols: list[Array]) -> Array:
    """A table, a calendar or a game board: cells about as large as dice, with figures in them."""
    cell = randint(22, 70)
    page = Image.new("RGB", (_SIDE, _SIDE))
    draw = ImageDraw.Draw(page)
    fills = [_paint(pale=chance(0.75)) for _ in range(randint(1, 5))]
    ink = (20, 20, 20) if chance(0.7) else _paint()
    rule = randint(1, 4)
    large = font.font_variant(size=cell * uniform(0.3, 0.6))
    small = font.font_variant(size=cell * 0.2 + 2)
    for x in range(0, _SIDE, cell):
        for y in range(0, _SIDE, cell):
            draw.rectangle((x, y, x + cell + rule, y + cell + rule), random.choice(fills), ink, rule)
            if chance(0.15):
                mask = Image.fromarray(random.choice(symbols)).resize((cell * 2 // 3,) * 2)
                page.paste(_paint(), (x + cell // 5, y + cell // 5), mask)
            elif chance(0.8):
                draw.text((x + cell / 2, y + cell / 2), _word(2), ink, large, "mm")
                draw.text((x + 4, y + 3), _word(5) * chance(0.6), ink, small)
    return np.array(page)


def _page(font: ImageFont.FreeTypeFont) -> Array:
    page = Image.new("RGB", (_SIDE, _SIDE), _paint(pale=chance(0.75)))
    draw = ImageDraw.Draw(page)
    y = 0
    while y < _SIDE:
        height = round(log_uniform(8, 36))
        if chance(0.3):
            draw.rounded_rectangle((randint(-50, 200), y, randint(220, 500), y + height * 1.2), 8, _paint())
        line = " ".join(_word(8) for _ in range(randint(1, 12)))
        draw.text((randint(0, 60), y), line, (15, 15, 15) if chance(0.6) else _paint(), font.font_variant(size=height))
        y += round(height * uniform(1.1, 2))
    return np.array(page)


def _regions() -> Array:
    """A map's countries, roads and towns."""
    fields = [noise(_SIDE, uniform(60, 160)) + noise(_SIDE, 9) * 0.08 for _ in range(6)]
    countries = np.argmax(fields, 0).astype(np.uint8)
    picture = np.array([_paint(pale=True) for _ in fields], np.uint8)[countries]
    picture[cv2.morphologyEx(countries, cv2.MORPH_GRADIENT, np.ones((randint(2, 4),) * 2, np.uint8)) > 0] = _paint()
    for _ in range(randint(1, 4)):
        picture[np.abs(noise(_SIDE, uniform(25, 90))) < uniform(0.015, 0.05)] = _paint()
    for _ in range(randint(0, 50)):
        cv2.circle(picture, (randint(0, _SIDE), randint(0, _SIDE)), randint(2, 6), _paint(), random.choice([-1, 1, 2]))
    return np.asarray(picture)


def _artwork() -> Array:
    """Shaded shapes with inked outlines, as on a box lid."""
    picture = np.full((_SIDE, _SIDE, 3), _paint(), np.uint8)
    palette = [_paint(pale=chance(0.4)) for _ in range(randint(3, 8))]
    line = randint(1, 3)
    for size in sorted((log_uniform(5, 110) for _ in range(randint(60, 260))), reverse=True):
        centre = np.random.uniform(0, _SIDE, 2)
        if chance(0.5):
            axes = int(size * uniform(0.3, 1)), int(size * uniform(0.3, 1))
            outline = np.array(cv2.ellipse2Poly((int(centre[0]), int(centre[1])), axes, randint(0, 180), 0, 360, 15))
        else:
            outline = cv2.convexHull((centre + np.random.randn(randint(3, 7), 2) * size * 0.6).astype(np.int32))
        cv2.fillPoly(picture, [outline], random.choice(palette), cv2.LINE_AA)
        cv2.polylines(picture, [outline], True, (20, 20, 20) if chance(0.8) else _paint(), line, cv2.LINE_AA)
    return _shaded(picture, 1 + noise(_SIDE, uniform(15, 60)) * uniform(0.05, 0.3))


def _lettered(picture: Array, font: ImageFont.FreeTypeFont, words: int) -> Array:
    page = Image.fromarray(picture)
    draw = ImageDraw.Draw(page)
    for _ in range(words):
        sized = font.font_variant(size=log_uniform(8, 32))
        draw.text((randint(0, _SIDE), randint(0, _SIDE)), _word(9), (20, 20, 20) if chance(0.7) else _paint(), sized)
    return np.array(page)


def _grille() -> Array:
    """Bright bars and rings over darkness, as in a dice machine, or the reverse."""
    ground, bars = random.sample([(12, 12, 12) if chance(0.6) else _paint(), _paint(pale=True)], 2)
    picture = np.full((_SIDE, _SIDE, 3), ground, np.uint8)
    step = round(log_uniform(7, 36))
    width = max(round(step * uniform(0.12, 0.4)), 1)
    for at in range(0, _SIDE, step):
        picture[at : at + width] = bars
        picture[:, at : at + width] = bars
    for _ in range(randint(0, 7)):
        centre = randint(0, _SIDE), randint(0, _SIDE)
        radius = uniform(25, 70)
        for _ in range(randint(1, 6)):
            thickness = randint(2, 14)
            cv2.circle(picture, centre, int(radius), random.choice([bars, ground, _paint()]), thickness, cv2.LINE_AA)
            radius += thickness
    return cv2.GaussianBlur(picture, (0, 0), uniform(0.5, 1.5))


def _pile() -> Array:
    """A towel, a rug, gravel or cork: lumps lit from one side."""
    lumps = noise(_SIDE, log_uniform(2.5, 14), uniform(1, 2.5))
    lit = cv2.Sobel(lumps, cv2.CV_32F, 1, 0)
    shade = 1 + lit / lit.std() * uniform(0.05, 0.3) + np.minimum(lumps, 0) * uniform(0.1, 0.45)
    colours = np.array([_paint(), _paint()], np.uint8)
    patterned = noise(_SIDE, log_uniform(6, 80)) > random.choice([0.5, math.inf])
    return _shaded(colours[patterned.astype(int)], shade)


def _shaded(picture: Array, shade: Array) -> Array:
    return np.clip(picture * shade[..., None], 0, 255).astype(np.uint8)


def _glossy(picture: Array) -> Array:
    if not chance(0.35):
        return picture
    shine = np.clip(noise(_SIDE, 130) - 0.5, 0, 1) * (1 + noise(_SIDE, 3) * 0.25)
    return np.clip(picture + shine[..., None] * 200, 0, 255).astype(np.uint8)
