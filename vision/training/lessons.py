"""What each network is shown, and what it is marked on."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Protocol, Self, TypeVar

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from adrenatray.vision.pixels import CROP_PX, Array
from adrenatray.vision.solids import SOLIDS
from adrenatray.vision.stills import cells, marks
from adrenatray.vision.stills.finder import CELL_PX, USUAL_PX
from adrenatray.vision.training import borrowing, crops, nets, patches
from adrenatray.vision.training.chance import chance
from adrenatray.vision.training.muon import Muon
from adrenatray.vision.training.printing import Make
from adrenatray.vision.training.supplies import Supplies
from adrenatray.vision.training.tiles import Tile, tile

Batch = list[Array]  # the pictures, and then what is true of them

_WANTED_PX = 16, 48  # the sizes the finder must report
_TOLERATED_PX = 10, 72  # and those it may
_NEVER = 50  # off a logit


class Lesson(nn.Module):
    outputs: ClassVar[tuple[str, ...]]
    mix: ClassVar[tuple[float, ...]]  # the shares of each Make
    die_px: ClassVar[int] = 44  # how finely its dice are drawn
    input_px: ClassVar[int] = CROP_PX
    net: nn.Module

    @classmethod
    def makes(cls) -> dict[Make, float]:
        return dict(zip(Make, cls.mix, strict=True))

    @staticmethod
    def batches(supplies: Supplies, run: Path) -> Iterator[Batch]:
        """`run` holds the networks that have been trained so far."""
        raise NotImplementedError

    def losses(self, answers: list[Tensor], truths: list[Tensor]) -> dict[str, Tensor]:
        raise NotImplementedError

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        named = dict(self.named_parameters())
        inner = [name for name, each in named.items() if each.ndim > 1 and "head" not in name and "." in name]
        rest = [each for name, each in named.items() if name not in inner]
        return [Muon([named[name] for name in inner], rate), torch.optim.AdamW(rest, rate / 4, weight_decay=0.01)]


class FinderLesson(Lesson):
    outputs = ("cells",)
    mix = (0.5, 0.08, 0.11, 0.07, 0.08, 0.06, 0.1)
    die_px = 36

    def __init__(self) -> None:
        super().__init__()
        self.net = nets.FinderNet()

    @staticmethod
    def batches(supplies: Supplies, run: Path) -> Iterator[Batch]:
        for tiles in _shown_again(lambda: [tile(supplies)], fresh=4, again=8, kept=6_000):
            yield _stacked([(each.picture, *_finder_targets(each)) for each in tiles])

    def losses(self, answers: list[Tensor], truths: list[Tensor]) -> dict[str, Tensor]:
        (found,) = answers
        heat, marked, shape = truths
        logit = found[:, 0]
        miss = (logit.sigmoid() - heat).abs()
        error = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none") * miss.square() * marked
        return {"found": error.sum() / 50, "shape": _known_error(found[:, 1:], shape) * 2}


class PoseLesson(Lesson):
    outputs = ("shapes", "facts", "sides")
    mix = (0.27, 0.09, 0.19, 0.1, 0.12, 0.09, 0.14)

    def __init__(self) -> None:
        super().__init__()
        self.net = nets.PoseNet()

    @staticmethod
    def batches(supplies: Supplies, run: Path) -> Iterator[Batch]:
        makers = _crop_makers(supplies, run, (0.65, 0.075, 0.02, 0.025, 0.12, 0.11))
        for shown in _shown_again(makers, fresh=18, again=46, kept=40_000):
            yield _stacked([(crop.picture, crop.shape, crop.facts, crop.sides) for crop in shown])

    def losses(self, answers: list[Tensor], truths: list[Tensor]) -> dict[str, Tensor]:
        shapes, facts, sides = answers
        true_shapes, true_facts, true_sides = truths
        weight = true_sides[:, cells.WEIGHT, None].nan_to_num()
        turns = slice(cells.LEAN.stop, None)

        def side_error(part: slice) -> Tensor:
            return _known_error(sides[:, part], true_sides[:, part], weight)

        return {
            "shape": functional.cross_entropy(shapes, true_shapes, label_smoothing=0.004),
            "place": _known_error(facts[:, : cells.BODY.start], true_facts[:, : cells.BODY.start]) * 3,
            "colour": _known_error(facts[:, cells.BODY], true_facts[:, cells.BODY]) * 1.5,
            "stacked": _known_surprise(facts[:, cells.STACKED], true_facts[:, cells.STACKED]),
            "weight": _known_surprise(sides[:, cells.WEIGHT], true_sides[:, cells.WEIGHT]) * 3,
            "top": _known_surprise(sides[:, cells.ON_TOP], true_sides[:, cells.ON_TOP], weight[:, 0]) * 0.4,
            "middle": side_error(cells.TO_MIDDLE) * 8,
            "lean": side_error(cells.LEAN) * 5,
            "turn": side_error(turns) * 2,
        }


class FaceLesson(Lesson):
    outputs = ("marks", "embedding")
    mix = (0.22, 0.18, 0.19, 0.07, 0.07, 0.09, 0.18)
    die_px = 52
    input_px = marks.FACE_PX

    def __init__(self) -> None:
        super().__init__()
        self.net = nets.FaceNet()
        self.prototypes = nn.Parameter(torch.randn(patches.IDENTITIES, nets.EMBEDDING) * 0.05)
        ruled_out = [[mark not in marks.POSSIBLE[solid] for mark in range(marks.MARKS)] for solid in SOLIDS]
        self.register_buffer("ruled_out", torch.tensor(ruled_out))

    @staticmethod
    def batches(supplies: Supplies, run: Path) -> Iterator[Batch]:
        real_sides = borrowing.RealSides(run)

        def make() -> list[patches.Patch]:
            if chance(0.22) and (side := real_sides.any(supplies)):
                return patches.real(side)
            return patches.nothing(supplies) if chance(0.1) else patches.rendered(supplies)

        for shown in _shown_again(make, fresh=56, again=72, kept=150_000):
            yield _stacked([(patch.picture, patch.solid, patch.mark, patch.identity) for patch in shown])

    def losses(self, answers: list[Tensor], truths: list[Tensor]) -> dict[str, Tensor]:
        logits, embedding = answers
        solids, true_marks, identities = truths
        ruled_out = self.get_buffer("ruled_out")[solids]  # the shape is known by then, and a d8 has no 9
        odds = logits.masked_fill(ruled_out, -_NEVER).log_softmax(1)
        likeness = embedding @ functional.normalize(self.prototypes).T
        return {
            "mark": functional.nll_loss(odds, true_marks),
            "modesty": -odds[~ruled_out].mean() * 0.003,
            "identity": functional.cross_entropy(likeness * 14, identities, ignore_index=patches.NO_IDENTITY) * 0.3,
        }


class CheckerLesson(Lesson):
    outputs = ("shapes",)
    mix = (0.38, 0.1, 0.14, 0.09, 0.1, 0.08, 0.11)

    def __init__(self) -> None:
        super().__init__()
        self.net = nets.CheckerNet()
        self.net.load_state_dict(load_file(hf_hub_download(nets.BACKBONE, "model.safetensors")), strict=False)

    @staticmethod
    def batches(supplies: Supplies, run: Path) -> Iterator[Batch]:
        makers = _crop_makers(supplies, run, (0.42, 0.11, 0.03, 0.05, 0.17, 0.22))
        for shown in _shown_again(makers, fresh=32, again=0, kept=0):
            yield _stacked([(crop.picture, crop.shape) for crop in shown])

    def losses(self, answers: list[Tensor], truths: list[Tensor]) -> dict[str, Tensor]:
        return {"shape": functional.cross_entropy(answers[0], truths[0], label_smoothing=0.004)}

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        """Its filters must keep their published lengths."""
        learning = [each for each in self.parameters() if each.requires_grad]
        return [torch.optim.AdamW(learning, rate, weight_decay=0.02, fused=True)]


class _Example(Protocol):
    def varied(self) -> Self: ...


_Any = TypeVar("_Any", bound=_Example)


def _shown_again(make: Callable[[], list[_Any]], fresh: int, again: int, kept: int) -> Iterator[list[_Any]]:
    """Drawing an example costs more than learning from it, so each is shown a few times, varied and far apart."""
    earlier: deque[_Any] = deque(maxlen=kept)
    made: list[_Any] = []
    while True:
        while len(made) < fresh:
            made += make()
        shown, made = made[:fresh], made[fresh:]
        earlier += shown
        yield shown + [example.varied() for example in random.choices(earlier, k=again)]


def _crop_makers(supplies: Supplies, run: Path, shares: Sequence[float]) -> Callable[[], list[crops.Crop]]:
    """The shares are of rendered dice, real d6, real d20, spots beside them, drawn things and the finder's mistakes."""
    phantom = borrowing.Phantoms(run).any
    makers = [crops.rendered_die, crops.real_d6, crops.real_d20, crops.beside_a_real_die, crops.drawn_no_die, phantom]
    return lambda: [random.choices(makers, shares)[0](supplies)]


def _stacked(rows: Sequence[tuple[Array | int, ...]]) -> Batch:
    return [np.array(column) for column in zip(*rows, strict=True)]


def _known_error(guess: Tensor, truth: Tensor, weight: Tensor | float = 1) -> Tensor:
    error = functional.smooth_l1_loss(guess, truth.nan_to_num(), beta=0.02, reduction="none")
    return _mean_where_known(error, truth, weight)


def _known_surprise(logit: Tensor, truth: Tensor, weight: Tensor | float = 1) -> Tensor:
    error = functional.binary_cross_entropy_with_logits(logit, truth.nan_to_num(), reduction="none")
    return _mean_where_known(error, truth, weight)


def _mean_where_known(error: Tensor, truth: Tensor, weight: Tensor | float) -> Tensor:
    weights = torch.where(truth.isnan(), 0, weight)
    return (error * weights).sum() / weights.sum().clamp(min=1)


def _finder_targets(tile: Tile) -> tuple[Array, Array, Array]:
    side = tile.picture.shape[0]
    ys, xs = (np.indices((side // CELL_PX,) * 2, np.float32) + 0.5) * CELL_PX
    heat = np.zeros_like(xs)
    marked = np.ones_like(xs)
    shape = np.full((3, *xs.shape), np.nan, np.float32)
    for x, y, size in tile.dice.tolist():
        is_near = -size < x < side + size and -size < y < side + size
        if not (is_near and _TOLERATED_PX[0] < size < _TOLERATED_PX[1]):
            continue
        away = np.hypot(xs - x, ys - y)
        if not (_WANTED_PX[0] < size < _WANTED_PX[1] and 3 < x < side - 3 and 3 < y < side - 3):
            marked[away < max(size * 0.4, 7)] = 0
        own = np.exp(-((away - away.min()) ** 2) / (2 * max(size * 0.13, 2.5) ** 2)) * (away < size * 0.5 + 2)
        near = (own > 0.3) & (own > heat)
        if tile.exact:
            shape[0, near] = (x - xs[near]) / CELL_PX
            shape[1, near] = (y - ys[near]) / CELL_PX
            shape[2, near] = np.log(size / USUAL_PX)
        heat = np.maximum(heat, own).astype(np.float32)
    return heat, marked, shape
