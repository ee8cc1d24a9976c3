"""Plays deeds again on an earlier table. Only keys and numbers are compared, so no rewording changes what happens."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from pydantic import ValidationError

from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play, Record
from adrenatray.core.contract.purpose import Choice, purpose_of
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.history.chain import Chain
from adrenatray.core.history.past import Entry, Link
from adrenatray.core.history.words import Say
from adrenatray.core.model import first_problem
from adrenatray.core.state.changes import Json
from adrenatray.core.state.deeds import Deed
from adrenatray.core.state.table import Lapse, Roll, S, State, Table
from adrenatray.core.state.tray import Hold, Tray
from adrenatray.core.text.message import Message, sentence
from adrenatray.core.tray import flow
from adrenatray.core.tray.stages import describe, mismatch, name_of, stage


class Played(NamedTuple):
    """A deed as it first came out."""

    deed: Deed
    entry: Entry


class Replay(Generic[S]):
    """Between deeds the tray is empty, and every roll that was called for waits in the queue."""

    def __init__(self, game: Game[S], now: Table[S], start: Json, serial: int) -> None:
        self.objections: list[Message] = []
        self.table = game.load(start)
        self.chain = Chain(game, start, game.gauges(self.table.state))
        self._game = game
        self._now = now
        self._last_known_id = serial
        self.table.serial = serial
        self.table.queue = [roll for roll in self.table.unfinished if not roll.claimed]
        self.table.roll = None
        self.table.tray = Tray(secret_dice=now.tray.secret_dice)
        self._saved = self.table.stored()

    def again(self, played: Played) -> list[Link]:
        """Its own link first, and then those of any rolls that newly follow. None if it no longer applies."""
        deed, entry = played
        play = self._play(deed)
        try:
            if deed.roll:
                self._roll_again(play, deed.roll, self._reopen(play, deed))
            else:
                self._command(play, played)
        except (BadInput, ValidationError) as error:
            serial = self.table.serial
            self.table = self._game.load(self._saved)
            self.table.serial = serial
            reason = error.reason if isinstance(error, BadInput) else first_problem(error)
            self.objections.append(Say.would_be_dropped_because(step=sentence(entry.name), reason=reason))
            return []
        return self._keep(play, entry)

    def change(
        self, played: Played, change: Callable[[Play[S]], None], is_last: bool
    ) -> tuple[Record, list[Link]] | None:
        """None if it changes nothing. With no later play, a roll that has something new to ask is left open."""
        deed, entry = played
        assert deed.roll
        play = self._play(deed)
        roll = self._reopen(play, deed)
        before = roll.model_copy(deep=True)
        changing = self._play()
        change(changing)
        if roll == before:
            return None
        flow.count_wanted(play, roll)
        is_chosen_anew = roll.choice != before.choice
        if is_last and not (is_chosen_anew and self._has_its_dice(roll)) and not self._stays_decided(deed.roll, roll):
            roll.kept = False
            roll.offered = []
            if not flow.needs_nobody(self._game, self.table.state, roll):
                return changing.record, []
        if is_chosen_anew:
            roll.offered = []
        elif len(roll.offered) == 1:
            self._choose_for_them(roll)
        self._finish(play, roll, is_later=False)
        return changing.record, self._keep(play, entry)

    def restore_the_tray(self) -> None:
        """The rolls that are open now go on from where they are."""
        table = self.table
        now = self._now
        reopened = [table.roll] if table.roll else []
        called = {roll.id: roll for roll in table.queue}
        table.lapsed = {who: lapse for who, lapse in now.lapsed.items() if self._is_present(who)}
        under_way = []
        for roll in now.unfinished:
            if roll.claimed and self._is_present(roll.who) and (roll.throws or not self._has_lapsed(roll)):
                under_way.append(roll)
            elif roll.id in called:
                called[roll.id] = _carried_over(table.state, roll, called[roll.id])
                if roll.throws or self._is_taken_up(roll):
                    under_way.append(called.pop(roll.id))
            elif roll.throws:
                self.objections.append(Say.would_be_dropped(step=name_of(self._game, now.state, roll)))
            elif roll.who and self._is_present(roll.who) and not roll.secret:
                table.lapsed[roll.who] = Lapse(title=roll.title)
        table.roll = None
        table.queue = [*reopened, *under_way, *called.values()]
        table.tray = now.tray.model_copy(update={"secret_dice": table.tray.secret_dice})
        for roll in now.unfinished:
            if all(each.id != roll.id for each in table.queue):
                table.tray.release(roll.id)
        table.cursors = now.cursors
        table.dialling = now.dialling
        table.dismissed = now.dismissed
        table.recap_dismissed = now.recap_dismissed
        table.banners = [banner for banner in table.banners if banner.id not in table.dismissed]

    def _play(self, deed: Deed | None = None) -> Play[S]:
        play = Play(self._game, self.table)
        play.replaying = deed
        return play

    def _command(self, play: Play[S], played: Played) -> None:
        deed, entry = played
        if deed.command not in self._game.commands.all:
            raise NotAllowed(Say.unknown_step())
        flow.perform(play, deed.command, deed.args)
        name = play.records[-1].name if play.records else entry.name
        if name != entry.name and not (deed.is_relative or entry.is_in_sentences or play.objections):
            raise NotAllowed(Say.would_now_be(step=name))

    def _roll_again(self, play: Play[S], was: Roll, roll: Roll) -> None:
        """One that was called for and needed no dice, but now does, waits for them."""
        if roll.wanted and not (was.wanted or roll.claimed):
            self.table.roll = None
            self.table.queue.insert(0, roll)
        else:
            self._finish(play, roll, is_later=True)

    def _reopen(self, play: Play[S], deed: Deed) -> Roll:
        assert deed.roll
        table = self.table
        if deed.roll.claimed:
            roll = deed.roll.model_copy(deep=True, update={"outcome": None})
            if not self._is_present(roll.who) or (deed.was_on_offer and not self._may_still_claim(roll)):
                raise NotAllowed(Say.could_not_be_rolled())
        else:
            called = next((each for each in table.queue if each.id == deed.roll.id), None)
            if called is None:
                raise NotAllowed(Say.not_called_for())
            table.queue = [each for each in table.queue if each is not called]
            roll = _carried_over(table.state, deed.roll, called)
        table.roll = roll
        flow.count_wanted(play, roll)
        return roll

    def _choose_for_them(self, roll: Roll) -> None:
        """They had no choice to make. If the first on offer is now another, that is said before it is taken."""
        (forced,) = roll.offered
        first = self._endings(roll)[0]
        if forced.key not in ("", first.key):
            name = name_of(self._game, self.table.state, roll)
            self.objections.append(Say.other_choice(roll=name, choice=first.label, was=forced.label))
        roll.offered = []

    def _has_its_dice(self, roll: Roll) -> bool:
        return stage(self._game, self.table.state, roll).has_its_dice

    def _stays_decided(self, was: Roll, roll: Roll) -> bool:
        """The choice was made, rather than there being none to make, and it can still be had."""
        if not self._has_its_dice(roll):
            return False
        return roll.secret != was.secret or (was.kept and self._meant(roll, self._endings(roll)) is not None)

    def _endings(self, roll: Roll) -> list[Choice]:
        return [choice for choice in purpose_of(roll).choices(self.table.state, roll) if not choice.again]

    def _meant(self, roll: Roll, endings: list[Choice]) -> Choice | None:
        """Of the ways to finish it now, the one that was chosen then."""
        if roll.choice < len(roll.offered) and (key := roll.offered[roll.choice].key):
            same = next((choice for choice in endings if choice.key == key), None)
            return same or purpose_of(roll).nearest_choice(key, endings)
        return endings[roll.choice] if roll.choice < len(endings) else None

    def _finish(self, play: Play[S], roll: Roll, is_later: bool) -> None:
        """The mended roll may get the choice that was plainly meant. A later one's never changes unasked."""
        game = self._game
        name = name_of(game, self.table.state, roll)
        if not roll.accepted and any(mismatch(game, roll.wanted, roll.dice)):
            roll.accepted = True
            self.objections.append(Say.other_dice(roll=name, dice=describe(game, roll.wanted), count=len(roll.dice)))
        endings = self._endings(roll)
        was = roll.offered[roll.choice] if roll.choice < len(roll.offered) else None
        meant = self._meant(roll, endings)
        choice = meant or endings[min(roll.choice, len(endings) - 1)]
        if was and (meant is None or (is_later and was.key not in ("", meant.key))):
            self.objections.append(Say.other_choice(roll=name, choice=choice.label, was=was.label))
        roll.choice = endings.index(choice)
        flow.finish(play, roll)

    def _keep(self, play: Play[S], entry: Entry) -> list[Link]:
        self.objections += (Say.objection(step=sentence(entry.name), reason=each) for each in play.objections)
        self._finish_what_is_new(play)
        links = [self.chain.link(record) for record in play.records]
        self._saved = self.chain.stored if links else self.table.stored()
        return links

    def _finish_what_is_new(self, play: Play[S]) -> None:
        """Rolls that were never called for before, and need no dice."""
        table = self.table
        play.replaying = None
        while table.queue and table.queue[0].id > self._last_known_id:
            flow.count_wanted(play, table.queue[0])
            if not flow.needs_nobody(self._game, table.state, table.queue[0]):
                return
            flow.finish(play, table.queue[0])

    def _is_present(self, who: str | None) -> bool:
        return who is None or who in self._game.gauges(self.table.state)

    def _is_taken_up(self, roll: Roll) -> bool:
        """By its player, rather than merely being next."""
        hold = self._now.tray.hold_of(roll.id)
        return hold is Hold.RESERVED or (hold is Hold.HELD and roll.is_shared)

    def _has_lapsed(self, roll: Roll) -> bool:
        return flow.is_on_offer(self._game, self._now.state, roll) and not self._may_still_claim(roll)

    def _may_still_claim(self, roll: Roll) -> bool:
        return flow.is_on_offer(self._game, self.table.state, roll)


def _carried_over(state: State, old: Roll, called: Roll) -> Roll:
    """The roll as it is now called for, with what the table threw, chose and changed."""
    if old.dice:  # some pools follow the sheet only until their first die, as this one did while it waited
        purpose_of(called).keep_up(state, called)
    roll = old.model_copy(deep=True, update={"outcome": None, "parent": called.parent, "group": called.group})
    roll.detail = purpose_of(called).model_copy(update={field: getattr(old.detail, field) for field in old.adjusted})
    if not old.adjusted:  # a change of its settings may have renamed it
        roll.title = called.title
    if called.given != old.given:
        roll.dice = [*called.given, *roll.dice[len(old.given) :]]
        roll.given = called.given
    return roll
