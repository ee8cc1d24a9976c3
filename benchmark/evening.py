"""Whether the tray asks less as an evening goes on. Each source is played in order, and answered from its labels."""

from collections import Counter
from pathlib import Path

from adrenatray.vision.answers import taught_by
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.photo import open_photo
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.reading import SeenDie
from benchmark.scoring import READ_WITH, Figures, Throw, figures_of, rows_of, sources, weighted

_GROUPS = ["d6-test", "d6-more", "numeral-d6", "d10", "d20", "mixed", "rpg"]
_LONGEST = 60  # throws; a longer source is thinned evenly


def play(folder: Path, base: str) -> list[Throw]:
    """As at a table, the reader knows which shapes each roll waits for."""
    dice_set = DiceSet(base)
    reader = Reader(dice_set)
    memory = TrayMemory()
    labels = rows_of(folder / "labels.jsonl")
    throws: list[Throw] = []
    for number, label in enumerate(labels[:: len(labels) // _LONGEST + 1]):
        faces = [int(face) for face in label["faces"]]
        picture = open_photo(folder / label["image"])[0]
        reading = reader.read(picture, known=Known(memory, _shapes_due(label, base)))
        for at, die in enumerate(reading.dice):
            die.name = f"{number}.{at}"
        memory.learn(picture, reading.dice)
        for die, face in _answers(reading.dice, faces):
            top, example = taught_by(die, face)
            if top is not None:
                memory.answer(die.name, top)
            if example:
                dice_set.add(example)
        throws.append((faces, reading))
    return throws


def _shapes_due(label: dict, base: str) -> list[str]:
    if "kinds" in label:
        return label["kinds"]
    return [label.get("kind") or ("d10" if base == "d10" else "d6")] * len(label["faces"])


def _answers(dice: list[SeenDie], faces: list[int]) -> list[tuple[SeenDie, int]]:
    """Most labels do not say which die has which face, so a die is answered only where its face follows."""
    left = Counter(faces) - Counter(die.face for die in dice if not die.doubt)
    asked = [die for die in dice if die.doubt]
    answers = []
    for die in list(asked):
        if left[die.face]:
            answers.append((die, die.face))
            left[die.face] -= 1
            asked.remove(die)
    if len(asked) == left.total() == 1:
        answers.append((asked[0], next(left.elements())))
    return answers


def halves(group: str) -> tuple[Figures, Figures]:
    evenings = [play(folder, READ_WITH[group]) for folder in sources(group)]
    first = weighted(figures_of(throws[: len(throws) // 2]) for throws in evenings)
    second = weighted(figures_of(throws[len(throws) // 2 :]) for throws in evenings)
    return first, second


def report() -> None:
    for group in _GROUPS:
        for half, figures in zip(("first", "second"), halves(group), strict=True):
            print(f"{group}, {half} half".ljust(40), figures, flush=True)
