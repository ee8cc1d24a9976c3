"""The interface behind which a game lives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import ConfigDict, validate_call

from adrenatray.core.dice import Kind
from adrenatray.core.errors import BadInput
from adrenatray.core.model import Model
from adrenatray.core.table import Banner, Outcome, Roll, S, Table

Access = Literal["gm", "own", "roller"]  # besides the GM: nobody, the player of `who`, the player of the roll
F = TypeVar("F", bound=Callable[..., None])
_MOST_BANNERS = 3


@dataclass(frozen=True)
class Choice:
    """One way to finish a roll."""

    label: str
    note: str = ""
    value: int = 0
    again: bool = False  # instead of finishing, throw every die again


@dataclass(frozen=True)
class Option:
    label: str
    command: str
    args: dict[str, Any]
    note: str = ""


@dataclass(frozen=True)
class Prompt:
    """A decision that needs no dice. It never blocks play; with a `who`, that player's dial offers it too."""

    title: str
    options: list[Option]
    who: str | None = None
    on_screens: bool = True  # False where a game's own panel offers the same and more


@dataclass(frozen=True)
class Gauge:
    """A character at a glance: what a dial shows at rest, and what the recap charts."""

    name: str
    label: str
    value: int
    colour: str  # rrggbb
    band: str
    ring: float
    meters: dict[str, tuple[int, int]]  # label: (value, most)
    played: bool = True  # False for the GM's own characters, who get no dial or phone


class Commands:
    def __init__(self, *shared: "Commands") -> None:
        self.all: dict[str, tuple[Access, Callable[..., None]]] = {}
        for other in shared:
            self.all |= other.all

    def __call__(self, access: Access) -> Callable[[F], F]:
        """Offer a function `(play, **args)` to pages and dials, its arguments checked against its annotations."""

        def register(function: F) -> F:
            checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)
            self.all[function.__name__] = access, checked
            return function

        return register


class Play(Generic[S]):
    """One command being carried out on a copy of the table."""

    def __init__(self, game: "Game[S]", table: Table[S]) -> None:
        self.game, self.table = game, table
        self.name = ""  # what Undo will call this step; with none, it joins the step before
        self.spin = ""  # steps with the same spin merge, as the clicks of one turn of a dial do
        self.lines: list[str] = []
        self.secret = False
        self.finished: list[Roll] = []
        self.finishing = 0  # the id of the roll being finished

    @property
    def state(self) -> S:
        return self.table.state

    def step(self, name: str, *lines: str) -> None:
        self.name = name
        self.log(*lines)

    def log(self, *lines: str) -> None:
        self.lines += [line for line in lines if line]

    def call(self, *rolls: Roll) -> None:
        """Ask for dice. Rolls that follow from the one being finished go ahead of the rest."""
        numbered = [roll.model_copy(update={"id": self.table.next_id(), "parent": self.finishing}) for roll in rolls]
        queue = self.table.queue
        at = sum(roll.parent == self.finishing for roll in queue) if self.finishing else len(queue)
        queue[at:at] = numbered
        if len(queue) > 60:
            raise BadInput("More than 60 rolls would be waiting: finish or cancel some first")

    def banner(
        self, tone: str, title: str, text: str = "", who: str | None = None, hints: list[str] | None = None
    ) -> None:
        new = Banner(id=self.table.next_id(), tone=tone, title=title, text=text, who=who, hints=hints or [])
        new.roll, new.secret = self.finishing, self.secret
        self.table.banners = [*self.table.banners, new][-_MOST_BANNERS:]


class Purpose(ABC, Generic[S]):
    """One reason to throw dice."""

    settings: ClassVar[type[Model] | None] = None  # the model of `roll.detail`, where the table may adjust it

    @abstractmethod
    def wanted(self, state: S, roll: Roll) -> dict[str, int]: ...

    def hints(self, state: S, roll: Roll) -> list[str]:
        """What is worth knowing before the throw."""
        return []

    def warnings(self, state: S, roll: Roll) -> list[str]:
        return []

    def rerolls(self, state: S, roll: Roll) -> list[int]:
        """The dice that may be thrown again now."""
        return []

    def choices(self, state: S, roll: Roll) -> list[Choice]:
        return [Choice("Finish")]

    @abstractmethod
    def outcome(self, state: S, roll: Roll, choice: Choice) -> Outcome: ...

    @abstractmethod
    def finish(self, play: Play[S], roll: Roll, choice: Choice) -> None: ...


@dataclass(frozen=True)
class Game(Generic[S]):
    key: str
    title: str
    state: type[S]
    kinds: Mapping[str, Kind]
    purposes: Mapping[str, Purpose[S]]
    commands: Commands
    gauges: Callable[[S], dict[str, Gauge]]
    set_gauge: Callable[[Play[S], str, int], None]  # a dial was turned at rest
    claims: Callable[[S, str], tuple[list[Roll], bool]]  # what a player may roll, and whether the first is obvious
    prompts: Callable[[S], list[Prompt]]
    sheet: Callable[[S, str], dict[str, Any]]  # a character, as the import_character command takes it back
    demo: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # the commands that set the demo up
    demo_throws: list[dict[str, list[int]]] = field(default_factory=list)  # how its first throws are made to land
    reads: str = "pips"  # the built-in dice set that its dice need
    keeper: str = "GM"  # what the screen that may do everything is called
