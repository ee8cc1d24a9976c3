"""The reader on real photos and clips. The method is in docs/model-card.md."""

import math
from functools import cache
from pathlib import Path

from adrenatray.vision import teaching
from adrenatray.vision.cameras import Recording
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.photo import open_photo
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.watcher import Watcher
from benchmark.scoring import DICE, READ_WITH, Figures, Throw, figures_of, name_of, rows_of, sources, weighted

FIXED_CAMERAS = ["d20/willward1", "rpg/plate"]  # read as by `read --same-camera`
_SEALED = "sealed"  # nobody may study it, so only its total is ever shown
_ANYWHERE = 0, 0, math.inf, math.inf
_EARLY_S = 0.3
_LATE_S = 0.15


def read_photos(folder: Path, dice_set: DiceSet | None = None, part: slice = slice(None)) -> list[Throw]:
    reader = Reader(dice_set or DiceSet())
    memory = TrayMemory() if name_of(folder) in FIXED_CAMERAS else None
    throws: list[Throw] = []
    for label in teaching.read_labels(folder / "labels.jsonl")[part]:
        picture = open_photo(folder / label.image)[0]
        reading = reader.read(picture, known=Known(memory))
        if memory:
            memory.learn(picture, reading.dice)
        throws.append((label.faces, reading))
    return throws


def photos(folder: Path, dice_set: DiceSet | None = None, part: slice = slice(None)) -> Figures:
    return figures_of(read_photos(folder, dice_set, part))


def watch_clips(folder: Path, part: slice = slice(None)) -> list[Throw]:
    throws: list[Throw] = []
    for clip in rows_of(folder / "rolls.jsonl")[part]:
        watcher = Watcher(Reader(DiceSet()))
        frames = Recording(folder / clip["video"]).as_fast_as_possible()
        reported = {second: settled.reading for second, frame in frames if (settled := watcher.see(frame, second))}
        for roll in clip["rolls"]:
            in_time = [
                at for at in reported if roll["settled_from_s"] - _EARLY_S <= at <= roll["settled_to_s"] + _LATE_S
            ]
            throws.append((roll["faces"], reported.pop(in_time[0]) if in_time else None))
        throws += [([], invented) for invented in reported.values()]
    return throws


def clips(folder: Path, part: slice = slice(None)) -> Figures:
    return figures_of(watch_clips(folder, part))


@cache
def throws_of(folder: Path) -> list[Throw]:
    """A whole source, which other parts of the benchmark score too."""
    if (folder / "rolls.jsonl").exists():
        return watch_clips(folder)
    return read_photos(folder, DiceSet(READ_WITH.get(folder.parent.name, "pips")))


def foreign(group: str, base: str, part: slice = slice(None)) -> tuple[int, int]:
    """How many dice of a shape that the set lacks were read without a question, and of how many."""
    reader = Reader(DiceSet(base))
    taken = []
    for folder in sources(group):
        for label in rows_of(folder / "labels.jsonl")[part]:
            sure = [die for die in reader.read(open_photo(folder / label["image"])[0]).dice if not die.doubt]
            for die in label.get("dice") or [{"kind": label["kinds"][0], "box": _ANYWHERE}]:
                left, top, right, bottom = die["box"]
                if die["kind"] not in reader.dice_set.shapes:
                    taken.append(any(left < seen.x < right and top < seen.y < bottom for seen in sure))
    return sum(taken), len(taken)


def taught(folder: Path, base: str) -> Figures:
    """Taught from every other photo, and measured on the rest."""
    teaching.teach(dice_set := DiceSet(base), teaching.read_labels(folder / "labels.jsonl")[::2], folder)
    return photos(folder, dice_set, slice(1, None, 2))


def report() -> None:
    print(f"{_SEALED}/all".ljust(40), weighted(photos(each) for each in sources(_SEALED)), flush=True)
    for group in (*READ_WITH, "video", "staged"):
        rows = {each.name: figures_of(throws_of(each)) for each in sources(group)}
        for name, figures in (rows | {"all": weighted(rows.values())}).items():
            print(f"{group}/{name}".ljust(40), figures, flush=True)
    for group, base in (("mixed", "mixed"), ("d20", "mixed")):
        print(f"{group}, read as {base}:", "{} of {} dice of other shapes taken unasked".format(*foreign(group, base)))
    for source, base in (("icon/fudw", "pips"), ("d10/lurig", "d10")):
        print(f"{source}, half, untaught".ljust(40), photos(DICE / source, DiceSet(base), slice(1, None, 2)))
        print(f"{source}, half, taught".ljust(40), taught(DICE / source, base), flush=True)
