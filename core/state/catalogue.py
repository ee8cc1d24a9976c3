"""A game's data, such as its weapons, which a campaign can add to."""

from collections import deque
from collections.abc import Callable
from typing import Any, Self

from adrenatray.core.model import Model, spelled
from adrenatray.core.state.changes import Json

_REMEMBERED = 8
# Both are searched by identity, in a copy, because a mend's thread may add to them.
_opened: deque[tuple[Json, "Catalogue"]] = deque(maxlen=_REMEMBERED)
_sums: deque[tuple["Catalogue", "Catalogue", Any]] = deque(maxlen=_REMEMBERED)


class Catalogue(Model):
    """Every field maps names to entries.

    A table's is replaced and never changed. Tables can therefore share it, and its size costs a command nothing.
    """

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

    def stored(self) -> Json:
        """The very JSON that it was opened from, if it was."""
        return next((stored for stored, each in tuple(_opened) if each is self), None) or self.model_dump(mode="json")


def open_catalogue(stored: Json, validate: Callable[[Json], Catalogue]) -> Catalogue:
    found = next((each for known, each in tuple(_opened) if known is stored), None)
    if found is None:
        found = validate(stored)
        _opened.append((stored, found))
    return found
