"""The commands that take a roll across the tray, from its claim to its end."""

from adrenatray.core.contract.commands import Commands, Reach, Repeat
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.play import AnyPlay
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dice import CAMERA, COUNTS, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Name, Small
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term
from adrenatray.core.tray import claiming, flow, throws
from adrenatray.core.tray.stages import stage, takes_the_trays_dice
from adrenatray.core.tray.words import Say

commands = Commands()


@commands("roller", Reach.TRAY)
def throw(play: AnyPlay, thrown: Throw, roll: int | None = None) -> None:
    """With `roll`, the dice are for that roll alone: a late keypad entry must not land on the next player's."""
    for die in thrown.dice:
        throws.check_die(play.game, die)
    meant = play.table.roll if roll is None else play.table.within_reach(roll)
    if thrown.digest and meant and any(each.digest == thrown.digest for each in meant.throws):
        return
    play.table.tray.notice(thrown)
    if roll is None:
        throws.receive(play, thrown)
        return
    found = flow.unfinished_roll(play.table, roll)
    flow.count_wanted(play, found)
    if not throws.answer(play, found, thrown):
        raise NotAllowed(Say.has_its_dice())


@commands("roller", Reach.TRAY, repeat=Repeat.COUNTS)
def reserve(play: AnyPlay, roll: int, reserved: bool = True) -> None:
    """Its dice are being typed or photographed, so other players' claims wait behind it."""
    found = play.table.roll
    if found and found.id == roll and takes_the_trays_dice(play.game, play.table, found):
        play.touch(found)
        if reserved:
            play.table.tray.reserve(roll)
        else:
            play.table.tray.unreserve(roll)


@commands("roller", Reach.TRAY)
def enter_counts(play: AnyPlay, roll: int, counts: dict[Name, Small]) -> None:
    """In place of the faces. Once the game has all the counts that it needs, they are the roll's throw."""
    found = flow.editable(play, roll)
    if found.dice:
        raise NotAllowed(Say.has_its_dice())
    counting = Counting(counts)
    dice = purpose_of(found).counted(play.state, found, counting)
    if not dice:
        raise NotAllowed(Say.needs_faces())
    if counting.is_complete:
        throws.answer(play, found, Throw(dice=dice, source=COUNTS))
        return
    due = counting.asked[-1]
    found.counts = {tally.key: tally.answer for tally in counting.asked if tally.answer is not None}
    if found.counts != counts:
        raise BadInput(Say.count_out_of_range(question=due.text, least=due.least, most=due.most))
    reserve(play, roll)
    play.nudge(Say.counting(roll=flow.roll_name(play, found)), found)


@commands("roller", Reach.TRAY)
def take_tray(play: AnyPlay, roll: int) -> None:
    """For one of several rolls that are open at once."""
    found = flow.open_roll(play.table, roll)
    if not play.table.tray.is_with(roll) or play.table.loose:
        claiming.take_up(play, found)


@commands("own", Reach.TRAY)
def claim(play: AnyPlay, who: str, pick: Count | None = None) -> None:
    claiming.claim(play, who, pick)


@commands("roller", Reach.TRAY)
def use_loose(play: AnyPlay, roll: int) -> None:
    """Confirm a claim, with any dice thrown before it. A roll that needs no dice is settled by this."""
    found = flow.open_roll(play.table, roll)
    if found.is_shared:
        take_tray(play, roll)
        return
    play.nudge(Say.settling(roll=flow.roll_name(play, found)), found)
    if found.wanted:
        throws.take_loose(play)
    else:
        found.pick = None


@commands("gm", Reach.TRAY)
def drop_loose(play: AnyPlay) -> None:
    play.table.tray.pick_up()


@commands("roller", Reach.TRAY)
def keep(play: AnyPlay, roll: int) -> None:
    found = _thrown(play, roll)
    if not found.kept:
        found.kept = True
        play.step(Say.declining(), Say.no_reroll())


@commands("roller", Reach.ANY_ROLL)
def choose(play: AnyPlay, roll: int, choice: Count = 0, key: str | None = None) -> None:
    """By its `key`, or else by its place. Of a finished roll, it is a change of mind."""
    found = _thrown(play, roll)
    choices = purpose_of(found).choices(play.state, found)
    if key is not None:
        choice = next((at for at, each in enumerate(choices) if each.key == key), len(choices))
    if choice >= len(choices) or (found.offered and choices[choice].again):
        raise NotAllowed(Say.not_on_offer())
    found.choice = choice
    play.nudge(Say.choosing(choice=choices[choice].label, roll=flow.roll_name(play, found)), found)


@commands("roller", Reach.TRAY)
def finish(play: AnyPlay, roll: int, choice: Count | None = None, key: str | None = None) -> None:
    found = _thrown(play, roll)
    if choice is not None or key is not None:
        choose(play, roll, choice or 0, key)
    found.kept = True
    flow.finish(play, found)


@commands("roller", Reach.TRAY)
def back_out(play: AnyPlay, roll: int) -> None:
    """One step back. Dice that lie in the tray wait for another Action; an unthrown claim frees the tray."""
    found = flow.editable(play, roll)
    if not found.is_claim:
        raise NotAllowed(Say.was_called_for(keeper=term(play.game.keeper)))
    play.step(Say.backing_out(roll=flow.roll_name(play, found)))
    if found.secret or not found.dice:
        flow.withdraw(play, found)
        return
    if found.throws and all(each.source == CAMERA for each in found.throws):
        play.table.tray.pick_up()
        play.table.tray.leave(Throw(dice=found.dice, source=found.throws[0].source))
    found.put_dice_back()


@commands("gm")
def cancel(play: AnyPlay, roll: int, also: list[int] | None = None) -> None:
    """The rolls in `also` were called for together with it, and go with it."""
    table = play.table
    found = next((each for each in (*table.unfinished, *table.sealed) if each.id == roll), None)
    if found is None and play.replaying:  # the mend has done away with it
        play.stand_down()
        return
    if found is None:
        raise NotAllowed(Say.no_longer_open())
    name = Say.cancelling(roll=flow.roll_name(play, found))
    if found.is_open_claim:
        play.record_apart(found, name)
        play.stand_down()
    else:
        play.touch(found)
        play.step(name)
    flow.cancel(play, found)
    if also:
        _call_off(play, found, also)


def _call_off(play: AnyPlay, first: Roll, others: list[int]) -> None:
    table = play.table
    for roll in table.unfinished:
        if roll.id in others and roll.is_shared and roll.group == first.group:
            play.log(Say.dropped(what=flow.roll_name(play, roll)))
            flow.cancel(play, roll)
    group = table.groups.get(str(first.group))
    if group and not any(called.outcome for called in group.rolls):
        table.forget_finished_groups()


def _thrown(play: AnyPlay, roll_id: int) -> Roll:
    found = flow.open_roll(play.table, roll_id)
    if not stage(play.game, play.state, found).has_its_dice:
        raise NotAllowed(Say.not_settled())
    play.touch(found)
    return found
