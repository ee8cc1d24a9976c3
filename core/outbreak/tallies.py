"""Small throws whose total goes somewhere: Risk, Labor, Speed, healing, advances."""

import math
from abc import abstractmethod

from adrenatray.core.contract.purpose import Choice, Purpose, Secrecy
from adrenatray.core.dice import ANY
from adrenatray.core.model import countable, small, within
from adrenatray.core.outbreak import arithmetic, checks
from adrenatray.core.outbreak.character import AttributeName, Character
from adrenatray.core.outbreak.library import Tier
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, listed, verbatim

_MOST_DICE = 24


class Tally(Purpose[Outbreak]):
    dice: int = 1
    d3: bool = False  # or else d5!
    plus: int = 0

    @abstractmethod
    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None: ...

    def amount(self, roll: Roll) -> int:
        faces = roll.faces()
        return self.plus + (sum(map(arithmetic.d3, faces)) if self.d3 else arithmetic.total(faces))

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        more = 0 if self.d3 else checks.explosions(state, roll.faces())
        return {ANY: min(self.dice, _MOST_DICE) + more}

    def left_out(self) -> list[Message]:
        return [Say.more_dice_are_due(count=self.dice - _MOST_DICE)] if self.dice > _MOST_DICE else []

    def highest(self, state: Outbreak) -> float:
        if state.rulings.special_face == "explode" and not self.d3:
            return math.inf
        return self.plus + self.dice * (arithmetic.d3(arithmetic.STAR) if self.d3 else arithmetic.STAR_VALUE)

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        hints = [Say.each_die_is_d3() if self.d3 else Say.each_die_is_d5(), *self.left_out()]
        return [*hints, Say.added_to_total(by=self.plus)] if self.plus else hints

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=verbatim(str(self.amount(roll))), lines=self.left_out())

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        self.add(play, roll, self.amount(roll))


class MoreRisk(Tally):
    key = "risk"
    can_wait = True

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        play.state.add_risk(amount)


class LessRisk(Tally):
    key = "less risk"

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        play.state.add_risk(-amount)


class Labor(Tally):
    key = "labor"
    can_wait = True

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        left = state.labor_needed - state.labor - self.amount(roll)
        lines = [Say.labor_to_go(labor=left)] if left > 0 else []
        return Outcome(headline=verbatim(str(self.amount(roll))), lines=[*lines, *self.left_out()])

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        state = play.state
        state.labor = countable(state.labor + amount)
        if 0 < state.labor_needed <= state.labor:
            play.log(Say.missions_labor_is_complete())


class ExtraSpeed(Tally):
    key = "speed"

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        if plan := play.state.plans.get(roll.roller):
            plan.speed = [*(plan.speed or []), amount]


class Rest(Tally):
    key = "rest"

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=Say.heals_damage(damage=self._healed(state, roll)))

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        recover(play, play.state.character(roll.who), damage=self._healed(play.state, roll))

    def _healed(self, state: Outbreak, roll: Roll) -> int:
        character = state.character(roll.who)
        healing = self.amount(roll) + state.boost(character, "healing") - character.suffers("hemorrhagic")
        return within(healing, 0, character.damage)


class Advance(Tally):
    can_wait = True

    gestalt: int = 0  # paid for it

    def cancelled(self, play: OutbreakPlay, roll: Roll) -> None:
        if character := play.state.cast.get(roll.roller):
            character.gestalt = small(character.gestalt + self.gestalt)


class SkillAdvance(Advance):
    key = "advance"

    skill: str
    tier: Tier
    supported: bool
    rate: int

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice}

    def amount(self, roll: Roll) -> int:
        return arithmetic.advancement(self.tier, self.supported, roll.faces(), self.rate) if roll.dice else 0

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        advances = play.state.character(roll.who).advances
        advances[self.skill] = small(advances.get(self.skill, 0) + amount)


class AttributeAdvance(Advance):
    key = "attribute"

    attribute: AttributeName

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        character = play.state.character(roll.who)
        setattr(character, self.attribute, character.score(self.attribute) + amount)


TALLIES = (MoreRisk, LessRisk, Labor, ExtraSpeed, Rest, SkillAdvance, AttributeAdvance)


def slow(play: OutbreakPlay, who: str, dice: int) -> None:
    """Speed added late is thrown at once if its owner has yet to resolve, and otherwise waits for their next pool."""
    if not (dice and play.state.round):
        return
    plan = play.state.plans.get(who)
    if plan and plan.speed is not None and not plan.done:
        play.call(ExtraSpeed(dice=dice).roll(Say.extra_speed(), who))
    else:
        play.state.character(who).carried.speed += dice


def recover(play: OutbreakPlay, character: Character, fatigue: int = 0, damage: int = 0, hp: int = 0) -> None:
    """Natural healing, which the story tells."""
    character.fatigue -= fatigue
    character.damage -= damage
    character.hp += hp
    ills = [
        Say.some_fatigue(fatigue=fatigue) if fatigue else NOTHING,
        Say.damage_damage(damage=damage) if damage else NOTHING,
        Say.lost_hp(hp=hp) if hp else NOTHING,
    ]
    if any(ills):
        play.log(Say.recovers_from(name=character.name, ills=listed(ills)))
        play.tell(Say.recovers_from_told(name=character.name, ills=listed(ills)))
