"""A running table, as the web pages see it."""

import asyncio
import contextlib
import inspect
import os
import random
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import validate_call

from adrenatray.app.hosting import samples
from adrenatray.app.hosting.campaigns import Campaigns
from adrenatray.app.hosting.demo import Demo
from adrenatray.app.hosting.dials import Dials
from adrenatray.app.hosting.evenings import Evenings
from adrenatray.app.hosting.installer import Installer
from adrenatray.app.hosting.jobs import Job, supervise
from adrenatray.app.hosting.keeping import Keeping
from adrenatray.app.hosting.online import Online
from adrenatray.app.hosting.taps import Drawing, Taps
from adrenatray.app.hosting.welcome import Welcome
from adrenatray.app.hosting.wording import TableWording
from adrenatray.app.open_campaign import Control, OpenCampaign
from adrenatray.app.storage.feed import RollFeed
from adrenatray.app.storage.folders import write_whole
from adrenatray.app.tray.camera import TrayCamera
from adrenatray.app.tray.setup import TraySetup
from adrenatray.core.contract.commands import Order, order
from adrenatray.core.contract.game import Game
from adrenatray.core.dice import VIRTUAL, Die, Throw
from adrenatray.core.errors import NotAllowed
from adrenatray.core.history import engine
from adrenatray.core.history.past import Entry, Step
from adrenatray.core.state.table import Table
from adrenatray.core.text.language import Language
from adrenatray.core.text.message import Message, Words, verbatim, worded
from adrenatray.core.tray import corrections, flow, stages, tray_commands
from adrenatray.core.tray.words import Say
from adrenatray.vision.cameras import Camera, keep_hearing_of_cameras
from adrenatray.web.statuses import (
    CameraStatus,
    Checklist,
    DemoStatus,
    DevicesStatus,
    Findings,
    InstallStatus,
    SetupStatus,
    ShelfStatus,
)

_CONTROLS_REMEMBERED = 100  # a retry comes within seconds


class TableHost:
    """Nothing runs until `run` does."""

    def __init__(
        self, current: OpenCampaign, camera: Camera | None, ports: list[str], dice_set: str | None, demo: bool
    ) -> None:
        self.current = current
        self._taps = Taps(current)
        self.started = asyncio.Event()
        self.camera = TrayCamera(current, dice_set)
        self.dials = Dials(current, ports)
        self.demo = Demo(current, self.camera, self.dials) if demo else None
        self._first_camera = self.demo.tray if self.demo else camera
        self.installer = Installer(current, self.dials.usb)
        self._campaigns = Campaigns(current, self._take_up_campaign, demo)
        self.evenings = Evenings(current)
        self.keeping = Keeping(current)
        self.online = Online(current, self.evenings, demo)
        self._setup = TraySetup(current, self.camera)
        self._welcome = Welcome(current, self._campaigns, self.camera, self.dials)
        self._wording = TableWording(current)
        self._controls = {name: validate_call(control) for name, control in self._list_controls().items()}
        self._controlled: deque[str] = deque(maxlen=_CONTROLS_REMEMBERED)
        self._one_control_at_a_time = asyncio.Lock()

    async def run(self, radio: bool = True) -> None:
        """Until cancelled. The demo touches no real device."""
        try:
            if self.demo:
                await self.demo.set_up()
            self._setup.start(self._first_camera)
            async with asyncio.TaskGroup() as group:
                for job in self._jobs(radio):
                    group.create_task(supervise(self.current, job))
                self.started.set()
        finally:
            self.started.set()
            self.camera.stop()

    @property
    def game(self) -> Game[Any]:
        return self.current.game

    @property
    def table(self) -> Table[Any]:
        return self.current.campaign.table

    @property
    def campaign_name(self) -> str:
        return self.current.campaign.name

    @property
    def campaign_mark(self) -> int:
        """Tells a page when another campaign has been opened. A rename leaves it as it is."""
        return zlib.crc32(os.fsencode(self.current.campaign.folder.name))

    @property
    def campaign_key(self) -> str:
        return self.current.campaign.key

    @property
    def feed(self) -> RollFeed:
        return self.current.campaign.journal.feed

    @property
    def alerts(self) -> Mapping[str, Words]:
        return self.current.alerts

    @property
    def language(self) -> Language:
        return self.current.language

    def suggest_language(self, locale: str) -> None:
        """The table's language starts as that of the GM's browser."""
        if not self.current.settings.values.language:
            self.current.settings.values.language = locale
            with contextlib.suppress(OSError):  # a full disk must not keep the GM from the page that says so
                self.current.settings.save()
            self.current.changed()

    def listen(self, listener: Callable[[], None]) -> None:
        self.current.subscribe(lambda news: listener())

    async def dials_have_their_screens(self) -> None:
        await self.dials.have_their_screens()

    def drawing(self, for_gm: bool) -> str:
        return str(self._taps.drawing(for_gm))

    async def command(self, once: str, name: str, args: dict[str, Any], seen: str | None = None) -> None:
        if name in self._controls:
            await self._control(once, self._controls[name], args)
            return
        if self.current.campaign.journal.has(once):
            return
        if seen:
            self._taps.check(Order(name, args), Drawing.parse(seen))
        if name == "virtual_throw":
            self._virtual_throw(once, args.get("roll"))
            return
        if name == corrections.correct.__name__:
            args = self.camera.lessons.widened(args)
        if engine.mended_roll(self.game, self.table, name, args):
            await self.current.submit_slow(Order(name, args), once)
        else:
            self.current.submit(samples.in_language(self.game, Order(name, args), self.language), once)

    def last_step(self) -> Step | None:
        return next(iter(self.current.campaign.journal.steps(1)), None)

    async def past_rolls(self) -> list[Entry]:
        return await asyncio.to_thread(self.current.campaign.past_rolls)

    def redo_name(self) -> Message:
        return self.current.campaign.journal.redo_name()

    def camera_status(self) -> CameraStatus:
        return self.camera.status()

    def setup_status(self) -> SetupStatus:
        return self._setup.status()

    def aim(self) -> list[Words]:
        return self._setup.aim.words()

    def devices_status(self) -> DevicesStatus:
        return self.dials.status()

    def install_status(self) -> InstallStatus:
        return self.installer.status()

    def install_micropython(self, image: bytes) -> None:
        self.installer.write_image(image)

    def checklist(self, phones_are_on: bool) -> Checklist:
        return replace(self._welcome.checklist(phones_are_on), is_demo=self.demo is not None)

    def findings(self) -> list[Findings]:
        return self._welcome.findings()

    def shelf_status(self) -> ShelfStatus:
        return self._campaigns.status()

    def demo_status(self) -> DemoStatus | None:
        return self.demo.status() if self.demo else None

    async def picture(self, name: str) -> bytes | None:
        return await asyncio.to_thread(lambda: self.current.campaign.pictures.get(name) or self.camera.picture(name))

    async def read_photo(self, data: bytes, roll: int | None, by_player: bool) -> None:
        await self.camera.read_photo(data, roll, by_player)

    async def export_campaign(self, target: Path) -> None:
        await self._campaigns.export(target)

    async def import_campaign(self, source: Path) -> Message:
        return await self._campaigns.adopt(source)

    def remember(self, name: str, text: str | None = None) -> str | None:
        """Read, or with `text` write, a small private file in the data folder."""
        path = self.current.data / name
        if text is not None:
            write_whole(path, text)
            self.current.changed()
        return path.read_text("utf-8", errors="replace") if path.exists() else None

    def alert(self, topic: str, text: Words) -> None:
        self.current.alert(topic, text)

    def dismiss_alert(self, topic: str) -> None:
        self.current.alerts.pop(topic, None)

    def _list_controls(self) -> dict[str, Control]:
        """The GM's commands that act on devices and files, and so are not in the journal."""
        controls: dict[str, Control] = {
            **self._campaigns.controls(),
            "table.dismiss_alert": self.dismiss_alert,
            "camera.choose": self._setup.choose,
            "camera.use_phone": self._setup.use_phone,
            "camera.renew_link": self._setup.phone.renew,
            "camera.mark": self._setup.mark,
            "camera.empty": self._setup.empty,
            "camera.learn_colour": self._setup.learn_colour,
            "camera.forget_colours": self._setup.forget_colours,
            "camera.forget_example": self._setup.forget_example,
            **self._welcome.controls(),
            **self.online.controls(),
            **self._wording.controls(),
            "dials.install": self.installer.install,
            "dials.reverse": self.dials.reverse,
            "dials.lend_die": self.dials.lend_die,
            "dials.give": self.dials.give,
            "dials.accept": self.dials.accept,
            "dials.forget": self.dials.forget,
            "dials.look_around": self.dials.look_around,
            "dials.settle_count": self.dials.settle_count,
        }
        if self.demo:
            controls["demo.throw"] = self.demo.throw
            controls["demo.dial"] = self.demo.dial
            controls["demo.bump"] = self.demo.bump
            controls["demo.disturb"] = self.demo.disturb
        return controls

    def _jobs(self, radio: bool) -> Iterator[Job]:
        yield Job(worded("Keeping the dials in step"), self.dials.keep_time)
        yield Job(worded("Looking for cameras"), self._setup.keep_looking)
        yield Job(worded("Aiming by ear"), self._setup.aim.keep_looking)
        yield Job(worded("The link to the phone's camera"), self._setup.phone.keep_open)
        yield Job(worded("The check-up"), self._welcome.keep_examining)
        if self.demo:
            yield Job(worded("Running the demo's dials"), self.demo.keep_time)
            return
        yield from self.online.jobs()
        yield Job(worded("Looking for cameras"), keep_hearing_of_cameras)
        yield Job(worded("The automatic backup"), self._campaigns.keep_backing_up)
        yield Job(worded("Looking for USB dials"), self.dials.usb.run)
        if radio:
            yield Job(verbatim("Bluetooth"), self.dials.radio.run)

    async def _control(self, once: str, control: Control, args: dict[str, Any]) -> None:
        async with self._one_control_at_a_time:
            if once in self._controlled:
                return
            with self.current.explaining():
                result = control(**args)
                if inspect.isawaitable(result):
                    await result
            self._controlled.append(once)
        self.current.changed()

    def _virtual_throw(self, once: str, roll_id: Any) -> None:
        game = self.game
        roll = flow.open_roll(self.table, roll_id)
        kinds = stages.due(game, self.table.state, roll)
        if not kinds:
            raise NotAllowed(Say.has_its_dice())
        dice = [Die(kind=kind, face=random.choice(game.kinds[kind].faces)) for kind in kinds]
        self.current.submit(order(tray_commands.throw, thrown=Throw(dice=dice, source=VIRTUAL), roll=roll.id), once)

    def _take_up_campaign(self) -> None:
        self.camera.lessons.open()
        self.camera.restart()
