"""The Actions a Survivor has in a round. Running out is noted in the log, never refused."""

from enum import Enum, auto
from typing import Literal

from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Act, Gift, Turn
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Allowance
from adrenatray.core.chronicles.survivors.skill_list import DUAL_EXPERT, HIT_AND_RUN
from adrenatray.core.text.message import term

Cost = Literal["main", "support", "either"]


class Payment(Enum):
    FREE = auto()  # outside the rounds of a fight
    EXTRA = auto()  # from a Skill
    GIVEN = auto()
    SUPPORT = auto()
    MAIN = auto()
    NONE_LEFT = auto()


def allowance(state: Chronicles, who: str) -> Allowance:
    return skills.apply(state, who, _bare_allowance(state, who))


def extras_left(state: Chronicles, who: str) -> dict[str, tuple[Act, ...]]:
    """By Skill: what its unspent extra Action may pay for."""
    used = state.current_fight().fighters[who].turn.extras_used
    left = {}
    for skill in skills.active(state, who):
        if Allowance in skill.hooks and skill.name not in used:
            alone = _bare_allowance(state, who)
            skill.act_on(alone)
            if alone.extras:
                left[skill.name] = alone.extras[0]
    return left


def payment(state: Chronicles, who: str, act: Act, cost: Cost) -> Payment:
    """The cheapest Action that can pay."""
    fighter = state.fighter(who)
    if fighter is None or state.current_fight().is_opening:
        return Payment.FREE
    turn = fighter.turn
    if _extra_for(state, who, act):
        return Payment.EXTRA
    if _gift_for(turn, act, cost):
        return Payment.GIVEN
    if turn.support and cost != "main":
        return Payment.SUPPORT
    if turn.main and cost != "support":
        return Payment.MAIN
    if turn.support and act in allowance(state, who).as_support:
        return Payment.SUPPORT
    return Payment.NONE_LEFT


def spend(play: ChroniclesPlay, who: str, act: Act, cost: Cost) -> None:
    state = play.state
    fighter = state.fighter(who)
    if fighter is None:
        return
    name = state.survivor(who).name
    turn = fighter.turn
    match payment(state, who, act, cost):
        case Payment.MAIN:
            turn.main = False
        case Payment.SUPPORT:
            turn.support -= 1
            if cost == "main":
                skill = HIT_AND_RUN.name if act is Act.DISENGAGE else DUAL_EXPERT.name
                play.log(Say.uses_support_action_for_it(name=name, skill=term(skill)))
        case Payment.GIVEN:
            turn.given.remove(_gift_for(turn, act, cost) or "support")
        case Payment.EXTRA:
            skill = _extra_for(state, who, act) or ""
            turn.extras_used.append(skill)
            play.log(Say.uses_extra_action(name=name, skill=term(skill)))
        case Payment.NONE_LEFT if act is Act.EVADE and not fighter.owed:
            fighter.owed = True
            play.log(Say.spends_action_from_next_round(name=name))
        case Payment.NONE_LEFT:
            play.log(Say.had_no_action_left_for_that(name=name))


def _bare_allowance(state: Chronicles, who: str) -> Allowance:
    fight = state.current_fight()
    return Allowance(
        first_round=fight.round == 1,
        both_hands=gear.attack(state, who).both_hands,
        scored=fight.fighters[who].turn.hits > 0,
    )


def _extra_for(state: Chronicles, who: str, act: Act) -> str | None:
    counts_as = {act}
    if act in (Act.MELEE, Act.RANGED) and not state.away(who):
        counts_as.add(Act.CLOSE_ATTACK)
    return next((skill for skill, acts in extras_left(state, who).items() if counts_as.intersection(acts)), None)


def _gift_for(turn: Turn, act: Act, cost: Cost) -> Gift | None:
    if act is Act.DISENGAGE and "disengage" in turn.given:
        return "disengage"
    if "support" in turn.given and cost != "main" and act is not Act.EVADE:
        return "support"
    return None
