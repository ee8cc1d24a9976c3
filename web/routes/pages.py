"""Each live page, and the WebSocket that keeps it so."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter, HTTPException, Request, Response, WebSocket
from fastapi.responses import HTMLResponse, RedirectResponse

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.text.message import worded
from adrenatray.web.language import wished_locale
from adrenatray.web.pages import PAGES
from adrenatray.web.pages.visit import Address
from adrenatray.web.routes.context import ANYONE_INVITED, HOMES, Here, require

router = APIRouter()


@router.websocket("/api/live")
async def keep_live(
    here: Here, socket: WebSocket, page: str = "gm", who: str = "", show: str = "", lang: str = ""
) -> None:
    token = here.token_of(socket)
    try:
        await here.live.stream(socket, lambda: here.access.viewer(token), Address(page, who, show), lang)
    except Exception:
        await here.server.rescue_if_damaged()
        raise


def _route_of(page: str) -> Callable[..., Awaitable[Response]]:
    async def draw(
        here: Here, request: Request, who: str = "", show: str = "", viewer: Viewer = ANYONE_INVITED
    ) -> Response:
        address = Address(page, who, show)
        if page == "gm" and not viewer.is_gm:
            return RedirectResponse(HOMES[viewer.role], 303)
        may_see = here.views.may_see(viewer, address)
        if page == "sheet" and viewer.role == "player" and not may_see:
            raise HTTPException(
                403, worded("That character is not one of yours in {campaign}", campaign=here.host.campaign_name)
            )
        require(may_see)
        if page == "gm" and (wished := wished_locale(request)):
            here.host.suggest_language(wished)
        language = here.views.language(address, here.language_of(request).locale)
        return HTMLResponse(here.views.shell(viewer, address, here.demo_strip(request), language))

    return draw


for _page in PAGES:
    router.add_api_route("/" if _page == "gm" else f"/{_page}", _route_of(_page))
