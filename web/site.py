"""The routes (docs/api.md). All but `health`, `join`, the manual and the static files ask who is calling."""

import asyncio
import ipaddress
import tempfile
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import tomli_w
from fastapi import Depends, FastAPI, Header, HTTPException, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, StreamingResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException as AnyHttpError
from starlette.requests import HTTPConnection

from adrenatray.core.contract.viewer import Role, Viewer
from adrenatray.core.errors import AskFirst, BadInput, CannotSave, NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.text.problems import say_problem
from adrenatray.core.views.pages import may_watch_the_tray
from adrenatray.web import exports
from adrenatray.web.access import COOKIE, Access
from adrenatray.web.basics import bare_site, signed_in
from adrenatray.web.events import Events
from adrenatray.web.host import Host, TableServer
from adrenatray.web.live import Live
from adrenatray.web.manual import add_manual
from adrenatray.web.pages import PAGES, Address
from adrenatray.web.views import Views

_HOME = {"gm": "/", "display": "/table", "player": "/phone", "feed": "/overlay"}
_STATUSES = {NotAllowed: 409, BadInput: 400, Exception: 507}  # the first that fits
_MOST_OWN_MADE = 4  # characters that one phone may have and still make another


class Command(BaseModel):
    id: Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[!-~]+$")]
    name: Annotated[str, Field(max_length=64)]
    args: dict[str, Any] = {}
    seen: Annotated[str, Field(pattern=r"^[0-9]{1,12}\.[0-9]{1,12}$")] | None = None  # the drawing that was tapped


class Sitting(BaseModel):
    who: str
    take: bool = True


class Revocation(BaseModel):
    what: str


class Switch(BaseModel):
    on: bool


def hang_up(site: FastAPI) -> None:
    """Ends the streams of events, which a stopping server would wait for."""
    site.state.events.close()


def make_site(host: Host, access: Access, server: TableServer) -> FastAPI:
    site = bare_site()
    add_manual(site)
    views = Views(host, access)
    live = Live(host, views)
    site.state.events = events = Events(host)
    _explain_errors(site, views)

    def token_of(connection: HTTPConnection) -> str:
        is_this_computer = connection.client is not None and ipaddress.ip_address(connection.client.host).is_loopback
        key = connection.query_params.get("key", "")  # for programs, which keep no cookies
        return access.token_of(key if access.onlooker(key) else connection.cookies.get(COOKIE, ""), is_this_computer)

    def only(*roles: Role) -> Any:
        async def check(request: Request) -> Viewer:
            _require((viewer := access.viewer(token_of(request))).role in roles)
            return viewer

        return Depends(check)

    gm = only("gm")
    players = only("gm", "player")
    anyone_seated = only("gm", "display", "player")
    anyone_invited = only("gm", "display", "player", "feed")

    @site.get("/api/health")
    async def health() -> dict[str, bool]:
        return {"ok": True}

    @site.get("/join/{link}")
    async def join(link: str, request: Request) -> Response:
        token = access.join(link, request.cookies.get(COOKIE, ""))
        if token is None:
            raise HTTPException(403, "That link is no longer valid: ask for a new one")
        role = access.onlooker(link) or access.viewer(token).role
        return signed_in(RedirectResponse(_HOME[role or "gm"], 303), token)

    @site.websocket("/api/live")
    async def stream(socket: WebSocket, page: str = "gm", who: str = "", show: str = "") -> None:
        token = token_of(socket)
        await live.stream(socket, lambda: access.viewer(token), Address(page, who, show))

    @site.post("/api/commands")
    async def command(command: Command, viewer: Viewer = players) -> dict[str, bool]:
        _require(viewer.role == "gm" or engine.may(host.game, host.table, set(viewer.own), command.name, command.args))
        try:
            await host.command(command.id, command.name, command.args, command.seen)
        except AskFirst as error:
            if viewer.is_gm:
                raise
            raise NotAllowed(f"Other play depends on that: ask the {host.game.keeper}") from error
        return {"ok": True}

    @site.get("/api/state", dependencies=[gm])
    async def state() -> dict[str, Any]:
        return {"campaign": host.campaign_name, "game": host.game.key, "table": exports.table_json(host.table)}

    @site.post("/api/seat")
    async def seat(sitting: Sitting, viewer: Viewer = only("player")) -> dict[str, bool]:  # noqa: B008
        access.sit(viewer.seat, sitting.who, sitting.take)
        return {"ok": True}

    @site.post("/api/revoke", dependencies=[gm])
    async def revoke(revocation: Revocation) -> Response:
        access.revoke(revocation.what)
        return signed_in(JSONResponse({"ok": True}), access.keys.gm)

    @site.post("/api/phones", dependencies=[gm])
    async def switch_phones(switch: Switch) -> Response:
        await server.switch_phones(switch.on)
        return signed_in(JSONResponse({"ok": True}), access.keys.gm)

    @site.post("/api/demo", dependencies=[gm])
    async def start_demo(request: Request) -> dict[str, str]:
        port = await server.start_demo(way_back=str(request.base_url))
        return {"go": str(request.base_url.replace(port=port))}

    @site.post("/api/stop", dependencies=[gm])
    async def stop() -> dict[str, str]:
        server.stop()
        return {"notice": "Adrenatray has stopped. You can close this page"}

    @site.post("/api/micropython", dependencies=[gm])
    async def install_micropython(request: Request) -> dict[str, bool]:
        host.install_micropython(await request.body())
        return {"ok": True}

    @site.get("/api/pictures/{name}")
    async def picture(name: str, viewer: Viewer = players) -> Response:
        own = [roll for roll in host.table.at_hand if roll.who in viewer.own and not roll.secret]
        own_die = any(die.seen == name for roll in own for die in roll.dice)
        _require(viewer.role == "gm" or (own_die and name not in ("whole", "tray") and "." not in name))
        return _jpeg(await host.picture(name))

    @site.get("/api/events", dependencies=[anyone_invited])
    async def follow_rolls(request: Request, last_event_id: Annotated[str, Header()] = "") -> Response:
        token = token_of(request)
        stream = events.stream(events.place(last_event_id.strip()), lambda: access.viewer(token).role is not None)
        return StreamingResponse(stream, media_type="text/event-stream")

    @site.get("/api/events/pictures/{roll}", dependencies=[anyone_invited])
    async def picture_of_a_roll(roll: Annotated[int, Field(ge=0, lt=2**63)]) -> Response:
        found = host.feed.standing(roll)
        return _jpeg(await host.picture(found.pictures[-1]) if found and found.pictures else None)

    @site.get("/api/live-tray", dependencies=[anyone_seated])
    async def live_tray() -> Response:
        return _jpeg(await host.picture("tray") if may_watch_the_tray(host.table) else None)

    @site.get("/api/portraits/{who}", dependencies=[anyone_seated])
    async def portrait(who: str) -> Response:
        return _jpeg(host.portrait(who))

    @site.post("/api/portrait")
    async def set_portrait(
        request: Request, who: str, clear: bool = False, viewer: Viewer = players
    ) -> dict[str, bool]:
        _require(viewer.plays(who))
        await host.set_portrait(who, None if clear else await request.body())
        return {"ok": True}

    @site.post("/api/characters")
    async def make_character(args: dict[str, Any], viewer: Viewer = only("player")) -> dict[str, bool]:  # noqa: B008
        form = host.game.screens.joining(host.table.state)
        if form is None or len(viewer.own) >= _MOST_OWN_MADE:
            raise NotAllowed(f"Ask the {host.game.keeper} to add that character")
        before = access.free()
        await host.command(uuid.uuid4().hex, form.order.name, args)
        for who in access.free():
            if who not in before:
                access.sit(viewer.seat, who, take=True)
        return {"ok": True}

    @site.post("/api/photo")
    async def photo(request: Request, roll: int | None = None, viewer: Viewer = players) -> dict[str, bool]:
        _require(viewer.role == "gm" or engine.may(host.game, host.table, set(viewer.own), "throw", {"roll": roll}))
        await host.read_photo(await request.body(), roll, by_player=viewer.role != "gm")
        return {"ok": True}

    @site.get("/api/characters/{who}")
    async def character(who: str, viewer: Viewer = players) -> Response:
        _require(viewer.plays(who))
        sheet = host.game.sheet(host.table.state, who)
        return Response(tomli_w.dumps(sheet), media_type="application/toml", headers=_download(f"{sheet['name']}.toml"))

    @site.get("/api/missions/{key}", dependencies=[gm])
    async def mission(key: str) -> Response:
        if host.game.mission_file is None:
            raise BadInput(f"{host.game.title} has no prepared Missions")
        written = host.game.mission_file(host.table.state, key)
        text = tomli_w.dumps(written, multiline_strings=True)
        return Response(text, media_type="application/toml", headers=_download(f"{written['name']}.toml"))

    @site.get("/api/rolls.csv", dependencies=[gm])
    async def rolls() -> Response:
        text = await asyncio.to_thread(exports.rolls_csv, await host.past_rolls())
        return Response(
            text.encode("utf-8-sig"), media_type="text/csv", headers=_download(f"{host.campaign_name} rolls.csv")
        )

    @site.get("/api/campaign", dependencies=[gm])
    async def export_campaign() -> Response:
        folder = tempfile.TemporaryDirectory()
        await host.export_campaign(path := Path(folder.name, "export"))
        name = _download(f"{host.campaign_name}.adrenatray")
        return FileResponse(path, media_type="application/zip", headers=name, background=BackgroundTask(folder.cleanup))

    @site.post("/api/campaign", dependencies=[gm])
    async def import_campaign(request: Request) -> dict[str, object]:
        with tempfile.TemporaryDirectory() as folder:
            with Path(folder, "import").open("wb") as file:
                async for piece in request.stream():
                    file.write(piece)
            return {"ok": True, "notice": await host.import_campaign(Path(folder, "import"))}

    def page_route(page: str) -> Callable[..., Any]:
        async def draw(who: str = "", show: str = "", viewer: Viewer = anyone_invited) -> Response:
            if page == "gm" and viewer.role != "gm":
                return RedirectResponse(_HOME[viewer.role or ""], 303)
            _require(views.may_see(viewer, Address(page, who, show)))
            return HTMLResponse(views.shell(viewer, Address(page, who, show)))

        return draw

    for page in PAGES:
        site.get("/" if page == "gm" else f"/{page}")(page_route(page))
    return site


def _require(allowed: bool) -> None:
    if not allowed:
        raise HTTPException(403, "That is not open to this device. Ask the GM for a link")


def _jpeg(picture: bytes | None) -> Response:
    return Response(picture, media_type="image/jpeg") if picture else Response(status_code=204)


def _download(name: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def _explain_errors(site: FastAPI, views: Views) -> None:
    async def explain(request: Request, error: Exception) -> Response:
        if isinstance(error, AnyHttpError):
            status = error.status_code
            message = error.detail
        elif isinstance(error, RequestValidationError):
            status = 400
            message = say_problem(error.errors()[0])
        else:
            status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
            message = str(error)
        message = message.encode(errors="replace").decode()
        if isinstance(error, AskFirst):
            return JSONResponse(
                {"error": message, "offer": {"label": error.offer, "args": {error.argument: True}}}, status
            )
        if request.url.path.startswith("/api/"):
            return JSONResponse({"error": message}, status)
        return HTMLResponse(views.refusal(message), status)

    for kind in (AnyHttpError, RequestValidationError, BadInput, CannotSave, OSError):
        site.add_exception_handler(kind, explain)
