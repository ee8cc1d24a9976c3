"""A browser's choice of language."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from adrenatray.core.model import named
from adrenatray.core.text.languages import LOCALES
from adrenatray.core.text.message import worded
from adrenatray.web.basics import with_cookie
from adrenatray.web.language import COOKIE
from adrenatray.web.routes.context import GM_OR_PLAYER, OK

router = APIRouter()


class Choice(BaseModel):
    language: str


@router.post("/api/language", dependencies=[GM_OR_PLAYER])
async def choose(choice: Choice) -> Response:
    locale = named(choice.language, LOCALES, worded("language"))
    return with_cookie(JSONResponse({**OK, "reload": True}), COOKIE, locale)
