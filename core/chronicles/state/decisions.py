"""Questions that need no dice, and wait until someone answers them."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles.library import Proficiency
from adrenatray.core.chronicles.state.survivor import Supply
from adrenatray.core.model import Model, Small


class Cause(StrEnum):
    """Of lost HP."""

    ENEMY = "the enemy"
    TOXIC_BLOOD = "toxic blood"
    MOLOTOV = "the Molotov"
    OWN_THROW = "their own throw"
    FRIENDLY_FIRE = "Friendly Fire"
    JOURNEY = "the journey"
    FALL = "fall"
    EXPLOSION = "explosion"
    FIRE = "fire"
    RADIATION = "radiation"


class Personal(Model):
    """A decision that leaves the table with its Survivor."""

    who: str


class FriendlyFire(Personal):
    kind: Literal["friendly fire"] = "friendly fire"
    victims: list[str] = []  # who stood in the line of fire


class Find(Personal):
    kind: Literal["find"] = "find"
    item: str
    may_reroll: bool


class LostItem(Personal):
    kind: Literal["lose item"] = "lose item"


class DamageOrStress(Personal):
    kind: Literal["cancel damage"] = "cancel damage"
    cause: Cause
    damage: Small


class Shortage(Model):
    kind: Literal["shortage"] = "shortage"
    supply: Supply
    survivors: Small  # still to be named


class TravelEvent(Model):
    kind: Literal["event"] = "event"
    proficiency: Proficiency


Decision = Annotated[
    FriendlyFire | Find | LostItem | DamageOrStress | Shortage | TravelEvent, Field(discriminator="kind")
]
