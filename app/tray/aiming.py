"""What the camera has in view, in words, for someone who aims it by ear."""

import asyncio
from dataclasses import replace

from adrenatray.app.tray.camera import TrayCamera
from adrenatray.core.text.message import Message, Phrase, Phrases, Words
from adrenatray.vision.advice import advice
from adrenatray.vision.cameras.phone import PhoneFeed
from adrenatray.vision.pixels import Array
from adrenatray.vision.reading import SeenDie

_BETWEEN_LOOKS_S = 0.5
_GIVEN_UP_S = 5  # with nobody asking, what was last seen is forgotten
_NEAR_THE_EDGE = 1  # in die sizes, from its middle
_SIZE_STEP_PX = 10  # advice that names the dice's size would otherwise be said anew at every pixel


class Say(Phrases, subject="aiming"):
    no_dice = Phrase("No dice in view")
    dice = Phrase("{count} die in view", "{count} dice in view")
    at_the_edge = Phrase("A die is at the edge of the picture")
    on_both_sides = Phrase("Dice are at opposite edges: move the camera farther away")
    to_its_top = Phrase("Move the phone towards its top edge")
    to_its_bottom = Phrase("Move the phone towards its bottom edge")
    to_its_left = Phrase("Move the phone towards its left edge")
    to_its_right = Phrase("Move the phone towards its right edge")


class Aim:
    """It looks only while someone keeps asking."""

    def __init__(self, camera: TrayCamera) -> None:
        self._camera = camera
        self._words: list[Words] = []
        self._is_wanted = asyncio.Event()

    def words(self) -> list[Words]:
        self._is_wanted.set()
        return self._words

    async def keep_looking(self) -> None:
        """New words must hold for two looks, so that a moving camera does not chatter."""
        last: list[Words] = []
        while True:
            try:
                await asyncio.wait_for(self._is_wanted.wait(), _GIVEN_UP_S if self._words else None)
            except TimeoutError:
                self._words = []
                continue
            self._is_wanted.clear()
            seen = await asyncio.to_thread(self._look)
            if seen == last or not self._words:
                self._words = seen
            last = seen
            await asyncio.sleep(_BETWEEN_LOOKS_S)

    def _look(self) -> list[Words]:
        frame = self._camera.frame
        if frame is None or self._camera.problem:
            return []
        picture = self._camera.cropped(frame)
        dice = self._camera.reader.read(picture).dice
        return in_words(picture, dice, is_a_phone=isinstance(self._camera.camera, PhoneFeed))


def in_words(picture: Array, dice: list[SeenDie], is_a_phone: bool) -> list[Words]:
    roughly = [replace(die, size=die.size // _SIZE_STEP_PX * _SIZE_STEP_PX) for die in dice]
    count = Say.dice(count=len(dice)) if dice else Say.no_dice()
    return [count, *advice(picture, roughly), *_edges(picture, dice, is_a_phone)]


def _edges(picture: Array, dice: list[SeenDie], is_a_phone: bool) -> list[Message]:
    height, width = picture.shape[:2]
    left = any(die.x < die.size * _NEAR_THE_EDGE for die in dice)
    right = any(width - die.x < die.size * _NEAR_THE_EDGE for die in dice)
    top = any(die.y < die.size * _NEAR_THE_EDGE for die in dice)
    bottom = any(height - die.y < die.size * _NEAR_THE_EDGE for die in dice)
    if (left and right) or (top and bottom):
        return [Say.on_both_sides()]
    if not is_a_phone:
        return [Say.at_the_edge()] if left or right or top or bottom else []
    # lens.js turns each picture so that the phone's top edge is at its left.
    moves = {Say.to_its_top(): left, Say.to_its_bottom(): right, Say.to_its_right(): top, Say.to_its_left(): bottom}
    return [move for move, is_needed in moves.items() if is_needed]
