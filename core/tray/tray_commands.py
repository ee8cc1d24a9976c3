"""The commands that every game shares."""

from typing import Any

from adrenatray.core.contract.commands import Commands, Reach
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dice import COUNTS, KEYPAD, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Name, Small, assign
from adrenatray.core.state.table import Roll, State
from adrenatray.core.text.problems import label_of
from adrenatray.core.tray import claiming, flow, throws
from adrenatray.core.tray.stages import chosen, name_of, stage, takes_the_trays_dice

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
    if roll is None:
        throws.receive(play, thrown)
        return
    found = flow.unfinished_roll(play.table, roll)
    flow.count_wanted(play, found)
    if not throws.answer(play, found, thrown):
        raise NotAllowed("That roll has its dice already: tap a die to change it")


@commands("roller", Reach.TRAY)
def reserve(play: AnyPlay, roll: int, reserved: bool = True) -> None:
    """Its dice are being typed or photographed, so other players' claims wait behind it."""
    found = play.table.roll
    if found and found.id == roll and takes_the_trays_dice(play.game, play.table, found):
        play.touch(found)
        play.table.reserved = roll if reserved else 0


@commands("roller", Reach.TRAY)
def enter_counts(play: AnyPlay, roll: int, counts: dict[Name, Small]) -> None:
    """In place of the faces. Once the game has all the counts that it needs, they are the roll's throw."""
    found = _editable(play, roll)
    if found.dice:
        raise NotAllowed("That roll has its dice already: tap a die to change it")
    counting = Counting(counts)
    dice = purpose_of(found).counted(play.state, found, counting)
    if not dice:
        raise NotAllowed("That roll needs the face of each die")
    if counting.is_complete:
        throws.answer(play, found, Throw(dice=dice, source=COUNTS))
        return
    due = counting.asked[-1]
    found.counts = {tally.key: tally.answer for tally in counting.asked if tally.answer is not None}
    if found.counts != counts:
        raise BadInput(f"{due.text} It can be {due.least} to {due.most}")
    reserve(play, roll)
    play.nudge(f"counting the dice of {_name(play, found)}", found)


@commands("roller", Reach.TRAY)
def take_tray(play: AnyPlay, roll: int) -> None:
    """For one of several rolls that are open at once."""
    found = flow.open_roll(play.table, roll)
    if not found.has_tray or play.table.loose:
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
    play.nudge(f"settling on {_name(play, found)}", found)
    found.picking = False
    if found.wanted:
        throws.take_loose(play)
    else:
        found.pick = None


@commands("gm", Reach.TRAY)
def drop_loose(play: AnyPlay) -> None:
    play.table.loose = []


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
    change = f"A {face} added"
    if index == len(found.dice) < MOST_DICE and face is not None and kind is not None:
        found.dice.append(Die(kind=kind, face=face))
    elif face in (None, _die(found, index).face):
        change = f"The {found.dice[index].face} confirmed"
    else:
        change = f"Die corrected: {found.dice[index].face} becomes {face}"
    die = found.dice[index]
    was_kind = die.kind
    die.kind = kind or die.kind
    for each in (index, *(also or [])):
        _die(found, each).settle(die.face if face is None else face)
        throws.check_die(play.game, found.dice[each])
    if die.kind != was_kind:
        change += f" ({play.game.kinds[die.kind].name})"
    play.step(f"a correction to {_name(play, found)}", change)


@commands("roller", Reach.ANY_ROLL)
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
    play.step(f"a correction to {_name(play, found)}", f"A {die.face} removed")


@commands("gm", Reach.ANY_ROLL)
def accept(play: AnyPlay, roll: int) -> None:
    found = _editable(play, roll)
    if found.accepted:
        return
    found.accepted = True
    found.picking = False
    if not found.dice:
        found.pick = None
    due = sum(found.wanted.values())
    play.step("accepting the dice", f"{len(found.dice)} dice accepted as thrown, where {due} were due")


@commands("roller", Reach.TRAY)
def keep(play: AnyPlay, roll: int) -> None:
    found = _thrown(play, roll)
    if not found.kept:
        found.kept = True
        play.step("declining the reroll", "No reroll")


@commands("roller", Reach.ANY_ROLL)
def choose(play: AnyPlay, roll: int, choice: Count) -> None:
    """Of a finished roll, it is a change of mind."""
    found = _thrown(play, roll)
    choices = purpose_of(found).choices(play.state, found)
    if choice >= len(choices) or (found.offered and choices[choice].again):
        raise NotAllowed("That choice is not on offer")
    found.choice = choice
    play.nudge(f"the choice of {chosen(play.game, play.state, found).label} for {_name(play, found)}", found)


@commands("roller", Reach.TRAY)
def finish(play: AnyPlay, roll: int, choice: Count | None = None) -> None:
    found = _thrown(play, roll)
    if choice is not None:
        choose(play, roll, choice)
    found.kept = True
    flow.finish(play, found)


@commands("roller", Reach.ANY_ROLL)
def adjust(play: AnyPlay, roll: int, field: str, value: Any) -> None:
    """Change one of a roll's circumstances, before or after the throw."""
    found = _editable(play, roll)
    purpose = purpose_of(found)
    if field not in purpose.adjustable:
        raise BadInput(f"This roll has no setting called {field[:40]!r}")
    was = getattr(purpose, field)
    setattr(purpose, field, value)
    if getattr(purpose, field) == was:
        return
    purpose.adjusted(play.state, found)
    found.adjusted = list(dict.fromkeys([*found.adjusted, field]))
    name = f"a change to {_name(play, found)}"
    if found.dice:
        play.step(name, f"Changed: {label_of(field)}")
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
    play.step(f"{'hiding' if secret else 'revealing'} {_name(play, found)}")


@commands("roller", Reach.TRAY)
def back_out(play: AnyPlay, roll: int) -> None:
    """One step back. Dice thrown for a claim wait for another Action; an unthrown claim frees the tray."""
    found = _editable(play, roll)
    if not found.is_claim:
        raise NotAllowed(f"Only the {play.game.keeper} can cancel a roll that was called for")
    play.step(f"backing out of {_name(play, found)}")
    if found.secret or not found.dice or any(die.stands_for for die in found.dice):
        flow.cancel(play, found)
        return
    play.table.loose = [Throw(dice=found.dice, source=found.throws[0].source if found.throws else KEYPAD)]
    found.put_dice_back()
    found.picking = True


@commands("gm")
def cancel(play: AnyPlay, roll: int) -> None:
    table = play.table
    found = next((each for each in (*table.unfinished, *table.sealed) if each.id == roll), None)
    if found is None and play.replaying:  # a claim, or the mend has done away with it
        play.stand_down()
        return
    if found is None:
        raise NotAllowed("That roll is no longer open")
    play.touch(found)
    play.step(f"cancelling {_name(play, found)}")
    flow.cancel(play, found)


@commands("gm", Reach.TRAY)
def dismiss(play: AnyPlay, banner: int) -> None:
    table = play.table
    if any(each.id == banner for each in table.banners):
        table.banners = [each for each in table.banners if each.id != banner]
        table.dismissed = [*table.dismissed, banner][-_DISMISSALS_KEPT:]


@commands("own")
def set_gauge(play: AnyPlay, who: str, value: Count) -> None:
    flow.check_present(play, who)
    play.game.set_gauge(play, who, value)
    gauge = play.game.gauges(play.state)[who]
    play.name = f"{gauge.name}'s {gauge.label} to {gauge.value}"


@commands("gm")
def set_ruling(play: AnyPlay, field: str, value: Any) -> None:
    fields = type(play.state.rulings).model_fields
    assign(play.state.rulings, field, value, fields)
    words = {"True": "yes", "False": "no"}.get(str(value), str(value).replace("_", " "))
    play.step("a change of ruling", f"{fields[field.strip().lower()].title}: {words}")
    for who, gauge in play.game.gauges(play.state).items():  # limits may have moved
        play.game.set_gauge(play, who, gauge.value)


def _name(play: AnyPlay, roll: Roll) -> str:
    return name_of(play.game, play.state, roll)


def _editable(play: AnyPlay, roll_id: int) -> Roll:
    found = flow.unfinished_roll(play.table, roll_id)
    flow.count_wanted(play, found)
    play.touch(found)
    return found


def _die(roll: Roll, index: int) -> Die:
    if index >= len(roll.dice):
        raise BadInput("There is no such die")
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
        raise NotAllowed("The dice are not settled yet")
    play.touch(found)
    return found
