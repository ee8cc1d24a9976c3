"""Getting HP back and Stress down, within the day's limits."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.state.survivor import Survivor, Used
from adrenatray.core.chronicles.survivors import skills, vitals
from adrenatray.core.chronicles.survivors.moments import Rest
from adrenatray.core.contract.bands import band_index
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Small, within
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message
from adrenatray.core.tray import moving_on

commands = Commands()
Days = Annotated[int, Field(ge=1, le=365)]
_DAILY = (Used.BREAK, Used.HEALED, Used.RESTED)
_HEALED_WITHOUT_MEDICINE = 1


class HealRoll(ActionRoll):
    key = "heal"

    patient: str

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        patient = state.survivors.get(self.patient)
        return [Say.regains_up_to_hp(name=patient.name, healed=_healed(patient, result.successes))] if patient else []

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        turns.spend(play, who, Act.FIRST_AID, "either")
        if patient := play.state.party.get(self.patient):
            patient.used.append(Used.HEALED)
            vitals.gain(play, self.patient, hp=_healed(patient, result.successes))


class HeartenRoll(ActionRoll):
    key = "hearten"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [] if self.trivial else [Say.everyone_else_gains_adrenaline(adrenaline=result.adrenaline)]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        super().carry_out(play, who, result)
        play.state.heartened = True
        for other in play.state.party:
            if other != who:
                vitals.gain(play, other, adrenaline=self._adrenaline(result))


class RepairRoll(ActionRoll):
    key = "repair"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        return [Say.protection_regains_up_to_hp(successes=result.successes)]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        left = result.successes
        for item in play.state.survivor(who).gear:
            mended = within(item.max_hp - item.hp, 0, left)
            item.hp += mended
            left -= mended


def sheddable_stress(state: Chronicles, survivor: Survivor) -> int:
    """By Catching a Break, which never drops a Survivor out of their band."""
    if Used.BREAK in survivor.used:
        return 0
    starts = state.rulings.starts
    spare = survivor.adrenaline - starts[band_index(survivor.adrenaline, starts)]
    return min(spare, survivor.stress)


@commands("own", activity=Activity.PLAY)
def catch_a_break(play: ChroniclesPlay, who: str, spend: Small | None = None) -> None:
    survivor = play.state.survivor(who)
    moving_on.finish_thrown(play, of=who)
    if Used.BREAK in survivor.used:
        raise NotAllowed(Say.has_already_caught_break_today(name=survivor.name))
    most = sheddable_stress(play.state, survivor)
    if spend is None:
        spend = most
    if not 0 < spend <= most:
        raise NotAllowed(Say.can_shed_stress_without_leaving_band(name=survivor.name, most=most))
    survivor.used.append(Used.BREAK)
    play.step(Say.break_of(name=survivor.name), Say.catches_break_adrenaline_stress(name=survivor.name, spend=spend))
    vitals.gain(play, who, adrenaline=-spend, stress=-spend)


def why_no_rest(state: Chronicles, who: str = EVERYONE) -> Message:
    return NOTHING if _unrested(state, who) else Say.rest_works_once_day()


@commands("gm", activity=Activity.PLAY)
def rest(play: ChroniclesPlay, who: str = EVERYONE, drop: bool = False) -> None:
    refuse(why_no_rest(play.state, who))
    moving_on.clear_the_tray(play, drop)
    play.step(Say.the_rest())
    for each in _unrested(play.state, who):
        _rest(play, each)


@commands("gm", timely=True, activity=Activity.PLAY)
def new_day(play: ChroniclesPlay, days: Days = 1, drop: bool = False) -> None:
    moving_on.clear_the_tray(play, drop)
    play.step(Say.the_new_day(), Say.day(day=play.state.day + days))
    pass_days(play, days)


def pass_days(play: ChroniclesPlay, days: int) -> None:
    state = play.state
    state.day += days
    state.heartened = False
    for who, survivor in state.living.items():
        survivor.used = [used for used in survivor.used if used not in _DAILY]
        for injury in survivor.injuries:
            injury.days += days
            if injury.days_left <= 0:
                play.log(Say.major_injury_has_healed_of(name=survivor.name))
        survivor.injuries = [injury for injury in survivor.injuries if injury.days_left > 0]
        if state.on_mission:
            vitals.settle(play, who)
        else:
            vitals.heal_fully(play, who)


def _unrested(state: Chronicles, who: str) -> list[str]:
    return [each for each, survivor in state.one_or_all(who).items() if Used.RESTED not in survivor.used]


def _rest(play: ChroniclesPlay, who: str) -> None:
    state = play.state
    survivor = state.survivor(who)
    before = survivor.model_copy()
    slept = skills.apply(state, who, Rest(survivor.attribute("muscle"), vitals.max_hp(state, who)))
    vitals.gain(play, who, hp=_healed(survivor, slept.hp), stress=-survivor.attribute("brains"))
    survivor.used.append(Used.RESTED)
    survivor.conditions = [condition for condition in survivor.conditions if condition.lasting]
    hp = survivor.hp - before.hp
    stress = before.stress - survivor.stress
    rested = slept.credit(Say.rests_hours(name=survivor.name, count=slept.hours))
    play.log(Say.rest_gains(rested=rested, hp=hp, stress=stress))


def _healed(patient: Survivor, hp: int) -> int:
    return min(hp, _HEALED_WITHOUT_MEDICINE) if "medicine" in patient.short_of else hp
