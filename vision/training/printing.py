"""What makers print on their dice."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from random import randint, uniform
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ImageFont

from adrenatray.core.dice import FACES
from adrenatray.vision.pixels import Array
from adrenatray.vision.render.faces import Numerals, Pips, on_a_d4, sides, symbol_ink
from adrenatray.vision.render.shape import Cut
from adrenatray.vision.stills import marks
from adrenatray.vision.training.chance import chance, noise

NO_SYMBOL = -1


class Make(Enum):
    PIPPED = "pips"
    NUMBERED = "numerals"
    D10 = "d10"
    D4 = "d4"
    D8 = "d8"
    D12 = "d12"
    D20 = "d20"

    @property
    def shape(self) -> str:
        return "d6" if self in (Make.PIPPED, Make.NUMBERED) else self.value


class Marking(NamedTuple):
    """What a die shows when it lies one way."""

    mark: int
    upright: int = 0  # in which of its solid's windows
    symbol: int = NO_SYMBOL


class _Side(NamedTuple):
    ink: Array
    marking: Marking

    def turned(self, quarters: int) -> "_Side":
        return _Side(np.rot90(self.ink, -quarters), self.marking._replace(upright=quarters))


@dataclass(frozen=True)
class Printed:
    inks: list[Array]  # one for each side
    markings: list[Marking]  # one for each of its solid's tops


@dataclass(frozen=True)
class Press:
    symbols: list[Array]
    fonts: list[ImageFont.FreeTypeFont]
    cell: int  # pixels across a side

    def dice(self, make: Make, cut: Cut) -> Iterator[Printed]:
        """Dice of one design, each lying another way."""
        match make:
            case Make.PIPPED:
                return self._pipped(cut)
            case Make.NUMBERED:
                return self._numbered()
            case Make.D10:
                return self._ten_sided()
            case Make.D4:
                return self._four_sided()
            case _:
                return self._many_sided(make.shape)

    def _pipped(self, cut: Cut) -> Iterator[Printed]:
        pips = _pips(cut)
        inks = {face: pips.ink(face, self.cell) for face in range(1, 7)}
        markings = {face: Marking(marks.pips(face)) for face in inks}
        if chance(0.06):
            inks |= {face: self._with_a_serial(inks[face]) for face in (6, random.choice([1, 2, 4]))}
        pictured = random.choice([[1], [6], [1, 6], [1, 6], [*inks], [*inks]]) if chance(0.3) else []
        for face in pictured:
            inks[face], markings[face] = self._symbol(uniform(0.6, 0.95) * min(1, cut.ball / 1.55))
        if chance(0.16):
            inset = self._inset()
            inks = {face: np.maximum(ink, inset) for face, ink in inks.items()}
        while True:
            # A lone pip is the hardest face to tell from what is no die, and a six the easiest to miscount.
            top = random.choice(pictured if pictured and chance(0.6) else [*inks, 1, 6])
            yield _on_a_cube({face: _Side(inks[face], markings[face]) for face in inks}, top)

    def _numbered(self) -> Iterator[Printed]:
        ornate = chance(0.12)
        height = uniform(0.6, 0.95) if ornate else uniform(0.72, 1.4)
        faces = self._numerals("d6", self._type(height, random.choice(["dot", "bar", "", ""])))
        if ornate:
            faces = self._ornate(faces, 4, height)
        elif chance(0.15):
            frame = self._outline(4, 1.13, self.cell // 25)
            faces = [side._replace(ink=np.maximum(side.ink, frame)) for side in faces]
        while True:
            yield _on_a_cube(dict(enumerate(faces, 1)), randint(1, 6))

    def _ten_sided(self) -> Iterator[Printed]:
        tens = chance(0.4)
        height = uniform(0.5, 0.8) if tens else uniform(0.66, 1.12)
        numerals = self._type(height, random.choice(["dot", "bar"]))
        faces = self._numerals("d100" if tens else "d10", numerals)
        quarters = 0
        if tens:
            quarters = random.choice([0, 0, 1, 3])
        elif chance(0.04):
            quarters = 2
        if not tens and chance(0.1):
            faces[0] = _Side(numerals.ink("10", self.cell), Marking(marks.numeral("10")))
        lowered = round(self.cell * uniform(-0.06, 0.03))
        faces = [side.turned(quarters) for side in faces]
        faces = [side._replace(ink=np.roll(side.ink, lowered, 0)) for side in faces]
        while True:
            yield self._shuffled(faces, logo_fill=uniform(0.42, 0.58) if chance(0.04) else 0)

    def _four_sided(self) -> Iterator[Printed]:
        """Each side bears three numerals: at its corners on most d4, and along its edges on older ones."""
        at_corners = chance(0.72)
        faces = self._numerals("d4", self._type(uniform(0.3, 0.46) if at_corners else uniform(0.26, 0.36), ""))
        rise = (uniform(0.34, 0.47) if at_corners else -uniform(0.24, 0.3)) * self.cell / 2
        window = 0 if at_corners else 1
        while True:
            order = random.sample(faces, 4)
            inks = on_a_d4([side.ink for side in order], rise)
            yield Printed(inks, [side.marking._replace(upright=window) for side in order])

    def _many_sided(self, shape: str) -> Iterator[Printed]:
        ornate = chance(0.15 if shape == "d8" else 0.05)
        height = uniform(0.7, 1.2) if shape == "d12" else uniform(0.52, 0.92)
        if ornate:
            height *= 0.8
        mark = random.choice(["dot", "bar", "", ""] if shape == "d8" else ["dot", "dot", "bar"])
        widest = uniform(1, 1.3) if shape == "d12" else uniform(0.68, 0.95)
        faces = self._numerals(shape, self._type(height, mark, widest))
        lowered = round(self.cell * uniform(-0.03, 0.03))
        faces = [side._replace(ink=np.roll(side.ink, lowered, 0)) for side in faces]
        if ornate:
            faces = self._ornate(faces, 5 if shape == "d12" else 3, height)
        while True:
            yield self._shuffled(faces, logo_fill=height * uniform(0.5, 0.65) if chance(0.12) else 0)

    def _shuffled(self, faces: list[_Side], logo_fill: float) -> Printed:
        order = random.sample(faces, len(faces))
        if logo_fill:
            order[0 if chance(0.7) else randint(1, len(faces) - 1)] = self._symbol(logo_fill)
        return Printed([side.ink for side in order], [side.marking for side in order])

    def _type(self, height: float, mark: str, widest: float = 1.25) -> Numerals:
        weight = random.choice([0, 0, 0, 0, 1, 1, 2])
        return Numerals(random.choice(self.fonts), height, uniform(0.75, 1.15), weight, mark, widest=widest)

    def _numerals(self, shape: str, numerals: Numerals) -> list[_Side]:
        one = "I" if chance(0.15) else "1"  # many makers cut a plain bar
        texts = [marks.printed(shape, face) for face in FACES[shape]]
        return [_Side(numerals.ink(text.replace("1", one), self.cell), Marking(marks.numeral(text))) for text in texts]

    def _outline(self, corners: int, radius: float, line: int) -> Array:
        """A side's own outline, with its corners `radius` half-cells from the middle. A line of -1 fills it."""
        angles = (np.arange(corners) + (0.5 if corners == 4 else 0)) * math.tau / corners
        points = ((np.column_stack([np.sin(angles), -np.cos(angles)]) * radius + 1) * self.cell / 2).astype(np.int32)
        mask = np.zeros((self.cell, self.cell), np.uint8)
        cv2.drawContours(mask, [points], 0, 255, line, cv2.LINE_AA)
        return mask.astype(np.float32) / 255

    def _with_a_serial(self, pips: Array) -> Array:
        """Casinos stamp a number or a name between the pips."""
        text = Numerals(random.choice(self.fonts), uniform(0.25, 0.5), 1, 0, "").ink(str(randint(100, 999)), self.cell)
        places = [np.roll(text, round(self.cell * by), 0) for by in (0, -0.3, 0.3)]
        turned = [each for place in places for each in (place, np.rot90(place))]
        clearest = min(turned, key=lambda each: float((each * pips).sum().round()))
        return np.maximum(pips, clearest * uniform(0.5, 1))

    def _inset(self) -> Array:
        """A side that is sunk, framed or of another tone than the die's corners."""
        corners = random.choice([4, 32])
        radius = uniform(1.1, 1.3) if corners == 4 else uniform(0.88, 1)
        if chance(0.5):
            return self._outline(corners, radius, randint(1, self.cell // 20)) * uniform(0.2, 1)
        panel = self._outline(corners, radius, -1)
        return (panel if chance(0.4) else 1 - panel) * uniform(0.1, 0.5)

    def _ornate(self, faces: list[_Side], corners: int, height: float) -> list[_Side]:
        """Carved dice: a frame, scrollwork around the numeral, and often the paint around it rather than in it."""
        full = 1.41 if corners == 4 else 1
        panel = self._outline(corners, full * uniform(0.72, 0.88), -1)
        frame = self._outline(corners, full * uniform(0.72, 0.88), randint(1, 2))
        scrolls = np.float32(np.abs(noise(self.cell, self.cell / uniform(7, 16))) < uniform(0.25, 0.7))
        clearing = cv2.GaussianBlur(self._outline(32, height * uniform(0.6, 0.85), -1), (0, 0), 1)
        ornament = np.maximum(frame * chance(0.7), scrolls * panel * (1 - clearing) * chance(0.85))
        carved = [np.maximum(side.ink, ornament) for side in faces]
        if chance(0.55):
            carved = [panel * (1 - ink) for ink in carved]
        return [side._replace(ink=ink) for side, ink in zip(faces, carved, strict=True)]

    def _symbol(self, fill: float) -> _Side:
        index = random.randrange(len(self.symbols))
        mask = self.symbols[index]
        if chance(0.2):
            index = NO_SYMBOL
            mask = _drawn_out(mask)
        if chance(0.45):  # a bold symbol can cover most of a side, and the body's colour must still be told
            mask = cv2.dilate(mask, np.ones((random.choice([2, 2, 3, 4]),) * 2, np.uint8))
        elif chance(0.15):
            mask = cv2.erode(mask, np.ones((2, 2), np.uint8))
        return _Side(symbol_ink(mask, self.cell, fill), Marking(marks.SYMBOL, symbol=index))


def _drawn_out(mask: Array) -> Array:
    """Along the diagonal, as a bottle or a sword is: much like a three."""
    side = mask.shape[0]
    matrix = cv2.getRotationMatrix2D((0, 0), random.gauss(45, 10), 1)
    matrix[:, :2] = matrix[:, :2] * [uniform(0.25, 0.55), uniform(1.05, 1.3)]
    matrix[:, 2] = side / 2 - matrix[:, :2].sum(1) * side / 2
    return cv2.warpAffine(cv2.dilate(mask, np.ones((randint(1, 7),) * 2, np.uint8)), matrix, (side, side))


def _on_a_cube(faces: dict[int, _Side], top: int) -> Printed:
    order = [faces[face].turned(random.randrange(4)) for face in sides(top, random.randrange(4))]
    return Printed([side.ink for side in order], [side.marking for side in order])


def _pips(cut: Cut) -> Pips:
    haloed = chance(0.06)
    radius = uniform(0.15, 0.235) if haloed else uniform(0.105, 0.235)
    flat = math.sqrt(cut.ball**2 - 1)
    spread = max(min(uniform(0.3, 0.62), (flat - radius) / 1.38, 1.02 - cut.rounding * 0.6 - radius), radius * 1.58)
    if haloed:
        halo = uniform(1.8, 3)
        return Pips(radius / halo, max(spread, radius * 2.15), halo=halo)
    return Pips(
        radius,
        spread,
        ace=uniform(1.2, 0.56 / radius) if chance(0.42) else 1,
        six_width=uniform(max(0.6, radius * 1.1 / spread), 1) if chance(0.45) else 1,
        ring=uniform(0.35, 0.75) if chance(0.09) else 0,
        upright_two=uniform(0.75, 1.1) if chance(0.35) else 0,
    )
