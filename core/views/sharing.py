"""Work that every viewer's page needs is done once a step."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from adrenatray.core.contract.answers import Gauge, Prompt
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.screens import Billboard
from adrenatray.core.state.table import Table

P = ParamSpec("P")
T = TypeVar("T")
View = Callable[Concatenate[Game[Any], Table[Any], P], T]


def shared(view: View[P, T]) -> View[P, T]:
    """A table that is being looked at never changes: each step makes a new one."""
    latest: list[Table[Any]] = []
    known: dict[object, T] = {}

    @wraps(view)
    def once(game: Game[Any], table: Table[Any], /, *args: P.args, **named: P.kwargs) -> T:
        if not latest or latest[0] is not table:
            latest[:] = [table]
            known.clear()
        key = args, tuple(named.items())
        if key not in known:
            known[key] = view(game, table, *args, **named)
        return known[key]

    return once


@shared
def gauges_of(game: Game[Any], table: Table[Any]) -> dict[str, Gauge]:
    return game.gauges(table.state)


@shared
def prompts_of(game: Game[Any], table: Table[Any]) -> list[Prompt]:
    return game.prompts(table.state)


@shared
def billboard_of(game: Game[Any], table: Table[Any]) -> Billboard:
    return game.screens.billboard(table.state)
