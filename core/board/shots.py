"""The dice of an attack with a weapon, wherever its hits then go."""

from collections.abc import Mapping
from typing import Literal

from adrenatray.core.board.state import BULLETS, COMBAT_SKILLS, SHELLS, Board, Survivor, Weapon
from adrenatray.core.board.words import Say
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import ANY, UNTOLD, Die
from adrenatray.core.model import look_up
from adrenatray.core.state.table import Mark, Roll
from adrenatray.core.text.message import Message, joined, term

PLAIN = "plain"
KILLS = "kills"  # a feat
_BEST_ACCURACY = 2


def name_the_dead(state: Board, dead: Mapping[str, int]) -> Message:
    return joined(Say.kind_and_count(kind=state.breed_term(kind), count=count) for kind, count in dead.items())


class Shot(Purpose[Board]):
    weapon: str
    melee: bool

    def stats(self, state: Board) -> Weapon:
        return look_up(self.weapon, state.library.weapons, Say.weapon_noun())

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

    def hints(self, state: Board, roll: Roll) -> list[Message]:
        who = roll.roller
        return [
            Say.hits_on_damage(needs=self.needs(state, who), damage=self.stats(state).damage),
            Say.at_least_one_hit(chance=self._any_hit(state, who)),
        ]

    def prospect(self, state: Board, roll: Roll) -> Message:
        return Say.dice_and_chance(count=self.dice(state, roll.roller), chance=self._any_hit(state, roll.roller))

    def counted(self, state: Board, roll: Roll, counting: Counting) -> list[Die]:
        dice = self.dice(state, roll.roller)
        needs = self.needs(state, roll.roller)
        hits = counting.ask("hits", Say.how_many_show_or_more(needs=needs), 0, dice)
        hit = Die(kind=PLAIN, face=needs, stands_for=f"{needs}+")
        return [hit] * hits + [Die(kind=PLAIN, face=1, stands_for=UNTOLD)] * (dice - hits)

    def second_chances(self, state: Board, roll: Roll) -> list[Choice]:
        ammo = SHELLS if self.stats(state).shells else BULLETS
        if self.melee or roll.again or not state.survivor(roll.who).has(ammo):
            return []
        return [Choice("reroll", Say.reroll(), term(ammo), Say.new_roll_stands(), again=True)]

    def _any_hit(self, state: Board, who: str) -> float:
        return 1 - (1 - self.chance(state, who)) ** self.dice(state, who)
