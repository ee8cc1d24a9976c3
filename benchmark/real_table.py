"""A long, seeded evening at the simulated tray, with everything that people and cameras do to it."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from adrenatray.vision.render.film import DAYLIGHT, TUNGSTEN
from adrenatray.vision.simulated import Prop
from adrenatray.vision.watcher import SettledThrow
from tests.rigs.staging import Stage, black, shown, white

THROWS = 500
_FULL_TRAY = 8


@dataclass
class Tally:
    played: Counter[str] = field(default_factory=Counter)
    asked: Counter[str] = field(default_factory=Counter)
    silent: list[str] = field(default_factory=list)  # wrong, lost, doubled or invented, and not asked about


class Evening:
    """Each scene queues its actions, and returns the dice that it throws."""

    def __init__(self, seed: int, fps: int, **size: int) -> None:
        self.stage = Stage(seed, fps, **size)
        self.camera = self.stage.camera
        self.chance = random.Random(seed)
        self.tally = Tally()

    def play(self, throws: int) -> Tally:
        scenes = [self.calm, self.shadow, self.lamp, self.waiting_hand, self.hiding_arm, self.knock, self.freeze]
        scenes += [self.second_handful, self.rethrow]
        pauses = [self.sorting, self.placing, self.refocus, self.nudge, self.bump, self.resize]
        for number in range(throws):
            film = self.camera.film
            film.noise, film.flicker, film.hunting = self.chance.choice([(2, 0, 0), (5, 0.04, 0), (2, 0, 0.15)])
            if len(self.camera.lying) > _FULL_TRAY:
                self.camera.sweep()
            self._judge(number, self.chance.choice(scenes) if self.camera.lying else self.calm)
            if self.chance.random() < 0.5:
                self._judge(number, self.chance.choice(pauses))
        return self.tally

    def calm(self) -> list[Prop]:
        self.camera.sweep()
        return self.second_handful()

    def second_handful(self) -> list[Prop]:
        return self.camera.throw(self._handful())

    def shadow(self) -> list[Prop]:
        self.camera.lean_over(self.chance.uniform(0.8, 4), self.chance.random() < 0.5, self.chance.random() < 0.5)
        return self.calm()

    def lamp(self) -> list[Prop]:
        self.camera.film.lamp = TUNGSTEN if self.camera.film.lamp == DAYLIGHT else DAYLIGHT
        return self.calm()

    def waiting_hand(self) -> list[Prop]:
        self.camera.sweep()
        self.camera.wait_with_hand(1.5)
        thrown = self.second_handful()
        self.camera.free_at += 1.2
        return thrown

    def hiding_arm(self) -> list[Prop]:
        self.camera.sweep()
        self.camera.wait_with_hand(1.5)
        first, *rest = self._handful()
        thrown = self.camera.throw([replace(first, mishap="hidden"), *rest])
        self.camera.free_at += 1.2
        return thrown

    def knock(self) -> list[Prop]:
        victim = self.chance.choice(self.camera.lying)
        return self.camera.throw(self._handful(), knock=victim, tips=self.chance.random() < 0.5)

    def freeze(self) -> list[Prop]:
        thrown = self.calm()
        self.camera.freeze(self.chance.uniform(0.2, 1.2))
        return thrown

    def rethrow(self) -> list[Prop]:
        die = self.chance.choice(self.camera.lying)
        self.camera.pick_up([die])
        face = self.chance.choice([die.face, self.chance.randint(1, 6)])
        return self.camera.throw([replace(die, face=face, mishap="", at=self.chance.choice([0, die.at]))])

    def sorting(self) -> list[Prop]:
        self.camera.sort(self.camera.lying[:2], in_view=self.chance.random() < 0.5)
        return []

    def placing(self) -> list[Prop]:
        self.camera.put_down(self._handful()[0])
        return []

    def refocus(self) -> list[Prop]:
        self.camera.refocus()
        return []

    def nudge(self) -> list[Prop]:
        self.camera.nudge()
        return []

    def bump(self) -> list[Prop]:
        self.camera.bump()
        return []

    def resize(self) -> list[Prop]:
        self.camera.film.scale = 0.75 if self.camera.film.scale == 1 else 1
        return []

    def _handful(self) -> list[Prop]:
        whites = self.chance.choices(range(1, 7), k=self.chance.randint(1, 4))
        blacks = self.chance.choices(range(1, 7), k=self.chance.randint(1, 2))
        return white(*whites) + black(*blacks)

    def _judge(self, number: int, scene: Callable[[], list[Prop]]) -> None:
        thrown = scene()
        reported: list[SettledThrow] = self.stage.watch(more=0.9)
        self.tally.played[scene.__name__] += 1
        if any(not each.reading.sure for each in reported):
            self.tally.asked[scene.__name__] += 1
            return
        read = [shown(each.reading.dice) for each in reported]
        if read != ([shown(thrown)] if thrown else []):
            where = f"{scene.__name__} at throw {number}, second {self.stage.now:.1f}"
            self.tally.silent.append(f"{where}: {sorted(shown(thrown).elements())} was read as {read}")


def report() -> None:
    for fps in (15, 5):
        tally = Evening(seed=fps, fps=fps, width=720, height=480).play(THROWS)
        print(f"{THROWS} throws at {fps} fps: {len(tally.silent)} silently wrong, {tally.asked.total()} asked about")
        for name, count in tally.played.items():
            print(f"  {name:16}{count:4} played{tally.asked[name]:4} asked")
        print(*tally.silent, sep="\n", flush=True)
