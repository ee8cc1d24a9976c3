"""The base of everything that is stored, and the kinds of value people type."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from adrenatray.core.errors import BadInput
from adrenatray.core.text.problems import say_problem

T = TypeVar("T")
K = TypeVar("K", bound=str)


def _one_line_or_none(text: str) -> str:
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _one_line(text: str) -> str:
    line = _one_line_or_none(text)
    if not line:
        raise ValueError("is empty")
    return line


def _lines(text: str) -> str:
    return "\n".join(_one_line_or_none(line) for line in text.splitlines()).strip()


LONGEST_LINE = 200
LONGEST_PROSE = 4000
Name = Annotated[str, StringConstraints(max_length=60), AfterValidator(_one_line)]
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


def explain(error: ValidationError) -> str:
    """The first problem, as one line."""
    return say_problem(error.errors()[0])


def named(name: str, among: Iterable[K], what: str) -> K:
    """The known name that `name` means, whatever its letter case."""
    for known in among:
        if _folded(known) == _folded(name):
            return known
    raise BadInput(f"There is no {what} called {name[:60]!r}")


def spelled(name: str, among: Iterable[str]) -> str:
    """As it is spelled among the known names, if it is one of them."""
    return next((known for known in among if _folded(known) == _folded(name)), name)


def look_up(name: str, among: Mapping[K, T], what: str) -> T:
    return among[named(name, among, what)]


def assign(model: Model, field: str, value: Any, editable: Iterable[str]) -> Any:
    """Set `field`, or `field.key` in a dict, and return what it was."""
    name, _, key = field.partition(".")
    name = named(name, editable, "editable field")
    old = getattr(model, name)
    if key and (not isinstance(old, dict) or key not in old):
        raise BadInput(f"There is no field called {field[:60]!r}")
    setattr(model, name, old | {key: value} if key else value)
    return old[key] if key else old


def check_unique(name: str, names: Iterable[str]) -> None:
    if [other.casefold() for other in names].count(name.casefold()) > 1:
        raise BadInput(f"There is already someone called {name}")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    """As in "Ann, Bo and Cy"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _folded(name: str) -> str:
    return name.strip().casefold().replace("’", "'")
