"""The arithmetic of one Action roll. It imports little, so that `adrenatray resolve` starts at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from adrenatray.core.chronicles.words import Say
from adrenatray.core.errors import BadInput, NotAllowed

HEAD = 1
MOLOTOV = 6
SET_SIZE = 6
MOST_DICE = 2 * SET_SIZE
THRESHOLD = 4
QUALITIES = ("failure", "ordinary", "superior", "outstanding")  # by successes
FLIPS = {"hindering": 1, "impairing": 2}


@dataclass(frozen=True)
class Result:
    faces: tuple[int, ...]  # after Conditions: the ordinary dice, then the Mastery dice
    flipped: tuple[int, ...]  # these three are indexes into `faces`
    forced: tuple[int, ...]
    can_force: tuple[int, ...]
    forceable: int  # how many of them the Stress left pays for
    mission: bool

    @property
    def successes(self) -> int:
        return self.faces.count(MOLOTOV) + len(self.forced)

    @property
    def heads(self) -> int:
        return self.faces.count(HEAD)

    @property
    def trouble(self) -> bool:
        return self.mission and self.heads > self.successes

    @property
    def adrenaline(self) -> int:
        return self.successes if self.mission else 0

    @property
    def quality(self) -> str:
        return quality(self.successes)


def quality(successes: int) -> str:
    return QUALITIES[min(max(successes, 0), len(QUALITIES) - 1)]


def split_pool(dice: int) -> tuple[int, int]:
    """How many ordinary and Mastery dice a pool is."""
    dice = max(min(dice, MOST_DICE), 0)
    return min(dice, SET_SIZE), max(dice - SET_SIZE, 0)


def resolve(
    ordinary: Sequence[int],
    mastery: Sequence[int] = (),
    *,
    force: int = 0,
    threshold: int = THRESHOLD,
    flips: int = 0,
    stress_left: int | None = None,
    mission: bool = True,
) -> Result:
    """Faces are given after any Mastery reroll. `flips` is how many dice Conditions turn into Heads."""
    faces = [*ordinary, *mastery]
    for face in faces:
        if not HEAD <= face <= MOLOTOV:
            raise BadInput(Say.die_has_no_face(face=face))
    numerical = sorted((at for at, face in enumerate(faces) if HEAD < face < MOLOTOV), key=lambda at: -faces[at])
    flipped = [at for at in numerical if at < len(ordinary)][:flips]
    can_force = [at for at in numerical if mission and at not in flipped and faces[at] >= threshold]
    forceable = len(can_force) if stress_left is None else min(len(can_force), max(stress_left, 0))
    if not 0 <= force <= forceable:
        if not mission:
            raise NotAllowed(Say.cannot_force_in_shelter(force=force))
        if forceable < len(can_force):
            raise NotAllowed(Say.cannot_force_past_stress(force=force, forceable=forceable))
        raise NotAllowed(Say.cannot_force_so_many(force=force, forceable=forceable, threshold=threshold))
    shown = tuple(HEAD if at in flipped else face for at, face in enumerate(faces))
    return Result(shown, tuple(flipped), tuple(can_force[:force]), tuple(can_force), forceable, mission)


@cache
def odds(
    ordinary: int, mastery: int, threshold: int = THRESHOLD, flips: int = 0, force: int = 0
) -> tuple[Fraction, Fraction]:
    """The exact chances of success and of Trouble, rerolling every Mastery Head and forcing up to `force` dice."""
    high = max(MOLOTOV - max(threshold, 2), 0)
    low = 4 - high
    success = 0
    trouble = 0
    rerolled = _tallies(mastery, (1, 7 * low, 7 * high, 7))  # in 36ths: a Head stands only if it comes twice
    for (heads, lows, highs, molotovs), ways in _tallies(ordinary, (1, low, high, 1)).items():
        flipped = min(flips, lows + highs)
        for (more_heads, _, more_highs, more_molotovs), more_ways in rerolled.items():
            successes = molotovs + more_molotovs + min(force, max(highs - flipped, 0) + more_highs)
            if successes:
                success += ways * more_ways
            if heads + flipped + more_heads > successes:
                trouble += ways * more_ways
    total = 6**ordinary * 36**mastery
    return Fraction(success, total), Fraction(trouble, total)


@cache
def _tallies(dice: int, weights: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """The ways to throw each count of (Heads, too low to force, high enough, Molotovs)."""
    if not dice:
        return {(0, 0, 0, 0): 1}
    tallies: dict[tuple[int, ...], int] = {}
    for counts, ways in _tallies(dice - 1, weights).items():
        for at, weight in enumerate(weights):
            grown = (*counts[:at], counts[at] + 1, *counts[at + 1 :])
            tallies[grown] = tallies.get(grown, 0) + ways * weight
    return tallies
