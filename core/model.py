"""The base of everything that is stored, and the kinds of value people type."""

import itertools
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from adrenatray.core.errors import BadInput
from adrenatray.core.text.message import Message, Phrase, Phrases, Words
from adrenatray.core.text.problems import problem_message

T = TypeVar("T")
K = TypeVar("K", bound=str)
LONGEST_NAME = 60
_LONGEST_STEM = 54  # of a name that must leave room for a number


class Say(Phrases, subject="input"):
    empty = Phrase("is empty")
    no_such = Phrase("There is no {what} called {name}")
    no_such_field = Phrase("There is no field called {name}")
    editable_field = Phrase("editable field")
    name_taken = Phrase("There is already someone called {name}")


def _one_line_or_none(text: str) -> str:
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _one_line(text: str) -> str:
    line = _one_line_or_none(text)
    if not line:
        raise ValueError(Say.empty())
    return line


def _lines(text: str) -> str:
    return "\n".join(_one_line_or_none(line) for line in text.splitlines()).strip()


LONGEST_LINE = 200
LONGEST_PROSE = 4000
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(_one_line)]
OptionalName = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(_one_line_or_none)]
Line = Annotated[str, StringConstraints(max_length=LONGEST_LINE), AfterValidator(_one_line)]
OptionalLine = Annotated[str, StringConstraints(max_length=LONGEST_LINE), AfterValidator(_one_line_or_none)]
Prose = Annotated[str, StringConstraints(max_length=LONGEST_PROSE), AfterValidator(_lines)]
MOST_COUNT = 9999
MOST_SMALL = 99
Count = Annotated[int, Field(ge=0, le=MOST_COUNT)]
Small = Annotated[int, Field(ge=0, le=MOST_SMALL)]
Shift = Annotated[int, Field(ge=-99, le=99)]
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", validate_assignment=True)


def within(number: int, least: int, most: int) -> int:
    return max(least, min(number, most))


def small(number: int) -> int:
    """As much of it as a `Small` field can hold."""
    return within(number, 0, MOST_SMALL)


def countable(number: int) -> int:
    """As much of it as a `Count` field can hold."""
    return within(number, 0, MOST_COUNT)


def first_problem(error: ValidationError) -> Message:
    return problem_message(error.errors()[0])


def explain(error: ValidationError) -> str:
    """The first problem, as one line of English."""
    return str(first_problem(error))


def quoted(name: str) -> str:
    """What someone typed, fit for a refusal."""
    return repr(name[:LONGEST_NAME])


def named(name: str, among: Iterable[K], what: Words) -> K:
    """The known name that `name` means, whatever its letter case."""
    for known in among:
        if _folded(known) == _folded(name):
            return known
    raise BadInput(Say.no_such(what=what, name=quoted(name)))


def spelled(name: str, among: Iterable[str]) -> str:
    """As it is spelled among the known names, if it is one of them."""
    return next((known for known in among if _folded(known) == _folded(name)), name)


def look_up(name: str, among: Mapping[K, T], what: Words) -> T:
    return among[named(name, among, what)]


def spelled_field(field: str, editable: Iterable[str]) -> str:
    """`field` or `field.key`, as the model spells it. A dot with no key after it means the field itself."""
    name, _, key = field.partition(".")
    name = named(name, editable, Say.editable_field())
    return f"{name}.{key}" if key else name


def value_of(model: Model, field: str, editable: Iterable[str]) -> Any:
    """Of `field`, or of `field.key` in a dict."""
    name, _, key = spelled_field(field, editable).partition(".")
    value = getattr(model, name)
    if key and (not isinstance(value, dict) or key not in value):
        raise BadInput(Say.no_such_field(name=quoted(field)))
    return value[key] if key else value


def assign(model: Model, field: str, value: Any, editable: Collection[str]) -> Any:
    """Set `field`, or `field.key` in a dict, and return what it was."""
    old = value_of(model, field, editable)
    name, _, key = spelled_field(field, editable).partition(".")
    setattr(model, name, getattr(model, name) | {key: value} if key else value)
    return old


def free_name(
    stem: str, taken: Iterable[str], may_be_bare: bool = False, fold: Callable[[str], str] = str.casefold
) -> str:
    """With the lowest number that makes it nobody else's, as in "Infected 3". Names that `fold` alike are one."""
    folded = {fold(name) for name in taken}
    if may_be_bare and fold(stem) not in folded:
        return stem
    names = (f"{stem[:_LONGEST_STEM]} {number}" for number in itertools.count(2 if may_be_bare else 1))
    return next(name for name in names if fold(name) not in folded)


def check_unique(name: str, names: Iterable[str]) -> None:
    if [other.casefold() for other in names].count(name.casefold()) > 1:
        raise BadInput(Say.name_taken(name=name))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def _folded(name: str) -> str:
    return name.strip().casefold().replace("’", "'")
