"""The game's data: skills, gear, opponents, traits and places, and the effects that degrees and Risk buy."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from adrenatray.core.files import built_in
from adrenatray.core.model import AnyCase, Count, Model, Name, OptionalLine, Shift, Small
from adrenatray.core.outbreak.traits import Names, Trait, TraitKind
from adrenatray.core.state.catalogue import Catalogue

# "gunshot" is Piercing and Slashing together.
_Harm = Literal[
    "bludgeoning",
    "slashing",
    "piercing",
    "gunshot",
    "acid",
    "thermal",
    "radiation",
    "electrical",
    "poison",
    "infection",
]
_Symptom = Literal["necrosis", "hallucination", "rage", "delirium", "nausea", "hemorrhagic", "septic"]
HARMS: tuple[_Harm, ...] = get_args(_Harm)
SYMPTOMS: tuple[_Symptom, ...] = get_args(_Symptom)
Harm = Annotated[_Harm, AnyCase]
Symptom = Annotated[_Symptom, AnyCase]
Tier = Annotated[Literal["basic", "trained", "expert"], AnyCase]
Facilities = Annotated[Literal["field", "poor", "proper", "dedicated"], AnyCase]
Measure = Literal["", "level", "size", "perception", "empathy", "pack", "party willpower"]
Dice = Annotated[int, Field(ge=0, le=12)]

MOST_AT_ONCE = 12  # opponents in one deployment

# The entries that the rules themselves name.
BRAWL = "Brawl"
GRAPPLE = "Grapple"
DODGE = "Dodge"
FIRST_AID = "First Aid"
SEARCH = "Search"
SPOT = "Spot/Listen"
PILOT = "Pilot"
SUSTENANCE = "Sustenance"
LIVING = "Living survivor"
IMPROVISED = "Improvised weapon"
KITS_BY_SIZE = ("Small kit", "Medium kit", "Large kit")  # of 1, 2 and 3 CU
VEHICLE_CLASSES = ("Automobile", "Motorcycle", "Bicycle", "Boat", "Aircraft")
UNARMED = (BRAWL, GRAPPLE)
FIGHTING_SKILLS = (BRAWL, GRAPPLE, DODGE)  # the targets that an opponent's form shows
STANDARD_OPPONENT = "Infected"
_BY_ATTRIBUTE = {"S": "Strength", "P": "Perception", "E": "Empathy", "W": "Willpower"}


class Effect(Model):
    label: Name
    cost: Annotated[int, Field(ge=1, le=20)] = 1
    least_difference: Small = 0
    type: Harm | None = None  # an effect with a type is a hit, so Deadly dice count
    dice: Dice = 0
    no_defense: bool = False
    viral: Small = 0
    foe_speed: Dice = 0
    own_speed: Dice = 0
    next_speed: Dice = 0
    drop_speed: Dice = 0
    next_dos: Small = 0
    aim: Small = 0  # like `next_dos`, but only for the same skill
    depletion: Dice = 0
    cancels: Small = 0
    guard: Small = 0
    heals: Small = 0
    treats: bool = False
    hides: Small = 0
    labor: Dice = 0
    less_risk: Dice = 0
    unlocks: Small = 0  # a Resource level
    travels: Small = 0  # times a vehicle's Range

    @property
    def adds_up(self) -> bool:
        """It does one thing, of which any amount can be bought at once."""
        return self.model_dump(exclude_defaults=True).keys() - {"label", "cost"} in ({"labor"}, {"travels"})

    @property
    def is_aimed(self) -> bool:
        return bool(self.type or self.foe_speed or self.viral or self.cancels)


Effects = Annotated[list[Effect], Field(max_length=12)]


class Skill(Model):
    tier: Tier = "basic"
    base: Annotated[str, Field(pattern="^[SPEW]{2}$")]
    speed: Dice
    save_speed: Dice | None = None
    opposed: bool = False
    firearm: bool = False
    melee: bool = False
    hurts_self: bool = False
    catastrophe_risk: Small = 0
    family: OptionalLine = ""  # such as Diplomacy
    kit: OptionalLine = ""  # what a plain kit is taken for, when it is used with this
    type: Harm | None = None  # of a weapon that has no effects of its own
    effects: Effects = []

    @property
    def primary(self) -> str:
        return self.base[0]

    @property
    def secondary(self) -> str:
        return self.base[1]

    @property
    def is_an_attack(self) -> bool:
        return self.melee or any(effect.type for effect in self.effects)

    @property
    def families(self) -> set[str]:
        """The names by which a trait can mean many skills at once."""
        flags = {"Firearms": self.firearm, "Melee": self.melee, "Attacks": self.is_an_attack}
        flagged = [name for name, is_one in flags.items() if is_one]
        return {self.tier.title(), _BY_ATTRIBUTE[self.primary], self.family, *flagged} - {""}

    @property
    def is_a_treatment(self) -> bool:
        return any(effect.treats or effect.heals for effect in self.effects)


class Gear(Model):
    skill: str = ""  # a kit serves any
    multipliers: Annotated[list[Small], Field(min_length=1, max_length=3)]
    speed: Dice | None = None
    deadly: Dice = 0
    capacity: Small = 0
    durability: Small = 0  # 0 is unbreakable
    action: Annotated[Literal["", "semi", "manual"], AnyCase] = ""  # "manual" is a revolver or a bolt action
    shotgun: bool = False
    improvised: bool = False
    fire_control: Dice = 0
    penetration: Small = 0
    heavy_speed: Dice = 0  # these two apply below Strength 30
    heavy_difficulty: Dice = 0
    range: Count = 0  # a vehicle's, in miles. Its Capacity is its fuel
    family: OptionalLine = ""  # such as Tools
    effects: Effects = []

    @property
    def is_a_kit(self) -> bool:
        return not (self.skill or self.range) and self.multipliers[0] > 0

    @property
    def families(self) -> set[str]:
        flags = {"Kits": self.is_a_kit, "Guns": bool(self.action)}
        return {self.family, *(name for name, is_one in flags.items() if is_one)} - {""}


class Opponent(Model):
    attributes: tuple[Count, Count, Count, Count]
    threshold: Annotated[int, Field(ge=1, le=999)]
    size: Small = 1
    speed: Dice = 2
    hp: Small = 1
    defense: Small = 0
    blunt_defense: Small = 0
    undead: bool = True
    undead_from: Small = 0  # the Viral at which a turned victim counts as undead
    swarm: bool = False
    viral: Small = 0
    viral_grows: bool = True  # with the Outbreak Level
    immune: list[Harm] = []
    targets: dict[Name, Count] = {}
    attacks: Effects = []
    symptoms: list[Symptom] = []
    risk: Small | None = None  # its price, if not the usual one

    @property
    def perception(self) -> int:
        return self.attributes[1]


class Upgrade(Model):
    """Something that Risk buys for an opponent."""

    opponents: Names = []  # with none, for any
    needs: OptionalLine = ""  # another upgrade
    risk: Count = 0
    by: Annotated[Measure, AnyCase] = ""
    each: Shift = 0  # more Risk, for each point of that
    most: Small = 1  # times, or 0 for any number
    strength: Shift = 0
    perception: Shift = 0
    size: Shift = 0
    threshold: Shift = 0
    defense: Shift = 0
    hp: Shift = 0
    speed: Shift = 0
    damage: Dice = 0
    viral: Small = 0
    stresses: bool = False
    text: OptionalLine = ""  # what is left to the table


class Hazard(Model):
    risk: Count | None = None  # or else the price of what it deploys, or the usual one
    deploys: OptionalLine = ""
    priced_by: Annotated[str, Field(pattern="^[SPEW]{0,4}$")] = ""  # those bonuses of what it deploys
    stresses: bool = False
    dice: Dice = 0  # of damage, to each survivor
    type: Harm = "bludgeoning"
    encounter_check: bool = False
    encounter: Small = 0  # DoS
    gives_risk: Small = 0
    difficulty: Dice = 0  # until the party leaves
    skills: Names = []
    least_speed: Dice = 0
    labor: Count = 0  # these three are for the Location
    less_sp: Count = 0
    dp: Small = 0
    spoils: OptionalLine = ""  # a Resource, which gains DP
    spoil_dice: Dice = 0
    toll_time: Small = 0
    toll_labor: Count = 0
    text: OptionalLine = ""

    @property
    def is_a_toll(self) -> bool:
        return bool(self.toll_time or self.toll_labor)


class Resource(Model):
    level: Annotated[int, Field(ge=1, le=9)]
    name: Name
    capacity: Annotated[int, Field(ge=1, le=99)]


class Location(Model):
    size: Annotated[int, Field(ge=1, le=20)] = 1
    risk: Small = 0  # for the GM, when the party first enters
    labor: Count = 0  # added to each task there
    sp: Count = 0  # and to its reward
    facilities: Facilities = "poor"
    hazards: Names = []
    resources: Annotated[list[Resource], Field(max_length=30)] = []


class Task(Model):
    """What the book calls a Mission: a sum of Labor."""

    labor: Annotated[Count, Field(ge=1)]
    risk: Small = 0  # for the GM, when it is begun
    sp: Count = 0
    skills: Names = []
    text: OptionalLine = ""


class Library(Catalogue):
    skills: Annotated[dict[Name, Skill], Field(max_length=200)] = {}
    gear: Annotated[dict[Name, Gear], Field(max_length=300)] = {}
    opponents: Annotated[dict[Name, Opponent], Field(max_length=200)] = {}
    abilities: Annotated[dict[Name, Trait], Field(max_length=200)] = {}
    paradigms: Annotated[dict[Name, Trait], Field(max_length=200)] = {}
    disadvantages: Annotated[dict[Name, Trait], Field(max_length=200)] = {}
    upgrades: Annotated[dict[Name, Upgrade], Field(max_length=200)] = {}
    hazards: Annotated[dict[Name, Hazard], Field(max_length=200)] = {}
    locations: Annotated[dict[Name, Location], Field(max_length=200)] = {}
    tasks: Annotated[dict[Name, Task], Field(max_length=200)] = {}

    def traits(self, kind: TraitKind) -> dict[str, Trait]:
        return self.parts[kind]

    @property
    def skill_families(self) -> list[str]:
        return sorted({family for skill in self.skills.values() for family in skill.families})

    @property
    def gear_families(self) -> list[str]:
        return sorted({*VEHICLE_CLASSES, *(family for gear in self.gear.values() for family in gear.families)})

    def members(self, names: Iterable[str]) -> list[str]:
        """With each family of skills or gear spelled out."""
        entries: dict[str, Skill | Gear] = {**self.skills, **self.gear}
        found: list[str] = []
        for name in names:
            family = [each for each, entry in entries.items() if name in entry.families]
            found += family if family and name not in VEHICLE_CLASSES else [name]
        return [name for name in dict.fromkeys(found) if name not in KITS_BY_SIZE]


@cache
def standard() -> Library:
    files = [built_in(__package__, name) for name in ("library", "traits", "world")]
    return Library.model_validate({part: entries for file in files for part, entries in file.items()})
