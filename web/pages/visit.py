"""Who is looking at which page, and the bar at its top."""

from dataclasses import dataclass
from typing import NamedTuple

from adrenatray.core.contract.parts import Options
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.text.language import Language
from adrenatray.core.text.message import NOTHING, Message
from adrenatray.core.views.sharing import gauges_of
from adrenatray.web.access import Access
from adrenatray.web.host import Host


class Address(NamedTuple):
    page: str
    who: str = ""
    show: str = ""  # "edit" on a sheet, "always" on the overlay, a Mission's id, words to find, or an evening's step


@dataclass(frozen=True)
class Visit:
    host: Host
    access: Access
    viewer: Viewer
    page: str
    who: str
    show: str
    language: Language

    @property
    def names(self) -> Options:
        """Of the characters that players run."""
        gauges = gauges_of(self.host.game, self.host.table)
        return {who: gauge.name for who, gauge in gauges.items() if gauge.played}


@dataclass(frozen=True)
class Top:
    """The GM's bar."""

    page: str
    campaign: str
    last_step: int
    undo: Message
    redo: Message
    has_missions: bool


def top_of(visit: Visit) -> Top:
    last = visit.host.last_step()
    redo = visit.host.redo_name()
    has_missions = visit.host.game.mission_file is not None
    return Top(
        visit.page, visit.host.campaign_name, last.id if last else 0, last.name if last else NOTHING, redo, has_missions
    )


def gms_top(visit: Visit) -> Top | None:
    """For a page that players read too."""
    return top_of(visit) if visit.viewer.is_gm else None
