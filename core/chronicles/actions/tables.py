"""Rolls on a table, and what a Search finds."""

from typing import Literal

from adrenatray.core.chronicles import library
from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.actions.living_groups import RatingsRoll
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.library import NOTHING_FOUND, SEARCH_TABLE, Rows
from adrenatray.core.chronicles.lookups import D66, Lookup, Oracle, d6_row, d66
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, ask_for
from adrenatray.core.chronicles.state.decisions import Find
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.moments import Search
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.purpose import Secrecy
from adrenatray.core.dice import ANY
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, look_up, named, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import joined, term, verbatim

commands = Commands()
FindAnswer = Literal["take", "leave", "reroll"]


class PlainD6(Oracle):
    key = "d6"

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        faces = roll.faces()
        return Outcome(
            headline=joined(map(str, faces), " "), lines=[Say.total(total=sum(faces))] if len(faces) > 1 else []
        )


class PlainD66(Oracle):
    key = "d66"

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return D66

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=verbatim(str(d66(state, roll))))


PLAIN_ROLLS: dict[str, type[Lookup]] = {"D6": PlainD6, "D66": PlainD66, "Living group": RatingsRoll}


class TableRoll(Oracle):
    key = "table"

    table: str
    finder: str | None = None  # the Survivor who finds whatever comes up
    rerolled: bool = False  # Destiny is spent

    def secrecy(self) -> Secrecy:
        return Secrecy.MAY_STAY if self.finder else Secrecy.GMS_OWN

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return D66 if library.is_d66(self._rows(state)) else {ANY: 1}

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=term(self._entry(state, roll)))

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        state = play.state
        entry = spelled(self._entry(state, roll), state.library.tables)
        if entry in state.library.tables and entry != self.table:
            play.call(
                TableRoll(table=entry, finder=self.finder, rerolled=self.rerolled).roll(term(entry), secret=roll.secret)
            )
        elif self.finder in state.party:
            may_reroll = skills.apply(state, self.finder, Search()).reroll and not self.rerolled
            if may_reroll or entry != NOTHING_FOUND:
                ask_for(play, Find(who=self.finder, item=entry, may_reroll=may_reroll))

    def _rows(self, state: Chronicles) -> Rows:
        return look_up(self.table, state.library.tables, Say.table())

    def _entry(self, state: Chronicles, roll: Roll) -> str:
        rows = self._rows(state)
        return library.row(rows, d66(state, roll) if library.is_d66(rows) else d6_row(state, roll.dice[0].face))


def search(play: ChroniclesPlay, finder: str, rerolled: bool = False) -> None:
    play.call(TableRoll(table=SEARCH_TABLE, finder=finder, rerolled=rerolled).roll(Say.search()))


@commands("gm", activity=Activity.PLAY)
def roll_table(play: ChroniclesPlay, table: Name, secret: bool = False) -> None:
    table = named(table, [*PLAIN_ROLLS, *play.state.library.tables], Say.table())
    play.secret = secret
    play.step(Say.calling_for(table=term(table)))
    purpose = PLAIN_ROLLS[table]() if table in PLAIN_ROLLS else TableRoll(table=table)
    play.call(purpose.roll(term(table), secret=secret))


@commands("own")
def settle_find(play: ChroniclesPlay, who: str, decision: str, how: FindAnswer, to: str = "") -> None:
    """It is taken by the finder, unless `to` is another Survivor's id or "stash"."""
    state = play.state
    find = state.take_decision(decision, Find, who)
    survivor = state.survivor(who)
    play.step(Say.find_of(name=survivor.name))
    if how == "take":
        items.find(play, find.item, to or who)
    elif how == "reroll":
        if not find.may_reroll:
            raise NotAllowed(Say.only_destiny_rerolls_find())
        play.log(Say.looks_again_destiny(name=survivor.name))
        search(play, who, rerolled=True)
