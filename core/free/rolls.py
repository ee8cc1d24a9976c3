"""The roll that needs no system: by notation, or of whatever lands."""

from collections import Counter
from dataclasses import replace

from adrenatray.core.contract.purpose import Choice, Secrecy
from adrenatray.core.dice import WHATEVER
from adrenatray.core.free import dealing, notation, readings, reckoning, titles
from adrenatray.core.free.formula import Formula, Target
from adrenatray.core.free.kinds import ADDED_UP, SHAPES, TENS
from adrenatray.core.free.notation import OptionalNotation
from adrenatray.core.free.purposes import DiceRoll, name_of_the_roller, workings
from adrenatray.core.free.state import Free, FreePlay, Total
from adrenatray.core.free.turns import INITIATIVE
from adrenatray.core.free.words import Say
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, Words, term, verbatim


class FreeRoll(DiceRoll):
    key = "free"
    adjustable = ("notation",)

    notation: OptionalNotation = ""
    target: Total | None = None  # that the GM set for everyone's own roll

    @property
    def title(self) -> Message:
        if self.name == INITIATIVE:
            return term(self.name)
        return verbatim(self._called or self.notation) or Say.throw()

    @property
    def _called(self) -> str:
        return self.name or (self.notation and notation.formula(self.notation).comment)

    def in_words(self, roll: Roll) -> Message:
        return titles.in_words(self.notation) if self.notation and not self._called else roll.title

    def formula(self, roll: Roll) -> Formula:
        read = notation.formula(self.notation) if self.notation else reckoning.whatever_lands(roll.dice)
        return read if self.target is None else replace(read, target=Target(">=", self.target))

    def kinds(self, state: Free, roll: Roll) -> list[str]:
        return [pool.kind for pool in self.formula(roll).pools] if self.notation else list(SHAPES)

    def secrecy(self) -> Secrecy:
        """One that may be rerolled waits for the GM either way, so that nobody can tell whether it was."""
        may_be_rerolled = self.notation and any(pool.reroll for pool in notation.formula(self.notation).pools)
        return Secrecy.MAY_STAY if may_be_rerolled else Secrecy.GMS_OWN

    def adjusted(self, state: Free, roll: Roll) -> None:
        roll.title = self.title

    def keep_up(self, state: Free, roll: Roll) -> None:
        saved = state.character(roll.who).rolls.get(self.name) if roll.who else None
        if isinstance(saved, str) and not roll.adjusted:
            self.notation = saved

    def wanted(self, state: Free, roll: Roll) -> dict[str, int]:
        if self.notation:
            return dealing.deal(self.formula(roll), roll).wanted
        return Counter(die.kind for die in roll.dice) or {WHATEVER: 1}

    def prospect(self, state: Free, roll: Roll) -> Message:
        if not self.notation:
            return Say.any_dice()
        return verbatim(notation.without_comment(self.notation)) if self._called else NOTHING

    def hints(self, state: Free, roll: Roll) -> list[Message]:
        formula = self.formula(roll)
        return [*readings.in_words(formula), *readings.how_to_throw(formula)]

    def any_number_of(self, state: Free, roll: Roll) -> list[str]:
        return [] if self.notation or roll.dice else [*ADDED_UP, TENS]

    def rerolls(self, state: Free, roll: Roll) -> list[int]:
        return dealing.rerolls(self.formula(roll), roll)

    def choices(self, state: Free, roll: Roll) -> list[Choice]:
        """Several, if dice landed together and it matters which is which."""
        fronts: dict[int, int] = {}
        for front in dealing.deal(self.formula(roll), roll).muddled:
            fronts.setdefault(self._reckon(roll, front).total, front)
        if len(fronts) <= 1:
            return super().choices(state, roll)
        return [
            Choice(f"die {front}", verbatim(str(total)), verdict=Say.which_is_which(), value=front)
            for total, front in fronts.items()
        ]

    def outcome(self, state: Free, roll: Roll, choice: Choice) -> Outcome:
        formula = self.formula(roll)
        reckoned = self._reckon(roll, choice.value)
        total = reckoned.total
        outcome = Outcome(headline=verbatim(str(total)), marks=reckoned.marks, total=total, score=max(total, 0))
        if self.notation and self._called:
            outcome.lines.append(self.prospect(state, roll))
        if formula.counts_successes:
            outcome.headline = Say.successes(count=total)
            outcome.good = total > 0
            return outcome
        outcome.lines += workings(reckoned)
        twenties = [number for pool, number in reckoned.kept if pool.sides == 20]
        if twenties in ([1], [20]):
            outcome.lines.append(Say.natural(twenties=twenties[0]))
        outcome.is_verdict = formula.target is not None
        if formula.target:
            outcome.good = formula.target.is_met_by(total)
            outcome.headline = Say.success(total=total) if outcome.good else Say.failure(total=total)
            outcome.lines.append(Say.needed(target=readings.target_in_words(formula.target)))
        return outcome

    def finish(self, play: FreePlay, roll: Roll, choice: Choice) -> None:
        outcome = self.outcome(play.state, roll, choice)
        self.record(play, roll, self.name, outcome.total or 0)
        if roll.secret:
            return
        if roll.who and self.notation and not self.name:
            play.state.character(roll.who).last = self.notation
        play.tell(self._told(name_of_the_roller(play, roll), self.formula(roll), outcome))

    def _reckon(self, roll: Roll, front: int) -> reckoning.Reckoning:
        formula = self.formula(roll)
        return reckoning.reckon(formula, roll.dice, dealing.deal(formula, roll).with_in_front(front))

    def _told(self, name: Words, formula: Formula, outcome: Outcome) -> Message:
        total = outcome.total or 0
        called = self._called
        if formula.target:
            target = readings.target_in_words(formula.target)
            if called:
                phrase = Say.succeeds_at if outcome.good else Say.fails_at
                return phrase(name=name, title=called, total=total, target=target)
            return (Say.succeeds if outcome.good else Say.fails)(name=name, total=total, target=target)
        if formula.counts_successes and not called:
            return Say.rolls_successes(name=name, count=total)
        if called or self.notation:
            title = self.title if called else titles.in_words(self.notation)
            return Say.rolls_told(name=name, title=title, result=outcome.headline)
        return Say.throws(name=name, result=outcome.headline)


def free_roll(name: str = "", notation: str = "", target: int | None = None) -> Roll:
    purpose = FreeRoll(name=name, notation=notation, target=target)
    return purpose.roll(purpose.title)
