"""Gathers what several smart dice report into one throw."""

from collections.abc import Callable
from dataclasses import dataclass

from adrenatray.core.dice import Die, Throw
from adrenatray.firmware_bridge import pixels
from adrenatray.firmware_bridge.pixels import Battery, Identity, Motion, RollState
from adrenatray.firmware_bridge.trust import Trust

_GATHER_S = 0.4  # after the last die stops
_GIVE_UP_S = 4  # on a die that never reports stopping


@dataclass
class SmartDie:
    identity: Identity
    name: str
    write: Callable[[bytes], None]
    motion: Motion = Motion.UNKNOWN
    battery: int | None = None
    blinked: float = -1e9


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
                stopped = die.motion is Motion.ROLLING and motion in (Motion.ON_A_FACE, Motion.CROOKED)
                die.motion = motion
                face = die.identity.face(index)
                kind = self._trust.smart_dice.get(die_id)
                if stopped and face is not None and kind:
                    doubt = "cocked" if motion is Motion.CROOKED and not die.identity.cries_crooked else ""
                    self._landed[die_id] = Die(kind=kind, face=face, doubt=doubt, seen=die_id)
                    self._last_landing = self._clock()
                elif motion is Motion.ROLLING:  # it only paused, or is being shaken in a hand
                    self._landed.pop(die_id, None)

    def tick(self) -> None:
        rolling = any(die.motion is Motion.ROLLING for die in self.dice.values())
        if self._landed and self._clock() - self._last_landing > (_GIVE_UP_S if rolling else _GATHER_S):
            landed = self._landed
            self._landed = {}
            lying = [die_id for die_id in self.dice if die_id not in landed]
            self._thrown(Throw(dice=list(landed.values()), source="smart dice", lying=lying))

    def blink(self, die_ids: set[str]) -> None:
        for die_id, die in self.dice.items():
            if die_id in die_ids and self._clock() - die.blinked > 2.5:
                die.blinked = self._clock()
                die.write(pixels.BLINK)
