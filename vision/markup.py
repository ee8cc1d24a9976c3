"""A picture with each die marked."""

from dataclasses import replace

import cv2

from adrenatray.vision.pixels import Array, shrink
from adrenatray.vision.reading import SeenDie

_SURE = (150, 240, 130)
_DOUBTED = (40, 190, 255)
_DARK = (20, 16, 14)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def marked(picture: Array, dice: list[SeenDie], longest: int = 1280) -> Array:
    scale = min(longest / max(picture.shape), 1)
    picture = shrink(picture, scale).copy()
    for die in dice:
        left, top, right, bottom = (round(value * scale) for value in die.box)
        colour, label = (_DOUBTED, f"{die.face}?") if die.doubt else (_SURE, str(die.face))
        font_scale = max(die.size * scale / 70, 0.5)
        line = max(round(font_scale * 2), 1)
        (width, height), _ = cv2.getTextSize(label, _FONT, font_scale, line)
        top_line = max(top, height + 6)
        cv2.rectangle(picture, (left, top), (right, bottom), colour, line)
        cv2.rectangle(picture, (left, top_line - height - 6), (left + width + 6, top_line), colour, -1)
        cv2.putText(picture, label, (left + 3, top_line - 3), _FONT, font_scale, _DARK, line, cv2.LINE_AA)
    return picture


def evidence(picture: Array, dice: list[SeenDie], lying: list[SeenDie]) -> bytes:
    """The part of the picture that holds the dice, marked. Those that lay there before may be a secret roll's."""
    picture = _without(lying, picture)
    margin = round(max(die.size for die in dice))
    left, top = (max(min(die.box[side] for die in dice) - margin, 0) for side in (0, 1))
    right, bottom = (max(die.box[side] for die in dice) + margin for side in (2, 3))
    moved = [replace(die, x=die.x - left, y=die.y - top) for die in dice]
    return jpeg(marked(picture[top:bottom, left:right], moved, 720), 72)


def _without(dice: list[SeenDie], picture: Array) -> Array:
    picture = picture.copy()
    for die in dice:
        left, top, right, bottom = (max(side, 0) for side in die.box)
        patch = picture[top:bottom, left:right]
        if patch.size:
            patch[:] = cv2.mean(patch)[:3]
    return picture


def jpeg(picture: Array, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
