"""What the parts of a running table share: the open campaign, the settings, and news of any change."""

import asyncio
import logging
import sqlite3
import uuid
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError, validate_call

from adrenatray.app.dice_colours import in_own_colours
from adrenatray.app.storage.campaign import Campaign, WorkedOut
from adrenatray.app.storage.failures import Failure, failure_of
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import BadInput, BadValue, CannotSave, FoundDamage, NotAllowed
from adrenatray.core.history.words import Say
from adrenatray.core.state.table import Table
from adrenatray.core.text.language import Language
from adrenatray.core.text.languages import language_called
from adrenatray.core.text.message import Message, Words, worded

UNDO = "undo"
REDO = "redo"
_DISK = "disk"  # these are topics of alerts
_REFUSED = "refused"
_SUBSCRIBER = "listener"
_TRIES_ON_A_THREAD = 3  # after which it is done on the loop, so that a busy table cannot put it off for ever
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Committed:
    """A command that is in the journal."""

    order: Order
    before: Table[Any]
    is_secret: bool


Control = Callable[..., Awaitable[None] | None]  # a command of the GM's that acts on devices or files
Subscriber = Callable[[Committed | None], None]  # None is for a change outside the journal, such as a device's


class OpenCampaign:
    """Used from the event loop alone, which is what puts commands in order."""

    def __init__(self, data: Path, settings: SettingsFile, campaign: Campaign) -> None:
        self.data = data
        self.settings = settings
        self.campaign = campaign
        self.alerts: dict[str, Words] = {}  # for the GM, by topic
        self._subscribers: list[Subscriber] = []
        self._coloured = campaign.game
        self._coloured_for: object = None

    @property
    def game(self) -> Game[Any]:
        """For pages and dials, which name the dice by this table's colours."""
        colours = self.settings.values.tray.colours
        if self._coloured_for != (self.campaign.game, colours):
            self._coloured_for = self.campaign.game, dict(colours)
            self._coloured = in_own_colours(self.campaign.game, colours)
        return self._coloured

    @property
    def language(self) -> Language:
        """The table's, with its own names for things."""
        return language_called(self.settings.values.language).renaming(self.campaign.own_names.all)

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.append(subscriber)

    def changed(self) -> None:
        self._publish(None)

    def alert(self, topic: str, text: Words) -> None:
        self.alerts[topic] = text
        self.changed()

    def submit(self, order: Order, once: str | None = None, worked_out: WorkedOut | None = None) -> None:
        """A command whose `once` is known has been carried out already."""
        once = once or uuid.uuid4().hex
        campaign = self.campaign
        before = campaign.table
        event = None
        with self.explaining():
            if order.name == UNDO:
                validate_call(campaign.undo)(once, **order.args)
            elif order.name == REDO:
                campaign.redo(once)
            else:
                event = campaign.submit(once, order.name, order.args, worked_out)
        if campaign.table is not before:
            self.alerts.pop(_REFUSED, None)
            self.alerts.pop(_DISK, None)
            self._publish(Committed(order, before, is_secret=event is not None and event.secret))

    async def submit_slow(self, order: Order, once: str) -> None:
        """For a mend. It is worked out on a thread while play goes on, and again if play has changed the table."""
        campaign = self.campaign
        for _ in range(_TRIES_ON_A_THREAD):
            with self.explaining():
                worked_out = await asyncio.to_thread(campaign.working_out(*order))
            if self.campaign is not campaign:
                raise NotAllowed(Say.moved_on())
            if campaign.is_current(worked_out):
                break
        self.submit(order, once, worked_out)

    def relay(self, order: Order, once: str | None = None) -> None:
        with self.for_a_device():
            self.submit(order, once)

    @contextmanager
    def for_a_device(self) -> Iterator[None]:
        """A device has no screen for a refusal, so the GM is told instead."""
        try:
            with self.explaining():
                yield
        except BadInput as error:
            self.alert(_REFUSED, error.reason)
        except CannotSave as error:
            _log.error("%s", error)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns what goes wrong into the errors that people are shown."""
        try:
            yield
        except ValidationError as error:
            raise BadValue(error.errors()[0]) from error
        except (OSError, sqlite3.Error) as error:
            failure = failure_of(error)
            if failure is None:
                raise
            text = _not_saved(failure, str(error))
            self.alert(_DISK, text)
            if failure is Failure.DAMAGE:
                raise FoundDamage(text) from error
            raise CannotSave(text) from error

    def _publish(self, news: Committed | None) -> None:
        """The step is stored by now, so one subscriber's failure neither refuses it nor keeps it from the others."""
        for subscriber in self._subscribers:
            try:
                subscriber(news)
            except Exception as error:
                _log.exception("A subscriber failed")
                self.alerts[_SUBSCRIBER] = worded(
                    "The last step is saved, but something that follows from it failed: {error}", error=str(error)
                )


def _not_saved(failure: Failure, error: str) -> Message:
    match failure:
        case Failure.DISK:
            return worded(
                "The disk is full or read-only. That was not saved ({error}), but everything before it is safe",
                error=error,
            )
        case Failure.IN_USE:
            return worded(
                "Another program is using the campaign's journal, so that was not saved. Close it, and try again"
            )
        case Failure.DAMAGE:
            return worded("The campaign's journal is damaged, so that was not saved. Go back to a backup on Campaigns")
        case Failure.REFUSED:
            return worded(
                "This computer refused that ({error}). It was not saved, but everything before it is safe", error=error
            )
