"""The set-up step in which the next throw shows the camera one kind's colour."""

import asyncio
from dataclasses import dataclass

import numpy as np

from adrenatray.app.dice_colours import colour_key
from adrenatray.app.open_campaign import Committed, OpenCampaign
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.tray.camera import TrayCamera
from adrenatray.core.model import named
from adrenatray.core.text.message import Words, term, worded
from adrenatray.vision.pixels import Bgr
from adrenatray.vision.stills.palette import alike
from adrenatray.vision.watcher import SettledThrow

LASTS_S = 45
_ALERT = "colour"


@dataclass(frozen=True)
class _Wait:
    kind: str
    campaign: Campaign
    roll_id: int | None  # of the roll that was open when it began
    timer: asyncio.TimerHandle


class ColourStep:
    """It takes throws from the game, so it ends as soon as play goes on."""

    def __init__(self, current: OpenCampaign, camera: TrayCamera) -> None:
        self.note: Words = ""
        self._current = current
        self._camera = camera
        self._wait: _Wait | None = None
        current.subscribe(self._follow_table)

    @property
    def awaited(self) -> str:
        return self._wait.kind if self._wait else ""

    def begin(self, kind: str) -> None:
        campaign = self._current.campaign
        kind = named(kind, campaign.game.kinds, worded("kind of die"))
        self.end("")
        timer = asyncio.get_running_loop().call_later(LASTS_S, self._run_out)
        self._wait = _Wait(kind, campaign, self._open_roll_id(), timer)
        self._camera.diverted = self._sample
        name = term(campaign.game.kinds[kind].name)
        self._current.alerts[_ALERT] = worded(
            "The next throw shows the camera the {kind} dice's colour, and does not count.", kind=name
        )

    def end(self, note: Words) -> None:
        if self._wait:
            self._wait.timer.cancel()
        self.note = note
        self._wait = None
        self._camera.diverted = None
        self._current.alerts.pop(_ALERT, None)

    def _run_out(self) -> None:
        self.end(worded("No colour was learned in time. Throws count again."))
        self._current.changed()

    def _follow_table(self, news: Committed | None) -> None:
        wait = self._wait
        if wait and (wait.campaign is not self._current.campaign or self._open_roll_id() not in (None, wait.roll_id)):
            self.end(worded("Play went on, so no colour was learned. Throws count again."))

    def _open_roll_id(self) -> int | None:
        roll = self._current.campaign.table.roll
        return roll.id if roll else None

    def _sample(self, settled: SettledThrow) -> None:
        bodies = [die.body for die in settled.reading.dice]
        blue, green, red = np.median(bodies, axis=0).tolist()
        body = blue, green, red
        if all(alike(each, body, leeway=2) for each in bodies):
            self._learn(body, len(bodies))
        elif self._camera.dice_due:
            self.end(worded("Those dice were of several colours, so they went to the roll that was waiting."))
            self._camera.deliver(settled)
        else:
            self.note = worded("Those dice are of several colours. Throw just the one.")
        self._current.changed()

    def _learn(self, body: Bgr, dice: int) -> None:
        game = self._current.campaign.game
        colours = self._current.settings.values.tray.colours
        for key, other in game.kinds.items():
            known = colours.get(colour_key(game, key))
            if key != self.awaited and known and alike(known, body):
                self.note = worded("Those look too like the {kind} dice. Try another colour.", kind=term(other.name))
                return
        colours[colour_key(game, self.awaited)] = body
        self.end(
            worded("{kind} dice learned from {dice} of them.", kind=term(game.kinds[self.awaited].name), dice=dice)
        )
        self._current.settings.save()
