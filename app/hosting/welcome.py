"""The checklist for a first evening, and the check-up of this computer."""

import asyncio

from adrenatray.app import doctor
from adrenatray.app.games import GAMES
from adrenatray.app.hosting.campaigns import Campaigns
from adrenatray.app.hosting.dials import Dials
from adrenatray.app.open_campaign import Control, OpenCampaign
from adrenatray.app.tray.camera import TrayCamera
from adrenatray.core.model import look_up
from adrenatray.core.text.message import term, worded
from adrenatray.firmware_bridge.trust import Problem
from adrenatray.web.statuses import Checklist, Chore, Findings


class Welcome:
    def __init__(self, current: OpenCampaign, campaigns: Campaigns, camera: TrayCamera, dials: Dials) -> None:
        self._current = current
        self._campaigns = campaigns
        self._camera = camera
        self._dials = dials
        self._findings: list[Findings] = []
        self._is_watched = asyncio.Event()

    def controls(self) -> dict[str, Control]:
        return {
            "setup.skip": self.skip,
            "setup.pick_game": self.pick_game,
        }

    def checklist(self, phones_are_on: bool) -> Checklist:
        has_characters = bool(self._current.campaign.gauges)
        ticks = {
            Chore.GAME: has_characters or Chore.GAME in self._current.settings.values.passed,
            Chore.CHARACTERS: has_characters,
            Chore.CAMERA: self._camera.frame is not None and not self._camera.problem,
            Chore.PHONES: phones_are_on,
            Chore.DIALS: any(dial.wire for dial in self._dials.hub.dials.values()),
        }
        return Checklist(
            done={chore for chore, is_done in ticks.items() if is_done},
            skipped=set(self._current.settings.values.passed),
            games={key: term(game.title) for key, game in GAMES.items()},
            game=self._current.campaign.game.key,
            camera_problem=self._camera.problem,
        )

    def skip(self, chore: Chore) -> None:
        passed = self._current.settings.values.passed
        if chore not in passed:
            passed.append(chore)
            self._current.settings.save()

    async def pick_game(self, game: str) -> None:
        chosen = look_up(game, GAMES, worded("game"))
        if chosen.key != self._current.campaign.game.key:
            await self._campaigns.play(chosen)
        self.skip(Chore.GAME)

    def findings(self) -> list[Findings]:
        self._is_watched.set()
        return self._findings

    async def keep_examining(self) -> None:
        """Only while someone is looking at the page, which asks again every second."""
        while True:
            await self._is_watched.wait()
            sections = await asyncio.to_thread(doctor.examine_wires)
            sections[doctor.CAMERAS] = self._cameras(sections[doctor.CAMERAS])
            sections[doctor.BLUETOOTH] = self._bluetooth()
            self._findings = [doctor.as_findings(title, found) for title, found in sections.items()]
            self._is_watched.clear()

    def _cameras(self, plugged_in: list[doctor.Finding]) -> list[doctor.Finding]:
        """The table's own comes first, and may be a stream or a phone."""
        camera = self._camera.camera
        if camera is None:
            return plugged_in
        others = [each for each in plugged_in if isinstance(each, str) and each != camera.name]
        if self._camera.problem:
            cure = worded(
                "It is tried again by itself, or choose another on the Camera page. The keypad works meanwhile"
            )
            return [Problem(self._camera.problem, cure), *others]
        if self._camera.frame is None:
            return [
                Problem(
                    worded("{camera} has sent no picture yet", camera=term(camera.name)),
                    worded("Give it a few seconds"),
                ),
                *others,
            ]
        return [worded("{camera} is watching the tray", camera=term(camera.name)), *others]

    def _bluetooth(self) -> list[doctor.Finding]:
        """From the table's own scanner, since a second one would disturb it."""
        radio = self._dials.radio
        if not radio.is_running:
            return [worded("Left alone for this run")]
        return [*radio.problems.values()] or doctor.in_reach(radio.in_reach)
