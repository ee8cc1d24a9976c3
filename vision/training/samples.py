"""One training example at a time, for each of the networks."""

import cmath
import math
import random
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import randint, uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import CROP_PX, CROP_SPAN, Array, cut
from adrenatray.vision.stills.kinds import NUMERAL_ZOOM, POLYHEDRA, POLYHEDRON_ZOOM
from adrenatray.vision.training import photos
from adrenatray.vision.training.backdrops import Backdrops
from adrenatray.vision.training.chance import any_colour, chance, log_uniform, seed
from adrenatray.vision.training.cups import draw_cup
from adrenatray.vision.training.dice import Painted, Workshop
from adrenatray.vision.training.floors import busy_floors
from adrenatray.vision.training.printing import Make, Press
from adrenatray.vision.training.scenes import Throw
from adrenatray.vision.training.spoil import degrade, expose
from adrenatray.vision.training.symbols import numeral_fonts, symbols

SYMBOLS = 500
TILE_PX = 160
_MIX = {  # the shares of pipped d6, numeral d6, d10, d4, d8, d12 and d20
    "finder": (0.55, 0.09, 0.09, 0.05, 0.08, 0.05, 0.09),
    "faces": (0.81, 0.02, 0.04, 0.02, 0.05, 0.03, 0.03),
    "numerals": (0.05, 0.27, 0.35, 0.05, 0.12, 0.07, 0.09),
    "polyhedra": (0, 0, 0.01, 0.11, 0.22, 0.2, 0.46),
}
_CROPS = {  # the shares of rendered dice, real d6, real d20, drawn things that are no die, and the finder's mistakes
    "faces": (0.6, 0.14, 0.005, 0.14, 0.115),
    "numerals": (0.82, 0.02, 0.01, 0.08, 0.07),
    "polyhedra": (0.95, 0, 0.05, 0, 0),
}
_ZOOM = {"numerals": NUMERAL_ZOOM, "polyhedra": POLYHEDRON_ZOOM}
_DIE_PX = CROP_PX / CROP_SPAN
_MIDDLE = complex(CROP_PX, CROP_PX) / 2
_STACK_TILT = 0.42  # from any lower, a die on another looks like a die in front of another


@dataclass(frozen=True)
class Sources:
    photos: Path
    d20s: Path
    fonts: Path
    scenery: list[Path]  # folders of real photos of anything but dice


@dataclass
class Crop:
    """NaN marks what is not known about a crop."""

    picture: Array
    kind: int  # 0 for no die, -1 for not known
    symbol: int = -1
    facts: Array = field(default_factory=lambda: np.full(9, np.nan, np.float32))  # laid out as nets.FaceNet's


@dataclass
class Tile:
    picture: Array
    dice: Array  # rows of x, y, size
    exact: bool  # real photos' boxes are too rough to learn sizes from


class Samples:
    def __init__(self, network: str, sources: Sources, run_seed: int) -> None:
        self._network = network
        self._numerals = network in _ZOOM
        self._die_px = _DIE_PX * _ZOOM.get(network, 1)
        seed(0)  # a symbol's number must mean the same in every run
        masks = symbols(sources.fonts, SYMBOLS)
        seed(run_seed)
        labelled = photos.labelled(sources.photos)
        self._d20s = photos.lone_d20s(sources.d20s)
        types = numeral_fonts(sources.fonts)
        self._backdrops = Backdrops(photos.without_dice(labelled, sources.scenery), busy_floors(types, masks), masks)
        mix = {make: share for make, share in zip(Make, _MIX[network], strict=True) if share}
        self._small = Workshop(
            Press(masks, types, 52 if self._numerals else 44), mix, 220 if network == "polyhedra" else 300, 500
        )
        self._large = Workshop(Press(masks, types, 112), mix, 12, 40)
        self._sources: dict[str, list[photos.Photo]] = defaultdict(list)
        for photo in labelled:
            self._sources[photo.source].append(photo)
        self._weights = [math.sqrt(sum(len(photo.dice) for photo in each)) for each in self._sources.values()]
        self.phantoms: list[Array] = []  # crops of things that the finder took for dice

    def crop(self) -> Crop:
        makers = [self._rendered_die, self._real_die, self._real_d20, self._no_die, self._phantom]
        return random.choices(makers, _CROPS[self._network])[0]()

    def tile(self, side: int = TILE_PX) -> Tile:
        if chance(0.22):
            return self._real_tile(side)
        if chance(0.17):
            return self._tile_with_a_cup(side)
        size = log_uniform(15, 52)
        picture = self._backdrops.table(side, size)
        dice: list[tuple[float, float, float]] = []
        if not chance(0.12):
            huge = chance(0.13)
            matching = self._large.dice(0.05) if huge else self._small.dice(0.4)
            picture = _camouflaged(picture, matching[0])
            throw = Throw(matching[0], _anywhere(side), log_uniform(75, 330) if huge else size)
            most = 2 if huge else int(min(14, (side / size) ** 2 / 2))
            for _ in range(0 if chance(0.1) else randint(0, most)):
                die = random.choice(matching) if huge else self._companion(matching)
                if chance(0.45):
                    throw.add_beside(die, random.choice(throw.dice))
                else:
                    throw.add(die, _anywhere(side), throw.dice[0].edge * uniform(0.85, 1.15))
            if matching[0].tilt < _STACK_TILT and chance(0.15):
                throw.stack(random.choice(matching))
            throw.draw(picture)
            dice = [(placed.at.real, placed.at.imag, placed.size) for placed in throw.dice]
            if len(dice) == 1 and not huge and chance(0.5):
                picture = _cropped_close(picture, throw.dice[0].at, size)
        picture, stretch = _stretched(picture)
        placed_at = (np.array(dice).reshape(-1, 3) - [side / 2, side / 2, 0]) * [*stretch, 1] + [side / 2, side / 2, 0]
        return Tile(degrade(expose(picture, size)[0], size), placed_at, exact=True)

    def _tile_with_a_cup(self, side: int) -> Tile:
        size = log_uniform(7, 16) if chance(0.25) else log_uniform(16, 48)  # the cup, or else its dice, are to scale
        picture = self._backdrops.table(side, size)
        matching = self._small.dice(0.4)
        throw = Throw(matching[0], _anywhere(side // 2) + complex(side, side) / 4, size)
        if self._put_in_a_cup(picture, throw.dice[0].at, size) > size * 1.5 and chance(0.5):
            throw.add_beside(random.choice(matching), throw.dice[0])
        throw.draw(picture)
        dice = np.array([(placed.at.real, placed.at.imag, placed.size) for placed in throw.dice])
        return Tile(degrade(expose(picture, size)[0], max(size, 16)), dice, exact=True)

    def _put_in_a_cup(self, table: Array, die_at: complex, size: float) -> float:
        """Returns the cup's radius."""
        radius = size * log_uniform(0.75, 2.2)
        middle = die_at + cmath.rect(uniform(0, radius - size * 0.55), uniform(0, math.tau))
        draw_cup(table, self._backdrops.floor(table.shape[0], size), middle, radius)
        return radius

    def _companion(self, matching: list[Painted]) -> Painted:
        """Another die of the set, or one of another make seen from about the same angle."""
        others = (self._small.dice(0)[0] for _ in range(8 * chance(0.45)))
        return next((die for die in others if abs(die.tilt - matching[0].tilt) < 0.15), random.choice(matching))

    def _rendered_die(self) -> Crop:
        matching = self._small.dice(0.22 if self._numerals else 0.16)
        die = random.choice(matching)
        size = self._die_px * math.exp(np.clip(random.gauss(0, 0.08 if self._numerals else 0.11), -0.3, 0.3))
        centred = self._network == "polyhedra"  # by the numeral network, which has also looked for a stack
        off = complex(*np.clip(np.random.randn(2) * (0.035 if centred else 0.06), -0.17, 0.17)) * size
        stacked = die.tilt < _STACK_TILT and not centred and chance(0.12 if self._numerals else 0.22)
        as_one = random.random() * stacked  # how far the finder took the pair for one larger die
        size /= 1 + 0.22 * as_one
        picture = _camouflaged(self._backdrops.table(CROP_PX, size), die)
        if not centred and chance(0.07):
            self._put_in_a_cup(picture, _MIDDLE + off, size)
        throw = Throw(die, _MIDDLE + off, size)
        if stacked:
            lower = throw.stack(random.choice(matching) if chance(0.6) else self._companion(matching))
            throw.move((throw.dice[0].at - lower.at) * 0.4 * as_one)
            off = throw.dice[0].at - _MIDDLE
        for _ in range(random.choice([0, 0, 0, 1, 1, 2, 4]) * (not stacked or chance(0.3))):
            throw.add_beside(self._companion(matching), throw.dice[0])
        throw.draw(picture)
        if not stacked and chance(0.05):
            picture = _cropped_close(picture, throw.dice[0].at, size)
        exposed, coloured = expose(_stretched(picture)[0], size)
        off /= self._die_px
        lean = -1j * cmath.exp(-1j * math.radians(throw.roll)) * math.sin(die.tilt)
        body = die.body if coloured and not die.glared else (math.nan,) * 3
        facts = [off.real, off.imag, math.log(size / self._die_px), lean.real, lean.imag, *body]
        fine = size
        if self._numerals:  # they need more pixels than pips
            fine *= 0.4 if die.kind >= POLYHEDRA else 0.62
        crop = Crop(degrade(exposed, fine), die.kind, die.symbol, np.array([*facts, stacked or die.glared], np.float32))
        if die.glared:
            crop.kind = crop.symbol = -1
        return crop

    def _real_photo(self) -> tuple[photos.Photo, Array]:
        source = random.choices(list(self._sources.values()), self._weights)[0]
        photo = random.choices(source, [math.sqrt(len(photo.dice)) for photo in source])[0]
        return photo, photo.dice[random.randrange(len(photo.dice))]

    def _real_die(self) -> Crop:
        photo, (x, y, size, face) = self._real_photo()
        x, y = np.array([x, y]) + np.random.randn(2) * 0.04 * size
        picture = cut(photo.picture, x, y, size * uniform(0.87, 1.15) * _DIE_PX / self._die_px, _real_roll(photo))
        crop = Crop(_vary(picture[:, ::-1] if chance(0.5) else picture, _DIE_PX), int(face))
        crop.facts[-1] = 0
        return crop

    def _real_d20(self) -> Crop:
        photo = random.choice(self._d20s)
        x, y, size, kind = photo.dice[0]
        x, y = np.array([x, y]) + np.random.randn(2) * 0.03 * size
        picture = cut(photo.picture, x, y, size * uniform(0.9, 1.1) * _DIE_PX / self._die_px, uniform(0, 360))
        crop = Crop(_vary(picture, self._die_px * 0.42), int(kind))
        crop.facts[-1] = 0
        return crop

    def _no_die(self) -> Crop:
        if chance(0.15):  # between real dice, or on part of one
            photo, (x, y, size, _) = self._real_photo()
            part = chance(0.5)
            at = complex(x, y) + cmath.rect(size * (uniform(0, 0.5) if part else uniform(0.6, 1.2)), uniform(0, 7))
            if part or np.abs(photo.dice[:, 0] + 1j * photo.dice[:, 1] - at).min() > size * 0.55:
                picture = cut(photo.picture, at.real, at.imag, size * (uniform(0.2, 0.42) if part else 1))
                return Crop(_vary(picture, _DIE_PX), 0)
        picture = self._backdrops.table(CROP_PX, _DIE_PX)
        cases = {"clutter": 0.26, "part": 0.15, "beside": 0.2, "several": 0.1, "tray": 0.08, "cup": 0.14, "bare": 0.07}
        case = random.choices(list(cases), list(cases.values()))[0]
        if case == "tray":
            picture = self._whole_tray(picture)
        elif case == "cup":
            self._whole_cup(picture)
        elif case == "clutter":
            drawn = cv2.convertScaleAbs(picture, alpha=255)
            self._backdrops.clutter(drawn, uniform(28, 36), uniform(28, 36), _DIE_PX * uniform(0.8, 1.2))
            picture = drawn.astype(np.float32) / 255
        elif case != "bare":
            matching = self._large.dice(0.02) if case == "part" else self._small.dice(0)
            size, away = {
                "part": (self._die_px * uniform(2.1, 4.5), uniform(0, 0.55)),
                "beside": (self._die_px * uniform(0.8, 1.5), uniform(0.42, 0.8)),
                "several": (_DIE_PX * uniform(0.3, 0.66), uniform(0.5, 1)),
            }[case]
            throw = Throw(matching[0], _MIDDLE + cmath.rect(size * away, uniform(0, math.tau)), size)
            for _ in range(0 if case == "part" else randint(case == "several", 4)):
                throw.add_beside(random.choice(matching), random.choice(throw.dice))
            if case == "beside":
                throw.dice = [placed for placed in throw.dice if abs(placed.at - _MIDDLE) > size * 0.4]
            throw.draw(picture)
        return Crop(degrade(expose(picture, _DIE_PX)[0], _DIE_PX * random.choice([1, 1, 1.7])), 0)

    def _whole_tray(self, table: Array) -> Array:
        """From far enough, a tray is a square with spots on it."""
        drawn = cv2.convertScaleAbs(table, alpha=255)
        wide = uniform(38, 75)
        tall = uniform(36, 50)
        angle = random.gauss(0, 8) + 90 * randint(0, 1)
        for rim in (uniform(2, 7), uniform(0, 2), 0):
            corners = cv2.boxPoints(((32, 32), (wide + rim, tall + rim), angle))
            cv2.fillConvexPoly(drawn, corners.astype(np.int32), [255 * each for each in any_colour()], cv2.LINE_AA)
        picture = drawn.astype(np.float32) / 255
        matching = self._small.dice(0)
        size = uniform(2.5, 8)
        throw = Throw(matching[0], _anywhere(30) + complex(17, 17), size)
        for _ in range(randint(0, 5)):
            throw.add(random.choice(matching), _anywhere(30) + complex(17, 17), throw.dice[0].edge)
        throw.draw(picture)
        return picture

    def _whole_cup(self, table: Array) -> None:
        size = self._die_px * uniform(0.18, 0.58)
        radius = max(self._die_px * uniform(0.3, 0.6), size * 0.72)
        draw_cup(table, self._backdrops.floor(CROP_PX, size), _MIDDLE, radius)
        at = _MIDDLE + cmath.rect(uniform(0, radius - size * 0.55), uniform(0, math.tau))
        Throw(self._small.dice(0)[0], at, size).draw(table)

    def _phantom(self) -> Crop:
        return Crop(_vary(np.rot90(random.choice(self.phantoms), randint(0, 3)), _DIE_PX), 0)

    def _real_tile(self, side: int) -> Tile:
        photo, (x, y, size, _) = self._real_photo()
        if chance(0.08):
            photo = random.choice(self._d20s)
            x, y, size, _ = photo.dice[0]
        wanted = log_uniform(80, 220) if chance(0.12) else log_uniform(17, 46)
        if wanted < size / 2:  # warpAffine alone would alias
            photo = photo.halved
            x = x / 2
            y = y / 2
            size = size / 2
        scale = wanted / size
        height, width = photo.picture.shape[:2]
        reach = side / 2 / scale
        x, y = (x + uniform(-reach, reach), y + uniform(-reach, reach))
        if chance(0.25):
            x, y = uniform(0, width), uniform(0, height)
        # A blank border: a mirrored one would hold unlabelled dice.
        source = photo.picture
        matrix = cv2.getRotationMatrix2D((x, y), _real_roll(photo), scale)
        matrix[:, 2] += np.array([side / 2 - x, side / 2 - y])
        picture = cv2.warpAffine(source, matrix, (side, side), borderValue=cv2.mean(source[::16, ::16]))
        centres = photo.dice[:, :2] @ matrix[:, :2].T + matrix[:, 2]
        if chance(0.5):
            picture = picture[:, ::-1]
            centres[:, 0] = side - centres[:, 0]
        return Tile(_vary(picture, wanted), np.column_stack([centres, photo.dice[:, 2] * scale]), exact=False)


def _camouflaged(table: Array, die: Painted) -> Array:
    """Now and then white on white, or black on black."""
    if not chance(0.2):
        return table
    return np.asarray(
        (table - table.mean((0, 1))) * uniform(0, 0.4) + np.array(die.body, np.float32) * uniform(0.6, 1.15)
    )


def _cropped_close(picture: Array, at: complex, size: float) -> Array:
    """A photo that the die all but fills, as the reader pads it."""
    side = picture.shape[0]
    left, top = (int(np.clip(middle - size * uniform(0.58, 0.8), 0, side - 2)) for middle in (at.real, at.imag))
    right, bottom = (int(np.clip(middle + size * uniform(0.58, 0.8), 2, side)) for middle in (at.real, at.imag))
    kept = picture[top:bottom, left:right]
    return cv2.copyMakeBorder(kept, top, side - bottom, left, side - right, cv2.BORDER_REPLICATE)


def _stretched(picture: Array) -> tuple[Array, tuple[float, float]]:
    """Some cameras' pixels are not square."""
    if not chance(0.22):
        return picture, (1, 1)
    wide, tall = random.sample([1, uniform(1.05, 1.42)], 2)
    middle = picture.shape[0] / 2
    matrix = np.array([[wide, 0, middle * (1 - wide)], [0, tall, middle * (1 - tall)]])
    return cv2.warpAffine(picture, matrix, picture.shape[:2]), (wide, tall)


def _anywhere(side: int) -> complex:
    return complex(uniform(0, side), uniform(0, side))


def _real_roll(photo: photos.Photo) -> float:
    return uniform(0, 360) if photo.source == "byler-d6" else random.gauss(0, 14)  # the one source shot from above


def _vary(picture: Array, size: float) -> Array:
    if chance(0.5):
        picture = picture[..., np.random.permutation(3)]
    picture = np.ascontiguousarray(picture)
    if chance(0.75):
        picture = expose(picture.astype(np.float32) / 255, size)[0]
    return degrade(picture, size * 0.8) if chance(0.5) else picture
