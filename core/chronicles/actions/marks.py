"""What each die of an Action counts as."""

from adrenatray.core.chronicles.action import HEAD, MOLOTOV, Result
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.contract.play import OwnMark
from adrenatray.core.state.table import Mark

_FORCED = "forced"
_CAN_FORCE = "can force"
_HEAD = "head"
_FLIPPED = "flipped"

MARKS = {
    _FORCED: OwnMark(Mark.SUCCESS),
    _CAN_FORCE: OwnMark(Mark.SUCCESS, Say.can_force(), is_offer=True),
    _HEAD: OwnMark(Mark.NONE, Say.heads()),
    _FLIPPED: OwnMark(Mark.NONE, Say.heads(), is_turned=True),
}


def mark_of(result: Result, at: int) -> str:
    if at in result.forced:
        return _FORCED
    if at in result.flipped:
        return _FLIPPED
    if at in result.can_force[: result.forceable]:
        return _CAN_FORCE
    return {HEAD: _HEAD, MOLOTOV: Mark.SUCCESS}.get(result.faces[at], Mark.NONE)
