"""The commands that every game shares."""

from typing import Any

from adrenatray.core import tray
from adrenatray.core.commands import Commands
from adrenatray.core.dice import KEYPAD, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, assign
from adrenatray.core.play import Play
from adrenatray.core.stages import Stage, name_of, stage
from adrenatray.core.table import Roll, State

commands = Commands()
AnyPlay = Play[State]


@commands("roller")
def throw(play: AnyPlay, thrown: Throw, roll: int | None = None) -> None:
    """With `roll`, the dice are for that roll alone: a late keypad entry must not land on the next player's."""
    for die in thrown.dice:
        tray.check_die(play.game, die)
    if roll is not None:
        tray.open_roll(play.table, roll)
    taken = tray.receive(play, thrown)
    if roll is not None and not taken:
        raise NotAllowed("That roll has its dice already: tap a die to change it")


@commands("own")
def claim(play: AnyPlay, who: str, pick: Count | None = None) -> None:
    tray.claim(play, who, pick)


@commands("roller")
def use_loose(play: AnyPlay, roll: int) -> None:
    """Confirm a claim, with any dice thrown before it. A roll that needs no dice is settled by this."""
    found = tray.open_roll(play.table, roll)
    found.picking = False
    if found.wanted:
        tray.take_loose(play)
    else:
        found.pick = None


@commands("gm")
def drop_loose(play: AnyPlay) -> None:
    play.table.loose = []


@commands("roller")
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
    if _is_so_already(play, roll, index, face, kind):
        return
    found = tray.editable(play, roll)
    if index == len(found.dice) < MOST_DICE and face is not None and kind is not None:
        found.dice.append(Die(kind=kind, face=face))
    die = _die(found, index)
    was = die.face
    die.kind = kind or die.kind
    for each in (index, *(also or [])):
        _die(found, each).settle(was if face is None else face)
        tray.check_die(play.game, found.dice[each])
    change = f"{was} becomes {die.face}" if was != die.face else f"{die.face} ({play.game.kinds[die.kind].name})"
    play.step(f"a correction to {_name(play, found)}", f"Die corrected: {change}")


@commands("roller")
def remove_die(play: AnyPlay, roll: int, index: Count) -> None:
    """A doubted die that came as a reroll gives its place back to the die that was due one."""
    found = tray.editable(play, roll)
    die = _die(found, index)
    if die.doubt and die.first is not None:
        found.dice[index] = Die(kind=die.kind, face=die.first)
    else:
        del found.dice[index]
    play.step(f"a correction to {_name(play, found)}", f"A {die.face} removed")


@commands("gm")
def accept(play: AnyPlay, roll: int) -> None:
    found = tray.editable(play, roll)
    found.accepted = True
    found.picking = False
    if not found.dice:
        found.pick = None
    due = sum(found.wanted.values())
    play.step("accepting the dice", f"{len(found.dice)} dice accepted as thrown, where {due} were due")


@commands("roller")
def keep(play: AnyPlay, roll: int) -> None:
    _thrown(play, roll).kept = True
    play.step("declining the reroll", "No reroll")


@commands("roller")
def choose(play: AnyPlay, roll: int, choice: Count) -> None:
    found = _thrown(play, roll)
    if choice >= len(play.game.purpose(found).choices(play.state, found)):
        raise NotAllowed("That choice is not on offer")
    found.choice = choice


@commands("roller")
def finish(play: AnyPlay, roll: int, choice: Count | None = None) -> None:
    if choice is not None:
        choose(play, roll, choice)
    _thrown(play, roll).kept = True
    tray.finish(play)


@commands("roller")
def adjust(play: AnyPlay, roll: int, field: str, value: Any) -> None:
    """Change one of a roll's circumstances, before or after the throw. A finished roll is worked out again."""
    was_finished = play.table.last is not None and play.table.last.id == roll
    found = tray.editable(play, roll)
    purpose = play.game.purpose(found)
    if field not in purpose.adjustable:
        raise BadInput(f"This roll has no setting called {field[:40]!r}")
    setattr(purpose, field, value)
    found.wanted = purpose.wanted(play.state, found)
    if found.dice:
        play.step(f"a change to {_name(play, found)}", f"Changed: {field.replace('_', ' ')}")
    if was_finished and stage(play.game, play.state, found) is Stage.CHOOSING:
        tray.finish(play)


@commands("gm")
def hide(play: AnyPlay, roll: int, secret: bool) -> None:
    tray.open_roll(play.table, roll).secret = secret


@commands("roller")
def back_out(play: AnyPlay, roll: int) -> None:
    """One step back. Dice thrown for a claim wait for another Action; an unthrown claim frees the tray."""
    found = tray.open_roll(play.table, roll)
    if not found.is_claim:
        raise NotAllowed(f"Only the {play.game.keeper} can cancel a roll that was called for")
    if not found.dice:
        tray.cancel(play, found)
        return
    play.step(f"backing out of {_name(play, found)}")
    play.table.loose = [Throw(dice=found.dice, source=found.throws[0].source if found.throws else KEYPAD)]
    found.put_dice_back()
    found.picking = True


@commands("gm")
def cancel(play: AnyPlay, roll: int) -> None:
    waiting = next((each for each in play.table.queue if each.id == roll), None)
    found = waiting or tray.open_roll(play.table, roll)
    play.touch(found)
    play.step(f"cancelling {_name(play, found)}")
    tray.cancel(play, found)


@commands("gm")
def dismiss(play: AnyPlay, banner: int) -> None:
    play.table.banners = [each for each in play.table.banners if each.id != banner]


@commands("own")
def set_gauge(play: AnyPlay, who: str, value: Count) -> None:
    tray.check_present(play, who)
    play.game.set_gauge(play, who, value)
    gauge = play.game.gauges(play.state)[who]
    play.name = f"{gauge.name}'s {gauge.label} to {gauge.value}"


@commands("gm")
def set_ruling(play: AnyPlay, field: str, value: Any) -> None:
    fields = type(play.state.rulings).model_fields
    assign(play.state.rulings, field, value, fields)
    play.step("a change of ruling", f"{fields[field.strip().lower()].title}: {value}")
    for who, gauge in play.game.gauges(play.state).items():  # limits may have moved
        play.game.set_gauge(play, who, gauge.value)


def _name(play: AnyPlay, roll: Roll) -> str:
    return name_of(play.game, play.state, roll)


def _die(roll: Roll, index: int) -> Die:
    if index >= len(roll.dice):
        raise BadInput("There is no such die")
    return roll.dice[index]


def _is_so_already(play: AnyPlay, roll_id: int, index: int, face: int | None, kind: str | None) -> bool:
    """A doubled tap must neither make a second step nor open a finished roll again."""
    roll = play.table.on_tray(roll_id)
    if roll is None or index >= len(roll.dice):
        return False
    die = roll.dice[index]
    return not die.doubt and face in (None, die.face) and kind in (None, die.kind)


def _thrown(play: AnyPlay, roll_id: int) -> Roll:
    found = tray.open_roll(play.table, roll_id)
    if not stage(play.game, play.state, found).has_its_dice:
        raise NotAllowed("The dice are not settled yet")
    play.touch(found)
    return found
