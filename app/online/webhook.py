"""One Discord webhook: its address, its calls, and what their answers mean."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from http import HTTPStatus
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from adrenatray.app.online.words import Say
from adrenatray.core.errors import BadInput

_ADDRESS = re.compile(
    r"""(?:https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com | (?P<own>http://127\.0\.0\.1:[0-9]{1,5}))
    /api(?:/v[0-9]+)?/webhooks/(?P<id>[0-9]{1,25})/(?P<token>[\w-]{1,200})/?(?:\?(?P<query>\S*))?""",
    re.VERBOSE | re.ASCII,
)
_DISCORD = "https://discord.com"
_NO_NOTIFICATION = 4096
_UNKNOWN_MESSAGE = 10008
_USUAL_WAIT_S = 5.0  # if it says to wait, but not for how long
_NO_ENTRY = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_BAD_TOKEN = 50027


class Result(Enum):
    DONE = auto()
    TOO_SOON = auto()
    UNREACHABLE = auto()
    MESSAGE_GONE = auto()  # someone deleted it in Discord
    DEAD = auto()  # going on would get this computer's address banned
    REFUSED = auto()  # this one request will never do


class Body(BaseModel):
    """What we read of any of Discord's answers."""

    id: str = ""
    name: str | None = None
    code: int = 0
    message: str = ""
    retry_after: float | None = None


@dataclass(frozen=True)
class Answer:
    result: Result
    body: Body = field(default_factory=Body)
    wait_s: float = 0  # before the next call, whatever became of this one


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)  # a password
    thread: str = ""

    @classmethod
    def at(cls, pasted: str) -> "Webhook":
        """Discord's own, or a relay's on this computer."""
        found = _ADDRESS.fullmatch(pasted.strip().strip("<>\"'"))
        if found is None:
            raise BadInput(Say.not_a_webhook())
        url = f"{found['own'] or _DISCORD}/api/v10/webhooks/{found['id']}/{found['token']}"
        return cls(url, httpx.QueryParams(found["query"] or "").get("thread_id", ""))

    async def look(self, client: httpx.AsyncClient) -> Answer:
        return await self._call(client, "GET")

    async def post(self, client: httpx.AsyncClient, text: str, pictures: Sequence[bytes]) -> Answer:
        return await self._call(client, "POST", {"wait": "true"}, **_message(text, pictures, flags=_NO_NOTIFICATION))

    async def edit(self, client: httpx.AsyncClient, message: str, text: str, pictures: Sequence[bytes]) -> Answer:
        """The pictures take the place of those that it had."""
        return await self._call(client, "PATCH", path=f"/messages/{message}", **_message(text, pictures))

    async def delete(self, client: httpx.AsyncClient, message: str) -> Answer:
        return await self._call(client, "DELETE", path=f"/messages/{message}")

    async def _call(
        self, client: httpx.AsyncClient, method: str, query: dict[str, str] | None = None, path: str = "", **body: Any
    ) -> Answer:
        params = dict(query or {})
        if self.thread:
            params["thread_id"] = self.thread
        try:
            response = await client.request(method, self.url + path, params=params, **body)
        except httpx.RequestError:
            return Answer(Result.UNREACHABLE)
        return _answer(response)


def _message(text: str, pictures: Sequence[bytes], **more: object) -> dict[str, Any]:
    """An edit does not inherit `allowed_mentions`."""
    names = [f"throw-{number}.jpg" for number in range(1, len(pictures) + 1)]
    attachments = [{"id": at, "filename": name} for at, name in enumerate(names)]
    payload = {"content": text, "allowed_mentions": {"parse": []}, "attachments": attachments, **more}
    if not pictures:
        return {"json": payload}
    files = {f"files[{at}]": (names[at], jpeg, "image/jpeg") for at, jpeg in enumerate(pictures)}
    return {"data": {"payload_json": json.dumps(payload)}, "files": files}


def _answer(response: httpx.Response) -> Answer:
    try:
        body = Body.model_validate_json(response.content)
    except ValidationError:  # a deletion has none, and an outage may have a page
        body = Body(message=response.reason_phrase)
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return Answer(Result.TOO_SOON, body, _seconds(body.retry_after or response.headers.get("retry-after")))
    if response.headers.get("x-ratelimit-remaining") == "0":
        return Answer(_result(response, body), body, _seconds(response.headers.get("x-ratelimit-reset-after")))
    return Answer(_result(response, body), body)


def _result(response: httpx.Response, body: Body) -> Result:
    if response.is_success:
        return Result.DONE
    if body.code == _UNKNOWN_MESSAGE:
        return Result.MESSAGE_GONE
    if response.status_code in _NO_ENTRY or body.code == _BAD_TOKEN:
        return Result.DEAD
    if response.is_client_error and response.status_code != HTTPStatus.REQUEST_TIMEOUT:
        return Result.REFUSED
    return Result.UNREACHABLE


def _seconds(told: float | str | None) -> float:
    try:
        seconds = float(told or "")
    except ValueError:
        return _USUAL_WAIT_S
    return seconds if 0 <= seconds < math.inf else _USUAL_WAIT_S
