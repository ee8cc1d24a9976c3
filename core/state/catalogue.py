"""A game's data, such as its weapons, which a campaign can add to."""

from typing import Any, Self

from adrenatray.core.model import Model, spelled


class Catalogue(Model):
    """Every field maps names to entries."""

    @property
    def parts(self) -> dict[str, dict[str, Any]]:
        return vars(self)

    def plus(self, other: Self) -> Self:
        """`other`'s entries replace those of the same name, in any letter case."""
        if not any(other.parts.values()):
            return self
        merged: dict[str, Any] = {}
        for part, entries in self.parts.items():
            merged[part] = entries | {spelled(name, entries): entry for name, entry in other.parts[part].items()}
        return self.model_construct(**merged)
