"""What the reader saw."""

from dataclasses import dataclass, field
from typing import Any

from adrenatray.vision.pixels import Array, Bgr
from adrenatray.vision.stills.colours import colour_name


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
    doubt: str = ""  # why the table should be asked
    name: str = ""  # in a live tray: stays with the die for as long as it lies there

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)

    @property
    def box(self) -> list[int]:
        half = self.size * 0.57
        return [round(self.x - half), round(self.y - half), round(self.x + half), round(self.y + half)]

    def as_json(self) -> dict[str, Any]:
        found = {"face": self.face, "color": colour_name(self.body), "box": self.box, "sure": not self.doubt}
        asked = {"doubt": self.doubt, "or": self.second} if self.doubt else {}
        return found | {"kind": self.shape, "symbol": self.symbol} | asked


@dataclass
class Reading:
    dice: list[SeenDie]
    maybe: list[SeenDie] = field(default_factory=list)  # probably not dice, but too like one to drop unasked

    @property
    def sure(self) -> bool:
        return not self.maybe and not any(die.doubt for die in self.dice)

    def as_json(self) -> dict[str, Any]:
        dice = [die.as_json() for die in self.dice]
        return {"sure": self.sure, "dice": dice, "maybe": [die.box for die in self.maybe]}
