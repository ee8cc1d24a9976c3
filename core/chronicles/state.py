"""Everything a Chronicles campaign stores."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from adrenatray.core.bands import BANDS, Band, band_index
from adrenatray.core.chronicles.library import ATTRIBUTES, GRID, Action, Attribute, Library, Proficiency, standard
from adrenatray.core.dice import Die
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import AnyCase, Count, Model, Name, Small

Severity = Annotated[Literal["hindering", "impairing"], AnyCase]
Slot = Annotated[Literal["ready", "holster", "backpack"], AnyCase]
Mutation = Literal["", "berserker", "toxic", "seeker", "skinner"]
AddOn = Literal["fast", "very fast", "grabbing", "impervious", "meat shield", "unbearable"]
Supply = Literal["food", "parts", "medicine"]
Threat = Annotated[int, Field(ge=0, le=4)]
Score = Annotated[int, Field(ge=0, le=12)]
MOST_SURVIVORS = 12


class Rulings(Model):
    """Where the book is silent or offers a choice."""

    stress_factor: Annotated[int, Field(ge=1, le=3, title="Max Stress is (Brains + Grit) times")] = 2
    always_roll_one: bool = Field(default=False, title="A pool of 0 or less still rolls one die")
    conditions_add_up: bool = Field(
        default=False, title="Different Conditions add up, instead of only the worst applying"
    )
    ordinary_is_tens: bool = Field(default=True, title="In a D66 the ordinary die is the tens")
    tables_run_up: bool = Field(default=True, title="D6 tables run from 1 to 6, not from 6 to 1")
    friendly_fire_hp: Annotated[int, Field(ge=0, le=9, title="HP that Friendly Fire costs")] = 1
    yellow: Annotated[int, Field(ge=1, le=999, title="Yellow starts at")] = 7
    orange: Annotated[int, Field(ge=1, le=999, title="Orange starts at")] = 19
    red: Annotated[int, Field(ge=1, le=999, title="Red starts at")] = 43
    track_end: Annotated[int, Field(ge=1, le=999, title="The Adrenaline track stops at")] = 99
    skill_at_once: bool = Field(default=False, title="A Skill unlocked by an attack already changes its hits")
    head_kills: bool = Field(default=True, title="On a Major Injury roll a Head kills, instead of counting as a 5")
    lucky_fresh_rerolls: bool = Field(default=True, title="After Lucky, Mastery Heads may be rerolled afresh")
    reaper_is_success: bool = Field(
        default=False, title="Reaper's extra hit is a success, with Adrenaline and against Trouble"
    )

    @property
    def starts(self) -> tuple[int, ...]:
        return 0, self.yellow, self.orange, self.red

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.yellow < self.orange < self.red <= self.track_end:
            raise ValueError("the bands must start in the order Yellow, Orange, Red, within the track")
        return self


class Item(Model):
    name: Name
    slot: Slot = "backpack"
    hp: Small = 0  # of protection
    max_hp: Small = 0
    useless: bool = False  # until the next Shelter Phase


class Condition(Model):
    name: Name
    severity: Severity = "hindering"
    lasting: bool = False  # a rest does not end it


class Injury(Model):
    attribute: Attribute | None = None  # until it is chosen
    weeks: Small
    days: Count = 0  # since it happened


class Survivor(Model):
    name: Name
    archetype: Annotated[str, Field(max_length=60)] = ""
    attributes: dict[Attribute, Score]
    proficiencies: dict[Proficiency, Score]
    favored: Annotated[list[Action], Field(max_length=18)] = []
    skills: dict[Annotated[Band, AnyCase], Annotated[list[Name], Field(max_length=8)]] = {}
    gear: Annotated[list[Item], Field(max_length=30)] = []
    level: Annotated[int, Field(ge=0, le=8)] = 0
    xp: Count = 0
    hp: Small = 0
    stress: Small = 0
    adrenaline: Count = 0
    conditions: Annotated[list[Condition], Field(max_length=12)] = []
    injuries: Annotated[list[Injury], Field(max_length=12)] = []
    dead: bool = False
    # These last one Mission.
    picked: dict[Band, Name] = {}  # in bands that hold several Skills
    unlocked: list[Name] = []
    short_of: list[Supply] = []
    used: list[str] = []  # once-a-day and once-a-Mission moves
    shared: str = ""  # the Skill lent through Brother in Arms

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if missing := [key for key in (*ATTRIBUTES, *GRID) if key not in self.attributes | self.proficiencies]:
            raise ValueError(f"{self.name} has no score for {', '.join(missing)}")
        return self

    def attribute(self, name: str) -> int:
        return max(self.attributes[name] - sum(injury.attribute == name for injury in self.injuries), 0)  # type: ignore[index]

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.dead


class Group(Model):
    """Enemies that are all alike."""

    enemy: Name
    count: Annotated[int, Field(ge=0, le=999)]
    wounds: Small = 0  # on the one in front
    scorched: Small = 0  # HP that fire or a blast took from every one of them
    mutation: Mutation = ""
    add_ons: list[AddOn] = []
    extra_hp: Small = 0


class Turn(Model):
    """One Survivor's round."""

    main: bool = True  # still unspent
    support: Small = 1
    extras_used: list[str] = []
    given: list[str] = []  # extra Actions from others' Skills, by what they may be spent on
    aimed: bool = False
    noisy: bool = False
    hits: Small = 0
    shots: Small = 0
    evaded: Small = 0
    attacks: Count = 0  # their share of the enemies' attacks
    tough_it_out: Small = 0  # damage to cancel with Stress


class Fighter(Model):
    turn: Turn = Turn()
    away_until: int = -1  # the last round they spend at Range 1
    owed: bool = False  # an Action of the next round went on Evading
    late: bool = False  # acts after the enemies
    dropped: bool = False
    unloaded: bool = False
    down_in: int | None = None
    fled: bool = False


class Fight(Model):
    round: Count = 0  # 0 for Opening Shots
    phase: Literal["opening", "early", "survivors", "enemies"] = "opening"
    horde: Annotated[dict[str, Group], Field(max_length=40)] = {}
    fighters: dict[str, Fighter] = {}
    dark: bool = False
    ambush: Annotated[int, Field(ge=0, le=2)] = 0
    distracted: bool = False  # someone Made Noise this round
    early_done: bool = False
    late_turn: bool = False  # the enemies have attacked, and late Survivors now act
    won: bool = False


class Task(Model):
    """A Prolonged Action."""

    title: Name
    action: Action
    target: Annotated[int, Field(ge=1, le=99)]
    successes: Count = 0
    search: bool = False
    repeats: Small = 1


class Decision(Model):
    kind: Literal["friendly fire", "find", "lose item", "shortage", "cancel damage", "event"]
    who: str = ""
    what: str = ""
    amount: Small = 0


class Side(Model):
    who: str | None
    detail: dict[str, Any]
    dice: list[Die]
    forced: Small = 0
    passed: bool = False


class Opening(Model):
    kind: Literal["door", "window"]
    hp: Small
    max_hp: Small


class Shelter(Model):
    size: Annotated[int, Field(ge=1, le=6)]
    openings: list[Opening] = []
    assets: Annotated[list[Name], Field(max_length=24)] = []
    assault: bool = False
    inside: Count = 0  # the Strength that has got in


class SupplyCheck(Model):
    supply: Supply
    successes: Count = 0
    waiting: list[str] = []


class Chronicles(Model):
    rulings: Rulings = Rulings()
    custom: Library = Library()
    survivors: Annotated[dict[str, Survivor], Field(max_length=MOST_SURVIVORS)] = {}
    phase: Literal["mission", "shelter"] = "mission"
    threat: Threat = 1
    day: Count = 1
    heartened: bool = False
    fight: Fight | None = None
    tasks: Annotated[dict[str, Task], Field(max_length=12)] = {}
    decisions: dict[str, Decision] = {}
    opposed: list[Side] = []
    shelter: Shelter | None = None
    supply_check: SupplyCheck | None = None

    @property
    def library(self) -> Library:
        return standard().plus(self.custom)

    @property
    def party(self) -> dict[str, Survivor]:
        return {who: survivor for who, survivor in self.survivors.items() if not survivor.dead}

    def survivor(self, who: str | None) -> Survivor:
        if who not in self.survivors:
            raise BadInput("That Survivor is not at the table")
        return self.survivors[who]

    def decided(self, key: str, kind: str, who: str | None = None) -> Decision:
        """Take a decision off the table."""
        found = self.decisions.get(key)
        if found is None or found.kind != kind or who not in (None, found.who):
            raise NotAllowed("That has been decided already")
        return self.decisions.pop(key)

    def band(self, survivor: Survivor) -> Band:
        return BANDS[band_index(survivor.adrenaline, self.rulings.starts)]

    def max_stress(self, survivor: Survivor) -> int:
        return (survivor.attribute("brains") + survivor.attribute("grit")) * self.rulings.stress_factor

    def fighter(self, who: str | None) -> Fighter | None:
        fighter = self.fight.fighters.get(who or "") if self.fight else None
        return None if fighter is None or fighter.fled else fighter

    def away(self, who: str) -> bool:
        """At Range 1 or more."""
        fighter = self.fighter(who)
        return bool(self.fight and fighter and (self.fight.round == 0 or fighter.away_until >= self.fight.round))
