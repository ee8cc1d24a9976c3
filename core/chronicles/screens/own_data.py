"""The campaign's own weapons, enemies and tables, on the Rulings page."""

from adrenatray.core.chronicles.library import ACTIONS, Enemy, Rows, Tool, Weapon
from adrenatray.core.chronicles.screens.belongings import describe_tool
from adrenatray.core.chronicles.screens.sheet import describe_weapon
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import Item
from adrenatray.core.chronicles.world.own_data import define, define_table, undefine
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    FixedEntry,
    Form,
    Heading,
    Label,
    LinesEntry,
    Menu,
    NumberEntry,
    Part,
    Row,
    TextEntry,
    TickEntry,
    options,
)

_TRAITS = ("noisy", "dual", "reload", "sniper")
_DOORS = {"": "no", "silent": "silently", "noisy": "noisily"}


def forms() -> list[Part]:
    name = TextEntry("name", "Name")
    return [
        Heading("A weapon"),
        _weapon(name, Weapon(dice=1, accuracy=4, damage=1)),
        Heading("An enemy"),
        _enemy(name, Enemy(speed=2, strength=1)),
        Heading("A tool"),
        _tool(name, Tool(actions=["spot"])),
        Heading("A table"),
        _table(name, {}),
    ]


def entry(state: Chronicles, part: str, name: str) -> list[Part]:
    own = state.custom
    fixed = FixedEntry("name", name)
    removal = Button("Remove", order(undefine, part=part, name=name), "tiny", title=f"Remove {name}")
    if part == "weapons":
        note = describe_weapon(own.weapons[name])
        form = _weapon(fixed, own.weapons[name])
    elif part == "enemies":
        note = f"Speed {own.enemies[name].speed}, Strength {own.enemies[name].strength}"
        form = _enemy(fixed, own.enemies[name])
    elif part == "tools":
        note = describe_tool(state, Item(name=name))
        form = _tool(fixed, own.tools[name])
    elif part == "tables":
        note = ", ".join(_lines(own.tables[name]))
        form = _table(fixed, own.tables[name])
    else:
        return [Label(name), removal]
    at = list(own.parts[part]).index(name)
    return [Label(name, note), Menu(f"own-{part}-{at}", "Edit", [form], name, "tiny"), removal]


def _weapon(name: Part, weapon: Weapon) -> Form:
    entries = [
        name,
        NumberEntry("entry.dice", "Dice", weapon.dice),
        NumberEntry("entry.accuracy", "Accuracy", weapon.accuracy),
        NumberEntry("entry.damage", "Damage", weapon.damage),
        NumberEntry("entry.min_range", "Range from", weapon.min_range),
        NumberEntry("entry.max_range", "to", weapon.max_range),
        *(TickEntry(f"entry.{trait}", trait.title(), getattr(weapon, trait)) for trait in _TRAITS),
        ChoiceEntry("entry.doors", "Opens doors", _DOORS, weapon.doors),
    ]
    return Form(partial_order(define, part="weapons"), "Save", entries)


def _enemy(name: Part, enemy: Enemy) -> Form:
    entries = [
        name,
        NumberEntry("entry.speed", "Speed", enemy.speed),
        NumberEntry("entry.strength", "Strength", enemy.strength),
        NumberEntry("entry.dl", "DL", enemy.dl),
        TickEntry("entry.early", "Attacks first too", enemy.early),
        TickEntry("entry.living", "Living", enemy.living),
    ]
    return Form(partial_order(define, part="enemies"), "Save", entries)


def _tool(name: Part, tool: Tool) -> Form:
    entries = [
        name,
        ChoiceEntry("entry.dice", "Dice", options([1, 2]), tool.dice),
        NumberEntry("entry.uses", "Uses (0 lasts)", tool.uses),
        Row([TickEntry("entry.actions[]", action.title(), action in tool.actions, action) for action in ACTIONS]),
    ]
    return Form(partial_order(define, part="tools"), "Save", entries)


def _table(name: Part, rows: Rows) -> Form:
    label = "A row a line, after its lowest roll: from 1 for a D6, or from 11 for a D66"
    return Form(partial_order(define_table), "Save", [name, LinesEntry("rows", label, "\n".join(_lines(rows)))])


def _lines(rows: Rows) -> list[str]:
    return [f"{roll} {text}" for roll, text in sorted(rows.items())]
