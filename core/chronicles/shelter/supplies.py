"""The Supply Check, and who goes short."""

from typing import NamedTuple

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.lookups import Lookup, d6_row
from adrenatray.core.chronicles.shelter.assets import Asset, count_assets
from adrenatray.core.chronicles.shelter.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, SupplyCheck, ask_for
from adrenatray.core.chronicles.state.decisions import Shortage
from adrenatray.core.chronicles.state.survivor import WEAKENED, Supply, Survivor
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import term

commands = Commands()


class Need(NamedTuple):
    action: Action
    stock: Asset
    hardship: str  # what going short is called


SUPPLIES: dict[Supply, Need] = {  # two faces of the D6 each
    "food": Need("scavenge", Asset.FOOD, WEAKENED),
    "parts": Need("tinker", Asset.PARTS, "Unreliable Gear"),
    "medicine": Need("heal", Asset.MEDICINE, "Medication Shortage"),
}


def hardships(state: Chronicles, survivor: Survivor) -> list[str]:
    """Those that are not among their Conditions, as hunger is once the Mission has begun."""
    return [SUPPLIES[supply].hardship for supply in survivor.short_of if not (supply == "food" and state.on_mission)]


class SupplyRoll(Lookup):
    key = "supply"

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        supply = _running_low(state, roll)
        lines = [Say.everyone_rolls(action=term(SUPPLIES[supply].action.title()))]
        return Outcome(headline=Say.is_running_low(supply=term(supply.title())), lines=lines)

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        state = play.state
        supply = _running_low(state, roll)
        stocked = count_assets(state, SUPPLIES[supply].stock)
        state.supply_check = SupplyCheck(
            supply=supply, successes=stocked, waiting=list(state.party), counted=list(state.party)
        )
        if stocked:
            play.log(Say.shelters_supplies_give_successes(count=stocked))
        with play.together(Say.supply_check(action=term(SUPPLIES[supply].action.title()))):
            for who in state.party:
                play.call(
                    ForageRoll(action=SUPPLIES[supply].action).roll_for(
                        who, Say.supply_check_supply(supply=term(supply))
                    )
                )


class ForageRoll(ActionRoll):
    key = "forage"

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        _bring_back(play, who, result.successes)

    def cancelled(self, play: ChroniclesPlay, roll: Roll) -> None:
        _bring_back(play, roll.roller, 0)


@commands("gm")
def go_short(play: ChroniclesPlay, decision: str, who: str) -> None:
    state = play.state
    shortage = state.take_decision(decision, Shortage)
    survivor = state.survivor(who)
    if shortage.supply in survivor.short_of:
        raise NotAllowed(Say.cannot_take_that_shortage(name=survivor.name))
    survivor.short_of = [*survivor.short_of, shortage.supply]
    play.step(
        Say.shortage_of(name=survivor.name),
        Say.will_have(name=survivor.name, hardship=term(SUPPLIES[shortage.supply].hardship)),
    )
    if state.on_mission:
        survivor.feel_shortages()
    shortage.survivors -= 1
    if shortage.survivors:
        state.decisions[decision] = shortage


def _running_low(state: Chronicles, roll: Roll) -> Supply:
    return list(SUPPLIES)[(d6_row(state, roll.dice[0].face) - 1) // 2]


def _bring_back(play: ChroniclesPlay, who: str, successes: int) -> None:
    state = play.state
    check = state.supply_check
    if check is None or who not in check.waiting:
        return
    check.successes += successes
    check.waiting = [other for other in check.waiting if other != who]
    if check.counted and who not in state.party:
        check.counted = [other for other in check.counted if other != who]
    if check.waiting:
        return
    state.supply_check = None
    needed = len([each for each in state.party if check.counted is None or each in check.counted])
    short = max(needed - check.successes, 0)
    if not short:
        play.log(Say.nobody_goes_short(successes=check.successes, needed=needed))
    else:
        play.log(Say.some_go_short(successes=check.successes, needed=needed, count=short))
        ask_for(play, Shortage(supply=check.supply, survivors=short))
