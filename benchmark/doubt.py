"""Chooses when the reader asks, on photos that are neither trained nor tested on, and draws what that trades."""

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
from adrenatray.vision.reader import Reader
from adrenatray.vision.stills.eyes import Opinion
from adrenatray.vision.stills.verdict import USUAL_CAUTION, Caution
from benchmark.accuracy import DICE, READ_WITH, Figures, figures_of, rows_of, sources, weighted

KEPT_APART = ["d6-train/tomitomi3", "icon/bloodbowl-logo6-crops"]  # training skips the first, which has no boxes
TESTS = {
    "Pipped d6": ["d6-test", "d6-more"],
    "Numeral d6": ["numeral-d6"],
    "d10": ["d10"],
    "d20": ["d20"],
    "Ten mixed dice": ["mixed"],
}
PLOT = Path(__file__).parents[1] / "docs" / "pictures" / "doubt.png"
SURE = [0, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99]
AWKWARD = [0.15, 0.25, 0.4, 0.55]
QUESTIONS_PER_SILENT_ERROR = 40  # the aim is at most 8% of one and 0.2% of the other
_SHRUNK = [1, 0.5, 0.35, 0.25]  # and enlarged again. As they are, these photos are too easy to choose by
_A_LOGO = -1  # untaught, any sure answer to it is wrong


class Looked(NamedTuple):
    faces: list[int]
    picture: Array
    opinions: list[Opinion]


class Source:
    def __init__(self, folder: Path, base: str, scales: list[float]) -> None:
        self._dice_set = DiceSet(base)
        self._photos = list(self._look(folder, scales))

    def figures(self, caution: Caution) -> Figures:
        reader = Reader(self._dice_set, caution)
        return figures_of([(each.faces, reader.conclude(each.picture, each.opinions)) for each in self._photos])

    def _look(self, folder: Path, scales: list[float]) -> Iterator[Looked]:
        reader = Reader(self._dice_set)
        for label, scale in product(rows_of(folder / "labels.jsonl"), scales):
            picture = open_photo(folder / label["image"])[0]
            picture = cv2.resize(shrink(picture, scale), picture.shape[1::-1])
            faces = [_A_LOGO if face == "logo" else int(face) for face in label["faces"]]
            yield Looked(faces, picture, reader.examine(picture, reader.spots(picture, None), quickly=False))


def report() -> None:
    apart = [Source(DICE / name, "pips", _SHRUNK) for name in KEPT_APART]
    cautions = [Caution(sure, awkward) for sure in SURE for awkward in AWKWARD]
    tried = {caution: _over(apart, caution) for caution in cautions}
    for caution in sorted(tried, key=lambda caution: _cost(tried[caution]))[:8]:
        print(caution, tried[caution], f" cost {_cost(tried[caution]):.3f}")
    print("in use:", USUAL_CAUTION, _over(apart, USUAL_CAUTION), flush=True)

    figure = Figure((7.5, 4.2), 120, layout="constrained")
    axes = figure.subplots()
    for name, its_sources in _curves(apart):
        curve = [_over(its_sources, replace(USUAL_CAUTION, sure=sure)) for sure in SURE]
        (line,) = axes.plot([each.asked for each in curve], [each.silent for each in curve], ".-", label=name)
        used = _over(its_sources, USUAL_CAUTION)
        axes.plot(used.asked, used.silent, "o", markersize=11, fillstyle="none", color=line.get_color())
    axes.set(xlabel="Throws asked about", ylabel="Throws silently wrong", xlim=(0, 1.02))
    axes.set_title(f"The least odds of a face, from 0 to {SURE[-1]:.0%}. Ringed: {USUAL_CAUTION.sure:.0%}, as shipped")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(PLOT, metadata={"Software": None})


def _curves(apart: list[Source]) -> Iterator[tuple[str, list[Source]]]:
    yield "Kept apart, to choose by", apart
    for name, groups in TESTS.items():
        yield name, [Source(folder, READ_WITH[group], [1]) for group in groups for folder in sources(group)]


def _over(its_sources: list[Source], caution: Caution) -> Figures:
    return weighted(source.figures(caution) for source in its_sources)


def _cost(figures: Figures) -> float:
    return figures.asked + QUESTIONS_PER_SILENT_ERROR * figures.silent
