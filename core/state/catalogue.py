"""A game's data, such as its weapons, which a campaign can add to."""

from collections import deque
from typing import Any, Self

from adrenatray.core.model import spelled
from adrenatray.core.state.unchanging import Unchanging

_REMEMBERED = 8
# It is searched by identity, in a copy, because a mend's thread may add to it.
_sums: deque[tuple["Catalogue", "Catalogue", Any]] = deque(maxlen=_REMEMBERED)


class Catalogue(Unchanging):
    """Every field maps names to entries."""

    @property
    def parts(self) -> dict[str, dict[str, Any]]:
        return vars(self)

    def plus(self, other: Self) -> Self:
        """`other`'s entries replace those of the same name, in any letter case."""
        if not any(other.parts.values()):
            return self
        total: Self | None = next((total for one, two, total in tuple(_sums) if one is self and two is other), None)
        if total is None:
            merged: dict[str, Any] = {}
            for part, entries in self.parts.items():
                merged[part] = entries | {spelled(name, entries): entry for name, entry in other.parts[part].items()}
            total = self.model_construct(**merged)
            _sums.append((self, other, total))
        return total

    def without(self, part: str, name: str) -> Self:
        return self.model_copy(update={part: {key: entry for key, entry in self.parts[part].items() if key != name}})
