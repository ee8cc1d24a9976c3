"""The commands that read dice without a table: read, watch and teach."""

import glob
import json
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import Progress

from adrenatray.app.storage.dice_sets import open_set, path_of
from adrenatray.app.storage.folders import data_folder, file_name
from adrenatray.core.dice import FACES
from adrenatray.core.errors import BadInput
from adrenatray.core.model import named, plural
from adrenatray.vision import cameras, markup, teaching
from adrenatray.vision.dice_set import BUILT_IN, DiceSet
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.photo import SUFFIXES, open_photo
from adrenatray.vision.pixels import Array
from adrenatray.vision.reader import Known, Reader
from adrenatray.vision.reading import Reading, SeenDie
from adrenatray.vision.stills.palette import Colour
from adrenatray.vision.watcher import Watcher

T = TypeVar("T")


def read(photos: list[str], dice: str, as_json: bool, marked: Path | None, same_camera: bool) -> bool:
    """Whether every photo could be read. One that cannot is named, and the rest go on."""
    reader = _reader(dice)
    memory = TrayMemory() if same_camera else None
    written: set[Path] = set()
    all_were_read = True
    for photo in _with_progress([photo for given in photos for photo in _expanded(given)], "Reading"):
        try:
            picture, scale = _opened(Path(photo))
        except BadInput as error:
            print(f"adrenatray: {' '.join(str(error).split())}", file=sys.stderr)
            all_were_read = False
            continue
        reading = reader.read(picture, known=Known(memory))
        if memory:
            memory.learn(picture, reading.dice)
        if marked:
            target = marked / f"{Path(photo).stem}.marked.jpg"
            target = marked / f"{Path(photo).stem}.{len(written)}.marked.jpg" if target in written else target
            written.add(target)
            marked.mkdir(parents=True, exist_ok=True)
            target.write_bytes(markup.jpeg(markup.marked(picture, reading.dice + reading.maybe), 90))
        for die in reading.dice + reading.maybe:
            die.x = die.x * scale
            die.y = die.y * scale
            die.size = die.size * scale
        _report({"image": photo}, photo, reading, as_json)
    return all_were_read


def _expanded(given: str) -> list[str]:
    """Windows shells leave wildcards to the program. What names no photo is kept, to be refused by name."""
    path = Path(given)
    matches = [given] if path.exists() else sorted(glob.glob(given, recursive=True))  # noqa: PTH207
    photos = []
    for match in matches:
        if Path(match).is_dir():
            photos += [str(each) for each in sorted(Path(match).iterdir()) if _looks_like_a_photo(each)]
        elif match == given or _looks_like_a_photo(Path(match)):
            photos.append(match)
    return list(dict.fromkeys(photos)) or [given]


def _looks_like_a_photo(path: Path) -> bool:
    """macOS leaves a hidden twin beside each file on a memory card."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def _opened(path: Path) -> tuple[Array, float]:
    if path.is_dir():
        raise BadInput(f"The folder {path} holds no photos")
    return open_photo(path)


def _reader(dice: str) -> Reader:
    dice_set = open_set(data_folder(), dice)
    if dice_set.problem:
        print(dice_set.problem, file=sys.stderr)
    return Reader(dice_set)


def watch(source: str, dice: str, as_json: bool) -> None:
    watcher = Watcher(_reader(dice))
    camera = cameras.open_camera(source)
    busy = threading.Event()
    started = None
    frames = camera.frames(busy, threading.Event())
    if isinstance(camera, cameras.Recording):
        frames = camera.as_fast_as_possible()
    try:
        for second, frame in frames:
            started = (second if camera.live else 0) if started is None else started
            if settled := watcher.see(frame, second - started):
                time = round(settled.time, 3)
                fields = {"image": cameras.without_password(source), "time": time, "lying": len(settled.lying)}
                _report(fields, f"{time:.2f} s", settled.reading, as_json)
            (busy.set if watcher.busy else busy.clear)()
    except cameras.CameraLost as error:
        raise BadInput(str(error)) from error


def teach(name: str, labels_path: Path, base: str | None) -> None:
    if file_name(name) in BUILT_IN:
        raise BadInput(f"{name!r} is a built-in set: teach under a name of your own, with --base {name.lower()}")
    labels = teaching.read_labels(labels_path)
    faces = [face for label in labels for face in (*label.faces, *(die.face for die in label.dice))]
    if not faces:
        raise BadInput(f"{labels_path} labels no dice")
    dice_set = DiceSet(
        named(base, BUILT_IN, "built-in set") if base else _base_for(faces), path_of(data_folder(), name)
    )
    if base and dice_set.base != base.lower():
        raise BadInput(f"The set {name!r} is built on {dice_set.base}: teach {base} dice under another name")
    lesson = teaching.teach(dice_set, _with_progress(labels, "Learning"), labels_path.parent)
    dice_set.save()
    print(
        f"{name}: learned {plural(lesson.examples, 'example')} from {plural(len(labels), 'photo')}. Use --dice {name}"
    )
    if lesson.skipped:
        print(f"Could not tell which die has which face; add boxes to: {', '.join(lesson.skipped)}", file=sys.stderr)


def _base_for(faces: list[int]) -> str:
    if set(faces) <= set(FACES["d6"]):
        return "pips"
    return "d10" if set(faces) <= {*FACES["d10"], *FACES["d100"]} else "polyhedral"


def _with_progress(items: list[T], label: str) -> Iterable[T]:
    console = Console(stderr=True)
    hidden = len(items) < 4 or not console.is_terminal
    with Progress(console=console, transient=True, disable=hidden, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(items, description=label)


def _report(fields: dict[str, Any], label: str, reading: Reading, as_json: bool) -> None:
    dice = [_in_words(die, colour) for die, colour in zip(reading.dice, reading.colours, strict=True)]
    text = f"{label}: {', '.join(dice) or 'no dice'}"
    if reading.maybe:
        text += " (and perhaps more)"
    print(json.dumps(fields | reading.as_json()) if as_json else text, flush=True)


def _in_words(die: SeenDie, colour: Colour) -> str:
    name = f"{colour.name} or {colour.rival}" if colour.rival else colour.name
    return f"{name} {die.face} ({die.doubt})" if die.doubt else f"{name} {die.face}"
