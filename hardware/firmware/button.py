"""Tells a press from a long press, and both from contact bounce."""

_BOUNCE_MS = 15
_HOLD_MS = 650


class Button:
    def __init__(self) -> None:
        self._down_ms = self._up_ms = 0
        self._held = False

    def update(self, down: bool, elapsed_ms: int) -> str:
        """A press counts on release; a hold counts as soon as it is long enough."""
        if down:
            # Time spent drawing before the first sample is not time held.
            self._down_ms, self._up_ms = self._down_ms + (elapsed_ms if self._down_ms else 1), 0
            if self._down_ms >= _HOLD_MS and not self._held:
                self._held = True
                return "hold"
        elif self._down_ms:
            self._up_ms += elapsed_ms
            if self._up_ms >= _BOUNCE_MS:
                pressed = self._down_ms > 1 and not self._held
                self._down_ms, self._held = 0, False
                return "press" if pressed else ""
        return ""
