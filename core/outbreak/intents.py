"""Declaring an action. Outside an encounter, its check is called for at once."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import Count, Name, named
from adrenatray.core.outbreak import actions, checks, locations, spending
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.library import IMPROVISED, KITS_BY_SIZE, Dice
from adrenatray.core.outbreak.plans import Declaration, Intent, Plan
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import flow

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
    if not state.round and spending.is_busy(state, who):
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
    spending.wind_up(play, [who])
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
