"""The commands that every game shares."""

from typing import Annotated, Any

from pydantic import Field

from adrenatray.core.contract.commands import Commands, Reach, Repeat
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dice import CAMERA, COUNTS, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Name, Shift, Small, assign, quoted
from adrenatray.core.state.table import Roll, State
from adrenatray.core.text.message import (
    Message,
    term,
)
from adrenatray.core.text.problems import label_of
from adrenatray.core.tray import claiming, flow, in_doubt, throws
from adrenatray.core.tray.stages import name_of, stage, takes_the_trays_dice
from adrenatray.core.tray.words import Say

commands = Commands()
AnyPlay = Play[State]
_DISMISSALS_KEPT = 20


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
    found = _editable(play, roll)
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
    play.nudge(Say.counting(roll=_name(play, found)), found)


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
    play.nudge(Say.settling(roll=_name(play, found)), found)
    if found.wanted:
        throws.take_loose(play)
    else:
        found.pick = None


@commands("gm", Reach.TRAY)
def drop_loose(play: AnyPlay) -> None:
    play.table.tray.pick_up()


@commands("roller", Reach.ANY_ROLL)
def correct(
    play: AnyPlay,
    roll: int,
    index: Count,
    face: int | None = None,
    kind: str | None = None,
    also: list[Count] | None = None,
) -> None:
    """Settle a doubted die or change any other. The index after the last die adds one.

    The dice at `also` bear the same symbol, and so take the same face.
    """
    found = _editable(play, roll)
    if _is_so_already(found, index, face, kind):
        return
    if index == len(found.dice) < MOST_DICE and face is not None and kind is not None:
        found.dice.append(Die(kind=kind, face=face))
        change = Say.die_added(face=face)
    elif face is None or face == _die(found, index).face:
        change = Say.die_confirmed(face=_die(found, index).face)
    else:
        change = Say.die_corrected(was=found.dice[index].face, face=face)
    die = found.dice[index]
    was_kind = die.kind
    die.kind = kind or die.kind
    for each in (index, *(also or [])):
        _die(found, each).settle(die.face if face is None else face)
        throws.check_die(play.game, found.dice[each])
    if die.kind != was_kind:
        change = Say.of_another_kind(change=change, kind=term(play.game.kinds[die.kind].name))
    play.step(Say.correction(roll=_name(play, found)), change)


@commands("roller", Reach.ANY_ROLL, repeat=Repeat.SHIFTS_A_LIST)
def remove_die(play: AnyPlay, roll: int, index: Count) -> None:
    """A doubted die that came as a reroll gives its place back to the die that was due one."""
    found = _editable(play, roll)
    die = _die(found, index)
    if die.doubt and die.first is not None:
        found.dice[index] = Die(kind=die.kind, face=die.first)
    else:
        del found.dice[index]
    if not found.dice:
        found.throws = []
    play.step(Say.correction(roll=_name(play, found)), Say.die_removed(face=die.face))


@commands("roller", Reach.TRAY)
def throw_again(play: AnyPlay, roll: int, index: Count) -> None:
    """The next die to land takes the place of this doubted one."""
    found = _editable(play, roll)
    die = _die(found, index)
    if index in found.awaited:
        return
    if not in_doubt.may_be_thrown_again(play.game, found, die):
        raise NotAllowed(Say.not_to_be_thrown_again())
    in_doubt.await_another(play.game, found, die)
    play.step(Say.correction(roll=_name(play, found)), Say.die_thrown_again())


@commands("gm", Reach.ANY_ROLL)
def accept(play: AnyPlay, roll: int) -> None:
    found = _editable(play, roll)
    if found.accepted:
        return
    found.accepted = True
    if not found.dice:
        found.pick = None
    due = sum(found.wanted.values())
    play.step(Say.accepting(), Say.accepted(count=len(found.dice), due=due))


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
    play.nudge(Say.choosing(choice=choices[choice].label, roll=_name(play, found)), found)


@commands("roller", Reach.TRAY)
def finish(play: AnyPlay, roll: int, choice: Count | None = None, key: str | None = None) -> None:
    found = _thrown(play, roll)
    if choice is not None or key is not None:
        choose(play, roll, choice or 0, key)
    found.kept = True
    flow.finish(play, found)


@commands("roller", Reach.ANY_ROLL, repeat=Repeat.COUNTS)
def adjust(play: AnyPlay, roll: int, field: str, value: Any = None, by: Shift | None = None) -> None:
    """Change one of a roll's circumstances, before or after the throw."""
    found = _editable(play, roll)
    purpose = purpose_of(found)
    if field not in purpose.adjustable:
        raise BadInput(Say.no_such_setting(name=quoted(field)))
    was = getattr(purpose, field)
    if by is not None and isinstance(was, int):
        value = was + by
    setattr(purpose, field, value)
    if getattr(purpose, field) == was:
        return
    purpose.adjusted(play.state, found)
    found.adjusted = list(dict.fromkeys([*found.adjusted, field]))
    name = Say.adjusting(roll=_name(play, found))
    if found.dice:
        play.step(name, Say.changed(field=label_of(field)))
    else:
        play.nudge(name, found)


@commands("gm", Reach.ANY_ROLL)
def hide(play: AnyPlay, roll: int, secret: bool) -> None:
    """Revealing a finished roll makes it count, as of when it was thrown."""
    found = _editable(play, roll)
    if found.secret == secret:
        return
    found.secret = secret
    play.secret = secret
    if secret:
        play.table.tray.conceal(found.throws)
        play.step(Say.hiding(roll=_name(play, found)))
    else:
        play.step(Say.revealing(roll=_name(play, found)))


@commands("roller", Reach.TRAY)
def back_out(play: AnyPlay, roll: int) -> None:
    """One step back. Dice that lie in the tray wait for another Action; an unthrown claim frees the tray."""
    found = _editable(play, roll)
    if not found.is_claim:
        raise NotAllowed(Say.was_called_for(keeper=term(play.game.keeper)))
    play.step(Say.backing_out(roll=_name(play, found)))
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
    name = Say.cancelling(roll=_name(play, found))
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
            play.log(Say.dropped(what=_name(play, roll)))
            flow.cancel(play, roll)
    group = table.groups.get(str(first.group))
    if group and not any(called.outcome for called in group.rolls):
        table.forget_finished_groups()


@commands("gm", Reach.TRAY)
def dismiss(play: AnyPlay, banner: int) -> None:
    table = play.table
    if any(each.id == banner for each in table.banners):
        table.banners = [each for each in table.banners if each.id != banner]
        table.dismissed = [*table.dismissed, banner][-_DISMISSALS_KEPT:]


@commands("gm", Reach.TRAY)
def dismiss_previously(play: AnyPlay, evening: Annotated[int, Field(ge=0, lt=2**63)]) -> None:
    play.table.recap_dismissed = evening


@commands("own", repeat=Repeat.COUNTS)
def set_gauge(play: AnyPlay, who: str, value: Count | None = None, by: Shift | None = None) -> None:
    flow.check_present(play, who)
    play.game.set_gauge(play, who, play.new_number(play.game.gauges(play.state)[who].value, value, by))
    gauge = play.game.gauges(play.state)[who]
    if value is not None and value > gauge.value and not play.replaying:
        raise NotAllowed(Say.stops_at(name=gauge.name, gauge=gauge.label, most=gauge.value))
    play.step(Say.setting(name=gauge.name, gauge=gauge.label, value=gauge.value))


@commands("gm", repeat=Repeat.COUNTS)
def set_ruling(play: AnyPlay, field: str, value: Any) -> None:
    fields = type(play.state.rulings).model_fields
    assign(play.state.rulings, field, value, fields)
    title = term(fields[field.strip().lower()].title or field)
    play.step(Say.ruling(), Say.ruled(ruling=title, value=_ruled(value)))
    for who, gauge in play.game.gauges(play.state).items():  # limits may have moved
        play.game.set_gauge(play, who, gauge.value)


def _ruled(value: object) -> Message:
    if isinstance(value, bool):
        return Say.yes() if value else Say.no()
    return term(str(value).replace("_", " "))


def _name(play: AnyPlay, roll: Roll) -> Message:
    return name_of(play.game, play.state, roll)


def _editable(play: AnyPlay, roll_id: int) -> Roll:
    found = flow.unfinished_roll(play.table, roll_id)
    flow.count_wanted(play, found)
    play.touch(found)
    return found


def _die(roll: Roll, index: int) -> Die:
    if index >= len(roll.dice):
        raise BadInput(Say.no_such_die())
    return roll.dice[index]


def _is_so_already(roll: Roll, index: int, face: int | None, kind: str | None) -> bool:
    """A doubled tap must not make a second step."""
    if index >= len(roll.dice):
        return False
    die = roll.dice[index]
    return not (die.doubt or die.stands_for) and face in (None, die.face) and kind in (None, die.kind)


def _thrown(play: AnyPlay, roll_id: int) -> Roll:
    found = flow.open_roll(play.table, roll_id)
    if not stage(play.game, play.state, found).has_its_dice:
        raise NotAllowed(Say.not_settled())
    play.touch(found)
    return found
