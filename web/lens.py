"""All that a phone can reach while it is the camera: one page, and a place to send frames."""

from collections.abc import Callable, Sequence
from typing import Annotated, Protocol

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.text.message import Words, worded
from adrenatray.web.access import is_key
from adrenatray.web.basics import bare_site
from adrenatray.web.language import language_of
from adrenatray.web.templating import plain_page

_RENEWED = worded("This link is no longer valid. Scan the code on the Camera page again")
_LATEST_STAMP_MS = 10**13


class Lens(Protocol):
    key: str
    aim: Callable[[], Sequence[Words]]

    def receive(self, phone: str, stamp: float, jpeg: bytes) -> bool: ...


def make_lens_site(lens: Lens) -> FastAPI:
    site = bare_site()

    @site.get("/camera/{key}")
    async def page(request: Request, key: str) -> Response:
        if not is_key(key, lens.key):
            return plain_page("lens.html", language_of(request), 403, refusal=_RENEWED)
        return plain_page("lens.html", language_of(request), refusal="")

    @site.post("/camera/{key}")
    async def frame(
        request: Request,
        key: str,
        phone: Annotated[str, Query(min_length=1, max_length=32)],
        taken: Annotated[float, Query(ge=0, le=_LATEST_STAMP_MS)],
        aiming: bool = False,
    ) -> Response:
        say = language_of(request).say
        if not is_key(key, lens.key):
            return JSONResponse({"error": say(_RENEWED)}, 403)
        try:
            answer: dict[str, object] = {"busy": lens.receive(phone, taken / 1000, await request.body())}
            if aiming:
                answer["aim"] = [say(words) for words in lens.aim()]
            return JSONResponse(answer)
        except BadInput as error:
            return JSONResponse({"error": say(error.reason)}, 409 if isinstance(error, NotAllowed) else 400)
        except ClientDisconnect:
            return Response(status_code=400)

    async def not_here(request: Request, error: Exception) -> Response:
        refusal = worded("To make this phone the camera, scan the code on the Camera page")
        return plain_page("lens.html", language_of(request), 404, refusal=refusal)

    site.add_exception_handler(HTTPException, not_here)
    return site
