"""The Trouble that waits for the GM."""

from collections.abc import Iterator

from adrenatray.core.chronicles.state.campaign import Chronicles, Trouble
from adrenatray.core.chronicles.world import troubles
from adrenatray.core.chronicles.world.troubles import Mishap, act_on_trouble
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, ChoiceEntry, Form, Label, Menu, Part, Row, Text, TextEntry, options

_SHOWN = 2
_SCALE = [
    "Annoying: it takes longer, or looks foolish.",
    "Worrisome: gear is dropped, or a trail is left.",
    "Distressing: a hindering Condition, or a way out is closed.",
    "Traumatic: lost HP, an impairing Condition, or something precious breaks.",
    "Catastrophic: the Horde arrives, or the Objective is in danger.",
]


def waiting(state: Chronicles) -> Iterator[Part]:
    """The oldest keep their places while new ones come."""
    theirs = {key: each for key, each in state.troubles.items() if each.who in state.party}
    shown = [key for key, each in theirs.items() if not each.kept][:_SHOWN]
    for key in shown:
        yield _row(state, key, theirs[key], [_worse(state, key, theirs[key])])
    rest = [_row(state, key, each, []) for key, each in theirs.items() if key not in shown]
    if rest:
        yield Row([Menu("more-trouble", f"Trouble in store: {len(rest)}", rest, "Trouble in store", "tiny")])


def _row(state: Chronicles, key: str, trouble: Trouble, more: list[Part]) -> Row:
    tool = troubles.breakable(state, trouble)
    labels: dict[Mishap, str] = {
        "noise": "Noise",
        "drop weapon": "Drops weapon",
        "break tool": f"{tool.name} breaks" if tool else "",
        "condition": troubles.SHAKEN,
        "wave": "A wave",
        "later": "" if trouble.kept else "Later",
        "nothing": "Let it go",
    }
    buttons = [
        Button(label, order(act_on_trouble, trouble=key, mishap=mishap), "tiny")
        for mishap, label in labels.items()
        if label and not troubles.why_not(state, trouble, mishap)
    ]
    label = Label(f"⚠ {state.survivor(trouble.who).name}'s Trouble", f"on {trouble.title}")
    return Row([label, *buttons, *more], f"trouble-{key}")


def _worse(state: Chronicles, key: str, trouble: Trouble) -> Menu:
    entries = [TextEntry("name", "Condition"), ChoiceEntry("severity", "", options(["hindering", "impairing"]))]
    form = Form(partial_order(act_on_trouble, trouble=key, mishap="condition"), "Add", entries)
    title = f"{state.survivor(trouble.who).name}'s Trouble"
    return Menu(f"worse-{key}", "Other…", [form, *(Text(line, "faded") for line in _SCALE)], title, "tiny")
