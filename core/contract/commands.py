"""Commands: plain functions `(play, **args)` that pages and dials call by name."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from pydantic import validate_call

from adrenatray.core.state.deeds import Activity

Access = Literal["gm", "own", "roller"]  # besides the GM: nobody, the player of `who`, the player of the roll
P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., None])


class Reach(Enum):
    """What a command acts on."""

    GAME = auto()  # so it is played again when an earlier roll is mended
    TRAY = auto()  # a roll that is still open
    ANY_ROLL = auto()  # a finished roll too, which it then mends


class Repeat(Enum):
    """What a second tap means, when it was made before the page showed the first."""

    ACTS_ONCE = auto()  # with the same arguments, it is a double tap
    COUNTS = auto()  # it is meant: it adds to a number, or sets one, which may be a change of mind
    SHIFTS_A_LIST = auto()  # the first moved a list up a place, so another `index` into it would name the wrong entry


class Command(NamedTuple):
    access: Access
    run: Callable[..., None]  # checks its arguments against its annotations
    reach: Reach
    timely: bool  # it means something else once the game's moment has passed, so a late tap is refused
    repeat: Repeat
    activity: Activity


class Commands:
    def __init__(self, *shared: "Commands") -> None:
        self.all: dict[str, Command] = {}
        for other in shared:
            self.all |= other.all

    def __call__(
        self,
        access: Access,
        reach: Reach = Reach.GAME,
        *,
        timely: bool = False,
        repeat: Repeat = Repeat.ACTS_ONCE,
        activity: Activity = Activity.UPKEEP,
        also_called: str = "",  # an earlier name, which programs and stored deeds still use
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            command = Command(access, validate_call(function), reach, timely, repeat, activity)
            self.all[function.__name__] = command
            if also_called:
                self.all[also_called] = command
            return function

        return register


class Order(NamedTuple):
    """A command with its arguments, ready to be sent."""

    name: str
    args: Mapping[str, Any]

    def plus(self, **more: object) -> "Order":
        return Order(self.name, {**self.args, **more})


def order(command: Callable[Concatenate[Any, P], None], /, *unnamed: P.args, **args: P.kwargs) -> Order:
    """Made this way, its arguments are checked by mypy."""
    assert not unnamed
    return Order(command.__name__, args)


def partial_order(command: Callable[..., None], /, **args: object) -> Order:
    """For a form or a field, which supplies the other arguments."""
    return Order(command.__name__, args)
