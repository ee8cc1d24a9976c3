"""Everything a board game stores."""

from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from adrenatray.core.bands import BANDS, Band, band_index, bands_reached
from adrenatray.core.catalogue import Catalogue
from adrenatray.core.errors import BadInput
from adrenatray.core.files import built_in
from adrenatray.core.model import AnyCase, Count, Model, Name, Small
from adrenatray.core.play import Play
from adrenatray.core.table import State

ZombieName = Literal["walker", "runner", "fatty", "abomination"]
Zombie = Annotated[ZombieName, AnyCase]


class Breed(NamedTuple):
    toughness: int  # the Damage that one hit needs
    xp: int
    figures: int  # in the box


ZOMBIES: dict[ZombieName, Breed] = {
    "walker": Breed(1, 1, 40),
    "fatty": Breed(2, 1, 8),
    "abomination": Breed(3, 5, 1),
    "runner": Breed(1, 1, 16),
}
DEADLY_WOUNDS = 2
HANDS = 2
CARD_SLOTS = 5
_ACTIONS = 3

# The cards and skills that the rules themselves name.
MOLOTOV = "Molotov"
MASK = "Goalie Mask"
SCOPE = "Scope"
RIFLE = "Rifle"
BULLETS = "Plenty of Ammo"
SHELLS = "Plenty of Shells"
MOLOTOV_PARTS = ("Glass Bottle", "Gasoline")
ITEMS = (MOLOTOV, MASK, SCOPE, BULLETS, SHELLS, *MOLOTOV_PARTS)
EXTRA_ACTION = "+1 Action"


class CombatSkill(NamedTuple):
    bonus: Literal["die", "roll"]  # one more die, or one more on each
    melee: bool
    ranged: bool


COMBAT_SKILLS = {
    "+1 die: Combat": CombatSkill("die", melee=True, ranged=True),
    "+1 die: Melee": CombatSkill("die", melee=True, ranged=False),
    "+1 die: Ranged": CombatSkill("die", melee=False, ranged=True),
    "+1 to dice roll: Combat": CombatSkill("roll", melee=True, ranged=True),
    "+1 to dice roll: Melee": CombatSkill("roll", melee=True, ranged=False),
    "+1 to dice roll: Ranged": CombatSkill("roll", melee=False, ranged=True),
}
SKILLS = (EXTRA_ACTION, *COMBAT_SKILLS)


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

    @property
    def is_ranged(self) -> bool:
        return self.max_range > 0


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
    wounds: Annotated[int, Field(ge=0, le=DEADLY_WOUNDS)] = 0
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
        return self.wounds < DEADLY_WOUNDS

    @property
    def lives(self) -> int:
        """The wounds that would kill them."""
        left = DEADLY_WOUNDS - self.wounds
        return left + 1 if self.has(MASK) else left

    @property
    def level(self) -> Band:
        return BANDS[band_index(self.xp)]

    @property
    def active_skills(self) -> list[str]:
        names = [] if self.level == "blue" else [EXTRA_ACTION]
        for band in bands_reached(self.xp):
            held = self.skills.get(band, [])
            if len(held) == 1 or band == "blue":
                names += held
            else:
                names += [name for name in held if self.picked.get(band) == name]
        return names

    @property
    def actions(self) -> int:
        return _ACTIONS + self.active_skills.count(EXTRA_ACTION)

    @property
    def actions_left(self) -> int:
        return max(self.actions - self.spent, 0) if self.alive else 0

    @property
    def in_hand(self) -> list[str]:
        return [card.name for card in self.cards if card.in_hand]

    def has(self, name: str) -> bool:
        return any(card.name == name for card in self.cards)

    def discard(self, name: str) -> None:
        """If they have it."""
        if card := next((card for card in self.cards if card.name == name), None):
            self.cards.remove(card)


class Zone(Model):
    name: Name
    zombies: dict[Zombie, Annotated[int, Field(ge=0, le=999)]] = dict.fromkeys(get_args(ZombieName), 0)
    tokens: Small = 0
    wounds: Count = 0  # dealt by zombies, and still to be shared out


class Board(State):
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


Scene = Play[Board]


@cache
def _standard() -> Library:
    return Library.model_validate(built_in(__package__, "library"))
