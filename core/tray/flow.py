"""Moves rolls across the one tray: who has it, which dice answer them, and what finishing does."""

from collections.abc import Mapping
from typing import Any

from adrenatray.core.contract.commands import Reach
from adrenatray.core.contract.play import Play, Rules
from adrenatray.core.contract.purpose import Choice, Secrecy, purpose_of
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.state.deeds import Deed
from adrenatray.core.state.table import Lapse, Mark, Offer, Roll, S, Table
from adrenatray.core.text.message import Message, term
from adrenatray.core.tray import throws
from adrenatray.core.tray.stages import Stage, chosen, name_of, stage
from adrenatray.core.tray.words import Say


def check_present(play: Play[S], who: str) -> None:
    if who not in play.game.gauges(play.state):
        raise BadInput(Say.not_at_the_table())


def open_roll(table: Table[S], roll_id: int) -> Roll:
    found = next((roll for roll in table.at_hand if roll.id == roll_id), None)
    if found is None:
        raise NotAllowed(Say.no_longer_open())
    return found


def unfinished_roll(table: Table[S], roll_id: int) -> Roll:
    """Open, or waiting for the tray."""
    found = next((roll for roll in table.unfinished if roll.id == roll_id), None)
    if found is None:
        raise NotAllowed(Say.no_longer_open())
    return found


def editable(play: Play[S], roll_id: int) -> Roll:
    """An unfinished roll, for a command that is about to change it."""
    found = unfinished_roll(play.table, roll_id)
    count_wanted(play, found)
    play.touch(found)
    return found


def roll_name(play: Play[S], roll: Roll) -> Message:
    return name_of(play.game, play.state, roll)


def perform(play: Play[S], name: str, args: Mapping[str, Any]) -> None:
    command = play.game.commands.all[name]
    if command.reach is not Reach.GAME:
        command.run(play, **args)
        return
    with play.doing(Deed(command=name, args=args), command.activity):
        command.run(play, **args)
        play.record.name = play.record.name or default_name(name)
        _tidy(play)


def default_name(command: str) -> Message:
    """For a step that does not name itself."""
    return term(command.replace("_", " "))


def advance(play: Play[S]) -> None:
    """Run after every command: open the next roll, and finish whatever needs no decision."""
    table = play.table
    _finish_what_is_ready(play)
    while table.loose and not table.roll and (roll := play.game.unclaimed(play.state)):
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
            table.lapsed.pop(roll.who or "", None)  # they have a newer roll to think of
        ready = next((roll for roll in table.at_hand if needs_nobody(play.game, play.state, roll)), None)
        if ready is None:
            return
        finish(play, ready)


def count_wanted(play: Play[S], roll: Roll) -> None:
    """An open roll always reflects the present sheet."""
    purpose_of(roll).keep_up(play.state, roll)
    wanted = purpose_of(roll).wanted(play.state, roll)
    roll.wanted = {kind: count for kind, count in wanted.items() if count > 0}


def needs_nobody(game: Rules[S], state: S, roll: Roll) -> bool:
    """A secret roll of a player's always waits for the GM: whether it went on by itself would tell what it shows."""
    purpose = purpose_of(roll)
    if roll.secret and purpose.secrecy() is not Secrecy.GMS_OWN:
        return False
    if purpose.could_be_helped(state, roll):
        return False
    return stage(game, state, roll) is Stage.CHOOSING and len(purpose.choices(state, roll)) == 1


def finish_as_it_stands(play: Play[S], roll: Roll) -> None:
    """With the choice that is showing, and no more dice."""
    roll.kept = True
    if chosen(play.game, play.state, roll).again:
        roll.choice = 0
    finish(play, roll)


def finish(play: Play[S], roll: Roll) -> None:
    table = play.table
    choice = chosen(play.game, play.state, roll)
    name = roll_name(play, roll)
    if choice.again:
        play.touch(roll)
        play.step(Say.again(roll=name), Say.result(roll=name, result=choice.label))
        roll.start_over()
        return
    with play.doing(Deed(roll=roll, was_on_offer=is_on_offer(play.game, play.state, roll))):
        play.touch(roll)
        _take_off(table, roll)
        _retire_news(table, roll)
        _work_out(play, roll, choice)
        play.record.name = name
        table.last = roll


def cancel(play: Play[S], roll: Roll) -> None:
    """Its player is told, since it was not their doing."""
    _take_away(play, roll, Lapse(title=roll.title, is_cancelled=True))


def lapse(play: Play[S], roll: Roll) -> None:
    """As `cancel`, because play has moved past it or someone else has taken the tray."""
    _take_away(play, roll, Lapse(title=roll.title, is_cancelled=bool(roll.throws)))


def _take_away(play: Play[S], roll: Roll, news: Lapse) -> None:
    if roll.who and not roll.secret and any(each.id == roll.id for each in play.table.unfinished):
        play.table.lapsed[roll.who] = news
    withdraw(play, roll)


def withdraw(play: Play[S], roll: Roll) -> None:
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
    table.tray.release(roll.id)


def _give_the_tray(table: Table[S]) -> None:
    """A secret roll goes ahead of the rest, or the GM's dice would land on a player's roll."""
    secret = next((roll for roll in table.unfinished if roll.secret), None)
    first = secret or table.unfinished[0]
    table.queue = [roll for roll in table.unfinished if roll is not first]
    table.roll = first
    if not first.is_shared:
        table.tray.hold(first.id)


def _work_out(play: Play[S], roll: Roll, choice: Choice) -> None:
    purpose = purpose_of(roll)
    choices = purpose.choices(play.state, roll)
    outcome = purpose.outcome(play.state, roll, choice)
    roll.offered = [Offer(key=each.key, label=each.label) for each in choices if not each.again]
    roll.choice = choices.index(choice)
    if not roll.secret or purpose.secrecy() is Secrecy.GMS_OWN:
        play.finishing = roll.id
        purpose.finish(play, roll, choice)
        _tidy(play)
        play.finishing = 0
    elif purpose.secrecy() is Secrecy.HOLDS_UP_PLAY:
        play.table.sealed.append(roll)
    offers = [name for name, mark in play.game.marks.items() if mark.is_offer]
    outcome.marks = [Mark.NONE if mark in offers else mark for mark in outcome.marks]
    roll.outcome = outcome
    if roll.who and not roll.secret:
        play.table.last_of[roll.who] = roll.id
    group = play.table.groups.get(str(roll.group))
    for called in group.rolls if group else []:
        if called.id == roll.id:
            called.outcome = outcome
            called.secret = roll.secret


def _tidy(play: Play[S]) -> None:
    table = play.table
    present = play.game.gauges(play.state)
    for roll in (*table.unfinished, *table.sealed):
        if roll.who is not None and roll.who not in present:
            cancel(play, roll)
    table.last_of = {who: roll_id for who, roll_id in table.last_of.items() if who in present}
    table.lapsed = {who: news for who, news in table.lapsed.items() if who in present}
    play.game.tidy(play)


def _retire_news(table: Table[S], finished: Roll) -> None:
    """A banner or a lapse outlasts one roll, and no more."""
    table.banners = [banner.model_copy(update={"is_old": True}) for banner in table.banners if not banner.is_old]
    table.lapsed = {
        who: news.model_copy(update={"is_old": True})
        for who, news in table.lapsed.items()
        if not news.is_old and who != finished.who
    }
    if not (finished.group or finished.secret):
        table.forget_finished_groups()
