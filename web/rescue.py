"""What is served while the campaign last played will not open: the GM's way back, and a wait for everyone else."""

from collections.abc import Callable
from typing import Protocol

from fastapi import FastAPI, HTTPException, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException as AnyHttpError

from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.text.message import Words, worded
from adrenatray.core.text.problems import reason_of
from adrenatray.web.access import COOKIE, Keys, is_key
from adrenatray.web.basics import bare_site, is_at_this_computer, with_cookie
from adrenatray.web.language import is_a_person, language_of
from adrenatray.web.live import SIGNED_OUT
from adrenatray.web.statuses import RescueStatus
from adrenatray.web.templating import plain_page

_ASKS_EVERY_S = 2  # a waiting page, for its own address, so that a link that was just scanned works in the end
_WAIT = worded("The campaign will not open, and the GM is seeing to it")


class Rescue(Protocol):
    def status(self) -> RescueStatus: ...
    def restore(self, backup: str | None, or_earlier: bool) -> None: ...
    def open(self, wanted: str) -> None: ...
    def try_again(self) -> None: ...
    def start_anew(self) -> None: ...


def make_rescue_site(rescue: Rescue, keys: Keys | None, stop: Callable[[], None]) -> FastAPI:
    """With `keys` it is on the network, where only the GM may choose."""
    site = bare_site()

    def is_gm(request: Request) -> bool:
        return keys is None or is_key(request.cookies.get(COOKIE, ""), keys.gm)

    def require(allowed: bool) -> None:
        if not allowed:
            raise HTTPException(403)

    def as_the_gm() -> Response:
        home = RedirectResponse("/", 303)
        return with_cookie(home, COOKIE, keys.gm) if keys else home

    @site.get("/join/{link}")
    async def join(link: str) -> Response:
        require(keys is None or is_key(link, keys.gm))
        return as_the_gm()

    @site.post("/join")
    async def join_on_this_computer(request: Request) -> Response:
        require(is_at_this_computer(request))
        return as_the_gm()

    @site.get("/")
    async def page(request: Request) -> Response:
        require(is_gm(request))
        return _choices(request, rescue)

    @site.post("/rescue")
    async def choose(
        request: Request,
        backup: str | None = None,
        or_earlier: bool = False,
        other: str = "",
        again: bool = False,
        anew: bool = False,
    ) -> Response:
        require(is_gm(request))
        try:
            if other:
                rescue.open(other)
            elif again:
                rescue.try_again()
            elif anew:
                rescue.start_anew()
            else:
                rescue.restore(backup, or_earlier)
        except AskFirst as error:
            return _choices(request, rescue, reason_of(error), offer={"backup": backup, error.argument: True})
        except (BadInput, OSError) as error:
            return _choices(request, rescue, reason_of(error))
        opening = plain_page(
            "message.html", language_of(request), refresh="1; url=/", message=worded("Opening the table…")
        )
        opening.headers["connection"] = "close"  # the table takes over this port in a moment
        return opening

    @site.post("/stop")
    async def stop_the_program(request: Request) -> Response:
        require(is_gm(request))
        stop()
        stopped = worded("Adrenatray has stopped. You can close this page")
        return plain_page("message.html", language_of(request), message=stopped)

    @site.websocket("/api/live")
    async def reload_open_pages(socket: WebSocket) -> None:
        await socket.accept()
        await socket.close(SIGNED_OUT)

    async def wait(request: Request, error: Exception) -> Response:
        status = 403 if isinstance(error, HTTPException) else 503
        if not is_a_person(request):
            return JSONResponse({"error": language_of(request).say(_WAIT)}, status)
        again = str(_ASKS_EVERY_S) if request.method == "GET" else f"{_ASKS_EVERY_S}; url=/"
        may_choose = is_gm(request)
        may_sign_in = is_at_this_computer(request) and not may_choose
        return plain_page(
            "waiting.html",
            language_of(request),
            status,
            again,
            message=_WAIT,
            may_choose=may_choose,
            may_sign_in=may_sign_in,
        )

    site.add_exception_handler(AnyHttpError, wait)
    site.add_exception_handler(RequestValidationError, wait)
    return site


def _choices(request: Request, rescue: Rescue, problem: Words = "", offer: dict[str, object] | None = None) -> Response:
    return plain_page(
        "rescue.html", language_of(request), 400 if problem else 200, view=rescue.status(), problem=problem, offer=offer
    )
