"""The log as players may read it. It never names a step, since a step may name a scene or a fight that is a secret."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.core.history.past import Entry, Source
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message
from adrenatray.core.views.log import LoggedRoll, logged_roll
from adrenatray.core.views.sharing import shared_by_entry


@dataclass(frozen=True)
class PublicItem:
    time: float
    roll: LoggedRoll | None
    story: Sequence[Message]
    lines: Sequence[Message]


def public_log(game: Game[Any], newest_first: Sequence[Entry], most: int) -> list[PublicItem]:
    told = [entry for entry in newest_first if _is_told(entry)]
    return [_item(game, entry) for entry in told[:most]]


@shared_by_entry
def public_roll(game: Game[Any], entry: Entry | None) -> LoggedRoll | None:
    """Without the throw's photo, in which a secret roll's dice may still lie."""
    if entry is None or entry.roll is None or entry.roll.secret:
        return None
    return replace(logged_roll(game, entry.roll, entry.is_mended), pictures=())


def _item(game: Game[Any], entry: Entry) -> PublicItem:
    """The story and the log often say the same thing, but only the log says whose numbers moved."""
    if entry.story and not entry.roll:
        has_numbers = entry.activity is Activity.PLAY and bool(entry.readings)
        return PublicItem(entry.time, None, entry.story, entry.lines if has_numbers else [])
    return PublicItem(entry.time, public_roll(game, entry), [], entry.lines)


def _is_told(entry: Entry) -> bool:
    if entry.secret or entry.source in (Source.TRAY, Source.MEND):
        return False
    if entry.roll:
        return not entry.roll.secret
    is_the_players_affair = entry.activity is Activity.PLAY or bool(entry.readings)
    return bool(entry.story) or (is_the_players_affair and bool(entry.lines))
