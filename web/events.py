"""Sends the feed of rolls as server-sent events (docs/feed.md)."""

import asyncio
import contextlib
import json
import re
import zlib
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from adrenatray.core.errors import BadInput
from adrenatray.core.views.feed import message
from adrenatray.web.host import Host

_FROM_THE_START = "0"
_ID = re.compile(r"([0-9a-f]{8})-([0-9]{1,15})")
_RETRY_MS = 1000
_HEARTBEAT_S = 15


class Place(NamedTuple):
    """How far a listener has read."""

    campaign: str
    number: int

    def __str__(self) -> str:
        return f"{self.campaign}-{self.number}"


class Events:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting: set[asyncio.Event] = set()
        self._is_closed = False
        host.listen(self._changed)

    def close(self) -> None:
        self._is_closed = True
        self._changed()

    def place(self, last_event_id: str) -> Place:
        """With no id, or one of another campaign, only what happens from now on is sent."""
        now = self._end()
        if not last_event_id:
            return now
        if last_event_id == _FROM_THE_START:
            return Place(now.campaign, 0)
        found = _ID.fullmatch(last_event_id)
        if found is None:
            raise BadInput("Last-Event-ID or after must be the id of an earlier event, or 0 for all of them")
        return self._within_the_feed(Place(found[1], int(found[2])))

    async def stream(self, place: Place, may_listen: Callable[[], bool]) -> AsyncIterator[str]:
        """Each listener reads the journal at its own pace, so a stalled one holds up nobody and costs no memory."""
        host = self._host
        news = asyncio.Event()
        self._waiting.add(news)
        try:
            yield f"retry: {_RETRY_MS}\nid: {place}\n\n"
            while may_listen() and not self._is_closed:
                news.clear()
                place = self._within_the_feed(place)
                entries = host.feed.after(place.number)
                told = [(entry.number, message(host.game, host.campaign_name, entry)) for entry in entries]
                for number, fields in told:
                    place = Place(place.campaign, number)
                    yield f"id: {place}\ndata: {json.dumps(fields)}\n\n"
                if not told:
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), _HEARTBEAT_S)
                        continue
                    yield ":\n\n"
        finally:
            self._waiting.discard(news)

    def _end(self) -> Place:
        return Place(f"{zlib.crc32(self._host.campaign_key.encode()):08x}", self._host.feed.end)

    def _within_the_feed(self, place: Place) -> Place:
        """Another campaign may have been opened, or a backup restored."""
        end = self._end()
        return place if place.campaign == end.campaign and place.number <= end.number else end

    def _changed(self) -> None:
        for news in self._waiting:
            news.set()
