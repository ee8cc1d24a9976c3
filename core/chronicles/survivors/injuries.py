"""The roll for a Major Injury, at 0 HP, and death."""

from adrenatray.core.chronicles.action import HEAD, MOLOTOV
from adrenatray.core.chronicles.lookups import Lookup
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.survivor import MOST_INJURIES, Injury, Survivor
from adrenatray.core.chronicles.survivors.words import Say
from adrenatray.core.state.table import Outcome, Roll

_WORST_SURVIVED = 5


class InjuryRoll(Lookup):
    key = "injury"

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        face = _face(state, roll)
        if face == MOLOTOV:
            return Outcome(headline=Say.only_a_scar())
        if face == HEAD:
            return Outcome(headline=Say.dead())
        return Outcome(headline=Say.minus_1_to_attribute_for_weeks(count=face))

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        face = _face(play.state, roll)
        survivor = play.state.survivor(roll.who)
        if face == HEAD:
            kill(play, survivor)
        elif face != MOLOTOV:
            survivor.injuries = [*survivor.injuries, Injury(weeks=face)][-MOST_INJURIES:]


def kill(play: ChroniclesPlay, survivor: Survivor) -> None:
    survivor.dead = True
    play.banner("alarm", Say.is_dead(name=survivor.name), cue="fall")
    play.tell(Say.dies(name=survivor.name))


def _face(state: Chronicles, roll: Roll) -> int:
    face = roll.dice[0].face
    return _WORST_SURVIVED if face == HEAD and not state.rulings.head_kills else face
