"""The finder's examples: pieces of tables, with dice or without."""

import random
from dataclasses import dataclass
from random import randint, uniform

import cv2
import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.training.chance import chance, log_uniform
from adrenatray.vision.training.scenes import Throw
from adrenatray.vision.training.spoil import cropped_close, degrade, expose, stretched, vary
from adrenatray.vision.training.supplies import STACK_TILT, Supplies, anywhere

TILE_PX = 144


@dataclass
class Tile:
    picture: Array
    dice: Array  # rows of x, y, size
    exact: bool  # real photos' boxes are too rough to learn sizes from

    def varied(self) -> "Tile":
        """Turned over, and in other colours."""
        picture = self.picture[..., np.random.permutation(3)]
        dice = self.dice.copy()
        for axis in (0, 1):
            if chance(0.5):
                picture = np.flip(picture, 1 - axis)
                dice[:, axis] = len(picture) - dice[:, axis]
        if chance(0.5):
            picture = picture.transpose(1, 0, 2)
            dice = dice[:, [1, 0, 2]]
        return Tile(picture, dice, self.exact)


def tile(supplies: Supplies, side: int = TILE_PX) -> Tile:
    return random.choices([_real, _with_a_cup, _rendered], [0.22, 0.12, 0.66])[0](supplies, side)


def _rendered(supplies: Supplies, side: int) -> Tile:
    size = log_uniform(15, 50)
    if chance(0.1):
        return Tile(degrade(expose(supplies.backdrops.table(side, size), size)[0], size), np.zeros((0, 3)), True)
    huge = chance(0.12)
    matching = supplies.huge_dice.dice(0.04) if huge else supplies.dice.dice(0.25)
    picture = supplies.table_for(matching[0], side, size)
    throw = Throw(matching[0], anywhere(side), log_uniform(75, 300) if huge else size)
    most = 2 if huge else int(min(14, (side / size) ** 2 / 2))
    packed = random.choice([0.3, 0.5, 1])
    for _ in range(0 if chance(0.1) else randint(0, most)):
        die = random.choice(matching) if huge or packed == 1 else supplies.companion(matching)
        if chance(packed):
            throw.add_beside(die, random.choice(throw.dice))
        else:
            throw.add(die, anywhere(side), throw.dice[0].edge * uniform(0.85, 1.15))
    if matching[0].tilt < STACK_TILT and chance(0.15):
        throw.stack(random.choice(matching))
    throw.draw(picture)
    if len(throw.dice) == 1 and not huge and chance(0.5):
        picture = cropped_close(picture, throw.dice[0].at, size)
    picture, stretch = stretched(picture, 0.15)
    middle = np.array([side / 2, side / 2, 0])
    return Tile(degrade(expose(picture, size)[0], size), (_rows(throw) - middle) * [*stretch, 1] + middle, exact=True)


def _with_a_cup(supplies: Supplies, side: int) -> Tile:
    size = log_uniform(7, 16) if chance(0.25) else log_uniform(16, 48)  # the cup, or else its dice, are to scale
    picture = supplies.backdrops.table(side, size)
    matching = supplies.dice.dice(0.25)
    throw = Throw(matching[0], anywhere(side / 2) + complex(side, side) / 4, size)
    radius = supplies.put_in_a_cup(picture, throw.dice[0].at, size)
    for _ in range(randint(0, int((radius / size) ** 2))):
        throw.add_beside(random.choice(matching), throw.dice[0])
    throw.draw(picture)
    return Tile(degrade(expose(picture, size)[0], max(size, 16)), _rows(throw), exact=True)


def _real(supplies: Supplies, side: int) -> Tile:
    photo, (x, y, size, _) = supplies.real_d6()
    if chance(0.1):
        photo = random.choice(supplies.d20s)
        x, y, size, _ = photo.dice[0]
    wanted = log_uniform(80, 220) if chance(0.12) else log_uniform(17, 46)
    if wanted < size / 2:  # warpAffine alone would alias
        photo = photo.halved
        x, y, size = x / 2, y / 2, size / 2
    scale = wanted / size
    height, width = photo.picture.shape[:2]
    reach = side / 2 / scale
    x, y = (x + uniform(-reach, reach), y + uniform(-reach, reach))
    if chance(0.2):
        x, y = uniform(0, width), uniform(0, height)
    matrix = cv2.getRotationMatrix2D((x, y), uniform(0, 360), scale)
    matrix[:, 2] += np.array([side / 2 - x, side / 2 - y])
    blank = cv2.mean(photo.picture[::16, ::16])  # a mirrored border would hold unlabelled dice
    picture = cv2.warpAffine(photo.picture, matrix, (side, side), borderValue=blank)
    centres = photo.dice[:, :2] @ matrix[:, :2].T + matrix[:, 2]
    return Tile(vary(picture, wanted), np.column_stack([centres, photo.dice[:, 2] * scale]), exact=False)


def _rows(throw: Throw) -> Array:
    return np.array([(placed.at.real, placed.at.imag, placed.size) for placed in throw.dice])
