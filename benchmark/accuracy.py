"""The reader on real photos and clips. The method is in docs/model-card.md."""

import json
import math
import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from adrenatray.vision import teaching
from adrenatray.vision.cameras import Recording
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.photo import open_photo
from adrenatray.vision.reader import Reader
from adrenatray.vision.reading import Reading
from adrenatray.vision.render.film import TUNGSTEN
from adrenatray.vision.stills.colours import colour_name, nearest_colour
from adrenatray.vision.watcher import Watcher

DICE = Path(os.environ.get("ADRENATRAY_PHOTOS") or Path(__file__).parents[2] / "shared" / "dice")
WHITE_DICE = "d6-train/matteop65"
READ_WITH = {
    "d6-test": "pips",
    "d6-more": "pips",
    "d6-hard": "pips",
    "negative": "pips",
    "numeral-d6": "numerals",
    "d10": "d10",
    "d20": "polyhedral",
    "mixed": "polyhedral",
}
_ANYWHERE = 0, 0, math.inf, math.inf
Throw = tuple[list[int], Reading | None]


class Figures(NamedTuple):
    throws: int
    right: float
    silent: float
    asked: float
    dice: float

    def __str__(self) -> str:
        return f"{self.throws:4}  " + "  ".join(f"{name} {getattr(self, name):6.1%}" for name in self._fields[1:])


def photos(folder: Path, dice_set: DiceSet | None = None, part: slice = slice(None)) -> Figures:
    reader = Reader(dice_set or DiceSet())
    labels = teaching.read_labels(folder / "labels.jsonl")[part]
    return figures_of([(label.faces, reader.read(open_photo(folder / label.image)[0])) for label in labels])


def clips(folder: Path, part: slice = slice(None)) -> Figures:
    throws: list[Throw] = []
    for clip in rows_of(folder / "rolls.jsonl")[part]:
        watcher = Watcher(Reader(DiceSet()))
        frames = Recording(folder / clip["video"]).as_fast_as_possible()
        reported = {second: settled.reading for second, frame in frames if (settled := watcher.see(frame, second))}
        for roll in clip["rolls"]:
            in_time = [at for at in reported if roll["settled_from_s"] - 0.3 <= at <= roll["settled_to_s"] + 0.15]
            throws.append((roll["faces"], reported.pop(in_time[0]) if in_time else None))
        throws += [([], invented) for invented in reported.values()]
    return figures_of(throws)


def sources(group: str) -> list[Path]:
    return sorted((DICE / group).iterdir())


def of_set(group: str) -> dict[str, Figures]:
    if group in READ_WITH:
        return {each.name: photos(each, DiceSet(READ_WITH[group])) for each in sources(group)}
    return {each.name: clips(each) for each in sources(group)}


def foreign(group: str, base: str, part: slice = slice(None)) -> tuple[int, int]:
    """How many dice of a shape that the set lacks were read without a question, and of how many."""
    reader = Reader(DiceSet(base))
    taken = []
    for folder in sources(group):
        for label in rows_of(folder / "labels.jsonl")[part]:
            sure = [die for die in reader.read(open_photo(folder / label["image"])[0]).dice if not die.doubt]
            for die in label.get("dice") or [{"kind": label["kinds"][0], "box": _ANYWHERE}]:
                left, top, right, bottom = die["box"]
                if die["kind"] not in reader.dice_set.examiner.shapes:
                    taken.append(any(left < seen.x < right and top < seen.y < bottom for seen in sure))
    return sum(taken), len(taken)


def taught(folder: Path, base: str) -> Figures:
    """Taught from every other photo, and measured on the rest."""
    teaching.teach(dice_set := DiceSet(base), teaching.read_labels(folder / "labels.jsonl")[::2], folder)
    return photos(folder, dice_set, slice(1, None, 2))


def weighted(sources: Iterable[Figures]) -> Figures:
    """A source weighs as its throws, up to 15."""
    rows = list(sources)
    weights = [min(row.throws, 15) for row in rows]
    means = (
        sum(weight * row[at] for weight, row in zip(weights, rows, strict=True)) / sum(weights) for at in range(1, 5)
    )
    return Figures(sum(row.throws for row in rows), *means)


def colours() -> None:
    """The two sources that label colour. As on the set-up page, each colour is learned from one photo."""
    reader = Reader(DiceSet())
    bodies = {
        colour: [
            [die.body for die in reader.read(open_photo(DICE / source / label.image)[0]).dice if not die.doubt]
            for label in teaching.read_labels(DICE / source / "labels.jsonl")
        ]
        for colour, source in (("white", WHITE_DICE), ("blue", "icon/fudw"))
    }
    known = {colour: np.median(each[0], axis=0) for colour, each in bodies.items()}
    for colour, each in bodies.items():
        sorted_as = [nearest_colour(body, known) for photo in each[1:] for body in photo]
        right = sum(name == colour for name, _ in sorted_as)
        asked = sum(not clear for _, clear in sorted_as)
        print(f"colour {colour}: {right} of {len(sorted_as)} right, {asked} asked")


def white_dice_under_tungsten(folder: Path, part: slice = slice(None)) -> tuple[int, int]:
    """How many are still named white with the lamp's cast added to their photos, and of how many."""
    reader = Reader(DiceSet())
    names = []
    for label in teaching.read_labels(folder / "labels.jsonl")[part]:
        picture = cv2.transform(open_photo(folder / label.image)[0], np.diag(TUNGSTEN))
        names += [colour_name(die.body) for die in reader.read(picture).dice]
    return names.count("white"), len(names)


def report() -> None:
    measured = {}
    for group in (*READ_WITH, "video", "staged"):
        measured[group] = rows = of_set(group)
        for name, figures in (rows | {"all": weighted(rows.values())}).items():
            print(f"{group}/{name}".ljust(40), figures, flush=True)
    print("d6-test and d6-more".ljust(40), weighted([*measured["d6-test"].values(), *measured["d6-more"].values()]))
    for group, base in (("mixed", "pips"), ("mixed", "mixed"), ("d20", "mixed")):
        print(f"{group}, read as {base}:", "{} of {} dice of other shapes taken unasked".format(*foreign(group, base)))
    for source, base in (("icon/fudw", "pips"), ("numeral-d6/digital-roll", "numerals"), ("d10/lurig", "d10")):
        print(f"{source}, half, untaught".ljust(40), photos(DICE / source, DiceSet(base), slice(1, None, 2)))
        print(f"{source}, half, taught".ljust(40), taught(DICE / source, base), flush=True)
    colours()
    print("white dice under tungsten: {} of {} named white".format(*white_dice_under_tungsten(DICE / WHITE_DICE)))


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def figures_of(throws: list[Throw]) -> Figures:
    pairs = [
        (Counter(faces), Counter(die.face for die in reading.dice) if reading else Counter())
        for faces, reading in throws
    ]
    right = [want == got for want, got in pairs]
    sure = [reading is None or reading.sure for _, reading in throws]  # a throw never reported asked nobody
    matched = sum((want & got).total() for want, got in pairs)
    most = sum(max(want.total(), got.total()) for want, got in pairs)
    silent = sum(is_sure and not is_right for is_sure, is_right in zip(sure, right, strict=True))
    count = len(throws)
    return Figures(count, sum(right) / count, silent / count, 1 - sum(sure) / count, matched / most if most else 1)
