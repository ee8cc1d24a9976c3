"""All that a phone can reach while it is the camera: one page, and a place to send frames."""

from typing import Annotated, Protocol

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.web.access import is_key
from adrenatray.web.basics import bare_site, plain_page

_RENEWED = "This link is no longer valid. Scan the code on the Camera page again"
_LATEST_STAMP_MS = 10**13


class Lens(Protocol):
    key: str

    def receive(self, phone: str, stamp: float, jpeg: bytes) -> bool: ...


def make_lens_site(lens: Lens) -> FastAPI:
    site = bare_site()

    @site.get("/camera/{key}")
    async def page(key: str) -> Response:
        if not is_key(key, lens.key):
            return plain_page("lens.html", 403, refusal=_RENEWED)
        return plain_page("lens.html", refusal="")

    @site.post("/camera/{key}")
    async def frame(
        request: Request,
        key: str,
        phone: Annotated[str, Query(min_length=1, max_length=32)],
        taken: Annotated[float, Query(ge=0, le=_LATEST_STAMP_MS)],
    ) -> Response:
        if not is_key(key, lens.key):
            return JSONResponse({"error": _RENEWED}, 403)
        try:
            return JSONResponse({"busy": lens.receive(phone, taken / 1000, await request.body())})
        except BadInput as error:
            return JSONResponse({"error": str(error)}, 409 if isinstance(error, NotAllowed) else 400)
        except ClientDisconnect:
            return Response(status_code=400)

    async def not_here(request: Request, error: Exception) -> Response:
        return plain_page("lens.html", 404, refusal="To make this phone the camera, scan the code on the Camera page")

    site.add_exception_handler(HTTPException, not_here)
    return site
