"""Trains all four networks: python -m adrenatray.vision.training PHOTOS SCENERY..."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import torch
import typer

from adrenatray.vision.stills.networks import WEIGHTS
from adrenatray.vision.training.fit import Course, Machine, Round, fit
from adrenatray.vision.training.lessons import CheckerLesson, FaceLesson, FinderLesson, PoseLesson
from adrenatray.vision.training.supplies import Sources

# Two at a time, in this order: each borrows from those before it.
COURSES = [
    Course("finder", FinderLesson, 0.012, [Round(7_500, 1)]),
    Course("pose", PoseLesson, 0.012, [Round(11_500, 1), Round(4_000, 0.2)]),
    Course("face", FaceLesson, 0.012, [Round(7_200, 1), Round(5_000, 0.22)]),
    Course("checker", CheckerLesson, 0.0007, [Round(1_500, 1), Round(1_250, 0.6)]),
]
_AT_ONCE = 2
_MOST_DRAWERS = 6  # for each network; each holds about 3 GB of drawn dice and photos


def train(
    photos: Annotated[Path, typer.Argument(exists=True, help="A folder of sources, each with a labels.jsonl.")],
    scenery: Annotated[list[Path], typer.Argument(exists=True, help="Folders of real photos without dice.")],
    d20s: Annotated[
        Path | None, typer.Option(exists=True, help="Sources with one d20 a photo. Default: d20-train beside PHOTOS.")
    ] = None,
    fonts: Annotated[Path, typer.Option(exists=True)] = Path("/usr/share/fonts"),
    things: Annotated[Path, typer.Option(exists=True, help="Cut-outs of things that are no dice, as PNG.")] = Path(
        "/usr/share/tuxpaint/stamps"
    ),
    out: Annotated[Path, typer.Option(help="A run carries on from where it stopped here.")] = Path("training-run"),
    only: Annotated[list[str] | None, typer.Option(help="Train just this network, and install nothing.")] = None,
    share: Annotated[float, typer.Option(min=0.001, help="Of the steps. Below 1, nothing is installed.")] = 1,
) -> None:
    names = [course.name for course in COURSES]
    if set(only or []) - set(names):
        raise typer.BadParameter(f"The networks are {', '.join(names)}", param_hint="--only")
    out.mkdir(parents=True, exist_ok=True)
    sources = Sources(photos, d20s or photos.with_name("d20-train"), fonts, things, scenery)
    courses = [each.shortened(share) for each in COURSES if each.name in (only or names)]
    with ProcessPoolExecutor(_AT_ONCE, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for job in [pool.submit(fit, course, sources, out, _this_machine()) for course in courses]:
            job.result()
    if share >= 1 and not only:
        for name in names:
            shutil.copy(out / f"{name}.onnx", WEIGHTS)


def _this_machine() -> Machine:
    spare_cores = (os.cpu_count() or 1) // _AT_ONCE - 1
    return Machine("cuda" if torch.cuda.is_available() else "cpu", max(min(spare_cores, _MOST_DRAWERS), 0))


if __name__ == "__main__":
    typer.run(train)
