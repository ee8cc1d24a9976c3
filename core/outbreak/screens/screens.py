"""The game's screens, put together."""

from collections.abc import Sequence

from adrenatray.core.contract.commands import partial_order
from adrenatray.core.contract.glance import Standing
from adrenatray.core.contract.parts import Form, Number, NumberEntry, Part, TextEntry
from adrenatray.core.contract.screens import Billboard, Card, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.outbreak import cast
from adrenatray.core.outbreak.character import ATTRIBUTES, AVERAGE
from adrenatray.core.outbreak.checks import Check
from adrenatray.core.outbreak.screens import card, glance, own_forms, scenes, sheet, situation, trait_sections
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term
from adrenatray.core.tray.corrections import adjust


class OutbreakScreens(Screens[Outbreak]):
    def card(self, state: Outbreak, who: str, viewer: Viewer, key: str) -> Card:
        return card.card(state, who, viewer, key)

    def sheet(self, state: Outbreak, who: str, viewer: Viewer) -> Sequence[Section]:
        return sheet.sections(state, who)

    def situation(self, state: Outbreak) -> Situation:
        return situation.situation(state)

    def billboard(self, state: Outbreak) -> Billboard:
        return situation.billboard(state)

    def missions(self, state: Outbreak, shown: str) -> Sequence[Section]:
        return scenes.sections(state, shown)

    def standing(self, state: Outbreak, who: str) -> Standing:
        return glance.standing(state, who)

    def adjustments(self, state: Outbreak, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        check = roll.detail
        if not isinstance(check, Check) or roll.outcome:
            return ()
        return [
            Number(f"{field}-{roll.id}", term(field.title()), value, partial_order(adjust, roll=roll.id, field=field))
            for field, value in {"target": check.target, **check.d5s}.items()
        ]

    def own_entry(self, state: Outbreak, part: str, name: str) -> Sequence[Part]:
        return own_forms.entry(state, part, name)

    def own_data(self, state: Outbreak) -> Sequence[Part]:
        return own_forms.forms(state)

    def offers(self, state: Outbreak, roll: Roll) -> Sequence[Part]:
        return trait_sections.offers(state, roll)

    def recruiting(self, state: Outbreak) -> Sequence[Part]:
        scores = [NumberEntry(name, term(name.title()), AVERAGE) for name in ATTRIBUTES.values()]
        entries = [TextEntry("name", Say.name()), *scores, NumberEntry("age", Say.age())]
        return [Form(partial_order(cast.create_survivor), Say.add(), entries)]
