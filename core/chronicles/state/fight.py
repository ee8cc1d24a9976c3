"""A fight: its enemies, and what each Survivor has done in it."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles.state.words import Say
from adrenatray.core.model import Count, Model, Name, Small
from adrenatray.core.text.message import Message, joined, term, verbatim

Mutation = Literal["", "berserker", "toxic", "seeker", "skinner"]
AddOn = Literal["fast", "very fast", "grabbing", "impervious", "meat shield", "unbearable"]
Phase = Literal["opening", "early", "survivors", "enemies"]
Gift = Literal["support", "disengage"]  # an Action from another's Skill, by what it may be spent on
Ambush = Annotated[int, Field(ge=0, le=2)]
NOT_AWAY = -1


class Act(StrEnum):
    """What an Action of a round is spent on."""

    MELEE = "melee"
    RANGED = "ranged"
    CLOSE_ATTACK = "close attack"  # either of those two, at Range 0
    CHARGE = "charge"
    IMPROVISED = "improvised"
    EVADE = "evade"
    DISENGAGE = "disengage"
    FIRST_AID = "first aid"
    AIM = "aim"
    DRAW = "draw"
    PICK_UP = "pick up"
    RELOAD = "reload"
    MAKE_NOISE = "make noise"
    SECURITY = "security"
    SCAVENGE = "scavenge"
    OTHER = "other"


class Group(Model):
    """Enemies that are all alike."""

    enemy: Name
    count: Annotated[int, Field(ge=0, le=999)]
    wounds: Small = 0  # on the one in front
    scorched: Small = 0  # HP that fire or a blast took from every one of them
    mutation: Mutation = ""
    add_ons: list[AddOn] = []
    extra_hp: Small = 0
    person: str = ""  # the id of a Non-player Survivor, who is a group of one
    called: str = ""  # their name
    is_out: bool = False  # their fall has been told

    @property
    def label(self) -> str:
        """Its key in the Horde, by which commands name it."""
        if self.person:
            return self.person
        name = " ".join(self._words)
        return f"{name} +{self.extra_hp} HP" if self.extra_hp else name

    @property
    def name(self) -> Message:
        if self.person:
            return verbatim(self.called)
        enemy = joined(map(term, self._words), " ")
        return Say.with_extra_hp(enemy=enemy, extra_hp=self.extra_hp) if self.extra_hp else enemy

    @property
    def counted(self) -> Message:
        return self.name if self.person else Say.enemies(count=self.count, enemy=self.name)

    @property
    def _words(self) -> list[str]:
        return [*(word.title() for word in (*sorted(set(self.add_ons)), self.mutation) if word), self.enemy]


class Ally(Group):
    """A person on the Survivors' side."""

    attacks: Count = 0  # their share of the enemies' attacks


class Turn(Model):
    """One Survivor's round."""

    main: bool = True  # still unspent
    support: Small = 1
    extras_used: list[str] = []  # Skills by name, and the moves "lead" and "save"
    given: list[Gift] = []
    aimed: bool = False
    noisy: bool = False
    hits: Small = 0
    shots: Small = 0
    evaded: Small = 0
    attacks: Count = 0  # their share of the enemies' attacks
    tough_it_out: Small = 0  # damage to cancel with Stress
    has_ignored: bool = False  # damage, which Dreadnought does once a round


class Fighter(Model):
    turn: Turn = Turn()
    away_until: int = NOT_AWAY  # the last round they spend at Range 1
    owed: bool = False  # an Action of the next round went on Evading
    late: bool = False  # acts after the enemies
    dropped: bool = False
    unloaded: bool = False
    down_in: int | None = None  # the round in which they fell unconscious
    fled: bool = False


class Sharing(Model):
    """What the enemies' attacks were last shared out for."""

    attacks: Count = 0
    among: list[str] = []
    settled: list[str] = []  # those whose share the table has set, the latest last


class Fight(Model):
    round: Count = 0  # 0 for Opening Shots
    phase: Phase = "opening"
    horde: Annotated[dict[str, Group], Field(max_length=40)] = {}
    fighters: dict[str, Fighter] = {}
    allies: dict[str, Ally] = {}  # by person
    most_living: Count = 0  # enemies, at any one time
    dark: bool = False
    ambush: Ambush = 0
    distracted: bool = False  # someone Made Noise this round
    early_done: bool = False
    late_turn: bool = False  # the enemies have attacked, and late Survivors now act
    won: bool = False
    shared: Sharing = Sharing()

    def name_of(self, key: str) -> Message:
        """A key has a prime for each earlier group of its kind that a blast has hurt."""
        group = self.horde[key]
        return joined([group.name, key.removeprefix(group.label)], "")

    def find_person(self, person: str) -> Group | None:
        """On either side."""
        return self.allies.get(person) or self.horde.get(person)

    @property
    def is_opening(self) -> bool:
        return self.round == 0

    @property
    def enemies_attack(self) -> bool:
        return self.phase in ("early", "enemies")
