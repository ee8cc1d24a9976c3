"""This machine's set-up: its camera and devices. Campaigns don't depend on it."""

from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import Field, FiniteFloat, ValidationError, field_validator

from adrenatray.app.storage.folders import write_whole
from adrenatray.core.errors import BadInput
from adrenatray.core.files import parse
from adrenatray.core.model import Model, explain
from adrenatray.firmware_bridge.trust import Trust
from adrenatray.web.statuses import Chore

Share = Annotated[float, Field(ge=0, le=1)]
Colour = tuple[Share, Share, Share]  # blue, green, red


class Tray(Model):
    camera: str = ""
    region: tuple[Share, Share, Share, Share] = (0, 0, 1, 1)  # left, top, right, bottom
    fixtures: list[tuple[FiniteFloat, FiniteFloat]] = []  # things in the empty tray that look like dice
    colours: dict[str, Colour] = {}  # by "game/kind"

    @field_validator("region")
    @classmethod
    def _has_an_area(cls, region: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
        left, top, right, bottom = region
        if left >= right or top >= bottom:
            raise ValueError("must be left, top, right and bottom, in that order")
        return region


class Settings(Model):
    format: Literal[1] = 1
    campaign: str = ""  # the one last played, by its id; a name will do too
    phones: bool = False  # whether the table is open to the network
    language: str = ""  # the table's, for the display, the dials and posts. Empty until the GM has opened a page
    passed: list[Chore] = []  # items of the first checklist
    picture_megabytes: Annotated[int, Field(ge=0, le=400)] = 100
    post_events_to: str = ""  # an address, which may hold a password
    tray: Tray = Tray()
    devices: Trust = Trust()


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.toml"
        try:
            self.values = Settings.model_validate(parse(self._path.read_text("utf-8")) if self._path.exists() else {})
        except ValidationError as error:
            raise BadInput(f"{self._path}: {explain(error)}") from error
        except (BadInput, UnicodeError) as error:
            raise BadInput(f"{self._path} must be TOML saved as UTF-8: {error}") from error

    def save(self) -> None:
        write_whole(self._path, tomli_w.dumps(self.values.model_dump(mode="json")))
