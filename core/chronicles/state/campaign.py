"""The campaign as a whole."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from adrenatray.core.chronicles.library import Action, Dl, Library, Threat, standard
from adrenatray.core.chronicles.state.decisions import Decision, Personal
from adrenatray.core.chronicles.state.fight import Ally, Fight, Fighter, Group
from adrenatray.core.chronicles.state.people import MOST_LIVING_GROUPS, MOST_PEOPLE, LivingGroup, Person
from adrenatray.core.chronicles.state.prepared import Mission, MissionScene
from adrenatray.core.chronicles.state.survivor import Item, Supply, Survivor
from adrenatray.core.chronicles.state.words import Say
from adrenatray.core.contract.bands import BANDS, Band, band_index, bands_reached
from adrenatray.core.contract.play import Play
from adrenatray.core.dice import Die
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Model, Name, OptionalLine, OptionalName, Small, look_up
from adrenatray.core.state.lazy import LazyDict
from adrenatray.core.state.prepared import WithMissions, shelf_of
from adrenatray.core.text.message import Message, term, verbatim

MOST_SURVIVORS = 12
EVERYONE = "all"  # in place of a Survivor's id
ShelterSize = Annotated[int, Field(ge=1, le=6)]
OpeningKind = Literal["door", "window"]
_Points = Annotated[int, Field(ge=1, le=999)]
D = TypeVar("D", bound=Model)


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
    yellow: _Points = Field(default=7, title="Yellow starts at")
    orange: _Points = Field(default=19, title="Orange starts at")
    red: _Points = Field(default=43, title="Red starts at")
    track_end: _Points = Field(default=99, title="The Adrenaline track stops at")
    skill_at_once: bool = Field(default=False, title="A Skill unlocked by an attack already changes its hits")
    head_kills: bool = Field(default=True, title="On a Major Injury roll a Head kills, instead of counting as a 5")
    lucky_fresh_rerolls: bool = Field(default=True, title="After Lucky, Mastery Heads may be rerolled afresh")
    reaper_is_success: bool = Field(
        default=False, title="Reaper's extra hit is a success, with Adrenaline and against Trouble"
    )
    ally_hits: Annotated[int, Field(ge=0, le=9, title="Hits that an ally lands each round")] = 1
    allies_are_attacked: bool = Field(default=True, title="Allies take a share of the enemies' attacks")

    @property
    def starts(self) -> tuple[int, ...]:
        return 0, self.yellow, self.orange, self.red

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.yellow < self.orange < self.red <= self.track_end:
            raise ValueError(Say.bands_out_of_order())
        return self


class Circumstances(Model):
    """Of an Action roll."""

    action: Action
    dl: Dl = 0
    helped: bool = False
    tool: Annotated[int, Field(ge=0, le=2)] = 0
    item: Annotated[str, Field(max_length=60)] = ""  # a carried tool that is used for it
    more_dice: Annotated[int, Field(ge=-12, le=12)] = 0
    conditions: bool = True  # whether the Survivor's Conditions bear on it
    trivial: bool = False  # gives no Adrenaline


class Task(Model):
    """A Prolonged Action."""

    title: Name
    action: Action
    target: Annotated[int, Field(ge=1, le=99)]
    successes: Count = 0
    search: bool = False
    repeats: Small = 1
    dl: Dl = 0

    @property
    def name(self) -> Message:
        return term(self.title) if self.search else verbatim(self.title)


class Side(Model):
    """Of an Opposed Action. The GM's has neither `who` nor circumstances."""

    who: str | None
    circumstances: Circumstances | None
    dice: list[Die]
    forced: Small = 0
    passed: bool = False


class Opening(Model):
    kind: OpeningKind
    hp: Small
    max_hp: Small


class Address(Model):
    """What and where a Shelter is. Any of it may be left unsaid."""

    name: OptionalName = ""
    site: OptionalName = ""
    district: OptionalName = ""  # or a place
    location: OptionalLine = ""


class Shelter(Address):
    size: ShelterSize
    openings: list[Opening] = []
    assets: Annotated[list[Name], Field(max_length=24)] = []
    assault: bool = False
    inside: Count = 0  # the Strength that has got in


class SupplyCheck(Model):
    supply: Supply
    successes: Count = 0
    waiting: list[str] = []
    counted: list[str] | None = None  # those who were there to roll; format 2 counted the whole party


class Trouble(Model):
    """That the rules leave to the GM."""

    who: str
    title: Message  # of the roll
    item: str = ""
    kept: bool = False  # for later


class Stashed(Model):
    item: Item
    secret: bool = False


class Chronicles(WithMissions[Mission, MissionScene]):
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
    troubles: dict[str, Trouble] = {}
    stash: Annotated[dict[str, Stashed], Field(max_length=200)] = {}
    people: Annotated[LazyDict[Person], Field(max_length=MOST_PEOPLE)] = Field(default_factory=lambda: LazyDict(Person))
    living_groups: Annotated[LazyDict[LivingGroup], Field(max_length=MOST_LIVING_GROUPS)] = Field(
        default_factory=lambda: LazyDict(LivingGroup)
    )
    missions: LazyDict[Mission] = shelf_of(Mission)

    @property
    def library(self) -> Library:
        return standard().plus(self.custom)

    @property
    def on_mission(self) -> bool:
        return self.phase == "mission"

    @property
    def moment(self) -> tuple[object, ...]:
        fight = (self.fight.round, self.fight.phase, self.fight.late_turn) if self.fight else ()
        return self.phase, self.day, *fight

    @property
    def party(self) -> dict[str, Survivor]:
        """The living who are present."""
        return {who: survivor for who, survivor in self.living.items() if not survivor.absent}

    @property
    def living(self) -> dict[str, Survivor]:
        return {who: survivor for who, survivor in self.survivors.items() if not survivor.dead}

    @property
    def on_their_feet(self) -> list[str]:
        return [who for who, survivor in self.party.items() if survivor.standing]

    @property
    def enemies(self) -> dict[str, Group]:
        """The groups that still stand."""
        if self.fight is None:
            return {}
        return {key: group for key, group in self.fight.horde.items() if group.count}

    @property
    def allies(self) -> dict[str, Ally]:
        """Those who still stand in the fight."""
        if self.fight is None:
            return {}
        return {key: ally for key, ally in self.fight.allies.items() if ally.count}

    @property
    def people_keys(self) -> dict[str, str]:
        """By name."""
        return {name: key for key, name in self.people.peek("name").items()}

    def person_key(self, person: str) -> str:
        """From their id or their name."""
        return person if person in self.people else look_up(person, self.people_keys, Say.person())

    def living_group(self, key: str) -> LivingGroup:
        if key not in self.living_groups:
            raise BadInput(Say.there_is_no_such_group())
        return self.living_groups[key]

    def survivor(self, who: str | None) -> Survivor:
        if who not in self.survivors:
            raise BadInput(Say.not_at_the_table())
        return self.survivors[who]

    def one_or_all(self, who: str) -> dict[str, Survivor]:
        return self.party if who == EVERYONE else {who: self.survivor(who)}

    def take_decision(self, key: str, kind: type[D], who: str | None = None) -> D:
        """Take it off the table. With `who`, it must be theirs."""
        found = self.decisions.get(key)
        is_theirs = who is None or (isinstance(found, Personal) and found.who == who)
        if not (isinstance(found, kind) and is_theirs):
            raise NotAllowed(Say.that_has_been_decided_already())
        del self.decisions[key]
        return found

    def band(self, survivor: Survivor) -> Band:
        return BANDS[band_index(survivor.adrenaline, self.rulings.starts)]

    def bands_reached(self, survivor: Survivor) -> tuple[Band, ...]:
        return bands_reached(survivor.adrenaline, self.rulings.starts)

    def max_stress(self, survivor: Survivor) -> int:
        return (survivor.attribute("brains") + survivor.attribute("grit")) * self.rulings.stress_factor

    def stress_left(self, survivor: Survivor) -> int:
        return self.max_stress(survivor) - survivor.stress

    def current_fight(self) -> Fight:
        if self.fight is None:
            raise NotAllowed(Say.there_is_no_fight())
        return self.fight

    def fighter(self, who: str | None) -> Fighter | None:
        """None for a Survivor who is in no fight, has fled it or is absent."""
        fighter = self.fight.fighters.get(who or "") if self.fight else None
        return None if fighter is None or fighter.fled or self.survivor(who).absent else fighter

    def away(self, who: str) -> bool:
        """At Range 1 or more."""
        fighter = self.fighter(who)
        if self.fight is None or fighter is None:
            return False
        return self.fight.is_opening or fighter.away_until >= self.fight.round


ChroniclesPlay = Play[Chronicles]


def ask_for(play: ChroniclesPlay, decision: Decision) -> None:
    play.state.decisions[play.new_id("d")] = decision
