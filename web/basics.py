"""What the table's site, the rescue page and the phone camera's site have in common."""

import mimetypes
import time
from collections.abc import Callable

import segno
from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader, StrictUndefined

from adrenatray.web.access import COOKIE
from adrenatray.web.guard import Guard
from adrenatray.web.statuses import DemoStatus

# On Windows these would come from the registry, which can call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_YEAR_S = 365 * 24 * 3600


def bare_site() -> FastAPI:
    site = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    site.add_middleware(Guard)
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    site.mount("/static", StaticFiles(packages=[("adrenatray.web", "static")]))
    return site


def templates(demo_status: Callable[[], DemoStatus | None] = lambda: None) -> Environment:
    environment = Environment(
        loader=PackageLoader("adrenatray.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"qr": _qr, "clock": _clock, "date": _date}
    environment.globals["demo_status"] = demo_status
    return environment


def signed_in(response: Response, token: str) -> Response:
    response.set_cookie(COOKIE, token, _YEAR_S, httponly=True, samesite="lax")
    return response


def _qr(link: str) -> str:
    return str(segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff"))


def _clock(seconds: float) -> str:
    return time.strftime("%H:%M", time.localtime(seconds))


def _date(seconds: float) -> str:
    return time.strftime("%a %d %b %Y", time.localtime(seconds))
