"""An evening told: its heroes, its charts and its dice. Secret rolls are left out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from adrenatray.core.contract.commands import order
from adrenatray.core.contract.game import Award, Game
from adrenatray.core.contract.parts import Button
from adrenatray.core.dice import Kind
from adrenatray.core.history.past import Entry, PastRoll
from adrenatray.core.state.table import S
from adrenatray.core.text.message import Message, listed, term, verbatim
from adrenatray.core.tray.table_commands import dismiss_previously
from adrenatray.core.views import fairness
from adrenatray.core.views.words import Say


class Point(NamedTuple):
    share: float  # of the evening
    value: int


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Chart:
    title: Message
    most: int
    lines: Sequence[Line]


@dataclass(frozen=True)
class Honour:
    title: Message
    who: str  # the id of the first who earned it
    names: Message
    deed: Message


@dataclass(frozen=True)
class Bar:
    face: int
    count: int
    share: float  # of the tallest


@dataclass(frozen=True)
class Tally:
    kind: Message
    bars: Sequence[Bar]  # none while there are too few dice for their shape to mean anything
    verdict: Message


@dataclass(frozen=True)
class Recap:
    start: float
    end: float
    rolls: int
    awards: Sequence[Honour]
    story: Sequence[Message]
    charts: Sequence[Chart]
    tallies: Sequence[Tally]


@dataclass(frozen=True)
class Previously:
    recap: Recap
    evening: int

    @property
    def dismiss(self) -> Button:
        return Button(Say.dismiss(), order(dismiss_previously, evening=self.evening), "tiny")


class _Cast:
    """Characters by id, under their latest names. Format 1 kept only the name."""

    def __init__(self, entries: Sequence[Entry], names_now: Mapping[str, str]) -> None:
        self.names: dict[str, str] = {}
        for entry in entries:
            if entry.roll and entry.roll.roller:
                self.names[entry.roll.roller] = entry.roll.who
            self.names |= {who: each.name for who, each in entry.readings.items() if who != each.name}
        self.names |= names_now
        self._ids = {name: who for who, name in self.names.items()}

    def id_of(self, id_or_name: str) -> str:
        return id_or_name if id_or_name in self.names else self._ids.get(id_or_name, id_or_name)

    def roller(self, roll: PastRoll) -> str:
        return self.id_of(roll.roller or roll.who)

    def name(self, who: str) -> str:
        return self.names.get(who, who)


def recap(game: Game[S], state: S, entries: Sequence[Entry], names_now: Mapping[str, str]) -> Recap:
    """`entries` are one evening's, oldest first."""
    cast = _Cast(entries, names_now)
    start = min(entry.time for entry in entries)
    end = max(entry.time for entry in entries)
    rolls = [entry.roll for entry in entries if entry.roll and not entry.roll.secret]
    played = [roll for roll in rolls if roll.by_a_player and roll.who != game.keeper]
    return Recap(
        start=start,
        end=end,
        rolls=len(rolls),
        awards=[
            *_best_roll(played, cast),
            *(honour for award in game.awards for honour in _most(award, played, cast)),
            *_closest_call(game, state, entries, cast),
        ],
        story=[line for entry in entries for line in entry.story],
        charts=_charts(entries, start, end, cast),
        tallies=[_tally(key, kind, rolls) for key, kind in game.kinds.items()],
    )


def _best_roll(rolls: list[PastRoll], cast: _Cast) -> Iterator[Honour]:
    best = max(rolls, key=lambda roll: roll.outcome.score, default=None)
    if best and best.outcome.score > 0:
        who = cast.roller(best)
        deed = Say.best_roll_was(title=best.title, result=best.outcome.headline)
        yield Honour(Say.best_roll(), who, verbatim(cast.name(who)), deed)


def _most(award: Award, rolls: list[PastRoll], cast: _Cast) -> Iterator[Honour]:
    counts: Counter[str] = Counter()
    for roll in rolls:
        counts[cast.roller(roll)] += award.count(roll.outcome)
    if most := max(counts.values(), default=0):
        leaders = [who for who, count in counts.items() if count == most]
        earned = award.earned(count=most)
        deed = earned if len(leaders) == 1 else Say.each(earned=earned)
        yield Honour(award.title, leaders[0], listed(map(cast.name, leaders)), deed)


def _closest_call(game: Game[S], state: S, entries: Sequence[Entry], cast: _Cast) -> Iterator[Honour]:
    """The lowest that anyone was brought, of those who were on their feet by the end."""
    lowest: dict[str, int] = {}
    at_the_end: dict[str, int] = {}
    for entry in entries:
        for key, readings in entry.readings.items():
            who = cast.id_of(key)
            before = game.life(state, {meter: each.was for meter, each in readings.numbers.items()})
            after = game.life(state, {meter: each.now for meter, each in readings.numbers.items()})
            at_the_end[who] = after
            if after < before:
                lowest[who] = min(after, lowest.get(who, after))
    survivors = [who for who in lowest if at_the_end[who] > 0]
    if survivors:
        who = min(survivors, key=lowest.__getitem__)
        deed = Say.hits_from_falling(count=lowest[who]) if lowest[who] > 0 else Say.got_up_again()
        yield Honour(Say.closest_call(), who, verbatim(cast.name(who)), deed)


def _charts(entries: Sequence[Entry], start: float, end: float, cast: _Cast) -> list[Chart]:
    """Each line begins at the value that the evening began with. A dial's number may also be a meter of that name."""
    lines: dict[Message, dict[str, list[Point]]] = defaultdict(dict)
    for entry in entries:
        share = (entry.time - start) / (end - start or 1)
        for key, readings in entry.readings.items():
            for reading in readings.numbers.values():
                points = lines[reading.label].setdefault(cast.id_of(key), [Point(0, reading.was)])
                if reading.now != points[-1].value:
                    points.append(Point(share, reading.now))
    return [_chart(title, by_id, cast) for title, by_id in lines.items()]


def _chart(title: Message, by_id: dict[str, list[Point]], cast: _Cast) -> Chart:
    most = max(1, *(point.value for points in by_id.values() for point in points))
    return Chart(title, most, [Line(cast.name(who), points) for who, points in by_id.items()])


def _tally(key: str, kind: Kind, rolls: list[PastRoll]) -> Tally:
    counts: Counter[int | None] = Counter()
    for roll in rolls:
        counts.update(face for die in roll.thrown_by_hand if die.kind == key for face in (die.face, die.first))
    by_face = [counts[face] for face in kind.faces]
    bars = []
    if fairness.has_enough(by_face):
        bars = [Bar(face, counts[face], counts[face] / max(by_face)) for face in kind.faces]
    return Tally(term(kind.name), bars, fairness.verdict(by_face))
