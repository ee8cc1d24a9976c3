"""Trains one network for one stage, and exports it."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch

from adrenatray.vision.pixels import CROP_PX, Array, cut
from adrenatray.vision.stills.finder import find
from adrenatray.vision.training.lessons import FaceLesson, FinderLesson, NumeralLesson
from adrenatray.vision.training.samples import Samples, Sources

_REPORT_EVERY = 500
_PHANTOMS = 6000
_LESSONS: dict[str, type[FinderLesson | FaceLesson]] = {
    "finder": FinderLesson,
    "faces": FaceLesson,
    "numerals": NumeralLesson,
}


def fit(name: str, steps: int, rate: float, stage: int, sources: Sources, out: Path) -> None:
    """Carries on from the checkpoint in `out`, if there is one. Uses one core."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(stage)
    cv2.setNumThreads(1)
    lesson = _LESSONS[name]()
    lesson.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    checkpoint = out / f"{name}.pt"
    if checkpoint.exists():
        lesson.load_state_dict(torch.load(checkpoint))
    elif name == "numerals":  # it starts from all that the pip reader knows about dice
        learned = torch.load(out / "faces.pt")
        lesson.load_state_dict({key: value for key, value in learned.items() if "head" not in key}, strict=False)
    samples = Samples(name, sources, stage)
    if name != "finder" and (out / "finder.onnx").exists():
        _mine(samples, out)
    optimiser = torch.optim.AdamW(lesson.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False, final_div_factor=20
    )
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step in range(1, steps + 1):
        losses = lesson(samples)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(lesson.parameters(), 5)
        optimiser.step()
        schedule.step()
        totals.update({part: loss.item() / _REPORT_EVERY for part, loss in losses.items()})
        if step % _REPORT_EVERY == 0:
            report = "  ".join(f"{part} {total:.3f}" for part, total in totals.items())
            print(f"{name} {step}/{steps}  {time.monotonic() - started:.0f} s  {report}", flush=True)
            totals.clear()
            torch.save(lesson.state_dict(), checkpoint)
    torch.save(lesson.state_dict(), checkpoint)
    export(lesson, out / f"{name}.onnx")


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
