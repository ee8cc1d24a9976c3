"""The set-up page's steps: pick a camera, mark the tray, show it empty, throw each colour."""

from functools import partial
from typing import Any

import numpy as np

from adrenatray.app.camera import TrayCamera
from adrenatray.app.room import Room
from adrenatray.app.settings import Share
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import named
from adrenatray.vision import cameras
from adrenatray.vision.advice import advice
from adrenatray.vision.colours import alike
from adrenatray.vision.watcher import SettledThrow


class TraySetup:
    def __init__(self, room: Room, camera: TrayCamera) -> None:
        self._room, self._camera, self._tray = room, camera, room.settings.values.tray
        self._awaited, self._note = "", ""
        room.offer(
            "camera", self.choose, self.mark, self.empty, self.learn_colour, self.forget_colours, self.forget_example
        )

    def choose(self, source: str) -> None:
        """An empty source turns the camera off."""
        source = source.strip()
        if source and "://" not in source and source not in cameras.usb_cameras():
            raise BadInput("Pick a camera from the list, or give a stream URL such as http://phone:8080/video")
        camera = cameras.open_camera(source) if source else None
        if source != self._tray.camera:
            self._tray.camera, self._tray.region, self._tray.fixtures = source, (0, 0, 1, 1), []
        self._room.settings.save()
        self._camera.start(camera)

    def mark(self, left: Share, top: Share, right: Share, bottom: Share) -> None:
        if min(right - left, bottom - top) < 0.15:
            raise BadInput("That is too small for a tray: drag from one corner of it to the opposite one")
        self._tray.region, self._tray.fixtures = (left, top, right, bottom), []
        self._restart("Tray marked.")

    def empty(self) -> None:
        if self._camera.frame is None:
            raise NotAllowed("The camera has sent no picture yet")
        reading = self._camera.reader.read(self._camera.cropped(self._camera.frame))
        if sum(die.belief > 0.99 and not die.doubt for die in reading.dice) > 1:
            raise NotAllowed("There are dice in the tray: take them out first")
        self._tray.fixtures = [(die.x, die.y) for die in reading.dice + reading.maybe]
        self._restart(f"Empty tray noted, with {len(self._tray.fixtures)} spots to ignore.")

    def learn_colour(self, kind: str = "") -> None:
        """The next throw is taken as a sample of this kind. With none, throws go to the game again."""
        self._awaited = named(kind, self._room.campaign.game.kinds, "kind of die") if kind else ""
        self._camera.diverted = partial(self._sample, self._awaited) if kind else None

    def forget_colours(self) -> None:
        prefix = f"{self._room.campaign.game.key}/"
        self._tray.colours = {key: body for key, body in self._tray.colours.items() if not key.startswith(prefix)}
        self._room.settings.save()

    def forget_example(self, example: str) -> None:
        self._camera.dice_set.forget(example)
        self._camera.dice_set.save()

    def status(self) -> dict[str, Any]:
        frame, watcher = self._camera.frame, self._camera.watcher
        return {
            "cameras": list(cameras.usb_cameras()),
            "tray": self._tray,
            "awaited": self._awaited,
            "note": self._note,
            "advice": advice(self._camera.cropped(frame), watcher.dice) if frame is not None and watcher else [],
            "examples": self._camera.dice_set.examples,
        }

    def _sample(self, kind: str, settled: SettledThrow) -> None:
        game, bodies = self._room.campaign.game, [die.body for die in settled.reading.dice]
        body = tuple(np.median(bodies, axis=0).tolist())
        others = {key: known for key, known in self._tray.colours.items() if key.startswith(f"{game.key}/")}
        twin = next((key for key, known in others.items() if key != f"{game.key}/{kind}" and alike(known, body)), None)
        if not all(alike(each, body, leeway=2) for each in bodies):
            self._note = "Those dice are of several colours. Throw just the one."
        elif twin:
            self._note = f"Those look too like the {game.kinds[twin.partition('/')[2]].name} dice. Try another colour."
        else:
            self._tray.colours[f"{game.key}/{kind}"] = body
            self._note = f"{game.kinds[kind].name} dice learned from {len(bodies)} of them."
            self.learn_colour()
            self._room.settings.save()
        self._room.changed()

    def _restart(self, note: str) -> None:
        self._note = note
        self._room.settings.save()
        self._camera.start(self._camera.camera)
