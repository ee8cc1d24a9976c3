"""One command being carried out on a copy of the table."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from pydantic_core import CoreSchema, core_schema

from adrenatray.core.contract.answers import Claims, Gauge, Prompt
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.missions import MissionRules
from adrenatray.core.contract.words import Say
from adrenatray.core.dice import Kind, Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.model import MOST_COUNT, Model, assign, named, value_of, within
from adrenatray.core.state.belongings import Listed
from adrenatray.core.state.catalogue import Catalogue
from adrenatray.core.state.changes import Json
from adrenatray.core.state.deeds import Activity, Deed
from adrenatray.core.state.table import Banner, Called, Cue, GroupRoll, Mark, Roll, S, State, Table, Tone
from adrenatray.core.text.message import (
    NOTHING,
    Message,
    as_message,
    joined,
)
from adrenatray.core.text.problems import Say as Problem
from adrenatray.core.text.problems import label_of

L = TypeVar("L", bound=Listed)
_MOST_BANNERS = 3
_MOST_WAITING_ROLLS = 60
_MOST_LISTED = 20  # names in a log line


@dataclass(frozen=True)
class OwnMark:
    """Something that a die can count as in one game only."""

    beside: Mark  # on the display it joins that mark's pile,
    pile: Message = NOTHING  # or has its own, which comes next
    is_turned: bool = False  # the die counts as another face, and says which it was
    is_offer: bool = False  # it lapses when the roll is finished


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
    marks: Mapping[str, OwnMark] = field(default_factory=dict)
    missions: MissionRules | None = None  # if it has the commands of `core/missions`
    keeper: str = "GM"  # what the screen that may do everything is called
    # For a game whose dice depend on what the table plays. While they stay the same, it returns the same object.
    kinds_at: Callable[[Table[S]], Mapping[str, Kind]] | None = None

    def at(self, table: Table[S]) -> Self:
        """With the kinds of dice that this table has now."""
        kinds = self.kinds_at(table) if self.kinds_at else self.kinds
        return self if kinds is self.kinds else replace(self, kinds=kinds)

    @property
    def expecting(self) -> Self:
        """With only the kinds that the camera must tell apart."""
        return replace(self, kinds={key: kind for key, kind in self.kinds.items() if kind.is_expected})


@dataclass
class Record:
    """What there is to tell of one deed, or of something done at the tray. It becomes an entry of the timeline."""

    deed: Deed | None = None
    activity: Activity = Activity.PLAY
    name: Message = NOTHING
    lines: list[Message] = field(default_factory=list)
    story: list[Message] = field(default_factory=list)
    secret: bool = False
    about: int = 0  # the id of the roll that it concerns
    is_slight: bool = False  # it joins the step before, if that concerns the same roll
    spin: str = ""
    # These two are as a deed left them.
    table: Json | None = None
    gauges: dict[str, Gauge] | None = None


class Play(Generic[S]):
    def __init__(self, game: Rules[S], table: Table[S]) -> None:
        self._game = game
        self.table = table
        self.records: list[Record] = []  # that are complete
        self.finishing = 0  # the id of the roll being finished
        self.replaying: Deed | None = None  # while a mend plays this deed again
        self.objections: list[Message] = []  # to that, from `assume`
        self._under_way = [Record()]  # the tray's own, and then each deed inside the one before

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        """A command's other arguments come from outside and are checked. This one is the engine's own."""
        return core_schema.any_schema()

    @property
    def game(self) -> Rules[S]:
        self._game = self._game.at(self.table)
        return self._game

    @property
    def state(self) -> S:
        return self.table.state

    @property
    def record(self) -> Record:
        return self._under_way[-1]

    @property
    def secret(self) -> bool:
        """Of the deed that is under way, and not of the others in its step."""
        return self.record.secret

    @secret.setter
    def secret(self, secret: bool) -> None:
        self.record.secret = secret

    def step(self, name: Message, *lines: Message, spin: str = "") -> None:
        """Undo calls it by `name`. Quick steps with the same `spin` merge, as the clicks of one turn of a dial do."""
        self.record.name = name
        self.record.is_slight = False
        self.record.spin = spin
        self.log(*lines)

    def nudge(self, name: Message, roll: Roll) -> None:
        """A slight change to a roll."""
        self.touch(roll)
        self.record.name = name
        self.record.is_slight = True

    def log(self, *lines: Message) -> None:
        self.record.lines += lines

    def tell(self, line: Message) -> None:
        """Add to the story that the display and the recap tell."""
        if not self.secret:
            self.record.story.append(line)

    @contextmanager
    def doing(self, deed: Deed, activity: Activity = Activity.PLAY) -> Iterator[None]:
        """A deed inside another is kept first, so a command finishes rolls before it changes anything."""
        self.close_record()
        self._under_way.append(Record(deed, activity))
        yield
        record = self._under_way.pop()
        if record.spin:
            deed.is_relative = True
        if deed.command or deed.roll:
            record.table = self.table.stored()
            record.gauges = self.game.gauges(self.state)
            self.records.append(record)

    def close_record(self) -> None:
        """Of what has been done at the tray since the last deed."""
        record = self._under_way[0]
        if record.name or record.lines:
            self.records.append(record)
            self._under_way[0] = Record()

    def record_apart(self, claim: Roll, name: Message = NOTHING, *lines: Message) -> None:
        """What a deed does to an open claim. A mend plays no claims again, so this must not be part of the deed."""
        self.records.append(Record(name=name, lines=list(lines), secret=claim.secret, about=claim.id))

    def stand_down(self) -> None:
        """The command has turned out to do nothing to the game, so a mend must not play it again."""
        self._deed.command = ""

    def assume(self, premise: str, number: int, or_else: Message, or_fewer: bool = False) -> None:
        """The deed was meant with this number as it is. A mend that changes it asks first, saying `or_else`."""
        self._deed.premises[premise] = number
        was = self.replaying.premises.get(premise, number) if self.replaying else number
        if number > was or (number < was and not or_fewer):
            self.objections.append(or_else)

    def pick(self, entries: Sequence[L], argument: str, entry_id: str | None, index: int | None) -> L | None:
        """By its id, or by its place for programs that still send that. The deed keeps the id as its `argument`."""
        if entry_id is None and index is None:
            raise BadInput(Problem.needed(place=argument))
        if entry_id is None and index is not None and index < len(entries):
            entry_id = entries[index].id
            self._deed.args = {**self._deed.args, argument: entry_id}
        return next((entry for entry in entries if entry.id == entry_id), None)

    def new_number(self, was: int, value: int | None, by: int | None, least: int = 0, most: int = MOST_COUNT) -> int:
        """For a number that is either typed over, as `value`, or tapped up or down `by` some."""
        if value is not None:
            self._typed_over(was)
            return value
        if by is None:
            raise BadInput(Problem.needed(place="value"))
        self._deed.is_relative = True
        return within(was + by, least, most)

    def edit(self, model: Model, field: str, value: Any, by: int | None, editable: Collection[str]) -> Any:
        """As `new_number`, for a field of any type. Returns what it was."""
        was = value_of(model, field, editable)
        is_number = isinstance(was, int) and not isinstance(was, bool)
        if by is not None and not is_number:
            raise BadInput(Say.not_a_number(field=label_of(field)))
        if by is not None:
            value = self.new_number(was, None, by)
        elif is_number:
            self._typed_over(was)
        return assign(model, field, value, editable)

    def _typed_over(self, was: int) -> None:
        self.assume("typed over", was, Say.typed_over(number=was))

    @property
    def _deed(self) -> Deed:
        """Outside any, one that nobody keeps."""
        return self.record.deed or Deed()

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{self.number(prefix)}"

    def has_just_made(self, new_id: str) -> bool:
        """In the deed that is under way."""
        return any(f"{prefix}{number}" == new_id for prefix, number in self._deed.ids)

    def number(self, what: str) -> int:
        """A new id. Played again, a deed gives out the same ones, so that later deeds still find what they name."""
        deed = self._deed
        earlier = self.replaying.ids if self.replaying else []
        unused = [number for label, number in earlier if label == what and (label, number) not in deed.ids]
        number = unused[0] if unused else self.table.next_id()
        deed.ids.append((what, number))
        return number

    def touch(self, roll: Roll) -> None:
        """Whatever concerns a secret roll is secret."""
        self.record.about = roll.id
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
            raise BadInput(Say.too_many_rolls(most=_MOST_WAITING_ROLLS))

    @contextmanager
    def together(self, title: Message) -> Iterator[None]:
        """The players may answer the rolls that are called for in here in any order, and at the same time."""
        table = self.table
        earlier = {roll.id for roll in table.unfinished}
        yield
        played = [who for who, gauge in self.game.gauges(self.state).items() if gauge.played]
        rolls = [roll for roll in table.queue if roll.id not in earlier and roll.who in played]
        if len({roll.who for roll in rolls}) < 2:
            return
        table.forget_finished_groups()
        number = self.number("call")
        called = [Called(id=roll.id, who=roll.roller) for roll in rolls]
        table.groups[str(number)] = GroupRoll(title=title, secret=all(roll.secret for roll in rolls), rolls=called)
        for roll in rolls:
            roll.group = number

    def banner(
        self,
        tone: Tone,
        title: Message,
        text: Message = NOTHING,
        who: str | None = None,
        cue: Cue = "",
    ) -> None:
        new = Banner(
            id=self.number(f"banner {as_message(title).key} for {who}"),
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
            raise BadInput(Say.defines_nothing(sections=joined(more.parts)))
        self.state.custom = self.state.custom.plus(more)
        self.step(Say.own_data(), Say.defined(names=joined(names[:_MOST_LISTED])))

    def remove_own_data(self, part: str, name: str) -> str:
        """Returns the name as it was spelled."""
        parts = self.state.custom.parts
        part = named(part, parts, Say.kind_of_data())
        name = named(name, parts[part], Say.own_entry())
        self.state.custom = self.state.custom.without(part, name)
        self.step(Say.removing(name=name), Say.undefined(name=name))
        return name


AnyPlay = Play[State]
