"""Tactics: what Survival Points buy in the middle of an action."""

from collections.abc import Iterator
from typing import NamedTuple

from adrenatray.core.contract.answers import Option
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Count, Name, Small, countable
from adrenatray.core.outbreak import checks, describing
from adrenatray.core.outbreak.actions import ActionCheck
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.checks import Save
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.traits import ANY_TIME, Occasion, Tactic
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term

commands = Commands()
EXPLOIT_SP = 25
_EXPLOIT = "Exploit Advantage"


class Offer(NamedTuple):
    source: str  # the trait that gives it
    tactic: Tactic
    roll: int = 0  # the open one that it is for

    def option(self, who: str) -> Option:
        note = Say.priced(sp=self.tactic.sp, effect=describing.gift(self.tactic))
        if self.source == _EXPLOIT and not self.roll:
            return Option(Say.exploit_advantage(), order(buy_degree, who=who), note)
        use = order(use_tactic, who=who, trait=self.source, sp=self.tactic.sp, gives=self.tactic.gives, roll=self.roll)
        return Option(term(self.source), use, note)


def for_the_purse(state: Outbreak, who: str) -> list[Offer]:
    """Those that add a DoS to what they are about to spend."""
    plan = state.plans.get(who)
    if plan is None or plan.done:
        return []
    return _thrifty([offer for offer in _affordable(state, who, _under_way(state, who)) if offer.tactic.gives == "dos"])


def for_a_roll(state: Outbreak, roll: Roll) -> list[Offer]:
    """Those that must come before the throw: a DoS for a save, or a die fewer for an action."""
    check = roll.detail
    if not isinstance(check, Save | ActionCheck) or not (occasion := check.occasion(state, roll)):
        return []
    gifts = ["dos"]
    if isinstance(check, ActionCheck) and (intent := check.intent_of(state, roll)):
        pool = checks.pool_for(state, state.character(roll.who), intent)
        gifts = [kind for kind, dice in check.d5s.items() if dice and pool.d5s[kind]]
    offers = [offer for offer in _affordable(state, roll.roller, [occasion]) if offer.tactic.gives in gifts]
    return _thrifty([offer._replace(roll=roll.id) for offer in offers])


def for_the_table(state: Outbreak, who: str) -> list[Offer]:
    """Those that only take the payment, and leave the rest to the table."""
    occasions = [ANY_TIME, *_under_way(state, who)]
    return [offer for offer in _affordable(state, who, occasions) if offer.tactic.gives == "note"]


@commands("own", timely=True)
def buy_degree(play: OutbreakPlay, who: str, sp: Small = EXPLOIT_SP) -> None:
    """Exploit Advantage, or with another price a Tactic that is not on the sheet."""
    character = play.state.check_alive(who)
    plan = play.state.plans.get(who)
    if plan is None or plan.done or not character.morale:
        raise NotAllowed(Say.tactics_need_action_under_way())
    if character.sp < sp:
        raise NotAllowed(Say.that_costs_sp_has_refusal(sp=sp, name=character.name, other_sp=character.sp))
    character.sp -= sp
    plan.bonus += 1
    play.step(Say.tactic_of(name=character.name), Say.spends_sp_for_1_dos(name=character.name, sp=sp))


@commands("own", timely=True)
def use_tactic(play: OutbreakPlay, who: str, trait: Name, sp: Count, gives: str = "dos", roll: int = 0) -> None:
    """With a `roll`, for that one of theirs, which is still open."""
    state = play.state
    character = state.check_alive(who)
    opened = next((each for each in play.table.unfinished if each.id == roll and each.who == who), None)
    offers = for_a_roll(state, opened) if opened else [*for_the_purse(state, who), *for_the_table(state, who)]
    wish = (trait.casefold(), sp, gives, roll)
    offer = next((each for each in offers if (each.source.casefold(), *each.tactic.terms, each.roll) == wish), None)
    if offer is None:
        raise NotAllowed(Say.no_such_tactic(name=character.name))
    character.sp -= sp
    if opened:
        play.touch(opened)
        _help(state, character, opened, offer.tactic)
    elif gives == "dos":
        state.plans[who].bonus += 1
    line = Say.uses_tactic(name=character.name, sp=sp, trait=term(offer.source), effect=describing.gift(offer.tactic))
    play.step(Say.tactic_of(name=character.name), line)


def _help(state: Outbreak, character: Character, roll: Roll, tactic: Tactic) -> None:
    if isinstance(roll.detail, ActionCheck) and (intent := roll.detail.intent_of(state, roll)):
        intent.eased.append(tactic.gives)
    else:
        character.carried.save_dos = countable(character.carried.save_dos + 1)


def _under_way(state: Outbreak, who: str) -> list[Occasion]:
    intents = state.plans[who].intents if who in state.plans else []
    return [state.occasion(state.cast[who], intent.skill, intent.item) for intent in intents if intent.skill]


def _affordable(state: Outbreak, who: str, occasions: list[Occasion]) -> Iterator[Offer]:
    character = state.character(who)
    if character.opponent or not (character.morale and occasions):
        return
    for _, learned, trait in state.traits(character):
        for tactic in trait.tactics:
            if tactic.sp <= character.sp and any(tactic.fits(learned, occasion) for occasion in occasions):
                yield Offer(learned.name, tactic)
    if character.sp >= EXPLOIT_SP:
        yield Offer(_EXPLOIT, Tactic(sp=EXPLOIT_SP))


def _thrifty(offers: list[Offer]) -> list[Offer]:
    """Cheapest first, and without any that a cheaper one with no condition makes pointless."""
    kept: list[Offer] = []
    for offer in sorted(offers, key=lambda offer: (offer.tactic.sp, bool(offer.tactic.note))):
        if not any(each.tactic.gives == offer.tactic.gives and not each.tactic.note for each in kept):
            kept.append(offer)
    return kept
