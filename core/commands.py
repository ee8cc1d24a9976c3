"""Commands: plain functions `(play, **args)` that pages and dials call by name."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from pydantic import validate_call

from adrenatray.core.play import Play
from adrenatray.core.table import S

Access = Literal["gm", "own", "roller"]  # besides the GM: nobody, the player of `who`, the player of the roll
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., None])


class Command(NamedTuple):
    access: Access
    run: Callable[..., None]  # checks its arguments against its annotations


class Commands:
    def __init__(self, *shared: "Commands") -> None:
        self.all: dict[str, Command] = {}
        for other in shared:
            self.all |= other.all

    def __call__(self, access: Access) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.all[function.__name__] = Command(access, validate_call(function))
            return function

        return register


class Order(NamedTuple):
    """A command with its arguments, ready to be sent."""

    name: str
    args: Mapping[str, Any]


def order(command: Callable[Concatenate[Play[S], P], None], /, *unnamed: P.args, **args: P.kwargs) -> Order:
    """Made this way, its arguments are checked by mypy."""
    assert not unnamed
    return Order(command.__name__, args)


def partial_order(command: Callable[..., None], /, **args: object) -> Order:
    """For a form or a field, which supplies the other arguments."""
    return Order(command.__name__, args)
