"""Who is looking. On loopback alone everyone is the GM; on a network, a link gives a role."""

import secrets
from enum import Enum, auto
from functools import partial
from typing import Literal, get_args

from pydantic import BaseModel, Field, ValidationError

from adrenatray.core.contract.viewer import Role, Viewer
from adrenatray.core.errors import NotAllowed
from adrenatray.core.text.message import worded
from adrenatray.core.views.sharing import gauges_of
from adrenatray.web.host import Host
from adrenatray.web.waiting_screens import WaitingScreens

COOKIE = "adrenatray"
_DEMO_COOKIE = "adrenatray-demo"  # browsers share cookies between ports, so the same name would sign the GM out
KEYS_FILE = "access.json"
_MOST_SEATS = 100
_token = partial(secrets.token_urlsafe, 16)


class ProgramLink(Enum):
    """What a program sends as `?key=`. Unlike a cookie, it works from other sites too."""

    LISTENING = auto()
    ASKING = auto()  # for dice, which takes listening for the answer


class Seat(BaseModel):
    """One phone."""

    token: str = Field(default_factory=_token)
    characters: dict[str, list[str]] = {}  # by campaign


class Keys(BaseModel):
    format: Literal[1] = 1
    gm: str = Field(default_factory=_token)
    display: str = Field(default_factory=_token)
    player: str = Field(default_factory=_token)
    feed: str = Field(default_factory=_token)
    asking: str = ""  # empty until the GM lets programs ask for dice
    seats: dict[str, Seat] = {}


def read_keys(text: str) -> Keys | None:
    """None if the file is damaged."""
    try:
        return Keys.model_validate_json(text)
    except ValidationError:
        return None


class Access:
    def __init__(self, host: Host, lan_address: str | None, is_demo: bool = False, port: int = 80) -> None:
        self._host = host
        self.own_address = f"http://127.0.0.1:{port}"  # not localhost, which Windows first tries by IPv6
        self.is_demo = is_demo
        self.cookie = _DEMO_COOKIE if is_demo else COOKIE
        self.waiting = WaitingScreens()
        keys = read_keys(host.remember(KEYS_FILE) or "{}")
        if keys is None:
            host.alert(
                KEYS_FILE,
                worded("The file of sign-in links was damaged. Phones and the display must scan theirs again."),
            )
        self.keys = keys or Keys()
        self.set_address(lan_address)

    def set_address(self, lan_address: str | None) -> None:
        """None while phones are off."""
        self.lan_address = lan_address
        self._save()

    def token_of(self, cookie: str, is_this_computer: bool) -> str:
        """A phone's connection can outlast the switch that shut phones out."""
        return self.keys.gm if is_this_computer and not self.lan_address else cookie

    def viewer(self, token: str) -> Viewer:
        if is_key(token, self.keys.gm):
            return Viewer("gm")
        if not self.lan_address:
            return Viewer(None)
        if role := self.onlooker(token):
            return Viewer(role)
        seat = next((key for key, seat in self.keys.seats.items() if is_key(token, seat.token)), None)
        return Viewer("player", seat, tuple(self.characters(seat))) if seat else Viewer(None)

    def characters(self, seat: str) -> list[str]:
        cast = gauges_of(self._host.game, self._host.table)
        return [who for who in self.keys.seats[seat].characters.get(self._host.campaign_key, []) if who in cast]

    def free(self) -> list[str]:
        taken = {who for seat in self.keys.seats for who in self.characters(seat)}
        cast = gauges_of(self._host.game, self._host.table)
        return [who for who, gauge in cast.items() if gauge.played and who not in taken]

    def join(self, link: str, held: str) -> str | None:
        """The cookie that a link gives. A phone that scans again keeps its seat, and looking never signs anyone out."""
        if self.onlooker(link) and held and self.viewer(held).role not in (None, "feed"):
            return held
        if is_key(link, self.keys.gm) or self.onlooker(link):
            return link
        if not (self.lan_address and is_key(link, self.keys.player)):
            return None
        if self.viewer(held).role == "player":
            return held
        if len(self.keys.seats) >= _MOST_SEATS:
            raise NotAllowed(worded("Too many phones have joined: the GM can renew the players' link"))
        seat = self.keys.seats[secrets.token_hex(8)] = Seat()
        self._save()
        return seat.token

    def onlooker(self, link: str) -> Role | None:
        """The role of a link that can only look."""
        if is_key(link, self.keys.display):
            return "display"
        return "feed" if is_key(link, self.keys.feed) else None

    def link(self, key: str, is_this_computer: bool) -> ProgramLink | None:
        if not (is_this_computer or self.lan_address):
            return None
        if self.keys.asking and is_key(key, self.keys.asking):
            return ProgramLink.ASKING
        return ProgramLink.LISTENING if self.onlooker(key) else None

    def asking_link(self, address: str | None) -> str:
        return f"{address}/api/requests?key={self.keys.asking}" if address and self.keys.asking else ""

    def switch_asking(self, on: bool) -> None:
        self.keys.asking = (self.keys.asking or _token()) if on else ""
        self._save()

    def sit(self, seat: str, who: str, take: bool) -> None:
        if take and who not in self.free():
            raise NotAllowed(worded("Someone else has that character: the GM can free it"))
        # A character who is away stays this phone's, since Redo or a restore can bring them back.
        own = self.keys.seats[seat].characters.setdefault(self._host.campaign_key, [])
        if take:
            own.append(who)
        elif who in own:
            own.remove(who)
        self._save()

    def revoke(self, what: str) -> None:
        """A role's link, which signs out all who used it, or one seat."""
        if what in get_args(Role) or (what == "asking" and self.keys.asking):
            setattr(self.keys, what, _token())
        self.keys.seats = {key: seat for key, seat in self.keys.seats.items() if what not in (key, "player")}
        self._save()

    def _save(self) -> None:
        if self.lan_address or self.keys.asking or self._host.remember(KEYS_FILE):
            self._host.remember(KEYS_FILE, self.keys.model_dump_json())


def is_key(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
