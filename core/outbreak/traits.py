"""Abilities, Paradigms and Disadvantages as data, and when each of their effects applies."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from adrenatray.core.model import AnyCase, Count, Line, Model, Name, OptionalLine, Shift, Small

MASTERY = 5  # an Ability's highest tier
WAIVED = -12  # so many dice fewer that none is left
CHOSEN = "Chosen"  # in a list of skills or gear, whatever the character picked for this trait
TraitKind = Literal["abilities", "paradigms", "disadvantages"]
TRAIT_KINDS: tuple[TraitKind, ...] = get_args(TraitKind)
Stat = Literal[
    "training",
    "multiplier",
    "least multiplier",
    "advances",
    "empathy bonus",
    "dos",
    "difficulty",
    "speed",
    "save speed",
    "damage",
    "rerolls",
    "depletion total",
    "leftovers",
    "labor",
    "labor dice",
    "labor dice per dos",
    "labor training",
    "rate",
    "threshold",
    "defense",
    "carry",
    "rest",
    "healing",
    "sleep",
]
When = Literal["always", "success", "stationed", "injury save", "its stressor", "coping", "switched on"]
Moment = Literal["check", "morale", "encounter", "time", "sleep", "shopping", "sheet"]
Gift = Literal["dos", "difficulty", "speed", "depletion", "note"]  # +1 DoS, one die fewer, or what its note says
Loss = Literal["injury", "death"]
Rarity = Literal["common", "uncommon", "rare", "very rare", "unique", "freak occurrence"]
RARITY_PERCENT: dict[Rarity, int] = dict(zip(get_args(Rarity), (50, 75, 100, 150, 200, 250), strict=True))
Names = Annotated[list[Name], Field(max_length=40)]
_Letter = Annotated[str, Field(pattern="^[SPEW]$")]
_MOST_EFFECTS = 12  # of each sort


@dataclass(frozen=True)
class Occasion:
    """What a character is doing."""

    skill: frozenset[str] = frozenset()  # its name, and those of its families
    gear: frozenset[str] = frozenset()  # likewise
    is_a_success: bool = False
    is_an_injury_save: bool = False
    is_labor: bool = False
    stressor: str = ""  # the Disadvantage that a Morale save is about


ANY_TIME = Occasion()


class Learned(Model):
    """A trait as one character has it."""

    name: Name
    tier: Annotated[int, Field(ge=1, le=99)] = 1
    slots: Annotated[list[_Letter], Field(max_length=MASTERY)] = []  # that its tiers fill
    chosen: Annotated[list[OptionalLine], Field(max_length=MASTERY)] = []
    thrown: Annotated[list[Small], Field(max_length=MASTERY)] = []  # a d3 of Damage Threshold for each tier
    rarity: Annotated[Rarity, AnyCase] = "rare"
    is_switched_on: bool = False
    coping_until: int = 0  # a Time

    def spell_out(self, names: Iterable[str]) -> list[str]:
        return [each for name in names for each in (self.chosen if name == CHOSEN else [name]) if each]

    def names_any(self, names: Iterable[str], among: Iterable[str]) -> bool:
        wanted = {name.casefold() for name in self.spell_out(names)}
        return any(name.casefold() in wanted for name in among)


class Scoped(Model):
    """With no skills or gear, it is for any."""

    skills: Names = []
    but: Names = []  # skills that are left out
    gear: Names = []
    mastery: bool = False

    def fits(self, learned: Learned, occasion: Occasion) -> bool:
        if self.mastery and learned.tier < MASTERY:
            return False
        if self.skills and not learned.names_any(self.skills, occasion.skill):
            return False
        if self.gear and not learned.names_any(self.gear, occasion.gear):
            return False
        return not learned.names_any(self.but, occasion.skill)


class Modifier(Scoped):
    to: Annotated[Stat, AnyCase]
    by: Shift = 1  # for each tier
    once: bool = False  # whatever the tier, as a Mastery is
    when: Annotated[When, AnyCase] = "always"

    def amount(self, tier: int) -> int:
        return self.by if self.once or self.mastery else self.by * tier


class Tactic(Scoped):
    sp: Count
    gives: Annotated[Gift, AnyCase] = "dos"
    note: OptionalLine = ""  # what the table must judge, or carry out

    @property
    def terms(self) -> tuple[int, Gift]:
        return self.sp, self.gives


class Reminder(Scoped):
    text: Line
    at: Annotated[Moment, AnyCase] = "check"


class Coping(Model):
    """What it costs to keep a point of Morale. The numbers are for each tier."""

    text: OptionalLine = ""
    sp_dice: Small = 0
    dof: Small = 0  # on the next check
    time: Small = 0  # for which its "coping" modifiers last


class Trait(Model):
    slot: Annotated[str, Field(pattern="^[SPEW]{0,4}$")] = ""  # the attributes whose slots an Ability fills, or any
    supports: Names = []
    studies: Names = []  # supports them, and adds its tier to their advances
    choose: Names = []  # among these skills, gear or families of them
    chooses: Annotated[int, Field(ge=1, le=MASTERY)] = 1
    chooses_each_tier: bool = False
    switch: OptionalLine = ""  # a circumstance that only the table can judge
    threshold_d3: bool = False
    modifiers: Annotated[list[Modifier], Field(max_length=_MOST_EFFECTS)] = []
    tactics: Annotated[list[Tactic], Field(max_length=_MOST_EFFECTS)] = []
    reminders: Annotated[list[Reminder], Field(max_length=_MOST_EFFECTS)] = []
    injury: Count = 0  # the Survival Points that a Paradigm costs the party
    death: Count = 0
    has_rarity: bool = True
    coping: Coping = Coping()

    @property
    def has_a_stressor(self) -> bool:
        return any(modifier.when == "its stressor" for modifier in self.modifiers)

    def choices(self, tier: int) -> int:
        if not self.choose:
            return 0
        return min(tier, MASTERY) if self.chooses_each_tier else self.chooses


class Had(NamedTuple):
    kind: TraitKind
    learned: Learned
    trait: Trait

    def loss(self, loss: Loss) -> int:
        """In the party's Survival Points."""
        sp = self.trait.injury if loss == "injury" else self.trait.death
        return sp * RARITY_PERCENT[self.learned.rarity] // 100 if self.trait.has_rarity else sp


class Boon(NamedTuple):
    """One modifier at work. It may be for the worse."""

    source: str
    stat: Stat
    amount: int
