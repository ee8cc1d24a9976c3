"""Each page: who may see it, and the view that its template lays out."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.parts import Form, Options, Picker
from adrenatray.core.contract.screens import Section
from adrenatray.core.contract.viewer import Role, Viewer
from adrenatray.core.dice import FACES
from adrenatray.core.history.past import BETWEEN_EVENINGS_S, Evening
from adrenatray.core.text import languages
from adrenatray.core.text.message import NOTHING, Message, Words, either, term, worded
from adrenatray.core.views import cards, feed, log, narration, pages, rulings
from adrenatray.core.views.narration import Line
from adrenatray.core.views.notes import NotesView, notes_view
from adrenatray.core.views.public_log import PublicItem, public_log
from adrenatray.core.views.recap import Previously, Recap
from adrenatray.core.views.sharing import gauges_of
from adrenatray.web import listening
from adrenatray.web.access import Access
from adrenatray.web.host import Host
from adrenatray.web.online_status import DiscordStatus, EventPostStatus
from adrenatray.web.statuses import (
    CameraStatus,
    Checklist,
    DemoStatus,
    DevicesStatus,
    Findings,
    InstallStatus,
    SetupStatus,
    ShelfStatus,
)

_LOG_ITEMS = 12
_ENTRIES_AN_ITEM = 5  # a roll's claim, throw and so on are entries of their own
_HISTORY_ITEMS = 600
_PUBLIC_ITEMS = 200
_OVERLAY_SHOWN_S = 12  # as long as its animation in overlay.css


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


def _top(visit: Visit) -> Top:
    last = visit.host.last_step()
    redo = visit.host.redo_name()
    has_missions = visit.host.game.mission_file is not None
    return Top(
        visit.page, visit.host.campaign_name, last.id if last else 0, last.name if last else NOTHING, redo, has_missions
    )


def _gms_top(visit: Visit) -> Top | None:
    """For a page that players read too."""
    return _top(visit) if visit.viewer.is_gm else None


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


def _gm(visit: Visit) -> GmPage:
    host = visit.host
    entries = host.evenings.recent(_LOG_ITEMS * _ENTRIES_AN_ITEM)
    desk = pages.desk(host.game, host.table, visit.viewer)
    lines = narration.of_the_desk(host.game, host.table, desk, listening.latest_results(host))
    return GmPage(
        top=_top(visit),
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
class HelpPage:
    top: Top
    checklist: Checklist
    findings: Sequence[Findings]


def _help(visit: Visit) -> HelpPage:
    return HelpPage(_top(visit), visit.host.checklist(bool(visit.access.lan_address)), visit.host.findings())


@dataclass(frozen=True)
class HistoryPage:
    top: Top | None
    log: log.Log | None
    public: Sequence[PublicItem]  # for a player, in its place


def _history(visit: Visit) -> HistoryPage:
    host = visit.host
    evening = host.evenings.latest()
    entries = host.evenings.entries(evening) if evening else []
    if not visit.viewer.is_gm:
        return HistoryPage(None, None, public_log(host.game, entries, _PUBLIC_ITEMS))
    return HistoryPage(_top(visit), log.log_view(host.game, host.table, entries, _HISTORY_ITEMS), ())


@dataclass(frozen=True)
class TablePage:
    campaign: str
    display: pages.Display
    shows_the_tray: bool
    previously: Previously | None
    narration: Sequence[Line]


def _table(visit: Visit) -> TablePage:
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


def _overlay(visit: Visit) -> OverlayPage:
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


def _phone(visit: Visit) -> PhonePage:
    host = visit.host
    viewer = visit.viewer
    free = visit.names
    if viewer.is_gm:
        is_present = visit.who in gauges_of(host.game, host.table)
        viewer = Viewer("player", own=(visit.who,) if is_present else ())
    else:
        free = {who: free[who] for who in visit.access.free()}
    phone = pages.phone(host.game, host.table, viewer, host.evenings.of_roll)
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


def _sheet(visit: Visit) -> SheetPage:
    sheet = cards.sheet_view(visit.host.game, visit.host.table, visit.who, visit.viewer)
    diary = None
    if sheet and sheet.hero.gauge.played:
        diary = cards.diary_section(visit.host.game, visit.who, visit.host.keeping.diary(visit.who))
    return SheetPage(_gms_top(visit), sheet, diary, is_editing=visit.show == "edit")


def _dice(visit: Visit) -> listening.DicePage:
    return listening.dice_page(visit.host, visit.viewer, is_aiming=visit.show == "aim")


@dataclass(frozen=True)
class CameraPage:
    top: Top
    camera: CameraStatus
    setup: SetupStatus


def _camera(visit: Visit) -> CameraPage:
    return CameraPage(_top(visit), visit.host.camera_status(), visit.host.setup_status())


@dataclass(frozen=True)
class DevicesPage:
    top: Top
    devices: DevicesStatus
    characters: Options
    kinds: Options
    install: InstallStatus


def _devices(visit: Visit) -> DevicesPage:
    kinds = {key: term(kind.name) for key, kind in visit.host.game.kinds.items()}
    return DevicesPage(_top(visit), visit.host.devices_status(), visit.names, kinds, visit.host.install_status())


@dataclass(frozen=True)
class PhonesPage:
    top: Top
    links: Mapping[Role, str]  # none while phones are off
    events: str  # the address of the feed of rolls
    address: str | None  # the table's own, on the network
    seats: Options  # the characters of each
    keeper: Message
    codes: Sequence[str]  # of screens that ask to be the display
    is_demo: bool


def _phones(visit: Visit) -> PhonesPage:
    access = visit.access
    gauges = visit.host.game.gauges(visit.host.table.state)
    links: dict[Role, str] = {}
    events = ""
    if access.lan_address:
        links["player"] = f"{access.lan_address}/join/{access.keys.player}"
        links["display"] = f"{access.lan_address}/join/{access.keys.display}"
        links["feed"] = f"{access.lan_address}/join/{access.keys.feed}"
        events = f"{access.lan_address}/api/events?key={access.keys.feed}"
    seats = {seat: ", ".join(gauges[who].name for who in access.characters(seat)) for seat in access.keys.seats}
    keeper = term(visit.host.game.keeper)
    codes = access.waiting.codes()
    return PhonesPage(_top(visit), links, events, access.lan_address, seats, keeper, codes, access.is_demo)


@dataclass(frozen=True)
class OnlinePage:
    top: Top
    discord: DiscordStatus | None
    event_posts: EventPostStatus | None
    own_link: str  # the one that asks for dice; empty while it is off
    network_link: str  # and also while phones are off
    game: Message
    missing_dice: Message  # that this game cannot be asked for
    is_demo: bool


def _online(visit: Visit) -> OnlinePage:
    access = visit.access
    game = visit.host.game
    shapes = {kind.shape for kind in game.kinds.values()}
    missing = sorted(FACES.keys() - shapes, key=lambda shape: int(shape[1:]))
    return OnlinePage(
        top=_top(visit),
        discord=visit.host.online.discord.status(),
        event_posts=visit.host.online.event_posts.status(),
        own_link=access.asking_link(access.own_address),
        network_link=access.asking_link(access.lan_address),
        game=term(game.title),
        missing_dice=either(map(term, missing)),
        is_demo=access.is_demo,
    )


@dataclass(frozen=True)
class RulesPage:
    top: Top
    rules: rulings.RulingsView


def _rules(visit: Visit) -> RulesPage:
    return RulesPage(_top(visit), rulings.rulings_view(visit.host.game, visit.host.table.state))


@dataclass(frozen=True)
class LanguagePage:
    top: Top
    of_the_table: Picker
    names: Mapping[str, Sequence[str]]  # that can be renamed, by sort
    own_names: Mapping[str, str]


def _language(visit: Visit) -> LanguagePage:
    host = visit.host
    label = worded("The table")
    picker = Picker(
        label,
        languages.names(),
        host.language.locale,
        Order("table.set_language", {}),
        sent_as="language",
        caption=label,
    )
    names = {sort: list(each) for sort, each in host.game.names(host.table.state).items()}
    names["dice"] = [kind.name for kind in host.game.kinds.values()]
    return LanguagePage(_top(visit), picker, names, dict(host.language.own_names))


@dataclass(frozen=True)
class MissionsPage:
    top: Top
    sections: Sequence[Section]


def _missions(visit: Visit) -> MissionsPage:
    return MissionsPage(_top(visit), visit.host.game.screens.missions(visit.host.table.state, visit.show))


@dataclass(frozen=True)
class NotesPage:
    top: Top | None
    notes: NotesView


def _notes(visit: Visit) -> NotesPage:
    notes = notes_view(visit.host.game, visit.host.table, visit.viewer, visit.show)
    return NotesPage(_gms_top(visit), notes)


@dataclass(frozen=True)
class CampaignsPage:
    top: Top
    game: str
    shelf: ShelfStatus


def _campaigns(visit: Visit) -> CampaignsPage:
    return CampaignsPage(_top(visit), visit.host.game.title, visit.host.shelf_status())


@dataclass(frozen=True)
class RecapPage:
    top: Top | None
    campaign: str
    evenings: Sequence[Evening]
    evening: Evening | None
    recap: Recap | None
    can_be_posted: bool  # to Discord
    is_posted: bool


def _recap(visit: Visit) -> RecapPage:
    evenings = visit.host.evenings.all()
    asked_for = [evening for evening in evenings if str(evening.id) == visit.show]
    played = [evening for evening in evenings if evening.has_play]
    evening = next(iter(asked_for or played or evenings), None)
    discord = visit.host.online.discord
    can_be_posted = visit.viewer.is_gm and discord.status() is not None
    return RecapPage(
        _gms_top(visit),
        visit.host.campaign_name,
        evenings,
        evening,
        visit.host.evenings.recap(evening) if evening else None,
        can_be_posted,
        is_posted=evening is not None and discord.has_recap(evening.id),
    )


@dataclass(frozen=True)
class Page:
    title: Message
    view: Callable[[Visit], object]
    roles: tuple[Role, ...] = ("gm",)
    is_for_the_room: bool = False  # and so in the table's language, whichever browser shows it
    is_personal: bool = True  # or else all players are shown the same

    def kind_of(self, viewer: Viewer) -> Viewer:
        """As much of the viewer as the page depends on. It is drawn once for all who are alike in that."""
        if self.is_for_the_room:
            return Viewer("display")
        return Viewer(viewer.role, own=viewer.own if self.is_personal else ())


PAGES = {
    "gm": Page(NOTHING, _gm),
    "table": Page(worded("Table display"), _table, ("gm", "display", "player"), is_for_the_room=True),
    "overlay": Page(worded("Overlay"), _overlay, ("gm", "display", "player", "feed"), is_for_the_room=True),
    "phone": Page(worded("Phone"), _phone, ("gm", "player")),
    "sheet": Page(worded("Sheet"), _sheet, ("gm", "player")),
    "missions": Page(worded("Missions"), _missions),
    "notes": Page(worded("Notes"), _notes, ("gm", "player")),
    "dice": Page(worded("Just the dice"), _dice),
    "camera": Page(worded("Camera"), _camera),
    "devices": Page(worded("Dials"), _devices),
    "phones": Page(worded("Phones"), _phones),
    "online": Page(worded("Online"), _online),
    "rules": Page(worded("Rulings"), _rules),
    "language": Page(worded("Language"), _language),
    "campaigns": Page(worded("Campaigns"), _campaigns),
    "history": Page(worded("Log"), _history, ("gm", "player"), is_personal=False),
    "recap": Page(worded("Recap"), _recap, ("gm", "player"), is_personal=False),
    "help": Page(worded("Help"), _help),
}
