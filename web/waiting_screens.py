"""A TV cannot scan a link, so it shows a short code, and waits for the GM to confirm it."""

import secrets
import time
from dataclasses import dataclass

from adrenatray.core.errors import NotAllowed
from adrenatray.core.text.message import worded

ASKS_EVERY_S = 2
_GONE_AFTER_S = 20
_MOST_WAITING = 8
_CODES = range(1000, 10_000)


@dataclass
class WaitingScreen:
    ticket: str  # its secret, so that someone who reads the code off it cannot come in as that screen
    code: str
    last_asked: float
    is_let_in: bool = False


class WaitingScreens:
    def __init__(self) -> None:
        self._screens: dict[str, WaitingScreen] = {}  # by ticket

    def codes(self) -> list[str]:
        return [screen.code for screen in self._still_asking() if not screen.is_let_in]

    def ask(self, ticket: str) -> WaitingScreen:
        """A ticket lets a screen in once. An unknown one gets a new code."""
        self._screens = {screen.ticket: screen for screen in self._still_asking()}
        screen = self._screens.get(ticket) or self._newcomer()
        screen.last_asked = time.monotonic()
        if screen.is_let_in:
            del self._screens[screen.ticket]
        return screen

    def let_in(self, code: str) -> None:
        screen = next((each for each in self._still_asking() if each.code == code), None)
        if screen is None:
            raise NotAllowed(worded("No screen is showing that code now"))
        screen.is_let_in = True

    def _newcomer(self) -> WaitingScreen:
        if len(self._screens) >= _MOST_WAITING:
            raise NotAllowed(worded("Too many screens are waiting to join: try again in a minute"))
        taken = {screen.code for screen in self._screens.values()}
        code = secrets.choice([str(number) for number in _CODES if str(number) not in taken])
        screen = WaitingScreen(secrets.token_urlsafe(16), code, time.monotonic())
        self._screens[screen.ticket] = screen
        return screen

    def _still_asking(self) -> list[WaitingScreen]:
        return [screen for screen in self._screens.values() if time.monotonic() - screen.last_asked < _GONE_AFTER_S]
