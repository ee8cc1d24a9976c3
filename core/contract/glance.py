"""The fight and the party at a glance. Everyone may see all of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from adrenatray.core.contract.bands import BANDS, COLOURS, Band, band_index, track_share
from adrenatray.core.contract.words import Say
from adrenatray.core.text.message import NOTHING, Words, term

Art = Literal["walker", "runner", "brute", "abomination", "crawler", "beast", "swarm", "living"]


@dataclass(frozen=True)
class Mob:
    """Enemies that are all alike."""

    key: str
    label: Words
    art: Art
    count: int
    hp: int = 1  # of each
    wounds: int = 0  # on the one in front
    note: Words = ""
    kind: Words = ""  # where each has a name of its own: what a small screen may count them as

    @property
    def title(self) -> Words:
        return Say.several(name=self.label, count=self.count) if self.count > 1 else self.label


@dataclass(frozen=True)
class Stretch:
    """One band of a track."""

    name: Words
    colour: str  # rrggbb
    filled: float  # from 0 to 1
    start: int
    gives: Words


@dataclass(frozen=True)
class Track:
    stretches: Sequence[Stretch]
    next: Words  # such as "Lucky in 2"


@dataclass(frozen=True)
class Standing:
    """How a character is doing, beyond their numbers."""

    down: Words = ""  # "Unconscious", "Dead" or "Absent"
    is_absent: bool = False
    has_yet_to_act: bool = False
    incoming: Words = ""  # what is coming at them
    holds: Words = ""
    troubles: Sequence[Words] = ()
    track: Track | None = None
    art: Art | None = None  # an opponent's figure, in place of a portrait
    has_the_turn: bool = False  # in a fixed order, which the title tells: others have yet to act too


def track(points: int, starts: Sequence[int], gives: Mapping[Band, Words]) -> Track:
    quarters = track_share(points, starts) * len(BANDS)
    stretches = [
        Stretch(term(band.title()), COLOURS[band], min(max(quarters - at, 0), 1), starts[at], gives.get(band, ""))
        for at, band in enumerate(BANDS)
    ]
    ahead = stretches[band_index(points, starts) + 1 :]
    if not ahead:
        return Track(stretches, NOTHING)
    return Track(stretches, Say.next_band(gain=ahead[0].gives or ahead[0].name, points=ahead[0].start - points))
