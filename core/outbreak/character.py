"""What is stored of a survivor or an opponent."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from adrenatray.core.model import AnyCase, Count, Model, Name, Shift, Small
from adrenatray.core.outbreak.library import Dice, Symptom
from adrenatray.core.outbreak.traits import Learned, TraitKind
from adrenatray.core.state.belongings import Belonging, Listed, give_ids

_InjuryKind = Literal["bone", "flesh wound", "open wound", "burn", "frostbite", "infection", "poisoned"]
INJURY_KINDS: tuple[_InjuryKind, ...] = get_args(_InjuryKind)
InjuryKind = Annotated[_InjuryKind, AnyCase]
Attribute = Annotated[int, Field(ge=0, le=999)]
AttributeName = Literal["strength", "perception", "empathy", "willpower"]
ATTRIBUTES: dict[str, AttributeName] = {"S": "strength", "P": "perception", "E": "empathy", "W": "willpower"}
SYMPTOM_ATTRIBUTES: dict[Symptom, str] = {"necrosis": "S", "hallucination": "P", "rage": "E", "delirium": "W"}
AVERAGE = 30
_MOST_INJURIES = 30
_Traits = Annotated[list[Learned], Field(max_length=40)]


class Item(Belonging):
    dp: Small = 0
    capacity: Small = 0
    durability: Small | None = None  # None is unbreakable, 0 broken
    exhausted: bool = False
    cu: Small = 0  # that buying it added to their cargo
    counts_as: str = ""  # an entry of the library, if not the one of its own name

    @property
    def entry(self) -> str:
        return self.counts_as or self.name

    @property
    def is_usable(self) -> bool:
        return not self.exhausted and self.durability != 0


class Injury(Listed):
    kind: InjuryKind
    hp: Small = 1  # lost with it
    treating: Small = 0  # DoS spent on it so far
    treated: bool = False
    sepsis: Small = 0  # HP lost to an Infection, each of which makes it harder to treat

    @property
    def sort(self) -> str:
        return self.kind


class Carried(Model):
    """What waits for the next pool."""

    speed: Count = 0
    difficulty: Count = 0
    depletion: Count = 0
    dos: Count = 0
    aim: dict[str, Count] = {}  # DoS for the next check with each skill, however late it comes
    save_dos: Count = 0  # for the next save
    dof: Count = 0  # for the next check
    actions: Count = 0
    lost_round: bool = False

    def beyond_a_pool(self) -> "Carried":
        """What waits for a check of its own."""
        return Carried(aim=self.aim, save_dos=self.save_dos, dof=self.dof)


class Character(Model):
    name: Name
    strength: Attribute = AVERAGE
    perception: Attribute = AVERAGE
    empathy: Attribute = AVERAGE
    willpower: Attribute = AVERAGE
    opponent: str = ""  # its entry in the library; empty for a survivor
    has_turned: bool = False  # a survivor once
    absent: bool = False
    size: Small = 1
    hp: Small = 5
    max_hp: Small = 5
    damage: Count = 0
    defense: Small = 0
    more_threshold: Annotated[int, Field(ge=-99, le=999)] = 0
    more_speed: Shift = 0
    more_damage: Dice = 0
    advances: Annotated[dict[Name, Small], Field(max_length=200)] = {}
    training: Annotated[dict[Name, Small], Field(max_length=200)] = {}
    gear: Annotated[list[Item], Field(max_length=30)] = []
    cargo: Small = 0
    injuries: Annotated[list[Injury], Field(max_length=_MOST_INJURIES)] = []
    viral: Small = 0
    strain: str = ""  # the opponent whose virus it is
    symptoms: list[Symptom] = []
    fatigue: Small = 0
    hunger: Count = 0  # Time since the last meal
    morale: Small = 0
    insanity: Small = 0
    sp: Count = 0
    gestalt: Small = 0
    upgrades: list[str] = []  # an opponent's
    abilities: _Traits = []
    paradigms: _Traits = []
    disadvantages: _Traits = []
    carried: Carried = Carried()

    @model_validator(mode="after")
    def _with_ids(self) -> Self:
        give_ids(self.gear)
        give_ids(self.injuries)
        return self

    @property
    def is_in_play(self) -> bool:
        return self.hp > 0 and not self.absent

    @property
    def was_played(self) -> bool:
        """Campaigns from before `has_turned` know it by the strain alone."""
        return not self.opponent or self.has_turned or bool(self.strain)

    @property
    def hp_lost(self) -> int:
        return max(self.max_hp - self.hp, 0)

    def learned(self, kind: TraitKind) -> list[Learned]:
        return list(getattr(self, kind))

    def item(self, name: str) -> Item | None:
        """Of several with one name, one that still works."""
        return max((item for item in self.gear if item.name == name), key=lambda item: item.is_usable, default=None)

    def score(self, attribute: AttributeName) -> int:
        return int(getattr(self, attribute))

    def attribute(self, letter: str) -> int:
        return self.score(ATTRIBUTES[letter])

    def bonus(self, letter: str) -> int:
        return self.attribute(letter) // 10

    def untreated(self, *kinds: InjuryKind) -> int:
        """How many Injuries of these kinds, or with none named of any."""
        return len(
            [injury for injury in self.injuries if not injury.treated and injury.kind in (kinds or INJURY_KINDS)]
        )

    def suffers(self, symptom: Symptom) -> int:
        """How strongly: a symptom acts once for each Viral point."""
        return self.viral if symptom in self.symptoms else 0

    def drop(self, item: Item) -> None:
        self.gear = [each for each in self.gear if each is not item]
        self.cargo = max(self.cargo - item.cu, 0)

    def injure(self, injury: Injury) -> None:
        self.injuries = [*self.injuries, injury][-_MOST_INJURIES:]
