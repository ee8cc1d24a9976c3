"""One reason to throw dice: what the roll is about, and the rules that read it."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic

from adrenatray.core import rerolls
from adrenatray.core.dice import Die, Throw
from adrenatray.core.play import Play
from adrenatray.core.table import Detail, Outcome, Roll, S


@dataclass(frozen=True)
class Choice:
    """One way to finish a roll."""

    label: str
    cost: str = ""
    verdict: str = ""
    value: int = 0
    again: bool = False  # instead of finishing, throw every die again

    @property
    def note(self) -> str:
        return ", ".join(part for part in (self.cost, self.verdict) if part)


class Purpose(Detail, Generic[S]):
    """A subclass's fields are stored as the roll's `detail`."""

    key: ClassVar[str]  # stored, so it never changes without a migration
    adjustable: ClassVar[tuple[str, ...]] = ()  # the fields that the table may change, even after the throw

    def roll(self, title: str, who: str | None = None, secret: bool = False) -> Roll:
        return Roll(purpose=self.key, title=title, who=who, detail=self, secret=secret)

    @abstractmethod
    def wanted(self, state: S, roll: Roll) -> dict[str, int]:
        """How many dice of each kind."""

    def hints(self, state: S, roll: Roll) -> list[str]:
        """What is worth knowing before the throw."""
        return []

    def warnings(self, state: S, roll: Roll) -> list[str]:
        return []

    def rerolls(self, state: S, roll: Roll) -> list[int]:
        """The dice that may be thrown again now."""
        return []

    def take_reroll(self, state: S, roll: Roll, throw: Throw) -> list[Die] | None:
        """The roll's dice with `throw` taken as its reroll, or None if it cannot be that."""
        return rerolls.kind_for_kind(roll.dice, self.rerolls(state, roll), throw)

    def choices(self, state: S, roll: Roll) -> list[Choice]:
        return [Choice("Finish")]

    @abstractmethod
    def outcome(self, state: S, roll: Roll, choice: Choice) -> Outcome:
        """What finishing with this choice would come to."""

    @abstractmethod
    def finish(self, play: Play[S], roll: Roll, choice: Choice) -> None: ...

    def cancelled(self, play: Play[S], roll: Roll) -> None:
        """It will never be finished. Its character may have left the table."""
