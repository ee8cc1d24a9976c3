"""A game's data, such as its weapons, which a campaign can add to."""

from typing import Any, Self

from adrenatray.core.errors import BadInput
from adrenatray.core.game import Play
from adrenatray.core.model import Model


class Catalogue(Model):
    """Every field maps names to entries."""

    def plus(self, other: Self) -> Self:
        """`other`'s entries replace those of the same name, in any letter case."""
        if not any(vars(other).values()):
            return self
        merged = {}
        for part, entries in vars(self).items():
            known = {name.casefold(): name for name in entries}
            merged[part] = entries | {
                known.get(name.casefold(), name): entry for name, entry in vars(other)[part].items()
            }
        return self.model_construct(**merged)


def extend(play: Play[Any], more: Catalogue) -> None:
    """Add to the `custom` catalogue in a game's state."""
    names = [name for entries in vars(more).values() for name in entries]
    if not names:
        raise BadInput(f"That file defines nothing: its sections are {', '.join(vars(more))}")
    play.state.custom = play.state.custom.plus(more)
    play.step("the campaign's own data", f"Defined: {', '.join(names)}"[:300])
