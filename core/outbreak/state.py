"""Everything an Outbreak campaign stores."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.contract.play import Play
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Model, Small, countable, look_up
from adrenatray.core.outbreak.character import Character, Item
from adrenatray.core.outbreak.library import KITS_BY_SIZE, Gear, Harm, Library, Opponent, standard
from adrenatray.core.outbreak.plans import Declaration, Plan
from adrenatray.core.outbreak.prepared import MissionScene, OutbreakMission
from adrenatray.core.outbreak.sites import Lingering, Site, Stock, Toll, Work
from adrenatray.core.outbreak.traits import (
    ANY_TIME,
    TRAIT_KINDS,
    Boon,
    Had,
    Learned,
    Modifier,
    Moment,
    Occasion,
    Stat,
)
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.lazy import LazyDict
from adrenatray.core.state.prepared import WithMissions, shelf_of
from adrenatray.core.text.message import Message, term

Phase = Literal["intent", "check", "resolution"]
_MOST_CAST = 40


class Rulings(Model):
    double_zero: Literal["100", "0"] = Field(default="100", title="00 and 0 reads")
    special_face: Literal["five", "explode"] = Field(default="five", title="A ★ is five, or five and another throw")
    lose_round_at: Annotated[int, Field(ge=24, le=25, title="The Speed total that loses the next round")] = 25
    risk_per_dof: Literal["one", "outbreak_level"] = Field(default="one", title="Risk for each survivor's DoF")
    threshold: Literal["reach", "exceed"] = Field(default="reach", title="HP is lost when damage does this to DT")
    mixed_piercing: Literal["defended", "ignores_defense"] = Field(default="defended", title="Defense against gunshots")
    succumb: Literal["reach", "exceed"] = Field(
        default="reach", title="A victim turns when Viral does this to the bonus"
    )
    durability: Literal["needs_faces", "each_face"] = Field(
        default="needs_faces", title="How ★ on Depletion dice wear gear"
    )
    ol_bonus: Literal["always", "on_success"] = Field(
        default="always", title="The Outbreak Level adds to an encounter check"
    )
    opponent_price: Annotated[int, Field(ge=1, le=20, title="Encounter DoS for each opponent")] = 1
    opponent_risk: Annotated[int, Field(ge=0, le=99, title="Risk for an opponent that has no price")] = 5
    hazard_risk: Annotated[int, Field(ge=0, le=99, title="Risk for a Hazard that has no price")] = 5


class Wound(Model):
    """An Injury that the GM is still to pick."""

    who: str
    type: Harm
    hp: Small


class Firearm(Model):
    who: str
    item: str


class Outbreak(WithMissions[OutbreakMission, MissionScene]):
    missions: LazyDict[OutbreakMission] = shelf_of(OutbreakMission)
    rulings: Rulings = Rulings()
    custom: Library = Library()
    cast: Annotated[dict[str, Character], Field(max_length=_MOST_CAST)] = {}
    risk: Count = 0
    level: Annotated[int, Field(ge=0, le=4)] = 1
    time: Annotated[int, Field(ge=0, le=10**6)] = 0
    labor: Count = 0
    labor_needed: Count = 0
    hidden: Small = 0  # Stealth DoS against the next encounter check
    encounter: Count = 0  # its DoS, still to be spent on opponents
    round: Count = 0  # 0 outside an encounter
    phase: Phase = "intent"
    plans: dict[str, Plan] = {}
    bloodied: list[str] = []  # those who lost HP this round
    fired: list[Firearm] = []  # in this encounter
    wounds: list[Wound] = []
    shaken: list[str] = []  # those who are still to lose 1 Morale, or cope
    sites: dict[str, Site] = {}  # by name, oldest first
    place: str = ""  # the one that the party is at
    hauled: Annotated[list[Stock], Field(max_length=60)] = []
    lingering: Annotated[list[Lingering], Field(max_length=20)] = []
    toll: Toll | None = None
    work: Work | None = None
    crowd: Small = 0  # panicked people, each of whom takes 1 Risk off opponents and upgrades
    last_declared: dict[str, list[Declaration]] = {}  # by each opponent, in this encounter
    worst_for_all: bool = False  # for the rest of this round, opponents buy their worst attacks unasked

    @property
    def library(self) -> Library:
        return standard().plus(self.custom)

    @property
    def survivors(self) -> dict[str, Character]:
        """Those who live, and are here."""
        return {who: each for who, each in self.cast.items() if each.is_in_play and not each.opponent}

    @property
    def foes(self) -> list[str]:
        """Those that stand."""
        return [who for who, each in self.cast.items() if each.is_in_play and each.opponent]

    @property
    def is_at_a_stronghold(self) -> bool:
        return self.site is not None and self.site.is_a_stronghold

    @property
    def site(self) -> Site | None:
        return self.sites.get(self.place)

    @property
    def room_in_the_cast(self) -> int:
        return _MOST_CAST - len(self.cast)

    def leave(self) -> None:
        self.place = ""
        self.lingering = []

    @property
    def is_declaring(self) -> bool:
        return self.round > 0 and self.phase == "intent"

    def character(self, who: str | None) -> Character:
        if who not in self.cast:
            raise BadInput(Say.not_at_the_table())
        return self.cast[who]

    def must_declare(self, who: str) -> bool:
        character = self.cast[who]
        has_declared = who in self.plans and bool(self.plans[who].intents)
        return self.is_declaring and character.is_in_play and not (has_declared or character.carried.lost_round)

    def breed(self, character: Character) -> Opponent | None:
        return look_up(character.opponent, self.library.opponents, Say.opponent_noun()) if character.opponent else None

    def undead(self, character: Character) -> bool:
        breed = self.breed(character)
        return bool(breed and breed.undead and character.viral >= breed.undead_from)

    def gear_of(self, item: Item) -> Gear | None:
        return self.library.gear.get(item.entry)

    def traits(self, character: Character) -> Iterator[Had]:
        library = self.library
        for kind in TRAIT_KINDS:
            for learned in character.learned(kind):
                yield Had(kind, learned, library.traits(kind)[learned.name])

    def occasion(self, character: Character, skill: str, item: str = "") -> Occasion:
        """Using that skill, with that item."""
        found = self.library.skills.get(skill)
        names = set()
        if (carried := character.item(item)) and (gear := self.gear_of(carried)):
            names = {carried.name, carried.entry, *gear.families}
        if found and item in KITS_BY_SIZE and found.kit in self.library.gear:
            names |= {found.kit, *self.library.gear[found.kit].families}
        skills = {skill, *found.families} if found else set()
        return Occasion(frozenset(skills), frozenset(names), is_labor=self.is_labor(skill))

    def is_labor(self, skill: str) -> bool:
        found = self.library.skills.get(skill)
        if found is None:
            return False
        if self.work:
            return skill in self.work.skills if self.work.skills else not found.is_an_attack
        return any(effect.labor for effect in found.effects)

    def boons(self, character: Character, occasion: Occasion = ANY_TIME) -> Iterator[Boon]:
        for _, learned, trait in self.traits(character):
            for modifier in trait.modifiers:
                if modifier.fits(learned, occasion) and self._holds(character, learned, modifier, occasion):
                    yield Boon(learned.name, modifier.to, modifier.amount(learned.tier))

    def boost(self, character: Character, stat: Stat, occasion: Occasion = ANY_TIME) -> int:
        """What all their traits add to it."""
        return sum(boon.amount for boon in self.boons(character, occasion) if boon.stat == stat)

    def reminders(self, character: Character, moment: Moment, occasion: Occasion = ANY_TIME) -> list[Message]:
        return [
            Say.trait_and_text(trait=term(learned.name), text=term(reminder.text))
            for _, learned, trait in self.traits(character)
            for reminder in trait.reminders
            if reminder.at == moment and reminder.fits(learned, occasion)
        ]

    def is_coping(self, character: Character, learned: Learned) -> bool:
        return self.time < learned.coping_until or not character.morale

    def _holds(self, character: Character, learned: Learned, modifier: Modifier, occasion: Occasion) -> bool:
        match modifier.when:
            case "always":
                return True
            case "success":
                return occasion.is_a_success
            case "stationed":
                return self.is_at_a_stronghold
            case "injury save":
                return occasion.is_an_injury_save
            case "its stressor":
                return occasion.stressor == learned.name
            case "coping":
                return self.is_coping(character, learned)
            case "switched on":
                return learned.is_switched_on

    def threshold(self, character: Character) -> int:
        breed = self.breed(character)
        base = breed.threshold if breed else character.bonus("S") + character.bonus("W")
        base += self.boost(character, "threshold") + sum(sum(each.thrown) for each in character.abilities)
        return max(base + character.more_threshold - character.untreated("flesh wound", "burn", "frostbite"), 1)

    def check_alive(self, who: str) -> Character:
        character = self.character(who)
        if not character.hp:
            raise NotAllowed(Say.is_dead(name=character.name))
        return character

    def add_risk(self, risk: int) -> None:
        self.risk = countable(self.risk + risk)

    def risk_for(self, failures: int) -> int:
        """For a survivor's DoF."""
        return failures * self.level if self.rulings.risk_per_dof == "outbreak_level" else failures


OutbreakPlay = Play[Outbreak]
