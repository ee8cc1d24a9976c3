"""All that a phone can reach while it is the camera: one page, and a place to send frames."""

from typing import Annotated, Protocol

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.web.access import is_key
from adrenatray.web.basics import bare_site, templates

_RENEWED = "This link is no longer valid. Scan the code on the Camera page again"
_LATEST_STAMP_MS = 10**13


class Lens(Protocol):
    key: str

    def receive(self, phone: str, stamp: float, jpeg: bytes) -> bool: ...


def make_lens_site(lens: Lens) -> FastAPI:
    site = bare_site()
    template = templates().get_template("lens.html")

    @site.get("/camera/{key}")
    async def page(key: str) -> Response:
        if not is_key(key, lens.key):
            return HTMLResponse(template.render(refusal=_RENEWED), 403)
        return HTMLResponse(template.render(refusal=""))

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

    return site
