"""Skills, gear and opponents, and the effects that degrees buy."""

from functools import cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from adrenatray.core.files import built_in
from adrenatray.core.model import AnyCase, Count, Model, Name, Small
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
Dice = Annotated[int, Field(ge=0, le=12)]

# The entries that the rules themselves name.
BRAWL = "Brawl"
GRAPPLE = "Grapple"
FIRST_AID = "First Aid"
UNARMED = (BRAWL, GRAPPLE)
STANDARD_OPPONENT = "Infected"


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
    effects: Effects = []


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

    @property
    def perception(self) -> int:
        return self.attributes[1]


class Library(Catalogue):
    skills: Annotated[dict[Name, Skill], Field(max_length=200)] = {}
    gear: Annotated[dict[Name, Gear], Field(max_length=300)] = {}
    opponents: Annotated[dict[Name, Opponent], Field(max_length=200)] = {}


@cache
def standard() -> Library:
    return Library.model_validate(built_in(__package__, "library"))
