"""The real watcher, looking at the simulated camera in simulated time."""

from collections import Counter
from functools import cache

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop, SimulatedCamera
from adrenatray.vision.stills.palette import colour_name
from adrenatray.vision.watcher import Watcher


def white(*faces, **more):
    return [Prop("white", face, icons=True, **more) for face in faces]


def black(*faces, **more):
    return [Prop("black", face, icons=True, **more) for face in faces]


def still_of(props, seed=1, **size):
    camera = SimulatedCamera(seed, **size)
    camera.throw(props)
    return camera.frame(camera.free_at)


def taught_set(colours=("white", "black")):
    dice_set = DiceSet()
    for colour in colours:
        for face in (1, 6):
            for crop in _crops_of(colour, face):
                dice_set.teach(crop, face, "d6", symbol=True)
    return dice_set


@cache
def _crops_of(colour, face):
    return [die.crop for die in Reader(DiceSet()).read(still_of([Prop(colour, face, icons=True)], face)).dice]


def shown(dice):
    return Counter((die.colour if isinstance(die, Prop) else colour_name(die.body), die.face) for die in dice)


class Stage:
    def __init__(self, seed=1, fps=15, dice_set=None, **size):
        self.camera, self.fps, self.now = SimulatedCamera(seed, **size), fps, 0.0
        self.watcher = Watcher(Reader(dice_set or taught_set()))
        self.watch()

    def watch(self, more=0.45):
        """Play out what is queued, and return the throws reported."""
        reported, until = [], max(self.camera.free_at, self.now) + more
        while self.now < until:
            self.now += 1 / self.fps
            if settled := self.watcher.see(self.camera.frame(self.now), self.now):
                reported.append(settled)
        return reported

    def throw(self, props, **how):
        self.camera.throw(props, **how)
        return self.watch()
