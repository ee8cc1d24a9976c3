"""Falls, explosions, fire, radiation and lack of air."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import Cause, DamageOrStress
from adrenatray.core.chronicles.state.survivor import Condition
from adrenatray.core.chronicles.survivors import injuries, vitals
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.chronicles.world.words import Say
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Small
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message, term

commands = Commands()
Kind = Literal["fall", "explosion", "fire", "radiation", "breath"]


class _Accident(NamedTuple):
    saving_action: Action
    condition: str  # that lost HP leaves


_ACCIDENTS = {
    Cause.FALL: _Accident("stunt", "Bruised"),
    Cause.EXPLOSION: _Accident("stunt", "Shaken"),
    Cause.FIRE: _Accident("endure", "Burned"),
    Cause.RADIATION: _Accident("endure", "Irradiated"),
}
_LARGEST = {Cause.EXPLOSION: 3, Cause.FIRE: 3, Cause.RADIATION: 4}
_LETHAL_DOSE = 4
_YARDS_AN_HP = 2
_BLAST_A_SIZE = 3


@commands("gm", activity=Activity.PLAY)
def accident(
    play: ChroniclesPlay,
    who: str,
    kind: Kind,
    amount: Annotated[int, Field(ge=1, le=99)] = 1,
    distance: Annotated[int, Field(ge=0, le=2)] = 0,
    soft: bool = False,
    protected: bool = True,
) -> None:
    """`amount` is the yards fallen, or the size of an explosion, a fire or a dose."""
    survivor = play.state.survivor(who)
    play.step(Say.accident_of(name=survivor.name))
    if kind == "breath":
        play.call(BreathRoll(action="endure").roll_for(who, Say.hold_breath()))
        return
    cause = Cause(kind)
    if amount > _LARGEST.get(cause, amount):
        raise BadInput(Say.size_of_is_1_to(kind=term(kind), largest=_LARGEST[cause]))
    if cause is Cause.RADIATION and amount == _LETHAL_DOSE:
        injuries.kill(play, survivor)
        play.log(Say.dies_of_radiation(name=survivor.name))
        return
    damage = _damage(cause, amount, distance, soft)
    play.log(Say.risks_hp(name=survivor.name, damage=damage, kind=term(kind)))
    if cause is Cause.RADIATION and not protected:
        _suffer(play, who, cause, damage)
    elif damage:
        action = _ACCIDENTS[cause].saving_action
        play.call(
            AccidentRoll(action=action, cause=cause, damage=damage).roll_for(
                who, Say.action_against_kind(action=term(action.title()), kind=term(kind))
            )
        )


class AccidentRoll(ActionRoll):
    key = "accident"

    cause: Cause
    damage: Small

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        through = max(self.damage - result.successes, 0)
        return [Say.damage_of_gets_through(through=through, damage=self.damage)]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        if self.damage > result.successes:
            _suffer(play, who, self.cause, self.damage - result.successes)


class BreathRoll(ActionRoll):
    key = "breath"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        rounds = state.survivor(who).attribute("muscle") + result.successes
        return [Say.breath_lasts_rounds(count=rounds)]


@commands("own")
def take_damage(play: ChroniclesPlay, who: str, decision: str, as_stress: Small) -> None:
    """The answer to Is That All You've Got?"""
    waiting = play.state.take_decision(decision, DamageOrStress, who)
    play.step(Say.damage_of(name=play.state.survivor(who).name))
    _suffer(play, who, waiting.cause, waiting.damage, as_stress)


def _damage(cause: Cause, amount: int, distance: int, soft: bool) -> int:
    if cause is Cause.FALL:
        on_hard_ground = amount // _YARDS_AN_HP
        return on_hard_ground // 2 if soft else on_hard_ground
    if cause is Cause.EXPLOSION:
        return _BLAST_A_SIZE * max(amount - distance, 0)
    return amount


def _suffer(play: ChroniclesPlay, who: str, cause: Cause, damage: int, as_stress: int | None = None) -> None:
    lost = vitals.hurt(play, who, Harm(damage), cause, as_stress)
    if lost and cause in _ACCIDENTS:
        survivor = play.state.survivor(who)
        condition = Condition(name=_ACCIDENTS[cause].condition, severity="impairing" if lost > 1 else "hindering")
        survivor.afflict(condition)
        play.log(Say.afflicted(name=survivor.name, condition=term(condition.name), severity=term(condition.severity)))
