"""Trains one network, and exports it."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from adrenatray.vision.pixels import CROP_PX, Array, cut
from adrenatray.vision.stills.finder import find
from adrenatray.vision.training.chance import seed
from adrenatray.vision.training.lessons import FaceLesson, FinderLesson
from adrenatray.vision.training.muon import Muon
from adrenatray.vision.training.resuming import blend, resume
from adrenatray.vision.training.samples import Samples, Sources

_REPORT_EVERY = 250
_PHANTOMS = 4000
_WARM_UP = 0.06  # of the steps
_PROTOTYPE_RATE = 0.01
_POLISHING_RATE = 0.0006


@dataclass(frozen=True)
class Course:
    name: str
    lesson: type[FinderLesson | FaceLesson]
    start: str  # the earlier network that it starts from
    steps: int
    rate: float  # at its peak
    mines: bool = False  # the new finder's mistakes
    # Learning new answers quickly wears down the old ones. Such a network is then blended with the one that it
    # started from, and trained gently for this many more steps.
    polishing: int = 0


def fit(course: Course, share: float, sources: Sources, start: Path, out: Path) -> None:
    """Uses one core."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    cv2.setNumThreads(1)
    samples = Samples(course.name, sources, 1)
    if course.mines:
        _mine(samples, out)
    earlier = start / f"{course.start}.onnx"
    final, rough, blended = (out / f"{course.name}{stage}.onnx" for stage in ("", "-rough", "-blended"))
    if not course.polishing:
        _train(course.lesson(), samples, earlier, round(course.steps * share), course.rate, final)
        return
    if not rough.exists():
        _train(course.lesson(), samples, earlier, round(course.steps * share), course.rate, rough)
    blend(earlier, rough, blended)
    seed(2)  # not the same examples again
    _train(course.lesson(), samples, blended, round(course.polishing * share), _POLISHING_RATE, final)


def _train(
    lesson: FinderLesson | FaceLesson, samples: Samples, start: Path, steps: int, rate: float, target: Path
) -> None:
    resume(lesson.net, start, lesson.pictures(samples))
    lesson.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimisers = _optimisers(lesson, rate)
    schedules = [torch.optim.lr_scheduler.LambdaLR(each, lambda step: _pace(step / steps)) for each in optimisers]
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step in range(1, steps + 1):
        losses = lesson(samples)
        lesson.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(lesson.net.parameters(), 5)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        totals.update({part: loss.item() / _REPORT_EVERY for part, loss in losses.items()})
        if step % _REPORT_EVERY == 0:
            report = "  ".join(f"{part} {total:.3f}" for part, total in totals.items())
            print(f"{target.stem} {step}/{steps}  {time.monotonic() - started:.0f} s  {report}", flush=True)
            totals.clear()
            export(lesson, target.with_stem(f"{target.stem}-so-far"))
            lesson.train()
    export(lesson, target)


def _optimisers(lesson: FinderLesson | FaceLesson, rate: float) -> list[torch.optim.Optimizer]:
    named = dict(lesson.net.named_parameters())
    inner = {
        name: each for name, each in named.items() if each.ndim > 1 and name not in ("head.weight", "head.1.weight")
    }
    rest = [each for name, each in named.items() if name not in inner]
    groups = [
        {"params": rest, "lr": rate / 3},
        {"params": list(lesson.parameters(recurse=False)), "lr": _PROTOTYPE_RATE},
    ]
    return [Muon(list(inner.values()), rate), torch.optim.AdamW(groups, weight_decay=0.01)]


def _pace(done: float) -> float:
    return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))


def export(lesson: FinderLesson | FaceLesson, path: Path) -> None:
    free = {0: "count", 1: "height", 2: "width"} if isinstance(lesson, FinderLesson) else {0: "count"}
    torch.onnx.export(
        lesson.net.eval(),
        (torch.zeros(2, CROP_PX, CROP_PX, 3, dtype=torch.uint8),),
        path,
        input_names=["pictures"],
        output_names=list(lesson.outputs),
        dynamic_axes={"pictures": free},
        opset_version=17,
        dynamo=False,  # the other exporter stores source paths in the file
    )


def _mine(samples: Samples, weights: Path) -> None:
    """Collect what the finder mistakes for dice, for the face network to learn to refuse."""
    while not (weights / "finder.onnx").exists():
        time.sleep(1)
    # One block: small crops kept between the finder's large buffers would fragment gigabytes of heap.
    block = np.empty((_PHANTOMS, CROP_PX, CROP_PX, 3), np.uint8)
    for place, crop in zip(block, _phantoms(samples, weights), strict=False):
        place[:] = crop
        samples.phantoms.append(place)


def _phantoms(samples: Samples, weights: Path) -> Iterator[Array]:
    for _ in range(_PHANTOMS // 2):
        tile = samples.tile(256)
        x, y, size = tile.dice.T
        for spot in find(tile.picture, 1, weights):
            if not ((np.hypot(x - spot.x, y - spot.y) < size * 0.5) & (size < spot.size * 2)).any():
                yield cut(tile.picture, spot.x, spot.y, spot.size)
