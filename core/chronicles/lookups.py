"""The game's dice, and the base of the rolls that are only looked up: they give no Adrenaline and no Trouble."""

from abc import abstractmethod

from adrenatray.core.chronicles.action import HEAD, MOLOTOV
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.words import Say
from adrenatray.core.contract.purpose import Choice, Purpose, Secrecy
from adrenatray.core.dice import ANY, Kind
from adrenatray.core.state.table import Outcome, Roll

ORDINARY = "ordinary"
MASTERY = "mastery"
_ICONS = {HEAD: "head", MOLOTOV: "molotov"}
KINDS = {ORDINARY: Kind("Ordinary", "white", icons=_ICONS), MASTERY: Kind("Mastery", "black", icons=_ICONS)}
D66 = {ORDINARY: 1, MASTERY: 1}


class Lookup(Purpose[Chronicles]):
    """One die, unless it wants others. The GM may accept it with none, and then nothing follows."""

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: 1}

    @abstractmethod
    def read(self, state: Chronicles, roll: Roll) -> Outcome: ...

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        pass

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        return self.read(state, roll) if roll.dice else Outcome(headline=Say.not_rolled())

    def finish(self, play: ChroniclesPlay, roll: Roll, choice: Choice) -> None:
        if roll.dice:
            self.follow(play, roll)


class Oracle(Lookup):
    """It only tells the GM something."""

    can_wait = True

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN


def d66(state: Chronicles, roll: Roll) -> int:
    tens_kind = ORDINARY if state.rulings.ordinary_is_tens else MASTERY
    dice = sorted(roll.dice, key=lambda die: die.kind != tens_kind)
    return dice[0].face * 10 + dice[-1].face


def d6_row(state: Chronicles, face: int) -> int:
    return face if state.rulings.tables_run_up else 7 - face


def any_head(roll: Roll) -> bool:
    return HEAD in roll.faces()


def fresh_mastery_heads(roll: Roll) -> list[int]:
    """Each may be thrown again, once."""
    return [at for at, die in enumerate(roll.dice) if die.kind == MASTERY and die.face == HEAD and die.first is None]
