"""What is stored of a character's actions, from their declaration to their resolution."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.model import Count, Model, Small
from adrenatray.core.outbreak.character import Item
from adrenatray.core.outbreak.library import Dice, Harm
from adrenatray.core.outbreak.traits import Gift
from adrenatray.core.text.message import NOTHING, Message


class Declaration(Model):
    """An action as it was asked for, so that it can be asked for again."""

    action: str
    item: str = ""
    target: str = ""
    range: int = 0
    difficulty: int = 0
    volley: int = 0


class Intent(Model):
    declared: Declaration | None = None
    skill: str = ""  # empty for movement or reloading
    label: Message = NOTHING
    item: str = ""
    target: str = ""
    range: Annotated[int, Field(ge=0, le=2)] = 0
    difficulty: Dice = 0
    speed: Dice = 0
    volley: Annotated[int, Field(ge=0, le=3)] = 0  # 1 for a burst; a d3 for full auto
    degrees: int | None = None  # once rolled: DoS, or DoF as a negative
    difference: Small = 0
    spent: Count = 0  # DoS, on its effects
    deadly: list[int] = []
    has_worked: bool = False  # for Labor, which has had its bonuses
    eased: list[Gift] = []  # the dice that Tactics took away
    versus: str = ""  # the skill that opposes it
    reloaded: list[Item] = []  # as they were before, for when the reload is not carried out

    @property
    def is_a_defence(self) -> bool:
        """It only holds the DoS of an opposed save that was won, whose Speed is for the next round."""
        return self.declared is None and self.difference > 0


class Blow(Model):
    """Damage bought against one target, not yet thrown."""

    target: str
    type: Harm
    dice: Count = 0
    deadly: list[int] = []
    no_defense: bool = False
    viral: Small = 0
    item: str = ""
    skill: str = ""


class Plan(Model):
    intents: list[Intent] = []
    speed: list[int] | None = None  # each Speed die's value, once thrown
    bonus: int = 0  # DoS bought, carried over or cancelled
    spent: Count = 0
    forgiven: bool = False  # its DoF were taken over by an opponent
    blows: list[Blow] = []
    defense_used: Small = 0
    guard: Small = 0
    waiting: Small = 0  # opposing rolls still to come
    done: bool = False
    is_automatic: bool = False  # it resolves by itself once there is nothing to choose

    @property
    def rolled(self) -> bool:
        return self.speed is not None and all(each.degrees is not None for each in self.intents if each.skill)

    @property
    def is_checked(self) -> bool:
        return self.rolled and not self.waiting

    @property
    def total_speed(self) -> int:
        return sum(self.speed or [])

    @property
    def net(self) -> int:
        return sum(intent.degrees or 0 for intent in self.intents) + self.bonus

    @property
    def purse(self) -> int:
        return max(self.net - self.spent, 0)

    def cancel(self, degrees: int) -> None:
        self.bonus -= min(degrees, self.purse)
