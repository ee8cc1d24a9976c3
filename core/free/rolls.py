"""The game's one roll: by a formula, or of whatever lands."""

from collections import Counter

from adrenatray.core.contract.answers import Claims
from adrenatray.core.contract.commands import Commands, Reach
from adrenatray.core.contract.purpose import Choice, Purpose, Secrecy
from adrenatray.core.dice import WHATEVER
from adrenatray.core.errors import NotAllowed
from adrenatray.core.free import reckoning
from adrenatray.core.free.notation import Notation, OptionalNotation, formula
from adrenatray.core.free.state import THE_TABLE, Free, FreePlay
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.tray import claiming

commands = Commands()
_UNNAMED = "Throw"


class FreeRoll(Purpose[Free]):
    key = "free"
    adjustable = ("notation",)
    can_wait = True

    name: str = ""  # of a saved roll
    notation: OptionalNotation = ""

    @property
    def title(self) -> str:
        return self.name or self.notation or _UNNAMED

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN

    def adjusted(self, state: Free, roll: Roll) -> None:
        roll.title = self.title

    def wanted(self, state: Free, roll: Roll) -> dict[str, int]:
        if self.notation:
            return reckoning.wanted(formula(self.notation), roll.dice)
        return Counter(die.kind for die in roll.dice) or {WHATEVER: 1}

    def prospect(self, state: Free, roll: Roll) -> str:
        if not self.notation:
            return "any dice"
        return self.notation if self.name else ""

    def hints(self, state: Free, roll: Roll) -> list[str]:
        read = formula(self.notation) if self.notation else None
        if read is None or read.target is None:
            return []
        if read.counts_successes:
            return [f"Each die of {read.target} is a success"]
        return [f"The total must be {read.target}"]

    def outcome(self, state: Free, roll: Roll, choice: Choice) -> Outcome:
        if not self.notation:
            return reckoning.as_thrown(roll.dice)
        outcome = reckoning.outcome(formula(self.notation), roll.dice)
        if self.name:
            outcome.lines.insert(0, self.notation)
        return outcome

    def finish(self, play: FreePlay, roll: Roll, choice: Choice) -> None:
        if roll.secret:
            return
        who = play.game.keeper
        if roll.who:
            character = play.state.character(roll.who)
            who = character.name
            if self.notation and not self.name:
                character.last = self.notation
        rolled = f"rolls {self.title}" if self.notation else "throws"
        play.tell(f"{who} {rolled}: {self.outcome(play.state, roll, choice).headline}")


def _roll(name: str = "", notation: str = "", who: str | None = None, secret: bool = False) -> Roll:
    purpose = FreeRoll(name=name, notation=notation)
    return purpose.roll(purpose.title, who, secret)


def claims(state: Free, who: str) -> Claims:
    character = state.character(who)
    rolls = [_roll(), *(_roll(name, notation) for name, notation in character.rolls.items())]
    if character.last:
        rolls.append(_roll(notation=character.last))
    # With nothing saved, a press takes the dice that wait. Otherwise the dial may first be turned to their roll.
    return Claims(rolls, obvious=not character.rolls)


def unclaimed(state: Free) -> Roll | None:
    if state.thrower in state.characters:
        return _roll(who=state.thrower)
    if state.thrower == THE_TABLE or not state.characters:
        return _roll()
    return None


@commands("own", Reach.TRAY)
def roll(play: FreePlay, who: str, notation: OptionalNotation = "") -> None:
    """Take the tray. With no notation, whatever lands is added up."""
    play.state.character(who)
    claiming.claim_another(play, _roll(notation=notation, who=who))


@commands("gm", Reach.TRAY)
def roll_for_the_gm(play: FreePlay, notation: OptionalNotation = "", secret: bool = False) -> None:
    claiming.claim_another(play, _roll(notation=notation, secret=secret))


@commands("gm")
def roll_for_everyone(play: FreePlay, notation: Notation) -> None:
    if not play.state.characters:
        raise NotAllowed("Add a character first")
    with play.together(notation):
        play.call(*(_roll(notation=notation, who=who) for who in play.state.characters))
    play.step(f"calling for {notation}", f"Everyone rolls {notation}")
