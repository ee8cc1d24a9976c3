"""Who a view is made for."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["gm", "display", "player", "feed"]


@dataclass(frozen=True)
class Viewer:
    role: Role | None  # None for a stranger
    seat: str = ""  # a player's phone
    own: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def plays(self, who: str | None) -> bool:
        return self.is_gm or who in self.own
