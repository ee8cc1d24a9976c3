"""Moves rolls across the one tray: who has it, which dice answer them, and what finishing does."""

from collections.abc import Mapping
from typing import Any

from adrenatray.core.contract.commands import Reach
from adrenatray.core.contract.play import Play, Rules
from adrenatray.core.contract.purpose import Choice, Secrecy, purpose_of
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.state.deeds import Deed
from adrenatray.core.state.table import Mark, Result, Roll, S, Table
from adrenatray.core.tray import throws
from adrenatray.core.tray.stages import Stage, chosen, name_of, stage


def check_present(play: Play[S], who: str) -> None:
    if who not in play.game.gauges(play.state):
        raise BadInput("That character is not at the table")


def open_roll(table: Table[S], roll_id: int) -> Roll:
    found = next((roll for roll in table.at_hand if roll.id == roll_id), None)
    if found is None:
        raise NotAllowed("That roll is no longer open")
    return found


def unfinished_roll(table: Table[S], roll_id: int) -> Roll:
    """Open, or waiting for the tray."""
    found = next((roll for roll in table.unfinished if roll.id == roll_id), None)
    if found is None:
        raise NotAllowed("That roll is no longer open")
    return found


def perform(play: Play[S], name: str, args: Mapping[str, Any]) -> None:
    command = play.game.commands.all[name]
    if command.reach is not Reach.GAME:
        command.run(play, **args)
        return
    with play.doing(Deed(command=name, args=args)):
        command.run(play, **args)
        play.name = play.name or name.replace("_", " ")
        _tidy(play)
    play.and_then()


def advance(play: Play[S]) -> None:
    """Run after every command: open the next roll, and finish whatever needs no decision."""
    table = play.table
    _finish_what_is_ready(play)
    while table.loose and not table.roll and (roll := play.game.unclaimed(play.state)):
        play.and_then()
        table.roll = roll.model_copy(update={"id": table.next_id(), "claimed": True})
        count_wanted(play, table.roll)
        throws.take_loose(play)
        _finish_what_is_ready(play)


def _finish_what_is_ready(play: Play[S]) -> None:
    table = play.table
    while table.roll or table.queue:
        _give_the_tray(table)
        for roll in table.at_hand:
            count_wanted(play, roll)
        ready = next((roll for roll in table.at_hand if needs_nobody(play.game, play.state, roll)), None)
        if ready is None:
            return
        finish(play, ready)


def count_wanted(play: Play[S], roll: Roll) -> None:
    wanted = purpose_of(roll).wanted(play.state, roll)
    roll.wanted = {kind: count for kind, count in wanted.items() if count > 0}


def needs_nobody(game: Rules[S], state: S, roll: Roll) -> bool:
    """A secret roll of a player's always waits for the GM: whether it went on by itself would tell what it shows."""
    purpose = purpose_of(roll)
    if roll.secret and purpose.secrecy() is not Secrecy.GMS_OWN:
        return False
    return stage(game, state, roll) is Stage.CHOOSING and len(purpose.choices(state, roll)) == 1


def finish_as_it_stands(play: Play[S], roll: Roll) -> None:
    """With the choice that is showing, and no more dice."""
    roll.kept = True
    if chosen(play.game, play.state, roll).again:
        roll.choice = 0
    play.and_then()
    finish(play, roll)
    play.and_then()


def finish(play: Play[S], roll: Roll) -> None:
    table = play.table
    choice = chosen(play.game, play.state, roll)
    name = name_of(play.game, play.state, roll)
    play.touch(roll)
    play.is_slight = False
    if choice.again:
        play.step(f"{name} again", f"{name}: {choice.label}")
        roll.start_over()
        return
    _take_off(table, roll)
    _retire_banners(table)
    if not (roll.call or roll.secret):
        table.forget_finished_calls()
    named_so_far = play.name
    with play.doing(Deed(roll=roll, name=name, was_on_offer=is_on_offer(play.game, play.state, roll))):
        _work_out(play, roll, choice)
    play.name = name if roll.dice or not play.full_name or roll.claimed else named_so_far
    table.last = roll
    play.finished.append(roll)


def cancel(play: Play[S], roll: Roll) -> None:
    table = play.table
    if all(each.id != roll.id for each in (*table.unfinished, *table.sealed)):  # it went with another
        return
    _take_off(table, roll)
    table.sealed = [each for each in table.sealed if each.id != roll.id]
    purpose_of(roll).cancelled(play, roll)


def is_on_offer(game: Rules[S], state: S, roll: Roll) -> bool:
    """Whether its player could claim this roll now."""
    if not roll.claimed or roll.who not in game.gauges(state):
        return False
    fixed = purpose_of(roll).fixed
    return any(
        each.purpose == roll.purpose and purpose_of(each).fixed == fixed
        for each in game.claims(state, roll.roller).rolls
    )


def _take_off(table: Table[S], roll: Roll) -> None:
    table.queue = [each for each in table.queue if each.id != roll.id]
    if table.roll and table.roll.id == roll.id:
        table.roll = None


def _give_the_tray(table: Table[S]) -> None:
    """A secret roll goes ahead of the rest, or the GM's dice would land on a player's roll."""
    secret = next((roll for roll in table.unfinished if roll.secret), None)
    first = secret or table.unfinished[0]
    table.queue = [roll for roll in table.unfinished if roll is not first]
    table.roll = first


def _work_out(play: Play[S], roll: Roll, choice: Choice) -> None:
    purpose = purpose_of(roll)
    choices = purpose.choices(play.state, roll)
    outcome = purpose.outcome(play.state, roll, choice)
    play.log(f"{name_of(play.game, play.state, roll)}: {outcome.verdict}", *outcome.lines)
    roll.offered = [each.label for each in choices if not each.again]
    roll.choice = choices.index(choice)
    if not roll.secret or purpose.secrecy() is Secrecy.GMS_OWN:
        was_secret = play.secret
        play.secret = roll.secret
        play.finishing = roll.id
        purpose.finish(play, roll, choice)
        _tidy(play)
        play.finishing = 0
        play.secret = was_secret
    elif purpose.secrecy() is Secrecy.HOLDS_UP_PLAY:
        play.table.sealed.append(roll)
    outcome.marks = [Mark.NONE if mark is Mark.CAN_FORCE else mark for mark in outcome.marks]
    roll.outcome = outcome
    if roll.who and not roll.secret:
        play.table.results[roll.who] = Result(title=roll.title, outcome=outcome)
    call = play.table.calls.get(str(roll.call))
    for called in call.rolls if call else []:
        if called.id == roll.id:
            called.outcome = outcome
            called.secret = roll.secret


def _tidy(play: Play[S]) -> None:
    table = play.table
    present = play.game.gauges(play.state)
    for roll in (*table.unfinished, *table.sealed):
        if roll.who is not None and roll.who not in present:
            cancel(play, roll)
    table.results = {who: result for who, result in table.results.items() if who in present}
    play.game.tidy(play)


def _retire_banners(table: Table[S]) -> None:
    """A banner outlasts one roll, and no more."""
    table.banners = [banner.model_copy(update={"is_old": True}) for banner in table.banners if not banner.is_old]
