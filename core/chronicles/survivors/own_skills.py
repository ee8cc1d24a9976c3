"""Skills of the table's own, made into the hooks that the built-in ones have."""

from collections.abc import Iterator
from functools import lru_cache

from adrenatray.core.chronicles.library import OwnSkill
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.survivors.moments import Allowance, Attack, Attempt, Limits, Moment, Unlock
from adrenatray.core.chronicles.survivors.skill_list import BEST_ACCURACY, SKILLS, Hook, Skill
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.errors import BadInput
from adrenatray.core.model import named
from adrenatray.core.text.message import Message, joined, listed, term, verbatim

MODELS = [name for name, skill in SKILLS.items() if skill.hooks]  # that an own Skill can be like


def checked(name: str, own: OwnSkill) -> OwnSkill:
    """With its names spelled as the game spells them. One that would do less than it says is refused."""
    if own.like:
        own = own.model_copy(update={"like": named(own.like, MODELS, Say.skill_to_copy())})
    if own.dice and not own.actions:
        raise BadInput(Say.dice_need_actions(name=name))
    if own.changes_attacks and not {"fight", "shoot"}.intersection(own.actions):
        raise BadInput(Say.attack_bonus_needs_action(name=name))
    if own.extra_action and own.like and Allowance in SKILLS[own.like].hooks:
        raise BadInput(Say.one_extra_action_a_skill(name=name, like=term(own.like)))
    if not any(_effects(own)):
        raise BadInput(Say.skill_does_nothing(name=name))
    return own


@lru_cache
def built(name: str, own: OwnSkill) -> Skill:
    hooks = dict(SKILLS[own.like].hooks) if own.like in SKILLS else {}
    for moment, hook in _hooks(name, own).items():
        hooks[moment] = _one_then_other(hooks[moment], hook) if moment in hooks else hook
    return Skill(name, own.tier, joined(_effects(own), ". "), hooks)


def _hooks(name: str, own: OwnSkill) -> dict[type[Moment], Hook]:
    def on_attempt(attempt: Attempt) -> None:
        if attempt.action not in own.actions:
            return
        attempt.dice += own.dice
        if own.reminder:
            attempt.reminders += (Say.reminder(skill=term(name), text=own.reminder),)

    def on_attack(attack: Attack) -> None:
        if ("fight" if attack.melee else "shoot") in own.actions:
            attack.damage += own.damage
            attack.extra_hits += own.hits
            attack.accuracy = max(attack.accuracy - own.accuracy, BEST_ACCURACY)

    def on_allowance(allowance: Allowance) -> None:
        if own.extra_action:
            allowance.grant_extra(Act(own.extra_action))

    def on_limits(limits: Limits) -> None:
        limits.max_hp += own.hp
        limits.backpack += own.backpack

    def on_unlock(unlock: Unlock) -> None:
        unlock.hp += own.hp

    return {Attempt: on_attempt, Attack: on_attack, Allowance: on_allowance, Limits: on_limits, Unlock: on_unlock}


def _one_then_other(first: Hook, second: Hook) -> Hook:
    def both(moment: Moment) -> None:
        first(moment)
        second(moment)

    return both


def _effects(own: OwnSkill) -> Iterator[Message]:
    attacks = listed(term(action.title()) for action in own.actions if action in ("fight", "shoot"))
    if own.like in SKILLS:
        yield SKILLS[own.like].effect
    if own.dice:
        yield Say.more_dice_to(count=own.dice, actions=listed(term(action.title()) for action in own.actions))
    if own.damage:
        yield Say.more_damage_with(damage=own.damage, actions=attacks)
    if own.hits:
        yield Say.more_hits_with(count=own.hits, actions=attacks)
    if own.accuracy:
        yield Say.forces_lower_with(count=own.accuracy, actions=attacks)
    if own.extra_action:
        yield Say.an_extra_action(act=term(own.extra_action.title()))
    if own.hp:
        yield Say.more_hp(hp=own.hp)
    if own.backpack:
        yield Say.bigger_backpack(slots=own.backpack)
    yield verbatim(own.reminder.removesuffix("."))
