"""Examples for the pose network and the second opinion: one spot, which may be a die."""

import cmath
import math
import random
from dataclasses import dataclass, field
from random import randint, uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import CROP_PX, Array, cut
from adrenatray.vision.solids import D6, D20, SOLIDS, tipped
from adrenatray.vision.stills import cells
from adrenatray.vision.stills.cells import DIE_PX
from adrenatray.vision.training.backdrops import draw_finger_over
from adrenatray.vision.training.chance import any_colour, chance
from adrenatray.vision.training.cups import draw_cup
from adrenatray.vision.training.scenes import Placed, Throw
from adrenatray.vision.training.spoil import cropped_close, degrade, expose, stretched, vary
from adrenatray.vision.training.supplies import STACK_TILT, Supplies, anywhere

_MIDDLE = complex(CROP_PX, CROP_PX) / 2
_SQUARELY = 0.12, 0.45  # the z of a side's normal: from too steep to count, to counting in full
_LOW_TILT = 0.15  # radians; from any higher, the top is simply the side that faces the lens


def _unknown(*shape: int) -> Array:
    return np.full(shape, np.nan, np.float32)


@dataclass
class Crop:
    """NaN marks what is not known. The layouts are those of vision.stills.cells."""

    picture: Array
    shape: int = cells.NO_DIE
    facts: Array = field(default_factory=lambda: _unknown(cells.FACTS))
    sides: Array = field(default_factory=lambda: _unknown(cells.CHANNELS, cells.GRID, cells.GRID))

    def varied(self) -> "Crop":
        """Turned by quarters, and in other colours."""
        quarters = randint(0, 3)
        channels = np.random.permutation(3) if chance(0.5) else np.arange(3)
        facts = self.facts.copy()
        facts[cells.BODY] = facts[cells.BODY][channels]
        _turn(facts[cells.SHIFT], quarters)
        sides = np.rot90(self.sides, -quarters, (1, 2)).copy()
        _turn(sides[cells.TO_MIDDLE], quarters)
        _turn(sides[cells.LEAN], quarters)
        for turns, part in cells.TURN.items():
            _turn(sides[part], quarters * turns)
        return Crop(np.rot90(self.picture, -quarters)[..., channels], self.shape, facts, sides)


def _turn(vectors: Array, quarters: int) -> None:
    turned = (vectors[0] + 1j * vectors[1]) * 1j**quarters
    vectors[0], vectors[1] = turned.real, turned.imag


def rendered_die(supplies: Supplies) -> Crop:
    matching = supplies.dice.dice(0.14)
    die = random.choice(matching)
    is_cube = die.cut.solid is D6
    size = DIE_PX * math.exp(np.clip(random.gauss(0, 0.11), -0.3, 0.3))
    at = _MIDDLE + complex(*np.clip(np.random.randn(2) * 0.055, -0.17, 0.17)) * size
    stacked = die.tilt < STACK_TILT and chance(0.16 if is_cube else 0.02)
    as_one = random.random() if stacked else 0  # how far the finder took the pair for one larger die
    size /= 1 + 0.22 * as_one
    picture = supplies.table_for(die, CROP_PX, size)
    if chance(0.05):
        supplies.put_in_a_cup(picture, at, size)
    throw = Throw(die, at, size)
    if stacked:
        lower = throw.stack(random.choice(matching) if chance(0.6) else supplies.companion(matching))
        throw.move((at - lower.at) * 0.4 * as_one)
    if not stacked or chance(0.3):
        for _ in range(random.choice([0, 0, 0, 0, 1, 1, 2, 5])):
            throw.add_beside(supplies.companion(matching), throw.dice[0])
    throw.draw(picture)
    placed = throw.dice[0]
    if not stacked and chance(0.06):
        picture = cropped_close(picture, placed.at, size)
    elif chance(0.04):
        draw_finger_over(picture, placed.at, size, uniform(0.3, 0.7))
    picture, stretch = stretched(picture, 0.1 if is_cube else 0)
    exposed, coloured = expose(picture, size)

    facts = _unknown(cells.FACTS)
    shift = (placed.at - _MIDDLE) / DIE_PX
    facts[cells.SHIFT] = shift.real * stretch[0], shift.imag * stretch[1]
    facts[cells.GROWTH] = math.log(size * math.sqrt(math.prod(stretch)) / DIE_PX)
    facts[cells.STACKED] = stacked
    if coloured and not die.glared:
        facts[cells.BODY] = die.body
    sides = _sides(placed, throw.rotation(placed), stretch)
    return Crop(degrade(exposed, size if is_cube else size * 0.7), 1 + SOLIDS.index(die.cut.solid), facts, sides)


def _sides(placed: Placed, rotation: Array, stretch: tuple[float, float]) -> Array:
    """For each cell, the side that a ray through it meets."""
    solid = placed.die.cut.solid
    lens = np.array([0, 0, placed.die.distance])
    in_view = np.flatnonzero(solid.sides[:, 0] @ rotation.T @ lens > 1)
    frames = rotation @ solid.frames[in_view]
    places = cells.PLACES.real / stretch[0] + 1j * cells.PLACES.imag / stretch[1]
    places = (places * DIE_PX + _MIDDLE - placed.at) / placed.reach
    rays = np.column_stack([places.real, places.imag, np.zeros(len(places))]) - lens
    normals = frames[..., 2]
    entries = (1 - normals @ lens) / np.minimum(rays @ normals.T, -1e-3)
    met = entries.argmax(1)
    frames = frames[met]
    middles = solid.middles(frames)
    from_middle = np.square(lens + rays * entries.max(1, keepdims=True) - middles).sum(1)
    squarely = np.interp(frames[:, 2, 2], _SQUARELY, [0, 1])

    sides = _unknown(cells.CHANNELS, len(places))
    sides[cells.WEIGHT] = np.exp(-from_middle / (2 * (solid.side_radius * 0.9) ** 2)) * squarely
    if solid.name != "d4" and placed.die.tilt > _LOW_TILT:
        sides[cells.ON_TOP] = in_view[met] == 0
    seen = middles[:, :2] / (1 - middles[:, 2:] / placed.die.distance)
    to_middle = (seen - np.column_stack([places.real, places.imag])) * placed.reach / DIE_PX * stretch
    sides[cells.TO_MIDDLE] = to_middle.T
    sides[cells.LEAN] = frames[:, :2, 2].T
    untipped = tipped(frames[:, 0, 2] + 1j * frames[:, 1, 2]).transpose(0, 2, 1) @ frames
    turn = (untipped[:, 0, 0] + 1j * untipped[:, 1, 0]) ** solid.turns
    sides[cells.TURN[solid.turns]] = turn.real, turn.imag
    return sides.reshape(-1, cells.GRID, cells.GRID)


def real_d6(supplies: Supplies) -> Crop:
    photo, die = supplies.real_d6()
    return _real(photo.picture, die, 1 + SOLIDS.index(D6), DIE_PX)


def real_d20(supplies: Supplies) -> Crop:
    photo = random.choice(supplies.d20s)
    return _real(photo.picture, photo.dice[0], 1 + SOLIDS.index(D20), DIE_PX * 0.6)


def _real(photo: Array, die: Array, shape: int, finest: float) -> Crop:
    x, y, size, _ = die
    x, y = np.array([x, y]) + np.random.randn(2) * 0.04 * size
    crop = Crop(vary(cut(photo, x, y, size * uniform(0.87, 1.15) / cells.ZOOM, uniform(0, 360)), finest), shape)
    crop.facts[cells.STACKED] = 0
    return crop


def beside_a_real_die(supplies: Supplies) -> Crop:
    """Between real dice, or on a part of one."""
    while True:
        photo, (x, y, size, _) = supplies.real_d6()
        if chance(0.12):
            photo = random.choice(supplies.d20s)
            x, y, size, _ = photo.dice[0]
        is_part = chance(0.5)
        at = complex(x, y) + cmath.rect(size * (uniform(0, 0.5) if is_part else uniform(0.6, 1.2)), uniform(0, 7))
        if is_part or np.abs(photo.dice[:, 0] + 1j * photo.dice[:, 1] - at).min() > size * 0.55:
            size *= uniform(0.2, 0.45) if is_part else 1
            return Crop(vary(cut(photo.picture, at.real, at.imag, size / cells.ZOOM, uniform(0, 360)), DIE_PX))


def drawn_no_die(supplies: Supplies) -> Crop:
    cases = {_clutter: 0.4, _part: 0.15, _beside: 0.15, _several: 0.09, _whole_tray: 0.06, _whole_cup: 0.1, _bare: 0.05}
    case = random.choices(list(cases), list(cases.values()))[0]
    picture = case(supplies, supplies.backdrops.table(CROP_PX, DIE_PX))
    return Crop(degrade(expose(picture, DIE_PX)[0], DIE_PX * random.choice([0.7, 1, 1.7])))


def _bare(_: Supplies, table: Array) -> Array:
    return table


def _clutter(supplies: Supplies, table: Array) -> Array:
    drawn = cv2.convertScaleAbs(table, alpha=255)
    supplies.backdrops.clutter(drawn, uniform(28, 36), uniform(28, 36), DIE_PX * uniform(0.8, 1.2))
    return drawn.astype(np.float32) / 255


def _part(supplies: Supplies, table: Array) -> Array:
    """One pip of a d6, or one side of a d20."""
    size = DIE_PX * uniform(1.9, 4.2)
    Throw(random.choice(supplies.huge_dice.dice(0.03)), _off_middle(size * uniform(0, 0.55)), size).draw(table)
    return table


def _beside(supplies: Supplies, table: Array) -> Array:
    size = DIE_PX * uniform(0.8, 1.5)
    throw = _huddle(supplies, size, size * uniform(0.42, 0.8), randint(0, 4))
    throw.dice = [placed for placed in throw.dice if abs(placed.at - _MIDDLE) > size * 0.4]
    throw.draw(table)
    return table


def _several(supplies: Supplies, table: Array) -> Array:
    size = DIE_PX * uniform(0.3, 0.62)
    _huddle(supplies, size, size * uniform(0.5, 1), randint(1, 4)).draw(table)
    return table


def _huddle(supplies: Supplies, size: float, away: float, more: int) -> Throw:
    matching = supplies.dice.dice(0)
    throw = Throw(matching[0], _off_middle(away), size)
    for _ in range(more):
        throw.add_beside(random.choice(matching), random.choice(throw.dice))
    return throw


def _whole_tray(supplies: Supplies, table: Array) -> Array:
    """From far enough, a tray is a square with spots on it."""
    drawn = cv2.convertScaleAbs(table, alpha=255)
    wide = uniform(40, 75)
    tall = uniform(38, 52)
    angle = random.gauss(0, 8) + 90 * randint(0, 1)
    for rim in (uniform(2, 7), uniform(0, 2), 0):
        corners = cv2.boxPoints(((32, 32), (wide + rim, tall + rim), angle))
        cv2.fillConvexPoly(drawn, corners.astype(np.int32), [255 * each for each in any_colour()], cv2.LINE_AA)
    picture = drawn.astype(np.float32) / 255
    matching = supplies.dice.dice(0)
    throw = Throw(matching[0], anywhere(30) + complex(17, 17), uniform(2.5, 8))
    for _ in range(randint(0, 5)):
        throw.add(random.choice(matching), anywhere(30) + complex(17, 17), throw.dice[0].edge)
    throw.draw(picture)
    return picture


def _whole_cup(supplies: Supplies, table: Array) -> Array:
    size = DIE_PX * uniform(0.18, 0.58)
    radius = max(DIE_PX * uniform(0.3, 0.6), size * 0.72)
    draw_cup(table, supplies.backdrops.floor(CROP_PX, size), _MIDDLE, radius)
    Throw(supplies.dice.dice(0)[0], _off_middle(uniform(0, radius - size * 0.55)), size).draw(table)
    return table


def _off_middle(by: float) -> complex:
    return _MIDDLE + cmath.rect(by, uniform(0, math.tau))
