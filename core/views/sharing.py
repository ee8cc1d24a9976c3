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
from adrenatray.core.contract.remembering import Remembered
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.state.table import Roll, Table
from adrenatray.core.text.language import Language
from adrenatray.core.text.message import Message
from adrenatray.core.tray import stages

P = ParamSpec("P")
T = TypeVar("T")
E = TypeVar("E")
View = Callable[Concatenate[Game[Any], Table[Any], P], T]
_ENTRIES_KEPT = 200
_CHARACTERS_KEPT = 200


def shared(view: View[P, T]) -> View[P, T]:
    return _while_the_same(lambda table: table, view)


def shared_by_state(view: View[P, T]) -> View[P, T]:
    """For a view that reads nothing of the table but its `state`. A claim or a throw does not change that."""
    return _while_the_same(lambda table: table.state, view)


def shared_by_notes(view: View[P, T]) -> View[P, T]:
    """For one that reads nothing but its notes."""
    return _while_the_same(lambda table: table.notes.as_loaded, view)


def shared_by_entry(view: Callable[Concatenate[Game[Any], E, P], T]) -> Callable[Concatenate[Game[Any], E, P], T]:
    """For a view of one entry of the timeline or the feed. A recent entry is the same object at every step."""
    known: dict[object, tuple[Game[Any], E, T]] = {}  # what is held here keeps its `id`

    @wraps(view)
    def once(game: Game[Any], entry: E, /, *args: P.args, **named: P.kwargs) -> T:
        key = id(game), id(entry), args, tuple(named.items())
        if key not in known:
            if len(known) >= _ENTRIES_KEPT:
                known.clear()
            known[key] = game, entry, view(game, entry, *args, **named)
        return known[key][-1]

    return once


def shared_while_equal(view: Callable[Concatenate[str, P], T]) -> Callable[Concatenate[str, P], T]:
    """For one character's view that reads nothing but its arguments. As the same object, it is quick to compare too."""
    latest: dict[str, tuple[object, T]] = {}

    @wraps(view)
    def once(who: str, /, *args: P.args, **named: P.kwargs) -> T:
        if who not in latest or latest[who][0] != (args, named):
            if len(latest) >= _CHARACTERS_KEPT:
                latest.clear()
            latest[who] = (args, named), view(who, *args, **named)
        return latest[who][1]

    return once


def _while_the_same(part_of: Callable[[Table[Any]], object], view: View[P, T]) -> View[P, T]:
    kept = Remembered[T]()

    @wraps(view)
    def once(game: Game[Any], table: Table[Any], /, *args: P.args, **named: P.kwargs) -> T:
        known = kept.made_from((game, part_of(table)))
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


def name_of(game: Game[Any], table: Table[Any], roll: Roll) -> Message:
    return stages.name_of(_with_shared_answers(game, table), table.state, roll)


@shared
def dial_of(game: Game[Any], table: Table[Any], who: str, language: Language) -> dial.Screen:
    return dial.screen(_with_shared_answers(game, table), table, who, language)


@shared_by_state
def _with_shared_answers(game: Game[Any], table: Table[Any]) -> Game[Any]:
    """Each dial's screen and each roll's name asks for everyone's gauges or prompts."""
    return replace(game, gauges=lambda _: gauges_of(game, table), prompts=lambda _: prompts_of(game, table))
