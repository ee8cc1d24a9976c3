"""The second network: is this a die, and what does it show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adrenatray.vision.pixels import CROP_SPAN, Array, Bgr, cut
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.kinds import KINDS, NUMERAL, NUMERAL_ZOOM, ONES, SYMBOL
from adrenatray.vision.stills.networks import WEIGHTS, network

View = tuple[float, float]  # a turn in degrees, and a zoom
GLANCE: list[View] = [(0, 1)]
# Turns stay small: in a picture from the side, "up is up" is what tells the top face.
CLOSE_LOOK: list[View] = [(0, 1), (-12, 0.92), (12, 1.08), (-6, 1.12), (6, 0.88), (0, 0.96)]
# From above, a numeral is read better at several turns. Pips are not.
ALL_ROUND: list[View] = [(0, 1), (60, 0.92), (120, 1.08), (180, 1.12), (240, 0.88), (300, 0.96)]
_FOREIGN = 0.1  # the odds of a die of another shape lying there, against one of the set


@dataclass
class Opinion:
    spot: Spot  # centred and sized by this network
    views: Array  # views x kinds, each row summing to 1
    lean: complex
    body: Bgr
    awkward: float  # that it is glared or stacked
    embedding: Array

    @property
    def odds(self) -> Array:
        return np.asarray(self.views.mean(0))


@dataclass(frozen=True)
class Examiner:
    name: str
    zoom: float
    kinds: tuple[int, ...]  # the kinds it may answer

    def examine(self, picture: Array, spots: Sequence[Spot], views: Sequence[View]) -> list[Opinion]:
        if not spots:
            return []
        crops = [cut(picture, x, y, size / zoom / self.zoom, turn) for x, y, size, _ in spots for turn, zoom in views]
        logits, facts, embeddings = (out.reshape(len(spots), len(views), -1) for out in self._run(crops))
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        if len(self.kinds) < odds.shape[-1] - 1:
            odds = self._only_allowed(odds)
        odds /= odds.sum(-1, keepdims=True)
        opinions = []
        for spot, own_odds, own_facts, embedding in zip(spots, odds, facts, embeddings.mean(1), strict=True):
            right, down, growth, lean_x, lean_y = own_facts[0, :5].tolist()
            moved = Spot(
                spot.x + right * spot.size, spot.y + down * spot.size, spot.size * math.exp(growth), spot.score
            )
            body = tuple(np.clip(own_facts[:, 5:8].mean(0), 0, 1).tolist())
            awkward = float(1 / (1 + np.exp(-own_facts[:, 8].mean())))
            unit = embedding / np.linalg.norm(embedding)
            opinions.append(Opinion(moved, own_odds, complex(lean_x, lean_y), body, awkward, unit))
        return opinions

    def embed(self, crop: Array) -> Array:
        """A taught example at eight turns, since the same face will land any way round."""
        middle = crop.shape[0] / 2
        size = crop.shape[0] / CROP_SPAN / self.zoom
        return self._run([cut(crop, middle, middle, size, turn) for turn in range(0, 360, 45)])[2]

    def _only_allowed(self, odds: Array) -> Array:
        """The table said which dice it uses, so a die's face is judged among those alone, and a stray d10 is no d6."""
        kept = np.zeros_like(odds)
        kept[..., self.kinds] = odds[..., self.kinds]
        any_die = odds[..., 1:].sum(-1)
        allowed = kept.sum(-1)
        other_shape = np.maximum(any_die - allowed - odds[..., SYMBOL], 0)
        ours = 1 - _FOREIGN * other_shape / (_FOREIGN * other_shape + any_die - other_shape + 1e-12)
        kept *= (any_die * ours / (allowed + 1e-12))[..., None]
        kept[..., 0] = odds[..., 0] + any_die * (1 - ours)
        return kept

    def _run(self, crops: list[Array]) -> list[Array]:
        look = network(WEIGHTS / f"{self.name}.onnx")
        batches = [look(np.stack(crops[at : at + 48])) for at in range(0, len(crops), 48)]
        return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


PIPS = Examiner("faces", 1, tuple(range(1, SYMBOL + 1)))
BUILT_IN = {
    "pips": PIPS,
    "numerals": Examiner("numerals", NUMERAL_ZOOM, tuple(range(NUMERAL, ONES))),
    "d10": Examiner("numerals", NUMERAL_ZOOM, tuple(range(ONES, KINDS))),
    "mixed": Examiner("numerals", NUMERAL_ZOOM, tuple(range(SYMBOL, KINDS))),
}
