"""Signing in, taking a seat, and the GM's say over who may."""

import uuid
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import BaseModel

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import NotAllowed
from adrenatray.core.text.message import term, worded
from adrenatray.web.basics import is_at_this_computer, with_cookie
from adrenatray.web.routes.context import GM, HOMES, OK, PLAYER, Here, Switch, require
from adrenatray.web.templating import plain_page
from adrenatray.web.waiting_screens import ASKS_EVERY_S

router = APIRouter()
_MOST_OWN_MADE = 4  # characters that one phone may have and still make another


class Sitting(BaseModel):
    who: str
    take: bool = True


class Revocation(BaseModel):
    what: str


class Confirmation(BaseModel):
    code: str


@router.get("/join/{link}")
async def join(here: Here, request: Request, link: str) -> Response:
    access = here.access
    token = access.join(link, request.cookies.get(access.cookie, ""))
    if token is None:
        raise HTTPException(403, worded("That link is no longer valid: ask for a new one"))
    role = access.onlooker(link) or access.viewer(token).role
    return with_cookie(RedirectResponse(HOMES[role or "gm"], 303), access.cookie, token)


@router.post("/join")
async def join_on_this_computer(here: Here, request: Request) -> Response:
    """Whoever sits at it could start Adrenatray again, which signs them in too. `Guard` keeps out other sites."""
    require(is_at_this_computer(request))
    return _as_the_gm(here, RedirectResponse("/", 303))


@router.get("/tv")
async def join_with_a_code(here: Here, request: Request, ticket: str = "") -> Response:
    access = here.access
    display = RedirectResponse(HOMES["display"], 303)
    if here.viewer_of(request).role in ("gm", "display", "player"):
        return display
    require(access.lan_address is not None)
    screen = access.waiting.ask(ticket)
    if screen.is_let_in:
        return with_cookie(display, access.cookie, access.keys.display)
    again = f"{ASKS_EVERY_S}; url=/tv?ticket={screen.ticket}"
    return plain_page(
        "tv.html", here.host.language, refresh=again, code=screen.code, demo_strip=here.demo_strip(request)
    )


@router.post("/api/tv", dependencies=[GM])
async def confirm_a_code(here: Here, confirmation: Confirmation) -> dict[str, bool]:
    here.access.waiting.let_in(confirmation.code)
    return OK


@router.post("/api/seat")
async def seat(here: Here, sitting: Sitting, viewer: Viewer = PLAYER) -> dict[str, bool]:
    here.access.sit(viewer.seat, sitting.who, sitting.take)
    return OK


@router.post("/api/characters")
async def make_character(here: Here, args: dict[str, Any], viewer: Viewer = PLAYER) -> dict[str, bool]:
    host = here.host
    form = host.game.screens.joining(host.table.state)
    if form is None or len(viewer.own) >= _MOST_OWN_MADE:
        raise NotAllowed(worded("Ask the {keeper} to add that character", keeper=term(host.game.keeper)))
    before = here.access.free()
    await host.command(uuid.uuid4().hex, form.order.name, args)
    for who in here.access.free():
        if who not in before:
            here.access.sit(viewer.seat, who, take=True)
    return OK


@router.post("/api/revoke", dependencies=[GM])
async def revoke(here: Here, revocation: Revocation) -> Response:
    here.access.revoke(revocation.what)
    return _as_the_gm(here, JSONResponse(OK))


@router.post("/api/phones", dependencies=[GM])
async def switch_phones(here: Here, switch: Switch) -> Response:
    await here.server.switch_phones(switch.on)
    return _as_the_gm(here, JSONResponse(OK))


def _as_the_gm(here: Here, response: Response) -> Response:
    return with_cookie(response, here.access.cookie, here.access.keys.gm)
