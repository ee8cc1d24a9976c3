"""Trains all four networks: python -m adrenatray.vision.training PHOTOS SCENERY..."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import typer

from adrenatray.vision.stills.networks import WEIGHTS
from adrenatray.vision.training.fit import Course, fit
from adrenatray.vision.training.lessons import FaceLesson, FinderLesson, NumeralLesson, PolyhedronLesson
from adrenatray.vision.training.resuming import compact
from adrenatray.vision.training.samples import Sources

# Two at a time, in this order. The last two need the new finder.
COURSES = [
    Course("finder", FinderLesson, "finder", 9_500, 0.003),
    Course("polyhedra", PolyhedronLesson, "numerals", 15_000, 0.009),
    Course("numerals", NumeralLesson, "numerals", 7_500, 0.0035, mines=True, polishing=4_000),
    Course("faces", FaceLesson, "faces", 4_000, 0.0005, mines=True),
]


def train(
    photos: Annotated[Path, typer.Argument(exists=True, help="A folder of sources, each with a labels.jsonl.")],
    scenery: Annotated[list[Path], typer.Argument(exists=True, help="Folders of real photos without dice.")],
    d20s: Annotated[
        Path | None, typer.Option(exists=True, help="Sources with one d20 a photo. Default: d20-train beside PHOTOS.")
    ] = None,
    start: Annotated[Path, typer.Option(exists=True, help="The weights to start from.")] = WEIGHTS,
    fonts: Path = Path("/usr/share/fonts"),
    out: Annotated[Path, typer.Option(help="A run carries on after the networks that it finds here.")] = Path(
        "training-run"
    ),
    share: Annotated[
        float, typer.Option(min=0.005, help="Of the steps. Below 1, the shipped weights are left alone.")
    ] = 1,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    sources = Sources(photos, d20s or photos.with_name("d20-train"), fonts, scenery)
    left = [course for course in COURSES if not (out / f"{course.name}.onnx").exists()]
    with ProcessPoolExecutor(2, max_tasks_per_child=1) as pool:
        for job in [pool.submit(fit, course, share, sources, start, out) for course in left]:
            job.result()
    if share >= 1:
        for course in COURSES:
            compact(Path(shutil.copy(out / f"{course.name}.onnx", WEIGHTS)))


if __name__ == "__main__":
    typer.run(train)
