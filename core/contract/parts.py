"""The parts from which games make their views. Each has a macro of the same name in web/templates/parts.html."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.glance import Mob

Options = Mapping[str, str]  # labels by value
Look = Literal["", "main", "tiny", "chip", "chip bad"]
_LONGEST_NAME = 60


def options(values: Iterable[object]) -> Options:
    """Each value is its own label."""
    return {str(value): str(value)[:1].upper() + str(value)[1:] for value in values}


class Part:
    @property
    def macro(self) -> str:
        return type(self).__name__


# Words.


@dataclass(frozen=True)
class Heading(Part):
    text: str


@dataclass(frozen=True)
class Text(Part):
    text: str
    look: Literal["", "faded", "notice", "prose"] = ""


@dataclass(frozen=True)
class Label(Part):
    """Names the thing that the rest of its row is about."""

    name: str
    note: str = ""


@dataclass(frozen=True)
class Chip(Part):
    text: str
    look: Literal["", "main", "bad", "spent"] = ""
    colour: str = ""  # rrggbb
    id: str = ""


@dataclass(frozen=True)
class SheetLink(Part):
    label: str
    who: str
    look: Literal["button", "chip"] = "button"


@dataclass(frozen=True)
class Link(Part):
    label: str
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
    label: str
    order: Order
    look: Look = ""
    key: str = ""
    title: str = ""
    note: str = ""
    refusal: str = ""  # why the rules do not allow it now
    asks: str = ""  # a question to confirm first
    repeats: bool = False  # quick taps are each meant, as on a + button


@dataclass(frozen=True)
class Number(Part):
    id: str
    label: str
    value: int
    order: Order
    sent_as: str = "value"
    most: int | None = None
    least: int = 0
    steps: bool = False  # it has a button either side
    caption: str | None = None  # where the label would be too long, or says what its row does


@dataclass(frozen=True)
class Counter(Part):
    """A number with a button either side, which send `by`."""

    id: str
    label: str
    value: int
    order: Order
    sent_as: str = "value"


@dataclass(frozen=True)
class Switch(Part):
    label: str
    on: bool
    order: Order
    sent_as: str = "value"


@dataclass(frozen=True)
class Picker(Part):
    label: str
    options: Options
    chosen: str
    order: Order
    sent_as: str = "value"
    caption: str = ""


@dataclass(frozen=True)
class Words(Part):
    """A list, typed with commas."""

    id: str
    label: str
    words: Sequence[str]
    order: Order
    sent_as: str


@dataclass(frozen=True)
class TextField(Part):
    """It is saved when the cursor leaves it."""

    id: str
    label: str
    text: str
    order: Order
    most: int = _LONGEST_NAME

    @property
    def has_lines(self) -> bool:
        return self.most > _LONGEST_NAME


@dataclass(frozen=True)
class Upload(Part):
    """Sends a file as the `text` of a command."""

    label: str
    command: str


@dataclass(frozen=True)
class Member(Part):
    """One of a group of ticks, which together send the values that are ticked."""

    group: str
    value: str
    label: str
    on: bool
    order: Order
    title: str = ""


@dataclass(frozen=True)
class Share(Part):
    """One of a group of numbers, which together send their values by name."""

    group: str
    name: str
    value: int
    order: Order


# Forms. An entry's name is that of an argument; `a.b` makes a table of it, and `a[]` a list.


@dataclass(frozen=True)
class NumberEntry(Part):
    name: str
    label: str
    value: int | None = None


@dataclass(frozen=True)
class TextEntry(Part):
    name: str
    label: str
    suggestions: Sequence[str] = ()
    text: str = ""
    most: int = _LONGEST_NAME
    list_id: str = ""  # for its suggestions, where a page has several entries of one name


@dataclass(frozen=True)
class LinesEntry(Part):
    name: str
    label: str
    text: str = ""
    is_required: bool = True


@dataclass(frozen=True)
class ChoiceEntry(Part):
    name: str
    label: str
    options: Options
    chosen: object = None


@dataclass(frozen=True)
class Tile:
    value: str
    lines: Sequence[str]


@dataclass(frozen=True)
class TilesEntry(Part):
    """A choice of one, among cards."""

    name: str
    label: str
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class TickEntry(Part):
    name: str
    label: str
    on: bool = False
    value: str = ""


@dataclass(frozen=True)
class FixedEntry(Part):
    name: str
    value: str


@dataclass(frozen=True)
class Submit(Part):
    """Sends its form, with arguments of its own."""

    label: str
    args: Mapping[str, object] = field(default_factory=dict)
    look: Look = ""


@dataclass(frozen=True)
class Form(Part):
    order: Order
    submit: str  # empty if it has `Submit` parts instead
    parts: Sequence[Part]


# Groups.


@dataclass(frozen=True)
class Row(Part):
    parts: Sequence[Part]
    id: str = ""
    one_line: bool = False
    is_play: bool = False  # on a sheet, its controls work without Edit
    is_editing: bool = False  # or it shows only with Edit


@dataclass(frozen=True)
class Grid(Part):
    """The first cell of each row heads it."""

    header: Sequence[Sequence[Part]]
    rows: Sequence[Sequence[Sequence[Part]]]
    id: str = ""


@dataclass(frozen=True)
class Menu(Part):
    id: str
    label: str
    parts: Sequence[Part]
    title: str = ""
    look: Look = ""
    key: str = ""
    stays_open: bool = False
