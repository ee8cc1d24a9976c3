"""Resolution: what degrees and Survival Points buy, and what leftovers give."""

from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Commands, Option, Play, Prompt
from adrenatray.core.model import Count, Name, Small
from adrenatray.core.outbreak import checks, harm, rounds
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.checks import Scene
from adrenatray.core.outbreak.library import Effect
from adrenatray.core.outbreak.state import Blow, Intent, Outbreak, Plan
from adrenatray.core.outbreak.tallies import slow, tally

commands = Commands()
EXPLOIT_SP, LEFTOVER_SP = 25, 5


def effects(state: Outbreak, who: str, intent: Intent) -> list[Effect]:
    if not intent.skill:
        return []
    character = state.character(who)
    breed, held = state.breed(character), checks.used_item(state, character, intent.item)
    if breed and breed.attacks and intent.skill in ("Grapple", "Brawl"):
        return breed.attacks
    return state.library.skills[intent.skill].effects + (held[1].effects if held else [])


def prompt(state: Outbreak, who: str) -> Prompt:
    plan, character, options = state.plans[who], state.character(who), []
    for at, intent in enumerate(plan.intents):
        for effect in effects(state, who, intent):
            if _affordable(state, who, intent, effect):
                args = {"who": who, "intent": at, "effect": effect.label}
                options.append(
                    Option(
                        effect.label,
                        "spend",
                        args,
                        f"{effect.cost} DoS" + f": {effect.dice} Damage" * bool(effect.dice),
                    )
                )
    if not character.opponent and character.sp >= EXPLOIT_SP and character.morale:
        options.append(Option("Exploit Advantage", "buy_degree", {"who": who}, f"{EXPLOIT_SP} SP: +1 DoS"))
    done = Option("Done", "resolve", {"who": who})
    return Prompt(
        f"{say(plan.purse if plan.net >= 0 else plan.net)} left",
        [*options, done] if plan.purse else [done, *options],
        who,
    )


@commands("own")
def buy_degree(play: Play, who: str, sp: Small = EXPLOIT_SP) -> None:
    """Exploit Advantage; with another price, a Paradigm's Tactic."""
    character, plan = play.state.character(who), play.state.plans.get(who)
    if plan is None or plan.done or not character.morale:
        raise NotAllowed("Tactics need an action under way, and some Morale")
    if character.sp < sp:
        raise NotAllowed(f"That costs {sp} SP; {character.name} has {character.sp}")
    character.sp, plan.bonus = character.sp - sp, plan.bonus + 1
    play.step(f"{character.name}'s Tactic", f"{character.name} spends {sp} SP for +1 DoS")


@commands("own")
def spend(play: Play, who: str, intent: Count, effect: Name) -> None:
    state: Outbreak = play.state
    plan, character = _turn(state, who), state.character(who)
    action = plan.intents[min(intent, len(plan.intents) - 1)]
    bought = next((each for each in effects(state, who, action) if each.label.casefold() == effect.casefold()), None)
    if bought is None or not _affordable(state, who, action, bought):
        raise NotAllowed(f"{character.name} cannot buy {effect} with {plan.purse} DoS")
    plan.spent += bought.cost
    play.step(f"{character.name}'s {bought.label}", f"{character.name} spends {bought.cost} DoS: {bought.label}")
    _apply(play, who, action, bought)


@commands("own")
def resolve(play: Play, who: str) -> None:
    """Throw the damage bought, and settle what is left."""
    state: Outbreak = play.state
    plan, character = _turn(state, who), state.character(who)
    plan.done = True
    play.step(f"{character.name}'s resolution")
    for blow in plan.blows:
        harm.strike(play, who, blow)
    guns = sum(
        max(each.degrees or 0, 0) for each in plan.intents if each.skill and state.library.skills[each.skill].firearm
    )
    if character.opponent and plan.purse:
        play.call(tally("Risk for leftover DoS", "risk", plan.purse, d3=True))
    elif earned := LEFTOVER_SP * min(plan.purse, max(plan.net - guns, 0)):
        character.sp = min(character.sp + earned, 9999)
        play.log(f"{character.name} gains {earned} SP")
    elif plan.net < 0 and not (character.opponent or plan.forgiven):
        risk = -plan.net * (state.level if state.rulings.risk_per_dof == "outbreak_level" else 1)
        state.add_risk(risk)
        play.log(f"The GM gains {risk} Risk")
    if not state.round:
        del state.plans[who]


def _turn(state: Outbreak, who: str) -> Plan:
    if who not in rounds.acting(state):
        raise NotAllowed(f"It is not {state.character(who).name}'s turn to resolve")
    return state.plans[who]


def _affordable(state: Outbreak, who: str, intent: Intent, effect: Effect) -> bool:
    aimed = intent.target in state.cast or not (effect.type or effect.foe_speed or effect.viral or effect.cancels)
    return aimed and effect.cost <= state.plans[who].purse and effect.least_difference <= intent.difference


def _apply(play: Scene, who: str, intent: Intent, effect: Effect) -> None:
    state = play.state
    plan, character, other = state.plans[who], state.character(who), state.cast.get(intent.target)
    if effect.type or effect.viral:
        kind = effect.type or "infection"
        blow = next((each for each in plan.blows if (each.target, each.type) == (intent.target, kind)), None)
        if blow is None:
            blow = Blow(target=intent.target, type=kind, item=intent.item, skill=intent.skill)
            blow.dice = character.more_damage * bool(effect.dice)
            plan.blows.append(blow)
        blow.dice, blow.viral = blow.dice + effect.dice, min(blow.viral + effect.viral, 99)
        blow.no_defense |= effect.no_defense
        blow.deadly, intent.deadly = blow.deadly + intent.deadly, []
    if other:
        slow(play, intent.target, effect.foe_speed)
        if intent.target in state.plans:
            theirs = state.plans[intent.target]
            theirs.bonus -= min(effect.cancels, theirs.purse)
    patient = other or character
    patient.damage = max(patient.damage - effect.heals * (not patient.untreated()), 0)
    if effect.treats and (injury := next((each for each in patient.injuries if not each.treated), None)):
        injury.treating += 1
        injury.treated = injury.treating >= injury.hp
    carried = character.carried
    carried.speed += (effect.own_speed + effect.next_speed) * bool(state.round)
    carried.dos, carried.depletion = carried.dos + effect.next_dos, carried.depletion + effect.depletion
    plan.guard, state.hidden = min(plan.guard + effect.guard, 99), min(state.hidden + effect.hides, 99)
    plan.speed = sorted(plan.speed or [])[: max(len(plan.speed or []) - effect.drop_speed, 0)]
    play.call(*[tally("Labor", "labor", effect.labor)] * bool(effect.labor))
    play.call(*[tally("Risk lost", "less risk", effect.less_risk)] * bool(effect.less_risk))
