"""The dice of an attack with a weapon, wherever its hits then go."""

from typing import Literal

from adrenatray.core.board.state import BULLETS, COMBAT_SKILLS, SHELLS, Board, Survivor, Weapon
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import ANY, UNTOLD, Die
from adrenatray.core.model import look_up, plural
from adrenatray.core.state.table import Mark, Roll

PLAIN = "plain"
_BEST_ACCURACY = 2


class Shot(Purpose[Board]):
    weapon: str
    melee: bool

    def stats(self, state: Board) -> Weapon:
        return look_up(self.weapon, state.library.weapons, "weapon")

    def is_paired(self, state: Board, who: str) -> bool:
        return self.stats(state).dual and state.survivor(who).in_hand.count(self.weapon) > 1

    def is_noisy(self, state: Board) -> bool:
        weapon = self.stats(state)
        return weapon.noisy and not (self.melee and weapon.also_melee)

    def dice(self, state: Board, who: str) -> int:
        each = self.stats(state).dice + self.bonus(state, state.survivor(who), "die")
        return 2 * each if self.is_paired(state, who) else each

    def bonus(self, state: Board, survivor: Survivor, bonus: Literal["die", "roll"]) -> int:
        skills = [COMBAT_SKILLS[name] for name in state.active_skills(survivor) if name in COMBAT_SKILLS]
        fitting = [skill for skill in skills if (skill.melee if self.melee else skill.ranged)]
        return len([skill for skill in fitting if skill.bonus == bonus])

    def needs(self, state: Board, who: str) -> int:
        return max(self.stats(state).accuracy - self.bonus(state, state.survivor(who), "roll"), _BEST_ACCURACY)

    def chance(self, state: Board, who: str) -> float:
        """That one die hits."""
        return (7 - self.needs(state, who)) / 6

    def marks(self, state: Board, roll: Roll) -> list[Mark]:
        needs = self.needs(state, roll.roller)
        return [Mark.HIT if face >= needs else Mark.NONE for face in roll.faces()]

    def wanted(self, state: Board, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice(state, roll.roller)}

    def hints(self, state: Board, roll: Roll) -> list[str]:
        who = roll.roller
        return [
            f"Hits on {self.needs(state, who)}+, Damage {self.stats(state).damage}",
            f"At least one hit: {self._any_hit(state, who):.0%}",
        ]

    def prospect(self, state: Board, roll: Roll) -> str:
        return f"{plural(self.dice(state, roll.roller), 'die', 'dice')} · {self._any_hit(state, roll.roller):.0%}"

    def counted(self, state: Board, roll: Roll, counting: Counting) -> list[Die]:
        dice = self.dice(state, roll.roller)
        needs = self.needs(state, roll.roller)
        hits = counting.ask("hits", f"How many show {needs} or more?", 0, dice)
        hit = Die(kind=PLAIN, face=needs, stands_for=f"{needs}+")
        return [hit] * hits + [Die(kind=PLAIN, face=1, stands_for=UNTOLD)] * (dice - hits)

    def second_chances(self, state: Board, roll: Roll) -> list[Choice]:
        ammo = SHELLS if self.stats(state).shells else BULLETS
        if self.melee or roll.again or not state.survivor(roll.who).has(ammo):
            return []
        return [Choice("Reroll", ammo, "the new roll stands", again=True)]

    def _any_hit(self, state: Board, who: str) -> float:
        return 1 - (1 - self.chance(state, who)) ** self.dice(state, who)
