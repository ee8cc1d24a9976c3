"""A player takes the tray."""

from adrenatray.core.contract.play import Play
from adrenatray.core.errors import NotAllowed
from adrenatray.core.state.table import Roll, S, Table
from adrenatray.core.tray import flow, throws
from adrenatray.core.tray.stages import name_of, stage


def claim(play: Play[S], who: str, pick: int | None = None) -> None:
    """That finishes someone else's thrown roll, so nobody waits for a confirmation."""
    table = play.table
    flow.check_present(play, who)
    for roll in table.unfinished:
        if roll.who == who and roll.is_claim and not (roll.dice or roll.secret):
            if pick == roll.pick or (pick is None and roll.pick == 0 and not table.loose):  # a doubled tap
                return
            flow.cancel(play, roll)
    # A roll that was called for them comes before any of their own.
    called = next((roll for roll in table.unfinished if roll.who == who and (roll.is_shared or not roll.throws)), None)
    if called and pick is None:
        take_up(play, called)
        return
    if called and called.dice and stage(play.game, play.state, called).has_its_dice:
        flow.finish_as_it_stands(play, called)
    is_free = _make_way(play)
    _seat(play, _own_roll(play, who, pick), is_free)


def claim_another(play: Play[S], roll: Roll) -> None:
    """A roll that is not among the game's claims, such as one that was typed."""
    table = play.table
    for earlier in table.unfinished:
        if earlier.who == roll.who and earlier.is_claim and not earlier.dice:
            flow.cancel(play, earlier)
    is_free = _make_way(play)
    pick = len(play.game.claims(play.state, roll.who).rolls) if roll.who else 0
    _seat(play, roll.model_copy(update={"id": table.next_id(), "claimed": True, "pick": pick}), is_free)


def take_up(play: Play[S], called: Roll) -> None:
    """The tray's dice are now for this roll."""
    is_free = called is play.table.roll or _make_way(play)
    called.has_tray = called.is_shared
    _seat(play, called, is_free)


def _seat(play: Play[S], roll: Roll, is_free: bool) -> None:
    table = play.table
    if all(each.id != roll.id for each in table.unfinished) and not roll.claimed:  # the finished roll ended it
        return
    flow.count_wanted(play, roll)
    play.nudge(f"{name_of(play.game, play.state, roll)} taking the tray", roll)
    table.queue = [each for each in table.queue if each.id != roll.id]
    if not is_free:
        table.queue.insert(0, roll)
        return
    table.roll = roll
    if not roll.picking and (roll.secret or not any(each.secret for each in table.queue)):
        throws.take_loose(play)


def _make_way(play: Play[S]) -> bool:
    """Whether the tray is now free. It is not while dice are on their way to its roll."""
    table = play.table
    roll = table.roll
    if roll is None:
        return True
    is_thrown = bool(roll.dice) and stage(play.game, play.state, roll).has_its_dice
    if roll.is_shared and (is_thrown or not roll.has_tray):
        if roll.has_tray:  # a reroll would land on the next player's roll, but the choice can wait
            roll.kept = True
        _step_aside(table, roll)
    elif is_thrown:
        flow.finish_as_it_stands(play, roll)
    elif roll.secret or table.reserved == roll.id:
        return False
    elif roll.throws:
        raise NotAllowed(f"Settle the dice of {name_of(play.game, play.state, roll)} first")
    elif roll.is_claim:
        flow.cancel(play, roll)
    else:
        _step_aside(table, roll)
    return True


def _step_aside(table: Table[S], roll: Roll) -> None:
    roll.has_tray = False
    table.queue.insert(0, roll)
    table.roll = None


def _own_roll(play: Play[S], who: str, pick: int | None) -> Roll:
    claims = play.game.claims(play.state, who)
    if not claims.rolls:
        raise NotAllowed(f"{play.game.gauges(play.state)[who].name} has nothing to roll now")
    index = (pick or 0) % len(claims.rolls)
    picking = pick is None and not claims.obvious
    return claims.rolls[index].model_copy(
        update={"id": play.table.next_id(), "who": who, "claimed": True, "pick": index, "picking": picking}, deep=True
    )
