"""The Action roll on the tray. Each kind of Action adds only what is its own: more dice, and what follows."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from pydantic import Field

from adrenatray.core.chronicles import action, skills, turns, vitals
from adrenatray.core.chronicles.action import HEAD, MOLOTOV, Result
from adrenatray.core.chronicles.library import ACTIONS, Action
from adrenatray.core.chronicles.moments import SecondChance
from adrenatray.core.chronicles.state import Chronicles, Survivor
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.dice import Kind
from adrenatray.core.game import Choice, Purpose
from adrenatray.core.model import Model, Small, plural
from adrenatray.core.table import Outcome, Roll

_ICONS = {HEAD: "head", MOLOTOV: "molotov"}
KINDS = {"ordinary": Kind("Ordinary", "white", icons=_ICONS), "mastery": Kind("Mastery", "black", icons=_ICONS)}
_MISHAPS = [
    "Noise: something out there heard that.",
    "Annoying: it takes longer, or looks foolish.",
    "Worrisome: gear is dropped, or a trail is left.",
    "Distressing: a hindering Condition, or a way out is closed.",
    "Traumatic: lost HP, an impairing Condition, or something precious breaks.",
    "Catastrophic: the Horde arrives, or the Objective is in danger.",
]


class Ask(Model):
    """An Action roll's circumstances. The table may change any that is not frozen, even after the throw."""

    action: Action = Field(frozen=True)
    dl: Annotated[int, Field(ge=0, le=6)] = 0
    helped: bool = False
    tool: Annotated[int, Field(ge=0, le=2)] = 0
    more_dice: Annotated[int, Field(ge=-12, le=12)] = 0
    conditions: bool = True  # whether the Survivor's Conditions bear on it
    trivial: bool = False  # gives no Adrenaline
    targets: dict[str, Small] = {}  # the player's own share of hits
    again: bool = Field(default=False, frozen=True)  # Lucky is spent
    about: str = Field(default="", frozen=True)  # the task, patient, weapon style or event that it concerns
    amount: Small = Field(default=0, frozen=True)


@dataclass
class Pool:
    parts: list[tuple[str, int]]
    threshold: int = action.THRESHOLD
    skills: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)

    @property
    def dice(self) -> int:
        return sum(count for _, count in self.parts)

    def __str__(self) -> str:
        return " ".join(f"{'+' if count >= 0 else '−'} {label} {abs(count)}" for label, count in self.parts)[2:]


def request(purpose: str, who: str | None, action_name: str, title: str = "", **detail: Any) -> Roll:
    ask = Ask(action=action_name, **detail)
    return Roll(purpose=purpose, who=who, title=title or ask.action.title(), detail=ask.model_dump(mode="json"))


def faces(roll: Roll, kind: str) -> list[int]:
    return [die.face for die in roll.dice if die.kind == kind]


class ActionRoll(Purpose[Chronicles]):
    settings: ClassVar[type[Model] | None] = Ask

    def pool(self, state: Chronicles, who: str, ask: Ask) -> Pool:
        survivor = state.survivor(who)
        row, column = ACTIONS[ask.action]
        optional = [
            ("Favored", int(ask.action in survivor.favored)),
            ("help", int(ask.helped)),
            ("tool", ask.tool),
            ("GM", ask.more_dice),
            ("DL", -ask.dl),
        ]
        scores = [(column.title(), survivor.attribute(column)), (row.title(), survivor.proficiencies[row])]  # type: ignore[index]
        return Pool([*scores, *(part for part in optional if part[1])])

    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        """What the result would mean, beyond its successes."""
        return []

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        turns.spend(play, who, ask.action, "either")

    def trouble(self, play: Scene, who: str, ask: Ask) -> str:
        """Carry out what Trouble does to this Action. With nothing to say, it is the GM's choice."""
        return ""

    def spared(self, state: Chronicles, who: str, ask: Ask, result: Result) -> bool:
        """Whether a ruling cancels this Trouble."""
        return False

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        dice = self.pool(state, roll.who or "", Ask(**roll.detail)).dice
        return dict(zip(KINDS, action.split_pool(max(dice, state.rulings.always_roll_one)), strict=True))

    def hints(self, state: Chronicles, roll: Roll) -> list[str]:
        ask, survivor = Ask(**roll.detail), state.survivor(roll.who)
        pool, wanted = self.pool(state, roll.who or "", ask), self.wanted(state, roll).values()
        flips, room = _flips(state, survivor, ask), state.max_stress(survivor) - survivor.stress
        plain, forced = (action.odds(*wanted, pool.threshold, flips, force) for force in (0, room))
        chances = f"Success {float(plain[0]):.0%}"
        if state.phase == "mission":
            chances += f", Trouble {float(plain[1]):.0%}. Forcing at {pool.threshold}+: "
            chances += f"{float(forced[0]):.0%} and {float(forced[1]):.0%}"
        return [str(pool) + (", capped at 12" if pool.dice > 12 else ""), chances, *pool.notes]

    def rerolls(self, state: Chronicles, roll: Roll) -> list[int]:
        if roll.detail["again"] and not state.rulings.lucky_fresh_rerolls:
            return []
        return [at for at, die in enumerate(roll.dice) if (die.kind, die.face, die.first) == ("mastery", HEAD, None)]

    def result(self, state: Chronicles, roll: Roll, force: int) -> Result:
        ask, survivor = Ask(**roll.detail), state.survivor(roll.who)
        return action.resolve(
            faces(roll, "ordinary"),
            faces(roll, "mastery"),
            force=force,
            threshold=self.pool(state, roll.who or "", ask).threshold,
            flips=_flips(state, survivor, ask),
            stress_left=state.max_stress(survivor) - survivor.stress,
            mission=state.phase == "mission",
        )

    def choices(self, state: Chronicles, roll: Roll) -> list[Choice]:
        choices = []
        for force in range(self.result(state, roll, 0).forceable + 1):
            verdict = "Trouble" if self._troubled(state, roll, self.result(state, roll, force)) else "no Trouble"
            choices.append(Choice(f"Force {force}", f"+{force} Stress, {verdict}", force))
        if roll.dice and not roll.detail["again"] and skills.apply(state, roll.who or "", SecondChance()).offered:
            choices.append(Choice("Lucky", "Throw them all, the new roll stands", again=True))
        return choices

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        ask, who, result = Ask(**roll.detail), roll.who or "", self.result(state, roll, choice.value)
        costs = [f"+{len(result.forced)} Stress"] * bool(result.forced)
        costs += [f"+{result.adrenaline} Adrenaline"] * bool(result.adrenaline and not ask.trivial)
        lines = [
            ", ".join([result.quality.title()] * bool(result.successes) + costs),
            *self.tell(state, who, ask, result),
        ]
        if result.flipped:
            lines.append(f"Conditions turned {plural(len(result.flipped), 'die', 'dice')} to Heads")
        if applied := self.pool(state, who, ask).skills:
            lines.append(f"Skills: {', '.join(applied)}")
        # The result lists ordinary dice first; a corrected colour may have left the tray in another order.
        order = sorted(range(len(roll.dice)), key=lambda at: roll.dice[at].kind != "ordinary")
        places = [order.index(at) for at in range(len(order))]
        return Outcome(
            headline=plural(result.successes, "success", "successes") if result.successes else "Failure",
            lines=[line for line in lines if line],
            alarm="Trouble" * self._troubled(state, roll, result),
            good=result.successes > 0,
            faces=[result.faces[at] for at in places],
            marks=[_mark(result, at) for at in places],
        )

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        ask, who, result = Ask(**roll.detail), roll.who or "", self.result(play.state, roll, choice.value)
        troubled = self._troubled(play.state, roll, result)
        adrenaline = 0 if ask.trivial else result.adrenaline
        at_once = adrenaline if play.state.rulings.skill_at_once else 0
        vitals.gain(play, who, stress=len(result.forced), adrenaline=at_once)
        self.after(play, who, ask, result)
        if troubled:
            self._announce(play, who, ask)
        vitals.gain(play, who, adrenaline=adrenaline - at_once)

    def _troubled(self, state: Chronicles, roll: Roll, result: Result) -> bool:
        return result.trouble and not self.spared(state, roll.who or "", Ask(**roll.detail), result)

    def _announce(self, play: Scene, who: str, ask: Ask) -> None:
        survivor, effect = play.state.survivor(who), self.trouble(play, who, ask)
        if ask.tool and "parts" in survivor.short_of:
            effect += " Unreliable Gear: the tool is useless until the next Shelter Phase."
        play.log(effect.strip())
        play.banner("alarm", f"Trouble for {survivor.name}", effect.strip(), who, [] if effect else _MISHAPS)


def _flips(state: Chronicles, survivor: Survivor, ask: Ask) -> int:
    each = [action.FLIPS[condition.severity] for condition in survivor.conditions if ask.conditions]
    return sum(each) if state.rulings.conditions_add_up else max(each, default=0)


def _mark(result: Result, at: int) -> str:
    if at in result.forced:
        return "forced"
    if at in result.flipped:
        return "flipped"
    if at in result.can_force[: result.forceable]:
        return "can force"
    return {HEAD: "head", MOLOTOV: "success"}.get(result.faces[at], "")
