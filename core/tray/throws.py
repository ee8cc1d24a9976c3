"""Which roll a throw answers, and how its dice join those that the roll has."""

from adrenatray.core.contract.play import Play, Rules
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dice import KEYPAD, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.model import quoted
from adrenatray.core.state.table import Roll, S
from adrenatray.core.text.message import joined, term
from adrenatray.core.tray import in_doubt
from adrenatray.core.tray.stages import mismatch, name_of, takes_the_trays_dice
from adrenatray.core.tray.words import Say


def check_die(game: Rules[S], die: Die) -> None:
    if die.kind not in game.kinds:
        raise BadInput(Say.no_such_kind(game=game.title, kind=quoted(die.kind), kinds=joined(game.kinds)))
    kind = game.kinds[die.kind]
    if die.face not in kind.faces:
        raise BadInput(Say.no_such_face(kind=term(kind.name), face=die.face))


def receive(play: Play[S], throw: Throw) -> None:
    """What the open roll cannot use waits for a claim, unless it may be the GM's secret."""
    roll = play.table.roll
    is_for_it = roll and (throw.source == KEYPAD or takes_the_trays_dice(play.game, play.table, roll))
    if roll and is_for_it and answer(play, roll, throw):
        return
    if roll and roll.secret:
        play.table.tray.conceal([throw])
    else:
        play.table.tray.leave(throw, play.game.is_follow_up(throw))


def answer(play: Play[S], roll: Roll, throw: Throw) -> bool:
    """Whether the roll could use the throw."""
    tray = play.table.tray
    had_the_tray = takes_the_trays_dice(play.game, play.table, roll)
    if not _take(play, roll, throw):
        return False
    roll.throws.append(throw)
    roll.counts = {}
    if had_the_tray:  # or else the dice that wait may be another player's
        tray.answered(roll.id)
    if roll.secret:
        tray.conceal([throw])
    play.touch(roll)
    play.step(Say.throw(roll=name_of(play.game, play.state, roll)))
    return True


def take_loose(play: Play[S]) -> None:
    for throw in play.table.tray.pick_up():
        receive(play, throw)


def _take(play: Play[S], roll: Roll, throw: Throw) -> bool:
    game = play.game
    dice = [die.model_copy() for die in throw.dice]
    if roll.awaited:
        roll.dice = in_doubt.with_stand_ins(game, roll, dice)
        return True
    if roll.dice and (roll.accepted or not mismatch(game, roll.wanted, roll.dice).missing):
        rerolled = None if roll.kept else purpose_of(roll).take_reroll(play.state, roll, throw)
        if rerolled is None:
            return False
        roll.dice = rerolled
        return True
    if roll.dice and not any(mismatch(game, roll.wanted, dice)):
        play.log(Say.thrown_again())
        roll.discard_dice()
    kinds = list(game.kinds)
    roll.dice = sorted([*roll.dice, *dice][:MOST_DICE], key=lambda die: kinds.index(die.kind))
    return True
