"""Is this a die, and what does it show: each network hands on the dice that another reads better."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from adrenatray.vision.pixels import Array
from adrenatray.vision.stills.eyes import NUMERAL_EYE, PIP_EYE, POLYHEDRON_EYE, Eye, Opinion, View
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.kinds import (
    HANDED_ON,
    KINDS,
    LOGO,
    NUMERAL,
    ONES,
    OTHER_SHAPE,
    POLYHEDRA,
    SYMBOL,
    polyhedron,
    shape,
)

_FOREIGN = 0.2  # the odds of a die that the set lacks lying there, against one of the set
_MAY_BE_A_DIE = 0.03
_WORTH_HANDING_ON = 0.1  # of the odds that it is a die
_PIPPED = slice(1, SYMBOL + 1)


@dataclass(frozen=True)
class Examiner:
    first: Eye
    kinds: tuple[int, ...]  # of the table's own dice

    @cached_property
    def shapes(self) -> set[str]:
        return {shape(kind) for kind in self.kinds}

    @property
    def eyes(self) -> list[Eye]:
        """Those that its own dice need."""
        return [PIP_EYE] if self.first is PIP_EYE else [NUMERAL_EYE, PIP_EYE, POLYHEDRON_EYE]

    def examine(self, picture: Array, spots: Sequence[Spot], views: Sequence[View]) -> list[Opinion]:
        """Their odds are of the kinds in vision.stills.kinds."""
        if self.first is PIP_EYE:
            opinions = _pips_first(picture, spots, views)
        else:
            opinions = _numerals_first(picture, spots, views)
        for opinion in opinions:
            weighed = opinion.odds * self._likelihood
            opinion.odds = weighed / weighed.sum()
        return opinions

    @cached_property
    def _likelihood(self) -> Array:
        """The table said which dice it uses, so any other must be plain to be believed."""
        likelihood = np.full(KINDS, _FOREIGN)
        likelihood[[0, *self.kinds]] = 1
        return likelihood


def _pips_first(picture: Array, spots: Sequence[Spot], views: Sequence[View]) -> list[Opinion]:
    opinions = PIP_EYE.look(picture, spots, views)
    strange = [opinion for opinion in opinions if _is_worth_handing_on(opinion, opinion.odds[OTHER_SHAPE])]
    for opinion in opinions:
        own = opinion.odds
        opinion.odds = np.zeros(KINDS)
        opinion.odds[:OTHER_SHAPE] = own[:OTHER_SHAPE]
        opinion.odds[ONES:] = own[OTHER_SHAPE] / (KINDS - ONES)
    for opinion, second in zip(strange, _numerals_first(picture, _spots(strange), views), strict=True):
        other_shape = opinion.odds[ONES:].sum()
        opinion.odds[ONES:] = 0
        opinion.odds += other_shape * second.odds
    return opinions


def _numerals_first(picture: Array, spots: Sequence[Spot], views: Sequence[View]) -> list[Opinion]:
    opinions = NUMERAL_EYE.look(picture, spots, views)
    pipped = [at for at, each in enumerate(opinions) if _is_worth_handing_on(each, each.odds[SYMBOL])]
    polyhedra = [at for at, each in enumerate(opinions) if _is_worth_handing_on(each, each.odds[POLYHEDRA:].sum())]
    pips = dict(zip(pipped, PIP_EYE.look(picture, [opinions[at].spot for at in pipped], views), strict=True))
    tops = POLYHEDRON_EYE.look(picture, [opinions[at].spot for at in polyhedra], views)
    close_ups = dict(zip(polyhedra, tops, strict=True))
    return [_joined(opinion, pips.get(at), close_ups.get(at)) for at, opinion in enumerate(opinions)]


def _joined(numerals: Opinion, pips: Opinion | None, close_up: Opinion | None) -> Opinion:
    """The odds of each sort of die, shared out among its faces as the network that reads it sees them."""
    odds = np.zeros(KINDS)
    odds[:POLYHEDRA] = numerals.odds[:POLYHEDRA]
    odds[_PIPPED] = numerals.odds[SYMBOL] * _shares(pips, list(range(1, SYMBOL + 1)))
    for of_the_shape, (name, faces) in zip(numerals.odds[POLYHEDRA:], HANDED_ON.items(), strict=True):
        first = polyhedron(name, faces[0])
        odds[first : first + len(faces)] = of_the_shape * _shares(close_up, list(faces))
    best = odds[1:].argmax() + 1
    if pips and best <= SYMBOL:
        return replace(pips, odds=odds)
    if close_up and best >= POLYHEDRA:
        return replace(numerals, odds=odds, embedding=close_up.embedding, eye=close_up.eye)
    return replace(numerals, odds=odds)


def _shares(opinion: Opinion | None, answers: list[int]) -> Array:
    odds = opinion.odds[answers] if opinion else np.ones(len(answers))
    return np.asarray(odds / odds.sum())


def _is_worth_handing_on(opinion: Opinion, odds: float) -> bool:
    any_die = 1 - float(opinion.odds[0])
    return any_die > _MAY_BE_A_DIE and odds > any_die * _WORTH_HANDING_ON


def _spots(opinions: list[Opinion]) -> list[Spot]:
    return [opinion.spot for opinion in opinions]


_TEN_SIDED = (*range(ONES, POLYHEDRA), polyhedron("d10", LOGO))
PIPS = Examiner(PIP_EYE, tuple(range(1, SYMBOL + 1)))
BUILT_IN = {
    "pips": PIPS,
    "numerals": Examiner(NUMERAL_EYE, (SYMBOL, *range(NUMERAL, ONES))),
    "d10": Examiner(NUMERAL_EYE, _TEN_SIDED),
    "mixed": Examiner(NUMERAL_EYE, (*range(1, ONES), *_TEN_SIDED)),
    "polyhedral": Examiner(NUMERAL_EYE, tuple(range(1, KINDS))),
}
