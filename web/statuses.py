"""What the host tells the pages of its camera, devices and files."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from adrenatray.core.text.message import Words


@dataclass(frozen=True)
class CameraStatus:
    name: str = ""  # empty without a camera
    problem: Words = ""
    waits_for_hand: bool = False


@dataclass(frozen=True)
class DiceColour:
    kind: str
    name: Words
    usual: Words
    learned: str  # rrggbb, or empty
    is_awaited: bool


@dataclass(frozen=True)
class TaughtExample:
    id: str
    face: int
    png: str  # base64


@dataclass(frozen=True)
class SetupStatus:
    cameras: Sequence[str]
    obtained: Words
    insets: Sequence[float]  # of the tray's region, in percent: top, right, bottom, left
    advice: Sequence[Words]
    colours: Sequence[DiceColour]
    note: Words
    examples: Sequence[TaughtExample]
    phone_link: str  # empty unless a phone is chosen
    is_ready: bool  # for a throw


@dataclass(frozen=True)
class DialStatus:
    id: str
    board: str
    wire: str  # empty while it is offline
    owners: Sequence[str]
    is_reversed: bool


@dataclass(frozen=True)
class Recount:
    """A dial was turned while it was offline."""

    who: str
    name: str
    counted: int
    kept: int


@dataclass(frozen=True)
class SmartDieStatus:
    id: str
    name: Words
    kind: str
    owner: str  # empty if it is anyone's
    link: Words  # in words
    is_linked: bool
    is_fiddled_with: bool = False


class Stranger(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def label(self) -> str: ...


class Problem(Protocol):
    @property
    def what(self) -> Words: ...
    @property
    def cure(self) -> Words: ...


@dataclass(frozen=True)
class DevicesStatus:
    dials: Sequence[DialStatus] = ()
    offline: Sequence[str] = ()  # the names of the characters whose dial is
    recounts: Sequence[Recount] = ()
    smart_dice: Sequence[SmartDieStatus] = ()
    accepted: Sequence[str] = ()  # Bluetooth dials and ports
    strangers: Sequence[Stranger] = ()
    problems: Sequence[Problem] = ()

    @property
    def has_radio_stranger(self) -> bool:
        return any(stranger.kind != "port" for stranger in self.strangers)


@dataclass(frozen=True)
class Holdings:
    party: Sequence[str]
    last_step: Words


@dataclass(frozen=True)
class BackupStatus:
    id: str
    when: str
    holds: Holdings | None  # None if it cannot be read


@dataclass(frozen=True)
class CampaignStatus:
    id: str
    folder: str
    name: str
    game: Words  # empty if it will not open
    holds: Holdings
    played: float | None
    backups: Sequence[BackupStatus]
    replaced: Sequence[BackupStatus]  # set aside by restores, newest first
    just_set_aside: BackupStatus | None  # until the play after a restore has been backed up
    is_open: bool


@dataclass(frozen=True)
class ShelfStatus:
    campaigns: Sequence[CampaignStatus]
    deleted: Sequence[CampaignStatus]
    games: Mapping[str, Words]  # titles by key
    is_demo: bool


@dataclass(frozen=True)
class RescueStatus:
    damaged: CampaignStatus | None  # None if its whole folder is gone
    others: Sequence[CampaignStatus]
    folder: str  # where campaigns are kept


@dataclass(frozen=True)
class DemoDial:
    who: str
    title: str
    big: str
    lines: Sequence[str]
    colour: str  # rrggbb
    ring: int
    beckons: bool


@dataclass(frozen=True)
class DemoStatus:
    next_step: Words
    explanation: Words
    due: Words  # the dice that can be thrown now
    dials: Sequence[DemoDial]


@dataclass(frozen=True)
class DemoStrip:
    """At the top of each of the demo's pages."""

    way_back: str  # to the real table that started it, if one did


@dataclass(frozen=True)
class Entrance:
    """To the demo that runs beside the table."""

    port: int
    gm_key: str


class Chore(StrEnum):
    GAME = "game"
    CHARACTERS = "characters"
    CAMERA = "camera"
    PHONES = "phones"
    DIALS = "dials"


@dataclass(frozen=True)
class Checklist:
    done: Set[Chore]
    skipped: Set[Chore]
    games: Mapping[str, Words]  # titles by key
    game: str
    camera_problem: Words = ""
    is_demo: bool = False

    @property
    def is_finished(self) -> bool:
        return self.done | self.skipped == set(Chore)


@dataclass(frozen=True)
class Findings:
    title: Words
    good: Sequence[Words]
    problems: Sequence[Problem]


@dataclass(frozen=True)
class InstallStatus:
    boards: Mapping[str, str]  # labels by port
    step: Words  # what it is doing, or how it ended
    share: float | None  # None unless it is at work
    has_failed: bool
