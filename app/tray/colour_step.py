"""The set-up step in which the next throw shows the camera one kind's colour."""

import asyncio
from dataclasses import dataclass

import numpy as np

from adrenatray.app.dice_colours import colour_key
from adrenatray.app.open_campaign import Committed, OpenCampaign
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.tray.camera import TrayCamera
from adrenatray.core.model import named
from adrenatray.vision.pixels import Bgr
from adrenatray.vision.stills.colours import alike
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
        self.note = ""
        self._current = current
        self._camera = camera
        self._wait: _Wait | None = None
        current.subscribe(self._follow_table)

    @property
    def awaited(self) -> str:
        return self._wait.kind if self._wait else ""

    def begin(self, kind: str) -> None:
        campaign = self._current.campaign
        kind = named(kind, campaign.game.kinds, "kind of die")
        self.end("")
        timer = asyncio.get_running_loop().call_later(LASTS_S, self._run_out)
        self._wait = _Wait(kind, campaign, self._open_roll_id(), timer)
        self._camera.diverted = self._sample
        name = campaign.game.kinds[kind].name
        self._current.alerts[_ALERT] = f"The next throw shows the camera the {name} dice's colour, and does not count."

    def end(self, note: str) -> None:
        if self._wait:
            self._wait.timer.cancel()
        self.note = note
        self._wait = None
        self._camera.diverted = None
        self._current.alerts.pop(_ALERT, None)

    def _run_out(self) -> None:
        self.end("No colour was learned in time. Throws count again.")
        self._current.changed()

    def _follow_table(self, news: Committed | None) -> None:
        wait = self._wait
        if wait and (wait.campaign is not self._current.campaign or self._open_roll_id() not in (None, wait.roll_id)):
            self.end("Play went on, so no colour was learned. Throws count again.")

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
            self.end("Those dice were of several colours, so they went to the roll that was waiting.")
            self._camera.deliver(settled)
        else:
            self.note = "Those dice are of several colours. Throw just the one."
        self._current.changed()

    def _learn(self, body: Bgr, dice: int) -> None:
        game = self._current.campaign.game
        colours = self._current.settings.values.tray.colours
        for key, other in game.kinds.items():
            known = colours.get(colour_key(game, key))
            if key != self.awaited and known and alike(known, body):
                self.note = f"Those look too like the {other.name} dice. Try another colour."
                return
        colours[colour_key(game, self.awaited)] = body
        self.end(f"{game.kinds[self.awaited].name} dice learned from {dice} of them.")
        self._current.settings.save()
