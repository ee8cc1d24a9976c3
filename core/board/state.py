"""Everything a board game stores."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import BANDS, Band, band_index, bands_reached
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.weapons import WeaponCard
from adrenatray.core.errors import BadInput
from adrenatray.core.files import built_in
from adrenatray.core.model import LONGEST_NAME, AnyCase, Count, Model, Name, OptionalLine, Small, named
from adrenatray.core.state.belongings import Belonging, give_ids
from adrenatray.core.state.catalogue import Catalogue
from adrenatray.core.state.table import State
from adrenatray.core.text.message import Message, term

Zombie = Annotated[Name, AnyCase]
_Points = Annotated[int, Field(ge=1, le=999)]
_MOST_WOUNDS = 9
HANDS = 2
CARD_SLOTS = 5
_ACTIONS = 3
MOST_SKILLS = 4  # of one level
CHOSEN_LEVELS: tuple[Band, ...] = ("orange", "red")  # at which a skill is chosen
DataPart = Literal["weapons", "zombies"]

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


class Weapon(WeaponCard):
    dice: Annotated[int, Field(ge=1, le=12)]
    shells: bool = False
    also_melee: bool = False


class Breed(Model):
    """A type of zombie."""

    name: Annotated[OptionalLine, Field(max_length=LONGEST_NAME)] = ""  # as it was typed; its key has no capitals
    toughness: Annotated[int, Field(ge=1, le=9)] = 1  # the Damage that one hit needs
    xp: Small = 1
    rank: Small = 1  # ranged hits go to the lowest that is there
    wounds: Annotated[int, Field(ge=0, le=_MOST_WOUNDS)] = 1  # of one attack
    runs: bool = False  # it acts twice
    figures: Annotated[int, Field(ge=0, le=999)] = 20  # in the box; with none, it is not in this edition
    escort: Annotated[list[Zombie], Field(max_length=9)] = []  # that spawn with each


class Library(Catalogue):
    weapons: Annotated[dict[Name, Weapon], Field(max_length=300)] = {}
    zombies: Annotated[dict[Zombie, Breed], Field(max_length=30)] = {}


class Rulings(Model):
    zones: bool = Field(default=True, title="Keep track of zones, actions and turns")
    molotov_noise: bool = Field(default=True, title="A Molotov makes noise")
    objective_xp: Annotated[int, Field(ge=0, le=50, title="XP for an objective")] = 5
    deadly_wounds: Annotated[int, Field(ge=1, le=_MOST_WOUNDS, title="Wounds that kill a Survivor")] = 2
    survivors_first: bool = Field(default=True, title="Ranged hits go to other Survivors in the zone first")
    yellow: _Points = Field(default=7, title="Yellow starts at")
    orange: _Points = Field(default=19, title="Orange starts at")
    red: _Points = Field(default=43, title="Red starts at")

    @property
    def starts(self) -> tuple[int, ...]:
        return 0, self.yellow, self.orange, self.red

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.yellow < self.orange < self.red:
            raise ValueError(Say.levels_out_of_order())
        return self


class Card(Belonging):
    in_hand: bool = False


class Grip(Model):
    """A weapon, and the way it is used."""

    weapon: str
    how: Literal["", "pair", "melee"] = ""  # "melee" is for a ranged weapon

    @property
    def title(self) -> Message:
        if self.how == "pair":
            return Say.pair(weapon=term(self.weapon))
        return Say.in_melee(weapon=term(self.weapon)) if self.how == "melee" else term(self.weapon)


class Survivor(Model):
    name: Name
    xp: Count = 0
    wounds: Annotated[int, Field(ge=0, le=_MOST_WOUNDS)] = 0
    cards: Annotated[list[Card], Field(max_length=12)] = []
    skills: dict[Annotated[Band, AnyCase], Annotated[list[Name], Field(max_length=MOST_SKILLS)]] = {}
    picked: dict[Band, Name] = {}
    zone: str = ""
    aim: str = ""  # the zone they shoot into, if not their own
    spent: Small = 0  # actions this turn
    searched: bool = False
    unloaded: bool = False
    in_car: bool = False
    discards: Small = 0  # owed for wounds
    last_attack: Grip | None = None  # in play with no zones

    @model_validator(mode="after")
    def _with_ids(self) -> Self:
        give_ids(self.cards)
        return self

    @property
    def in_hand(self) -> list[str]:
        return [card.name for card in self.cards if card.in_hand]

    def skill_at(self, band: Band) -> str:
        """Empty until it is chosen."""
        held = self.skills.get(band, [])
        if len(held) == 1:
            return held[0]
        return self.picked[band] if self.picked.get(band) in held else ""

    def has(self, name: str) -> bool:
        return any(card.name == name for card in self.cards)

    def discard(self, name: str) -> None:
        """If they have it."""
        if card := next((card for card in self.cards if card.name == name), None):
            self.cards.remove(card)


class Zone(Model):
    name: Name
    zombies: dict[Zombie, Annotated[int, Field(ge=0, le=999)]] = dict.fromkeys(
        ("walker", "runner", "fatty", "abomination"), 0
    )
    tokens: Small = 0
    wounds: Count = 0  # dealt by zombies, and still to be shared out


class Board(State):
    rulings: Rulings = Rulings()
    custom: Library = Library()
    survivors: Annotated[dict[str, Survivor], Field(max_length=12)] = {}
    zones: Annotated[dict[str, Zone], Field(max_length=40)] = {"z0": Zone(name="Start")}
    left_out: dict[DataPart, list[str]] = {"weapons": [], "zombies": []}  # of the library, as not in this box
    turn: Count = 1
    phase: Literal["players", "zombies"] = "players"

    @property
    def library(self) -> Library:
        return standard().plus(self.custom)

    @property
    def weapons(self) -> dict[str, Weapon]:
        """Those of this edition."""
        return {name: weapon for name, weapon in self.library.weapons.items() if name not in self.left_out["weapons"]}

    @property
    def breeds(self) -> dict[str, Breed]:
        """Those of this edition, in the target order."""
        in_order = sorted(self.library.zombies.items(), key=lambda each: each[1].rank)
        return {kind: breed for kind, breed in in_order if breed.figures and kind not in self.left_out["zombies"]}

    @property
    def ranks(self) -> list[list[str]]:
        breeds = self.breeds
        return [list(kinds) for _, kinds in groupby(breeds, key=lambda kind: breeds[kind].rank)]

    @property
    def danger(self) -> Band:
        return self.level_at(max((each.xp for each in self.survivors.values() if self.is_alive(each)), default=0))

    def known_breed(self, kind: str) -> str:
        kind = named(kind, self.library.zombies, Say.zombie())
        if kind not in self.breeds:
            raise BadInput(Say.is_left_out(name=self.breed_term(kind)))
        return kind

    def breed_name(self, kind: str) -> str:
        breed = self.library.zombies.get(kind)
        return breed.name if breed and breed.name else kind.title()

    def breed_term(self, kind: str) -> Message:
        return term(self.breed_name(kind))

    def xp_for(self, dead: Mapping[str, int]) -> int:
        return sum(self.breeds[kind].xp * count for kind, count in dead.items())

    def level_at(self, xp: int) -> Band:
        return BANDS[band_index(xp, self.rulings.starts)]

    def is_alive(self, survivor: Survivor) -> bool:
        return survivor.wounds < self.rulings.deadly_wounds

    def lives(self, survivor: Survivor) -> int:
        """The wounds that would kill them."""
        left = self.rulings.deadly_wounds - survivor.wounds
        return left + 1 if survivor.has(MASK) else left

    def active_skills(self, survivor: Survivor) -> list[str]:
        names = [] if self.level_at(survivor.xp) == "blue" else [EXTRA_ACTION]
        for band in bands_reached(survivor.xp, self.rulings.starts):
            if band == "blue":
                names += survivor.skills.get(band, [])
            elif skill := survivor.skill_at(band):
                names.append(skill)
        return names

    def actions(self, survivor: Survivor) -> int:
        return _ACTIONS + self.active_skills(survivor).count(EXTRA_ACTION)

    def actions_left(self, survivor: Survivor) -> int:
        return max(self.actions(survivor) - survivor.spent, 0) if self.is_alive(survivor) else 0

    def survivor(self, who: str | None) -> Survivor:
        if who not in self.survivors:
            raise BadInput(Say.not_at_the_table())
        return self.survivors[who]

    def zone(self, key: str) -> Zone:
        if key not in self.zones:
            raise BadInput(Say.there_is_no_such_zone())
        return self.zones[key]

    def standing_in(self, zone: str) -> list[str]:
        return [who for who, each in self.survivors.items() if self.is_alive(each) and each.zone == zone]

    def noise(self, zone: str) -> int:
        return self.zones[zone].tokens + len(self.standing_in(zone))


BoardPlay = Play[Board]


@cache
def standard() -> Library:
    return Library.model_validate(built_in(__package__, "library"))
