"""A player takes the tray."""

from adrenatray.core.contract.play import Play
from adrenatray.core.errors import NotAllowed
from adrenatray.core.state.table import Roll, S, Table
from adrenatray.core.state.tray import Hold
from adrenatray.core.tray import flow, throws
from adrenatray.core.tray.stages import stage
from adrenatray.core.tray.words import Say


def claim(play: Play[S], who: str, pick: int | None = None) -> None:
    """That finishes someone else's thrown roll, so nobody waits for a confirmation."""
    table = play.table
    flow.check_present(play, who)
    for roll in table.unfinished:
        if roll.who == who and roll.is_claim and not (roll.dice or roll.secret):
            if pick == roll.pick or (pick is None and roll.pick == 0 and not table.loose):  # a doubled tap
                return
            flow.withdraw(play, roll)
    # A roll that was called for them, or that they have thrown for, comes before any new one.
    called = next((roll for roll in table.unfinished if roll.who == who and (roll.is_shared or not roll.throws)), None)
    called = called or next((roll for roll in table.set_aside if roll.who == who), None)
    if called and pick is None:
        take_up(play, called)
        return
    if called and called.dice and stage(play.game, play.state, called).has_its_dice:
        flow.finish_as_it_stands(play, called)
    is_free = _make_way(play)
    claims = play.game.claims(play.state, who)
    if not claims.rolls:
        raise NotAllowed(Say.nothing_to_roll(name=play.game.gauges(play.state)[who].name))
    roll = claimed(claims.rolls, pick or 0, who, table.next_id())
    _seat(play, roll, is_free, is_confirmed=pick is not None or claims.obvious)


def claimed(rolls: list[Roll], pick: int, who: str, roll_id: int) -> Roll:
    """One of a character's claims, made their roll."""
    pick %= len(rolls)
    return rolls[pick].model_copy(update={"id": roll_id, "who": who, "claimed": True, "pick": pick}, deep=True)


def claim_another(play: Play[S], roll: Roll) -> None:
    """A roll that is not among the game's claims, such as one that was typed."""
    table = play.table
    for earlier in table.unfinished:
        if earlier.who == roll.who and earlier.is_claim and not earlier.dice:
            flow.withdraw(play, earlier)
    is_free = _make_way(play)
    pick = len(play.game.claims(play.state, roll.who).rolls) if roll.who else 0
    _seat(play, roll.model_copy(update={"id": table.next_id(), "claimed": True, "pick": pick}), is_free)


def take_up(play: Play[S], called: Roll) -> None:
    """The tray's dice are now for this roll."""
    is_free = called is play.table.roll or _make_way(play)
    _seat(play, called, is_free)


def _seat(play: Play[S], roll: Roll, is_free: bool, is_confirmed: bool = True) -> None:
    """Dice that were thrown already keep waiting until the player has confirmed which roll they mean."""
    table = play.table
    if all(each.id != roll.id for each in table.unfinished) and not roll.claimed:  # the finished roll ended it
        return
    flow.count_wanted(play, roll)
    play.nudge(Say.taking_the_tray(roll=flow.roll_name(play, roll)), roll)
    table.lapsed.pop(roll.who or "", None)
    table.queue = [each for each in table.queue if each.id != roll.id]
    if not is_free:
        table.queue.insert(0, roll)
        return
    table.roll = roll
    table.tray.hold(roll.id)
    if is_confirmed and (roll.secret or not any(each.secret for each in table.queue)):
        throws.take_loose(play)


def _make_way(play: Play[S]) -> bool:
    """Whether the tray is now free. It is not while dice are on their way to its roll."""
    table = play.table
    roll = table.roll
    if roll is None:
        return True
    is_thrown = bool(roll.dice) and stage(play.game, play.state, roll).has_its_dice
    has_tray = table.tray.is_with(roll.id)
    is_reserved = table.tray.hold_of(roll.id) is Hold.RESERVED
    if roll.is_shared and (is_thrown or not has_tray):
        if has_tray:  # a reroll would land on the next player's roll, but the choice can wait
            roll.kept = True
        _step_aside(table, roll)
    elif is_thrown:
        flow.finish_as_it_stands(play, roll)
    elif roll.secret or is_reserved:
        return False
    elif roll.throws:
        raise NotAllowed(Say.settle_first(roll=flow.roll_name(play, roll)))
    elif roll.is_claim:
        flow.lapse(play, roll)
    else:
        _step_aside(table, roll)
    return True


def _step_aside(table: Table[S], roll: Roll) -> None:
    table.tray.release(roll.id)
    table.queue.insert(0, roll)
    table.roll = None
