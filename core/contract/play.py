"""One command being carried out on a copy of the table."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic

from pydantic_core import CoreSchema, core_schema

from adrenatray.core.contract.answers import Claims, Gauge, Prompt
from adrenatray.core.contract.commands import Commands
from adrenatray.core.dice import Kind, Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.model import listed, named
from adrenatray.core.state.catalogue import Catalogue
from adrenatray.core.state.deeds import Deed
from adrenatray.core.state.table import Banner, Called, Cue, GroupRoll, Roll, S, Table, Tone

_MOST_BANNERS = 3
_STORY_KEPT = 8
_MOST_WAITING_ROLLS = 60
_LONGEST_LIST = 300  # letters of a log line


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[S]):
    """The part of a `Game` that a command can call on. Whatever has a default is optional."""

    title: str
    kinds: Mapping[str, Kind]
    commands: Commands
    gauges: Callable[[S], dict[str, Gauge]]  # every character, by id
    set_gauge: Callable[["Play[S]", str, int], None]  # a dial was turned at rest
    claims: Callable[[S, str], Claims] = lambda state, who: Claims([])
    # The roll that a throw becomes if nobody has claimed the tray. With none, its dice wait for a claim.
    unclaimed: Callable[[S], Roll | None] = lambda state: None
    prompts: Callable[[S], list[Prompt]] = lambda state: []
    # Run after every command and finished roll, for what must follow whatever the cause.
    tidy: Callable[["Play[S]"], None] = lambda play: None
    # Whether a throw that nobody has claimed must go with the one before it, as a reroll would.
    is_follow_up: Callable[[Throw], bool] = lambda throw: False
    keeper: str = "GM"  # what the screen that may do everything is called


class Play(Generic[S]):
    def __init__(self, game: Rules[S], table: Table[S]) -> None:
        self.game = game
        self.table = table
        self.name = ""  # what Undo will call this step
        self.spin = ""  # steps with the same spin merge, as the clicks of one turn of a dial do
        self.about = 0  # the id of the roll that the step concerns
        self.is_slight = False  # it joins the step before, if that concerns the same roll
        self.lines: list[str] = []
        self.story: list[str] = []
        self.secret = False
        self.finished: list[Roll] = []
        self.finishing = 0  # the id of the roll being finished
        self.deeds: list[Deed] = []
        self.replaying: Deed | None = None  # while a mend plays this deed again
        self._done_first: list[str] = []
        self._under_way: list[Deed] = []

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        """A command's other arguments come from outside and are checked. This one is the engine's own."""
        return core_schema.any_schema()

    @property
    def state(self) -> S:
        return self.table.state

    @property
    def full_name(self) -> str:
        return listed([name for name in (*self._done_first, self.name) if name])

    def step(self, name: str, *lines: str) -> None:
        self.name = name
        self.log(*lines)

    def nudge(self, name: str, roll: Roll) -> None:
        """A slight change to a roll."""
        self.touch(roll)
        self.name = name
        self.is_slight = not self._done_first

    def and_then(self) -> None:
        """What follows is something else, and Undo names both."""
        if self.name:
            self._done_first.append(self.name)
        self.name = ""

    def log(self, *lines: str) -> None:
        self.lines += lines
        if self._under_way:
            self._under_way[-1].lines += lines

    def tell(self, line: str) -> None:
        """Add to the story that the display and the recap tell."""
        if not self.secret:
            self.story.append(line)
            self.table.story = [*self.table.story, line][-_STORY_KEPT:]

    @contextmanager
    def doing(self, deed: Deed) -> Iterator[None]:
        """A deed inside another is kept first, so a command finishes rolls before it changes anything."""
        self._under_way.append(deed)
        yield
        self._under_way.pop()
        deed.name = deed.name or self.name
        deed.is_relative = bool(self.spin)
        if deed.command or deed.roll:
            self.deeds.append(deed)

    def stand_down(self) -> None:
        """Finishing a roll left the command with nothing to do, so a mend must not play it again."""
        self._under_way[-1].command = ""

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{self.number(prefix)}"

    def has_just_made(self, new_id: str) -> bool:
        """In the deed that is under way."""
        return any(f"{prefix}{number}" == new_id for prefix, number in self._under_way[-1].ids)

    def number(self, what: str) -> int:
        """A new id. Played again, a deed gives out the same ones, so that later deeds still find what they name."""
        deed = self._under_way[-1] if self._under_way else Deed()
        earlier = self.replaying.ids if self.replaying else []
        unused = [number for label, number in earlier if label == what and (label, number) not in deed.ids]
        number = unused[0] if unused else self.table.next_id()
        deed.ids.append((what, number))
        return number

    def touch(self, roll: Roll) -> None:
        """A step that concerns a secret roll is secret."""
        self.about = roll.id
        if roll.secret:
            self.secret = True

    def call(self, *rolls: Roll) -> None:
        """Ask for dice. Rolls that follow from the one being finished go ahead of the rest."""
        numbered = [roll.model_copy(update={"parent": self.finishing, "given": list(roll.dice)}) for roll in rolls]
        for roll in numbered:
            roll.id = self.number(f"{roll.purpose} for {roll.who}")
            roll.dice = [die.model_copy() for die in roll.given]
        queue = self.table.queue
        at = len(queue)
        if self.finishing:
            at = len([roll for roll in queue if roll.parent == self.finishing])
        queue[at:at] = numbered
        if len(queue) > _MOST_WAITING_ROLLS:
            raise BadInput(f"More than {_MOST_WAITING_ROLLS} rolls would be waiting: finish or cancel some first")

    @contextmanager
    def together(self, title: str) -> Iterator[None]:
        """The players may answer the rolls that are called for in here in any order, and at the same time."""
        table = self.table
        earlier = {roll.id for roll in table.unfinished}
        yield
        played = [who for who, gauge in self.game.gauges(self.state).items() if gauge.played]
        rolls = [roll for roll in table.queue if roll.id not in earlier and roll.who in played]
        if len({roll.who for roll in rolls}) < 2:
            return
        table.forget_finished_calls()
        number = self.number("call")
        called = [Called(id=roll.id, who=roll.roller) for roll in rolls]
        table.calls[str(number)] = GroupRoll(title=title, secret=all(roll.secret for roll in rolls), rolls=called)
        for roll in rolls:
            roll.call = number

    def banner(
        self,
        tone: Tone,
        title: str,
        text: str = "",
        who: str | None = None,
        cue: Cue = "",
    ) -> None:
        new = Banner(
            id=self.number(f"banner {title}"),
            tone=tone,
            cue=cue,
            title=title,
            text=text,
            who=who,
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

    def remove_own_data(self, part: str, name: str) -> str:
        """Returns the name as it was spelled."""
        parts = self.state.custom.parts
        entries = parts[named(part, parts, "kind of data")]
        name = named(name, entries, "entry of this campaign's own")
        del entries[name]
        self.step(f"removing {name}", f"No longer defined: {name}")
        return name
