"""Refuses, before any route runs, requests from other sites that have no key, and bodies past their limit."""

import ipaddress
import re
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adrenatray.core.text.message import Words, worded
from adrenatray.web.language import is_a_person, language_of

MEGABYTES = {
    "/api/photo": 50,
    "/api/portrait": 50,
    "/api/album": 50,
    "/api/missions": 100,
    "/api/campaign": 1000,
    "/api/micropython": 16,
}
_FRAME_MEGABYTES = 4
_OTHER_MEGABYTES = 0.5
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_WAY_IN = worded("Use the address on the GM's Phones page, or start Adrenatray again on its own computer")
_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_KEYED_ROUTES = re.compile(r"/api/(events|requests)(/.*)?")
_PREFLIGHT = {
    "access-control-allow-methods": "GET, POST, DELETE",
    "access-control-allow-headers": "content-type, last-event-id",
    "access-control-max-age": "600",
}

KeyCheck = Callable[[HTTPConnection], bool]


class Guard:
    def __init__(self, app: ASGIApp, has_key: KeyCheck | None = None) -> None:
        self._app = app
        self._has_key = has_key
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_keyed = self._is_keyed(scope)
        headers = _HEADERS | {"content-security-policy": _policy(scope)}
        if is_keyed:
            headers["access-control-allow-origin"] = "*"  # the key gives the rights, and no cookie adds to them
            headers["cross-origin-resource-policy"] = "cross-origin"  # for a throw's picture in an <img>

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        if not (refusal := self._refusal(scope, is_keyed)):
            is_preflight = is_keyed and scope["method"] == "OPTIONS"
            answer = Response(status_code=204, headers=_PREFLIGHT) if is_preflight else self._app
            await answer(scope, receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await _refusing(HTTPConnection(scope), *refusal)(scope, receive, with_headers)

    def _is_keyed(self, scope: Scope) -> bool:
        if self._has_key is None or scope["type"] != "http" or not _KEYED_ROUTES.fullmatch(scope["path"]):
            return False
        return self._has_key(HTTPConnection(scope))

    def _refusal(self, scope: Scope, is_keyed: bool) -> tuple[int, Words] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._ours(host):
            return 403, worded("That host name is not this table's")
        origin = f"{'https' if scope['scheme'] == 'https' else 'http'}://{host}".lower()
        if headers.get("origin", origin).lower() != origin and not is_keyed:
            return 403, worded("Requests from other sites are refused")
        if "transfer-encoding" in headers:
            return 411, "Send a Content-Length"
        most = _most_megabytes(scope["path"])
        if int(headers.get("content-length", 0)) > most * 10**6:
            return 413, worded("That is larger than {most:g} MB", most=most)
        return None

    def _ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot make a browser send a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or not ipaddress.ip_address(name).is_global
        except ValueError:
            return False


def _most_megabytes(path: str) -> float:
    return _FRAME_MEGABYTES if path.startswith("/camera/") else MEGABYTES.get(path, _OTHER_MEGABYTES)


def _refusing(connection: HTTPConnection, status: int, reason: Words) -> Response:
    say = language_of(connection).say
    if is_a_person(connection):
        return PlainTextResponse(f"{say(reason)}. {say(_WAY_IN)}.", status)
    return JSONResponse({"error": say(reason)}, status)


def _policy(scope: Scope) -> str:
    """Before iOS 15.4, 'self' does not cover the page's own WebSocket."""
    host = Headers(scope=scope).get("host", "")
    return f"{_POLICY}; connect-src 'self' ws://{host}" if _PLAIN_HOST.fullmatch(host) else _POLICY
