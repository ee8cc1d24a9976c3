"""What makers print on their dice."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from random import randint, uniform

import cv2
import numpy as np
from PIL import ImageFont

from adrenatray.vision.pixels import Array
from adrenatray.vision.render.faces import Numerals, Pips, on_a_d4, sides, symbol_ink
from adrenatray.vision.render.shape import Solid
from adrenatray.vision.stills.kinds import LOGO, NUMERAL, ONES, SYMBOL, TENS, polyhedron
from adrenatray.vision.training.chance import chance, noise

_NO_SYMBOL = -1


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


@dataclass(frozen=True)
class Printed:
    kind: int  # of the top face
    sides: list[Array]  # the ink on each
    symbol: int = _NO_SYMBOL


@dataclass(frozen=True)
class Press:
    symbols: list[Array]
    fonts: list[ImageFont.FreeTypeFont]
    cell: int  # pixels across a side

    def dice(self, make: Make, solid: Solid) -> Iterator[Printed]:
        """Dice of one design, each lying another way."""
        match make:
            case Make.PIPPED:
                return self._pipped(solid)
            case Make.NUMBERED:
                return self._numbered()
            case Make.D10:
                return self._ten_sided()
            case Make.D4:
                return self._four_sided(solid)
            case _:
                return self._many_sided(make.shape, len(solid.sides))

    def _pipped(self, cut: Solid) -> Iterator[Printed]:
        pips = _pips(cut)
        inks = {face: pips.ink(face, self.cell) for face in range(1, 7)}
        if chance(0.06):
            inks |= {face: self._with_a_serial(inks[face]) for face in (6, random.choice([1, 2, 4]))}
        printed: dict[int, int] = {}
        if chance(0.3):
            for face in random.choice([[1], [6], [1, 6], [1, 6], [1, 2, 3, 4, 5, 6]]):
                printed[face] = _NO_SYMBOL if chance(0.25) else random.randrange(len(self.symbols))
                inks[face] = self._symbol(printed[face], uniform(0.6, 0.95) * min(1, cut.ball / 1.55))
        if chance(0.16):
            inset = self._inset()
            inks = {face: np.maximum(ink, inset) for face, ink in inks.items()}
        while True:
            # A lone pip is the hardest face to tell from what is no die, and a six the easiest to miscount.
            top = random.choice(list(printed) if printed and chance(0.6) else [*inks, 1, 6])
            yield Printed(SYMBOL if top in printed else top, _on_a_cube(inks, top), printed.get(top, _NO_SYMBOL))

    def _numbered(self) -> Iterator[Printed]:
        ornate = chance(0.17)
        height = uniform(0.6, 0.95) if ornate else uniform(0.75, 1.35)
        numerals = self._numerals(height, random.choice(["dot", "bar", "", ""]))
        inks = [numerals.ink(str(face), self.cell) for face in range(1, 7)]
        if ornate:
            inks = self._ornate(inks, 4, height)
        elif chance(0.15):
            inks = [np.maximum(ink, self._outline(4, 1.13, self.cell // 25)) for ink in inks]
        while True:
            top = randint(1, 6)
            yield Printed(NUMERAL + top - 1, _on_a_cube(dict(enumerate(inks, 1)), top))

    def _ten_sided(self) -> Iterator[Printed]:
        tens = chance(0.36)
        ten = "10" if chance(0.1) else "0"
        numerals = self._numerals(uniform(0.5, 0.75) if tens else uniform(0.68, 1.05), random.choice(["dot", "bar"]))
        numerals = replace(numerals, sideways=chance(0.5))
        texts = [f"{digit}0" for digit in range(10)] if tens else ["0", *"123456789"]
        inks = [numerals.ink(ten if text == "0" else text, self.cell) for text in texts]
        while True:
            order = random.sample(range(10), 10)
            shown = [inks[digit] for digit in order]
            if chance(0.04):
                logo = random.randrange(len(self.symbols))
                yield Printed(polyhedron("d10", LOGO), [self._symbol(logo, uniform(0.42, 0.58)), *shown[1:]], logo)
            elif (tens, order[0], ten) == (False, 0, "10"):  # the same picture as a percentile die's
                yield Printed(TENS + 1, shown)
            else:
                yield Printed((TENS if tens else ONES) + order[0], shown)

    def _four_sided(self, solid: Solid) -> Iterator[Printed]:
        """Each side bears three numerals: at its corners on most d4, and along its edges on older ones."""
        at_corners = chance(0.7)
        numerals = self._numerals(uniform(0.3, 0.44) if at_corners else uniform(0.26, 0.34), "")
        inks = [numerals.ink(str(face), self.cell) for face in range(1, 5)]
        rise = (uniform(0.36, 0.47) if at_corners else -uniform(0.25, 0.3)) * self.cell / 2
        while True:
            order = random.sample(range(4), 4)
            yield Printed(polyhedron("d4", order[0] + 1), on_a_d4([inks[each] for each in order], solid, rise))

    def _many_sided(self, shape: str, count: int) -> Iterator[Printed]:
        corners = 5 if count == 12 else 3
        ornate = chance(0.25 if count == 8 else 0.08)
        height = uniform(0.72, 1.15) if count == 12 else uniform(0.52, 0.86)
        if ornate:
            height *= 0.8
        mark = random.choice(["dot", "bar", "", ""] if count == 8 else ["dot", "dot", "bar"])
        numerals = self._numerals(height, mark, widest=uniform(1, 1.25) if count == 12 else uniform(0.68, 0.9))
        inks = [numerals.ink(str(face), self.cell) for face in range(1, count + 1)]
        logo = random.randrange(len(self.symbols))
        inks.append(self._symbol(logo, height * uniform(0.5, 0.65)))
        lowered = round(self.cell * uniform(-0.03, 0.03))
        inks = [np.roll(ink, lowered, 0) for ink in inks]
        if ornate:
            inks = self._ornate(inks, corners, height)
        while True:
            order = random.sample(range(count), count)
            if chance(0.12):
                order[0 if chance(0.7) else randint(1, count - 1)] = count
            shown = [inks[each] for each in order]
            if order[0] == count:
                yield Printed(polyhedron(shape, LOGO), shown, logo)
            else:
                yield Printed(polyhedron(shape, order[0] + 1), shown)

    def _numerals(self, height: float, mark: str, widest: float = 1.25) -> Numerals:
        weight = random.choice([0, 0, 0, 1, 1, 2])
        return Numerals(random.choice(self.fonts), height, uniform(0.8, 1.15), weight, mark, widest=widest)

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

    def _ornate(self, inks: list[Array], corners: int, height: float) -> list[Array]:
        """Carved dice: a frame, scrollwork around the numeral, and often the paint around it rather than in it."""
        full = 1.41 if corners == 4 else 1
        panel = self._outline(corners, full * uniform(0.72, 0.88), -1)
        frame = self._outline(corners, full * uniform(0.72, 0.88), randint(1, 2))
        scrolls = np.float32(np.abs(noise(self.cell, self.cell / uniform(7, 16))) < uniform(0.25, 0.7))
        clearing = cv2.GaussianBlur(self._outline(32, height * uniform(0.6, 0.85), -1), (0, 0), 1)
        ornament = np.maximum(frame * chance(0.7), scrolls * panel * (1 - clearing) * chance(0.85))
        raised = chance(0.55)
        carved = [np.maximum(ink, ornament) for ink in inks]
        return [panel * (1 - ink) for ink in carved] if raised else carved

    def _symbol(self, index: int, fill: float) -> Array:
        """With no index, one that is drawn out along the diagonal, as a bottle or a sword is: much like a three."""
        mask = self.symbols[index] if index != _NO_SYMBOL else _drawn_out(random.choice(self.symbols))
        if chance(0.45):  # a bold symbol can cover most of a side, and the body's colour must still be told
            mask = cv2.dilate(mask, np.ones((random.choice([2, 2, 3, 4]),) * 2, np.uint8))
        elif chance(0.15):
            mask = cv2.erode(mask, np.ones((2, 2), np.uint8))
        return symbol_ink(mask, self.cell, fill)


def _drawn_out(mask: Array) -> Array:
    side = mask.shape[0]
    matrix = cv2.getRotationMatrix2D((0, 0), random.gauss(45, 10), 1)
    matrix[:, :2] = matrix[:, :2] * [uniform(0.25, 0.55), uniform(1.05, 1.3)]
    matrix[:, 2] = side / 2 - matrix[:, :2].sum(1) * side / 2
    return cv2.warpAffine(cv2.dilate(mask, np.ones((randint(1, 7),) * 2, np.uint8)), matrix, (side, side))


def _on_a_cube(inks: dict[int, Array], top: int) -> list[Array]:
    return [np.rot90(inks[face], random.randrange(4)) for face in sides(top, random.randrange(4))]


def _pips(cut: Solid) -> Pips:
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
        upright_two=chance(0.08),
    )
