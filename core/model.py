"""The base of everything that is stored, and the kinds of value people type."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from adrenatray.core.errors import BadInput

T = TypeVar("T")
K = TypeVar("K", bound=str)


def _one_line(text: str) -> str:
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    if not printable.strip():
        raise ValueError("is empty")
    return " ".join(unicodedata.normalize("NFC", printable).split())


Name = Annotated[str, StringConstraints(max_length=60), AfterValidator(_one_line)]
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
    problem = error.errors()[0]
    where = " ".join(str(part).replace("_", " ") for part in problem["loc"] if part != "[key]")
    message = "is not a known field" if problem["type"] == "extra_forbidden" else problem["msg"]
    return f"{where[:80]}: {message.removeprefix('Value error, ')}".removeprefix(": ")


def named(name: str, among: Iterable[K], what: str) -> K:
    """The known name that `name` means, whatever its letter case."""
    for known in among:
        if known.casefold().replace("’", "'") == name.strip().casefold().replace("’", "'"):
            return known
    raise BadInput(f"There is no {what} called {name[:60]!r}")


def spelled(name: str, among: Iterable[str]) -> str:
    """As it is spelled among the known names, if it is one of them."""
    return next((known for known in among if known.casefold() == name.casefold()), name)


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
