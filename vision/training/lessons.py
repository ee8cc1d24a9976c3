"""What each network is marked on."""

import random
from collections import deque

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from adrenatray.vision.pixels import Array
from adrenatray.vision.stills.finder import CELL_PX, USUAL_PX
from adrenatray.vision.stills.kinds import FACES, HANDED_ON, LOGO, ONES, OTHER_SHAPE, POLYHEDRA, SYMBOL, shape
from adrenatray.vision.training.nets import EMBEDDING, FaceNet, FinderNet
from adrenatray.vision.training.samples import SYMBOLS, Crop, Samples, Tile

_WANTED_PX = 16, 48  # the sizes the finder must report
_TOLERATED_PX = 10, 72  # and those it may
_TILES = 12  # in a step
_FRESH_CROPS = 32
_EARLIER_CROPS = 64
_NEVER = 50  # off a logit


class FinderLesson(nn.Module):
    outputs = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.net = FinderNet()

    def pictures(self, samples: Samples) -> Tensor:
        return _batch([samples.tile().picture for _ in range(128)])

    def forward(self, samples: Samples) -> dict[str, Tensor]:
        tiles = [samples.tile() for _ in range(_TILES)]
        with _half_precision():
            cells = self.net(_batch([tile.picture for tile in tiles])).float()
        heat, marked, shape = (_batch(list(each)) for each in zip(*map(_targets, tiles), strict=True))
        logit = cells[:, 0]
        miss = (logit.sigmoid() - heat).abs()
        found = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none") * miss.square() * marked
        return {"found": found.sum() / 50, "shape": _known_error(cells[:, 1:], shape) * 2}


class FaceLesson(nn.Module):
    outputs = ("kinds", "facts", "embedding")
    answers = OTHER_SHAPE + 1
    identities = 6 + SYMBOLS
    smoothing = 0.004
    colour_weight = 2.0

    def __init__(self) -> None:
        super().__init__()
        self.net = FaceNet(self.answers)
        self._earlier: deque[Crop] = deque(maxlen=20_000)
        self.prototypes = nn.Parameter(torch.randn(self.identities, EMBEDDING) * 0.01)

    def pictures(self, samples: Samples) -> Tensor:
        self._earlier += [samples.crop() for _ in range(1000)]
        return _batch([crop.picture for crop in self._earlier])

    def answer(self, crop: Crop) -> tuple[int, int]:
        """The network's answer, and the prototype that its embedding should be near. -1 leaves either unmarked."""
        if crop.kind > SYMBOL:
            return SYMBOL if crop.kind < ONES else OTHER_SHAPE, -1
        if crop.kind == SYMBOL:
            return SYMBOL, 6 + crop.symbol if crop.symbol >= 0 else -1
        return crop.kind, max(crop.kind - 1, -1)

    def ruled_out(self, crops: list[Crop]) -> Tensor:
        """The answers that the reader will not take for each crop."""
        return torch.zeros(len(crops), self.answers, dtype=torch.bool)

    def forward(self, samples: Samples) -> dict[str, Tensor]:
        # Drawing a crop costs about as much as learning from it, so each is shown about three times, far apart.
        fresh = [samples.crop() for _ in range(_FRESH_CROPS)]
        self._earlier += fresh
        crops = fresh + random.choices(self._earlier, k=_EARLIER_CROPS)
        with _half_precision():
            kinds, facts, embedding = (each.float() for each in self.net(_batch([crop.picture for crop in crops])))
        kinds = kinds - self.ruled_out(crops) * _NEVER
        true_facts = _batch([crop.facts for crop in crops])
        true_kinds, identity = torch.tensor([self.answer(crop) for crop in crops]).T
        likeness = embedding @ functional.normalize(self.prototypes).T
        known = ~true_facts[:, 8].isnan()
        return {
            "kind": functional.cross_entropy(kinds, true_kinds, ignore_index=-1, label_smoothing=self.smoothing),
            "identity": functional.cross_entropy(likeness * 14, identity, ignore_index=-1) * 0.3,
            "shape": _known_error(facts[:, :5], true_facts[:, :5]) * 2,
            "colour": _known_error(facts[:, 5:8], true_facts[:, 5:8]) * self.colour_weight,
            "awkward": functional.binary_cross_entropy_with_logits(facts[known, 8], true_facts[known, 8]) * 1.5,
        }


class NumeralLesson(FaceLesson):
    answers = POLYHEDRA + len(HANDED_ON)
    identities = POLYHEDRA

    def answer(self, crop: Crop) -> tuple[int, int]:
        if crop.kind >= POLYHEDRA:
            return POLYHEDRA + list(HANDED_ON).index(shape(crop.kind)), -1
        return SYMBOL if 0 < crop.kind < SYMBOL else crop.kind, crop.kind if crop.kind > SYMBOL else -1


class PolyhedronLesson(FaceLesson):
    answers = len(HANDED_ON["d20"])
    identities = answers + SYMBOLS
    smoothing = 0.0
    colour_weight = 0.0  # the numeral network tells the colour

    def answer(self, crop: Crop) -> tuple[int, int]:
        if crop.kind < POLYHEDRA:
            return -1, -1
        face = FACES[crop.kind]
        return face, self.answers + crop.symbol if face == LOGO else face

    def ruled_out(self, crops: list[Crop]) -> Tensor:
        """The die's shape is known by then, and a d8 has no 9 to mistake its 6 for."""
        ruled_out = torch.ones(len(crops), self.answers, dtype=torch.bool)
        for row, crop in zip(ruled_out, crops, strict=True):
            row[list(HANDED_ON.get(shape(crop.kind), ()))] = False
        return ruled_out


def _half_precision() -> torch.autocast:
    """A third quicker on processors that have it, and far slower on others."""
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


def _batch(arrays: list[Array]) -> Tensor:
    return torch.from_numpy(np.stack(arrays))


def _known_error(guess: Tensor, truth: Tensor) -> Tensor:
    known = ~truth.isnan()
    return functional.smooth_l1_loss(guess[known], truth[known], beta=0.03, reduction="sum") / known.sum().clamp(min=1)


def _targets(tile: Tile) -> tuple[Array, Array, Array]:
    side = tile.picture.shape[0]
    ys, xs = (np.indices((side // CELL_PX,) * 2, np.float32) + 0.5) * CELL_PX
    heat = np.zeros_like(xs)
    marked = np.ones_like(xs)
    shape = np.full((3, *xs.shape), np.nan, np.float32)
    for x, y, size in tile.dice:
        if not _TOLERATED_PX[0] < size < _TOLERATED_PX[1]:
            continue
        away = np.hypot(xs - x, ys - y)
        if not (_WANTED_PX[0] < size < _WANTED_PX[1] and 3 < x < side - 3 and 3 < y < side - 3):
            marked[away < max(size * 0.4, 7)] = 0
        own = np.exp(-((away - away.min()) ** 2) / (2 * max(size * 0.13, 2.5) ** 2)) * (away < size * 0.5 + 2)
        near = (own > 0.3) & (own > heat)
        if tile.exact:
            shape[:, near] = [
                (x - xs[near]) / CELL_PX,
                (y - ys[near]) / CELL_PX,
                np.log(size / USUAL_PX) + 0 * xs[near],
            ]
        heat = np.maximum(heat, own).astype(np.float32)
    return heat, marked, shape
