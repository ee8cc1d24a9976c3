"""One open campaign: the only writer of its journal."""

import time
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from adrenatray.app.storage.journal import Journal
from adrenatray.app.storage.stored_campaign import StoredCampaign
from adrenatray.core.errors import NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import Step


class Campaign(StoredCampaign):
    def submit(self, once: str, command: str, args: Mapping[str, Any]) -> Event | None:
        """None if nothing changed. A command whose `once` is known has been carried out already."""
        if self.journal.has(once):
            return None
        self.keep_on_disk()
        with closing(self.journal.past_events()) as past:
            event = engine.execute(self.game, self.journal.state, command, args, past)
        self.journal.record(once, command, event, time.time())
        if not (event.changes or event.name):
            return None
        self._load()
        return event

    def undo(self, once: str, back_to: int | None = None, step: int | None = None) -> None:
        """With `step`, only if that is the last one."""
        if self.journal.has(once):
            return
        if step is not None and [last.id for last in self.journal.steps(1)] != [step]:
            raise NotAllowed("That is no longer the last step: look at what Undo now names")
        self.keep_on_disk()
        self.journal.undo(once, time.time(), back_to)
        self._load()

    def redo(self, once: str) -> None:
        if not self.journal.has(once):
            self.keep_on_disk()
            self.journal.redo(once, time.time())
            self._load()

    def past_rolls(self) -> list[Step]:
        """Oldest first. May run on any thread."""
        with closing(Journal(self.journal.path)) as journal:
            return [step for step in journal.history() if step.rolls or step.voided]

    def _load(self) -> None:
        self.table = self.game.load(self.journal.state)
        self.gauges = {who: gauge for who, gauge in self.game.gauges(self.table.state).items() if gauge.played}
