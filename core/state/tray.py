"""Who holds the tray, and what lies in it. Every change to that is one of the methods here.

FREE ---leave---> LOOSE ---pick_up---> FREE
 |                  |
 +-------hold-------+--> HELD <--reserve / unreserve, answered--> RESERVED
                          |                                          |
                          +----------------release-------------------+--> FREE, or LOOSE if dice still wait
"""

from collections.abc import Iterable
from enum import StrEnum

from adrenatray.core.dice import CAMERA, KEYPAD, Throw
from adrenatray.core.model import Model

NOBODY = 0
_MOST_LOOSE = 4


class Hold(StrEnum):
    FREE = "free"
    LOOSE = "loose"  # dice were thrown before anyone claimed it
    HELD = "held"  # the next dice are for one roll
    RESERVED = "reserved"  # that roll's dice are being typed or photographed, so other claims wait behind it


class LooseThrow(Throw):
    number: int = 0  # so that Undo and Redo can tell it from an earlier throw that showed the same


class Tray(Model):
    holder: int = NOBODY  # the id of a roll
    reserved_for: int = NOBODY
    loose: list[LooseThrow] = []
    secret_dice: list[str] = []  # the camera's names for dice that players must not see, until they are seen to be gone
    last_number: int = 0  # of a loose throw

    def hold_of(self, roll_id: int) -> Hold:
        """How the tray stands for this roll."""
        if roll_id and self.reserved_for == roll_id:
            return Hold.RESERVED
        if roll_id and self.holder == roll_id:
            return Hold.HELD
        return Hold.LOOSE if self.loose else Hold.FREE

    def is_with(self, roll_id: int) -> bool:
        return self.hold_of(roll_id) in (Hold.HELD, Hold.RESERVED)

    def hold(self, roll_id: int) -> None:
        self.holder = roll_id

    def release(self, roll_id: int) -> None:
        if self.holder == roll_id:
            self.holder = NOBODY
        self.unreserve(roll_id)

    def reserve(self, roll_id: int) -> None:
        self.reserved_for = roll_id

    def unreserve(self, roll_id: int) -> None:
        if self.reserved_for == roll_id:
            self.reserved_for = NOBODY

    def answered(self, roll_id: int) -> None:
        """Its dice have come, so any that were waiting are stale."""
        self.hold(roll_id)
        self.unreserve(roll_id)
        self.loose = []

    def leave(self, throw: Throw, is_follow_up: bool = False) -> None:
        """The dice wait for a claim: with those before them if they belong together, or else in their place."""
        earlier = {die.seen for each in self.loose for die in each.dice}
        follows = is_follow_up or not earlier.isdisjoint(throw.lying)
        self.last_number += 1
        left = LooseThrow(**dict(throw), number=self.last_number)
        if follows and throw.source != KEYPAD:
            self.loose = [*self.loose, left][-_MOST_LOOSE:]
        else:
            self.loose = [left]

    def pick_up(self) -> list[Throw]:
        throws = [Throw(**each.model_dump(exclude={"number"})) for each in self.loose]
        self.loose = []
        return throws

    def notice(self, throw: Throw) -> None:
        """Each of the camera's throws tells which earlier dice still lie there."""
        if throw.source == CAMERA:
            self.secret_dice = [name for name in self.secret_dice if name in throw.lying]

    def conceal(self, throws: Iterable[Throw]) -> None:
        seen = [die.seen for throw in throws if throw.source == CAMERA for die in throw.dice]
        self.secret_dice = list(dict.fromkeys([*self.secret_dice, *seen]))
