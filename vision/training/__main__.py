"""Trains all three networks from nothing: python -m adrenatray.vision.training PHOTOS SCENERY..."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import typer

from adrenatray.vision.stills.networks import WEIGHTS
from adrenatray.vision.training.fit import fit
from adrenatray.vision.training.samples import Sources

# Each stage's (steps, peak learning rate) by network. From the second on, the last finder's mistakes are mined.
STAGES = [
    {"finder": (10_000, 0.004), "faces": (8_000, 0.003)},
    {"finder": (9_000, 0.003), "faces": (9_000, 0.002)},
    {"numerals": (10_000, 0.003), "faces": (16_000, 0.0015)},
    {"numerals": (30_000, 0.0024), "faces": (19_000, 0.0009)},
]


def train(
    photos: Annotated[Path, typer.Argument(exists=True, help="A folder of sources, each with a labels.jsonl.")],
    scenery: Annotated[list[Path], typer.Argument(exists=True, help="Folders of real photos without dice.")],
    fonts: Path = Path("/usr/share/fonts"),
    out: Annotated[Path, typer.Option(help="For checkpoints. A run carries on from any it finds.")] = Path(
        "training-run"
    ),
    share: Annotated[
        float, typer.Option(min=0.005, help="Of the steps. Below 1, the shipped weights are left alone.")
    ] = 1,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    sources = Sources(photos, fonts, scenery)
    for number, stage in enumerate(STAGES, 1):
        with ProcessPoolExecutor(len(stage)) as pool:
            jobs = [
                pool.submit(fit, name, round(steps * share), rate, number, sources, out)
                for name, (steps, rate) in stage.items()
            ]
            for job in jobs:
                job.result()
    for path in out.glob("*.onnx") if share >= 1 else []:
        shutil.copy(path, WEIGHTS)


if __name__ == "__main__":
    typer.run(train)
