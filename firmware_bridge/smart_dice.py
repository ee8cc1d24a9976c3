"""Gathers what several smart dice report into one throw."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from adrenatray.core.dice import Die, Throw
from adrenatray.firmware_bridge import pixels
from adrenatray.firmware_bridge.pixels import Battery, Identity, Motion, RollState
from adrenatray.firmware_bridge.trust import Trust

_GATHER_S = 0.7  # after the last die stops; a die in the hand seldom pauses for so long
_GIVE_UP_S = 4  # on a die that never reports stopping
_CALM_S = 2  # a die that has lain still for this long starts afresh
_MOST_LANDINGS = 2  # in one throw: it may pause once, in the hand or on an edge
_BLINK_EVERY_S = 2.5
_BATTERY_EVERY_S = 300


@dataclass
class SmartDie:
    identity: Identity
    name: str
    write: Callable[[bytes], None]
    motion: Motion = Motion.UNKNOWN
    battery: int | None = None
    asked_for_battery: float = -math.inf
    blinked: float = -math.inf
    moved: float = -math.inf
    landings: int = 0  # since it was last calm

    @property
    def is_fiddled_with(self) -> bool:
        return self.landings > _MOST_LANDINGS


class SmartDice:
    def __init__(self, trust: Trust, thrown: Callable[[Throw], None], clock: Callable[[], float]) -> None:
        self.dice: dict[str, SmartDie] = {}
        self._trust = trust
        self._thrown = thrown
        self._clock = clock
        self._landed: dict[str, Die] = {}
        self._last_landing = 0.0

    def join(self, die: SmartDie) -> None:
        self.dice[die.identity.id] = die
        die.write(pixels.WHO_ARE_YOU)

    def leave(self, die_id: str) -> None:
        self.dice.pop(die_id, None)

    def receive(self, die_id: str, data: bytes) -> None:
        if (die := self.dice.get(die_id)) is None:
            return
        match pixels.decode(data):
            case Identity() as identity if identity.id == die_id:
                die.identity = identity
            case Battery(percent):
                die.battery = percent
            case RollState(motion, index):
                self._follow(die_id, die, motion, index)

    def tick(self) -> None:
        now = self._clock()
        for die in self.dice.values():
            self._calm_down(die)
            if now - die.asked_for_battery > _BATTERY_EVERY_S:
                die.asked_for_battery = now
                die.write(pixels.REQUEST_BATTERY)
        rolling = any(die.motion is Motion.ROLLING and not die.is_fiddled_with for die in self.dice.values())
        if self._landed and now - self._last_landing > (_GIVE_UP_S if rolling else _GATHER_S):
            landed = self._landed
            self._landed = {}
            lying = [die_id for die_id in self.dice if die_id not in landed]
            self._thrown(Throw(dice=list(landed.values()), source="smart dice", lying=lying))

    def blink(self, die_ids: set[str]) -> None:
        for die_id, die in self.dice.items():
            if die_id in die_ids and self._clock() - die.blinked > _BLINK_EVERY_S:
                die.blinked = self._clock()
                die.write(pixels.BLINK)

    def _follow(self, die_id: str, die: SmartDie, motion: Motion, index: int) -> None:
        self._calm_down(die)
        has_stopped = die.motion is Motion.ROLLING and motion in (Motion.ON_A_FACE, Motion.CROOKED)
        die.motion = motion
        die.moved = self._clock()
        if motion is Motion.ROLLING:  # it only paused, or is being shaken in a hand
            self._landed.pop(die_id, None)
        if not has_stopped:
            return
        die.landings += 1
        face = die.identity.face(index)
        kind = self._trust.smart_dice.get(die_id)
        if face is not None and kind and not die.is_fiddled_with:
            doubt = "cocked" if motion is Motion.CROOKED and not die.identity.cries_crooked else ""
            self._landed[die_id] = Die(kind=kind, face=face, doubt=doubt, seen=die_id)
            self._last_landing = self._clock()

    def _calm_down(self, die: SmartDie) -> None:
        if die.motion is not Motion.ROLLING and self._clock() - die.moved > _CALM_S:
            die.landings = 0
