"""Joins the game's views to the pages."""

from collections.abc import Sequence

from adrenatray.core.contract.commands import partial_order
from adrenatray.core.contract.glance import Standing
from adrenatray.core.contract.parts import Form, Part, TextEntry
from adrenatray.core.contract.screens import Billboard, Card, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.free import characters, turns
from adrenatray.core.free.screens import own_systems, roll_controls, sheet, situation
from adrenatray.core.free.screens.words import Say
from adrenatray.core.free.state import Free
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term


class FreeScreens(Screens[Free]):
    def card(self, state: Free, who: str, viewer: Viewer, key: str) -> Card:
        return sheet.card(state, who)

    def standing(self, state: Free, who: str) -> Standing:
        conditions = [term(name) for name in state.character(who).conditions]
        is_acting = turns.acting(state) == who
        return Standing(has_yet_to_act=is_acting, has_the_turn=is_acting, troubles=conditions)

    def sheet(self, state: Free, who: str, viewer: Viewer) -> Sequence[Section]:
        return sheet.sections(state, who)

    def offers(self, state: Free, roll: Roll) -> Sequence[Part]:
        return roll_controls.offers(state, roll)

    def adjustments(self, state: Free, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        return roll_controls.adjustments(state, roll)

    def situation(self, state: Free) -> Situation:
        return situation.situation(state)

    def billboard(self, state: Free) -> Billboard:
        return situation.billboard(state)

    def recruiting(self, state: Free) -> Sequence[Part]:
        return [Form(partial_order(characters.create_character), Say.add(), [TextEntry("name", Say.name())])]

    def own_data(self, state: Free) -> Sequence[Part]:
        return own_systems.forms(state)

    def own_entry(self, state: Free, part: str, name: str) -> Sequence[Part]:
        return own_systems.entry(state, name)
