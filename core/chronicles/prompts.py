"""The questions that wait for the players and the GM, with the answers that are open."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions.items import GONE, STASH, move_item
from adrenatray.core.chronicles.actions.tables import FindAnswer, settle_find
from adrenatray.core.chronicles.combat.running import friendly_fire
from adrenatray.core.chronicles.library import ATTRIBUTES, NOTHING_FOUND
from adrenatray.core.chronicles.shelter.supplies import go_short
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import (
    DamageOrStress,
    Decision,
    Find,
    FriendlyFire,
    LostItem,
    Shortage,
    TravelEvent,
)
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.sheets import pick_skill, place_injury, share_skill
from adrenatray.core.chronicles.words import Say
from adrenatray.core.chronicles.world.accidents import take_damage
from adrenatray.core.chronicles.world.travel import EVENT_COSTS, face_event
from adrenatray.core.contract.answers import Option, Prompt
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.model import named
from adrenatray.core.text.message import Message, term, verbatim

commands = Commands()


@commands("gm")
def skip_decision(play: ChroniclesPlay, decision: str) -> None:
    del play.state.decisions[named(decision, play.state.decisions, Say.open_decision())]
    play.step(Say.skipping_a_decision())


def prompts(state: Chronicles) -> list[Prompt]:
    found = [_of_decision(state, key, decision) for key, decision in state.decisions.items()]
    for who in state.party:
        found += _of_sheet(state, who)
    return found


def _of_sheet(state: Chronicles, who: str) -> Iterator[Prompt]:
    survivor = state.survivor(who)
    for band in state.bands_reached(survivor):
        held = survivor.skills.get(band, [])
        if len(held) > 1 and survivor.picked.get(band) not in held:
            options = [
                Option(term(name), order(pick_skill, who=who, band=band, skill=name), skills.every(state)[name].effect)
                for name in held
            ]
            yield Prompt(Say.skill(band=term(band.title())), options, who)
    lendable = skills.lendable(state, survivor)
    if lendable and survivor.shared not in lendable:
        yield Prompt(
            Say.lend_a_skill(), [Option(term(name), order(share_skill, who=who, skill=name)) for name in lendable], who
        )
    if any(injury.attribute is None for injury in survivor.injuries):
        options = [Option(term(name.title()), order(place_injury, who=who, attribute=name)) for name in ATTRIBUTES]
        yield Prompt(Say.major_injury_1_to(), options, who)


def _of_decision(state: Chronicles, key: str, decision: Decision) -> Prompt:
    def name(who: str) -> Message:
        return verbatim(state.survivor(who).name)

    match decision:
        case Find():
            return _of_find(state, key, decision)
        case DamageOrStress():
            return _of_damage(state, key, decision)
        case FriendlyFire():
            title = Say.friendly_fire_hits_of(name=name(decision.who))
            stood = decision.victims or [who for who in state.party if who != decision.who]
            victims = [who for who in stood if who in state.party]
            options = [Option(name(who), order(friendly_fire, decision=key, victim=who)) for who in victims]
        case TravelEvent():
            title = Say.event_failure_who_rolls(
                proficiency=term(decision.proficiency.title()), event_costs=EVENT_COSTS[decision.proficiency]
            )
            options = [Option(name(who), order(face_event, decision=key, who=who)) for who in state.on_their_feet]
        case Shortage():
            title = Say.go_short_of(survivors=decision.survivors, supply=term(decision.supply))
            supplied = [who for who, survivor in state.party.items() if decision.supply not in survivor.short_of]
            options = [Option(name(who), order(go_short, decision=key, who=who)) for who in supplied]
        case LostItem():
            title = Say.loses(name=name(decision.who))
            options = [
                Option(term(item.name), order(move_item, who=decision.who, item=item.id, to=GONE, decision=key))
                for item in state.survivor(decision.who).gear
            ]
    return Prompt(title, [*options, Option(Say.skip(), order(skip_decision, decision=key))])


def _of_find(state: Chronicles, key: str, find: Find) -> Prompt:
    answers: dict[FindAnswer, Message] = {}
    if find.item != NOTHING_FOUND:
        answers["take"] = Say.take_it()
    if find.may_reroll:
        answers["reroll"] = Say.reroll_destiny()
    answers["leave"] = Say.leave_it()
    options = [Option(label, order(settle_find, who=find.who, decision=key, how=how)) for how, label in answers.items()]
    if find.item != NOTHING_FOUND:
        others = {who: Say.to_name(name=each.name) for who, each in state.party.items() if who != find.who}
        for to, label in (others | {STASH: Say.to_the_stash()}).items():
            options.append(Option(label, order(settle_find, who=find.who, decision=key, how="take", to=to)))
    return Prompt(Say.found(item=term(find.item)), options, find.who)


def _of_damage(state: Chronicles, key: str, waiting: DamageOrStress) -> Prompt:
    most = min(state.stress_left(state.survivor(waiting.who)), waiting.damage)
    options = [
        Option(
            Say.stress_gained(stress=stress),
            order(take_damage, who=waiting.who, decision=key, as_stress=stress),
            Say.minus_hp(damage=waiting.damage - stress),
        )
        for stress in range(most + 1)
    ]
    return Prompt(Say.damage(damage=waiting.damage), options, waiting.who)
