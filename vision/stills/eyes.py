"""The three networks that look at one die at a time, and what each makes of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from adrenatray.vision.pixels import CROP_SPAN, Array, Bgr, cut
from adrenatray.vision.stills.finder import Spot
from adrenatray.vision.stills.kinds import NUMERAL_ZOOM, POLYHEDRON_ZOOM
from adrenatray.vision.stills.networks import WEIGHTS, network

View = tuple[float, float]  # a turn in degrees, and a zoom
GLANCE: list[View] = [(0, 1)]
# Turns stay small: in a picture from the side, "up is up" is what tells the top face.
CLOSE_LOOK: list[View] = [(0, 1), (-12, 0.92), (12, 1.08), (-6, 1.12), (6, 0.88), (0, 0.96)]
# From above, a numeral is read better at several turns. Pips are not.
ALL_ROUND: list[View] = [(0, 1), (60, 0.92), (120, 1.08), (180, 1.12), (240, 0.88), (300, 0.96)]
_BATCH = 48


@dataclass
class Opinion:
    spot: Spot  # centred and sized by the network
    odds: Array  # of each answer, over all views
    lean: complex
    body: Bgr
    awkward: float  # that it is glared or stacked
    embedding: Array
    eye: "Eye"  # whose embedding that is


@dataclass(frozen=True)
class Eye:
    name: str
    zoom: float

    def look(self, picture: Array, spots: Sequence[Spot], views: Sequence[View]) -> list[Opinion]:
        if not spots:
            return []
        crops = [cut(picture, x, y, size / zoom / self.zoom, turn) for x, y, size, _ in spots for turn, zoom in views]
        logits, facts, embeddings = (out.reshape(len(spots), len(views), -1) for out in self._run(crops))
        odds = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
        odds /= odds.sum(-1, keepdims=True)
        opinions = []
        for spot, own_odds, own_facts, embedding in zip(spots, odds.mean(1), facts, embeddings.mean(1), strict=True):
            right, down, growth, lean_x, lean_y = own_facts[0, :5].tolist()
            moved = Spot(
                spot.x + right * spot.size, spot.y + down * spot.size, spot.size * math.exp(growth), spot.score
            )
            body = tuple(np.clip(own_facts[:, 5:8].mean(0), 0, 1).tolist())
            awkward = float(1 / (1 + np.exp(-own_facts[:, 8].mean())))
            unit = embedding / np.linalg.norm(embedding)
            opinions.append(Opinion(moved, own_odds, complex(lean_x, lean_y), body, awkward, unit, self))
        return opinions

    def embed(self, crop: Array) -> Array:
        """A taught example at eight turns, since the same face will land any way round."""
        middle = crop.shape[0] / 2
        size = crop.shape[0] / CROP_SPAN / self.zoom
        return self._run([cut(crop, middle, middle, size, turn) for turn in range(0, 360, 45)])[2]

    def _run(self, crops: list[Array]) -> list[Array]:
        look = network(WEIGHTS / f"{self.name}.onnx")
        batches = [look(np.stack(crops[at : at + _BATCH])) for at in range(0, len(crops), _BATCH)]
        return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


PIP_EYE = Eye("faces", 1)
NUMERAL_EYE = Eye("numerals", NUMERAL_ZOOM)
POLYHEDRON_EYE = Eye("polyhedra", POLYHEDRON_ZOOM)
