"""What the table's site, the rescue page and the phone camera's site have in common."""

import ipaddress
import mimetypes
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import segno
from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream
from markupsafe import Markup
from starlette.requests import HTTPConnection

from adrenatray.core.text.language import Language, speaking, spoken
from adrenatray.core.text.message import term, worded
from adrenatray.web.guard import Guard, KeyCheck

# On Windows these would come from the registry, which can call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_OF_A_PROXY = ("forwarded", "via", "x-forwarded-for", "x-real-ip")
_INDENTATION = re.compile(r"\s*\n\s*")
_YEAR_S = 365 * 24 * 3600


def bare_site(has_key: KeyCheck | None = None) -> FastAPI:
    """`has_key` says whether a page of another site may use the keyed routes."""
    site = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    site.add_middleware(Guard, has_key=has_key)
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    site.mount("/static", StaticFiles(packages=[("adrenatray.web", "static")]))
    return site


class _Unindented(Extension):
    """The templates' indentation would be a fifth of every page."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            yield token._replace(value=_INDENTATION.sub("\n", token.value)) if token.type == TOKEN_DATA else token


def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("adrenatray.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_Unindented],
    )
    environment.filters |= {"qr": _qr, "clock": _clock, "date": _date}
    environment.globals |= {"demo_strip": None, "_": worded, "term": term, "markup": _markup, "language": spoken}
    environment.globals["once"] = lambda macro: macro  # only live pages keep what they have drawn
    return environment


def plain_page(template: str, language: Language, status: int = 200, refresh: str = "", **values: object) -> Response:
    """One that is not kept live. `refresh` is that header: the seconds until the browser asks again, and where."""
    with speaking(language):
        html = _plain_templates().get_template(template).render(values)
    return HTMLResponse(html, status, {"refresh": refresh} if refresh else None)


def is_this_computer(connection: HTTPConnection) -> bool:
    """By loopback, or by its own address on the network."""
    if connection.client is None:
        return False
    caller = connection.client.host
    own_address, _ = connection.scope["server"]
    return caller == own_address or ipaddress.ip_address(caller).is_loopback


def is_at_this_computer(connection: HTTPConnection) -> bool:
    """And so may sign in as the GM. A proxy or a tunnel that runs here passes on callers from anywhere."""
    return is_this_computer(connection) and not any(header in connection.headers for header in _OF_A_PROXY)


def signed_in(response: Response, cookie: str, token: str) -> Response:
    return remembered(response, cookie, token)


def remembered(response: Response, cookie: str, value: str) -> Response:
    response.set_cookie(cookie, value, _YEAR_S, httponly=True, samesite="lax")
    return response


@cache
def _plain_templates() -> Environment:
    return templates()


@lru_cache(maxsize=16)
def _qr(link: str) -> str:
    return str(segno.make(link, error="m").svg_data_uri(scale=6, border=3, light="#fff"))


def _markup(one: str, many: str = "", /, **args: Any) -> Markup:
    """As `worded`, for a sentence with tags in it. Its arguments are escaped."""
    return Markup(spoken().wording(one, many, args.get("count", 1))).format_map(args)


def _clock(seconds: float) -> str:
    return spoken().clock(seconds)


def _date(seconds: float) -> str:
    return spoken().date(seconds)
