"""Everything a board game stores."""

from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from adrenatray.core.bands import BANDS, Band, band_index
from adrenatray.core.catalogue import Catalogue
from adrenatray.core.errors import BadInput
from adrenatray.core.files import built_in
from adrenatray.core.model import AnyCase, Count, Model, Name, Small

_ZombieName = Literal["walker", "runner", "fatty", "abomination"]
Zombie = Annotated[_ZombieName, AnyCase]
# The Damage one hit needs, the XP it gives, and the figures in the box.
ZOMBIES = {
    "walker": (1, 1, 40),
    "fatty": (2, 1, 8),
    "abomination": (3, 5, 1),
    "runner": (1, 1, 16),
}
MOLOTOV, MASK, SCOPE, BULLETS, SHELLS = "Molotov", "Goalie Mask", "Scope", "Plenty of Ammo", "Plenty of Shells"
ITEMS = (MOLOTOV, MASK, SCOPE, BULLETS, SHELLS, "Glass Bottle", "Gasoline")
SKILLS = (
    "+1 Action",
    *(f"{bonus}: {use}" for bonus in ("+1 die", "+1 to dice roll") for use in ("Combat", "Melee", "Ranged")),
)


class Weapon(Model):
    dice: Annotated[int, Field(ge=1, le=12)]
    accuracy: Annotated[int, Field(ge=2, le=6)]
    damage: Annotated[int, Field(ge=1, le=9)]
    min_range: Small = 0
    max_range: Small = 0  # 0 is melee
    noisy: bool = False
    dual: bool = False
    reload: bool = False
    shells: bool = False
    also_melee: bool = False
    doors: Annotated[Literal["", "silent", "noisy"], AnyCase] = ""


class Library(Catalogue):
    weapons: Annotated[dict[Name, Weapon], Field(max_length=300)] = {}


class Rulings(Model):
    molotov_noise: bool = Field(default=True, title="A Molotov makes noise")
    objective_xp: Annotated[int, Field(ge=0, le=50, title="XP for an objective")] = 5


class Card(Model):
    name: Name
    in_hand: bool = False


class Survivor(Model):
    name: Name
    xp: Count = 0
    wounds: Annotated[int, Field(ge=0, le=2)] = 0
    cards: Annotated[list[Card], Field(max_length=12)] = []
    skills: dict[Annotated[Band, AnyCase], Annotated[list[Name], Field(max_length=4)]] = {}
    picked: dict[Band, Name] = {}
    zone: str = ""
    aim: str = ""  # the zone they shoot into, if not their own
    spent: Small = 0  # actions this turn
    searched: bool = False
    unloaded: bool = False
    in_car: bool = False
    discards: Small = 0  # owed for wounds

    @property
    def alive(self) -> bool:
        return self.wounds < 2

    @property
    def level(self) -> Band:
        return BANDS[band_index(self.xp)]

    @property
    def active_skills(self) -> list[str]:
        names = ["+1 Action"] * (self.level != "blue")
        for band in BANDS[: band_index(self.xp) + 1]:
            held = self.skills.get(band, [])
            names += (
                held if len(held) == 1 or band == "blue" else [name for name in held if self.picked.get(band) == name]
            )
        return names

    @property
    def actions_left(self) -> int:
        return max(3 + self.active_skills.count("+1 Action") - self.spent, 0) * self.alive

    def has(self, name: str) -> bool:
        return any(card.name == name for card in self.cards)


class Zone(Model):
    name: Name
    zombies: dict[Zombie, Annotated[int, Field(ge=0, le=999)]] = dict.fromkeys(get_args(_ZombieName), 0)
    tokens: Small = 0
    wounds: Count = 0  # dealt by zombies, and still to be shared out


class Board(Model):
    rulings: Rulings = Rulings()
    custom: Library = Library()
    survivors: Annotated[dict[str, Survivor], Field(max_length=12)] = {}
    zones: Annotated[dict[str, Zone], Field(max_length=40)] = {"z0": Zone(name="Start")}
    turn: Count = 1
    phase: Literal["players", "zombies"] = "players"

    @property
    def library(self) -> Library:
        return _standard().plus(self.custom)

    @property
    def danger(self) -> Band:
        return BANDS[band_index(max((each.xp for each in self.survivors.values() if each.alive), default=0))]

    def survivor(self, who: str | None) -> Survivor:
        if who not in self.survivors:
            raise BadInput("That Survivor is not at the table")
        return self.survivors[who]

    def zone(self, key: str) -> Zone:
        if key not in self.zones:
            raise BadInput("There is no such zone")
        return self.zones[key]

    def standing_in(self, zone: str) -> list[str]:
        return [who for who, each in self.survivors.items() if each.alive and each.zone == zone]

    def noise(self, zone: str) -> int:
        return self.zones[zone].tokens + len(self.standing_in(zone))


@cache
def _standard() -> Library:
    return Library.model_validate(built_in(__package__, "library"))
