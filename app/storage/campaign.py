"""One open campaign: the only writer of its journal."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from adrenatray.app.storage.journal import Journal
from adrenatray.app.storage.stored_campaign import StoredCampaign
from adrenatray.app.storage.timeline import Row
from adrenatray.core.contract.game import Game
from adrenatray.core.errors import NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.history.engine import Event
from adrenatray.core.history.past import Entry, Link
from adrenatray.core.history.words import Say
from adrenatray.core.state.changes import Json
from adrenatray.core.state.table import Table


class WorkedOut(NamedTuple):
    """A command that is ready to be committed, for as long as the table is the one that it was worked out on."""

    table: Json
    event: Event
    rows: Sequence[Row]


class Campaign(StoredCampaign):
    table: Table[Any]
    _stored_state: Json | None = None  # that `table.state` was loaded from

    def submit(
        self, once: str, command: str, args: Mapping[str, Any], worked_out: WorkedOut | None = None
    ) -> Event | None:
        """None if nothing changed. A command whose `once` is known has been carried out already."""
        if self.journal.has(once):
            return None
        self.keep_on_disk()
        if worked_out is None or not self.is_current(worked_out):
            worked_out = self.working_out(command, args)()
        event = worked_out.event
        self.journal.record(once, command, event, time.time(), worked_out.rows)
        if not (event.changes or event.name):
            return None
        self._take_up_the_table()
        return event

    def working_out(self, command: str, args: Mapping[str, Any]) -> Callable[[], WorkedOut]:
        """What this returns touches neither the journal nor the table, so it may run on any thread."""
        roll = engine.mended_roll(self.game, self.table, command, args)
        past = () if roll is None else self.journal.timeline.back_to(roll)
        return partial(_work_out, self.game, self.journal.state, command, args, past)

    def is_current(self, worked_out: WorkedOut) -> bool:
        return worked_out.table is self.journal.state

    def undo(self, once: str, back_to: int | None = None, step: int | None = None) -> None:
        """With `step`, only if that is the last one."""
        if self.journal.has(once):
            return
        if step is not None and [last.id for last in self.journal.steps(1)] != [step]:
            raise NotAllowed(Say.not_the_last_step())
        self.keep_on_disk()
        self.journal.undo(once, time.time(), back_to)
        self._take_up_the_table()

    def redo(self, once: str) -> None:
        if not self.journal.has(once):
            self.keep_on_disk()
            self.journal.redo(once, time.time())
            self._take_up_the_table()

    def past_rolls(self) -> list[Entry]:
        """Oldest first. May run on any thread."""
        with closing(Journal(self.journal.path)) as journal:
            return journal.timeline.with_rolls()

    def _load(self) -> None:
        self.game.check(self.journal.state)
        self._take_up_the_table()

    def _take_up_the_table(self) -> None:
        """A game's state that the step left alone stays the same object, and so its views are not made again."""
        stored = self.journal.state
        is_as_it_was = stored["state"] is self._stored_state
        self.table = self.game.load(stored | {"state": self.table.state} if is_as_it_was else stored)
        self._stored_state = stored["state"]
        self.game = self.game.at(self.table)
        self.gauges = {who: gauge for who, gauge in self.game.gauges(self.table.state).items() if gauge.played}


def _work_out(game: Game[Any], table: Json, command: str, args: Mapping[str, Any], past: Iterable[Link]) -> WorkedOut:
    event = engine.execute(game, table, command, args, past)
    return WorkedOut(table, event, [Row.of(link) for link in event.links])
