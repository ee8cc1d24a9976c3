"""The points in play at which Skills act. The rules fill one in, Skills change it, and the rules read it back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.text.message import Message, Words, joined, term

Style = Literal["", "swarm", "charge", "improvised"]  # of an attack: plain, or one that a Skill offers


class Offer(Enum):
    """A move that only a Skill allows."""

    MELEE_SWARM = auto()
    RANGED_SWARM = auto()
    CHARGE = auto()
    IMPROVISED = auto()
    SIDESTEP = auto()
    LEAD = auto()
    SAVE = auto()


def credited(line: Message, names: Iterable[Words]) -> Message:
    """With the Skills or the gear that had a part in it."""
    credit = joined(term(name) if isinstance(name, str) else name for name in names)
    return Say.credited(line=line, credit=credit) if credit else line


@dataclass
class Moment:
    applied: tuple[str, ...] = field(default=(), kw_only=True)  # the Skills that changed it

    def credit(self, line: Message) -> Message:
        return credited(line, self.applied)


@dataclass
class Attempt(Moment):
    """Any Action roll."""

    action: Action
    dice: int = 0
    reminders: tuple[Message, ...] = ()


@dataclass
class Attack(Moment):
    melee: bool
    dice: int  # of one weapon
    accuracy: int
    damage: int
    min_range: int
    max_range: int
    noisy: bool
    dual: bool
    free_target: bool
    paired: bool  # two of it are ready
    at_range: int
    enemies: int
    style: Style
    swarming: bool = False
    bonus_dice: int = 0
    extra_hits: int = 0

    @property
    def ranged(self) -> bool:
        return not self.melee

    @property
    def both_hands(self) -> bool:
        return self.dual and self.paired

    @property
    def weapons(self) -> int:
        return 2 if self.both_hands else 1

    @property
    def weapon_dice(self) -> int:
        return self.enemies if self.swarming else self.dice * self.weapons


@dataclass
class Allowance(Moment):
    """What a Survivor may do this round beyond a Main and a Support Action."""

    first_round: bool
    both_hands: bool
    scored: bool
    extras: tuple[tuple[Act, ...], ...] = ()  # for each extra Action, what it may be spent on
    as_support: tuple[Act, ...] = ()  # Main Actions that the Support Action may pay for
    offers: tuple[Offer, ...] = ()

    def grant_extra(self, *acts: Act) -> None:
        self.extras += (acts,)

    def offer(self, offer: Offer) -> None:
        self.offers += (offer,)


@dataclass
class Dodge(Moment):
    """A roll to Evade or Disengage."""

    disengage: bool
    as_support: bool
    hits: int
    strongest: int
    needed: int
    dice: int = 0
    rounds: int = 1
    for_others: bool = False


@dataclass
class Limits(Moment):
    max_hp: int
    backpack: int = 2


@dataclass
class Unlock(Moment):
    hp: int = 0
    adrenaline: int = 0


@dataclass
class Harm(Moment):
    amount: int
    from_zombies: bool = False
    has_ignored: bool = False  # some this round already
    friendly_fire: bool = False
    may_cancel: bool = False


@dataclass
class Rest(Moment):
    hp: int
    max_hp: int
    hours: int = 6


@dataclass
class RoundEnd(Moment):
    stress: int


@dataclass
class Surprise(Moment):
    surprised: bool


@dataclass
class Shout(Moment):
    noisy: bool = True


@dataclass
class Search(Moment):
    extra: int = 0
    reroll: bool = False


@dataclass
class Victory(Moment):
    find: bool = False


@dataclass
class SecondChance(Moment):
    offered: bool = False


@dataclass
class Lock(Moment):
    opens: bool = False
