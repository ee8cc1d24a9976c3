"""The set-up page's steps: pick a camera, mark the tray, show it empty, throw each colour."""

import asyncio

from adrenatray.app.dice_colours import colour_key
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import Share
from adrenatray.app.tray import phone_camera
from adrenatray.app.tray.aiming import Aim
from adrenatray.app.tray.camera import TrayCamera
from adrenatray.app.tray.colour_step import ColourStep
from adrenatray.app.tray.phone_camera import PhoneCamera
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.text.message import Message, Words, term, worded
from adrenatray.vision import cameras
from adrenatray.vision.advice import advice
from adrenatray.web.statuses import DiceColour, SetupStatus, TaughtExample

_SURELY_A_DIE = 0.98  # printed art seldom passes this, and a die that was overlooked would blind its place for good
_SMALLEST_TRAY = 0.15  # of the picture, either way
_WHOLE_PICTURE = (0, 0, 1, 1)


class TraySetup:
    def __init__(self, current: OpenCampaign, camera: TrayCamera) -> None:
        self._current = current
        self._camera = camera
        self._tray = current.settings.values.tray
        self._colour_step = ColourStep(current, camera)
        self.aim = Aim(camera)
        self.phone = PhoneCamera(current, self.aim.words)
        self._usb_cameras: list[str] = []
        self._advice: list[Message] = []
        self._is_watched = asyncio.Event()

    def start(self, camera: cameras.Camera | None) -> None:
        """With that camera for this run, or else the one last chosen."""
        if camera is None and self._tray.camera == phone_camera.SOURCE:
            camera = self.phone.feed
        elif camera is None and self._tray.camera:
            camera = cameras.remembered_camera(self._tray.camera)
        self._switch_to(camera)

    async def keep_looking(self) -> None:
        """Listing cameras can be slow, so the page shows what was last found, and asks for it to be done again."""
        while True:
            self._usb_cameras = list(await asyncio.to_thread(cameras.usb_cameras))
            self._advice = await asyncio.to_thread(self._advise)
            self._is_watched.clear()
            await self._is_watched.wait()

    async def choose(self, source: str) -> None:
        """An empty source turns the camera off."""
        source = cameras.stream_url(source.strip()) or source.strip()
        if source == phone_camera.SOURCE:
            self.use_phone()
            return
        if source and "://" not in source and source not in await asyncio.to_thread(cameras.usb_cameras):
            raise BadInput(worded("Pick a camera from the list, or give a stream's address such as 192.168.1.20:8080"))
        camera = await asyncio.to_thread(cameras.open_camera, source) if source else None
        self._remember(source)
        self._switch_to(camera)

    def use_phone(self) -> None:
        self._remember(phone_camera.SOURCE)
        self._switch_to(self.phone.feed)

    def mark(self, left: Share, top: Share, right: Share, bottom: Share) -> None:
        if min(right - left, bottom - top) < _SMALLEST_TRAY:
            raise BadInput(worded("That is too small for a tray: drag from one corner of it to the opposite one"))
        self._tray.region = left, top, right, bottom
        self._tray.fixtures = []
        self._camera.lessons.forget_the_view()
        self._restart(worded("Tray marked."))

    async def empty(self) -> None:
        if self._camera.frame is None:
            raise NotAllowed(worded("The camera has sent no picture yet"))
        reading = await asyncio.to_thread(self._camera.reader.read, self._camera.cropped(self._camera.frame))
        if dice := [die for die in reading.dice if die.belief > _SURELY_A_DIE]:
            raise NotAllowed(
                worded(
                    "The camera sees {count} die in the tray: empty it first",
                    "The camera sees {count} dice in the tray: empty it first",
                    count=len(dice),
                )
            )
        self._tray.fixtures = [(die.x, die.y) for die in reading.dice + reading.maybe]
        self._restart(
            worded(
                "Empty tray noted, with {count} spot to ignore.",
                "Empty tray noted, with {count} spots to ignore.",
                count=len(self._tray.fixtures),
            )
        )

    def learn_colour(self, kind: str = "") -> None:
        """The next throw is taken as a sample of this kind. With none, throws go to the game again."""
        if kind:
            self._colour_step.begin(kind)
        else:
            self._colour_step.end("")

    def forget_colours(self) -> None:
        game = self._current.campaign.game
        for kind in game.kinds:
            self._tray.colours.pop(colour_key(game, kind), None)
        self._current.settings.save()

    def forget_example(self, example: str) -> None:
        self._camera.dice_set.forget(example)
        self._camera.dice_set.save()

    def status(self) -> SetupStatus:
        self._is_watched.set()
        camera = self._camera.camera
        watcher = self._camera.watcher
        left, top, right, bottom = self._tray.region
        return SetupStatus(
            cameras=self._usb_cameras,
            obtained=camera.obtained if camera and self._camera.frame is not None else "",
            insets=[100 * share for share in (top, 1 - right, 1 - bottom, left)],
            advice=self._advice,
            colours=[
                self._colour(key) for key, kind in self._current.campaign.game.kinds.items() if kind.shape == "d6"
            ],
            note=self._colour_step.note,
            examples=[TaughtExample(each.id, each.face, each.png) for each in self._camera.dice_set.examples],
            phone_link=self.phone.link,
            is_ready=self._camera.frame is not None and watcher is not None and not watcher.is_waking,
        )

    def _remember(self, source: str) -> None:
        if source != self._tray.camera:
            self._tray.camera = source
            self._tray.region = _WHOLE_PICTURE
            self._tray.fixtures = []
            self._camera.lessons.forget_the_view()
        self._current.settings.save()

    def _switch_to(self, camera: cameras.Camera | None) -> None:
        self.phone.want(camera is self.phone.feed)
        self._camera.start(camera)

    def _colour(self, key: str) -> DiceColour:
        game = self._current.campaign.game
        body = self._tray.colours.get(colour_key(game, key), ())
        learned = bytes(round(255 * channel) for channel in reversed(body)).hex()
        kind = game.kinds[key]
        return DiceColour(key, term(kind.name), term(kind.colour), learned, key == self._colour_step.awaited)

    def _advise(self) -> list[Message]:
        frame = self._camera.frame
        watcher = self._camera.watcher
        return advice(self._camera.cropped(frame), watcher.dice) if frame is not None and watcher else []

    def _restart(self, note: Words) -> None:
        self._colour_step.end(note)
        self._current.settings.save()
        self._camera.restart()
