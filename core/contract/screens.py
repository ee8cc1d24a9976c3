"""What a game shows of itself. It overrides whatever it has something to show for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from adrenatray.core.contract.glance import Mob, Standing
from adrenatray.core.contract.parts import Button, Chip, Form, Label, Part, Row
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.state.table import Roll, S
from adrenatray.core.text.message import Words


@dataclass(frozen=True)
class Card:
    """The game's part of a character's card, which is shown to the GM and to their player."""

    numbers: Sequence[Part] = ()  # shown before the dial's own
    marks: Sequence[Part] = ()
    pickers: Sequence[Part] = ()  # in a row of their own, since a phone shows only the first marks
    menu: Part | None = None
    shows_gauge: bool = True


@dataclass(frozen=True)
class Situation:
    """The GM's view of what is going on."""

    title: Words = ""
    next_step: Button | None = None
    parts: Sequence[Part] = ()
    tools: Sequence[Part] = ()
    advice: Words = ""  # what to do next, when nothing else is waiting
    waiting: Sequence[Part] = ()  # for the GM to deal with, whenever they like
    rare: Sequence[Part] = ()  # buttons and menus that are seldom wanted, and wait behind one more tap


@dataclass(frozen=True)
class Billboard:
    """What everyone may know of it."""

    title: Words = ""
    chips: Sequence[Chip] = ()
    mobs: Sequence[Mob] = ()
    is_dire: bool = False  # the enemy has the turn
    line: Words = ""  # that sets the scene
    order: Sequence[Chip] = ()  # of turns, from the one that is being taken


@dataclass(frozen=True)
class Section:
    """Of a character's sheet, or of the Missions page."""

    id: str
    title: Words
    parts: Sequence[Part]


@dataclass(frozen=True)
class Keepsake:
    """One entry of the Notes page."""

    id: str
    heading: Words
    title: Words
    text: Words
    is_secret: bool
    controls: Sequence[Part]
    subject: str = ""  # from `pictures.subject`, if it can have a picture


class Screens(Generic[S]):
    def card(self, state: S, who: str, viewer: Viewer, key: str) -> Card:
        """`key` is this character's on the GM's keyboard, for a game with no claims to give it to."""
        return Card()

    def standing(self, state: S, who: str) -> Standing:
        return Standing()

    def roll_menu(self, offers: Sequence[tuple[Roll, Button]]) -> Sequence[Part]:
        """Lays out all that a character can claim."""
        return [Row([button for _, button in offers])]

    def sheet(self, state: S, who: str, viewer: Viewer) -> Sequence[Section]:
        return ()

    def adjustments(self, state: S, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        """Controls for the roll's adjustable fields."""
        return ()

    def offers(self, state: S, roll: Roll) -> Sequence[Part]:
        """Those of its controls that should not be overlooked."""
        return ()

    def situation(self, state: S) -> Situation:
        return Situation()

    def billboard(self, state: S) -> Billboard:
        return Billboard()

    def recruiting(self, state: S) -> Sequence[Part]:
        """How the GM adds a character."""
        return ()

    def joining(self, state: S) -> Form | None:
        """How a player makes their own."""
        return next((part for part in self.recruiting(state) if isinstance(part, Form)), None)

    def missions(self, state: S, shown: str) -> Sequence[Section]:
        """The page on which they are prepared, open at the one with that id."""
        return ()

    def keepsakes(self, state: S, viewer: Viewer) -> Sequence[Keepsake]:
        """What the game adds to the Notes page. Secret ones are then left out for players."""
        return ()

    def keepsake_forms(self, state: S) -> Sequence[Part]:
        return ()

    def own_data(self, state: S) -> Sequence[Part]:
        """Forms for the campaign's own weapons and the like."""
        return ()

    def own_entry(self, state: S, part: str, name: str) -> Sequence[Part]:
        """One of those, with the ways to change it."""
        return [Label(name)]
