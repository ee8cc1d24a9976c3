"""What the table's site, the rescue page and the phone camera's site have in common."""

import ipaddress
import mimetypes

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.requests import HTTPConnection

from adrenatray.web.guard import Guard, KeyCheck

# On Windows these would come from the registry, which can call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_OF_A_PROXY = ("forwarded", "via", "x-forwarded-for", "x-real-ip")
_YEAR_S = 365 * 24 * 3600


def bare_site(has_key: KeyCheck | None = None) -> FastAPI:
    """`has_key` says whether a page of another site may use the keyed routes."""
    site = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    site.add_middleware(Guard, has_key=has_key)
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)
    site.mount("/static", StaticFiles(packages=[("adrenatray.web", "static")]))
    return site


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


def with_cookie(response: Response, cookie: str, value: str) -> Response:
    response.set_cookie(cookie, value, _YEAR_S, httponly=True, samesite="lax")
    return response
