"""Changing a finished roll: the table is taken back to it, and the later deeds are played again."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic

from pydantic import ValidationError

from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.model import explain
from adrenatray.core.state.changes import Json, applied, inverse
from adrenatray.core.state.deeds import Deed, PastEvent, Story
from adrenatray.core.state.table import Roll, S
from adrenatray.core.tray import flow
from adrenatray.core.tray.stages import describe, mismatch, name_of, stage

_MOST_EVENTS = 3000  # several long evenings
_MOST_LINES = 12


@dataclass(frozen=True)
class Mended(Generic[S]):
    play: Play[S]
    retells: int
    voided: list[int]  # rolls that were finished, and no longer are


def mend(
    game: Game[S],
    now: Play[S],
    past: Iterable[PastEvent],
    roll_id: int,
    change: Callable[[Play[S]], None],
    agreed: bool,
) -> Mended[S] | None:
    """`past` is newest first, and `change` acts on the roll as if it were open. None if it changes nothing."""
    start, deeds, events = _back_to(game, now, past, roll_id)
    replay = _Replay(game, now, start, deeds)
    at = next(at for at, deed in enumerate(deeds) if deed.roll and deed.roll.id == roll_id)
    for deed in deeds[:at]:
        replay.again(deed)
    if not replay.change(deeds[at], change, is_last=at == len(deeds) - 1):
        return None
    for deed in deeds[at + 1 :]:
        replay.again(deed)
    replay.restore_the_tray()
    if replay.objections and not agreed:
        reason = f"With that change, some later play no longer applies. {'. '.join(replay.objections)}"
        raise AskFirst(reason, "Change it all the same", "agree")
    return replay.result(events)


def _back_to(game: Game[S], now: Play[S], past: Iterable[PastEvent], roll_id: int) -> tuple[Json, list[Deed], int]:
    """The table before the roll was finished, every deed since, and how many events those took."""
    if not 0 < roll_id <= now.table.serial:
        raise NotAllowed("There is no such roll")
    stored = now.table.model_dump(mode="json")
    deeds: list[Deed] = []
    retold = 0
    is_found = False
    for count, event in enumerate(islice(past, _MOST_EVENTS), 1):
        if event.story is None:
            raise NotAllowed("Rolls stored by an earlier Adrenatray cannot be mended: undo back to it instead")
        stored = applied(stored, inverse(event.changes))
        if retold:
            retold -= 1
        else:
            story = Story.model_validate(event.story, context=game.purposes_by_key)
            deeds[:0] = story.deeds
            retold = story.retells
            is_found = is_found or any(deed.roll and deed.roll.id == roll_id for deed in story.deeds)
        if is_found and not retold:
            return stored, deeds, count
    raise NotAllowed("That roll was cancelled or undone, or is too far back to be mended")


class _Replay(Generic[S]):
    """Between deeds the tray is empty, and every roll that was called for waits in the queue."""

    def __init__(self, game: Game[S], now: Play[S], start: Json, deeds: list[Deed]) -> None:
        self.objections: list[str] = []
        self._game: Game[S] = game
        self._now = now.table
        self._table = game.load(start)
        self._table.serial = now.table.serial
        self._table.queue = [roll for roll in self._table.unfinished if not roll.claimed]
        self._table.roll = None
        self._were_finished = {deed.roll.id: deed.roll for deed in deeds if deed.roll}
        self._deeds: list[Deed] = []
        self._finished: list[Roll] = []
        self._news: list[str] = []  # lines that come out differently
        self._change = self._play()

    def again(self, deed: Deed) -> None:
        saved = self._table.model_dump(mode="json")
        play = self._play(deed)
        try:
            if deed.roll:
                self._roll_again(play, deed.roll, self._reopen(play, deed))
            else:
                self._command(play, deed)
        except (BadInput, ValidationError) as error:
            self._table = self._game.load(saved)
            reason = explain(error) if isinstance(error, ValidationError) else error
            self.objections.append(f"{_sentence(deed.name)} would be dropped: {reason}")
        else:
            self._keep(play, deed)

    def change(self, deed: Deed, change: Callable[[Play[S]], None], is_last: bool) -> bool:
        """Whether it changed anything. With no later play, a roll that has something new to ask is left open."""
        assert deed.roll
        play = self._play(deed)
        roll = self._reopen(play, deed)
        before = roll.model_copy(deep=True)
        self._change = self._play()
        change(self._change)
        if roll == before:
            return False
        flow.count_wanted(play, roll)
        if is_last and not self._stays_decided(deed.roll, roll, before):
            roll.kept = False
            roll.offered = []
        else:
            self._finish(play, None, roll)
            self._keep(play, deed)
        return True

    def restore_the_tray(self) -> None:
        """The rolls that are open now go on from where they are."""
        table = self._table
        reopened = [table.roll] if table.roll else []
        called = {roll.id: roll for roll in table.queue}
        under_way = []
        for roll in self._now.unfinished:
            if roll.claimed and self._is_present(roll) and (roll.throws or not self._has_lapsed(roll)):
                under_way.append(roll)
            elif roll.id in called:
                called[roll.id] = _carried_over(roll, called[roll.id], self._game)
                if roll.throws or roll.has_tray or roll.id == self._now.reserved:
                    under_way.append(called.pop(roll.id))
            elif roll.throws:
                self.objections.append(f"{name_of(self._game, self._now.state, roll)} would be dropped")
        table.roll = None
        table.queue = [*reopened, *under_way, *called.values()]
        table.loose = self._now.loose
        table.cursors = self._now.cursors
        table.reserved = self._now.reserved
        table.dismissed = self._now.dismissed
        table.banners = [banner for banner in table.banners if banner.id not in table.dismissed]

    def result(self, events: int) -> Mended[S]:
        play = self._play()
        play.name = self._change.name
        play.secret = self._change.secret
        play.lines = [*self._change.lines, *self._news[:_MOST_LINES], *self.objections]
        play.deeds = self._deeds
        play.story = [line for line in self._table.story if line not in self._now.story]
        play.finished = [roll for roll in self._finished if roll != self._were_finished.get(roll.id)]
        play.and_then()
        flow.advance(play)
        play.name = ""
        still_finished = {deed.roll.id for deed in play.deeds if deed.roll}
        return Mended(play, events, [roll for roll in self._were_finished if roll not in still_finished])

    def _play(self, deed: Deed | None = None) -> Play[S]:
        play = Play(self._game, self._table)
        play.replaying = deed
        return play

    def _command(self, play: Play[S], deed: Deed) -> None:
        if deed.command not in self._game.commands.all:
            raise NotAllowed("this Adrenatray does not know that step")
        flow.perform(play, deed.command, deed.args)
        now_named = play.deeds[-1].name if play.deeds else deed.name
        if now_named != deed.name and not deed.is_relative:
            raise NotAllowed(f"it would now be {now_named}")

    def _roll_again(self, play: Play[S], was: Roll, roll: Roll) -> None:
        """One that was called for and needed no dice, but now does, waits for them."""
        if roll.wanted and not (was.wanted or roll.claimed):
            self._table.roll = None
            self._table.queue.insert(0, roll)
        else:
            self._finish(play, was, roll)

    def _reopen(self, play: Play[S], deed: Deed) -> Roll:
        assert deed.roll
        table = self._table
        if deed.roll.claimed:
            roll = deed.roll.model_copy(deep=True, update={"outcome": None})
            if not self._is_present(roll) or (deed.was_on_offer and not self._may_still_claim(roll)):
                raise NotAllowed("it could not have been rolled")
        else:
            called = next((each for each in table.queue if each.id == deed.roll.id), None)
            if called is None:
                raise NotAllowed("nothing calls for it now")
            table.queue = [each for each in table.queue if each is not called]
            roll = _carried_over(deed.roll, called, self._game)
        table.roll = roll
        flow.count_wanted(play, roll)
        return roll

    def _stays_decided(self, was: Roll, roll: Roll, before: Roll) -> bool:
        """The choice was made, rather than there being none to make, and it can still be had."""
        state = self._table.state
        if not stage(self._game, state, roll).has_its_dice:
            return False
        choices = purpose_of(roll).choices(state, roll)
        is_still_open = roll.choice < len(choices) and not choices[roll.choice].again
        return (was.kept and is_still_open) or roll.choice != before.choice or roll.secret != was.secret

    def _finish(self, play: Play[S], was: Roll | None, roll: Roll) -> None:
        """`was` is given for a later roll, whose choice must not change unasked."""
        game = self._game
        state = self._table.state
        name = name_of(game, state, roll)
        if not roll.accepted and any(mismatch(game, roll.wanted, roll.dice)):
            roll.accepted = True
            thrown = len(roll.dice)
            self.objections.append(f"{name} needs {describe(game, roll.wanted)}, and would count its {thrown} dice")
        labels = [choice.label for choice in purpose_of(roll).choices(state, roll) if not choice.again]
        wished = roll.offered[roll.choice] if roll.choice < len(roll.offered) else labels[0]
        if was is None and roll.choice == 0:  # the obvious one, whatever that is with these dice
            wished = labels[0]
        roll.choice = labels.index(wished) if wished in labels else min(roll.choice, len(labels) - 1)
        if was and wished not in labels:
            self.objections.append(f"{name} would be {labels[roll.choice]}, not {wished}")
        flow.finish(play, roll)

    def _keep(self, play: Play[S], deed: Deed) -> None:
        self._finish_what_is_new(play)
        self._deeds += play.deeds
        self._finished += play.finished
        self._news += [line for line in play.lines if line not in deed.lines]

    def _finish_what_is_new(self, play: Play[S]) -> None:
        """Rolls that were never called for before, and need no dice."""
        table = self._table
        play.replaying = None
        while table.queue and table.queue[0].id > self._now.serial:
            flow.count_wanted(play, table.queue[0])
            if not flow.needs_nobody(self._game, table.state, table.queue[0]):
                return
            flow.finish(play, table.queue[0])

    def _is_present(self, roll: Roll) -> bool:
        return roll.who is None or roll.who in self._game.gauges(self._table.state)

    def _has_lapsed(self, roll: Roll) -> bool:
        return flow.is_on_offer(self._game, self._now.state, roll) and not self._may_still_claim(roll)

    def _may_still_claim(self, roll: Roll) -> bool:
        return flow.is_on_offer(self._game, self._table.state, roll)


def _carried_over(old: Roll, called: Roll, game: Game[S]) -> Roll:
    """The roll as it is now called for, with what the table threw, chose and changed."""
    roll = old.model_copy(deep=True, update={"outcome": None, "title": called.title, "parent": called.parent})
    roll.call = called.call
    roll.detail = purpose_of(called).model_copy(update={field: getattr(old.detail, field) for field in old.adjusted})
    if called.given != old.given:
        roll.dice = [*called.given, *roll.dice[len(old.given) :]]
        roll.given = called.given
    return roll


def _sentence(name: str) -> str:
    return name[:1].upper() + name[1:]
