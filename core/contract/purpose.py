"""One reason to throw dice: what the roll is about, and the rules that read it."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar, Generic

from adrenatray.core.contract import rerolls
from adrenatray.core.contract.answers import Setting
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.words import Say
from adrenatray.core.dice import Die, Throw
from adrenatray.core.state.table import Detail, Outcome, Roll, S
from adrenatray.core.text.message import NOTHING, Message


@dataclass(frozen=True)
class Choice:
    """One way to finish a roll."""

    key: str  # among its roll's choices. A mend keeps the choice with this key, so it says what is chosen
    label: Message
    cost: Message = NOTHING
    verdict: Message = NOTHING
    value: int = 0
    again: bool = False  # instead of finishing, throw every die again
    others: Message = NOTHING  # for a dial, which shows one choice at a time


class Secrecy(Enum):
    """What becomes of a roll that is finished in secret."""

    GMS_OWN = auto()  # it changes nothing that players see, so it counts at once
    MAY_STAY = auto()  # it counts once it is revealed, which need never happen
    HOLDS_UP_PLAY = auto()  # likewise, and the game does not move on without it


class Purpose(Detail, Generic[S]):
    """A subclass's fields are stored as the roll's `detail`."""

    key: ClassVar[str]  # stored, so it never changes without a migration
    adjustable: ClassVar[tuple[str, ...]] = ()  # the fields that the table may change, even after the throw
    can_wait: ClassVar[bool] = False  # it means the same whenever it is thrown, so the game may move on meanwhile

    @property
    def fixed(self) -> dict[str, Any]:
        """What makes it this roll and no other."""
        return self.model_dump(exclude=set(self.adjustable))

    def secrecy(self) -> Secrecy:
        return Secrecy.HOLDS_UP_PLAY

    def adjusted(self, state: S, roll: Roll) -> None:
        """One of the adjustable fields has been changed."""

    def keep_up(self, state: S, roll: Roll) -> None:
        """Follow the sheet while the roll is open: whatever was copied from it, such as a weapon, may have changed."""

    def handfuls(self, state: S, roll: Roll) -> list[str]:
        """Where its dice are dealt to several people, the kinds that are still due, one person's after another's."""
        return []

    def roll(self, title: Message, who: str | None = None, secret: bool = False) -> Roll:
        return Roll(purpose=self.key, title=title, who=who, detail=self, secret=secret)

    @abstractmethod
    def wanted(self, state: S, roll: Roll) -> dict[str, int]:
        """How many dice of each kind."""

    def in_words(self, roll: Roll) -> Message:
        """Its title for people, where the one that programs are given is in some notation."""
        return roll.title

    def prospect(self, state: S, roll: Roll) -> Message:
        """Its dice and odds, in a few letters, for a list of rolls to pick from."""
        return NOTHING

    def hints(self, state: S, roll: Roll) -> list[Message]:
        """What is worth knowing before the throw."""
        return []

    def any_number_of(self, state: S, roll: Roll) -> list[str]:
        """The kinds of dice of which it takes as many as land, with the likeliest first."""
        return []

    def warnings(self, state: S, roll: Roll) -> list[Message]:
        return []

    def setting(self, state: S, roll: Roll) -> Setting | None:
        return None

    def counted(self, state: S, roll: Roll, counting: Counting) -> list[Die]:
        """Its dice, from the counts that it asks for. None at all, if it needs every face."""
        return []

    def rerolls(self, state: S, roll: Roll) -> list[int]:
        """The dice that may be thrown again now."""
        return []

    def reroll_name(self, state: S, roll: Roll) -> Message:
        """If its game has a word of its own for a reroll that is a gamble, such as a push."""
        return NOTHING

    def take_reroll(self, state: S, roll: Roll, throw: Throw) -> list[Die] | None:
        """The roll's dice with `throw` taken as its reroll, or None if it cannot be that."""
        return rerolls.kind_for_kind(roll.dice, self.rerolls(state, roll), throw)

    def choices(self, state: S, roll: Roll) -> list[Choice]:
        return [Choice("finish", Say.finish())]

    def could_be_helped(self, state: S, roll: Roll) -> bool:
        """It has no dice, but something on offer would give it some, so it does not finish by itself."""
        return False

    def nearest_choice(self, key: str, choices: list[Choice]) -> Choice | None:
        """What they plainly meant, when a mend has taken away the choice with this key. With None, they are asked."""
        return None

    @abstractmethod
    def outcome(self, state: S, roll: Roll, choice: Choice) -> Outcome:
        """What finishing with this choice would come to."""

    @abstractmethod
    def finish(self, play: Play[S], roll: Roll, choice: Choice) -> None: ...

    def cancelled(self, play: Play[S], roll: Roll) -> None:
        """It will never be finished. Its character may have left the table."""


def purpose_of(roll: Roll) -> Purpose[Any]:
    assert isinstance(roll.detail, Purpose)
    return roll.detail
