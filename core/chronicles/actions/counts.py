"""An Action's dice from a few counts, for a throw that the camera did not see."""

from dataclasses import dataclass

from adrenatray.core.chronicles.action import HEAD, MOLOTOV
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.lookups import MASTERY, ORDINARY
from adrenatray.core.contract.counting import Counting
from adrenatray.core.dice import UNTOLD, Die

_LOWEST_NUMBER = 2


@dataclass(frozen=True)
class Stakes:
    """What the rules will make of the dice."""

    ordinary: int
    mastery: int
    threshold: int
    flips: int
    heads_count: bool
    may_force: bool


def counted_dice(counting: Counting, stakes: Stakes) -> list[Die]:
    """Dice that the rules treat exactly as they would the real ones. Counts are of after any Mastery reroll."""
    left = stakes.ordinary + stakes.mastery
    molotovs = counting.ask("molotovs", Say.how_many_molotovs(), 0, left)
    left -= molotovs
    heads = counting.ask("heads", Say.how_many_heads(), 0, left) if stakes.heads_count else 0
    left -= heads
    high = _high_dice(counting, stakes, left)
    low = left - high
    ordinary_high, ordinary_low = _ordinary_numbers(counting, stakes, high, low)

    def numbers(high: int, low: int) -> list[Die]:
        forceable = Die(kind=ORDINARY, face=stakes.threshold, stands_for=f"{stakes.threshold}+")
        return [forceable] * high + [Die(kind=ORDINARY, face=_LOWEST_NUMBER, stands_for=UNTOLD)] * low

    symbols = [Die(kind=ORDINARY, face=face) for face in [MOLOTOV] * molotovs + [HEAD] * heads]
    dice = [*numbers(ordinary_high, ordinary_low), *symbols, *numbers(high - ordinary_high, low - ordinary_low)]
    rerolled_already = {"kind": MASTERY, "first": HEAD}
    return dice[: stakes.ordinary] + [die.model_copy(update=rerolled_already) for die in dice[stakes.ordinary :]]


def _high_dice(counting: Counting, stakes: Stakes, numbers: int) -> int:
    if stakes.threshold <= _LOWEST_NUMBER:
        return numbers
    if not stakes.may_force or stakes.threshold >= MOLOTOV:
        return 0
    return counting.ask("forceable", Say.how_many_others_show_or_more(threshold=stakes.threshold), 0, numbers)


def _ordinary_numbers(counting: Counting, stakes: Stakes, high: int, low: int) -> tuple[int, int]:
    """Conditions turn only ordinary dice, so a die's colour is asked for where it could change what they turn."""
    text = Say.how_many_of_those_are_ordinary(threshold=stakes.threshold)
    least = max(high - stakes.mastery, 0)
    most = min(high, stakes.ordinary)
    ordinary_high = counting.ask("ordinary_forceable", text, least if least < stakes.flips else most, most)
    text = Say.how_many_ordinary_dice_show_another()
    least = max(low - (stakes.mastery - (high - ordinary_high)), 0)
    most = min(low, stakes.ordinary - ordinary_high)
    return ordinary_high, counting.ask(
        "ordinary_low", text, least if ordinary_high + least < stakes.flips else most, most
    )
