"""One command being carried out on a copy of the table."""

from typing import TYPE_CHECKING, Any, Generic

from pydantic_core import CoreSchema, core_schema

from adrenatray.core.catalogue import Catalogue
from adrenatray.core.errors import BadInput
from adrenatray.core.table import Banner, Roll, S, Table, Tone

if TYPE_CHECKING:
    from adrenatray.core.game import Game

_MOST_BANNERS = 3
_MOST_WAITING_ROLLS = 60
_LONGEST_LIST = 300  # letters of a log line


class Play(Generic[S]):
    def __init__(self, game: "Game[S]", table: Table[S]) -> None:
        self.game = game
        self.table = table
        self.name = ""  # what Undo will call this step; with none, it joins the step before
        self.spin = ""  # steps with the same spin merge, as the clicks of one turn of a dial do
        self.lines: list[str] = []
        self.secret = False
        self.finished: list[Roll] = []
        self.finishing = 0  # the id of the roll being finished

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        """A command's other arguments come from outside and are checked. This one is the engine's own."""
        return core_schema.any_schema()

    @property
    def state(self) -> S:
        return self.table.state

    def step(self, name: str, *lines: str) -> None:
        self.name = name
        self.log(*lines)

    def log(self, *lines: str) -> None:
        self.lines += lines

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{self.table.next_id()}"

    def touch(self, roll: Roll) -> None:
        """A step that concerns a secret roll is secret."""
        if roll.secret:
            self.secret = True

    def call(self, *rolls: Roll) -> None:
        """Ask for dice. Rolls that follow from the one being finished go ahead of the rest."""
        numbered = [roll.model_copy(update={"id": self.table.next_id(), "parent": self.finishing}) for roll in rolls]
        queue = self.table.queue
        at = len(queue)
        if self.finishing:
            at = len([roll for roll in queue if roll.parent == self.finishing])
        queue[at:at] = numbered
        if len(queue) > _MOST_WAITING_ROLLS:
            raise BadInput(f"More than {_MOST_WAITING_ROLLS} rolls would be waiting: finish or cancel some first")

    def banner(
        self, tone: Tone, title: str, text: str = "", who: str | None = None, hints: list[str] | None = None
    ) -> None:
        new = Banner(
            id=self.table.next_id(),
            tone=tone,
            title=title,
            text=text,
            who=who,
            hints=hints or [],
            roll=self.finishing,
            secret=self.secret,
        )
        self.table.banners = [*self.table.banners, new][-_MOST_BANNERS:]

    def add_own_data(self, more: Catalogue) -> None:
        names = [name for entries in more.parts.values() for name in entries]
        if not names:
            raise BadInput(f"That file defines nothing: its sections are {', '.join(more.parts)}")
        self.state.custom = self.state.custom.plus(more)
        self.step("the campaign's own data", f"Defined: {', '.join(names)}"[:_LONGEST_LIST])
