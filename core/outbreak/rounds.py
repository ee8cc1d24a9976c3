"""Intent, Check, Resolution. Outside an encounter, a single check goes through the same steps by itself."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import Count, Name, named
from adrenatray.core.outbreak import actions, checks, describing, group_check, locations, order
from adrenatray.core.outbreak.checks import Save
from adrenatray.core.outbreak.group_check import GroupCheck
from adrenatray.core.outbreak.harm import Damage
from adrenatray.core.outbreak.library import IMPROVISED, KITS_BY_SIZE, Dice
from adrenatray.core.outbreak.saves import BiteSave
from adrenatray.core.outbreak.state import Character, Declaration, Intent, Outbreak, OutbreakPlay, Plan
from adrenatray.core.outbreak.tallies import MoreRisk
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import flow, moving_on

commands = Commands()
RELOAD = "reload"
_MOST_ACTIONS = 8
MOVES = {"crawl": 1, "walk": 1, "double time": 2, "sprint": 2, "stand up": 2, RELOAD: 2}  # their Speed dice


def why_not_declare(state: Outbreak, who: str) -> Message:
    character = state.character(who)
    if not character.hp:
        return Say.is_dead(name=character.name)
    if character.absent:
        return Say.is_absent(name=character.name)
    if who in state.plans and len(state.plans[who].intents) >= _MOST_ACTIONS:
        return Say.has_declared_actions_which_is_most(name=character.name, most_actions=_MOST_ACTIONS)
    if state.round and (state.phase != "intent" or character.carried.lost_round):
        return Say.cannot_declare_action_now(name=character.name)
    if not state.round and who in state.plans:
        return Say.is_still_busy_with_check(name=character.name)
    return NOTHING


@commands("own", timely=True, activity=Activity.PLAY)
def declare(
    play: OutbreakPlay,
    who: str,
    action: Name,
    item: str = "",
    target: str = "",
    range: Annotated[int, Field(ge=0, le=2)] = 0,
    difficulty: Dice = 0,
    volley: Annotated[int, Field(ge=0, le=3)] = 0,
    automatic: bool = False,
) -> None:
    """`action` is a skill, a move or a carried weapon. If `automatic`, a result with no choice needs no `resolve`."""
    state = play.state
    character = state.character(who)
    weapons = [weapon.name for weapon in checks.weapons(state, character)]
    weapons += [item.name for item in checks.improvised(state, character)]
    action = named(action, [*weapons, *state.library.skills, *MOVES], Say.skill_move_or_carried_weapon())
    intent = Intent(label=term(action), target=target, range=range, difficulty=difficulty, volley=volley)
    intent.declared = Declaration(
        action=action, item=item, target=target, range=range, difficulty=difficulty, volley=volley
    )
    if item and action not in weapons:
        intent.item = named(item, [each.name for each in character.gear], Say.carried_item())
    if action in MOVES:
        intent.label = term(action.title())
        intent.speed = MOVES[action]
        intent.target = ""
    elif action in weapons:
        intent.item = action
        held = checks.held_item(state, character, intent)
        gear = held.gear if held else state.library.gear[IMPROVISED]
        intent.skill = named(gear.skill, state.library.skills, Say.skill())
    else:
        intent.skill = action
    refuse(why_not_declare(state, who))
    if action != RELOAD:
        _check_possible(state, character, intent)
    if intent.target:
        intent.label = Say.action_at_name(action=intent.label, name=state.character(target).name)
    play.step(Say.intent_of(name=character.name), Say.declares(name=character.name, action=intent.label))
    if action == RELOAD:
        _reload(state, character, intent)
    if state.round or intent.skill:
        plan = state.plans.setdefault(who, Plan())
        plan.intents = [*plan.intents, intent]
        plan.is_automatic = automatic
        plan.speed = None  # a hazard may have struck them first, and left a plan that is only for their Defense
        plan.done = False
    if intent.skill and not state.round:
        locations.take_time(play, who, intent)
        actions.call_checks(play, who)


@commands("own", repeat=Repeat.SHIFTS_A_LIST)
def withdraw(play: OutbreakPlay, who: str, index: Count) -> None:
    plan = play.state.plans.get(who)
    if plan is None or index >= len(plan.intents) or not play.state.is_declaring:
        raise NotAllowed(Say.that_action_cannot_be_withdrawn_now())
    intent = plan.intents.pop(index)
    play.step(Say.withdrawing(action=intent.label))
    actions.take_back_reload(play.state, who, intent)
    emptied = [item.name for item in intent.reloaded if not item.is_usable]
    for later in plan.intents[index:]:
        if later.reloaded and intent.reloaded:
            raise NotAllowed(Say.withdraw_later_reload_first())
        if later.skill and later.item in emptied:
            raise NotAllowed(Say.withdraw_first_it_needs_that_reload(action=later.label))
    if not plan.intents and not plan.bonus:
        del play.state.plans[who]


def kits_for(state: Outbreak, roll: Roll) -> list[str]:
    """Those that suit a check which was called for without one."""
    intent = roll.detail.intent_of(state, roll) if isinstance(roll.detail, actions.ActionCheck) else None
    if intent is None or intent.item or not intent.skill or roll.dice:
        return []
    suitable = state.library.skills[intent.skill].kit
    carried = [item.name for item in state.character(roll.who).gear if item.is_usable]
    return [name for name in (suitable, *KITS_BY_SIZE) if suitable and name in carried]


@commands("own", activity=Activity.PLAY)
def use_kit(play: OutbreakPlay, who: str, roll: int, kit: Name) -> None:
    state = play.state
    opened = flow.unfinished_roll(play.table, roll)
    kit = named(kit, kits_for(state, opened) if opened.who == who else [], Say.kit_for_that_check())
    assert isinstance(opened.detail, actions.ActionCheck)
    state.plans[who].intents[opened.detail.intent].item = kit
    play.touch(opened)
    play.step(Say.item_of(name=state.character(who).name, item=term(kit)))


@commands("gm", activity=Activity.PLAY)
def oppose(play: OutbreakPlay, who: str, skill: Name, other: str, other_skill: Name) -> None:
    """Outside an encounter. Inside one, Grapple is opposed by itself."""
    state = play.state
    if who == other or state.round:
        raise BadInput(Say.opposed_check_needs_two_characters())
    declare(play, who, named(skill, state.library.skills, Say.skill()), target=other)
    state.plans[who].intents[0].versus = named(other_skill, state.library.skills, Say.skill())


@commands("gm", timely=True, activity=Activity.PLAY)
def next_phase(play: OutbreakPlay, drop: bool = False) -> None:
    state = play.state
    if state.round and state.phase == "check":
        _go_on_without(play, drop)
        return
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


def _check_possible(state: Outbreak, character: Character, intent: Intent) -> None:
    if not (state.round or intent.skill):
        raise NotAllowed(Say.moves_need_encounter())
    held = checks.held_item(state, character, intent)
    if held and not held.item.is_usable:
        raise NotAllowed(
            Say.the_is_exhausted(item=term(intent.item))
            if held.item.exhausted
            else Say.the_is_broken(item=term(intent.item))
        )


def _reload(state: Outbreak, character: Character, intent: Intent) -> None:
    """With no item, every weapon. It counts at once, so that a shot can be declared after it."""
    name = intent.item
    items = [item for item in character.gear if item.name == name] if name else checks.weapons(state, character)
    intent.reloaded = [item.model_copy() for item in items]
    for item in items:
        item.dp = 0
        item.exhausted = False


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
