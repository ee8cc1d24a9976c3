"""How a table is asked to start."""

from dataclasses import dataclass, field

USUAL_PORT = 8421


@dataclass
class Options:
    port: int
    browser: bool
    game: str | None = None
    campaign: str | None = None
    camera: str | None = None
    dice: str | None = None
    dial_ports: list[str] = field(default_factory=list)
    lan: bool | None = None  # None is as the Phones page left it
    bluetooth: bool = True
    restore: bool = False
    demo: bool = False

    @property
    def asks_for_nothing_more(self) -> bool:
        """Whether a table that is already running would do."""
        return not any((self.game, self.campaign, self.camera, self.dice, self.dial_ports, self.lan, self.restore))
