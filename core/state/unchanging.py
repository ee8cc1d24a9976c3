"""A large value, such as a campaign's own data, that is read once however many commands load the table."""

from collections import deque
from collections.abc import Callable

from adrenatray.core.model import Model
from adrenatray.core.state.changes import Json

_REMEMBERED = 16
# It is searched by identity, in a copy, because a mend's thread may add to it.
_opened: deque[tuple[Json, "Unchanging"]] = deque(maxlen=_REMEMBERED)


class Unchanging(Model):
    """A table's is replaced and never changed. Tables can therefore share it, and its size costs a command nothing."""

    def stored(self) -> Json:
        """The very JSON that it was opened from, if it was."""
        return next((stored for stored, each in tuple(_opened) if each is self), None) or self.model_dump(mode="json")


def open_once(stored: Json, validate: Callable[[Json], Unchanging]) -> Unchanging:
    found = next((each for known, each in tuple(_opened) if known is stored), None)
    if found is None:
        found = validate(stored)
        _opened.append((stored, found))
    return found
