"""Pushes each page its new HTML after any change."""

import asyncio
import contextlib
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.websockets import WebSocket, WebSocketDisconnect

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.text.language import Language
from adrenatray.web.host import Host
from adrenatray.web.pages import PAGES
from adrenatray.web.pages.visit import Address
from adrenatray.web.views import Views

SIGNED_OUT = 4403
_HEARTBEAT_S = 3
_FRESH_S = 60  # with nothing changed, an evening still ends, and the display then says "Previously"
_POLLING_S = 1
_PLAY_FIRST_S = 0.03  # the pages that are only read wait this long, so that a long log holds up no page of play
_PAGES_OF_PLAY = ("gm", "table", "overlay", "phone", "sheet")
# These follow what is no change of state: the picture, what is plugged in, who asks to join, what is sent, the clock.
_POLLED_PAGES = ("camera", "devices", "dice", "help", "phones", "online", "overlay")
_QUESTION = re.compile(r"drawn [0-9]{1,12}")


@dataclass
class _Browser:
    news: asyncio.Event = field(default_factory=asyncio.Event)
    question: str = ""  # repeated after the next drawing, so that the page knows that it shows its own command


class Live:
    def __init__(self, host: Host, views: Views) -> None:
        self._host = host
        self._views = views
        self._rendered: dict[tuple[Viewer, Address, Language], str] = {}
        self._rendered_at = time.time()
        self._waiting: set[asyncio.Event] = set()
        self._waking: asyncio.Task[None] | None = None
        host.listen(self._changed)

    async def stream(self, socket: WebSocket, viewer_now: Callable[[], Viewer], address: Address, locale: str) -> None:
        """Each browser is sent only the newest page, by its own task, so a stalled one holds up nobody.

        `locale` is the one that the page was loaded in. A display loads again when the table's changes.
        """
        await socket.accept()
        browser = _Browser()
        news = browser.news
        self._waiting.add(news)
        closing = asyncio.create_task(_listen(socket, browser))
        try:
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):
                sent = ""
                while not closing.done() and self._views.may_see(viewer := viewer_now(), address):
                    news.clear()
                    question, browser.question = browser.question, ""
                    language = self._views.language(address, locale)
                    if locale and locale != language.locale:
                        break
                    html = self._html(viewer, address, language)
                    await socket.send_text("" if html == sent else html)
                    sent = html
                    if question:
                        await socket.send_text(question)
                    await self._until_due(address, news)
                await socket.close(SIGNED_OUT)
        finally:
            self._waiting.discard(news)
            closing.cancel()

    def _html(self, viewer: Viewer, address: Address, language: Language) -> str:
        if time.time() - self._rendered_at > _FRESH_S:
            self._forget()
        key = PAGES[address.page].kind_of(viewer), address, language
        if key not in self._rendered or address.page in _POLLED_PAGES:
            self._rendered[key] = self._views.live(*key)
        return self._rendered[key]

    async def _until_due(self, address: Address, news: asyncio.Event) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_POLLING_S if address.page in _POLLED_PAGES else _HEARTBEAT_S):
                await news.wait()
        if address.page not in _PAGES_OF_PLAY:
            await asyncio.sleep(_PLAY_FIRST_S)

    def _forget(self) -> None:
        self._rendered.clear()
        self._rendered_at = time.time()

    def _changed(self) -> None:
        self._forget()
        if self._waiting and (self._waking is None or self._waking.done()):
            self._waking = asyncio.create_task(self._wake_the_pages())

    async def _wake_the_pages(self) -> None:
        """They sleep on while the dials are written to, since merely waking them all would hold that up."""
        await self._host.dials_have_their_screens()
        for news in self._waiting:
            news.set()


async def _listen(socket: WebSocket, browser: _Browser) -> None:
    """Until the browser closes the socket."""
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        if _QUESTION.fullmatch(message.get("text") or ""):
            browser.question = message["text"]
            browser.news.set()
    browser.news.set()
