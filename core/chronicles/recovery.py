"""Getting HP back and Stress down, within the day's limits."""

from adrenatray.core.bands import band_index
from adrenatray.core.chronicles import skills, turns, vitals
from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.moments import Rest
from adrenatray.core.chronicles.rolls import ActionRoll, Ask
from adrenatray.core.chronicles.state import Chronicles, Survivor
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Small

commands = Commands()
_DAILY = ("break", "healed", "rested")


class HealRoll(ActionRoll):
    """`about` is the patient."""

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        patient = state.survivors.get(ask.about)
        return [f"{patient.name} regains up to {_healed(patient, result.successes)} HP"] if patient else []

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        turns.spend(play, who, "first aid", "either")
        if patient := play.state.party.get(ask.about):
            patient.used.append("healed")
            vitals.gain(play, ask.about, hp=_healed(patient, result.successes))


class HeartenRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return [f"Everyone else gains {result.adrenaline} Adrenaline"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        super().after(play, who, ask, result)
        play.state.heartened = True
        for other in [other for other in play.state.party if other != who]:
            vitals.gain(play, other, adrenaline=result.adrenaline)


class RepairRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        return [f"Protection regains up to {result.successes} HP"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        left = result.successes
        for item in play.state.survivor(who).gear:
            mended = max(min(left, item.max_hp - item.hp), 0)
            item.hp, left = item.hp + mended, left - mended


def break_room(state: Chronicles, survivor: Survivor) -> int:
    """How much Stress Catching a Break could remove."""
    starts = state.rulings.starts
    spare = survivor.adrenaline - starts[band_index(survivor.adrenaline, starts)]
    return 0 if "break" in survivor.used else min(spare, survivor.stress)


@commands("own")
def catch_a_break(play: Play, who: str, spend: Small | None = None) -> None:
    survivor = play.state.survivor(who)
    room = break_room(play.state, survivor)
    if "break" in survivor.used:
        raise NotAllowed(f"{survivor.name} has already Caught a Break today")
    if not 0 < (spend := room if spend is None else spend) <= room:
        raise NotAllowed(f"{survivor.name} can shed {room} Stress without leaving the band")
    survivor.used.append("break")
    play.step(f"{survivor.name}'s break", f"{survivor.name} Catches a Break: −{spend} Adrenaline, −{spend} Stress")
    vitals.gain(play, who, adrenaline=-spend, stress=-spend)


@commands("gm")
def rest(play: Play, who: str = "all") -> None:
    state: Chronicles = play.state
    chosen = state.party if who == "all" else {who: state.survivor(who)}
    resting = {each: survivor for each, survivor in chosen.items() if "rested" not in survivor.used}
    if not resting:
        raise NotAllowed("Rest works once a day: start a new day first")
    play.step("the rest")
    for each, survivor in resting.items():
        hp, stress = survivor.hp, survivor.stress
        slept = skills.apply(state, each, Rest(survivor.attribute("muscle"), vitals.limits(state, each).max_hp))
        vitals.gain(play, each, hp=_healed(survivor, slept.hp), stress=-survivor.attribute("brains"))
        survivor.used.append("rested")
        survivor.conditions = [condition for condition in survivor.conditions if condition.lasting]
        gains = f"+{survivor.hp - hp} HP, −{stress - survivor.stress} Stress"
        play.log(f"{survivor.name} rests {slept.hours} hours{slept.credit}: {gains}")


@commands("gm")
def new_day(play: Play) -> None:
    state: Chronicles = play.state
    state.day, state.heartened = state.day + 1, False
    play.step("the new day", f"Day {state.day}")
    for who, survivor in state.party.items():
        survivor.used = [used for used in survivor.used if used not in _DAILY]
        for injury in survivor.injuries:
            injury.days += 1
        survivor.injuries = [injury for injury in survivor.injuries if injury.days < injury.weeks * 7]
        vitals.settle(play, who)


def _healed(patient: Survivor, hp: int) -> int:
    return min(hp, 1) if "medicine" in patient.short_of else hp
