"""Trains one network, saving its place as it goes."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import cv2
import torch
from torch.utils.data import DataLoader, IterableDataset

from adrenatray.vision.training.export import export
from adrenatray.vision.training.lessons import Batch, Lesson
from adrenatray.vision.training.supplies import Sources, Supplies

_SAVE_EVERY = 250  # steps
_WARM_UP = 150
_COOLING = 0.6  # the last share of a round, over which the rate falls to nothing
_LONGEST_GRADIENT = 10


class Round(NamedTuple):
    """The rate of learning rises to its peak, stays there, and falls to nothing."""

    steps: int
    peak: float  # against its course's rate


@dataclass(frozen=True)
class Course:
    name: str
    lesson: type[Lesson]
    rate: float
    rounds: list[Round]

    @property
    def steps(self) -> int:
        return sum(each.steps for each in self.rounds)

    def shortened(self, share: float) -> "Course":
        return replace(self, rounds=[Round(round(steps * share), peak) for steps, peak in self.rounds])

    def pace(self, step: int) -> float:
        for steps, peak in self.rounds:
            if step <= steps:
                return peak * min(step / _WARM_UP, 1, (steps + 1 - step) / (steps * _COOLING))
            step -= steps
        return 0


@dataclass(frozen=True)
class Machine:
    device: str
    drawers: int  # processes that draw examples; with none, the one that learns draws them too

    def half_precision(self) -> torch.autocast:
        """Much quicker on hardware that has it, and far slower on any other."""
        if self.device == "cuda":
            return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_bf16_supported())
        return torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


class _Examples(IterableDataset[Batch]):
    def __init__(self, lesson: type[Lesson], sources: Sources, run: Path, first_step: int) -> None:
        self._lesson = lesson
        self._sources = sources
        self._run = run
        self._first_step = first_step

    def __iter__(self) -> Iterator[Batch]:
        cv2.setNumThreads(1)
        worker = torch.utils.data.get_worker_info()
        seed = self._first_step + (worker.id if worker else 0)  # so that a resumed run sees new examples
        supplies = Supplies(self._sources, self._lesson.makes(), self._lesson.die_px, seed)
        return self._lesson.batches(supplies, self._run)


def fit(course: Course, sources: Sources, run: Path, machine: Machine) -> None:
    """Carries on from the place saved in `run`, and leaves the network there as it stands after each save."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    lesson = course.lesson().to(machine.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimisers = lesson.optimisers(course.rate)
    peaks = [each.param_groups[0]["lr"] for each in optimisers]
    place = run / f"{course.name}.pt"
    done = _resume(place, lesson, optimisers)
    steps = range(done + 1, course.steps + 1)
    batches = DataLoader(_Examples(course.lesson, sources, run, done + 1), None, num_workers=machine.drawers)
    totals: Counter[str] = Counter()
    started = time.monotonic()
    for step, batch in zip(steps, batches if steps else [], strict=False):
        pictures, *truths = (each.to(machine.device) for each in batch)
        with machine.half_precision():
            answers = lesson.net(pictures)
        answers = answers if isinstance(answers, tuple) else (answers,)
        losses = lesson.losses([each.float() for each in answers], truths)
        lesson.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(lesson.parameters(), _LONGEST_GRADIENT)
        for optimiser, peak in zip(optimisers, peaks, strict=True):
            optimiser.param_groups[0]["lr"] = peak * course.pace(step)
            optimiser.step()
        totals.update({part: loss.item() / _SAVE_EVERY for part, loss in losses.items()})
        if step % _SAVE_EVERY == 0 or step == course.steps:
            report = "  ".join(f"{part} {total:.3f}" for part, total in totals.items())
            print(f"{course.name} {step}/{course.steps}  {time.monotonic() - started:.0f} s  {report}", flush=True)
            totals.clear()
            export(lesson, run / f"{course.name}.onnx")
            _save(place, step, lesson, optimisers)


def _save(place: Path, step: int, lesson: Lesson, optimisers: list[torch.optim.Optimizer]) -> None:
    draft = place.with_suffix(".draft")
    states = [each.state_dict() for each in optimisers]
    torch.save({"step": step, "lesson": lesson.state_dict(), "optimisers": states}, draft)
    draft.replace(place)


def _resume(place: Path, lesson: Lesson, optimisers: list[torch.optim.Optimizer]) -> int:
    """Returns how many steps are done."""
    if not place.exists():
        return 0
    saved = torch.load(place, "cpu")
    lesson.load_state_dict(saved["lesson"])
    for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    return int(saved["step"])
