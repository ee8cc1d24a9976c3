"""Lists that play adds to and takes from, such as gear. A command names an entry by its id, since places shift."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import count

from adrenatray.core.model import Model, Name

WITHOUT_IDS = {"__all__": {"id"}}  # for `model_dump`, since a file has no use for them


class Listed(Model):
    id: str = ""  # unique within its list, which gives it

    @property
    @abstractmethod
    def sort(self) -> str:
        """What it has in common with others that are just like it."""


class Belonging(Listed):
    name: Name

    @property
    def sort(self) -> str:
        return self.name


def give_ids(entries: Sequence[Listed]) -> None:
    """As in "rope 1" and "rope 2". An id depends on nothing else in the list, so it is the same after a mend."""
    taken: set[str] = set()
    newcomers = []
    for entry in entries:
        if entry.id and entry.id not in taken:
            taken.add(entry.id)
        else:
            newcomers.append(entry)
    for entry in newcomers:
        ids = (f"{entry.sort.casefold()} {number}" for number in count(1))
        entry.id = next(each for each in ids if each not in taken)
        taken.add(entry.id)
