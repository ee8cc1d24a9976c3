"""For those who follow the table by ear: the latest results, and the page that has nothing but the dice."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.history.past import FeedEntry
from adrenatray.core.state.table import Table
from adrenatray.core.text.message import NOTHING, Message, Words, joined
from adrenatray.core.views import narration, pages
from adrenatray.core.views.narration import Line
from adrenatray.core.views.sharing import shared
from adrenatray.web.host import Host, RollFeed
from adrenatray.web.statuses import CameraStatus

_MOST_RESULTS = 8  # one command can finish everyone's roll
_STALE_S = 120  # a phone that wakes does not recite what it slept through
_ANY_GAME = "free"


def latest_results(host: Host) -> list[FeedEntry]:
    return [entry for entry in _end_of(host.game, host.table, host.feed) if time.time() - entry.time < _STALE_S]


@shared
def _end_of(game: Game[Any], table: Table[Any], feed: RollFeed) -> list[FeedEntry]:
    return feed.after(feed.end - _MOST_RESULTS)


def of_the_camera(host: Host, desk: pages.Desk) -> list[Line]:
    camera = host.camera_status()
    if camera.problem:
        return [Line("camera", camera.problem)]
    return narration.hand_over_a_die(desk.tray, camera.waits_for_hand)


@dataclass(frozen=True)
class DicePage:
    tray: pages.TrayPanel | None
    loose: Message
    is_any_game: bool
    camera: CameraStatus
    is_aiming: bool
    aim: Sequence[Words]
    narration: Sequence[Line]


def dice_page(host: Host, viewer: Viewer, is_aiming: bool) -> DicePage:
    game, table = host.game, host.table
    desk = pages.desk(game, table, viewer)
    aim = host.aim() if is_aiming else []
    lines = narration.of_the_dice_alone(game, table, desk, latest_results(host))
    return DicePage(
        tray=desk.tray if table.roll or not table.loose else None,
        loose=narration.loose_dice(game, table) if table.loose else NOTHING,
        is_any_game=game.key == _ANY_GAME,
        camera=host.camera_status(),
        is_aiming=is_aiming,
        aim=aim,
        narration=[*lines, *of_the_camera(host, desk), *_aiming(aim)],
    )


def _aiming(aim: Sequence[Words]) -> list[Line]:
    """All of it whenever any changes, so that a fault which is cured is heard to be gone."""
    return [Line("aim", joined(aim, ". "))] if aim else []
