"""The Trouble that waits for the GM."""

from collections.abc import Iterator

from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, Trouble
from adrenatray.core.chronicles.world import troubles
from adrenatray.core.chronicles.world.troubles import Mishap, act_on_trouble
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, ChoiceEntry, Form, Label, Menu, Part, Row, Text, TextEntry, options
from adrenatray.core.text.message import Words, term

_SHOWN = 2
_SCALE = [
    Say.annoying(),
    Say.worrisome(),
    Say.distressing(),
    Say.traumatic(),
    Say.catastrophic(),
]


def waiting(state: Chronicles) -> Iterator[Part]:
    """The oldest keep their places while new ones come."""
    theirs = {key: each for key, each in state.troubles.items() if each.who in state.party}
    shown = [key for key, each in theirs.items() if not each.kept][:_SHOWN]
    for key in shown:
        yield _row(state, key, theirs[key], [_worse(state, key, theirs[key])])
    rest = [_row(state, key, each, [_any_condition(key)]) for key, each in theirs.items() if key not in shown]
    if rest:
        yield Row(
            [
                Menu(
                    "more-trouble",
                    Say.trouble_in_store_menu(number=len(rest)),
                    rest,
                    Say.trouble_in_store_title(),
                    "tiny",
                )
            ]
        )


def _row(state: Chronicles, key: str, trouble: Trouble, more: list[Part]) -> Row:
    tool = troubles.breakable(state, trouble)
    labels: dict[Mishap, Words] = {
        "noise": Say.noise(),
        "drop weapon": Say.drops_weapon(),
        "break tool": Say.breaks(tool=term(tool.name)) if tool else "",
        "condition": term(troubles.SHAKEN),
        "wave": Say.a_wave(),
        "later": "" if trouble.kept else Say.later(),
        "nothing": Say.let_it_go(),
    }
    buttons = [
        Button(label, order(act_on_trouble, trouble=key, mishap=mishap), "tiny")
        for mishap, label in labels.items()
        if label and not troubles.why_not(state, trouble, mishap)
    ]
    label = Label(Say.trouble_warning(name=state.survivor(trouble.who).name), Say.on_title(title=trouble.title))
    return Row([label, *buttons, *more], f"trouble-{key}")


def _any_condition(key: str) -> Form:
    entries = [TextEntry("name", Say.condition()), ChoiceEntry("severity", "", options(["hindering", "impairing"]))]
    return Form(partial_order(act_on_trouble, trouble=key, mishap="condition"), Say.add(), entries)


def _worse(state: Chronicles, key: str, trouble: Trouble) -> Menu:
    form = _any_condition(key)
    title = Say.trouble_of(name=state.survivor(trouble.who).name)
    return Menu(f"worse-{key}", Say.other(), [form, *(Text(line, "faded") for line in _SCALE)], title, "tiny")
