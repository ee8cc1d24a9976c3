"""POSTs each event of the feed to one address, such as Home Assistant's."""

import asyncio
import time
from collections import deque

import httpx

from adrenatray.app.online.client import new_client
from adrenatray.app.online.news import news_after
from adrenatray.app.online.words import Say
from adrenatray.app.open_campaign import Committed, OpenCampaign
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history.past import FeedEntry, News, PastRoll
from adrenatray.core.state.changes import Json
from adrenatray.core.state.table import Outcome
from adrenatray.core.text.message import NOTHING, Message, verbatim
from adrenatray.core.views.feed import message
from adrenatray.web.online_status import EventPostStatus

ANSWER_S = 5
_STALE_S = 30  # lights that flash later than this would only puzzle the table
_MOST_WAITING = 200
_LONGEST_ADDRESS = 2000
_LAST_PORT = 65535
_TEST_ALARM = "Trouble"  # as the feed has it, which is always in English


class EventPosts:
    """Each event is tried once, in order. A program that must miss none follows the feed instead."""

    def __init__(self, current: OpenCampaign) -> None:
        self._current = current
        self._campaign = current.campaign.key
        self._read_to = current.campaign.journal.feed.end
        self._waiting: deque[Json] = deque(maxlen=_MOST_WAITING)
        self._has_work = asyncio.Event()
        self._taken = 0
        self._problem = NOTHING
        current.subscribe(self._collect)

    def status(self) -> EventPostStatus | None:
        if not self._address:
            return None
        url = _url(self._address)
        if url is None:
            return EventPostStatus("", 0, Say.not_an_address())
        return EventPostStatus(url.netloc.decode(), self._taken, self._problem)

    def set_address(self, address: str = "") -> None:
        if _url(address) is None:
            raise BadInput(Say.not_an_address())
        self._keep(address.strip())

    def stop(self) -> None:
        self._keep("")

    def test(self) -> None:
        """A roll with no dice and the id 0, which has Trouble so that the lights can be tried."""
        if not self._address:
            raise NotAllowed(Say.no_address())
        outcome = Outcome(headline=Say.test_roll(), alarm=verbatim(_TEST_ALARM), good=False)
        keeper = self._current.game.keeper
        roll = PastRoll(
            id=0,
            title=Say.test_roll(),
            who=keeper,
            roller=None,
            dice=[],
            outcome=outcome,
            secret=False,
            sources=[],
            pictures=[],
        )
        self._queue(FeedEntry(0, time.time(), News.ROLL, roll.id, roll))

    async def keep_sending(self) -> None:
        await self._has_work.wait()
        async with await new_client(ANSWER_S) as client:
            while True:
                await self._has_work.wait()
                self._has_work.clear()
                while self._waiting:
                    await self._send(client, self._waiting.popleft())

    @property
    def _address(self) -> str:
        return self._current.settings.values.post_events_to

    def _keep(self, address: str) -> None:
        self._current.settings.values.post_events_to = address
        self._waiting.clear()
        self._taken = 0
        self._problem = NOTHING
        self._current.settings.save()

    def _collect(self, _: Committed | None) -> None:
        campaign = self._current.campaign
        if campaign.is_closed:
            return
        feed = campaign.journal.feed
        is_the_same_feed = campaign.key == self._campaign
        read_to = self._read_to
        self._campaign = campaign.key
        self._read_to = feed.end
        if self._address and is_the_same_feed:
            for entry in news_after(feed, read_to):
                self._queue(entry)

    def _queue(self, entry: FeedEntry) -> None:
        if entry.roll is None:  # it may be a secret by now
            self._waiting = deque((each for each in self._waiting if each["id"] != entry.roll_id), _MOST_WAITING)
        self._waiting.append(message(self._current.game, self._current.campaign.name, entry))
        self._has_work.set()

    async def _send(self, client: httpx.AsyncClient, event: Json) -> None:
        url = _url(self._address)
        if url is None or time.time() - event["time"] > _STALE_S:
            return
        self._problem = await _posted(client, url, event)
        if not self._problem:
            self._taken += 1


async def _posted(client: httpx.AsyncClient, url: httpx.URL, event: Json) -> Message:
    """What went wrong, if anything. The answer's body is not read."""
    try:
        async with client.stream("POST", url, json=event) as response:
            return NOTHING if response.is_success else Say.answered_badly(status=response.status_code)
    except httpx.RequestError:
        return Say.no_answer()


def _url(address: str) -> httpx.URL | None:
    if len(address) > _LONGEST_ADDRESS or len(address.split()) != 1:
        return None
    try:
        url = httpx.URL(address.strip())
    except (httpx.InvalidURL, UnicodeError):
        return None
    is_whole = url.scheme in ("http", "https") and url.raw_host and (url.port or 0) <= _LAST_PORT
    return url if is_whole else None
