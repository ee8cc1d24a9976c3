"""Commands: plain functions `(play, **args)` that pages and dials call by name."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from pydantic import validate_call

Access = Literal["gm", "own", "roller"]  # besides the GM: nobody, the player of `who`, the player of the roll
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., None])


class Reach(Enum):
    """What a command acts on."""

    GAME = auto()  # so it is played again when an earlier roll is mended
    TRAY = auto()  # a roll that is still open
    ANY_ROLL = auto()  # a finished roll too, which it then mends


class Command(NamedTuple):
    access: Access
    run: Callable[..., None]  # checks its arguments against its annotations
    reach: Reach
    timely: bool  # it means something else once the game's moment has passed, so a late tap is refused


class Commands:
    def __init__(self, *shared: "Commands") -> None:
        self.all: dict[str, Command] = {}
        for other in shared:
            self.all |= other.all

    def __call__(self, access: Access, reach: Reach = Reach.GAME, timely: bool = False) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.all[function.__name__] = Command(access, validate_call(function), reach, timely)
            return function

        return register


class Order(NamedTuple):
    """A command with its arguments, ready to be sent."""

    name: str
    args: Mapping[str, Any]


def order(command: Callable[Concatenate[Any, P], None], /, *unnamed: P.args, **args: P.kwargs) -> Order:
    """Made this way, its arguments are checked by mypy."""
    assert not unnamed
    return Order(command.__name__, args)


def partial_order(command: Callable[..., None], /, **args: object) -> Order:
    """For a form or a field, which supplies the other arguments."""
    return Order(command.__name__, args)
