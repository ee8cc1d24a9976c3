"""An endless supply of painted dice of every make."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import uniform

import cv2
import numpy as np
from PIL import ImageFont

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.render.faces import Numerals, Pips, atlas, sides, symbol_ink
from adrenatray.vision.render.paint import Light, Material, Sprite, paint
from adrenatray.vision.render.shape import D6, D10, Pose, pose, rotation
from adrenatray.vision.stills.kinds import NUMERAL, ONES, SYMBOL, TENS
from adrenatray.vision.training.chance import any_colour, chance, hsv, log_uniform, luma, noise

_YAWS = 6
_Printed = tuple[int, int, list[Array]]  # the kind on top, its symbol's number, and every side's ink


@dataclass(frozen=True)
class Painted:
    sprite: Sprite
    kind: int  # as in vision.kinds
    symbol: int
    body: Bgr
    yaw: float
    tilt: float
    glared: bool


class Workshop:
    """Hands out matching dice under one light and one camera, and keeps replacing them with new ones."""

    def __init__(
        self,
        symbols: list[Array],
        fonts: list[ImageFont.FreeTypeFont],
        mix: tuple[float, float, float],
        edge: int,
        views: int,
        stock: int,
    ) -> None:
        """`mix` is the shares of pipped d6, numeral d6 and d10."""
        self._symbols = symbols
        self._fonts = fonts
        self._mix = mix
        self._edge = edge
        self._size = stock
        self._cubes = [_view(_cube(), edge) for _ in range(round(views * (1 - mix[2])))]
        self._tens = [_view(D10(uniform(0.02, 0.09), uniform(1.3, 1.6)), edge) for _ in range(round(views * mix[2]))]
        self._stock: list[list[Painted]] = []

    def dice(self, renew: float) -> list[Painted]:
        if self._stock and not chance(renew):
            return random.choice(self._stock)
        made = self._make()
        if len(self._stock) < self._size:
            self._stock.append(made)
        else:
            self._stock[random.randrange(self._size)] = made
        return made

    def _make(self) -> list[Painted]:
        print_sides = random.choices([self._pipped, self._numbered, self._ten_sided], self._mix)[0]
        solid, poses = random.choice(self._tens if print_sides == self._ten_sided else self._cubes)
        material = _material()
        light = _light()
        depth = uniform(0, 1.9) * chance(0.85)
        red_ace = chance(0.25)
        marbled = chance(0.3 if print_sides == self._pipped else 0.5)
        made = []
        for (yaw, posed), (kind, symbol, inks) in zip(random.sample(poses, 3), print_sides(solid), strict=False):
            red = red_ace and kind in (1, 4) and luma(material.body) > 0.6
            own = replace(material, ink=hsv(uniform(-0.03, 0.02), 0.85, uniform(0.5, 0.95))) if red else material
            sprite = paint(posed, atlas(inks, depth), own, light, _marbling(self._edge) if marbled else None)
            if glared := chance(0.025):
                _glare(sprite, posed)
            made.append(Painted(sprite, kind, symbol, material.body, yaw, posed.tilt, glared))
        return made

    def _pipped(self, cut: D6 | D10) -> Iterator[_Printed]:
        pips = _pips(cut)
        inks = {face: pips.ink(face, self._edge) for face in range(1, 7)}
        printed: dict[int, int] = {}
        if chance(0.33):
            for face in random.choice([[1], [6], [1, 6], [1, 6], [1, 2, 3, 4, 5, 6]]):
                printed[face] = -1 if chance(0.25) else random.randrange(len(self._symbols))
                inks[face] = self._symbol(printed[face], cut)
        while True:
            # A lone pip is the hardest face to tell from what is no die, and a six the easiest to miscount.
            top = random.choice(list(printed) if printed and chance(0.6) else [*inks, 1, 6])
            yield SYMBOL if top in printed else top, printed.get(top, -1), _on_a_cube(inks, top)

    def _numbered(self, _: D6 | D10) -> Iterator[_Printed]:
        numerals = self._numerals(uniform(0.75, 1.35), random.choice(["dot", "bar", "", ""]))
        inks = {face: numerals.ink(str(face), self._edge) for face in range(1, 7)}
        if chance(0.2):
            inks = {face: np.maximum(ink, self._frame()) for face, ink in inks.items()}
        while True:
            top = random.randint(1, 6)
            yield NUMERAL + top - 1, -1, _on_a_cube(inks, top)

    def _ten_sided(self, _: D6 | D10) -> Iterator[_Printed]:
        tens = chance(0.36)
        ten = "10" if chance(0.1) else "0"
        numerals = self._numerals(uniform(0.5, 0.75) if tens else uniform(0.68, 1.05), random.choice(["dot", "bar"]))
        texts = [f"{digit}0" for digit in range(10)] if tens else ["0", *"123456789"]
        inks = [numerals.ink(ten if text == "0" else text, self._edge) for text in texts]
        while True:
            order = random.sample(range(10), 10)
            # A printed 10 is the same picture on either die.
            kind = TENS + 1 if (tens, order[0], ten) == (False, 0, "10") else (TENS if tens else ONES) + order[0]
            yield kind, -1, [inks[digit] for digit in order]

    def _numerals(self, height: float, mark: str) -> Numerals:
        weight = random.choice([0, 0, 0, 1, 1, 2])
        return Numerals(random.choice(self._fonts), height, uniform(0.85, 1.15), weight, mark, chance(0.5))

    def _frame(self) -> Array:
        inset = round(self._edge * 0.1)
        far = self._edge - 1 - inset
        return cv2.rectangle(np.zeros((self._edge,) * 2, np.float32), (inset, inset), (far, far), 1, self._edge // 25)

    def _symbol(self, index: int, cut: D6 | D10) -> Array:
        """With no index, one that is drawn out along the diagonal, as a bottle or a sword is: much like a three."""
        mask = self._symbols[index] if index >= 0 else _drawn_out(random.choice(self._symbols))
        if chance(0.45):  # a bold symbol can cover most of a side, and the body's colour must still be told
            mask = cv2.dilate(mask, np.ones((random.choice([2, 2, 3, 4]),) * 2, np.uint8))
        elif chance(0.15):
            mask = cv2.erode(mask, np.ones((2, 2), np.uint8))
        return symbol_ink(mask, self._edge, uniform(0.6, 0.95) * min(1, cut.ball / 1.55))


def _drawn_out(mask: Array) -> Array:
    side = mask.shape[0]
    matrix = cv2.getRotationMatrix2D((0, 0), random.gauss(45, 10), 1)
    matrix[:, :2] = matrix[:, :2] * [uniform(0.25, 0.55), uniform(1.05, 1.3)]
    matrix[:, 2] = side / 2 - matrix[:, :2].sum(1) * side / 2
    return cv2.warpAffine(cv2.dilate(mask, np.ones((random.randint(1, 7),) * 2, np.uint8)), matrix, (side, side))


def _on_a_cube(inks: dict[int, Array], top: int) -> list[Array]:
    return [np.rot90(inks[face], random.randrange(4)) for face in sides(top, random.randrange(4))]


def _cube() -> D6:
    return D6(uniform(0.04, 0.4), uniform(1.36, 1.62) if chance(0.6) else 2)


def _view(solid: D6 | D10, edge: int) -> tuple[D6 | D10, list[tuple[float, Pose]]]:
    cube = isinstance(solid, D6)
    steep = uniform(42, 63) if cube else uniform(30, 50)
    tilt = math.radians(random.choices([uniform(0, 15), uniform(15, 42 if cube else 30), steep], [30, 42, 28])[0])
    distance = log_uniform(9, 60)
    yaws = [(index + random.random()) * (math.pi / 2 if cube else math.tau) / _YAWS for index in range(_YAWS)]
    return solid, [(yaw, pose(solid, rotation(yaw), tilt, edge, distance)) for yaw in yaws]


def _pips(cut: D6 | D10) -> Pips:
    radius = uniform(0.105, 0.235)
    flat = math.sqrt(cut.ball**2 - 1)
    spread = max(min(uniform(0.3, 0.62), (flat - radius) / 1.38, 1.02 - cut.rounding * 0.6 - radius), radius * 1.58)
    return Pips(
        radius,
        spread,
        ace=uniform(1.2, 0.56 / radius) if chance(0.42) else 1,
        six_width=uniform(max(0.6, radius * 1.1 / spread), 1) if chance(0.45) else 1,
        ring=uniform(0.35, 0.6) if chance(0.03) else 0,
        upright_two=chance(0.08),
    )


def _material() -> Material:
    make = random.choices(["white", "black", "colour", "clear", "other"], [0.3, 0.19, 0.27, 0.15, 0.09])[0]
    hue = random.choice([0, 0, 0.13, 0.33, 0.6, random.random(), random.random()]) + uniform(-0.03, 0.03)
    body = {
        "white": hsv(uniform(0.08, 0.16), uniform(0, 0.55) ** 2, uniform(0.85, 1)),
        "black": hsv(hue, uniform(0, 0.3), uniform(0.03, 0.2)),
        "colour": hsv(hue, uniform(0.5, 1), uniform(0.35, 1)),
        "clear": hsv(hue, uniform(0.6, 1), uniform(0.3, 0.95)),
        "other": any_colour(),
    }[make]
    while True:
        white = hsv(0.12, uniform(0, 0.15), uniform(0.8, 1))
        black = hsv(hue, 0.2, uniform(0, 0.2))
        gold = hsv(0.12, uniform(0.4, 0.8), uniform(0.6, 0.95))
        bright = hsv(random.random(), 0.9, uniform(0.4, 1))
        ink = random.choices([white, black, gold, bright], [5, 1 if make == "clear" else 5, 1.2, 1.5])[0]
        if abs(luma(ink) - luma(body)) + 0.3 * max(abs(a - b) for a, b in zip(ink, body, strict=True)) > 0.33:
            break
    mix = uniform(0.15, 0.6)
    other = random.choice([white, black, any_colour()])
    return Material(
        body,
        ink,
        gloss=uniform(0, 1.3),
        polish=log_uniform(10, 150),
        metal_ink=uniform(0.2, 0.9) if ink is gold or chance(0.1) else 0,
        clear=uniform(0.25, 0.9) if make == "clear" else 0,
        ghost=uniform(0.05, 0.75) if make == "clear" else 0,
        swirl=(*(own + (to - own) * mix for own, to in zip(body, other, strict=True)),),  # type: ignore[arg-type]
    )


def _light() -> Light:
    return Light(
        bearing=uniform(0, math.tau),
        height=uniform(0.55, 1.5),
        key=uniform(0.05, 0.7),
        softness=log_uniform(0.4, 3),
        shadow=uniform(0.05, 0.75),
        sheen=uniform(0, 0.6) ** 2 * chance(0.6),
        side_light=uniform(0.35, 1.05) if chance(0.8) else uniform(0.05, 0.35),
    )


def _marbling(edge: int) -> Array:
    if chance(0.2):  # a scuff or two
        return np.clip(noise(edge * 2, edge / uniform(6, 14)) * 2 - 3, 0, 1.3)
    if chance(0.25):
        return np.clip(noise(edge * 2, edge / 30) - 0.3, 0, 1.3)
    return np.clip(0.4 + 0.6 * noise(edge * 2, edge / uniform(2.5, 9), uniform(1, 4)), 0, 1.2)


def _glare(sprite: Sprite, posed: Pose) -> None:
    spot = posed.near - np.array([uniform(0.3, 0.7), uniform(0.3, 0.7)], np.float32)
    burn = np.clip((uniform(0.4, 0.7) - np.linalg.norm(spot, axis=2)) * 7, 0, 1) * posed.alpha
    sprite.colour[:] += burn[..., None] * 1.4
