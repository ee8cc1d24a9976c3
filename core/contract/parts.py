"""The parts from which games make their views. Each has a macro of the same name in web/templates/parts.html."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.glance import Mob
from adrenatray.core.model import LONGEST_NAME
from adrenatray.core.text.message import Words, sentence, term

Options = Mapping[str, Words]  # labels by value
Look = Literal["", "main", "quiet", "tiny", "chip", "chip bad"]


def options(values: Iterable[object]) -> Options:
    """Each value is its own label."""
    return {str(value): sentence(term(str(value))) for value in values}


class Part:
    @property
    def macro(self) -> str:
        return type(self).__name__


# Words.


@dataclass(frozen=True)
class Heading(Part):
    text: Words


@dataclass(frozen=True)
class Text(Part):
    text: Words
    look: Literal["", "faded", "notice", "prose", "aloud"] = ""


@dataclass(frozen=True)
class Markdown(Part):
    """Typed by someone at the table, so its HTML is shown as text, and it loads nothing."""

    text: str


@dataclass(frozen=True)
class Label(Part):
    """Names the thing that the rest of its row is about."""

    name: Words
    note: Words = ""


@dataclass(frozen=True)
class Chip(Part):
    text: Words
    look: Literal["", "main", "bad", "spent"] = ""
    colour: str = ""  # rrggbb
    id: str = ""


@dataclass(frozen=True)
class SheetLink(Part):
    label: Words
    who: str
    look: Literal["button", "chip"] = "button"


@dataclass(frozen=True)
class Link(Part):
    label: Words
    address: str
    look: Literal["", "button", "button main"] = "button"


@dataclass(frozen=True)
class Figures(Part):
    """Enemies, drawn. A tap deals them one hit."""

    mob: Mob
    hit: Order


# Controls that act at once.


@dataclass(frozen=True)
class Button(Part):
    label: Words
    order: Order
    look: Look = ""
    key: str = ""
    title: Words = ""
    note: Words = ""
    refusal: Words = ""  # why the rules do not allow it now
    asks: Words = ""  # a question to confirm first
    repeats: bool = False  # quick taps are each meant, as on a + button


class Stepped(Part):
    """A typed number is sent as it is. A tap on either button sends `by`, so that it still counts after a mend."""

    order: Order

    @property
    def lower(self) -> Order:
        return self.order.plus(by=-1)

    @property
    def higher(self) -> Order:
        return self.order.plus(by=1)


@dataclass(frozen=True)
class Number(Stepped):
    id: str
    label: Words
    value: int
    order: Order
    sent_as: str = "value"
    most: int | None = None
    least: int = 0
    steps: bool = False  # it has a button either side, as every number on a card has
    caption: Words | None = None  # where the label would be too long, or says what its row does
    meter: str = ""  # on a card, the key of the meter that is drawn under it


@dataclass(frozen=True)
class Counter(Stepped):
    """A small number with a button either side."""

    id: str
    label: Words
    value: int
    order: Order
    sent_as: str = "value"


@dataclass(frozen=True)
class Switch(Part):
    label: Words
    on: bool
    order: Order
    sent_as: str = "value"


@dataclass(frozen=True)
class Picker(Part):
    label: Words
    options: Options
    chosen: str
    order: Order
    sent_as: str = "value"
    caption: Words = ""


@dataclass(frozen=True)
class WordList(Part):
    """A list, typed with commas."""

    id: str
    label: Words
    words: Sequence[str]
    order: Order
    sent_as: str
    suggestions: Sequence[str] = ()  # the terms among those that can be typed


@dataclass(frozen=True)
class TextField(Part):
    """It is saved when the cursor leaves it."""

    id: str
    label: Words
    text: str
    order: Order
    most: int = LONGEST_NAME

    @property
    def has_lines(self) -> bool:
        return self.most > LONGEST_NAME


@dataclass(frozen=True)
class Upload(Part):
    """Sends a file as the `text` of a command, or as it is to a route."""

    label: Words
    command: str
    accept: str = ".toml,.txt"
    look: Look = ""


@dataclass(frozen=True)
class Picture(Part):
    """One of the campaign's, by name. With a `button`, the two are one."""

    name: str
    button: Button | None = None
    caption: Words = ""


@dataclass(frozen=True)
class Member(Part):
    """One of a group of ticks, which together send the values that are ticked."""

    group: str
    value: str
    label: Words
    on: bool
    order: Order
    title: Words = ""


@dataclass(frozen=True)
class Share(Part):
    """One of a group of numbers, which together send their values by name."""

    group: str
    name: str
    label: Words
    value: int
    order: Order


# Forms. An entry's name is that of an argument; `a.b` makes a table of it, and `a[]` a list.


@dataclass(frozen=True)
class NumberEntry(Part):
    name: str
    label: Words
    value: int | None = None
    is_required: bool = False


@dataclass(frozen=True)
class TextEntry(Part):
    name: str
    label: Words
    suggestions: Sequence[str] = ()
    text: str = ""
    most: int = LONGEST_NAME
    list_id: str = ""  # for its suggestions, where a page has several entries of one name
    is_required: bool = True


@dataclass(frozen=True)
class LinesEntry(Part):
    name: str
    label: Words
    text: str = ""
    is_required: bool = True


@dataclass(frozen=True)
class ChoiceEntry(Part):
    name: str
    label: Words
    options: Options
    chosen: object = None


@dataclass(frozen=True)
class Tile:
    value: str
    label: Words
    lines: Sequence[Words]


@dataclass(frozen=True)
class TilesEntry(Part):
    """A choice of one, among cards."""

    name: str
    label: Words
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class TickEntry(Part):
    name: str
    label: Words
    on: bool = False
    value: str = ""


@dataclass(frozen=True)
class FixedEntry(Part):
    name: str
    value: str


@dataclass(frozen=True)
class Submit(Part):
    """Sends its form, with arguments of its own."""

    label: Words
    args: Mapping[str, object] = field(default_factory=dict)
    look: Look = ""


@dataclass(frozen=True)
class Form(Part):
    order: Order
    submit: Words  # empty if it has `Submit` parts instead
    parts: Sequence[Part]


# Groups.


@dataclass(frozen=True)
class Row(Part):
    parts: Sequence[Part]
    id: str = ""
    one_line: bool = False
    is_play: bool = False  # on a sheet, its controls work without Edit
    is_editing: bool = False  # or it shows only with Edit
    leads_to: str = ""  # the address that opens once one of its controls has acted


@dataclass(frozen=True)
class Grid(Part):
    """The first cell of each row heads it."""

    header: Sequence[Sequence[Part]]
    rows: Sequence[Sequence[Sequence[Part]]]
    id: str = ""


@dataclass(frozen=True)
class Menu(Part):
    id: str
    label: Words
    parts: Sequence[Part]
    title: Words = ""
    look: Look = ""
    key: str = ""
    stays_open: bool = False
