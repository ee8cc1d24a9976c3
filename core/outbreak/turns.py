"""Turns that need nobody: a result with nothing to choose asks nothing."""

from adrenatray.core.outbreak import order, rounds, spending
from adrenatray.core.outbreak.saves import Reaction
from adrenatray.core.outbreak.spending import Purchase
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay


def move_along(play: OutbreakPlay) -> None:
    """Until someone has a choice to make, or dice that matter to them are still to be thrown."""
    while any(_take_a_step(play, who) for who in order.acting(play.state)):
        rounds.tidy(play)


def _take_a_step(play: OutbreakPlay, who: str) -> bool:
    state = play.state
    if not state.plans[who].is_automatic or _must_wait(play, who):
        return False
    on_offer = spending.on_offer(state, who)
    if state.cast[who].opponent:
        if attack := _obvious_attack(state, on_offer):
            spending.buy(play, who, attack)
            return True
        has_a_choice = bool(on_offer) and not state.worst_for_all
    else:
        has_a_choice = bool(on_offer) or spending.could_buy_a_success(state, who)
    if has_a_choice:
        return False
    spending.end_turn(play, who)
    return True


def _must_wait(play: OutbreakPlay, who: str) -> bool:
    pending = [*play.table.unfinished, *play.table.sealed]
    is_being_dodged = any(isinstance(roll.detail, Reaction) and roll.detail.against == who for roll in pending)
    return is_being_dodged or any(spending.comes_before(roll, who) for roll in pending)


def _obvious_attack(state: Outbreak, on_offer: list[Purchase]) -> Purchase | None:
    if len(on_offer) > 1 and not state.worst_for_all:
        return None
    attacks = [each for each in on_offer if each.effect.type or each.effect.viral]
    return max(attacks, key=_harm_done, default=None)


def _harm_done(attack: Purchase) -> tuple[int, float, int]:
    """A bite before all else, and then the most dice for each DoS."""
    effect = attack.effect
    return effect.viral, effect.dice / effect.cost, effect.cost
