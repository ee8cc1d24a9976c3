"""The opponents and each survivor at a glance."""

from adrenatray.core.contract.glance import Art, Mob, Standing
from adrenatray.core.outbreak import checks
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.order import acting
from adrenatray.core.outbreak.plans import Plan
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import NOTHING, Message, listed, term

_ART: dict[str, Art] = {
    "Glutton": "brute",
    "Banshee": "runner",
    "Feeder": "runner",
    "Hellcat": "beast",
    "Hellhound": "beast",
    "Nightmare": "beast",
    "Ursus": "abomination",
    "Swarm": "swarm",
}


def mobs(state: Outbreak) -> list[Mob]:
    return [_mob(state, who, state.cast[who]) for who in state.foes]


def standing(state: Outbreak, who: str) -> Standing:
    character = state.character(who)
    return Standing(
        down=_down(character),
        is_absent=character.absent,
        has_yet_to_act=who in acting(state) or (state.must_declare(who) and not character.opponent),
        incoming=_incoming(state, who),
        holds=listed([term(item.name) for item in checks.weapons(state, character)]),
        troubles=troubles(character),
        art=_mob(state, who, character).art if character.opponent else None,
    )


def _down(character: Character) -> Message:
    if not character.hp:
        return Say.dead()
    return Say.absent() if character.absent else NOTHING


def troubles(character: Character) -> list[Message]:
    untreated = [injury for injury in character.injuries if not injury.treated]
    ills = [Say.sepsis() if injury.sepsis else term(injury.kind.title()) for injury in untreated]
    if not (character.morale or character.opponent):
        ills.append(Say.no_morale())
    points = [(Say.viral(), character.viral), (Say.fatigue(), character.fatigue), (Say.insanity(), character.insanity)]
    return [*ills, *(Say.label_and_value(label=label, value=value) for label, value in points if value)]


def _mob(state: Outbreak, who: str, foe: Character) -> Mob:
    art = _ART.get(foe.opponent, "walker" if state.undead(foe) else "living")
    note = Say.damage_of(damage=foe.damage, threshold=state.threshold(foe)) if foe.damage else ""
    return Mob(who, foe.name, art, 1, foe.max_hp, foe.hp_lost, note, kind=term(foe.opponent))


def _may_yet_strike(plan: Plan) -> bool:
    has_missed = plan.is_checked and plan.net <= 0
    return not (plan.done or has_missed)


def _incoming(state: Outbreak, who: str) -> Message:
    is_opponent = bool(state.cast[who].opponent)
    attackers = [
        state.cast[other].name
        for other, plan in state.plans.items()
        if _may_yet_strike(plan) and bool(state.cast[other].opponent) != is_opponent
        if any(intent.target == who and intent.skill for intent in plan.intents)
    ]
    if len(attackers) > 1:
        return Say.attackers(count=len(attackers))
    return Say.attacks(attackers=attackers[0]) if attackers else NOTHING
