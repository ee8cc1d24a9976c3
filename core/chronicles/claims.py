"""The rolls that a player can claim the tray for, the likeliest first."""

from collections.abc import Iterator
from functools import lru_cache

from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.recovery import HealRoll, HeartenRoll, RepairRoll
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.actions.tasks import TaskRoll
from adrenatray.core.chronicles.combat import dodges, positions
from adrenatray.core.chronicles.combat.attacks import MolotovRoll, attack_roll
from adrenatray.core.chronicles.combat.dodges import DisengageRoll, EvadeRoll
from adrenatray.core.chronicles.library import ACTIONS, Action
from adrenatray.core.chronicles.shelter.missions import PASTIMES, PastimeRoll
from adrenatray.core.chronicles.state.campaign import MOST_SURVIVORS, Chronicles
from adrenatray.core.chronicles.state.survivor import Used
from adrenatray.core.chronicles.survivors import gear, vitals
from adrenatray.core.chronicles.survivors.moments import Offer
from adrenatray.core.chronicles.words import Say
from adrenatray.core.contract.answers import Claims
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term


def claims(state: Chronicles, who: str) -> Claims:
    survivor = state.survivor(who)
    if not survivor.standing:
        return Claims([])
    is_fighting = state.fighter(who) is not None
    likely = list(_in_a_fight(state, who)) if is_fighting else []
    for key, task in state.tasks.items():
        likely.append(TaskRoll(action=task.action, dl=task.dl, task=key).roll_for(who, task.name))
    if not state.on_mission:
        pastimes = {name: each for name, each in PASTIMES.items() if name not in survivor.used}
        likely += [
            PastimeRoll(action=each.action, pastime=name).roll_for(who, term(name)) for name, each in pastimes.items()
        ]
    favored_first = sorted(ACTIONS, key=lambda action: action not in survivor.favored)
    plain = [_plain_roll(who, action) for action in favored_first]
    return Claims([*likely, *plain, *_recoveries(state, who)], obvious=is_fighting or len(likely) == 1)


@lru_cache(maxsize=MOST_SURVIVORS * len(ACTIONS))
def _plain_roll(who: str, action: Action) -> Roll:
    """Every page lists these at every step. A claim takes a copy."""
    return ActionRoll(action=action).roll_for(who)


def _in_a_fight(state: Chronicles, who: str) -> Iterator[Roll]:
    evade = EvadeRoll(action="cool").roll_for(who, Say.evade())
    under_attack = state.current_fight().enemies_attack
    if under_attack:
        yield evade
    yield from _attacks(state, who)
    if not under_attack:
        yield evade
    yield DisengageRoll(action="stunt").roll_for(who, Say.disengage())
    if dodges.dodging(state, who, disengage=True).for_others:
        for other in positions.at_range_0(state):
            if other != who:
                title = Say.shove_for(name=state.survivor(other).name)
                yield DisengageRoll(action="stunt", shoved=other).roll_for(who, title)


def _attacks(state: Chronicles, who: str) -> Iterator[Roll]:
    offers = turns.allowance(state, who).offers
    is_melee = gear.wielded(state, who).weapon.is_melee
    yield attack_roll(state, who)
    if (Offer.MELEE_SWARM if is_melee else Offer.RANGED_SWARM) in offers:
        yield attack_roll(state, who, "swarm")
    if is_melee and Offer.CHARGE in offers:
        yield attack_roll(state, who, "charge")
    if Offer.IMPROVISED in offers:
        yield attack_roll(state, who, "improvised")
    if gear.molotov(state.survivor(who)):
        yield MolotovRoll(action="stunt").roll_for(who, Say.molotov())


def _recoveries(state: Chronicles, who: str) -> Iterator[Roll]:
    for other, patient in state.party.items():
        if Used.HEALED not in patient.used and patient.hp < vitals.max_hp(state, other):
            title = Say.first_aid_for(name=patient.name) if state.fighter(who) else Say.heal(name=patient.name)
            yield HealRoll(action="heal", patient=other).roll_for(who, title)
    if state.on_mission and not state.heartened:
        yield HeartenRoll(action="hearten").roll_for(who, Say.hearten_the_group())
    if any(item.hp < item.max_hp for item in state.survivor(who).gear):
        yield RepairRoll(action="tinker").roll_for(who, Say.repair_protection())
