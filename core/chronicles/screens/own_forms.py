"""The campaign's own weapons, enemies, Skills and tables, on the Rulings page."""

from collections.abc import Sequence
from typing import get_args

from adrenatray.core import pictures
from adrenatray.core.chronicles.library import ACTIONS, TIERS, Action, Enemy, ExtraAction, OwnSkill, Rows, Tool, Weapon
from adrenatray.core.chronicles.screens.belongings import describe_tool
from adrenatray.core.chronicles.screens.sheet import describe_weapon
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import Item
from adrenatray.core.chronicles.survivors import own_skills
from adrenatray.core.chronicles.world.own_data import define, define_table, undefine, users_of
from adrenatray.core.contract import editing, weapons
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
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
    Text,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.model import LONGEST_LINE
from adrenatray.core.text.message import joined, term


def forms(state: Chronicles) -> list[Part]:
    name = TextEntry("name", Say.name())
    return [
        Heading(Say.a_weapon()),
        _weapon(name, Weapon(dice=1, accuracy=4, damage=1)),
        Heading(Say.an_enemy()),
        _enemy(name, Enemy(speed=2, strength=1)),
        Row([_pictures_of_enemies(state)]),
        Heading(Say.a_tool()),
        _tool(name, Tool(actions=["spot"])),
        Heading(Say.a_skill()),
        _skill(name, OwnSkill()),
        Heading(Say.a_table()),
        _table(name, {}),
    ]


def entry(state: Chronicles, part: str, name: str) -> list[Part]:
    own = state.custom
    fixed = FixedEntry("name", name)
    removal = editing.removal_button(name, order(undefine, part=part, name=name), users_of(state, part, name))
    if part == "weapons":
        note = describe_weapon(own.weapons[name])
        form = _weapon(fixed, own.weapons[name])
    elif part == "enemies":
        note = Say.speed_strength(speed=own.enemies[name].speed, strength=own.enemies[name].strength)
        form = _enemy(fixed, own.enemies[name])
    elif part == "tools":
        note = describe_tool(state, Item(name=name))
        form = _tool(fixed, own.tools[name])
    elif part == "skills":
        note = own_skills.built(name, own.skills[name]).effect
        form = _skill(fixed, own.skills[name])
    elif part == "tables":
        note = joined(_lines(own.tables[name]))
        form = _table(fixed, own.tables[name])
    else:
        return [Label(name), removal]
    return [Label(name, note), Menu(f"own-{part}-{name}", Say.edit(), [form], name, "tiny"), removal]


def _pictures_of_enemies(state: Chronicles) -> Menu:
    rows = [
        Row([Label(term(name)), *pictures.chooser(state, pictures.subject("enemy", name), term(name))])
        for name in state.library.enemies
    ]
    return Menu("enemy-pictures", Say.pictures_of_enemies(), rows, stays_open=True)


def _weapon(name: Part, weapon: Weapon) -> Form:
    sniper = TickEntry("entry.sniper", term("Sniper"), weapon.sniper)
    return editing.form(partial_order(define, part="weapons"), name, weapons.entries(weapon, [sniper]))


def _enemy(name: Part, enemy: Enemy) -> Form:
    entries: list[Part] = [
        NumberEntry("entry.speed", Say.speed(), enemy.speed),
        NumberEntry("entry.strength", Say.strength(), enemy.strength),
        NumberEntry("entry.dl", Say.dl(), enemy.dl),
        TickEntry("entry.early", Say.attacks_first_too(), enemy.early),
        TickEntry("entry.living", Say.living(), enemy.living),
    ]
    return editing.form(partial_order(define, part="enemies"), name, entries)


def _tool(name: Part, tool: Tool) -> Form:
    entries: list[Part] = [
        ChoiceEntry("entry.dice", Say.dice(), options([1, 2]), tool.dice),
        NumberEntry("entry.uses", Say.uses_0_lasts(), tool.uses),
        _actions(tool.actions),
    ]
    return editing.form(partial_order(define, part="tools"), name, entries)


def _skill(name: Part, skill: OwnSkill) -> Form:
    models = {"": Say.no_other_skill(), **options(sorted(own_skills.MODELS))}
    extras = {**options(get_args(ExtraAction)), "": Say.none()}
    rolls = [
        NumberEntry("entry.dice", Say.plus_dice(), skill.dice),
        NumberEntry("entry.damage", Say.plus_damage(), skill.damage),
        NumberEntry("entry.hits", Say.plus_hits(), skill.hits),
        NumberEntry("entry.accuracy", Say.forces_lower_by(), skill.accuracy),
    ]
    always = [
        ChoiceEntry("entry.like", Say.works_like(), models, skill.like),
        ChoiceEntry("entry.extra_action", Say.extra_action(), extras, skill.extra_action),
        NumberEntry("entry.hp", Say.plus_hp(), skill.hp),
        NumberEntry("entry.backpack", Say.plus_backpack(), skill.backpack),
    ]
    entries: list[Part] = [
        ChoiceEntry("entry.tier", Say.tier(), options(TIERS), skill.tier),
        TextEntry("entry.reminder", Say.reminder(), text=skill.reminder, most=LONGEST_LINE, is_required=False),
        Row(always),
        Row([Text(Say.on_these_actions(), "faded"), *rolls]),
        _actions(skill.actions),
    ]
    return editing.form(partial_order(define, part="skills"), name, entries)


def _actions(ticked: Sequence[Action]) -> Row:
    return Row([TickEntry("entry.actions[]", term(action.title()), action in ticked, action) for action in ACTIONS])


def _table(name: Part, rows: Rows) -> Form:
    lines = LinesEntry("rows", Say.how_to_write_rows(), "\n".join(_lines(rows)))
    return editing.form(partial_order(define_table), name, [lines])


def _lines(rows: Rows) -> list[str]:
    return [f"{roll} {text}" for roll, text in sorted(rows.items())]
