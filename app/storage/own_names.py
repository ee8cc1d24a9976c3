"""What a table calls the game's weapons, Skills and enemies. It is no step of play, so Undo leaves it alone."""

from collections.abc import Callable, Mapping

from adrenatray.app.storage.journal import Journal

FACT = "own names"


class OwnNames:
    def __init__(self, journal: Journal, writable: Callable[[], Journal]) -> None:
        self._writable = writable
        self.all: Mapping[str, str] = dict(journal.fact(FACT, {}))  # by their names in files and commands

    def set(self, names: Mapping[str, str]) -> None:
        self._writable().set_facts(**{FACT: names})
        self.all = names
