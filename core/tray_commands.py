"""The commands that every game shares."""

from typing import Any

from adrenatray.core import tray
from adrenatray.core.dice import MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Count, assign
from adrenatray.core.table import Roll
from adrenatray.core.tray import Stage

commands = Commands()


@commands("roller")
def throw(play: Play, thrown: Throw, roll: int | None = None) -> None:
    """With `roll`, the dice are for that roll alone: a late keypad entry must not land on the next player's."""
    for die in thrown.dice:
        tray.check(play.game, die)
    if roll is not None:
        tray.open_roll(play.table, roll)
    before = play.table.loose
    tray.receive(play, thrown)
    if roll is not None and play.table.loose and play.table.loose != before:
        raise NotAllowed("That roll has its dice already: tap a die to change it")


@commands("own")
def claim(play: Play, who: str, pick: Count | None = None) -> None:
    tray.claim(play, who, pick)


@commands("roller")
def use_loose(play: Play, roll: int) -> None:
    """Confirm a claim, with any dice thrown before it. A roll that needs no dice is settled by this."""
    found = tray.open_roll(play.table, roll)
    found.picking, found.pick = False, found.pick if found.wanted else None
    if found.wanted:
        tray.take_loose(play)


@commands("gm")
def drop_loose(play: Play) -> None:
    play.table.loose = []


@commands("roller")
def correct(
    play: Play,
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
    if index > min(len(found.dice), MOST_DICE - 1) or (index == len(found.dice) and (face is None or kind is None)):
        raise BadInput("There is no such die")
    if index == len(found.dice):
        found.dice.append(Die.model_validate({"kind": kind, "face": face}))
    if any(other >= len(found.dice) for other in also or []):
        raise BadInput("There is no such die")
    die = found.dice[index]
    was = die.face
    die.kind = kind or die.kind
    for each in (index, *(also or [])):
        found.dice[each].settle(was if face is None else face)
        tray.check(play.game, found.dice[each])
    change = f"{was} becomes {die.face}" if was != die.face else f"{die.face} ({play.game.kinds[die.kind].name})"
    play.step(f"a correction to {tray.name_of(play.game, play.state, found)}", f"Die corrected: {change}")


def _is_so_already(play: Play, roll_id: int, index: int, face: int | None, kind: str | None) -> bool:
    """A doubled tap must neither make a second step nor open a finished roll again."""
    roll = play.table.on_tray(roll_id)
    if roll is None or index >= len(roll.dice):
        return False
    die = roll.dice[index]
    return not die.doubt and face in (None, die.face) and kind in (None, die.kind)


@commands("roller")
def remove_die(play: Play, roll: int, index: Count) -> None:
    """A doubted die that came as a reroll gives its place back to the die that was due one."""
    found = tray.editable(play, roll)
    if index >= len(found.dice):
        raise BadInput("There is no such die")
    die = found.dice[index]
    if die.doubt and die.first is not None:
        found.dice[index] = Die(kind=die.kind, face=die.first)
    else:
        del found.dice[index]
    play.step(f"a correction to {tray.name_of(play.game, play.state, found)}", f"A {die.face} removed")


@commands("gm")
def accept(play: Play, roll: int) -> None:
    found = tray.editable(play, roll)
    found.accepted, found.picking, found.pick = True, False, found.pick if found.dice else None
    due = sum(found.wanted.values())
    play.step("accepting the dice", f"{len(found.dice)} dice accepted as thrown, where {due} were due")


@commands("roller")
def keep(play: Play, roll: int) -> None:
    _thrown(play, roll).kept = True
    play.step("declining the reroll", "No reroll")


@commands("roller")
def choose(play: Play, roll: int, choice: Count) -> None:
    found = _thrown(play, roll)
    if choice >= len(play.game.purposes[found.purpose].choices(play.state, found)):
        raise NotAllowed("That choice is not on offer")
    found.choice = choice


@commands("roller")
def finish(play: Play, roll: int, choice: Count | None = None) -> None:
    if choice is not None:
        choose(play, roll, choice)
    _thrown(play, roll).kept = True
    tray.finish(play)


@commands("roller")
def adjust(play: Play, roll: int, field: str, value: Any) -> None:
    """Change one of a roll's circumstances, before or after the throw. A finished roll is worked out again."""
    finished = play.table.last is not None and play.table.last.id == roll
    found = tray.editable(play, roll)
    settings = play.game.purposes[found.purpose].settings
    if settings is None or field not in settings.model_fields or settings.model_fields[field].frozen:
        raise BadInput(f"This roll has no setting called {field[:40]!r}")
    found.detail = settings.model_validate(found.detail | {field: value}).model_dump(mode="json")
    found.wanted = play.game.purposes[found.purpose].wanted(play.state, found)
    if found.dice:
        play.step(f"a change to {tray.name_of(play.game, play.state, found)}", f"Changed: {field.replace('_', ' ')}")
    if finished and tray.stage(play.game, play.state, found) is Stage.CHOOSING:
        tray.finish(play)


@commands("gm")
def hide(play: Play, roll: int, secret: bool) -> None:
    tray.open_roll(play.table, roll).secret = secret


@commands("roller")
def back_out(play: Play, roll: int) -> None:
    """One step back. Dice thrown for a claim wait for another Action; an unthrown claim frees the tray."""
    found = tray.open_roll(play.table, roll)
    if found.pick is None:
        raise NotAllowed(f"Only the {play.game.keeper} can cancel a roll that was called for")
    if found.dice:
        play.step(f"backing out of {tray.name_of(play.game, play.state, found)}")
        play.table.loose = [Throw(dice=found.dice, source=found.throws[0].source if found.throws else "keypad")]
        found.dice, found.throws, found.choice, found.accepted, found.picking = [], [], 0, False, True
    else:
        play.table.roll = None


@commands("gm")
def cancel(play: Play, roll: int) -> None:
    table = play.table
    found = next((each for each in table.queue if each.id == roll), None) or tray.open_roll(table, roll)
    play.secret = found.secret
    play.step(f"cancelling {tray.name_of(play.game, play.state, found)}")
    table.queue = [each for each in table.queue if each is not found]
    table.roll = None if table.roll is found else table.roll


@commands("gm")
def dismiss(play: Play, banner: int) -> None:
    play.table.banners = [each for each in play.table.banners if each.id != banner]


@commands("own")
def set_gauge(play: Play, who: str, value: Count) -> None:
    if who not in play.game.gauges(play.state):
        raise BadInput("That character is not at the table")
    play.game.set_gauge(play, who, value)
    gauge = play.game.gauges(play.state)[who]
    play.name = f"{gauge.name}'s {gauge.label} to {gauge.value}"


@commands("gm")
def set_ruling(play: Play, field: str, value: Any) -> None:
    fields = type(play.state.rulings).model_fields
    assign(play.state.rulings, field, value, fields)
    play.step("a change of ruling", f"{fields[field.strip().lower()].title}: {value}")
    for who, gauge in play.game.gauges(play.state).items():  # limits may have moved
        play.game.set_gauge(play, who, gauge.value)


def _thrown(play: Play, roll_id: int) -> Roll:
    found = tray.open_roll(play.table, roll_id)
    if tray.stage(play.game, play.state, found) in (Stage.WAITING, Stage.ASKING):
        raise NotAllowed("The dice are not settled yet")
    play.secret |= found.secret
    return found
