"""Answers a refusal or a failure: as JSON to a program, and to a person as a page that leads on."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from adrenatray.core.errors import AskFirst, BadInput, BadValue, CannotSave, FoundDamage, NotAllowed
from adrenatray.core.text.language import Language
from adrenatray.core.text.message import Words, verbatim, worded
from adrenatray.core.text.problems import problem_message, reason_of
from adrenatray.web.basics import is_at_this_computer
from adrenatray.web.language import is_a_person, is_a_program
from adrenatray.web.routes.context import HOMES, context_of
from adrenatray.web.templating import plain_page

_STATUSES = {NotAllowed: 409, BadInput: 400, Exception: 507}  # the first that fits
_NO_SUCH_PAGE = (404, 405)
_RECOVERY_OPENS_S = 2
_ITS_LABEL = verbatim("{label}")  # static/labels.js fills it in


def explain_them(site: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, BadInput, CannotSave, OSError):
        site.add_exception_handler(kind, _explain_refusal)
    site.add_exception_handler(FoundDamage, _explain_failure)
    site.add_exception_handler(Exception, _explain_failure)


async def _explain_refusal(request: Request, error: Exception) -> Response:
    status, message = _status_and_message(error)
    if isinstance(error, AskFirst):
        language = (await context_of(request)).language_of(request)
        offer = {"label": _said(error.label, language), "args": {error.argument: True}}
        return JSONResponse({"error": _said(message, language), "offer": offer}, status)
    if isinstance(error, BadValue) and not (is_a_program(request) or is_a_person(request)):
        language = (await context_of(request)).language_of(request)
        place = _said(verbatim(".".join(map(str, error.problem["loc"]))), language)
        field = {"place": place, "error": _said(problem_message(error.problem, _ITS_LABEL), language)}
        return JSONResponse({"error": _said(message, language), "field": field}, status)
    if status in _NO_SUCH_PAGE and is_a_person(request):
        message = worded("There is no such page")
    return await _answer(request, status, message)


async def _explain_failure(request: Request, error: Exception) -> Response:
    """One that was not foreseen is logged all the same."""
    here = await context_of(request)
    if await here.server.rescue_if_damaged():
        message = worded("The campaign's journal is damaged, so its recovery page is opening")
        return await _answer(request, 503, message, refresh=f"{_RECOVERY_OPENS_S}; url=/")
    return await _answer(request, 500, worded("Something went wrong. Every step that was shown is saved"))


def _status_and_message(error: Exception) -> tuple[int, Words]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        return 400, problem_message(error.errors()[0])
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind)), reason_of(error)


def _said(words: Words, language: Language) -> str:
    """A refusal may quote half a character."""
    return language.say(words).encode(errors="replace").decode()


async def _answer(request: Request, status: int, message: Words, refresh: str = "") -> Response:
    here = await context_of(request)
    language = here.language_of(request)
    if not is_a_person(request):
        return JSONResponse({"error": _said(message, language)}, status)
    viewer = here.viewer_of(request)
    return plain_page(
        "refusal.html",
        language,
        status,
        refresh,
        message=_said(message, language),
        home=HOMES.get(viewer.role),
        may_sign_in=is_at_this_computer(request) and not viewer.is_gm,
        demo_strip=here.demo_strip(request),
    )
