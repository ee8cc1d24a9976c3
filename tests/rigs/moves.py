"""The moves that the screens and dials offer someone, for random play."""

import dataclasses

from adrenatray.core import dial
from adrenatray.core.contract import parts
from adrenatray.core.contract.commands import Order
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.text.message import Message
from adrenatray.core.tray import stages
from adrenatray.core.views import pages
from adrenatray.core.views.cards import CardView, card_view, sheet_view
from adrenatray.core.views.rolls import ChoiceView, FaceKey

GM = Viewer("gm")
NOTATIONS = ["d20+5", "4d6dl1", "d%", "2d4!", "8d6>=5", "2d20kh1-d4>=10"]
_SHARE_OF_SHEETS = 0.15  # of the pages that a button is pressed on


def offered(chance, view):
    """Every button that is not refused, and every form, filled in at random."""
    if isinstance(view, parts.Form):
        yield Order(view.order.name, {**view.order.args, **_filled_in(chance, view.parts)})
    elif isinstance(view, parts.Button):
        if not view.refusal:
            yield view.order
    elif isinstance(view, ChoiceView | FaceKey):
        yield view.order
    elif isinstance(view, parts.Picker):
        yield Order(view.order.name, {**view.order.args, view.sent_as: chance.choice(list(view.options))})
    elif isinstance(view, CardView):  # every number on a card has its two buttons
        for number in view.numbers:
            yield from (number.lower, number.higher)
        yield from offered(chance, list(vars(view).values()))
    elif isinstance(view, parts.Number | parts.Counter):
        yield view.order.plus(**{view.sent_as: max(view.value + chance.choice([-2, -1, 1]), 0)})
        if isinstance(view, parts.Counter) or view.steps:
            yield from (view.lower, view.higher)
    elif isinstance(view, parts.Figures):
        yield view.hit
    elif isinstance(view, parts.Switch):
        yield Order(view.order.name, {**view.order.args, view.sent_as: not view.on})
    elif dataclasses.is_dataclass(view) and not isinstance(view, Message):
        for value in vars(view).values():
            yield from offered(chance, value)
    elif isinstance(view, list | tuple):
        for value in view:
            yield from offered(chance, value)


def _filled_in(chance, entries):
    args, submits = {}, []
    for entry in _flat(entries):
        match entry:
            case parts.Submit():
                submits.append(entry.args)
            case parts.ChoiceEntry():
                _put(args, entry.name, chance.choice([*list(entry.options)[:1] * 2, *entry.options]))
            case parts.NumberEntry() if entry.value is not None:
                _put(args, entry.name, entry.value)
            case parts.TextEntry(name="notation"):
                _put(args, entry.name, chance.choice(NOTATIONS))
            case parts.TextEntry():
                _put(args, entry.name, chance.choice(entry.suggestions or [f"Name {chance.randrange(99)}"]))
            case parts.TickEntry() if entry.value:
                _put(args, entry.name, entry.value if chance.random() < 0.1 else "")
            case parts.TickEntry():
                _put(args, entry.name, entry.on if chance.random() < 0.8 else not entry.on)
            case parts.FixedEntry():
                _put(args, entry.name, entry.value)
    return args | (dict(chance.choice(submits)) if submits else {})


def _flat(entries):
    for entry in entries:
        if isinstance(entry, list | tuple):
            yield from _flat(entry)
        elif isinstance(entry, parts.Row):
            yield from _flat(entry.parts)
        elif isinstance(entry, parts.Grid):
            yield from _flat(entry.rows)
        else:
            yield entry


def _put(args, name, value):
    if name.endswith("[]"):
        args.setdefault(name[:-2], []).extend([value] if value else [])
    elif value != "":
        args[name] = value


def throw_for(chance, game, table):
    """The dice that the open roll is due, or None."""
    due = stages.due(game, table.state, table.roll) if table.roll else []
    dice = [{"kind": kind, "face": chance.choice(game.kinds[kind].faces)} for kind in due]
    return Order("throw", {"thrown": {"dice": dice}, "roll": table.roll.id}) if dice else None


def taps_on(game, table, who):
    """The + and - buttons of their card, if they have one."""
    numbers = card_view(game, table, who, GM).numbers if who in game.gauges(table.state) else []
    return [tap for number in numbers for tap in (number.lower, number.higher)]


def next_step(game, table):
    button = game.screens.situation(table.state).next_step
    return button and button.order


def dial_move(chance, game, table, who):
    question = dial.screen(game, table, who).question
    act = chance.choice(["press", "press", "press", "turn", "turn", "hold"])
    return Order("dial", {"who": who, "question": question, "act": act, "clicks": chance.choice([-1, 1, 2])})


def _any_page(chance, game, table, viewer):
    characters = viewer.own or list(game.gauges(table.state))
    if characters and chance.random() < _SHARE_OF_SHEETS:
        return sheet_view(game, table, chance.choice(characters), viewer).sections
    return pages.phone(game, table, viewer) if viewer.own else pages.desk(game, table, viewer)


def any_move(chance, game, table):
    """A viewer and one of their moves: mostly what gets play somewhere, and now and then anything on the screen."""
    players = [who for who, gauge in game.gauges(table.state).items() if gauge.played]
    prompts = game.prompts(table.state)
    luck = chance.random()
    if luck < 0.55 and (throw := throw_for(chance, game, table)):
        return GM, throw
    if luck < 0.35 and table.roll:
        return GM, Order("finish", {"roll": table.roll.id})
    if luck < 0.45 and prompts:
        return GM, chance.choice(chance.choice(prompts).options).order
    if 0.55 < luck < 0.68 and (step := next_step(game, table)):
        return GM, step
    if 0.68 < luck < 0.72 and table.roll:
        return GM, Order("cancel", {"roll": table.roll.id})
    viewer = Viewer("player", own=(chance.choice(players),)) if players and chance.random() < 0.5 else GM
    if viewer.own and chance.random() < 0.6:
        return viewer, dial_move(chance, game, table, viewer.own[0])
    by_command = {}
    for move in offered(chance, _any_page(chance, game, table, viewer)):
        by_command.setdefault(move.name, []).append(move)
    if not by_command:
        return any_move(chance, game, table)
    return viewer, chance.choice(chance.choice(list(by_command.values())))
