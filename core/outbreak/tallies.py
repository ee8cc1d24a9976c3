"""Small throws whose total goes somewhere: Risk, Labor, Speed, healing, advances."""

from adrenatray.core.dice import ANY
from adrenatray.core.game import Choice, Purpose
from adrenatray.core.outbreak import arithmetic
from adrenatray.core.outbreak.arithmetic import STAR, total
from adrenatray.core.outbreak.checks import Scene
from adrenatray.core.outbreak.state import ATTRIBUTES, Outbreak
from adrenatray.core.table import Outcome, Roll


def tally(title: str, goes_to: str, dice: int, *, d3: bool = False, who: str | None = None, **more: object) -> Roll:
    return Roll(purpose="tally", title=title, who=who, detail={"to": goes_to, "dice": min(dice, 24), "d3": d3, **more})


def slow(play: Scene, who: str, dice: int) -> None:
    """Speed added late is thrown at once if its owner has yet to resolve, and otherwise waits for their next pool."""
    plan = play.state.plans.get(who)
    if dice and play.state.round and plan and plan.speed is not None and not plan.done:
        play.call(tally("extra Speed", "speed", dice, who=who))
    elif play.state.round:
        play.state.character(who).carried.speed += dice


class Tally(Purpose[Outbreak]):
    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        explodes = state.rulings.special_face == "explode" and not roll.detail["d3"] and roll.detail["to"] != "advance"
        return {ANY: roll.detail["dice"] + explodes * sum(die.face == STAR for die in roll.dice)}

    def hints(self, state: Outbreak, roll: Roll) -> list[str]:
        return ["Each die is a d3" if roll.detail["d3"] else "Each die is a d5!"]

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=str(self._amount(roll)))

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        state, amount, goes_to = play.state, self._amount(roll), roll.detail["to"]
        if goes_to in ("risk", "less risk"):
            state.add_risk(amount if goes_to == "risk" else -amount)
        elif goes_to == "labor":
            state.labor = min(state.labor + amount, 9999)
            play.log("The Mission's Labor is complete" * (0 < state.labor_needed <= state.labor))
        elif goes_to == "speed" and (plan := state.plans.get(roll.who or "")):
            plan.speed = [*(plan.speed or []), amount]
        elif goes_to == "rest":
            character = state.character(roll.who)
            bleeding = character.viral * ("hemorrhagic" in character.symptoms)
            character.damage = max(character.damage - max(amount - bleeding, 0), 0)
        elif goes_to == "sleep":
            state.time += amount
        elif goes_to == "advance":
            advances, skill = state.character(roll.who).advances, roll.detail["skill"]
            advances[skill] = min(advances.get(skill, 0) + amount, 99)
        elif goes_to in ATTRIBUTES.values():
            setattr(state.character(roll.who), goes_to, getattr(state.character(roll.who), goes_to) + amount)

    def _amount(self, roll: Roll) -> int:
        shown, detail = [die.face for die in roll.dice], roll.detail
        if detail["to"] == "advance" and shown:
            return arithmetic.advancement(detail["tier"], detail["supported"], shown, detail["rate"])
        return int(detail.get("plus", 0)) + (sum(map(arithmetic.d3, shown)) if detail["d3"] else total(shown))
