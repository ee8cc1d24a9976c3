"""What a Survivor can roll, laid out as on their sheet."""

from collections.abc import Sequence

from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.library import ATTRIBUTES, GRID, Action
from adrenatray.core.contract.parts import Button, Grid, Part, Row, Text
from adrenatray.core.state.table import Roll


def roll_menu(offers: Sequence[tuple[Roll, Button]]) -> list[Part]:
    plain: dict[Action, Button] = {}
    special = []
    for roll, button in offers:
        if type(roll.detail) is ActionRoll:
            plain[roll.detail.action] = button
        else:
            special.append(button)
    header = [[], *([Text(attribute.title())] for attribute in ATTRIBUTES)]
    rows: list[list[list[Part]]] = []
    for proficiency, actions in GRID.items():
        rows.append([[Text(proficiency.title())]])
        rows[-1] += ([plain[action]] for action in actions)
    return [Row(special), Grid(header, rows), Text("Each pool, and its chance of success before forcing.", "faded")]
