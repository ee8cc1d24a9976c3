"""The pages of what a campaign has prepared, and of what it remembers."""

from collections.abc import Sequence
from dataclasses import dataclass

from adrenatray.core.contract.screens import Section
from adrenatray.core.history.past import Evening
from adrenatray.core.views import log
from adrenatray.core.views.notes import NotesView, notes_view
from adrenatray.core.views.public_log import PublicItem, public_log
from adrenatray.core.views.recap import Recap
from adrenatray.web.pages.visit import Top, Visit, gms_top, top_of

_HISTORY_ITEMS = 600
_PUBLIC_ITEMS = 200


@dataclass(frozen=True)
class MissionsPage:
    top: Top
    sections: Sequence[Section]


def missions_page(visit: Visit) -> MissionsPage:
    return MissionsPage(top_of(visit), visit.host.game.screens.missions(visit.host.table.state, visit.show))


@dataclass(frozen=True)
class NotesPage:
    top: Top | None
    notes: NotesView


def notes_page(visit: Visit) -> NotesPage:
    notes = notes_view(visit.host.game, visit.host.table, visit.viewer, visit.show, visit.language)
    return NotesPage(gms_top(visit), notes)


@dataclass(frozen=True)
class HistoryPage:
    top: Top | None
    log: log.Log | None
    public: Sequence[PublicItem]  # for a player, in its place


def history_page(visit: Visit) -> HistoryPage:
    host = visit.host
    evening = host.evenings.latest()
    entries = host.evenings.entries(evening) if evening else []
    if not visit.viewer.is_gm:
        return HistoryPage(None, None, public_log(host.game, entries, _PUBLIC_ITEMS))
    return HistoryPage(top_of(visit), log.log_view(host.game, host.table, entries, _HISTORY_ITEMS), ())


@dataclass(frozen=True)
class RecapPage:
    top: Top | None
    campaign: str
    evenings: Sequence[Evening]
    evening: Evening | None
    recap: Recap | None
    can_be_posted: bool  # to Discord
    is_posted: bool


def recap_page(visit: Visit) -> RecapPage:
    evenings = visit.host.evenings.all()
    asked_for = [evening for evening in evenings if str(evening.id) == visit.show]
    played = [evening for evening in evenings if evening.has_play]
    evening = next(iter(asked_for or played or evenings), None)
    discord = visit.host.online.discord
    can_be_posted = visit.viewer.is_gm and discord.status() is not None
    return RecapPage(
        gms_top(visit),
        visit.host.campaign_name,
        evenings,
        evening,
        visit.host.evenings.recap(evening) if evening else None,
        can_be_posted,
        is_posted=evening is not None and discord.has_recap(evening.id),
    )
