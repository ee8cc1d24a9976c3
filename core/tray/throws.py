"""Which roll a throw answers, and how its dice join those that the roll has."""

from adrenatray.core.contract.play import Play, Rules
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dice import KEYPAD, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.state.table import Roll, S
from adrenatray.core.tray.stages import mismatch, name_of, takes_the_trays_dice

_MOST_LOOSE = 4


def check_die(game: Rules[S], die: Die) -> None:
    if die.kind not in game.kinds:
        raise BadInput(f"{game.title} has no {die.kind!r} dice; it has {', '.join(game.kinds)}")
    kind = game.kinds[die.kind]
    if die.face not in kind.faces:
        raise BadInput(f"{kind.name} dice have no face {die.face}")


def receive(play: Play[S], throw: Throw) -> None:
    """What the open roll cannot use waits for a claim, unless it may be the GM's secret."""
    roll = play.table.roll
    is_for_it = roll and (throw.source == KEYPAD or takes_the_trays_dice(play.game, play.table, roll))
    if roll and is_for_it and answer(play, roll, throw):
        return
    if not (roll and roll.secret):
        _keep_loose(play, throw)


def answer(play: Play[S], roll: Roll, throw: Throw) -> bool:
    """Whether the roll could use the throw."""
    had_the_tray = takes_the_trays_dice(play.game, play.table, roll)
    if not _take(play, roll, throw):
        return False
    roll.throws.append(throw)
    roll.picking = False
    roll.counts = {}
    if had_the_tray or not roll.is_shared:  # or else the dice that wait may be another player's
        roll.has_tray = roll.is_shared
        play.table.loose = []
        play.table.reserved = 0
    play.touch(roll)
    play.is_slight = False
    play.step(f"the throw for {name_of(play.game, play.state, roll)}")
    return True


def take_loose(play: Play[S]) -> None:
    throws = play.table.loose
    play.table.loose = []
    for throw in throws:
        receive(play, throw)


def _keep_loose(play: Play[S], throw: Throw) -> None:
    table = play.table
    earlier = {die.seen for each in table.loose for die in each.dice}
    follows = not earlier.isdisjoint(throw.lying) or play.game.is_follow_up(throw)
    if follows and throw.source != KEYPAD:
        table.loose = [*table.loose, throw][-_MOST_LOOSE:]
    else:
        table.loose = [throw]


def _take(play: Play[S], roll: Roll, throw: Throw) -> bool:
    game = play.game
    dice = [die.model_copy() for die in throw.dice]
    if roll.dice and (roll.accepted or not mismatch(game, roll.wanted, roll.dice).missing):
        rerolled = None if roll.kept else purpose_of(roll).take_reroll(play.state, roll, throw)
        if rerolled is None:
            return False
        roll.dice = rerolled
        return True
    if roll.dice and not any(mismatch(game, roll.wanted, dice)):
        play.log("The whole pool was thrown again; the short throw before it is dropped")
        roll.discard_dice()
    kinds = list(game.kinds)
    roll.dice = sorted([*roll.dice, *dice][:MOST_DICE], key=lambda die: kinds.index(die.kind))
    return True
