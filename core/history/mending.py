"""Changing a finished roll: the timeline is taken back to it, and everything from there on is played and told anew."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play, Record
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.history.past import Entry, Link, Source
from adrenatray.core.history.replay import Played, Replay
from adrenatray.core.history.words import Say
from adrenatray.core.state.changes import Json, applied, inverse
from adrenatray.core.state.deeds import Activity, Deed
from adrenatray.core.state.table import S, Table
from adrenatray.core.text.message import joined
from adrenatray.core.tray import flow

AGREE = "agree"  # any command that mends takes this too: the GM accepts what it does to later play


@dataclass(frozen=True)
class Mended:
    links: list[Link]  # the last is the mend's own
    replaces: int  # this many links, at the end of the timeline
    table: Json


def mend(
    game: Game[S], stored: Json, past: Iterable[Link], roll_id: int, change: Callable[[Play[S]], None], agreed: bool
) -> Mended | None:
    """`past` is newest first, and `change` acts on the roll as if it were open. None if it changes nothing."""
    now = game.load(stored)
    if not 0 < roll_id <= now.serial:
        raise NotAllowed(Say.no_such_roll())
    start, old = _back_to(stored, past, roll_id)
    deeds, serial = _as_first_played(game, now, start, old)
    replay = Replay(game, now, start, serial)
    links: list[Link] = []
    own = Record()
    for at, link in enumerate(old):
        if at not in deeds:  # it is not played again, and what came of it is told by the deeds
            links.append(Link(link.entry.model_copy(update={"story": [], "readings": {}}), None, []))
            continue
        if _finishes(link, roll_id):
            changed = replay.change(deeds[at], change, is_last=at == max(deeds))
            if changed is None:
                return None
            own, again = changed
        else:
            again = replay.again(deeds[at])
        links += (_in_place_of(link.entry, deeds[at].entry, each) for each in again)
    replay.restore_the_tray()
    if replay.objections and not agreed:
        raise AskFirst(Say.no_longer_applies(objections=joined(replay.objections, ". ")), Say.change_anyway(), AGREE)
    links += _go_on(game, replay, own)
    return Mended(_without_the_lost(links, old, replay.table), len(old), replay.chain.stored)


def _back_to(stored: Json, past: Iterable[Link], roll_id: int) -> tuple[Json, list[Link]]:
    """The table before the roll was finished, and every link since, oldest first."""
    links = []
    is_found = False
    for link in past:
        if link.entry.source is Source.FORMAT_1:
            raise NotAllowed(Say.of_format_1())
        links.append(link)
        is_found = is_found or _finishes(link, roll_id)
        if link.changes is not None:
            stored = applied(stored, inverse(link.changes))
            if is_found:
                return stored, links[::-1]
    raise NotAllowed(Say.not_finished())


def _finishes(link: Link, roll_id: int) -> bool:
    return link.entry.roll is not None and link.entry.roll.id == roll_id


def _as_first_played(game: Game[S], now: Table[S], start: Json, links: list[Link]) -> tuple[dict[int, Played], int]:
    """Each deed by its place among the links, and the last id that any gave out.

    Older formats kept sentences, which cannot be compared. Their deeds are played once unchanged, to learn the facts.
    """
    deeds = {at: _played(game, link) for at, link in enumerate(links) if link.deed}
    if not any(played.entry.is_in_sentences for played in deeds.values()):
        return deeds, now.serial
    rehearsal = Replay(game, now, start, now.serial)
    for at, played in deeds.items():
        again = rehearsal.again(played)
        if again and played.entry.is_in_sentences:
            deeds[at] = _played(game, again[0])
    return deeds, rehearsal.table.serial


def _played(game: Game[S], link: Link) -> Played:
    return Played(Deed.model_validate(link.deed, context=game.purposes_by_key), link.entry)


def _in_place_of(stored: Entry, first_played: Entry, link: Link) -> Link:
    """It is told anew, but keeps its time and its step."""
    entry = link.entry
    entry.step = stored.step
    entry.time = stored.time
    was = first_played.roll
    if entry.roll and was and entry.roll.id == was.id:
        entry.is_mended = stored.is_mended or entry.roll != was.model_copy(update={"secret": entry.roll.secret})
        if entry.roll == was:  # or the feed would announce an old roll as changed, for its words alone
            entry.roll = stored.roll
            entry.is_in_sentences = stored.is_in_sentences
    return link


def _go_on(game: Game[S], replay: Replay[S], own: Record) -> list[Link]:
    """The links of whatever the tray can now finish, and then the mend's own."""
    play = Play(game, replay.table)
    flow.advance(play)
    links = [replay.chain.link(record) for record in play.records if record.deed]
    own.lines += replay.objections
    own.activity = Activity.UPKEEP
    own.about = 0
    own.table = replay.table.stored()
    return [*links, replay.chain.link(own, Source.MEND)]


def _without_the_lost(links: list[Link], old: list[Link], table: Table[Any]) -> list[Link]:
    """Of a roll that the mend has done away with, the claim and the throw go too."""
    were_finished = {link.entry.roll.id for link in old if link.entry.roll}
    are_finished = {link.entry.roll.id for link in links if link.entry.roll}
    lost = were_finished - are_finished - {roll.id for roll in table.unfinished}
    return [link for link in links if not (link.entry.source is Source.TRAY and link.entry.about in lost)]
