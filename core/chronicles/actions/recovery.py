"""Getting HP back and Stress down, within the day's limits."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.state.survivor import Survivor, Used
from adrenatray.core.chronicles.survivors import skills, vitals
from adrenatray.core.chronicles.survivors.moments import Rest
from adrenatray.core.contract.bands import band_index
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Small, within
from adrenatray.core.tray import moving_on

commands = Commands()
Days = Annotated[int, Field(ge=1, le=365)]
_DAILY = (Used.BREAK, Used.HEALED, Used.RESTED)
_HEALED_WITHOUT_MEDICINE = 1


class HealRoll(ActionRoll):
    key = "heal"

    patient: str

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        patient = state.survivors.get(self.patient)
        return [f"{patient.name} regains up to {_healed(patient, result.successes)} HP"] if patient else []

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        turns.spend(play, who, Act.FIRST_AID, "either")
        if patient := play.state.party.get(self.patient):
            patient.used.append(Used.HEALED)
            vitals.gain(play, self.patient, hp=_healed(patient, result.successes))


class HeartenRoll(ActionRoll):
    key = "hearten"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        return [f"Everyone else gains {result.adrenaline} Adrenaline"]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        super().carry_out(play, who, result)
        play.state.heartened = True
        for other in play.state.party:
            if other != who:
                vitals.gain(play, other, adrenaline=result.adrenaline)


class RepairRoll(ActionRoll):
    key = "repair"

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        return [f"Protection regains up to {result.successes} HP"]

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


@commands("own")
def catch_a_break(play: ChroniclesPlay, who: str, spend: Small | None = None) -> None:
    survivor = play.state.survivor(who)
    moving_on.finish_thrown(play, of=who)
    if Used.BREAK in survivor.used:
        raise NotAllowed(f"{survivor.name} has already Caught a Break today")
    most = sheddable_stress(play.state, survivor)
    if spend is None:
        spend = most
    if not 0 < spend <= most:
        raise NotAllowed(f"{survivor.name} can shed {most} Stress without leaving the band")
    survivor.used.append(Used.BREAK)
    play.step(f"{survivor.name}'s break", f"{survivor.name} Catches a Break: −{spend} Adrenaline, −{spend} Stress")
    vitals.gain(play, who, adrenaline=-spend, stress=-spend)


def why_no_rest(state: Chronicles, who: str = EVERYONE) -> str:
    return "" if _unrested(state, who) else "Rest works once a day: start a new day first"


@commands("gm")
def rest(play: ChroniclesPlay, who: str = EVERYONE, drop: bool = False) -> None:
    refuse(why_no_rest(play.state, who))
    moving_on.clear_the_tray(play, drop)
    play.step("the rest")
    for each in _unrested(play.state, who):
        _rest(play, each)


@commands("gm", timely=True)
def new_day(play: ChroniclesPlay, days: Days = 1, drop: bool = False) -> None:
    moving_on.clear_the_tray(play, drop)
    play.step("the new day", f"Day {play.state.day + days}")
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
                play.log(f"{survivor.name}'s Major Injury has healed")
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
    gains = f"+{survivor.hp - before.hp} HP, −{before.stress - survivor.stress} Stress"
    play.log(f"{survivor.name} rests {slept.hours} hours{slept.credit}: {gains}")


def _healed(patient: Survivor, hp: int) -> int:
    return min(hp, _HEALED_WITHOUT_MEDICINE) if "medicine" in patient.short_of else hp
