"""What the GM has allowed, and what stands in a device's way."""

from dataclasses import dataclass

from pydantic import BaseModel

from adrenatray.core.text.message import Words


class Trust(BaseModel):
    ports: list[str] = []  # serial ports that may be opened although they don't look like a dial
    radio_dials: list[str] = []
    reversed: list[str] = []  # dials on which clockwise would count down
    smart_dice: dict[str, str] = {}  # each die's kind in the game


@dataclass(frozen=True)
class Problem:
    what: Words
    cure: Words


@dataclass(frozen=True)
class Stranger:
    """A device in reach that is left alone until the GM accepts it."""

    kind: str  # "port", "dial" or "die"
    id: str
    label: str
