"""The one interface behind which a game lives. Whatever has a default is optional."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from adrenatray.core.contract.answers import Numbers
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.play import Rules
from adrenatray.core.contract.purpose import Purpose
from adrenatray.core.contract.screens import Screens
from adrenatray.core.state.changes import Json
from adrenatray.core.state.lazy import lazy_fields
from adrenatray.core.state.table import Outcome, S, Table
from adrenatray.core.text.message import Message, Phrase


@dataclass(frozen=True)
class Roster:
    """The commands with which the shared pages look after a game's characters. Adding one is `Screens.recruiting`."""

    import_file: Callable[..., None]  # takes `text`
    edit: Callable[..., None]  # takes `who`, a `field` that may be "name", and `value`
    remove: Callable[..., None]  # takes `who`


@dataclass(frozen=True)
class Award:
    """Goes to whoever's rolls count the most in an evening."""

    title: Message
    count: Callable[[Outcome], int]
    earned: Phrase  # takes `count`


@dataclass(frozen=True, kw_only=True)
class Game(Rules[S]):
    """Its rules, and what the journal and the pages need besides."""

    key: str
    state: type[S]
    purposes: Sequence[type[Purpose[S]]]
    sheet: Callable[[S, str], dict[str, Any]]  # a character, to be saved as a file
    roster: Roster | None = None
    awards: Sequence[Award] = ()
    moment: Callable[[S], object] = lambda state: None  # the round and phase, or the like: see `Command.timely`
    life: Callable[[S, Numbers], int] = lambda state, numbers: numbers.get("hp", 0)  # the hits that would fell one
    names: Callable[[S], Mapping[str, Iterable[str]]] = lambda state: {}  # terms that a table may rename, by sort
    screens: Screens[S] = field(default_factory=Screens)
    mission_file: Callable[[S, str], dict[str, Any]] | None = None  # a prepared Mission by id, if it has any
    simple_start: Sequence[Order] = ()  # sets up a campaign that is started from the pages
    demo: Sequence[Order] = ()  # sets the demo up
    demo_throws: Sequence[dict[str, list[int]]] = ()  # how its first throws are made to land
    reads: str = "pips"  # the built-in dice set that its dice need

    @cached_property
    def purposes_by_key(self) -> dict[str, type[Purpose[S]]]:
        return {purpose.key: purpose for purpose in self.purposes}

    @cached_property
    def table_model(self) -> type[Table[S]]:
        return Table[self.state]  # type: ignore[name-defined]

    def load(self, stored: Json) -> Table[S]:
        return self.table_model.model_validate(stored, context=self.purposes_by_key)

    def check(self, stored: Json) -> None:
        """Loading leaves large collections unread. This reads all of a table that has come from a file."""
        table = self.load(stored)
        for lazy in (*lazy_fields(table).values(), *lazy_fields(table.state).values()):
            list(lazy.values())
