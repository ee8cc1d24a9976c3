"""The Rulings page: a control for each of a game's rulings, and the campaign's own data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from adrenatray.core.contract.commands import partial_order
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Heading, Number, Part, Picker, Row, Switch, TextField
from adrenatray.core.state.table import S
from adrenatray.core.text.message import term
from adrenatray.core.tray import table_commands
from adrenatray.core.views.words import Say


@dataclass(frozen=True)
class RulingsView:
    rulings: Sequence[Part]
    own_data: Sequence[Part]
    forms: Sequence[Part]


def rulings_view(game: Game[S], state: S) -> RulingsView:
    controls: list[Part] = []
    for name, field in type(state.rulings).model_fields.items():
        title = term(field.title or name)
        value = getattr(state.rulings, name)
        change = partial_order(table_commands.set_ruling, field=name)
        if isinstance(value, bool):
            controls.append(Switch(title, value, change))
        elif isinstance(value, int):
            controls.append(Number(f"ruling-{name}", title, value, change))
        elif field.annotation is str:
            controls.append(TextField(f"ruling-{name}", title, value, change))
        else:
            labels = {each: term(each.replace("_", " ")) for each in get_args(field.annotation)}
            controls.append(Picker(title, labels, value, change, caption=Say.ruling(title=title)))
    own: list[Part] = []
    for part, entries in state.custom.parts.items():
        if entries:
            own.append(Heading(term(part.title())))
        own += (Row(game.screens.own_entry(state, part, name)) for name in entries)
    return RulingsView(controls, own, game.screens.own_data(state))
