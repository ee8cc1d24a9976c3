"""Resolution: what degrees and Survival Points buy, and what leftovers give."""

from typing import NamedTuple

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Count, Name, countable, small, within
from adrenatray.core.outbreak import checks, harm, labor, locations, order, tactics
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.library import UNARMED, Effect
from adrenatray.core.outbreak.plans import Blow, Intent, Plan
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import ExtraSpeed, LessRisk, MoreRisk, slow
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
_PLAIN_HIT = "Strike"
_LABOR = Effect(label="Labor", labor=1)
_LEFTOVER_SP = 5


class Purchase(NamedTuple):
    at: int  # which of their intents it comes from
    effect: Effect


def effects(state: Outbreak, who: str, intent: Intent) -> list[Effect]:
    if not intent.skill:
        return []
    character = state.character(who)
    breed = state.breed(character)
    if breed and breed.attacks and intent.skill in UNARMED:
        return breed.attacks
    skill = state.library.skills[intent.skill]
    held = checks.held_item(state, character, intent)
    found = skill.effects + (held.gear.effects if held else [])
    if held and skill.type and not found:
        return [Effect(label=_PLAIN_HIT, dice=1, type=skill.type)]
    found = [effect for effect in found if locations.is_worth_buying(state, effect)]
    if character.opponent or not state.work:
        return found
    others = [effect for effect in found if not effect.labor]
    if not state.is_labor(intent.skill):
        return others
    return [next((effect for effect in found if effect.labor), _LABOR), *others]


def affordable(state: Outbreak, who: str, intent: Intent) -> list[Effect]:
    purse = state.plans[who].purse
    target = state.cast.get(intent.target)
    has_target = target is not None and (target.is_in_play or not state.plans[who].is_automatic)
    return [
        effect
        for effect in effects(state, who, intent)
        if effect.cost <= purse and effect.least_difference <= intent.difference and (has_target or not effect.is_aimed)
    ]


def on_offer(state: Outbreak, who: str) -> list[Purchase]:
    intents = enumerate(state.plans[who].intents)
    return [Purchase(at, effect) for at, intent in intents for effect in affordable(state, who, intent)]


def could_buy_a_success(state: Outbreak, who: str) -> bool:
    """Whether their Survival Points would leave them with a DoS to spend."""
    failures = max(-state.plans[who].net, 0)
    prices = [offer.tactic.sp for offer in tactics.for_the_purse(state, who)]
    return bool(prices) and state.character(who).sp >= min(prices) * (failures + 1)


@commands("own", timely=True, activity=Activity.PLAY)
def spend(play: OutbreakPlay, who: str, intent: Count, effect: Name) -> None:
    buy(play, who, _wish(play, who, intent, effect))


@commands("own", timely=True, activity=Activity.PLAY)
def spend_all(play: OutbreakPlay, who: str, intent: Count, effect: Name) -> None:
    """On Labor or on travel, which ends their turn."""
    at, each = _wish(play, who, intent, effect)
    if not each.adds_up:
        raise NotAllowed(Say.one_at_a_time(effect=term(each.label)))
    times = play.state.plans[who].purse // each.cost
    total = {"cost": each.cost * times, "labor": each.labor * times, "travels": each.travels * times}
    buy(play, who, Purchase(at, each.model_copy(update=total)))
    end_turn(play, who)


def _wish(play: OutbreakPlay, who: str, intent: int, effect: str) -> Purchase:
    state = play.state
    plan = _plan_in_turn(play, who)
    name = state.character(who).name
    at = min(intent, len(plan.intents) - 1)
    action = plan.intents[at]
    bought = next((each for each in affordable(state, who, action) if each.label.casefold() == effect.casefold()), None)
    if bought is None:
        raise NotAllowed(Say.cannot_buy_with_dos(name=name, effect=term(effect), purse=plan.purse))
    play.step(Say.label_of(name=name, label=term(bought.label)))
    return Purchase(at, bought)


def buy(play: OutbreakPlay, who: str, purchase: Purchase) -> None:
    state = play.state
    plan = state.plans[who]
    action = plan.intents[purchase.at]
    bought = purchase.effect
    plan.spent += bought.cost
    action.spent += bought.cost
    play.log(Say.spends_dos(name=state.character(who).name, cost=bought.cost, label=term(bought.label)))
    if bought.type or bought.viral:
        _add_to_blow(state, who, action, bought)
    if action.target in state.cast:
        _hinder(play, action.target, bought)
    _tend(play, state.cast.get(action.target) or state.character(who), bought)
    _prepare(play, who, action, bought)
    locations.apply(play, who, action, bought)


@commands("own", timely=True, activity=Activity.PLAY)
def resolve(play: OutbreakPlay, who: str) -> None:
    _plan_in_turn(play, who)
    play.step(Say.resolution_of(name=play.state.character(who).name))
    end_turn(play, who)


def end_turn(play: OutbreakPlay, who: str) -> None:
    """Throw the damage bought, and settle what is left."""
    state = play.state
    plan = state.plans[who]
    plan.done = True
    for blow in plan.blows:
        harm.strike(play, who, blow)
    _settle_leftovers(play, state.character(who), plan)
    _strain(play, who, plan)
    if not state.round:
        del state.plans[who]


def is_busy(state: Outbreak, who: str) -> bool:
    """With an action, unless all that is left of it is the offer of a Tactic."""
    plan = state.plans.get(who)
    if plan is None:
        return False
    return bool(plan.blows or on_offer(state, who)) or not (plan.is_automatic and plan.is_checked)


def wind_up(play: OutbreakPlay, characters: list[str]) -> None:
    """Outside an encounter, whoever goes on to something else has turned that offer down."""
    state = play.state
    for who in characters:
        if not state.round and who in state.plans and not is_busy(state, who):
            end_turn(play, who)


def _strain(play: OutbreakPlay, who: str, plan: Plan) -> None:
    """An untreated Open Wound, or poison, costs 1 damage for each Strength action of an encounter."""
    state = play.state
    skills = state.library.skills
    efforts = [intent for intent in plan.intents if intent.skill and skills[intent.skill].primary == "S"]
    if state.round and efforts:
        harm.drain(play, who, len(efforts) * state.character(who).untreated("open wound"), "slashing")
        harm.drain(play, who, len(efforts) * state.character(who).untreated("poisoned"), "poison")


def comes_before(roll: Roll, who: str) -> bool:
    """Damage that is still to be thrown may kill them, and Speed change the order."""
    is_on_them = isinstance(roll.detail, harm.Damage) and roll.detail.target == who
    return is_on_them or (isinstance(roll.detail, ExtraSpeed) and roll.who == who)


def _why_not_yet(play: OutbreakPlay, who: str) -> Message:
    if not play.state.round or play.replaying:
        return NOTHING
    for roll in play.table.unfinished:
        if comes_before(roll, who):
            return Say.throw_it_first(title=roll.title, name=play.state.character(who).name)
    return NOTHING


def _plan_in_turn(play: OutbreakPlay, who: str) -> Plan:
    state = play.state
    moving_on.finish_thrown(play, of=who)
    refuse(_why_not_yet(play, who))
    if who not in order.acting(state):
        raise NotAllowed(Say.not_their_turn(name=state.character(who).name))
    return state.plans[who]


def _settle_leftovers(play: OutbreakPlay, character: Character, plan: Plan) -> None:
    state = play.state
    if character.opponent:
        if plan.purse:
            play.call(MoreRisk(dice=plan.purse, d3=True).roll(Say.risk_for_leftover_dos()))
        return
    occasions = [state.occasion(character, intent.skill, intent.item) for intent in plan.intents if intent.skill]
    forfeited = min((state.boost(character, "leftovers", occasion) for occasion in occasions), default=0)
    if earned := _LEFTOVER_SP * within(_worth_sp(state, plan) + forfeited, 0, _worth_sp(state, plan)):
        character.sp = countable(character.sp + earned)
        play.log(Say.gains_sp(name=character.name, earned=earned))
    elif plan.net < 0 and not plan.forgiven:
        checks.give_risk(play, -plan.net)


def _worth_sp(state: Outbreak, plan: Plan) -> int:
    """The leftover DoS, less any from a firearm. Beside a shot, bonus DoS count as the shot's."""
    checked = [intent for intent in plan.intents if intent.skill]
    others = [intent for intent in checked if not state.library.skills[intent.skill].firearm]
    if others == checked:
        return plan.purse
    unspent = sum((intent.degrees or 0) - intent.spent for intent in others)
    return within(unspent, 0, plan.purse)


def _add_to_blow(state: Outbreak, who: str, intent: Intent, effect: Effect) -> None:
    plan = state.plans[who]
    kind = effect.type or "infection"
    blow = next((each for each in plan.blows if each.target == intent.target and each.type == kind), None)
    if blow is None:
        character = state.character(who)
        held = checks.held_item(state, character, intent)
        blow = Blow(target=intent.target, type=kind, item=held.entry if held else intent.item, skill=intent.skill)
        if effect.dice:
            blow.dice = character.more_damage
        if effect.type:
            occasion = state.occasion(character, intent.skill, intent.item)
            blow.dice = countable(blow.dice + state.boost(character, "damage", occasion))
        plan.blows.append(blow)
    blow.dice += effect.dice
    blow.viral = small(blow.viral + effect.viral)
    if effect.no_defense:
        blow.no_defense = True
    blow.deadly = blow.deadly + intent.deadly
    intent.deadly = []


def _hinder(play: OutbreakPlay, foe: str, effect: Effect) -> None:
    slow(play, foe, effect.foe_speed)
    if theirs := play.state.plans.get(foe):
        theirs.cancel(effect.cancels)


def _tend(play: OutbreakPlay, patient: Character, effect: Effect) -> None:
    untreated = [injury for injury in patient.injuries if not injury.treated]
    if not untreated:
        if healed := min(effect.heals, patient.damage):
            patient.damage -= healed
            play.log(Say.recovers_from(name=patient.name, ills=Say.damage_damage(damage=healed)))
    elif effect.treats:
        untreated[0].treating += 1
        untreated[0].treated = untreated[0].treating >= untreated[0].hp


def _prepare(play: OutbreakPlay, who: str, intent: Intent, effect: Effect) -> None:
    """What an effect does for its buyer."""
    state = play.state
    plan = state.plans[who]
    carried = state.character(who).carried
    if state.round:
        carried.speed += effect.own_speed + effect.next_speed
    carried.dos += effect.next_dos
    if effect.aim:
        carried.aim[intent.skill] = carried.aim.get(intent.skill, 0) + effect.aim
    carried.depletion += effect.depletion
    plan.guard = small(plan.guard + effect.guard)
    state.hidden = small(state.hidden + effect.hides)
    slowest_last = sorted(plan.speed or [])
    plan.speed = slowest_last[: max(len(slowest_last) - effect.drop_speed, 0)]
    if effect.labor:
        labor.work(play, who, intent, effect)
    if effect.less_risk:
        play.call(LessRisk(dice=effect.less_risk).roll(Say.risk_lost()))
