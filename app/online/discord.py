"""Keeps a Discord channel in step with the table's public rolls."""

import asyncio
import time
import uuid
from contextlib import suppress

import httpx

from adrenatray.app.online import discord_text
from adrenatray.app.online.client import new_client
from adrenatray.app.online.news import news_after
from adrenatray.app.online.outbox import Errand, Outbox, OutboxFile, Post
from adrenatray.app.online.recaps import Evenings, Recaps
from adrenatray.app.online.webhook import Answer, Result, Webhook
from adrenatray.app.online.words import Say
from adrenatray.app.open_campaign import Committed, OpenCampaign
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history.past import FeedEntry, News
from adrenatray.core.text.message import NOTHING, Message
from adrenatray.web.online_status import DiscordStatus

FIRST_RETRY_S = 1.0
LAST_ANSWER_S = 0.8  # a table that is stopping gives its jobs one second
_LONGEST_RETRY_S = 60
_DOUBLINGS = 16  # which is past the longest
_LONGEST_WAIT_S = 3600  # whatever Discord says, or a clock that was set back
_POSTING_S = 30  # giving up on a post that then arrives would make two of it
_LOOKING_S = 5  # the GM's page waits for this
_FAILURES_UNTOLD = 2
_WAIT_UNTOLD_S = 5
_MOST_PICTURES = 4  # of a roll's last throws
_TROUBLE = "discord"  # these are topics of alerts
_REFUSAL = "discord refused"


class Discord:
    def __init__(self, current: OpenCampaign, evenings: Evenings) -> None:
        self._current = current
        self._recaps = Recaps(current, evenings)
        self._file = OutboxFile(current.data)
        stored = self._file.read()
        self._outbox = stored or Outbox()
        self._failures = 0  # in a row
        self._has_work = asyncio.Event()
        self._is_unsaved = asyncio.Event()
        self._try_now = asyncio.Event()
        if stored is None:
            current.alert(_TROUBLE, Say.damaged())
        if self._outbox.is_dead:
            current.alert(_TROUBLE, Say.dead())
        current.subscribe(self._collect)

    def status(self) -> DiscordStatus | None:
        outbox = self._outbox
        if outbox.webhook is None:
            return None
        return DiscordStatus(outbox.name, outbox.posts_rolls, outbox.count, outbox.is_dead, *self._state_and_problem())

    async def connect(self, address: str = "") -> None:
        webhook = Webhook.at(address)
        async with await new_client(_LOOKING_S) as client:
            answer = await webhook.look(client)
        if answer.result is Result.UNREACHABLE:
            raise NotAllowed(Say.unreachable())
        if answer.result is Result.TOO_SOON:
            raise NotAllowed(Say.busy())
        if answer.result is not Result.DONE:
            raise BadInput(Say.unknown_webhook())
        old = self._outbox
        if webhook != old.webhook:  # which cannot change the old one's messages
            self._outbox = Outbox(webhook=webhook, read_to=old.read_to, waiting=old.unposted, recaps=old.recaps)
            self._outbox.posts_rolls = old.posts_rolls
        self._outbox.name = answer.body.name or ""
        self._outbox.is_dead = False
        self._recover()
        self._collect(None)
        self.test()
        await self._file.save(self._outbox)

    async def disconnect(self) -> None:
        self._outbox = Outbox()
        self._recover()
        await self._file.save(self._outbox)

    def test(self) -> None:
        text = discord_text.plain(self._current.language.say(Say.test(campaign=self._current.campaign.name)))
        self._working().announce(uuid.uuid4().hex, Post(text=text))
        self._try_now.set()
        self._changed()

    def switch_rolls(self, value: bool) -> None:
        """While it is off, what was posted earlier is still corrected and taken back."""
        self._outbox.posts_rolls = value
        self._changed()

    def discard(self) -> None:
        self._outbox.discard_unposted()
        self._changed()

    def post_recap(self, evening: int) -> None:
        self._recaps.post(self._working(), evening)
        self._changed()

    def has_recap(self, evening: int) -> bool:
        return self._recaps.is_posted(self._outbox, evening)

    async def keep_sending(self) -> None:
        self._collect(None)
        while True:
            self._has_work.clear()
            if not self._next():
                await self._has_work.wait()
                continue
            async with await new_client(_POSTING_S) as client:
                await self._send_all(client)

    async def keep_saving(self) -> None:
        try:
            while True:
                await self._is_unsaved.wait()
                self._is_unsaved.clear()
                await self._file.save(self._outbox)
        finally:
            if self._is_unsaved.is_set():
                await self._file.save(self._outbox)

    def _collect(self, _: Committed | None) -> None:
        """At once, so that nothing is left in a campaign that is about to be closed, and no secret goes out late."""
        outbox = self._outbox
        campaign = self._current.campaign
        if outbox.webhook is None or campaign.is_closed:
            return
        self._collect_rolls()
        if self._recaps.correct(outbox):
            self._changed()

    def _collect_rolls(self) -> None:
        outbox = self._outbox
        campaign = self._current.campaign
        feed = campaign.journal.feed
        end = feed.end
        read_to = outbox.read_to.get(campaign.key)
        if read_to == end:
            return
        outbox.read_to[campaign.key] = end
        self._changed()
        if read_to is not None:  # a campaign's past is no news
            for entry in news_after(feed, read_to):
                self._queue(entry)

    def _queue(self, entry: FeedEntry) -> None:
        campaign = self._current.campaign
        outbox = self._outbox
        subject = f"{campaign.key} roll {entry.roll_id}"
        if entry.roll is None:
            outbox.take_back(subject)
            return
        text = discord_text.roll_text(self._current.language, self._current.game, entry)
        post = Post(text=text, folder=campaign.pictures.folder, pictures=entry.roll.pictures[-_MOST_PICTURES:])
        if entry.news is News.ROLL and outbox.posts_rolls:
            outbox.announce(subject, post)
        else:
            outbox.correct(subject, post)

    def _next(self) -> Errand | None:
        return None if self._outbox.is_dead else next(iter(self._outbox.waiting), None)

    async def _send_all(self, client: httpx.AsyncClient) -> None:
        while self._next():
            await self._wait_our_turn()
            outbox = self._outbox
            errand = self._next()
            if errand is None:
                return
            pictures = await asyncio.to_thread(errand.post.read_pictures) if errand.post else []
            if errand is not self._next():  # it was mended or made secret just now
                continue
            await self._see_through(asyncio.create_task(self._deliver(client, outbox, errand, pictures)))

    async def _deliver(self, client: httpx.AsyncClient, outbox: Outbox, errand: Errand, pictures: list[bytes]) -> None:
        answer = await _send(client, outbox, errand, pictures)
        if outbox is self._outbox:
            self._take_in(errand, answer)

    async def _see_through(self, delivery: asyncio.Task[None]) -> None:
        """A stop waits a moment for Discord's answer, or the next start would post the same again."""
        try:
            await asyncio.shield(delivery)
        except asyncio.CancelledError:
            await asyncio.wait([delivery], timeout=LAST_ANSWER_S)
            delivery.cancel()
            await self._file.save(self._outbox)
            raise

    async def _wait_our_turn(self) -> None:
        if self._failures:
            await self._pause(min(FIRST_RETRY_S * 2 ** min(self._failures - 1, _DOUBLINGS), _LONGEST_RETRY_S))
        outbox = self._outbox
        turn = time.monotonic() + min(outbox.not_before - time.time(), _LONGEST_WAIT_S)
        while outbox is self._outbox and time.monotonic() < turn:  # another webhook has a limit of its own
            await self._pause(turn - time.monotonic())
        self._try_now.clear()

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._try_now.wait(), seconds)
        self._try_now.clear()

    def _take_in(self, errand: Errand, answer: Answer | None) -> None:
        outbox = self._outbox
        if answer is None:
            outbox.finish(errand)
            self._changed()
            return
        outbox.not_before = time.time() + answer.wait_s
        if answer.result is Result.UNREACHABLE:
            self._failures += 1
            if self._failures == _FAILURES_UNTOLD + 1:
                self._current.alert(_TROUBLE, Say.outage())
        else:
            self._recover()
            self._settle(errand, answer)
        self._changed()

    def _settle(self, errand: Errand, answer: Answer) -> None:
        outbox = self._outbox
        match answer.result:
            case Result.DONE if errand.post:
                outbox.remember(errand.subject, answer.body.id)
                outbox.finish(errand)
            case Result.DONE:
                outbox.messages.pop(errand.subject, None)
                outbox.finish(errand)
            case Result.MESSAGE_GONE if errand.subject in outbox.messages:  # the errand is tried again without it
                del outbox.messages[errand.subject]
            case Result.DEAD:
                outbox.is_dead = True
                self._current.alert(_TROUBLE, Say.dead())
            case Result.REFUSED | Result.MESSAGE_GONE:
                outbox.finish(errand)
                self._current.alert(_REFUSAL, Say.refused(reason=answer.body.message))

    def _recover(self) -> None:
        self._failures = 0
        if self._current.alerts.pop(_TROUBLE, None):
            self._current.changed()

    def _state_and_problem(self) -> tuple[Message, Message]:
        outbox = self._outbox
        if outbox.is_dead:
            return Say.stopped(), Say.dead()
        if outbox.count and self._failures:
            return Say.offline(), Say.outage()
        if outbox.count and outbox.not_before > time.time() + _WAIT_UNTOLD_S:
            return Say.waiting(), Say.slowed()
        return Say.connected(), NOTHING

    def _working(self) -> Outbox:
        if self._outbox.webhook is None:
            raise NotAllowed(Say.not_connected())
        if self._outbox.is_dead:
            raise NotAllowed(Say.dead())
        return self._outbox

    def _changed(self) -> None:
        self._has_work.set()
        self._is_unsaved.set()


async def _send(client: httpx.AsyncClient, outbox: Outbox, errand: Errand, pictures: list[bytes]) -> Answer | None:
    """None if there turns out to be nothing to send."""
    assert outbox.webhook
    message = outbox.messages.get(errand.subject)
    if errand.post and message:
        return await outbox.webhook.edit(client, message, errand.post.text, pictures)
    if errand.post and errand.may_create:
        return await outbox.webhook.post(client, errand.post.text, pictures)
    if message:
        return await outbox.webhook.delete(client, message)
    return None
