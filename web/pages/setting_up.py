"""The GM's pages for devices, links, rulings and campaigns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adrenatray.core import VERSION
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.parts import Options, Picker
from adrenatray.core.contract.viewer import Role
from adrenatray.core.dice import FACES
from adrenatray.core.text import languages
from adrenatray.core.text.message import Message, either, term, worded
from adrenatray.core.views import rulings
from adrenatray.web.online_status import DiscordStatus, EventPostStatus
from adrenatray.web.pages.visit import Top, Visit, top_of
from adrenatray.web.statuses import (
    CameraStatus,
    Checklist,
    DevicesStatus,
    Findings,
    InstallStatus,
    SetupStatus,
    ShelfStatus,
)


@dataclass(frozen=True)
class CameraPage:
    top: Top
    camera: CameraStatus
    setup: SetupStatus


def camera_page(visit: Visit) -> CameraPage:
    return CameraPage(top_of(visit), visit.host.camera_status(), visit.host.setup_status())


@dataclass(frozen=True)
class DevicesPage:
    top: Top
    devices: DevicesStatus
    characters: Options
    kinds: Options
    install: InstallStatus


def devices_page(visit: Visit) -> DevicesPage:
    kinds = {key: term(kind.name) for key, kind in visit.host.game.kinds.items()}
    return DevicesPage(top_of(visit), visit.host.devices_status(), visit.names, kinds, visit.host.install_status())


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


def phones_page(visit: Visit) -> PhonesPage:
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
    return PhonesPage(top_of(visit), links, events, access.lan_address, seats, keeper, codes, access.is_demo)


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


def online_page(visit: Visit) -> OnlinePage:
    access = visit.access
    game = visit.host.game
    shapes = {kind.shape for kind in game.kinds.values()}
    missing = sorted(FACES.keys() - shapes, key=lambda shape: int(shape[1:]))
    return OnlinePage(
        top=top_of(visit),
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


def rules_page(visit: Visit) -> RulesPage:
    return RulesPage(top_of(visit), rulings.rulings_view(visit.host.game, visit.host.table.state))


@dataclass(frozen=True)
class LanguagePage:
    top: Top
    of_the_table: Picker
    names: Mapping[str, Sequence[str]]  # that can be renamed, by sort
    own_names: Mapping[str, str]


def language_page(visit: Visit) -> LanguagePage:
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
    return LanguagePage(top_of(visit), picker, names, dict(host.language.own_names))


@dataclass(frozen=True)
class CampaignsPage:
    top: Top
    game: str
    shelf: ShelfStatus


def campaigns_page(visit: Visit) -> CampaignsPage:
    return CampaignsPage(top_of(visit), visit.host.game.title, visit.host.shelf_status())


@dataclass(frozen=True)
class HelpPage:
    top: Top
    checklist: Checklist
    findings: Sequence[Findings]
    version: str = VERSION


def help_page(visit: Visit) -> HelpPage:
    return HelpPage(top_of(visit), visit.host.checklist(bool(visit.access.lan_address)), visit.host.findings())
