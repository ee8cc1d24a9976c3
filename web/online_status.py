"""What the host tells the pages of its listeners. Their addresses are passwords, and are never among it."""

from dataclasses import dataclass
from typing import Protocol

from adrenatray.core.text.message import Message


@dataclass(frozen=True)
class DiscordStatus:
    name: str  # the webhook's
    posts_rolls: bool
    waiting: int
    is_dead: bool
    state: Message  # in a word
    problem: Message


@dataclass(frozen=True)
class EventPostStatus:
    host: str
    taken: int  # events, since the address was set or the table started
    problem: Message


class Discord(Protocol):
    def status(self) -> DiscordStatus | None: ...  # None while it is off
    def has_recap(self, evening: int) -> bool: ...


class EventPosts(Protocol):
    def status(self) -> EventPostStatus | None: ...  # likewise


class Online(Protocol):
    @property
    def discord(self) -> Discord: ...
    @property
    def event_posts(self) -> EventPosts: ...
