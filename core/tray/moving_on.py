"""Nothing moves on past an open roll. A command calls one of these before it changes anything."""

from collections.abc import Callable, Sequence

from adrenatray.core.contract.play import Play
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.state.table import Roll, S
from adrenatray.core.state.tray import Hold
from adrenatray.core.text.message import NOTHING, Message, joined, listed
from adrenatray.core.tray import flow
from adrenatray.core.tray.stages import stage
from adrenatray.core.tray.words import Say

_MOST_NAMED = 4


def finish_thrown(play: Play[S], of: str | None = None) -> None:
    """For a step that would change what the dice on the tray mean: anyone's, or only one character's."""
    _finish_what_can_be(play, of)
    if of is None:
        play.table.forget_finished_groups()
    for roll in play.table.unfinished:
        if roll.throws and not roll.secret and of in (None, roll.who):
            raise NotAllowed(Say.settle_first(roll=flow.roll_name(play, roll)))


def clear_the_tray(
    play: Play[S],
    drop: bool,
    unresolved: Callable[[], Sequence[Message]] = list,
    goes_anyway: Callable[[Roll], bool] = lambda roll: False,
    matters: Callable[[Roll], bool] = lambda roll: True,
) -> None:
    """For a step that ends a part of the game. Thrown rolls are finished; the GM is asked before anything is lost.

    `unresolved` names what else would be. Unthrown rolls that the step is meant to end are those of `goes_anyway`.
    """
    _finish_what_can_be(play)
    table = play.table
    table.lapsed = {}
    waiting = [roll for roll in table.unfinished if roll.throws or matters(roll)]
    waiting += [roll for roll in table.sealed if matters(roll)]
    waiting = [roll for roll in waiting if roll.throws or not purpose_of(roll).can_wait]
    lapsing = [roll for roll in waiting if not roll.throws and (goes_anyway(roll) or _is_idle_claim(play, roll))]
    at_stake = [roll for roll in waiting if roll not in lapsing]
    if play.replaying and not drop:  # a mend called for them, and they can be thrown afterwards
        at_stake = []
    left_open = list(unresolved())
    names = [*(flow.roll_name(play, roll) for roll in at_stake), *left_open]
    if names and not drop:
        reasons = [*(_reason(play, roll) for roll in at_stake), *(Say.not_resolved(what=name) for name in left_open)]
        raise AskFirst(joined(reasons[:_MOST_NAMED], ". "), Say.drop_and_go_on(what=_abridged(names)), "drop")
    called_for = [roll for roll in at_stake if not roll.is_open_claim]  # a mend plays no claims again
    lost = len(called_for) + len(left_open)
    play.assume("dropped", lost, Say.would_drop(what=_abridged(names)), or_fewer=True)
    dropping = [*at_stake, *lapsing]
    while dropping:
        roll = dropping.pop(0)
        known = {each.id for each in table.unfinished}
        line = Say.dropped(what=flow.roll_name(play, roll))
        if roll.is_open_claim:
            play.record_apart(roll, NOTHING, line)
        else:
            play.log(line)
        flow.lapse(play, roll)
        dropping += [each for each in table.unfinished if each.id not in known and matters(each)]  # called in its stead
    play.log(*(Say.dropped(what=name) for name in left_open))
    table.forget_finished_groups()


def see_off(play: Play[S], who: str, drop: bool) -> None:
    """For a character who leaves the table, and whose unthrown rolls go with them."""
    clear_the_tray(play, drop, goes_anyway=lambda roll: True, matters=lambda roll: roll.who == who)


def _finish_what_can_be(play: Play[S], of: str | None = None) -> None:
    table = play.table

    def can_be(roll: Roll) -> bool:
        if not roll.dice or of not in (None, roll.who):
            return False
        flow.count_wanted(play, roll)
        return stage(play.game, play.state, roll).has_its_dice

    while roll := next(filter(can_be, [*table.at_hand, *table.set_aside]), None):
        flow.finish_as_it_stands(play, roll)
        flow.advance(play)


def _abridged(names: list[Message]) -> Message:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[:_MOST_NAMED], Say.more(count=len(names) - _MOST_NAMED)])


def _is_idle_claim(play: Play[S], roll: Roll) -> bool:
    """Nobody has thrown for it, or begun to type."""
    is_being_typed = play.table.tray.hold_of(roll.id) is Hold.RESERVED
    return roll.is_claim and not (roll.outcome or play.table.loose or is_being_typed)


def _reason(play: Play[S], roll: Roll) -> Message:
    name = flow.roll_name(play, roll)
    if roll.outcome:
        return Say.still_secret(roll=name)
    if roll.throws:
        return Say.dice_not_settled(roll=name)
    cause = next((each for each in play.records if each.deed and each.deed.roll and each.about == roll.parent), None)
    if cause:
        return Say.calls_for(cause=cause.name, roll=name)
    return Say.still_to_throw(roll=name)
