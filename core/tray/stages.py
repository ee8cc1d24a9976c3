"""Where a roll stands on its way from request to result, the same for every game and every source of dice.

    waiting -> asking -> rerolling -> choosing -> finished

Each stage is skipped when it has nothing to offer, so a plain throw finishes by itself.
"""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from adrenatray.core.contract.play import Rules
from adrenatray.core.contract.purpose import Choice, purpose_of
from adrenatray.core.dice import ANY, WHATEVER, Die
from adrenatray.core.state.table import Roll, S, Table
from adrenatray.core.text.message import Message, joined, term
from adrenatray.core.tray.words import Say


class Stage(StrEnum):
    WAITING = "waiting"  # for dice, or for more of them
    ASKING = "asking"  # a die is doubted, or they are not the dice wanted
    REROLLING = "rerolling"
    CHOOSING = "choosing"
    FINISHED = "finished"

    @property
    def has_its_dice(self) -> bool:
        return self not in (Stage.WAITING, Stage.ASKING)


class Mismatch(NamedTuple):
    """By kind."""

    missing: Counter[str]
    extra: Counter[str]


def stage(game: Rules[S], state: S, roll: Roll) -> Stage:
    if roll.outcome:
        return Stage.FINISHED
    if any(die.is_in_question for die in roll.dice):
        return Stage.ASKING
    if roll.awaited:
        return Stage.WAITING
    if roll.is_claim and not roll.dice:
        return Stage.WAITING
    missing, extra = mismatch(game, roll.wanted, roll.dice)
    if extra and not roll.accepted:
        return Stage.ASKING
    if missing and not roll.accepted:
        return Stage.WAITING
    if not roll.kept and purpose_of(roll).rerolls(state, roll):
        return Stage.REROLLING
    return Stage.CHOOSING


def mismatch(game: Rules[S], wanted: Mapping[str, int], dice: list[Die]) -> Mismatch:
    def counts_as(die: Die) -> str:
        return ANY if ANY in wanted and game.kinds[die.kind].shape == "d6" else die.kind

    thrown = Counter(counts_as(die) for die in dice)
    return Mismatch(Counter(wanted) - thrown, thrown - Counter(wanted))


def lacking(game: Rules[S], roll: Roll) -> Counter[str]:
    """By kind. Dice that are being thrown again come before any others."""
    return Counter(roll.dice[at].kind for at in roll.awaited) or mismatch(game, roll.wanted, roll.dice).missing


def due(game: Rules[S], state: S, roll: Roll) -> list[str]:
    """The kind of each die that is to be thrown next. Where several will do, it is the game's first."""
    if stage(game, state, roll) is Stage.REROLLING:
        return [roll.dice[at].kind for at in purpose_of(roll).rerolls(state, roll)]
    if roll.accepted and not roll.awaited:
        return []
    cubes = [key for key, kind in game.kinds.items() if kind.shape == "d6"]
    stand_ins = {ANY: next(iter(cubes), ANY), WHATEVER: next(iter(game.kinds))}
    return [stand_ins.get(key, key) for key in lacking(game, roll).elements()]


def takes_the_trays_dice(game: Rules[S], table: Table[S], roll: Roll) -> bool:
    """While several players may be throwing, dice go only to one who has said that they are theirs."""
    if roll is not table.roll:
        return False
    if not roll.is_shared or table.tray.is_with(roll.id):
        return True
    others = [each for each in table.at_hand if each.who != roll.who]
    return not roll.throws and not any(due(game, table.state, each) for each in others)


def chosen(game: Rules[S], state: S, roll: Roll) -> Choice:
    """The choice that is showing."""
    choices = purpose_of(roll).choices(state, roll)
    return choices[min(roll.choice, len(choices) - 1)]


def describe(game: Rules[S], counts: Mapping[str, int]) -> Message:
    """As in "6 white + 2 black"."""
    parts = [_some_dice(game, key, count) for key, count in counts.items() if count]
    return joined(parts, " + ") or Say.no_dice()


def _some_dice(game: Rules[S], key: str, count: int) -> Message:
    if key == ANY:
        return Say.dice(count=count)
    if key == WHATEVER:
        return Say.any_dice()
    kind = game.kinds[key]
    if kind.shares_colour:
        return Say.dice_of_kind(count=count, kind=term(kind.name))
    if kind.label and count == 1:
        return term(kind.label)
    if kind.label == kind.shape:
        return Say.dice_of_shape(count=count, shape=term(kind.shape))
    return Say.dice_of_kind(count=count, kind=term(kind.label or kind.colour))


def name_of(game: Rules[S], state: S, roll: Roll) -> Message:
    gauge = game.gauges(state).get(roll.who or "")
    title = purpose_of(roll).in_words(roll)
    return Say.roll_of(name=gauge.name, title=title) if gauge else title
