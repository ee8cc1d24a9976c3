"""What a program sends to ask for dice (docs/feed.md)."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field, field_validator

from adrenatray.core.dice import MOST_DICE
from adrenatray.core.model import LONGEST_NAME, Model, OptionalLine

TENS = "d100"
ONES = "d10"
Reference = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$")]
_Size = Literal["d4", "d6", "d8", "d10", "d12", "d20", "d100"]


class DiceRequest(Model):
    ref: Reference
    dice: Annotated[dict[_Size, Annotated[int, Field(ge=1, le=MOST_DICE)]], Field(min_length=1)]
    title: OptionalLine = ""
    name: OptionalLine = ""  # of whoever is to throw

    @field_validator("dice")
    @classmethod
    def _can_be_thrown_at_once(cls, dice: dict[str, int]) -> dict[str, int]:
        if TENS in dice and (dice[TENS] > 1 or ONES in dice):
            raise ValueError("can hold only one d100, and no d10 beside it: nobody could tell which dice pair up")
        if _real_dice(dice).total() > MOST_DICE:
            raise ValueError(f"can hold at most {MOST_DICE} dice")
        return dice

    @field_validator("title", "name")
    @classmethod
    def _fits_on_a_screen(cls, text: str) -> str:
        return text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…"

    @property
    def real_dice(self) -> Counter[str]:
        """By shape."""
        return _real_dice(dict(self.dice.items()))

    @property
    def notation(self) -> str:
        return " + ".join(f"{count}{size}" for size, count in self.dice.items())


def _real_dice(dice: dict[str, int]) -> Counter[str]:
    """A d100 is a tens die and a d10, which are asked for side by side."""
    counts: Counter[str] = Counter()
    for size, count in dice.items():
        counts[size] += count
        if size == TENS:
            counts[ONES] += count
    return counts
