"""A roll that is built with buttons, by people who need never see how it is written."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, get_args

from adrenatray.core.contract.commands import Commands, Reach, Repeat
from adrenatray.core.errors import NotAllowed
from adrenatray.core.free import notation
from adrenatray.core.free.formula import Brackets, Number, Percentile, Pool, Selection, Sum
from adrenatray.core.free.rolls import FreeRoll
from adrenatray.core.free.state import FreePlay, Total
from adrenatray.core.free.words import Say
from adrenatray.core.model import Shift
from adrenatray.core.tray import flow
from adrenatray.core.tray.corrections import adjust

commands = Commands()
DieName = Literal["d4", "d6", "d8", "d10", "d12", "d20", "d%"]
DIE_NAMES: tuple[DieName, ...] = get_args(DieName)


class Twist(StrEnum):
    """Something more about how the dice count."""

    HIGHEST = "highest"
    LOWEST = "lowest"
    DROP_LOWEST = "drop lowest"
    EXPLODE = "explode"
    REROLL_ONES = "reroll ones"
    COUNT = "count"


_KEEPING = {Twist.HIGHEST: "kh1", Twist.LOWEST: "kl1", Twist.DROP_LOWEST: "dl1"}
_SELECTIONS = {
    Selection(keeps=True, highest=True, count=1): Twist.HIGHEST,
    Selection(keeps=True, highest=False, count=1): Twist.LOWEST,
    Selection(keeps=False, highest=False, count=1): Twist.DROP_LOWEST,
}


@dataclass(frozen=True)
class Recipe:
    dice: dict[str, int] = field(default_factory=dict)  # keeping and dropping are among the first of these
    bonus: int = 0
    target: int = 0  # or none
    twists: frozenset[Twist] = frozenset()

    @property
    def notation(self) -> str:
        if not self.dice:
            return ""
        text = "+".join(self._group(name, is_first=at == 0) for at, name in enumerate(self.dice))
        if self.bonus:
            text += f"{self.bonus:+}"
        if not self.target or Twist.COUNT in self.twists:
            return text
        tested = f"{text}>={self.target}"
        return f"({text})>={self.target}" if notation.formula(tested).counts_successes else tested

    def with_a(self, die: str) -> "Recipe":
        return replace(self, dice=self.dice | {die: self.dice.get(die, 0) + 1})

    def twisted(self, twist: Twist) -> "Recipe":
        """On or off. Keeping one die of one takes a second, which goes again when they all count."""
        first, count = next(iter(self.dice.items()))
        if twist in self.twists:
            dice = self.dice | {first: 1} if twist in _KEEPING and count == 2 else self.dice
            return replace(self, dice=dice, twists=self.twists - {twist})
        if twist in _KEEPING:
            return replace(self, dice=self.dice | {first: max(count, 2)}, twists=self.twists - set(_KEEPING) | {twist})
        if twist is Twist.COUNT and not self.target:
            return replace(self, target=max(Pool.of_kind(_shape(first), 1).numbers), twists=self.twists | {twist})
        return replace(self, twists=self.twists | {twist})

    def _group(self, name: str, is_first: bool) -> str:
        text = name if self.dice[name] == 1 else f"{self.dice[name]}{name}"
        if name == "d%":
            return text
        if Twist.REROLL_ONES in self.twists:
            text += "ro1"
        if Twist.EXPLODE in self.twists:
            text += "!" if Twist.COUNT in self.twists or not self.target else f"!{name[1:]}"
        if is_first:
            text += "".join(written for twist, written in _KEEPING.items() if twist in self.twists)
        return f"{text}cs>={self.target}" if Twist.COUNT in self.twists and self.target else text


def recipe_of(text: str) -> Recipe | None:
    """None for notation that says more than the buttons can."""
    if not text:
        return Recipe()
    formula = notation.formula(text)
    root = formula.root.inner if isinstance(formula.root, Brackets) else formula.root
    recipe = Recipe(target=formula.target.number if formula.target else 0)
    for part in root.parts if isinstance(root, Sum) else [root]:
        if isinstance(part, Number):
            recipe = replace(recipe, bonus=recipe.bonus + part.value)
        elif isinstance(part, Percentile):
            recipe = recipe.with_a("d%")
        elif isinstance(part, Pool):
            recipe = _with_the_pool(recipe, part)
    try:
        return recipe if notation.formula(recipe.notation) == formula else None
    except ValueError:
        return None


@commands("roller", Reach.TRAY, repeat=Repeat.COUNTS)
def build_roll(
    play: FreePlay, roll: int, die: DieName | None = None, bonus: Shift = 0, twist: Twist | None = None, on: bool = True
) -> None:
    """Adds a die or a bonus, or switches a twist."""
    recipe = _recipe(play, roll)
    if die:
        recipe = recipe.with_a(die)
    if not recipe.dice:
        raise NotAllowed(Say.a_die_first())
    if twist and on != (twist in recipe.twists):
        recipe = recipe.twisted(twist)
    adjust(play, roll, "notation", replace(recipe, bonus=recipe.bonus + bonus).notation)


@commands("roller", Reach.TRAY, repeat=Repeat.COUNTS)
def set_target(play: FreePlay, roll: int, value: Total) -> None:
    adjust(play, roll, "notation", replace(_recipe(play, roll), target=value).notation)


def _recipe(play: FreePlay, roll: int) -> Recipe:
    purpose = flow.unfinished_roll(play.table, roll).detail
    recipe = recipe_of(purpose.notation) if isinstance(purpose, FreeRoll) else None
    if recipe is None:
        raise NotAllowed(Say.cannot_be_built())
    return recipe


def _with_the_pool(recipe: Recipe, pool: Pool) -> Recipe:
    twists = set(recipe.twists)
    if pool.selection in _SELECTIONS:
        twists.add(_SELECTIONS[pool.selection])
    if pool.explosion:
        twists.add(Twist.EXPLODE)
    if pool.reroll:
        twists.add(Twist.REROLL_ONES)
    if pool.success:
        twists.add(Twist.COUNT)
        recipe = replace(recipe, target=pool.success.number)
    return replace(recipe, dice=recipe.dice | {f"d{pool.sides}": pool.count}, twists=frozenset(twists))


def _shape(die_name: str) -> str:
    return {"d%": "d100", "d2": "d6", "d3": "d6"}.get(die_name, die_name)
