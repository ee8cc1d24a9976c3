"""Draws what asking more or less trades, on the measuring photos and on some that are kept apart from them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.photo import open_photo
from adrenatray.vision.pixels import Array, shrink
from adrenatray.vision.reader import NOTHING_KNOWN, USUAL_CAUTION, Reader
from adrenatray.vision.stills.candidates import Candidate
from adrenatray.vision.stills.tops import Caution
from benchmark.scoring import DICE, READ_WITH, Figures, figures_of, rows_of, sources, weighted

KEPT_APART = ["d6-train/tomitomi3", "icon/bloodbowl-logo6-crops"]  # training skips the first, which has no boxes
TESTS = {
    "Pipped d6": ["d6-test", "d6-more"],
    "Numeral d6": ["numeral-d6"],
    "d10": ["d10"],
    "d20": ["d20"],
    "RPG sets": ["rpg"],
}
PLOT = Path(__file__).parents[1] / "docs" / "pictures" / "doubt.png"
SURE = [0, 0.6, 0.85, 0.95, 0.99]
_SHRUNK = [1, 0.3]  # and enlarged again. As they are, the photos kept apart are too easy to choose by
_MOST_PHOTOS = 15  # of one source
_A_LOGO = -1  # untaught, any sure answer to it is wrong


class Looked(NamedTuple):
    faces: list[int]
    picture: Array
    candidates: list[Candidate]


class Source:
    def __init__(self, folder: Path, base: str, scales: list[float]) -> None:
        self._dice_set = DiceSet(base)
        self._photos = list(self._look(folder, scales))

    def figures(self, caution: Caution) -> Figures:
        reader = Reader(self._dice_set, caution)
        return figures_of(
            [
                (faces, reader.conclude(picture, candidates, False, NOTHING_KNOWN))
                for faces, picture, candidates in self._photos
            ]
        )

    def _look(self, folder: Path, scales: list[float]) -> Iterator[Looked]:
        reader = Reader(self._dice_set)
        labels = rows_of(folder / "labels.jsonl")
        for label, scale in product(labels[:: len(labels) // _MOST_PHOTOS + 1], scales):
            picture = open_photo(folder / label["image"])[0]
            picture = cv2.resize(shrink(picture, scale), picture.shape[1::-1])
            faces = [_A_LOGO if face == "logo" else int(face) for face in label["faces"]]
            yield Looked(faces, picture, reader.examine(picture, reader.spots(picture, None), quickly=False))


def report() -> None:
    figure = Figure((7.5, 4.2), 120, layout="constrained")
    axes = figure.subplots()
    for name, its_sources in _curves():
        curve = [_over(its_sources, replace(USUAL_CAUTION, face=sure, top=sure, shape=sure)) for sure in SURE]
        for sure, figures in zip(SURE, curve, strict=True):
            print(f"{name}, sure at {sure:.0%}".ljust(40), figures, flush=True)
        (line,) = axes.plot([each.asked for each in curve], [each.silent for each in curve], ".-", label=name)
        used = _over(its_sources, USUAL_CAUTION)
        axes.plot(used.asked, used.silent, "o", markersize=11, fillstyle="none", color=line.get_color())
    axes.set(xlabel="Throws asked about", ylabel="Throws silently wrong", xlim=(0, 1.02))
    axes.set_title(f"The least odds of a shape, a top and a face, from 0 to {SURE[-1]:.0%}. Ringed: as shipped")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(PLOT, metadata={"Software": None})


def _curves() -> Iterator[tuple[str, list[Source]]]:
    yield "Kept apart", [Source(DICE / name, "pips", _SHRUNK) for name in KEPT_APART]
    for name, groups in TESTS.items():
        yield name, [Source(folder, READ_WITH[group], [1]) for group in groups for folder in sources(group)]


def _over(its_sources: list[Source], caution: Caution) -> Figures:
    return weighted(source.figures(caution) for source in its_sources)
