"""An encounter and its rounds: Intent, Check, Resolution."""

from typing import Literal

from adrenatray.core.contract.commands import Commands
from adrenatray.core.outbreak import actions, describing, group_check, order, spending
from adrenatray.core.outbreak.checks import Save
from adrenatray.core.outbreak.group_check import GroupCheck
from adrenatray.core.outbreak.harm import Damage
from adrenatray.core.outbreak.saves import BiteSave
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import MoreRisk
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message
from adrenatray.core.tray import flow, moving_on

commands = Commands()


@commands("gm", timely=True, activity=Activity.PLAY)
def next_phase(play: OutbreakPlay, drop: bool = False) -> None:
    state = play.state
    if state.round and state.phase == "check":
        _go_on_without(play, drop)
        return
    spending.wind_up(play, list(state.plans))
    moving_on.clear_the_tray(play, drop, unresolved=lambda: [] if state.is_declaring else unresolved(state))
    if not state.round:
        play.step(Say.starting_the_encounter())
        play.tell(Say.an_encounter_begins())
        describing.remind(play, "encounter", state.survivors)
        _begin_round(play)
    elif state.phase == "intent":
        _begin_checks(play)
    else:
        _end_round(play)


def unresolved(state: Outbreak) -> list[Message]:
    return [
        Say.action_of(name=state.cast[who].name, action=plan.intents[0].label)
        for who, plan in state.plans.items()
        if plan.intents and plan.rolled and not plan.done
    ]


def tidy(play: OutbreakPlay) -> None:
    """The dead and the absent don't act, and Resolution starts when the last check is in or gone."""
    state = play.state
    dead = [who for who, character in state.cast.items() if not character.is_in_play]
    for roll in (*play.table.unfinished, *play.table.sealed):
        if _has_lost_its_point(state, roll, dead):
            flow.cancel(play, roll)
    for who in dead:
        if who in state.plans and not state.plans[who].done:
            del state.plans[who]
    state.wounds = [wound for wound in state.wounds if wound.who not in dead]
    state.shaken = [who for who in state.shaken if who in state.survivors]
    order.start_resolution(play)


def _has_lost_its_point(state: Outbreak, roll: Roll, dead: list[str]) -> bool:
    """Damage that they had dealt is thrown all the same, and a bite may turn the dead."""
    match roll.detail:
        case Damage(target=target):
            return target not in state.cast or target in dead
        case BiteSave():
            return False
        case actions.OpposedSave(against=against) if against not in state.cast or against in dead:
            return True
        case GroupCheck(members=members):
            return all(member.who not in state.plans for member in members)
    return roll.who in dead


def _go_on_without(play: OutbreakPlay, drop: bool) -> None:
    state = play.state
    moving_on.clear_the_tray(play, drop, goes_anyway=_is_a_check, matters=_is_a_check)
    if state.phase != "check":  # finishing the roll on the tray was all that it took
        play.stand_down()
        return
    play.step(Say.going_on_without_checks_still_due())
    for who in [who for who, plan in state.plans.items() if not plan.rolled]:
        actions.drop_plan(state, who)
    for plan in state.plans.values():
        plan.waiting = 0


def _is_a_check(roll: Roll) -> bool:
    return isinstance(roll.detail, actions.ActionCheck | actions.OpposedSave | GroupCheck)


@commands("gm", activity=Activity.PLAY)
def end_encounter(play: OutbreakPlay, how: Literal["over", "flee"] = "over", drop: bool = False) -> None:
    state = play.state
    moving_on.clear_the_tray(
        play,
        drop,
        unresolved=lambda: unresolved(state),
        matters=lambda roll: not isinstance(roll.detail, Save) or _is_a_check(roll),
    )
    left = len(state.foes)
    play.assume("opponents left", left, Say.opponents_would_still_be_standing(count=left), or_fewer=True)
    play.step(Say.ending_the_encounter(), Say.the_survivors_flee() if how == "flee" else Say.encounter_is_over())
    play.tell(Say.the_survivors_flee_told() if how == "flee" else Say.encounter_is_over_told())
    if how == "flee" and state.foes:
        play.call(MoreRisk(dice=len(state.foes)).roll(Say.risk_for_fleeing()))
    play.table.drop_the_news()
    state.round = 0
    state.phase = "intent"
    state.plans = {}
    state.fired = []
    state.last_declared = {}
    state.worst_for_all = False
    state.bloodied = []
    state.cast = {who: each for who, each in state.cast.items() if each.was_played}
    state.wounds = [wound for wound in state.wounds if wound.who in state.cast]
    for character in state.cast.values():
        character.carried = character.carried.beyond_a_pool().model_copy(update={"dos": character.carried.dos})
        if character.opponent and character.is_in_play:
            character.absent = True
            play.log(Say.wanders_off(name=character.name))


def _begin_round(play: OutbreakPlay) -> None:
    state = play.state
    state.round += 1
    state.phase = "intent"
    state.plans = {}
    state.bloodied = []
    state.worst_for_all = False
    play.log(Say.round_declare_intents(round=state.round))


def _begin_checks(play: OutbreakPlay) -> None:
    state = play.state
    state.plans = {who: plan for who, plan in state.plans.items() if plan.intents}
    state.phase = "check"
    play.step(Say.the_check_phase())
    for who in state.foes:
        if who in state.plans:
            state.last_declared[who] = [intent.declared for intent in state.plans[who].intents if intent.declared]
    grouped = group_check.grouped(state)
    with play.together(Say.checks()):
        for who, character in state.cast.items():
            character.carried.lost_round = False
            if who in state.plans and who not in grouped:
                actions.call_checks(play, who)
    group_check.call(play, grouped)


def _end_round(play: OutbreakPlay) -> None:
    state = play.state
    play.step(Say.end_of_round(round=state.round))
    for who, character in state.cast.items():
        if who in state.plans and state.plans[who].total_speed >= state.rulings.lose_round_at:
            character.carried.lost_round = True
            play.log(Say.is_too_slow(name=character.name))
        if state.undead(character) and who not in state.bloodied and character.damage:
            character.damage = 0
            play.log(Say.shrugs_off_its_damage(name=character.name))
    _begin_round(play)
