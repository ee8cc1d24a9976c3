"""A Survivor's sheet."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, Action, Weapon
from adrenatray.core.chronicles.screens import belongings
from adrenatray.core.chronicles.screens.card import edit, meters
from adrenatray.core.chronicles.shelter.supplies import SUPPLIES
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import Survivor
from adrenatray.core.chronicles.survivors import gear, levels, sheets, skills
from adrenatray.core.chronicles.survivors.skill_list import SKILLS
from adrenatray.core.contract.bands import BANDS, COLOURS
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    FixedEntry,
    Form,
    Grid,
    Heading,
    Label,
    Member,
    Number,
    NumberEntry,
    Part,
    Row,
    Submit,
    Switch,
    Text,
    TextEntry,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.model import plural


def sections(state: Chronicles, who: str) -> list[Section]:
    return [
        Section("vitals", state.survivor(who).archetype, list(_vitals(state, who))),
        Section("skills", "Skills", list(_skills(state, who))),
        Section("gear", "Gear", list(_gear(state, who))),
    ]


def describe_weapon(weapon: Weapon) -> str:
    reach = "Melee" if weapon.is_melee else f"Range {weapon.min_range}-{weapon.max_range}"
    return f"{reach}, {plural(weapon.dice, 'die', 'dice')}, {weapon.accuracy}+, Damage {weapon.damage}"


def _vitals(state: Chronicles, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    yield Row(
        [
            *meters(state, who),
            Number(f"{who}-xp", "XP", survivor.xp, edit(who, "xp")),
            Number(f"{who}-level", "Level", survivor.level, edit(who, "level")),
            Switch("Dead", survivor.dead, edit(who, "dead")),
        ]
    )
    yield from (Text(warning, "notice") for warning in sheets.warnings(state, who))
    for at, injury in enumerate(survivor.injuries):
        if injury.attribute:
            text = Text(f"Major Injury: −1 {injury.attribute.title()} for {plural(injury.days_left, 'more day')}")
            healed = Button("Healed", order(sheets.place_injury, who=who), "tiny")
            yield Row([text, healed] if at == 0 else [text])
    short = edit(who, "short_of")
    shortages = [Member("short", each, f"Short of {each}", each in survivor.short_of, short) for each in SUPPLIES]
    yield Row(shortages)
    if level := levels.level_due(survivor):
        yield Heading(f"Level {level} is due")
        form = Form(partial_order(levels.level_up, who=who), "Level up", _level_entries(survivor, level))
        yield Row([form], "level-up", is_play=True)
    yield _grid(who, survivor)
    yield Text("The number is each Action's pool. Favored Actions are marked.", "faded")


def _level_entries(survivor: Survivor, level: int) -> list[Part]:
    if level in levels.ATTRIBUTE_LEVELS:
        return [ChoiceEntry("attribute", "+1", options(ATTRIBUTES))]
    proficiency = ChoiceEntry("proficiency", "+1", options(GRID))
    if slot := levels.SKILL_LEVELS.get(level):
        open_skills = sorted(
            name for name, skill in SKILLS.items() if slot.takes(skill) and not survivor.has_skill(name)
        )
        return [proficiency, ChoiceEntry("skill", f"{slot.band.title()} Skill", options(open_skills))]
    unfavored = [action for action in ACTIONS if action not in survivor.favored]
    return [proficiency, ChoiceEntry("favored", "Favored", options(unfavored))]


def _grid(who: str, survivor: Survivor) -> Grid:
    def cell(action: Action) -> list[Part]:
        pool = str(survivor.dice_for(action))
        is_favored = action in survivor.favored
        tick = Member("favored", action, pool, is_favored, edit(who, "favored"), f"{action.title()} is Favored")
        return [Text(action.title()), tick]

    header = [
        [Number(name, name.title(), survivor.attributes[name], edit(who, f"attributes.{name}"))] for name in ATTRIBUTES
    ]
    rows: list[list[list[Part]]] = [
        [
            [Number(name, name.title(), survivor.proficiencies[name], edit(who, f"proficiencies.{name}"))],
            *map(cell, actions),
        ]
        for name, actions in GRID.items()
    ]
    return Grid([[], *header], rows, "actions")


def _skills(state: Chronicles, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    active = skills.own(state, survivor)
    for band, start in zip(BANDS, state.rulings.starts, strict=True):
        held = survivor.skills.get(band, [])
        entries = [
            *(FixedEntry("names[]", name) for name in held),
            ChoiceEntry("names[]", "", options(["", *sorted(set(SKILLS) - set(held))])),
            Submit("Add", look="tiny"),
        ]
        form = Form(partial_order(sheets.set_skills, who=who, band=band), "", entries)
        yield Row([Chip(f"{band.title()} {start}+", colour=COLOURS[band]), form], f"band-{band}")
        for name in held:
            without = order(sheets.set_skills, who=who, band=band, names=[other for other in held if other != name])
            label = Label(f"{name} (active)" if name in active else name, SKILLS[name].effect)
            yield Row([label, Button("×", without, "tiny", title=f"Remove {name}")])


def _gear(state: Chronicles, who: str) -> Iterator[Part]:
    for at, item in enumerate(state.survivor(who).gear):
        weapon = state.library.weapons.get(item.name)
        note = describe_weapon(weapon) if weapon else belongings.describe_tool(state, item)
        if item.max_hp and not item.in_reach:
            note = "Protects nothing in the backpack"
        parts: list[Part] = [Label(item.name, note)]
        if item.max_hp:
            mend = partial_order(items.edit_item, who=who, index=at, field="hp")
            parts.append(Number(f"item-{at + 1}", item.name, item.hp, mend, most=item.max_hp, caption="HP"))
        parts.append(
            Switch("Useless", item.useless, partial_order(items.edit_item, who=who, index=at, field="useless"))
        )
        parts.append(belongings.where(state, who, at))
        yield Row(parts)
    entries = [TextEntry("name", "Item", gear.known_items(state)), NumberEntry("protection", "Soaks")]
    yield Row([Form(partial_order(items.add_item, who=who), "Add", entries)], "add-item")
