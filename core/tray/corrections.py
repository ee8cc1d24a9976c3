"""The commands that change a roll's dice or circumstances. Most can mend a finished roll too."""

from typing import Any

from adrenatray.core.contract.commands import Commands, Reach, Repeat
from adrenatray.core.contract.play import AnyPlay, Play
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dice import MOST_DICE, Die
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import Count, Shift, quoted
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term
from adrenatray.core.text.problems import label_of
from adrenatray.core.tray import flow, in_doubt, throws
from adrenatray.core.tray.words import Say

commands = Commands()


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
    found = flow.editable(play, roll)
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
    play.step(Say.correction(roll=flow.roll_name(play, found)), change)


@commands("roller", Reach.ANY_ROLL, repeat=Repeat.SHIFTS_A_LIST)
def remove_die(play: AnyPlay, roll: int, index: Count) -> None:
    """A doubted die that came as a reroll gives its place back to the die that was due one."""
    found = flow.editable(play, roll)
    die = _die(found, index)
    if die.doubt and die.first is not None:
        found.dice[index] = Die(kind=die.kind, face=die.first)
    else:
        del found.dice[index]
    if not found.dice:
        found.throws = []
    play.step(Say.correction(roll=flow.roll_name(play, found)), Say.die_removed(face=die.face))


@commands("roller", Reach.TRAY)
def throw_again(play: AnyPlay, roll: int, index: Count) -> None:
    """The next die to land takes the place of this doubted one."""
    found = flow.editable(play, roll)
    die = _die(found, index)
    if index in found.awaited:
        return
    if not in_doubt.may_be_thrown_again(play.game, found, die):
        raise NotAllowed(Say.not_to_be_thrown_again())
    in_doubt.await_another(play.game, found, die)
    play.step(Say.correction(roll=flow.roll_name(play, found)), Say.die_thrown_again())


@commands("gm", Reach.ANY_ROLL)
def accept(play: AnyPlay, roll: int) -> None:
    found = flow.editable(play, roll)
    if found.accepted:
        return
    found.accepted = True
    if not found.dice:
        found.pick = None
    due = sum(found.wanted.values())
    play.step(Say.accepting(), Say.accepted(count=len(found.dice), due=due))


@commands("roller", Reach.ANY_ROLL, repeat=Repeat.COUNTS)
def adjust(play: Play[Any], roll: int, field: str, value: Any = None, by: Shift | None = None) -> None:
    """Change one of a roll's circumstances, before or after the throw."""
    found = flow.editable(play, roll)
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
    name = Say.adjusting(roll=flow.roll_name(play, found))
    if found.dice:
        play.step(name, Say.changed(field=label_of(field)))
    else:
        play.nudge(name, found)


@commands("gm", Reach.ANY_ROLL)
def hide(play: AnyPlay, roll: int, secret: bool) -> None:
    """Revealing a finished roll makes it count, as of when it was thrown."""
    found = flow.editable(play, roll)
    if found.secret == secret:
        return
    found.secret = secret
    play.secret = secret
    if secret:
        play.table.tray.conceal(found.throws)
        play.step(Say.hiding(roll=flow.roll_name(play, found)))
    else:
        play.step(Say.revealing(roll=flow.roll_name(play, found)))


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
