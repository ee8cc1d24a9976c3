"""Weapons, enemies, archetypes and tables: the built-in ones, and a campaign's own."""

from enum import StrEnum
from functools import cache
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from adrenatray.core.chronicles.words import Say
from adrenatray.core.contract.weapons import WeaponCard
from adrenatray.core.files import built_in
from adrenatray.core.model import AnyCase, Model, Name, OptionalLine, Small, quoted, within
from adrenatray.core.state.catalogue import Catalogue
from adrenatray.core.text.message import joined

_Attribute = Literal["muscle", "brains", "grit"]
_Proficiency = Literal["athletics", "attitude", "background", "combat", "perception", "survival"]
_Action = Literal[
    "stunt", "sneak", "endure",
    "appeal", "convince", "hearten",
    "security", "education", "contacts",
    "fight", "shoot", "cool",
    "spot", "evaluate", "scout",
    "scavenge", "tinker", "heal",
]  # fmt: skip
ATTRIBUTES: tuple[_Attribute, ...] = get_args(_Attribute)
GRID: dict[_Proficiency, tuple[_Action, ...]] = {
    "athletics": ("stunt", "sneak", "endure"),
    "attitude": ("appeal", "convince", "hearten"),
    "background": ("security", "education", "contacts"),
    "combat": ("fight", "shoot", "cool"),
    "perception": ("spot", "evaluate", "scout"),
    "survival": ("scavenge", "tinker", "heal"),
}


class Cell(NamedTuple):
    """An Action's place on the sheet."""

    proficiency: _Proficiency
    attribute: _Attribute


ACTIONS = {action: Cell(row, column) for row in GRID for action, column in zip(GRID[row], ATTRIBUTES, strict=True)}
_D6 = range(1, 7)
_D66 = [tens * 10 + ones for tens in _D6 for ones in _D6]

# The entries that the rules themselves name.
MOLOTOV = "Molotov"
NOTHING_FOUND = "Broken"
SEARCH_TABLE = "Search"
SHELTER_SIZE_TABLE = "Shelter size"
SHELTER_SITE_TABLE = "Shelter site"
SHELTER_ASSET_TABLE = "Shelter asset"


class Zombie(StrEnum):
    WALKER = "Walker"
    RUNNER = "Runner"
    BRUTE = "Brute"
    ABOMINATION = "Abomination"
    CRAWLER = "Crawler"


def _known_action(name: object) -> object:
    if isinstance(name, str) and name not in ACTIONS:
        raise ValueError(Say.is_not_action_they_are(name=quoted(name), actions=joined(ACTIONS)))
    return name


def _keyed_by_roll(rows: dict[int, str]) -> dict[int, str]:
    if not any(rolls[0] in rows and set(rows) <= set(rolls) for rolls in (_D6, _D66)):
        raise ValueError(Say.badly_keyed_rows())
    return rows


Attribute = Annotated[_Attribute, AnyCase]
Proficiency = Annotated[_Proficiency, AnyCase]
Action = Annotated[_Action, BeforeValidator(_known_action), AnyCase]
Rows = Annotated[dict[int, Name], AfterValidator(_keyed_by_roll)]
HIGHEST_THREAT = 4
Threat = Annotated[int, Field(ge=0, le=HIGHEST_THREAT)]
Tier = Literal["basic", "advanced", "master", "ultimate"]
TIERS: tuple[Tier, ...] = get_args(Tier)
ExtraAction = Literal["", "melee", "ranged", "evade", "disengage", "first aid", "aim", "draw", "reload"]
_Bonus = Annotated[int, Field(ge=0, le=6)]
Dl = Annotated[int, Field(ge=0, le=6)]


class Weapon(WeaponCard):
    sniper: bool = False


class Enemy(Model):
    speed: Small  # 0 puts it last in priority
    strength: Annotated[int, Field(ge=1, le=20)]
    early: bool = False  # attacks before the Survivor Phase too
    living: bool = False
    dl: Dl = 0


class Archetype(Model):
    row: Proficiency
    column: Attribute
    skills: Annotated[list[Name], Field(max_length=4)]

    def suits(self, action: Action) -> bool:
        return ACTIONS[action].proficiency == self.row or ACTIONS[action].attribute == self.column


class Tool(Model):
    actions: Annotated[list[Action], Field(min_length=1, max_length=len(ACTIONS))]
    dice: Annotated[int, Field(ge=1, le=2)] = 1
    uses: Small = 0  # 0 is never used up


class OwnSkill(Model):
    """A Skill of the table's own. With none of the numbers, it is only a reminder."""

    model_config = ConfigDict(frozen=True)

    tier: Annotated[Tier, AnyCase] = "basic"
    reminder: OptionalLine = ""
    like: Annotated[OptionalLine, Field(max_length=60)] = ""  # a built-in Skill, whose effect it has too
    actions: Annotated[tuple[Action, ...], Field(max_length=len(ACTIONS))] = ()  # the rolls that it bears on
    dice: _Bonus = 0
    damage: _Bonus = 0  # these three are for Fight and Shoot
    hits: _Bonus = 0  # on an attack that hits
    accuracy: _Bonus = 0  # faces lower
    extra_action: Annotated[ExtraAction, AnyCase] = ""  # each round
    hp: _Bonus = 0
    backpack: _Bonus = 0

    @property
    def changes_attacks(self) -> bool:
        return bool(self.damage or self.hits or self.accuracy)


class Place(Model):
    """A part of a district."""

    district: Name
    threat: Annotated[int, Field(ge=-HIGHEST_THREAT, le=HIGHEST_THREAT)] = 0  # added to the district's


class Library(Catalogue):
    weapons: Annotated[dict[Name, Weapon], Field(max_length=300)] = {}
    enemies: Annotated[dict[Name, Enemy], Field(max_length=300)] = {}
    archetypes: Annotated[dict[Name, Archetype], Field(max_length=100)] = {}
    protection: Annotated[dict[Name, Small], Field(max_length=100)] = {}
    tools: Annotated[dict[Name, Tool], Field(max_length=200)] = {}
    districts: Annotated[dict[Name, Threat], Field(max_length=100)] = {}
    tables: Annotated[dict[Name, Rows], Field(max_length=100)] = {}
    places: Annotated[dict[Name, Place], Field(max_length=100)] = {}
    skills: Annotated[dict[Name, OwnSkill], Field(max_length=100)] = {}

    @property
    def threats(self) -> dict[str, int]:
        """Of every district, and then every place."""
        return self.districts | {
            name: within(self.districts[place.district] + place.threat, 0, HIGHEST_THREAT)
            for name, place in self.places.items()
            if place.district in self.districts
        }

    def district_of(self, where: str) -> str:
        return self.places[where].district if where in self.places else where


@cache
def standard() -> Library:
    return Library.model_validate(built_in(__package__, "library"))


def is_d66(rows: Rows) -> bool:
    return _D66[0] in rows


def row(rows: Rows, rolled: int) -> str:
    return rows[max(start for start in rows if start <= rolled)]
