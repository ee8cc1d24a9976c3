"""What the reader saw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from adrenatray.core.dice import Doubt
from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.stills.floor_direction import Lying
from adrenatray.vision.stills.palette import Colour, judged_together, named_colour

_AS_LIKELY_AS_NOT = 0.5


@dataclass(eq=False)
class SeenDie:
    x: float
    y: float
    size: float
    face: int
    second: int  # the next likeliest face
    shape: str  # a key of core.dice.FACES
    body: Bgr  # with the room's light taken out
    lean: complex  # where the top face points, across the picture
    belief: float  # that it is a die at all
    symbol: bool
    crop: Array = field(repr=False)
    lying: Lying = field(repr=False)  # what it says of which way is up
    doubt: Doubt | None = None  # why the table should be asked
    name: str = ""  # in a live tray: stays with the die for as long as it lies there
    tops: dict[int, int] = field(default_factory=dict)  # by face, which of `lying.ups` shows it
    clarity: float = 1  # how plainly its top was read
    is_plain: bool = False  # its face and shape, whatever else is in doubt

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)

    @property
    def box(self) -> list[int]:
        half = self.size * 0.57
        return [round(self.x - half), round(self.y - half), round(self.x + half), round(self.y + half)]

    def as_json(self, colour: Colour | None = None) -> dict[str, Any]:
        """`colour` is its own as judged beside the other dice."""
        colour = colour or named_colour(self.body)
        found = {"face": self.face, "color": colour.name, "box": self.box, "sure": not self.doubt}
        found |= {"kind": self.shape, "symbol": self.symbol}
        if self.doubt:
            found |= {"doubt": self.doubt.value, "or": self.second}
        if colour.rival:
            found["or_color"] = colour.rival
        return found


@dataclass
class Reading:
    dice: list[SeenDie]
    maybe: list[SeenDie] = field(default_factory=list)  # probably not dice, but too like one to drop unasked

    @property
    def sure(self) -> bool:
        return not self.maybe and not any(die.doubt for die in self.dice)

    @property
    def colours(self) -> list[Colour]:
        return judged_together([die.body for die in self.dice], named_colour)

    def settle_by(self, due: Sequence[str]) -> None:
        """Dice that make up just the shapes that a roll waits for are dice, and whatever else there may be is not."""
        if not due or Counter(die.shape for die in self.dice) != Counter(due):
            return
        self.maybe = [die for die in self.maybe if die.belief > _AS_LIKELY_AS_NOT]
        if self.maybe:
            return
        for die in self.dice:
            if die.doubt is Doubt.NOT_A_DIE and die.is_plain:
                die.doubt = None

    def as_json(self) -> dict[str, Any]:
        dice = [die.as_json(colour) for die, colour in zip(self.dice, self.colours, strict=True)]
        return {"sure": self.sure, "dice": dice, "maybe": [die.box for die in self.maybe]}
