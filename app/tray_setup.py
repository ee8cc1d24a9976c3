"""The set-up page's steps: pick a camera, mark the tray, show it empty, throw each colour."""

from typing import Any

from adrenatray.app.camera import TrayCamera
from adrenatray.app.colour_step import ColourStep
from adrenatray.app.room import Room
from adrenatray.app.settings import Share
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import plural
from adrenatray.vision import cameras
from adrenatray.vision.advice import advice

_SURELY_A_DIE = 0.98  # printed art seldom passes this, and a die that was overlooked would blind its place for good


class TraySetup:
    def __init__(self, room: Room, camera: TrayCamera) -> None:
        self._room = room
        self._camera = camera
        self._tray = room.settings.values.tray
        self._colour_step = ColourStep(room, camera)
        room.offer(
            "camera", self.choose, self.mark, self.empty, self.learn_colour, self.forget_colours, self.forget_example
        )

    def choose(self, source: str) -> None:
        """An empty source turns the camera off."""
        source = source.strip()
        url = cameras.stream_url(source)
        if source and not url and source not in cameras.usb_cameras():
            raise BadInput("Pick a camera from the list, or give a stream's address such as 192.168.1.20:8080")
        source = url or source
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
        if dice := [die for die in reading.dice if die.belief > _SURELY_A_DIE]:
            raise NotAllowed(f"The camera sees {plural(len(dice), 'die', 'dice')} in the tray: empty it first")
        self._tray.fixtures = [(die.x, die.y) for die in reading.dice + reading.maybe]
        self._restart(f"Empty tray noted, with {len(self._tray.fixtures)} spots to ignore.")

    def learn_colour(self, kind: str = "") -> None:
        """The next throw is taken as a sample of this kind. With none, throws go to the game again."""
        if kind:
            self._colour_step.begin(kind)
        else:
            self._colour_step.end("")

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
            "awaited": self._colour_step.awaited,
            "note": self._colour_step.note,
            "obtained": self._camera.camera.obtained if self._camera.camera and frame is not None else "",
            "advice": advice(self._camera.cropped(frame), watcher.dice) if frame is not None and watcher else [],
            "examples": self._camera.dice_set.examples,
        }

    def _restart(self, note: str) -> None:
        self._colour_step.end(note)
        self._room.settings.save()
        self._camera.start(self._camera.camera)
