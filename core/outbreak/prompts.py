"""The questions that wait: an Injury to pick, degrees to spend, an intent to declare."""

from adrenatray.core.contract.answers import Option, Prompt
from adrenatray.core.contract.commands import order
from adrenatray.core.outbreak import (
    checks,
    describing,
    harm,
    hazards,
    horde,
    intents,
    morale,
    saves,
    spending,
    tactics,
)
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.library import BRAWL
from adrenatray.core.outbreak.order import acting
from adrenatray.core.outbreak.sites import Toll
from adrenatray.core.outbreak.state import Outbreak, Wound
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import term

_FOES_ON_A_DIAL = 4
_ALWAYS_ON_A_DIAL = ("Walk", "Hold")
_RELOAD = "Reload"


def prompts(state: Outbreak) -> list[Prompt]:
    found = [*injury_prompts(state), *(_coping(state, who) for who in dict.fromkeys(state.shaken))]
    if state.toll:
        found.append(_toll(state.toll))
    found += [_spending(state, who) for who in acting(state)]
    return found + [_intent(state, who) for who in state.survivors if state.must_declare(who)]


def injury_prompts(state: Outbreak) -> list[Prompt]:
    return [_injury(state, wound) for wound in state.wounds[:1]]


def _injury(state: Outbreak, wound: Wound) -> Prompt:
    options = [Option(term(kind.title()), order(saves.threaten, kind=kind)) for kind in harm.injuries_from(wound.type)]
    return Prompt(Say.risks_which_injury(name=state.cast[wound.who].name), options)


def _toll(toll: Toll) -> Prompt:
    options = [
        Option(
            Say.they_deal_with_it(),
            order(hazards.settle_toll, is_paid=True),
            Say.time_and_labor(time=toll.time, labor=toll.labor),
        ),
        Option(Say.they_press_on(), order(hazards.settle_toll, is_paid=False), Say.gm_gains_risk(risk=toll.refund)),
    ]
    return Prompt(term(toll.name), options)


def _coping(state: Outbreak, who: str) -> Prompt:
    options = [Option(Say.lose_1_morale(), order(morale.cope, who=who))]
    for kind, learned, trait in state.traits(state.character(who)):
        if kind == "disadvantages":
            choice = order(morale.cope, who=who, disadvantage=learned.name)
            options.append(Option(term(learned.name), choice, describing.coping(trait, learned.tier)))
    return Prompt(Say.lose_morale_or_cope(), options, who)


def _spending(state: Outbreak, who: str) -> Prompt:
    plan = state.plans[who]
    character = state.character(who)
    options = []
    for at, effect in spending.on_offer(state, who):
        note = Say.dos_damage(cost=effect.cost, dice=effect.dice) if effect.dice else Say.dos_cost(cost=effect.cost)
        if effect.adds_up and (times := plan.purse // effect.cost) > 1:
            everything = order(spending.spend_all, who=who, intent=at, effect=effect.label)
            options.append(Option(Say.effect_times(effect=term(effect.label), times=times), everything, Say.all_dos()))
        options.append(Option(term(effect.label), order(spending.spend, who=who, intent=at, effect=effect.label), note))
    if character.opponent and options and state.round and len(state.foes) > 1 and not state.worst_for_all:
        options.append(Option(Say.worst_for_all(), order(horde.spend_for_all), Say.this_round()))
    options += [offer.option(who) for offer in tactics.for_the_purse(state, who)]
    done = Option(Say.done(), order(spending.resolve, who=who))
    left = plan.purse if plan.net >= 0 else plan.net
    return Prompt(Say.left(degrees=say(left)), [*options, done] if plan.purse else [done, *options], who)


def _intent(state: Outbreak, who: str) -> Prompt:
    """The likeliest few, for a dial. A card offers them all."""
    character = state.character(who)
    arms = [item for item in checks.weapons(state, character) if item.is_usable] or checks.improvised(state, character)
    attacks = [*(item.name for item in arms), BRAWL]
    attackers = [foe for foe, plan in state.plans.items() if any(intent.target == who for intent in plan.intents)]
    foes = sorted(state.foes, key=lambda foe: foe not in attackers)
    options = [
        Option(
            term(attack),
            order(intents.declare, who=who, action=attack, target=foe, automatic=True),
            Say.at_name(name=state.cast[foe].name),
        )
        for attack in dict.fromkeys(attacks)
        for foe in foes[:_FOES_ON_A_DIAL]
    ]
    for_the_task = [skill for skill in state.work.skills if skill in state.library.skills] if state.work else []
    others = [*for_the_task, *_ALWAYS_ON_A_DIAL]
    if any(item.dp for item in checks.weapons(state, character)):
        others.append(_RELOAD)
    options += [
        Option(term(action), order(intents.declare, who=who, action=action, automatic=True))
        for action in dict.fromkeys(others)
    ]
    return Prompt(Say.your_intent(), options, who, on_screens=False)
