"""All that is kept of Discord between starts: the webhook, what is still to be sent, and what was posted."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from adrenatray.app.online.webhook import Webhook
from adrenatray.app.storage.folders import write_whole
from adrenatray.app.storage.pictures import Pictures

FILE = "discord.json"
_MOST_WAITING = 500
_MOST_REMEMBERED = 2000  # messages that can still be corrected or deleted


class Post(BaseModel):
    """It needs no journal, so it still goes out after another campaign has been opened."""

    text: str
    folder: Path = Path()
    pictures: list[str] = []

    def read_pictures(self) -> list[bytes]:
        """Those that have not made way for newer ones."""
        kept = Pictures(self.folder)
        try:
            return [jpeg for name in self.pictures if (jpeg := kept.get(name))]
        except OSError:
            return []


class Errand(BaseModel):
    """Makes the message about one subject, such as a roll, say this. With no post, it deletes the message."""

    subject: str
    post: Post | None
    may_create: bool = False  # or else it only corrects a message that is there


class Outbox(BaseModel):
    format: Literal[1] = 1
    webhook: Webhook | None = None
    name: str = ""  # the webhook's, in Discord
    is_dead: bool = False
    posts_rolls: bool = True
    not_before: float = 0  # the time until which Discord has told us to wait
    read_to: dict[str, int] = {}  # the place in each campaign's feed
    waiting: list[Errand] = []  # at most one a subject. The first stays here while it is being sent
    messages: dict[str, str] = {}  # Discord's id, by subject
    recaps: dict[str, dict[int, int]] = {}  # by campaign and evening, the place in the timeline that each tells up to

    def knows(self, subject: str) -> bool:
        return subject in self.messages or self._waiting_for(subject) is not None

    def announce(self, subject: str, post: Post) -> None:
        self._queue(Errand(subject=subject, post=post, may_create=True))
        unposted = self.unposted
        if len(unposted) > _MOST_WAITING:
            self.waiting.remove(unposted[0])

    def correct(self, subject: str, post: Post) -> None:
        """What has not gone out yet keeps its place in the queue."""
        earlier = self._waiting_for(subject)
        if earlier:
            errand = Errand(subject=subject, post=post, may_create=earlier.may_create)
            self.waiting[self.waiting.index(earlier)] = errand
        elif subject in self.messages:
            self._queue(Errand(subject=subject, post=post))

    def take_back(self, subject: str) -> None:
        """Even a post that still waits leaves an errand behind, since it may be on its way this moment."""
        if self.knows(subject):
            self._queue(Errand(subject=subject, post=None))

    def discard_unposted(self) -> None:
        """Corrections and deletions stay, or a secret could be left in the channel."""
        for errand in self.unposted:
            self.take_back(errand.subject)

    def finish(self, errand: Errand) -> None:
        """If a newer one has taken its place meanwhile, that stays."""
        self.waiting = [each for each in self.waiting if each is not errand]

    def remember(self, subject: str, message: str) -> None:
        self.messages[subject] = message
        if len(self.messages) > _MOST_REMEMBERED:
            del self.messages[next(iter(self.messages))]

    @property
    def count(self) -> int:
        """Of the errands that Discord will hear of."""
        return len([each for each in self.waiting if each.may_create or each.subject in self.messages])

    @property
    def unposted(self) -> list[Errand]:
        return [each for each in self.waiting if each.may_create and each.subject not in self.messages]

    def _waiting_for(self, subject: str) -> Errand | None:
        return next((each for each in self.waiting if each.subject == subject), None)

    def _queue(self, errand: Errand) -> None:
        self.waiting = [*(each for each in self.waiting if each.subject != errand.subject), errand]


class OutboxFile:
    """It is private to the user, and lies outside every campaign, so no export holds it."""

    def __init__(self, data: Path) -> None:
        self._path = data / FILE
        self._writer = ThreadPoolExecutor(1)  # so that the table does not wait, and the last to be saved wins

    def read(self) -> Outbox | None:
        """None if it is damaged."""
        try:
            return Outbox.model_validate_json(self._path.read_bytes()) if self._path.exists() else Outbox()
        except ValidationError:
            return None

    async def save(self, outbox: Outbox) -> None:
        """Once begun, it is finished even if the program is stopping."""
        writing = self._writer.submit(write_whole, self._path, outbox.model_dump_json())
        await asyncio.shield(asyncio.wrap_future(writing))
