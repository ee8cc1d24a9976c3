"""What a roll by notation and a roll of a system have in common."""

from abc import abstractmethod
from collections.abc import Iterable

from adrenatray.core.contract.purpose import Purpose
from adrenatray.core.free import turns
from adrenatray.core.free.kinds import SHAPES
from adrenatray.core.free.reckoning import Reckoning
from adrenatray.core.free.state import Free, FreePlay
from adrenatray.core.free.words import Say
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message, Words, term, verbatim


class DiceRoll(Purpose[Free]):
    can_wait = True

    name: str = ""  # of a saved roll

    @abstractmethod
    def kinds(self, state: Free, roll: Roll) -> list[str]:
        """That its dice may be of."""

    def record(self, play: FreePlay, roll: Roll, called: str, total: int) -> None:
        """`called` is its name, which may be that of the turn order's roll."""
        remember_kinds(play.state, [*roll.wanted, *(die.kind for die in roll.dice), *self.kinds(play.state, roll)])
        if not roll.secret:
            turns.rolled(play, roll.who, called, total)


def remember_kinds(state: Free, kinds: Iterable[str]) -> None:
    """So that the log can draw and mend such dice under any later system."""
    state.coloured = list(dict.fromkeys([*state.coloured, *filter(is_coloured, kinds)]))


def is_coloured(kind: str) -> bool:
    colour, _, shape = kind.rpartition(" ")
    return bool(colour) and shape in SHAPES


def name_of_the_roller(play: FreePlay, roll: Roll) -> Words:
    return play.state.character(roll.who).name if roll.who else term(play.game.keeper)


def workings(reckoning: Reckoning) -> list[Message]:
    lines = [verbatim(reckoning.working)] if reckoning.working else []
    if len(reckoning.by_label) > 1:
        lines += [Say.dice_of_a_label(label=label, total=total) for label, total in reckoning.by_label.items()]
    return lines
