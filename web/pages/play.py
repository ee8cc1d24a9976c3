"""The pages that a table plays from."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.parts import Form, Options
from adrenatray.core.contract.screens import Section
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.history.past import BETWEEN_EVENINGS_S
from adrenatray.core.text.message import Words
from adrenatray.core.views import cards, feed, log, narration, pages
from adrenatray.core.views.narration import Line
from adrenatray.core.views.recap import Previously
from adrenatray.core.views.sharing import gauges_of
from adrenatray.web import listening
from adrenatray.web.pages.visit import Top, Visit, gms_top, top_of
from adrenatray.web.statuses import CameraStatus, Checklist, DemoStatus, DevicesStatus

_LOG_ITEMS = 12
_ENTRIES_AN_ITEM = 5  # a roll's claim, throw and so on are entries of their own
_OVERLAY_SHOWN_S = 12  # as long as its animation in overlay.css


@dataclass(frozen=True)
class GmPage:
    top: Top
    desk: pages.Desk
    alerts: Mapping[str, Words]
    camera: CameraStatus
    devices: DevicesStatus
    log: log.Log
    demo: DemoStatus | None
    checklist: Checklist | None
    previously: Previously | None
    narration: Sequence[Line]


def gm_page(visit: Visit) -> GmPage:
    host = visit.host
    entries = host.evenings.recent(_LOG_ITEMS * _ENTRIES_AN_ITEM)
    desk = pages.desk(host.game, host.table, visit.viewer)
    lines = narration.of_the_desk(host.game, host.table, desk, listening.latest_results(host))
    return GmPage(
        top=top_of(visit),
        desk=desk,
        alerts=host.alerts,
        camera=host.camera_status(),
        devices=host.devices_status(),
        log=log.log_view(host.game, host.table, entries, _LOG_ITEMS),
        demo=host.demo_status(),
        checklist=None if desk.is_under_way else _first_checklist(visit),
        previously=host.evenings.previously(),
        narration=[*lines, *listening.of_the_camera(host, desk)],
    )


def _first_checklist(visit: Visit) -> Checklist | None:
    """It makes way at the first roll, scene or fight, and stays on the Help page."""
    if visit.host.table.roll or visit.host.table.last:
        return None
    checklist = visit.host.checklist(bool(visit.access.lan_address))
    return None if checklist.is_finished or checklist.is_demo else checklist


@dataclass(frozen=True)
class TablePage:
    campaign: str
    display: pages.Display
    shows_the_tray: bool
    previously: Previously | None
    narration: Sequence[Line]


def table_page(visit: Visit) -> TablePage:
    host = visit.host
    camera = host.camera_status()
    shows_the_tray = bool(camera.name) and not camera.problem and pages.may_watch_the_tray(host.table)
    display = pages.display(host.game, host.table, host.evenings.story(pages.STORY_SHOWN + 1))
    if previously := host.evenings.previously():
        display = pages.looking_back(display)
    lines = [] if previously else narration.of_the_display(host.game, display, listening.latest_results(host))
    return TablePage(host.campaign_name, display, shows_the_tray, previously, lines)


@dataclass(frozen=True)
class OverlayPage:
    overlay: feed.Overlay | None
    stays: bool


def overlay_page(visit: Visit) -> OverlayPage:
    told = visit.host.feed
    latest = next(iter(told.after(told.end - 1)), None)
    stays = visit.show == "always"
    is_news = latest and time.time() - latest.time < (BETWEEN_EVENINGS_S if stays else _OVERLAY_SHOWN_S)
    return OverlayPage(feed.overlay(visit.host.game, latest if is_news else None), stays)


@dataclass(frozen=True)
class PhonePage:
    phone: pages.Phone
    is_seated: bool  # or else the GM, who is looking at what a player would see
    free: Options
    joining: Form | None
    waits_for_hand: bool
    narration: Sequence[Line]
    campaign: str


def phone_page(visit: Visit) -> PhonePage:
    host = visit.host
    viewer = visit.viewer
    free = visit.names
    if viewer.is_gm:
        is_present = visit.who in gauges_of(host.game, host.table)
        viewer = Viewer("player", own=(visit.who,) if is_present else ())
    else:
        free = {who: free[who] for who in visit.access.free()}
    phone = pages.phone(host.game, host.table, viewer, host.evenings.of_roll, visit.language)
    joining = None if visit.viewer.is_gm and phone.characters else cards.joining(host.game, host.table)
    if joining and not visit.viewer.is_gm:
        joining = replace(joining, order=Order("/api/characters", {}))
    waits_for_hand = host.camera_status().waits_for_hand
    lines = narration.of_a_phone(host.game, host.table, viewer, phone, listening.latest_results(host))
    lines += narration.hand_over_a_die(phone.tray, waits_for_hand)
    return PhonePage(phone, not visit.viewer.is_gm, free, joining, waits_for_hand, lines, host.campaign_name)


@dataclass(frozen=True)
class SheetPage:
    top: Top | None
    sheet: cards.SheetView | None
    diary: Section | None
    is_editing: bool


def sheet_page(visit: Visit) -> SheetPage:
    sheet = cards.sheet_view(visit.host.game, visit.host.table, visit.who, visit.viewer)
    diary = None
    if sheet and sheet.hero.gauge.played:
        diary = cards.diary_section(visit.host.game, visit.who, visit.host.keeping.diary(visit.who))
    return SheetPage(gms_top(visit), sheet, diary, is_editing=visit.show == "edit")


def dice_page(visit: Visit) -> listening.DicePage:
    return listening.dice_page(visit.host, visit.viewer, is_aiming=visit.show == "aim")
