"""A character whose player is not at the table. The game says what they are then left out of."""

from collections.abc import Callable
from typing import Any, Protocol

from adrenatray.core.contract.commands import partial_order
from adrenatray.core.contract.parts import Button
from adrenatray.core.contract.play import Play
from adrenatray.core.missions.words import Say, Step
from adrenatray.core.state.table import Roll
from adrenatray.core.tray import flow, moving_on


class Attendee(Protocol):
    name: str
    absent: bool


def change(
    play: Play[Any], who: str, character: Attendee, absent: bool, stays: Callable[[Roll], bool] = lambda roll: False
) -> None:
    """For a game's `set_absent`. The unthrown rolls of someone who leaves go, except for any that `stays`."""
    if character.absent == absent:
        return
    moving_on.finish_thrown(play, of=who)
    character.absent = absent
    if not absent:
        play.step(Step.return_of(name=character.name))
        return
    play.step(Step.absence_of(name=character.name))
    for roll in play.table.unfinished:
        if roll.who == who and not stays(roll):
            flow.cancel(play, roll)


def button(set_absent: Callable[..., None], who: str, character: Attendee) -> Button:
    label = Say.is_back() if character.absent else Say.absent_this_evening()
    return Button(
        label, partial_order(set_absent, who=who, absent=not character.absent), "tiny" if character.absent else ""
    )
