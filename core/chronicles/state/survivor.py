"""A Survivor's sheet."""

from enum import StrEnum
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, Action, Attribute, Proficiency
from adrenatray.core.chronicles.state.words import Say
from adrenatray.core.contract.bands import Band
from adrenatray.core.model import AnyCase, Count, Model, Name, Small
from adrenatray.core.state.belongings import Belonging, give_ids
from adrenatray.core.text.message import joined

Severity = Annotated[Literal["hindering", "impairing"], AnyCase]
_Slot = Literal["ready", "holster", "worn", "backpack"]
SLOTS: tuple[_Slot, ...] = get_args(_Slot)
Slot = Annotated[_Slot, AnyCase]
Supply = Literal["food", "parts", "medicine"]
Score = Annotated[int, Field(ge=0, le=12)]
LAST_LEVEL = 8
WEAKENED = "Weakened"
MOST_INJURIES = 12
DAYS_A_WEEK = 7


class Used(StrEnum):
    """What a Survivor may do only once in a while."""

    BREAK = "break"
    HEALED = "healed"
    RESTED = "rested"
    FIND = "find"
    FUMBLED = "fumbled"  # their weapon starts the next fight on the ground


class Item(Belonging):
    slot: Slot = "backpack"
    hp: Small = 0  # of protection
    max_hp: Small = 0
    useless: bool = False  # until the next Shelter Phase
    used: Small = 0  # times, for a tool that is used up

    @property
    def in_reach(self) -> bool:
        return self.slot != "backpack"

    @property
    def soaks(self) -> int:
        """The damage that it could take for its wearer now."""
        return self.hp if self.in_reach and not self.useless else 0


class Condition(Model):
    name: Name
    severity: Severity = "hindering"
    lasting: bool = False  # a rest does not end it


class Injury(Model):
    attribute: Attribute | None = None  # until it is chosen
    weeks: Small
    days: Count = 0  # since it happened

    @property
    def days_left(self) -> int:
        return self.weeks * DAYS_A_WEEK - self.days

    @property
    def weeks_left(self) -> int:
        """Counting one that has begun."""
        return self.weeks - self.days // DAYS_A_WEEK


class Survivor(Model):
    name: Name
    archetype: Annotated[str, Field(max_length=60)] = ""
    attributes: dict[Attribute, Score]
    proficiencies: dict[Proficiency, Score]
    favored: Annotated[list[Action], Field(max_length=len(ACTIONS))] = []
    skills: dict[Annotated[Band, AnyCase], Annotated[list[Name], Field(max_length=8)]] = {}
    gear: Annotated[list[Item], Field(max_length=30)] = []
    level: Annotated[int, Field(ge=0, le=LAST_LEVEL)] = 0
    xp: Count = 0
    hp: Small = 0
    stress: Small = 0
    adrenaline: Count = 0
    conditions: Annotated[list[Condition], Field(max_length=12)] = []
    injuries: Annotated[list[Injury], Field(max_length=MOST_INJURIES)] = []
    dead: bool = False
    absent: bool = False  # their player is not at the table
    # These last one Mission.
    picked: dict[Band, Name] = {}  # in bands that hold several Skills
    unlocked: list[Name] = []
    short_of: list[Supply] = []
    used: list[str] = []  # see `Used`; in the Shelter Phase, their Shelter Actions too
    hp_set_aside: Small = 0  # that a Skill gave, while their Adrenaline is below its band
    shared: str = ""  # the Skill lent through Brother in Arms

    @model_validator(mode="after")
    def _whole(self) -> Self:
        scored = [*self.attributes, *self.proficiencies]
        if missing := [key for key in (*ATTRIBUTES, *GRID) if key not in scored]:
            raise ValueError(Say.has_no_score_for(name=self.name, missing=joined(missing)))
        give_ids(self.gear)
        return self

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not (self.dead or self.absent)

    def attribute(self, name: Attribute) -> int:
        injuries = [injury for injury in self.injuries if injury.attribute == name]
        return max(self.attributes[name] - len(injuries), 0)

    def dice_for(self, action: Action) -> int:
        """Before any circumstance."""
        cell = ACTIONS[action]
        dice = self.attribute(cell.attribute) + self.proficiencies[cell.proficiency]
        return dice + 1 if action in self.favored else dice

    def has_skill(self, name: str) -> bool:
        return any(name in held for held in self.skills.values())

    def items_in(self, slot: Slot) -> list[Item]:
        return [item for item in self.gear if item.slot == slot]

    def feel_shortages(self) -> None:
        """On a Mission. The other two act where gear is used and wounds are healed."""
        self.conditions = [each for each in self.conditions if not (each.name == WEAKENED and each.lasting)]
        if "food" in self.short_of:
            self.afflict(Condition(name=WEAKENED, lasting=True))

    def afflict(self, condition: Condition) -> None:
        """The same Condition twice is no worse than its worse form."""
        same = [old for old in self.conditions if old.name.casefold() == condition.name.casefold()]
        if not any(old.severity == "impairing" for old in same):
            self.conditions = [*(old for old in self.conditions if old not in same), condition]
