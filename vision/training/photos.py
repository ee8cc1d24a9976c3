"""The real photos that training may see."""

import json
import math
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import skimage.data
from PIL import Image

from adrenatray.vision.pixels import Array, shrink

# A die's size over the mean side of its box. Boxes of the sources not listed fit the whole die closely.
_SIZE_PER_BOX = {"byler-d6": 0.76}
_TIGHT = 0.86
_PIP_BOXES = {"matteop65": 1.5}  # here only the boxes of fours, fives and sixes say how large a die is
_LARGEST = 110  # photos are kept with their dice at most this many pixels across
_CUT_OUT_PX = 96
_THING_PX = 128
_DICE_WORDS = re.compile(r"\b(die|dice)\b|mirror")
_ROUND = 0.8  # of its circle; a d20 with its shadow fills less
# The public-domain and CC0 pictures that scikit-image's wheel carries.
_STOCK = ["astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel", "rocket", "text"]


@dataclass(frozen=True)
class Photo:
    source: str
    picture: Array
    dice: Array  # rows of x, y, size, face

    @cached_property
    def halved(self) -> "Photo":
        return Photo(self.source, shrink(self.picture, 0.5), self.dice * [0.5, 0.5, 0.5, 1])


def labelled(folder: Path) -> list[Photo]:
    """Every photo with boxes in the sources under `folder`."""
    photos = []
    for labels in sorted(folder.glob("*/labels.jsonl")):
        source = labels.parent.name
        rows = [row for row in map(json.loads, labels.read_text("utf-8").splitlines()) if row.get("dice")]
        boxed = [np.array([_centred(die) for die in row["dice"]]) for row in rows]
        for row, dice in zip(rows, boxed, strict=True):
            if source in _PIP_BOXES:
                full = dice if (dice[:, 3] > 3).any() else np.vstack(boxed)
                dice = dice.copy()
                dice[:, 2] = np.median(full[full[:, 3] > 3, 2]) * _PIP_BOXES[source]
            else:
                dice[:, 2] *= _SIZE_PER_BOX.get(source, _TIGHT)
            scale = min(_LARGEST / float(np.median(dice[:, 2])), 1)
            picture = shrink(np.asarray(cv2.imread(str(labels.parent / row["image"]))), scale)
            photos.append(Photo(source, picture, dice * [scale, scale, scale, 1]))
    if not photos:
        raise SystemExit(f"No labelled photos with boxes under {folder}")
    return photos


def lone_d20s(folder: Path) -> list[Photo]:
    """Photos of one d20 on a plain table. Their labels have no boxes, so the die is cut from its background."""
    photos = []
    for labels in sorted(folder.glob("*/labels.jsonl")):
        for row in map(json.loads, labels.read_text("utf-8").splitlines()):
            picture = shrink(np.asarray(cv2.imread(str(labels.parent / row["image"]))), 0.6)
            if found := _round_thing(picture):
                dice = np.array([[*found, row["faces"][0]]])
                photos.append(Photo(labels.parent.name, picture, dice))
    return photos


def _round_thing(picture: Array) -> tuple[float, float, float] | None:
    """The middle and size of what stands out from the picture's rim, if it is as round as a d20."""
    scale = _CUT_OUT_PX / max(picture.shape)
    small = shrink(picture, scale)
    mask = np.zeros(small.shape[:2], np.uint8)
    rim = _CUT_OUT_PX // 10
    inside = rim, rim, small.shape[1] - 2 * rim, small.shape[0] - 2 * rim
    cv2.grabCut(small, mask, inside, np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_RECT)
    thing = cv2.morphologyEx(np.uint8(mask == cv2.GC_PR_FGD), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))  # type: ignore[call-overload]
    if not thing.any():
        return None
    hull = cv2.convexHull(cv2.findNonZero(thing))
    (x, y), radius = cv2.minEnclosingCircle(hull)
    area = cv2.contourArea(hull)
    if area < _ROUND * math.pi * radius**2:
        return None
    return (x + 0.5) / scale, (y + 0.5) / scale, (math.sqrt(area) + 1) / scale


def without_dice(photos: list[Photo], scenery: list[Path]) -> list[Array]:
    """Stock pictures, those in `scenery`, and the photos' own tables with the dice smudged out."""
    stock = [getattr(skimage.data, name)() for name in _STOCK]
    pictures = [cv2.cvtColor(each, cv2.COLOR_GRAY2BGR if each.ndim == 2 else cv2.COLOR_RGB2BGR) for each in stock] * 8
    for folder in scenery:  # each folder weighs the same
        found = [np.asarray(cv2.imread(str(path))) for path in sorted(folder.glob("*.[jp][pn]g"))]
        pictures += found * max(160 // max(len(found), 4), 1)
    for photo in photos:
        if len(photo.dice) <= 6:
            holes: Array = np.zeros(photo.picture.shape[:2], np.float32)
            for x, y, size, _ in photo.dice:
                cv2.circle(holes, (int(x), int(y)), int(size * 1.15), 1, -1)
            holes = cv2.blur(holes, (13, 13))
            pictures.append(cv2.blendLinear(cv2.blur(photo.picture, (251, 251)), photo.picture, holes, 1 - holes))
    return pictures


def cut_outs(folder: Path) -> list[Array]:
    """Pictures of single things with transparent backgrounds, as BGRA."""
    things = []
    for path in sorted(folder.rglob("*.png")):
        if _DICE_WORDS.search(path.stem):
            continue
        with Image.open(path) as picture:
            picture.thumbnail((_THING_PX, _THING_PX))
            things.append(cv2.cvtColor(np.asarray(picture.convert("RGBA")), cv2.COLOR_RGBA2BGRA))
    if not things:
        raise SystemExit(f"No PNG pictures under {folder}: see docs/model-card.md")
    return things


def _centred(die: dict[str, Array]) -> list[float]:
    left, top, right, bottom = die["box"]
    return [(left + right) / 2, (top + bottom) / 2, (right - left + bottom - top) / 2, int(die["face"])]
