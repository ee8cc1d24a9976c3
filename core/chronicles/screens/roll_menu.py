"""What a Survivor can roll, laid out as on their sheet."""

from collections.abc import Sequence
from dataclasses import replace

from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat.attacks import AttackRoll
from adrenatray.core.chronicles.combat.dodges import EvadeRoll
from adrenatray.core.chronicles.library import ATTRIBUTES, GRID, Action
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.contract.parts import Button, Grid, Part, Row, Text
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term

_HEADER = [[], *([Text(term(attribute.title()))] for attribute in ATTRIBUTES)]
_SIDE: dict[str, list[Part]] = {proficiency: [Text(term(proficiency.title()))] for proficiency in GRID}


def roll_menu(offers: Sequence[tuple[Roll, Button]]) -> list[Part]:
    plain: dict[Action, Button] = {}
    special = []
    for roll, button in offers:
        if type(roll.detail) is ActionRoll:
            plain[roll.detail.action] = button
        else:
            special.append(button)
    for action, button in _combat_moves(offers).items():
        plain[action] = replace(button, label=plain[action].label)
    rows: list[list[list[Part]]] = []
    for proficiency, actions in GRID.items():
        rows.append([_SIDE[proficiency]])
        rows[-1] += ([plain[action]] for action in actions)
    return [Row(special), Grid(_HEADER, rows), Text(Say.each_pool(), "faded")]


def _combat_moves(offers: Sequence[tuple[Roll, Button]]) -> dict[Action, Button]:
    """What an Action means in a fight. Evade comes first only while the enemies attack."""
    moves: dict[Action, Button] = {}
    for place, (roll, button) in enumerate(offers):
        match roll.detail:
            case AttackRoll(style="", action=action):
                moves[action] = button
            case EvadeRoll(action=action) if place == 0:
                moves[action] = button
    return moves
