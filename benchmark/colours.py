"""How well colours are named, on every source whose dice are all of one colour."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from adrenatray.vision import teaching
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.photo import open_photo
from adrenatray.vision.reader import Reader
from adrenatray.vision.reading import Reading
from adrenatray.vision.render.film import TUNGSTEN
from benchmark.accuracy import throws_of
from benchmark.scoring import DICE

WHITE_DICE = "d6-train/matteop65"
# Model-labelled, except for fudw, whose author gives each die's colour.
COLOURS = {
    "d6-test/burak": "white",
    "d6-test/its-dax": "white",
    "d6-test/jankowiak": "white",
    "d6-test/kosta": "white",
    "d6-test/rodrigo": "purple",
    "d6-test/sciman": "white",
    "d6-more/karolass": "red",
    "d6-more/martinvisser": "white",
    "numeral-d6/burks": "orange",
    "numeral-d6/gonzo": "white",
    "d20/heimisson": "black",
    "d20/imac1844": "green",
    "d20/willward1": "blue",
    "icon/fudw": "blue",
    "video/unr-shadow": "red",
    "video/unr-tiradas": "red",
    "video/wetzler": "white",
}


class Naming(NamedTuple):
    dice: int
    right: int
    doubted: int
    silent: int  # named wrongly, with no doubt
    split: int  # throws in which such a die lies beside one of another name


def naming(readings: list[Reading], truth: str) -> Naming:
    throws = [
        [colour for die, colour in zip(reading.dice, reading.colours, strict=True) if die.is_plain or die.symbol]
        for reading in readings
    ]
    colours = [colour for throw in throws for colour in throw]
    return Naming(
        dice=len(colours),
        right=sum(colour.name == truth for colour in colours),
        doubted=sum(colour.rival is not None for colour in colours),
        silent=sum(colour.name != truth and colour.rival is None for colour in colours),
        split=sum(len({colour.name for colour in throw if colour.rival is None}) > 1 for throw in throws),
    )


def of_source(name: str) -> Naming:
    return naming([reading for _, reading in throws_of(DICE / name) if reading], COLOURS[name])


def white_dice_under_tungsten(folder: Path, part: slice = slice(None)) -> Naming:
    """With the lamp's cast added to their photos."""
    reader = Reader(DiceSet())
    labels = teaching.read_labels(folder / "labels.jsonl")[part]
    pictures = (cv2.transform(open_photo(folder / label.image)[0], np.diag(TUNGSTEN)) for label in labels)
    return naming([reader.read(picture) for picture in pictures], "white")


def report() -> None:
    rows = []
    for name, colour in COLOURS.items():
        rows.append(of_source(name))
        print(f"{name}, {colour}".ljust(40), rows[-1], flush=True)
    print("all".ljust(40), Naming(*map(sum, zip(*rows, strict=True))))
    print(f"{WHITE_DICE}, under tungsten".ljust(40), white_dice_under_tungsten(DICE / WHITE_DICE))
