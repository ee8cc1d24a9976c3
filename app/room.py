"""What the parts of a running table share: the open campaign, the settings, and word of any change."""

import logging
import sqlite3
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError, validate_call

from adrenatray.app.campaign import Campaign
from adrenatray.app.settings import SettingsFile
from adrenatray.app.sorting import in_own_colours
from adrenatray.core.errors import BadInput, CannotSave
from adrenatray.core.game import Game
from adrenatray.core.model import explain
from adrenatray.core.table import Table

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Committed:
    """A command that is in the journal."""

    command: str
    args: dict[str, Any]
    before: Table[Any]


class Room:
    """Used from the event loop alone, which is what puts commands in order."""

    def __init__(self, data: Path, settings: SettingsFile, campaign: Campaign) -> None:
        self.data, self.settings, self.campaign = data, settings, campaign
        self.alerts: dict[str, str] = {}  # for the GM, by topic
        self.listeners: list[Callable[[], None]] = []
        self.followers: list[Callable[[Committed], None]] = []
        self._controls: dict[str, Callable[..., None]] = {}

    @property
    def game(self) -> Game[Any]:
        """For pages and dials, which name the dice by this table's colours."""
        return in_own_colours(self.campaign.game, self.settings.values.tray.colours)

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def offer(self, prefix: str, *controls: Callable[..., None]) -> None:
        """Let the GM call these as `prefix.name`. They act on devices and files, so they are not in the journal."""
        self._controls |= {f"{prefix}.{control.__name__}": validate_call(control) for control in controls}

    def command(self, once: str, name: str, args: dict[str, Any]) -> None:
        before = self.campaign.table
        try:
            if name in self._controls:
                self._controls[name](**args)
            elif name == "undo":
                validate_call(self.campaign.undo)(once, **args)
            elif name == "redo":
                self.campaign.redo(once)
            elif not self.campaign.submit(once, name, args):
                return
            else:
                self.alerts.pop("refused", None)
            self.alerts.pop("disk", None)
            if name not in self._controls:
                for follower in self.followers:
                    follower(Committed(name, args, before))
        except ValidationError as error:
            raise BadInput(explain(error)) from error
        except (CannotSave, OSError, sqlite3.Error) as error:
            self.alerts["disk"] = f"The disk is full or read-only. {error}"
            self.changed()
            raise CannotSave(self.alerts["disk"]) from error
        self.changed()

    def relay(self, name: str, args: dict[str, Any], once: str | None = None) -> None:
        """A command from a device, which has no screen for a refusal: the GM is told instead."""
        try:
            self.command(once or uuid.uuid4().hex, name, args)
        except BadInput as error:
            self.alerts["refused"] = str(error)
            self.changed()
        except CannotSave:
            _log.error("%s", self.alerts["disk"])
