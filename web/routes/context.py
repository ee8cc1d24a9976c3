"""What every route is given: the table, and who is calling."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Depends, HTTPException
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from adrenatray.core.contract.viewer import Role, Viewer
from adrenatray.core.text.language import ENGLISH, Language
from adrenatray.core.text.message import worded
from adrenatray.web import language
from adrenatray.web.access import Access, ProgramLink
from adrenatray.web.basics import is_this_computer
from adrenatray.web.events import Events
from adrenatray.web.host import Host, TableServer
from adrenatray.web.live import Live
from adrenatray.web.opened_rolls import OpenedRolls
from adrenatray.web.statuses import DemoStrip
from adrenatray.web.views import Views

HOMES: dict[Role | None, str] = {"gm": "/", "display": "/table", "player": "/phone", "feed": "/overlay"}
OK = {"ok": True}


class Switch(BaseModel):
    on: bool


@dataclass(frozen=True)
class Context:
    host: Host
    access: Access
    server: TableServer
    views: Views
    live: Live
    events: Events
    opened: OpenedRolls
    real_port: int | None

    def token_of(self, connection: HTTPConnection) -> str:
        key = connection.query_params.get("key", "")  # for programs, which keep no cookies
        held = key if self.access.onlooker(key) else connection.cookies.get(self.access.cookie, "")
        return self.access.token_of(held, is_this_computer(connection))

    def link_of(self, connection: HTTPConnection) -> ProgramLink | None:
        key = connection.query_params.get("key")
        return self.access.link(key, is_this_computer(connection)) if key else None

    def viewer_of(self, connection: HTTPConnection) -> Viewer:
        return self.access.viewer(self.token_of(connection))

    def language_of(self, connection: HTTPConnection) -> Language:
        if language.is_a_program(connection):
            return ENGLISH
        table = self.host.language
        return replace(language.language_of(connection, otherwise=table), own_names=table.own_names)

    def demo_strip(self, connection: HTTPConnection) -> DemoStrip | None:
        if not self.access.is_demo:
            return None
        return DemoStrip(str(connection.base_url.replace(port=self.real_port)) if self.real_port else "")


async def context_of(connection: HTTPConnection) -> Context:
    """Like every dependency here it is async, or FastAPI would run it on another thread than the table's."""
    context: Context = connection.app.state.context
    return context


Here = Annotated[Context, Depends(context_of)]


def require(allowed: bool) -> None:
    if not allowed:
        raise HTTPException(403, worded("That is not open to this device. Ask the GM for a link"))


def only(*roles: Role) -> Any:
    async def viewer_with_a_role(connection: HTTPConnection, here: Here) -> Viewer:
        viewer = here.viewer_of(connection)
        require(viewer.role in roles)
        return viewer

    return Depends(viewer_with_a_role)


def by_link_or(links: tuple[ProgramLink, ...], roles: tuple[Role, ...]) -> Any:
    """A caller with a link has its rights and no others, since it may be another site's page on the GM's computer."""

    async def check(connection: HTTPConnection, here: Here) -> None:
        link = here.link_of(connection)
        require(link in links if link else here.viewer_of(connection).role in roles)

    return Depends(check)


GM = only("gm")
PLAYER = only("player")
GM_OR_PLAYER = only("gm", "player")
ANYONE_SEATED = only("gm", "display", "player")
ANYONE_INVITED = only("gm", "display", "player", "feed")
