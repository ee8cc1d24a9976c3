"""A doubted die is thrown again instead of being looked at.

The other faces are known by then, so any die of its shape may stand in: nobody has to find it, or tell its colour.
"""

from adrenatray.core.contract.play import Rules
from adrenatray.core.dice import MOST_DICE, Die, Doubt
from adrenatray.core.state.table import Roll, S
from adrenatray.core.tray.stages import mismatch


def may_be_thrown_again(game: Rules[S], roll: Roll, die: Die) -> bool:
    """A new symbol may not, or its face would never count. Nor may a die that the roll has no place for."""
    if die.doubt in ("", Doubt.NEW_SYMBOL, Doubt.THROWN_AGAIN):
        return False
    missing, extra = mismatch(game, roll.wanted, roll.dice)
    return roll.accepted or extra.total() <= missing.total()


def await_another(game: Rules[S], roll: Roll, die: Die) -> None:
    """Its kind may be what was misread, so one that the roll has too many of becomes one that it lacks."""
    missing, extra = mismatch(game, roll.wanted, roll.dice)
    lacking = [key for key in missing if key in game.kinds]
    if die.kind in extra and lacking:
        die.kind = lacking[0]
        die.face = game.kinds[die.kind].faces_in_order[0]
    die.doubt = Doubt.THROWN_AGAIN
    die.second = None
    die.seen = ""  # or else a face that is given for it would teach the reader the old picture


def with_stand_ins(game: Rules[S], roll: Roll, thrown: list[Die]) -> list[Die]:
    """The roll's dice, with these in the places of those that are awaited. Any left over are asked about."""
    dice = list(roll.dice)
    left = sorted(thrown, key=lambda die: bool(die.doubt))
    for at in roll.awaited:
        shape = game.kinds[dice[at].kind].shape
        alike = [die for die in left if game.kinds[die.kind].shape == shape]
        if alike:
            new = next((die for die in alike if die.kind == dice[at].kind), alike[0])
            left.remove(new)
            doubt = "" if new.doubt == Doubt.COLOUR else new.doubt
            dice[at] = new.model_copy(update={"kind": dice[at].kind, "first": dice[at].first, "doubt": doubt})
    for at in roll.awaited:
        if left and dice[at].doubt == Doubt.THROWN_AGAIN:  # its shape was misread
            dice[at] = left.pop(0).model_copy(update={"first": dice[at].first})
    surplus = [die.model_copy(update={"doubt": die.doubt or Doubt.PART_OF_THROW}) for die in left]
    return [*dice, *surplus][:MOST_DICE]
