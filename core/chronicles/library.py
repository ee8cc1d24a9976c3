"""Weapons, enemies, archetypes and tables: the built-in ones, and a campaign's own."""

from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from adrenatray.core.catalogue import Catalogue
from adrenatray.core.files import built_in
from adrenatray.core.model import AnyCase, Model, Name, Small

Attribute = Annotated[Literal["muscle", "brains", "grit"], AnyCase]
Proficiency = Annotated[Literal["athletics", "attitude", "background", "combat", "perception", "survival"], AnyCase]
ATTRIBUTES = ("muscle", "brains", "grit")
GRID = {
    "athletics": ("stunt", "sneak", "endure"),
    "attitude": ("appeal", "convince", "hearten"),
    "background": ("security", "education", "contacts"),
    "combat": ("fight", "shoot", "cool"),
    "perception": ("spot", "evaluate", "scout"),
    "survival": ("scavenge", "tinker", "heal"),
}
ACTIONS = {action: (row, column) for row in GRID for action, column in zip(GRID[row], ATTRIBUTES, strict=True)}
MOLOTOV = "Molotov"


def _action(name: str) -> str:
    if name not in ACTIONS:
        raise ValueError(f"{name[:40]!r} is not an Action; they are {', '.join(ACTIONS)}")
    return name


def _rows(rows: dict[int, str]) -> dict[int, str]:
    d6, d66 = range(1, 7), [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]
    if not any(rolls[0] in rows and set(rows) <= set(rolls) for rolls in (d6, d66)):
        raise ValueError("rows are keyed by their lowest roll, from 1 for a D6 or from 11 for a D66")
    return rows


Action = Annotated[str, AnyCase, AfterValidator(_action)]
Rows = Annotated[dict[int, Name], AfterValidator(_rows)]


class Weapon(Model):
    dice: Annotated[int, Field(ge=0, le=12)]
    accuracy: Annotated[int, Field(ge=2, le=6)]
    damage: Annotated[int, Field(ge=1, le=9)]
    min_range: Small = 0
    max_range: Small = 0  # 0 is melee
    noisy: bool = False
    dual: bool = False
    reload: bool = False
    sniper: bool = False
    doors: Annotated[Literal["", "silent", "noisy"], AnyCase] = ""


class Enemy(Model):
    speed: Small  # 0 puts it last in priority
    strength: Annotated[int, Field(ge=1, le=20)]
    early: bool = False  # attacks before the Survivor Phase too
    living: bool = False
    dl: Annotated[int, Field(ge=0, le=6)] = 0


class Archetype(Model):
    row: Proficiency
    column: Attribute
    skills: Annotated[list[Name], Field(max_length=4)]


class Library(Catalogue):
    weapons: Annotated[dict[Name, Weapon], Field(max_length=300)] = {}
    enemies: Annotated[dict[Name, Enemy], Field(max_length=300)] = {}
    archetypes: Annotated[dict[Name, Archetype], Field(max_length=100)] = {}
    protection: Annotated[dict[Name, Small], Field(max_length=100)] = {}
    districts: Annotated[dict[Name, Annotated[int, Field(ge=0, le=4)]], Field(max_length=100)] = {}
    tables: Annotated[dict[Name, Rows], Field(max_length=100)] = {}


@cache
def standard() -> Library:
    return Library.model_validate(built_in(__package__, "library"))


def row(rows: dict[int, str], rolled: int) -> str:
    return rows[max(start for start in rows if start <= rolled)]
