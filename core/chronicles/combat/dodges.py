"""The rolls of a fight that hurt nobody: Evade, Disengage, and keeping one's nerve."""

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.rolls import ActionRoll, Pool
from adrenatray.core.chronicles.actions.turns import Payment
from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import NOT_AWAY, Act
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.moments import Dodge
from adrenatray.core.model import small
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message


class CombatRoll(ActionRoll):
    """Living enemies make every roll of a fight harder."""

    def pool(self, state: Chronicles, who: str) -> Pool:
        pool = super().pool(state, who)
        pool.add(Say.enemy_dl(), -max((enemy.dl for enemy in horde.profiles(state)), default=0))
        return pool


class EvadeRoll(CombatRoll):
    key = "evade"

    def pool(self, state: Chronicles, who: str) -> Pool:
        return _with_skills(super().pool(state, who), dodging(state, who, disengage=False))

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.cancels_attacks(count=result.successes)]

    def gist(self, state: Chronicles, who: str, result: Result) -> Message:
        return self.tell(state, who, result)[0]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if fighter := play.state.fighter(who):
            turns.spend(play, who, Act.EVADE, "either")
            fighter.turn.evaded = small(fighter.turn.evaded + result.successes)


class DisengageRoll(CombatRoll):
    key = "disengage"

    shoved: str | None = None  # the Survivor who gets clear, if not the roller

    def pool(self, state: Chronicles, who: str) -> Pool:
        dodge = dodging(state, who, disengage=True)
        pool = _with_skills(super().pool(state, who), dodge)
        pool.notes.append(Say.needs_successes(count=dodge.needed))
        return pool

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        gets_clear = result.successes >= dodging(state, who, disengage=True).needed
        return [Say.gets_clear() if gets_clear else Say.does_not_get_clear()]

    def gist(self, state: Chronicles, who: str, result: Result) -> Message:
        return self.tell(state, who, result)[0]

    def prospect(self, state: Chronicles, roll: Roll) -> Message:
        dice = sum(self.wanted(state, roll).values())
        return Say.dice_needs(count=dice, needed=dodging(state, roll.roller, disengage=True).needed)

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        dodge = dodging(play.state, who, disengage=True)
        turns.spend(play, who, Act.DISENGAGE, "main")
        if result.successes >= dodge.needed:
            get_clear(play, self.shoved or who, dodge.rounds)


class GrabRoll(CombatRoll):
    key = "grab"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.breaks_free() if result.successes else Say.dragged_back()]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if not result.successes and (fighter := play.state.fighter(who)):
            fighter.away_until = NOT_AWAY


class NerveRoll(CombatRoll):
    """Against the living: who acts before them."""

    key = "nerve"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.acts_before_enemy() if result.successes else Say.acts_after_enemy()]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if fighter := play.state.fighter(who):
            fighter.late = not result.successes


def dodging(state: Chronicles, who: str, disengage: bool) -> Dodge:
    fighter = state.fighter(who)
    enemies = horde.profiles(state)
    dodge = Dodge(
        disengage=disengage,
        as_support=turns.payment(state, who, Act.DISENGAGE, "main") not in (Payment.MAIN, Payment.FREE),
        hits=fighter.turn.hits if fighter else 0,
        strongest=max([1, *(enemy.strength for enemy in enemies)]),
        needed=max([1, *(enemy.speed for enemy in enemies)]),
    )
    return skills.apply(state, who, dodge)


def get_clear(play: ChroniclesPlay, who: str, rounds: int) -> None:
    state = play.state
    if fighter := state.fighter(who):
        fighter.away_until = state.current_fight().round + rounds - 1
        if any("grabbing" in group.add_ons for group in state.enemies.values()):
            play.call(GrabRoll(action="stunt").roll_for(who, Say.stunt_to_break_grab()))


def _with_skills(pool: Pool, dodge: Dodge) -> Pool:
    pool.add(Say.skills(), dodge.dice)
    pool.credit(dodge.applied)
    return pool
