"""Work that several pages need is done once, and again only when what it reads has changed.

Nothing that is being looked at ever changes. Each step makes a new table, which keeps the game's state as the same
object if the step left that alone.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from adrenatray.core import dial
from adrenatray.core.contract.answers import Gauge, Prompt
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.state.table import Table
from adrenatray.core.text.language import Language

P = ParamSpec("P")
T = TypeVar("T")
View = Callable[Concatenate[Game[Any], Table[Any], P], T]


def shared(view: View[P, T]) -> View[P, T]:
    return _while_the_same(lambda table: table, view)


def shared_by_state(view: View[P, T]) -> View[P, T]:
    """For a view that reads nothing of the table but its `state`. A claim or a throw does not change that."""
    return _while_the_same(lambda table: table.state, view)


def shared_by_notes(view: View[P, T]) -> View[P, T]:
    """For one that reads nothing but its notes."""
    return _while_the_same(lambda table: table.notes.as_loaded, view)


def _while_the_same(part_of: Callable[[Table[Any]], object], view: View[P, T]) -> View[P, T]:
    latest: tuple[object, object, dict[object, T]] = None, None, {}

    @wraps(view)
    def once(game: Game[Any], table: Table[Any], /, *args: P.args, **named: P.kwargs) -> T:
        nonlocal latest
        its_game, its_part, known = latest
        if its_game is not game or its_part is not part_of(table):
            known = {}
            latest = game, part_of(table), known
        key = args, tuple(named.items())
        if key not in known:
            known[key] = view(game, table, *args, **named)
        return known[key]

    return once


@shared_by_state
def gauges_of(game: Game[Any], table: Table[Any]) -> dict[str, Gauge]:
    return game.gauges(table.state)


@shared_by_state
def prompts_of(game: Game[Any], table: Table[Any]) -> list[Prompt]:
    return game.prompts(table.state)


@shared_by_state
def billboard_of(game: Game[Any], table: Table[Any]) -> Billboard:
    return game.screens.billboard(table.state)


@shared_by_state
def situation_of(game: Game[Any], table: Table[Any]) -> Situation:
    return game.screens.situation(table.state)


@shared
def dial_of(game: Game[Any], table: Table[Any], who: str, language: Language) -> dial.Screen:
    return dial.screen(_with_shared_answers(game, table), table, who, language)


@shared_by_state
def _with_shared_answers(game: Game[Any], table: Table[Any]) -> Game[Any]:
    """Each dial's screen asks for everyone's gauges and prompts."""
    return replace(game, gauges=lambda _: gauges_of(game, table), prompts=lambda _: prompts_of(game, table))
