"""What every kind of training example is made from: dice, tables and real photos."""

import cmath
import math
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import uniform

import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.training import photos
from adrenatray.vision.training.backdrops import Backdrops
from adrenatray.vision.training.chance import chance, log_uniform, seed
from adrenatray.vision.training.cups import draw_cup
from adrenatray.vision.training.dice import Painted, Workshop
from adrenatray.vision.training.floors import busy_floors
from adrenatray.vision.training.printing import Make, Press
from adrenatray.vision.training.symbols import numeral_fonts, symbols

SYMBOLS = 300
STACK_TILT = 0.42  # from any lower, a die on another looks like a die in front of another
_HUGE_PX = 112


@dataclass(frozen=True)
class Sources:
    photos: Path
    d20s: Path
    fonts: Path
    things: Path  # cut-outs of anything but dice
    scenery: list[Path]  # folders of real photos of anything but dice


class Supplies:
    def __init__(self, sources: Sources, mix: dict[Make, float], die_px: int, run_seed: int) -> None:
        seed(0)  # a symbol's number must mean the same in every run
        masks = symbols(sources.fonts, SYMBOLS)
        seed(run_seed)
        labelled = photos.labelled(sources.photos)
        types = numeral_fonts(sources.fonts)
        scenery = photos.without_dice(labelled, sources.scenery)
        self.d20s = photos.lone_d20s(sources.d20s)
        self.backdrops = Backdrops(scenery, busy_floors(types, masks), masks, photos.cut_outs(sources.things))
        self.dice = Workshop(Press(masks, types, die_px), mix, views=700, stock=500)
        self.huge_dice = Workshop(Press(masks, types, _HUGE_PX), mix, views=24, stock=40)
        self.d6s = labelled
        self._sources: dict[str, list[photos.Photo]] = defaultdict(list)
        for photo in labelled:
            self._sources[photo.source].append(photo)
        self._weights = [math.sqrt(sum(len(photo.dice) for photo in each)) for each in self._sources.values()]

    def real_d6(self) -> tuple[photos.Photo, Array]:
        """A photo, and one of its dice. Small sources get more than their share."""
        source = random.choices(list(self._sources.values()), self._weights)[0]
        photo = random.choices(source, [math.sqrt(len(photo.dice)) for photo in source])[0]
        return photo, photo.dice[random.randrange(len(photo.dice))]

    def table_for(self, die: Painted, side: int, size: float) -> Array:
        """Now and then white on white, or black on black."""
        table = self.backdrops.table(side, size)
        if not chance(0.2):
            return table
        grain = (table - table.mean((0, 1))) * uniform(0, 0.4)
        return np.asarray(grain + np.array(die.body, np.float32) * uniform(0.6, 1.15))

    def companion(self, matching: list[Painted]) -> Painted:
        """Another die of the set, or one of another make seen from about the same angle."""
        others = [self.dice.dice(0)[0] for _ in range(8)] if chance(0.45) else []
        return next((die for die in others if abs(die.tilt - matching[0].tilt) < 0.15), random.choice(matching))

    def put_in_a_cup(self, table: Array, die_at: complex, size: float) -> float:
        """Returns the cup's radius."""
        radius = size * log_uniform(0.75, 2.2)
        middle = die_at + cmath.rect(uniform(0, radius - size * 0.55), uniform(0, math.tau))
        draw_cup(table, self.backdrops.floor(table.shape[0], size), middle, radius)
        return radius


def anywhere(side: float) -> complex:
    return complex(uniform(0, side), uniform(0, side))
