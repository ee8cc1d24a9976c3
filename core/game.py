"""The one interface behind which a game lives. Whatever has a default is optional."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, cast

from adrenatray.core.changes import Json
from adrenatray.core.commands import Commands, Order
from adrenatray.core.dice import Kind, Throw
from adrenatray.core.history import Numbers
from adrenatray.core.play import Play
from adrenatray.core.purpose import Purpose
from adrenatray.core.table import Roll, S, Table
from adrenatray.core.views.screens import Screens


@dataclass(frozen=True)
class Option:
    label: str
    order: Order
    note: str = ""


@dataclass(frozen=True)
class Prompt:
    """A decision that needs no dice. It never blocks play; with a `who`, that player's dial offers it too."""

    title: str
    options: list[Option]
    who: str | None = None
    on_screens: bool = True  # False where a game's own panel offers the same and more


class Meter(NamedTuple):
    value: int
    most: int


@dataclass(frozen=True)
class Gauge:
    """A character at a glance: what a dial shows at rest, and what the recap charts."""

    name: str
    label: str
    value: int
    colour: str  # rrggbb
    band: str
    ring: float  # from 0 to 1
    meters: dict[str, Meter]  # by label
    boons: tuple[str, ...] = ("HP",)  # the meters that are good to have full
    played: bool = True  # False for the GM's own characters, who get no dial or phone


class Claims(NamedTuple):
    """What a player may roll now."""

    rolls: list[Roll]
    obvious: bool = False  # the first is so likely that a claim takes it without asking


@dataclass(frozen=True)
class Game(Generic[S]):
    key: str
    title: str
    state: type[S]
    kinds: Mapping[str, Kind]
    purposes: Sequence[type[Purpose[S]]]
    commands: Commands
    gauges: Callable[[S], dict[str, Gauge]]  # every character, by id
    set_gauge: Callable[[Play[S], str, int], None]  # a dial was turned at rest
    sheet: Callable[[S, str], dict[str, Any]]  # a character, to be saved as a file
    claims: Callable[[S, str], Claims] = lambda state, who: Claims([])
    # The roll that a throw becomes if nobody has claimed the tray. With none, its dice wait for a claim.
    unclaimed: Callable[[S], Roll | None] = lambda state: None
    prompts: Callable[[S], list[Prompt]] = lambda state: []
    # Run after every command and finished roll, for what must follow whatever the cause.
    tidy: Callable[[Play[S]], None] = lambda play: None
    moment: Callable[[S], object] = lambda state: None  # the round and phase, or the like: see `Command.timely`
    life: Callable[[S, Numbers], int] = lambda state, numbers: numbers.get("HP", 0)  # the hits that would fell one
    screens: Screens[S] = field(default_factory=Screens)
    # Whether a throw that nobody has claimed must go with the one before it, as a reroll would.
    is_follow_up: Callable[[Throw], bool] = lambda throw: False
    mission_file: Callable[[S, str], dict[str, Any]] | None = None  # a prepared Mission by id, if it has any
    simple_start: Sequence[Order] = ()  # the first steps of a campaign that is started from the pages
    demo: Sequence[Order] = ()  # sets the demo up
    demo_throws: Sequence[dict[str, list[int]]] = ()  # how its first throws are made to land
    reads: str = "pips"  # the built-in dice set that its dice need
    keeper: str = "GM"  # what the screen that may do everything is called

    @cached_property
    def purposes_by_key(self) -> dict[str, type[Purpose[S]]]:
        return {purpose.key: purpose for purpose in self.purposes}

    @cached_property
    def table_model(self) -> type[Table[S]]:
        return Table[self.state]  # type: ignore[name-defined]

    def load(self, stored: Json) -> Table[S]:
        return self.table_model.model_validate(stored, context=self.purposes_by_key)

    def purpose(self, roll: Roll) -> Purpose[S]:
        return cast(Purpose[S], roll.detail)
