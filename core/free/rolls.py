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
from adrenatray.core.free.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, Words, term, verbatim
from adrenatray.core.tray import claiming

commands = Commands()


class FreeRoll(Purpose[Free]):
    key = "free"
    adjustable = ("notation",)
    can_wait = True

    name: str = ""  # of a saved roll
    notation: OptionalNotation = ""

    @property
    def title(self) -> Message:
        return verbatim(self.name or self.notation) or Say.throw()

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN

    def adjusted(self, state: Free, roll: Roll) -> None:
        roll.title = self.title

    def keep_up(self, state: Free, roll: Roll) -> None:
        saved = state.character(roll.who).rolls if roll.who else {}
        if self.name in saved and not roll.adjusted:
            self.notation = saved[self.name]

    def wanted(self, state: Free, roll: Roll) -> dict[str, int]:
        if self.notation:
            return reckoning.wanted(formula(self.notation), roll.dice)
        return Counter(die.kind for die in roll.dice) or {WHATEVER: 1}

    def prospect(self, state: Free, roll: Roll) -> Message:
        if not self.notation:
            return Say.any_dice()
        return verbatim(self.notation) if self.name else NOTHING

    def hints(self, state: Free, roll: Roll) -> list[Message]:
        read = formula(self.notation) if self.notation else None
        if read is None or read.target is None:
            return []
        if read.counts_successes:
            return [Say.each_die_of_is_success(target=read.target.in_words)]
        return [Say.total_must_be(target=read.target.in_words)]

    def outcome(self, state: Free, roll: Roll, choice: Choice) -> Outcome:
        if not self.notation:
            return reckoning.as_thrown(roll.dice)
        outcome = reckoning.outcome(formula(self.notation), roll.dice)
        if self.name:
            outcome.lines.insert(0, verbatim(self.notation))
        return outcome

    def finish(self, play: FreePlay, roll: Roll, choice: Choice) -> None:
        if roll.secret:
            return
        name: Words = term(play.game.keeper)
        if roll.who:
            character = play.state.character(roll.who)
            name = character.name
            if self.notation and not self.name:
                character.last = self.notation
        result = self.outcome(play.state, roll, choice).headline
        play.tell(
            Say.rolls_told(name=name, title=self.title, result=result)
            if self.notation
            else Say.throws(name=name, result=result)
        )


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


@commands("gm", activity=Activity.PLAY)
def roll_for_everyone(play: FreePlay, notation: Notation) -> None:
    if not play.state.characters:
        raise NotAllowed(Say.add_character_first())
    with play.together(verbatim(notation)):
        play.call(*(_roll(notation=notation, who=who) for who in play.state.characters))
    play.step(Say.calling_for(notation=notation), Say.everyone_rolls(notation=notation))
